-- The look of the lesser buttons, and of the About box.
local style = require("view.style")

local small = {}

---@type lib.Theme
small.theme = {
  text_size = 18,
  title_size = 26,
  radius = 14,
  button = style.sign_edge,
  button_focused = 0x9a66d8,
  button_edge = style.ink,
  panel = style.sign,
  panel_edge = style.gold,
  panel_text = style.cream,
}

---@param button lib.Button
---@param look lib.Look
function small.draw_button(button, look)
  local y = button.y + 2 * look.press
  style.board(button.x, y, button.w, button.h, look.focused and style.cream or nil)
  style.text(look.label, button.x + button.w / 2, y + 8, 18, look.focused and style.gold or style.cream)
end

return small
