-- Lights are added up on a canvas, and the screen is then multiplied by it.
local lights = {}

local canvas = gfx.canvas(gfx.size())

---A pool of light, in rings that flicker.
---@param x number
---@param y number
---@param radius number
function lights.add(x, y, radius)
  radius = math.floor(radius * (0.94 + 0.12 * rng.noise(timer.now() * 5)))
  for ring = 2, 5 do
    gfx.circle_fill(x, y, radius * ring // 5, 0x342408)
  end
end

---@param ambient Color The light where there is no lamp.
---@param view lib.Camera
---@param add_all fun() Calls `lights.add`, in the world's coordinates.
function lights.draw(ambient, view, add_all)
  gfx.push()
  gfx.target(canvas)
  gfx.clear(ambient)
  gfx.blend("add")
  view:draw(add_all)
  gfx.pop()
  gfx.draw(canvas, 0, 0, { blend = "multiply" })
end

return lights
