-- The shapes that stand for modes and players, so that nothing is told by colour alone.
local style = require("view.style")

local shapes = {}

---Corners on a circle of radius 1, from the top, with every second one pulled in to `inner`.
---@param count integer
---@param inner number
---@param drop number moves it down, so that it looks centred
---@return number[]
local function corners(count, inner, drop)
  local points = {}
  for corner = 0, count - 1 do
    local angle, reach = corner / count * 2 * math.pi, corner % 2 == 0 and 1 or inner
    table.insert(points, math.sin(angle) * reach)
    table.insert(points, drop - math.cos(angle) * reach)
  end
  return points
end

local OUTLINES = {
  triangle = corners(3, 1, 0.22),
  square = { -0.72, -0.72, 0.72, -0.72, 0.72, 0.72, -0.72, 0.72 },
  star = corners(10, 0.48, 0.08),
  diamond = corners(4, 0.75, 0),
}

shapes.of_player = { "star", "diamond" }

---@param name "circle"|"triangle"|"square"|"star"|"diamond"|string
---@param x number
---@param y number
---@param radius number
---@param color Color
function shapes.draw(name, x, y, radius, color)
  if name == "circle" then
    gfx.circle_fill(x, y, radius * 0.82 + 1.5, style.ink)
    gfx.circle_fill(x, y, radius * 0.82 - 1.5, color)
    return
  end
  local points = {}
  for index, part in ipairs(OUTLINES[name]) do
    points[index] = (index % 2 == 1 and x or y) + part * radius
  end
  gfx.polygon_fill(points, color)
  gfx.polygon(points, style.ink, 3)
end

return shapes
