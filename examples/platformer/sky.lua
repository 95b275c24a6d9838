-- What is behind the map: a gradient, stars and the moon.
local sky = {}

local stars = {}
local scatter = rng.new(7)
for index = 1, 50 do
  stars[index] = { x = scatter:int(0, 319), y = scatter:int(0, 90), rate = scatter:float(1, 3) }
end

function sky.draw()
  gfx.gradient(0, 0, 320, 180, 0x1c1a4c, 0xd880a0)
  for _, star in ipairs(stars) do
    gfx.pixel(star.x, star.y, gfx.fade("white", 0.65 + 0.35 * math.sin(timer.now() * star.rate)))
  end
end

return sky
