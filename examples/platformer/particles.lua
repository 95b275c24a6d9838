-- Dust, sparkles and splashes. They are only for show.
local class = require("class")

---@class Particles
---@field list { x: number, y: number, vx: number, vy: number, life: number, color: Color }[]
---@overload fun(): Particles
local Particles = class()

function Particles:init() self.list = {} end

---Throws specks out from a point.
---@param x number
---@param y number
---@param color Color
---@param count integer
---@param speed number
function Particles:burst(x, y, color, count, speed)
  for _ = 1, count do
    local angle, push = rng.float(2 * math.pi), rng.float(0.4, 1) * speed
    local vx, vy = math.cos(angle) * push, math.sin(angle) * push - speed / 2
    table.insert(self.list, { x = x, y = y, vx = vx, vy = vy, life = rng.float(0.25, 0.6), color = color })
  end
end

---@param dt number
function Particles:update(dt)
  for index = #self.list, 1, -1 do
    local speck = self.list[index]
    speck.x, speck.y, speck.vy = speck.x + speck.vx * dt, speck.y + speck.vy * dt, speck.vy + 140 * dt
    speck.life = speck.life - dt
    if speck.life <= 0 then table.remove(self.list, index) end
  end
end

function Particles:draw()
  for _, speck in ipairs(self.list) do
    local size = speck.life > 0.25 and 2 or 1
    gfx.rect_fill(speck.x, speck.y, size, size, speck.color)
  end
end

return Particles
