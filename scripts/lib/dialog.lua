-- A modal box with a title, text and a row of buttons, sized to fit and pushed on `lib.scenes`.
--
--   dialog.open({ title = "Give up?", buttons = { { label = "Yes", on_press = give_up }, { label = "No" } } })
--
-- A button closes it and then calls its `on_press`. `cancel`, Esc or a click outside just closes it.
local menu = require("lib.menu")
local scenes = require("lib.scenes")
local themed = require("lib.internal.themed")

---@class lib.DialogOptions
---@field title? string
---@field text? string wrapped to fit; may have several lines
---@field align? "left"|"center"|"right" of the text; by default one line is centred, and more are set left
---@field buttons? { label: string, on_press?: fun(), shortcut?: string }[] one "Close" by default
---@field width? number 420 by default, or 240 in a compact theme, or less on a narrow screen
---@field theme? lib.Theme
---@field dismissible? boolean false makes the player choose a button

-- In pixels.
local ROOMY = {
  width = 420,
  padding = 18,
  spacing = 10,
  margin = 8,
  slide = 12,
  button_width = 90,
  label_x = 16,
  label_y = 7,
  drop = 4,
}
local COMPACT = {
  width = 240,
  padding = 8,
  spacing = 5,
  margin = 4,
  slide = 6,
  button_width = 44,
  label_x = 7,
  label_y = 2,
  drop = 1,
}
local SMALLEST_TEXT = 8
local SLIDE_SECONDS = 0.15

---@class (private) lib.Dialog: lib.Scene
---@field options lib.DialogOptions
---@field menu lib.Menu
---@field box Box
---@field text_top number
---@field text_size number
---@field text_room number the height that the text has
---@field overflow number how much more it needs
---@field scroll number
---@field drag_y? number
local Dialog = {}
Dialog.__index = Dialog

---Sizes the box. Text that would not fit on the screen is made smaller, and then scrolls.
function Dialog:lay_out()
  local options, theme = self.options, themed(self.options.theme)
  local sizes = theme.compact and COMPACT or ROOMY
  local padding, spacing = sizes.padding, sizes.spacing
  local screen_width, screen_height = gfx.size()
  local button_height = math.floor(theme.text_size * 1.5) + 2 * sizes.label_y
  local row_width = -spacing
  for _, button in ipairs(self.menu) do
    local label_width = gfx.measure(tostring(button.label), { size = theme.text_size, font = theme.font })
    button.w = math.max(sizes.button_width, label_width + 2 * sizes.label_x)
    row_width = row_width + button.w + spacing
  end
  local width = math.max(options.width or sizes.width, row_width + 2 * padding)
  width = math.min(width, screen_width - 2 * sizes.margin)

  ---@param text? string
  ---@param size number
  ---@param font? Font|string
  local function height_of(text, size, font)
    if not text then return 0 end
    local _, height = gfx.measure(text, { size = size, font = font, width = width - 2 * padding })
    return height + spacing
  end
  self.text_top, self.text_size = padding + height_of(options.title, theme.title_size, theme.font), theme.text_size
  local height
  while true do
    height = self.text_top + height_of(options.text, self.text_size, theme.text_font) + button_height + padding
    self.overflow = math.max(0, height - (screen_height - 2 * sizes.margin))
    if self.overflow == 0 or self.text_size <= SMALLEST_TEXT then break end
    self.text_size = math.max(SMALLEST_TEXT, self.text_size - (theme.text_font == "pixel" and SMALLEST_TEXT or 1))
  end
  height = height - self.overflow
  self.text_room = math.max(1, height - self.text_top - spacing - button_height - padding)

  self.box = { x = (screen_width - width) // 2, y = (screen_height - height) // 2, w = width, h = height }
  local x = (screen_width - row_width) // 2
  for _, button in ipairs(self.menu) do
    button.x, button.y, button.h = x, self.box.y + height - padding - button_height + sizes.drop, button_height
    x = x + button.w + spacing
  end
end

---Scrolls long text by `up`, `down`, the wheel or a drag.
function Dialog:scroll_text()
  local lines = (input.repeated("down") and 1 or 0) - (input.repeated("up") and 1 or 0) - 3 * select(2, input.wheel())
  local _, y = input.mouse()
  local dragged = self.drag_y and input.held("mouse:left") and self.drag_y - y or 0
  self.drag_y = input.held("mouse:left") and y or nil
  self.scroll = math.max(0, math.min(self.overflow, self.scroll + lines * self.text_size + dragged))
end

---@return boolean
function Dialog:clicked_outside()
  if not input.pressed("mouse:left") then return false end
  local box, x, y = self.box, input.mouse()
  return x < box.x or x >= box.x + box.w or y < box.y or y >= box.y + box.h
end

function Dialog:update()
  -- Measuring text is slow next to a tick, and only an edit to the options or the theme can change the answer.
  if timer.tick() % 30 == 0 then self:lay_out() end
  if self.overflow > 0 then self:scroll_text() end
  if self.menu:update() or self.options.dismissible == false then return end
  if input.pressed("cancel") or input.pressed("key:escape") or self:clicked_outside() then return scenes.pop() end
  input.capture_escape()
end

function Dialog:draw()
  local options, theme, box = self.options, themed(self.options.theme), self.box
  local screen_width, screen_height = gfx.size()
  local sizes = theme.compact and COMPACT or ROOMY
  local x, width = box.x + sizes.padding, box.w - 2 * sizes.padding
  gfx.rect_fill(0, 0, screen_width, screen_height, theme.shade)
  gfx.push()
  gfx.translate(0, sizes.slide * math.max(0, 1 - scenes.age(self) / SLIDE_SECONDS) ^ 2)
  theme.draw_panel(box, theme)
  if options.title then
    local style = { size = theme.title_size, font = theme.font, width = width, align = "center" }
    gfx.text(options.title, x, box.y + sizes.padding, theme.panel_text, style)
  end
  if options.text then
    local style, top = { size = self.text_size, font = theme.text_font }, box.y + self.text_top
    local one_line = not options.text:find("\n") and gfx.measure(options.text, style) <= width
    style.width, style.align = width, options.align or one_line and "center" or "left"
    gfx.push()
    if self.overflow > 0 then
      local share = self.text_room / (self.text_room + self.overflow)
      gfx.rect_fill(x + width + 3, top + self.scroll * share, 2, math.max(2, self.text_room * share), theme.panel_text)
      gfx.clip(x, top, width, self.text_room)
    end
    gfx.text(options.text, x, top - math.min(self.scroll, self.overflow), theme.panel_text, style)
    gfx.pop()
  end
  self.menu:draw()
  gfx.pop()
end

local dialog = {}

---Shows a dialog over the present scene, which waits until it closes.
---@param options lib.DialogOptions
function dialog.open(options)
  if type(options) ~= "table" then error("dialog.open: expected a table of options, got " .. type(options), 2) end
  local buttons = { theme = options.theme }
  for index, choice in ipairs(options.buttons or { { label = "Close" } }) do
    if type(choice) ~= "table" or type(choice.label) ~= "string" then
      error(("dialog.open: button %d needs a label"):format(index), 2)
    end
    local function close()
      scenes.pop()
      if choice.on_press then choice.on_press() end
    end
    buttons[index] = { label = choice.label, shortcut = choice.shortcut, on_press = close, x = 0, y = 0, w = 0, h = 0 }
  end
  local self = setmetatable({ options = options, menu = menu.new(buttons), scroll = 0 }, Dialog)
  self:lay_out()
  scenes.push(self)
  if options.dismissible ~= false then input.capture_escape() end
end

return dialog
