-- A modal box with a title, text and a row of buttons, sized to fit and pushed on `lib.scenes`.
--
--   dialog.open({ title = "Give up?", buttons = { { label = "Yes", on_press = give_up }, { label = "No" } } })
--
-- A button closes it and then calls its `on_press`. `cancel`, or a click outside, just closes it.
local menu = require("lib.menu")
local scenes = require("lib.scenes")
local themed = require("lib.internal.themed")

---@class lib.DialogOptions
---@field title? string
---@field text? string wrapped to fit; may have several lines
---@field align? "left"|"center"|"right" of the text; by default one line is centred, and more are set left
---@field buttons? { label: string, on_press?: fun(), shortcut?: string }[] one "Close" by default
---@field width? number 420 by default, or less on a narrow screen
---@field theme? lib.Theme
---@field dismissible? boolean false makes the player choose a button

local PADDING, SPACING, SCREEN_MARGIN = 18, 10, 8
local DEFAULT_WIDTH, SMALLEST_TEXT = 420, 8
local SLIDE_SECONDS, SLIDE_PIXELS = 0.15, 12

---@class (private) lib.Dialog: lib.Scene
---@field options lib.DialogOptions
---@field menu lib.Menu
---@field box Box
---@field text_top number
---@field text_size number
local Dialog = {}
Dialog.__index = Dialog

---Sizes the box, making the text smaller if it would not fit on the screen.
function Dialog:lay_out()
  local options, theme = self.options, themed(self.options.theme)
  local screen_width, screen_height = gfx.size()
  local button_height = math.floor(theme.text_size * 1.5) + 14
  local row_width = -SPACING
  for _, button in ipairs(self.menu) do
    local label_width = gfx.measure(tostring(button.label), { size = theme.text_size, font = theme.font })
    button.w = math.max(90, label_width + 32)
    row_width = row_width + button.w + SPACING
  end
  local width = math.max(options.width or DEFAULT_WIDTH, row_width + 2 * PADDING)
  width = math.min(width, screen_width - 2 * SCREEN_MARGIN)

  ---@param text? string
  ---@param size number
  ---@param font? Font|string
  local function height_of(text, size, font)
    if not text then return 0 end
    local _, height = gfx.measure(text, { size = size, font = font, width = width - 2 * PADDING })
    return height + SPACING
  end
  self.text_top, self.text_size = PADDING + height_of(options.title, theme.title_size, theme.font), theme.text_size
  local height
  while true do
    height = self.text_top + height_of(options.text, self.text_size) + button_height + PADDING
    if height <= screen_height - 2 * SCREEN_MARGIN or self.text_size <= SMALLEST_TEXT then break end
    self.text_size = self.text_size - 1
  end

  self.box = { x = (screen_width - width) // 2, y = (screen_height - height) // 2, w = width, h = height }
  local x = (screen_width - row_width) // 2
  for _, button in ipairs(self.menu) do
    button.x, button.y, button.h = x, self.box.y + height - PADDING - button_height + 4, button_height
    x = x + button.w + SPACING
  end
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
  if self.menu:update() or self.options.dismissible == false then return end
  if input.pressed("cancel") or self:clicked_outside() then scenes.pop() end
end

function Dialog:draw()
  local options, theme, box = self.options, themed(self.options.theme), self.box
  local screen_width, screen_height = gfx.size()
  local x, width = box.x + PADDING, box.w - 2 * PADDING
  gfx.rect_fill(0, 0, screen_width, screen_height, theme.shade)
  gfx.push()
  gfx.translate(0, SLIDE_PIXELS * math.max(0, 1 - scenes.age(self) / SLIDE_SECONDS) ^ 2)
  theme.draw_panel(box, theme)
  if options.title then
    local style = { size = theme.title_size, font = theme.font, width = width, align = "center" }
    gfx.text(options.title, x, box.y + PADDING, theme.panel_text, style)
  end
  if options.text then
    local one_line = not options.text:find("\n") and gfx.measure(options.text, { size = self.text_size }) <= width
    local style = { size = self.text_size, width = width, align = options.align or one_line and "center" or "left" }
    gfx.text(options.text, x, box.y + self.text_top, theme.panel_text, style)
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
  local self = setmetatable({ options = options, menu = menu.new(buttons) }, Dialog)
  self:lay_out()
  scenes.push(self)
end

return dialog
