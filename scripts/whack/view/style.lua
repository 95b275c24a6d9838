-- The colours, and the few shapes that the rest of the view shares. The pictures are in assets/whack.
local style = {
  ink = 0x2a1140,
  cream = 0xfff0cf,
  gold = 0xffd23f,
  red = 0xf0445f,
  teal = 0x3ad0c3,
  lilac = 0xcdb6f2,
  sign = 0x24103f,
  sign_edge = 0x7a4bb0,
}

---@type lib.Theme
style.menu = {
  text_size = 26,
  radius = 18,
  button = 0xffc226,
  button_focused = 0xffe14d,
  button_edge = 0xc9760a,
  button_text = style.ink,
}

---Bold text, centred on `x`.
---@param text string|number
---@param x number
---@param y number
---@param size number
---@param color Color
function style.text(text, x, y, size, color)
  gfx.text(text, x, y, color, { size = size, font = "bold", align = "center" })
end

---A dark board with a border.
---@param x number
---@param y number
---@param w number
---@param h number
---@param edge? Color
function style.board(x, y, w, h, edge)
  gfx.rect_fill(x, y, w, h, edge or style.sign_edge, 18)
  gfx.rect_fill(x + 3, y + 3, w - 6, h - 6, style.sign, 15)
end

---Goes from 0 to 1 as `progress` does, overshooting a little on the way, like a spring.
---@param progress number
---@return number
function style.spring(progress)
  local left = 1 - math.max(0, math.min(1, progress))
  return 1 - left * left * (2.7 * left - 1.7)
end

return style
