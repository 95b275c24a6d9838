-- What is behind the map: a gradient, stars and the moon.
local sky = { moon = { x = 268, y = 36 } }

local stars = {}
local scatter = rng.new(7)
for index = 1, 50 do
  stars[index] = { x = scatter:int(0, 319), y = scatter:int(0, 90), rate = scatter:float(1, 3) }
end

---@param dawn number 0 is night, and 1 is morning.
function sky.draw(dawn)
  gfx.gradient(0, 0, 320, 180, gfx.mix(0x242468, 0x5c70c8, dawn), gfx.mix(0xf090b0, 0xffd098, dawn))
  for _, star in ipairs(stars) do
    gfx.pixel(star.x, star.y, gfx.fade("white", (1 - dawn) * (0.65 + 0.35 * math.sin(timer.now() * star.rate))))
  end
  local x, y = sky.moon.x, sky.moon.y
  gfx.circle_fill(x, y, 11, 0xfff4e0)
  gfx.circle_fill(x - 4, y - 2, 3, 0xe8d8d0)
  gfx.circle_fill(x + 4, y + 4, 2, 0xe8d8d0)
end

return sky
