-- Wick, the candle whom the player steers.
local art = require("art")
local class = require("class")
local sounds = require("sounds")
local tuning = require("tuning")

local PLANKS = { one_way = { 9 } } -- the tile's ID in Tiled, plus 1
local FEET = { x = 6, y = 14 }

---@param value number
---@param goal number
---@param step number
---@return number
local function approach(value, goal, step) return value + math.max(-step, math.min(step, goal - value)) end

---@class Hero: Box
---@field vx number
---@field vy number
---@field facing integer -1 is left, and 1 is right.
---@field age number
---@field hearts integer
---@field safe number Seconds until it can be hurt again.
---@field stretch number Pixels taller, and narrower, than usual.
---@field grounded boolean
---@field jumping boolean Whether it left the ground by a jump, which letting go cuts short.
---@field late_jump number Seconds left in which it may still jump.
---@field early_jump number Seconds left in which a press still counts.
---@overload fun(x: number, y: number): Hero
local Hero = class()

---@param x number
---@param y number
function Hero:init(x, y)
  self.x, self.y, self.w, self.h = x, y, 8, 12
  self.vx, self.vy = 0, 0
  self.facing = 1
  self.age = 0
  self.hearts = tuning.hearts
  self.safe = 0
  self.stretch = 0
  self.grounded, self.jumping = false, false
  self.late_jump, self.early_jump = 0, 0
end

---Makes the hero tall, or with an amount below 0 flat, for a moment.
---@param amount number
function Hero:squash(amount)
  self.stretch = amount
  timer.tween(self, 0.2, { stretch = 0 })
end

---Throws the hero upwards.
---@param speed number
function Hero:launch(speed)
  self.vy, self.grounded, self.jumping = -speed, false, false
  self:squash(3)
  self.late_jump, self.early_jump = 0, 0
end

---Takes a heart and knocks the hero back, unless the last hit was only just now.
---@param level Level
function Hero:hurt(level)
  if self.safe > 0 then return end
  self.hearts, self.safe = self.hearts - 1, tuning.safe_seconds
  if self.hearts == 0 then level.phase = "lost" end
  self.vx = -self.facing * 130
  self:launch(160)
  level.particles:burst(self.x + self.w / 2, self.y, 0xe8485c, 12, 70)
  level.camera:shake(4)
  input.rumble(0.7, 0.2)
  audio.play(sounds.hurt)
end

---@param dt number
---@param steered boolean Whether the player has control.
function Hero:accelerate(dt, steered)
  local way = steered and (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0) or 0
  if way ~= 0 then self.facing = way end
  self.vx = approach(self.vx, way * tuning.run_speed, tuning.acceleration * dt)
  self.late_jump = self.grounded and tuning.late_jump_seconds or self.late_jump - dt
  self.early_jump = steered and input.pressed("jump") and tuning.early_jump_seconds or self.early_jump - dt
  if self.late_jump > 0 and self.early_jump > 0 then
    self:launch(tuning.jump_speed)
    self.jumping = true
    audio.play(sounds.jump)
  end
  local hopping = self.jumping and self.vy < 0 and not input.held("jump")
  self.vy = math.min(self.vy + (hopping and tuning.hop_gravity or tuning.gravity) * dt, tuning.fall_speed)
end

---@param dt number
---@param level Level
function Hero:move(dt, level)
  local sides
  self.x, self.y, sides = level.map:move("ground", self, self.vx * dt, self.vy * dt, PLANKS)
  if sides.down and self.vy > 120 then
    level.particles:burst(self.x + self.w / 2, self.y + self.h, 0xb4ec8e, 5, 30)
    self:squash(-4)
    audio.play(sounds.land)
  end
  self.x = math.max(0, math.min(self.x, level.map:size() - self.w))
  self.grounded = sides.down
  if sides.left or sides.right then self.vx = 0 end
  if sides.down or sides.up then self.vy = 0 end
end

---@param dt number
---@param level Level
function Hero:update(dt, level)
  self.age = self.age + dt
  self.safe = math.max(0, self.safe - dt)
  self:accelerate(dt, level.phase == "play")
  self:move(dt, level)
end

---@return string tag
function Hero:pose()
  if self.hearts == 0 or self.safe > tuning.safe_seconds - 0.3 then return "hurt" end
  if not self.grounded then return self.vy < 0 and "jump" or "fall" end
  return math.abs(self.vx) > 10 and "run" or "idle"
end

function Hero:draw()
  local x, y, pose = self.x + self.w / 2, self.y + self.h, self:pose()
  local frame = art.hero:at(pose == "idle" and self.age / 4 or self.age, pose)
  local flash = self.safe > tuning.safe_seconds - 0.12 and "white"
  local alpha = not flash and self.safe % 0.2 > 0.1 and 0.4 or 1
  local w, h = 12 - self.stretch, 14 + self.stretch
  gfx.draw(frame, x, y, { w = w, h = h, origin = FEET, flip_x = self.facing < 0, flash = flash, alpha = alpha })
  if self.hearts > 0 then gfx.draw(art.flame:at(self.age), x - 3 - self.vx / 80, y - h - 5) end
end

return Hero
