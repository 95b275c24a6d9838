-- A set of buttons that the mouse, the keyboard and a pad all reach.
--
--   local title = menu.new({
--     theme = theme,
--     { label = "Start Game", x = 240, y = 200, w = 160, h = 40, on_press = start },
--   })
--
-- Call `title:update()` each tick and `title:draw()` each frame. The table that you pass is the menu, and its
-- buttons are read afresh each time, so you may add, move or change them during play or in your editor.
local focus = require("lib.focus")
local themed = require("lib.internal.themed")

---Any other fields are yours: `on_press` and `draw` are given the button.
---@class lib.Button: Box
---@field label? string|fun(button: lib.Button): string
---@field on_press? fun(button: lib.Button)
---@field enabled? boolean|fun(button: lib.Button): boolean a disabled button is drawn, but takes no focus or press
---@field visible? boolean|fun(button: lib.Button): boolean
---@field selected? boolean|fun(button: lib.Button): boolean for options that are on or off
---@field shortcut? string a control that presses it from anywhere, such as "key:r" or "cancel"
---@field silent? boolean leaves out the theme's `press_sound`
---@field draw? fun(button: lib.Button, look: lib.Look) instead of the theme's `draw_button`
---@field [string] any

---@class lib.MenuOptions
---@field [integer] lib.Button drawn in this order
---@field theme? lib.Theme
---@field focus? lib.Button what `confirm` presses; the first usable button unless you set it

---@class lib.Menu: lib.MenuOptions
---@field package last_pressed? lib.Button
---@field package last_pressed_tick? integer
---@field package updated_tick? integer
local Menu = {}
Menu.__index = Menu

local REPEAT_DELAY_TICKS, REPEAT_EVERY_TICKS = 21, 7
local PRESS_FADE_TICKS = 10
local DIRECTIONS = {
  { action = "left", dx = -1, dy = 0 },
  { action = "right", dx = 1, dy = 0 },
  { action = "up", dx = 0, dy = -1 },
  { action = "down", dx = 0, dy = 1 },
}

-- The player has one hand on one device, whichever menu is showing, so all menus share what it last did.
local mouse_x, mouse_y, mouse_moved_tick = 0, 0, -1
local using_mouse = false
local repeating, next_repeat_tick = nil, 0

---A field that may be a value or a function of the button.
---@param button lib.Button
---@param key string
---@return any
local function read(button, key)
  local value = button[key]
  if type(value) == "function" then return value(button) or false end
  return value
end

---@param button lib.Button
---@return boolean
local function usable(button) return read(button, "visible") ~= false and read(button, "enabled") ~= false end

---@param button lib.Button
---@return boolean
local function under_mouse(button)
  return mouse_x >= button.x and mouse_x < button.x + button.w and mouse_y >= button.y and mouse_y < button.y + button.h
end

---@param self lib.Menu
---@return lib.Button?
local function hovered(self)
  for index = #self, 1, -1 do
    local button = self[index]
    if under_mouse(button) and read(button, "visible") ~= false then return usable(button) and button or nil end
  end
end

---The focused button, or the first usable one if that has been hidden, disabled or removed.
---@param self lib.Menu
---@return lib.Button?
local function focused(self)
  local first
  for index = 1, #self do
    local button = self[index]
    if (not first or button == self.focus) and usable(button) then
      if button == self.focus then return button end
      first = button
    end
  end
  return first
end

---The direction pressed on this tick, or held for long enough to repeat.
---@return { action: string, dx: integer, dy: integer }?
local function steering()
  for index = 1, #DIRECTIONS do
    local direction = DIRECTIONS[index]
    if input.pressed(direction.action) then
      repeating, next_repeat_tick = direction, timer.tick() + REPEAT_DELAY_TICKS
      return direction
    end
  end
  if not repeating then return nil end
  if not input.held(repeating.action) then
    repeating = nil
  elseif timer.tick() >= next_repeat_tick then
    next_repeat_tick = timer.tick() + REPEAT_EVERY_TICKS
    return repeating
  end
end

---@param self lib.Menu
---@param key "move_sound"|"press_sound"
local function play(self, key)
  local sound = themed(self.theme)[key]
  if sound then audio.play(sound) end
end

---@param self lib.Menu
---@param button? lib.Button
local function move_focus(self, button)
  if not button then return end
  if button ~= focused(self) then play(self, "move_sound") end
  self.focus = button
end

---The button that this tick's input presses.
---@param self lib.Menu
---@param clicked boolean
---@return lib.Button?
local function chosen(self, clicked)
  if clicked then return hovered(self) end
  if input.pressed("confirm") then
    using_mouse = false
    return focused(self)
  end
  for index = 1, #self do
    local button = self[index]
    if button.shortcut and input.pressed(button.shortcut) and usable(button) then return button end
  end
end

---Reads this tick's input: moves the focus, and calls `on_press` of at most one button.
---@return lib.Button? pressed
function Menu:update()
  local x, y = input.mouse()
  local clicked = input.pressed("mouse:left")
  self.updated_tick = timer.tick()
  if x ~= mouse_x or y ~= mouse_y then
    mouse_x, mouse_y, mouse_moved_tick = x, y, self.updated_tick
  end
  if clicked or mouse_moved_tick == self.updated_tick then
    using_mouse = true
    if not clicked then move_focus(self, hovered(self)) end
  end

  local direction = steering()
  if direction then
    using_mouse = false
    local from = focused(self)
    move_focus(self, from and focus.neighbour(self, from, direction.dx, direction.dy, usable))
  end

  local button = chosen(self, clicked)
  if not button then return nil end
  if clicked then self.focus = button end
  self.last_pressed, self.last_pressed_tick = button, timer.tick()
  if not button.silent then play(self, "press_sound") end
  if button.on_press then button.on_press(button) end
  return button
end

---Draws each visible button, and changes nothing.
function Menu:draw()
  local theme = themed(self.theme)
  local lit
  -- A menu that missed the mouse's last move, such as one under a dialog, cannot be clicked and lights nothing.
  if not using_mouse then
    lit = focused(self)
  elseif (self.updated_tick or math.huge) >= mouse_moved_tick then
    lit = hovered(self)
  end
  local press = self.last_pressed and math.max(0, 1 - (timer.tick() - self.last_pressed_tick) / PRESS_FADE_TICKS)
  for _, button in ipairs(self) do
    if read(button, "visible") ~= false then
      local draw = button.draw or theme.draw_button
      draw(button, {
        label = tostring(read(button, "label") or ""),
        focused = button == lit,
        enabled = read(button, "enabled") ~= false,
        selected = read(button, "selected") and true or false,
        press = button == self.last_pressed and press or 0,
        theme = theme,
      })
    end
  end
end

local menu = {}

---Makes a menu of a list of buttons. It is also a scene, so `scenes.switch` and `scenes.push` take it.
---@param options lib.MenuOptions
---@return lib.Menu
function menu.new(options)
  if type(options) ~= "table" then error("menu.new: expected a list of buttons, got " .. type(options), 2) end
  for index, button in ipairs(options) do
    for _, key in ipairs({ "x", "y", "w", "h" }) do
      if type(button) ~= "table" or type(button[key]) ~= "number" then
        error(("menu.new: button %d needs a number for %s (each has x, y, w and h)"):format(index, key), 2)
      end
    end
  end
  return setmetatable(options, Menu) --[[@as lib.Menu]]
end

return menu
