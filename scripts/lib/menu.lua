-- A set of buttons, toggles, sliders and text fields that the mouse, the keyboard and a pad all reach.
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
local widgets = require("lib.internal.widgets")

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
---@field package dragged? lib.Slider
---@field package typing? lib.Edit
local Menu = {}
Menu.__index = Menu

local REPEAT_DELAY_TICKS, REPEAT_EVERY_TICKS = 21, 7
local PRESS_FADE_TICKS = 10
local KNOB_REACH_PIXELS = 4
local DRAWS_WITH =
  { [widgets.Toggle] = "draw_toggle", [widgets.Slider] = "draw_slider", [widgets.TextField] = "draw_text_field" }
local DIRECTIONS = {
  { action = "left", dx = -1, dy = 0 },
  { action = "right", dx = 1, dy = 0 },
  { action = "up", dx = 0, dy = -1 },
  { action = "down", dx = 0, dy = 1 },
}

-- The player has one hand on one device, whichever menu is showing, so all menus share what it last did.
local mouse_x, mouse_y, mouse_moved_tick = 0, 0, -1
local using_mouse, any_updated_tick = false, 0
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

---Starts typing in one of the menu's text fields, as pressing it does.
---@param field lib.TextField
function Menu:edit(field)
  if getmetatable(field) ~= widgets.TextField then error("menu:edit: expected a field from menu.text_field", 2) end
  self.focus, self.typing = field, widgets.begin_edit(field)
end

---The text field that is being typed in. The game should leave the keys alone meanwhile.
---@return lib.TextField?
function Menu:editing() return self.typing and self.typing.field end

---Gives this tick's input to the text field that is being typed in, unless that has gone or a click leaves it.
---@param self lib.Menu
---@param clicked boolean
---@return boolean taken
local function type_in_field(self, clicked)
  local edit = self.typing
  if not edit then return false end
  local field = edit.field
  self.typing = nil
  if focused(self) ~= field or clicked and hovered(self) ~= field then return false end
  if input.pressed("key:escape") or input.pressed("pad:east") then
    widgets.set(field, edit.original)
    return true
  end
  widgets.type(edit)
  if input.pressed("key:enter") or input.pressed("key:numpad_enter") or input.pressed("pad:south") then
    play(self, "press_sound")
    if field.on_submit then field.on_submit(field.value, field) end
  else
    self.typing = edit
    input.capture_escape()
  end
  return true
end

---Moves the slider that the mouse has hold of.
---@param self lib.Menu
---@param clicked boolean
---@return boolean taken
local function drag_slider(self, clicked)
  local slider = self.dragged
  if clicked then
    slider = hovered(self) --[[@as lib.Slider?]]
  end
  self.dragged = nil
  if not (slider and getmetatable(slider) == widgets.Slider and input.held("mouse:left") and usable(slider)) then
    return false
  end
  local well = widgets.well(slider, themed(self.theme))
  self.focus = slider
  if clicked and mouse_x < well.x - KNOB_REACH_PIXELS then return true end
  self.dragged = slider
  if widgets.slide(slider, (mouse_x - well.x) / well.w, 0) then play(self, "move_sound") end
  return true
end

---@param self lib.Menu
local function steer(self)
  local direction = steering()
  if not direction then return end
  using_mouse = false
  local from = focused(self)
  if from and getmetatable(from) == widgets.Slider and direction.dx ~= 0 then
    ---@cast from lib.Slider
    if widgets.slide(from, widgets.share(from), direction.dx) then play(self, "move_sound") end
  else
    move_focus(self, from and focus.neighbour(self, from, direction.dx, direction.dy, usable))
  end
end

---Reads this tick's input: moves the focus, and calls `on_press` of at most one button.
---@return lib.Button? pressed
function Menu:update()
  local clicked, moved = input.pressed("mouse:left"), input.mouse_moved()
  mouse_x, mouse_y = input.mouse()
  self.updated_tick = timer.tick()
  if moved then mouse_moved_tick = self.updated_tick end
  -- After a time with no menu, the pointer is wherever play left it, and that says nothing of what the player wants.
  using_mouse = clicked or moved or using_mouse and self.updated_tick - any_updated_tick <= 1
  any_updated_tick = self.updated_tick
  if type_in_field(self, clicked) or drag_slider(self, clicked) then return nil end
  if moved and not clicked then move_focus(self, hovered(self)) end
  steer(self)

  local button = chosen(self, clicked)
  local kind = getmetatable(button)
  if not button or kind == widgets.Slider then return nil end
  if clicked then self.focus = button end
  self.last_pressed, self.last_pressed_tick = button, timer.tick()
  if not button.silent then play(self, "press_sound") end
  if kind == widgets.Toggle then widgets.set(button, not button.value) end
  if kind == widgets.TextField then
    self:edit(button --[[@as lib.TextField]])
    input.capture_escape()
  end
  if button.on_press then button.on_press(button) end
  return button
end

---Draws each visible button, and changes nothing.
function Menu:draw()
  local theme = themed(self.theme)
  local lit
  -- A menu that missed the mouse's last move, such as one under a dialog, cannot be clicked and lights nothing.
  if not using_mouse or self.typing or self.dragged then
    lit = focused(self)
  elseif (self.updated_tick or math.huge) >= mouse_moved_tick then
    lit = hovered(self)
  end
  local press = self.last_pressed and math.max(0, 1 - (timer.tick() - self.last_pressed_tick) / PRESS_FADE_TICKS)
  for _, button in ipairs(self) do
    if read(button, "visible") ~= false then
      local kind = getmetatable(button)
      local draws_with = DRAWS_WITH[kind]
      local draw = button.draw or theme[draws_with or "draw_button"]
      draw(button, {
        label = tostring(read(button, "label") or ""),
        focused = button == lit,
        enabled = read(button, "enabled") ~= false,
        selected = read(button, "selected") and true or false,
        press = button == self.last_pressed and press or 0,
        well = draws_with and widgets.well(button, theme),
        share = kind == widgets.Slider and widgets.share(button --[[@as lib.Slider]]) or nil,
        caret = button == self:editing() and widgets.bytes_before_caret(self.typing) or nil,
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

---@param kind table
---@param widget any
---@param default any its value if it has none, which also gives the type
---@return any
local function new_widget(kind, widget, default)
  local name = "menu." .. kind.__name
  if type(widget) ~= "table" then error(("%s: expected a table, got %s"):format(name, type(widget)), 3) end
  if widget.value == nil then widget.value = default end
  if type(widget.value) ~= type(default) then
    error(("%s: value must be a %s, not a %s"):format(name, type(default), type(widget.value)), 3)
  end
  return setmetatable(widget, kind)
end

---Makes a button into a switch, whose `value` each press turns on or off.
---@param toggle lib.Toggle
---@return lib.Toggle
function menu.toggle(toggle) return (new_widget(widgets.Toggle, toggle, false)) end

---Makes a button into a slider, whose `value` is dragged, or stepped with `left` and `right`.
---@param slider lib.Slider
---@return lib.Slider
function menu.slider(slider)
  new_widget(widgets.Slider, slider, type(slider) == "table" and tonumber(slider.min) or 0)
  local min, max, step = slider.min or 0, slider.max or 1, slider.step or 1
  if not (math.type(min) and math.type(max) and math.type(step) and min < max and step > 0) then
    error("menu.slider: min must be a number below max, and step a number above 0", 2)
  end
  return slider
end

---Makes a button into a line of text, whose `value` is typed after a press.
---@param field lib.TextField
---@return lib.TextField
function menu.text_field(field) return (new_widget(widgets.TextField, field, "")) end

return menu
