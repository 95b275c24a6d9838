-- The colours, and what else the rest of the view shares. The pictures are in assets/buttons.
local style = {
  navy = 0x1d2f63,
  red = 0xd8324f,
  paper = 0xfff6e3,
  faded = 0xe6d9bd,
  gold = 0xffc93c,
  green = 0x1e8a4c,
  shadow = gfx.rgba(10, 20, 55, 110),
}

---@type lib.Theme
style.menu = {
  text_size = 18,
  radius = 8,
  button = style.red,
  button_focused = 0xea3d5c,
  button_edge = 0x8f1730,
  button_text = 0xffffff,
  ring = style.navy,
  panel = style.paper,
  panel_edge = style.navy,
  panel_text = style.navy,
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

---@param progress number
---@return number
function style.clamp(progress) return math.max(0, math.min(1, progress)) end

return style
