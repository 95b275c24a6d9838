-- Wick, the candle whom the player steers.
local class = require("class")

local Hero = class()

function Hero:init(x, y)
  self.x, self.y, self.w, self.h = x, y, 8, 12
  self.vy = 0
end

function Hero:update(dt, map)
  local way = (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0)
  if self.grounded and input.pressed("jump") then self.vy = -240 end
  self.vy = self.vy + 800 * dt
  local sides
  self.x, self.y, sides = map:move("ground", self, way * 90 * dt, self.vy * dt)
  self.grounded = sides.down
  if sides.down or sides.up then self.vy = 0 end
end

function Hero:draw()
  gfx.rect_fill(self.x, self.y, self.w, self.h, "white")
end

return Hero
