-- Colours, and the look of menus and dialogs. Add a scheme here and it gets a swatch.
local sounds = require("sounds")
local toy = require("toy")

---@class henry.Scheme
---@field name string
---@field wall Color[] top and bottom
---@field text Color on the wall
---@field body Color Henry's plastic
---@field accent Color his nose, hands and feet
---@field well Color behind the cells
---@field cell Color
---@field players Color[]

local style = {
  ink = 0x2b2140, -- every outline
  paper = 0xfffaf0,

  ---@type henry.Scheme[]
  schemes = {
    {
      name = "Sunny",
      wall = { 0x9fe0ee, 0x62b8dc },
      text = 0x2b2140,
      body = 0xffc93c,
      accent = 0xf0483e,
      well = 0x4a3470,
      cell = 0xf3ecff,
      players = { 0xff5a52, 0x2f9cf4 },
    },
    {
      name = "Berry",
      wall = { 0xffe0e6, 0xf9aec6 },
      text = 0x2b2140,
      body = 0xa779f0,
      accent = 0xe8337f,
      well = 0x39235c,
      cell = 0xfff0f6,
      players = { 0xff9f1c, 0x14b8a6 },
    },
    {
      name = "Swamp",
      wall = { 0xfbf0c2, 0xe3c77e },
      text = 0x2b2140,
      body = 0x6cc551,
      accent = 0xe8641b,
      well = 0x1f4637,
      cell = 0xf2fbe0,
      players = { 0xf2643d, 0x8a63f0 },
    },
    {
      name = "Night",
      wall = { 0x1a1b45, 0x3b2f73 },
      text = 0xf1ecff,
      body = 0x5f8fe0,
      accent = 0xd63a8c,
      well = 0x171433,
      cell = 0xaab2dc,
      players = { 0xffc72e, 0x27d6a5 },
    },
  },
}

---The scheme in use.
---@return henry.Scheme
function style.scheme()
  for _, scheme in ipairs(style.schemes) do
    if scheme.name == toy.scheme then return scheme end
  end
  return style.schemes[1]
end

---A rounded box with an outline around it.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color Color
---@param radius number
function style.box(x, y, w, h, color, radius)
  gfx.rect_fill(x - 3, y - 3, w + 6, h + 6, style.ink, radius + 3)
  gfx.rect_fill(x, y, w, h, color, radius)
end

---A plastic key that stands up from its box and sinks when pressed.
---@param box Box
---@param look lib.Look
---@param color Color
---@param radius number
---@return number x the middle of its face
---@return number y
function style.key(box, look, color, radius)
  local HEIGHT = 6
  local sink = math.floor((HEIGHT - 2) * (look.selected and 1 or look.press) + 0.5)
  local x, y, w, h = box.x + 3, box.y + 3 + sink, box.w - 6, box.h - 6 - HEIGHT
  if look.focused then
    gfx.rect(x - 9, y - 9, w + 18, h + HEIGHT - sink + 18, style.ink, radius + 9, 3)
    gfx.rect(x - 7, y - 7, w + 14, h + HEIGHT - sink + 14, 0xffffff, radius + 7, 5)
  end
  style.box(x, y, w, h + HEIGHT - sink, gfx.mix(color, style.ink, 0.3), radius)
  gfx.rect_fill(x, y, w, h, color, radius)
  gfx.rect_fill(x + radius * 0.7, y + 3, math.min(26, w / 3), 4, gfx.rgba(255, 255, 255, 130), 2)
  return x + w / 2, y + h / 2
end

---Bold text around a point.
---@param text string|number
---@param x number
---@param y number
---@param color Color
---@param size number
function style.centred(text, x, y, color, size)
  gfx.text(text, x, y - size * 0.6, color, { size = size, font = "bold", align = "center" })
end

---@type lib.Theme
style.menu = {
  text_size = 16,
  title_size = 28,
  panel = style.paper,
  panel_edge = style.ink,
  panel_text = style.ink,
  radius = 14,
  move_sound = sounds.move,
  press_sound = sounds.click,
  draw_button = function(button, look)
    local x, y = style.key(button, look, look.enabled and style.paper or 0xcfcad6, 12)
    style.centred(look.label, x, y, look.enabled and style.ink or 0x7d7690, 16)
  end,
}

return style
