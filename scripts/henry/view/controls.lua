-- The buttons beside Henry that have a look of their own.
local shapes = require("view.shapes")
local style = require("view.style")

local controls = {}

---@param button lib.Button
---@param look lib.Look
function controls.draw_mode(button, look)
  local scheme = style.scheme()
  local _, y = style.key(button, look, look.selected and gfx.mix(scheme.body, 0xffffff, 0.3) or style.paper, 14)
  shapes.draw(button.shape, button.x + 30, y, 16, gfx.mix(scheme.accent, 0xffffff, look.selected and 0 or 0.55))
  gfx.text(look.label, button.x + 56, y - 10, style.ink, { size = 16, font = "bold" })
  if look.selected then style.centred("✓", button.x + button.w - 21, y, style.ink, 18) end
end

---A swatch is a little Henry on his wall.
---@param button lib.Button
---@param look lib.Look
function controls.draw_scheme(button, look)
  local scheme = button.scheme
  local x, y = style.key({ x = button.x + 1, y = button.y, w = button.w - 2, h = 46 }, look, scheme.wall[2], 12)
  gfx.circle_fill(x, y, 15, style.ink)
  gfx.circle_fill(x, y, 13, scheme.body)
  if look.selected then
    style.centred("✓", x, y, style.ink, 20)
  else
    gfx.circle_fill(x - 5, y - 4, 2.2, style.ink)
    gfx.circle_fill(x + 5, y - 4, 2.2, style.ink)
    gfx.ellipse_fill(x, y + 4, 6, 4, scheme.accent)
  end
  style.centred(scheme.name, x, button.y + 56, style.scheme().text, 12)
end

---@param button lib.Button
---@param look lib.Look
function controls.draw_start(button, look)
  local urging = look.label ~= "Reset"
  local x, y = style.key(button, look, urging and style.scheme().accent or style.paper, 22)
  style.centred(look.label, x, y, urging and 0xffffff or style.ink, 26)
end

return controls
