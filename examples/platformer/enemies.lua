-- Snails and moths. A jump on top beats either, and any other touch hurts.
local Thing = require("thing")
local art = require("art")
local class = require("class")
local sounds = require("sounds")
local tuning = require("tuning")

---@class Enemy: Thing
local Enemy = class(Thing)

---@param level Level
function Enemy:touch(level)
  local hero = level.hero
  if hero.vy <= 0 or hero.y + hero.h > self.y + self.h - 1 then return hero:hurt(level) end
  self.gone = true
  hero:launch(tuning.stomp_bounce)
  local x, y = self:centre()
  level.particles:burst(x, y, 0xffd0a0, 14, 70)
  audio.play(sounds.stomp)
end

---Walks to a wall or a ledge, and turns round.
---@class Snail: Enemy
---@field way integer -1 is left, and 1 is right.
local Snail = class(Enemy)

---@param object MapObject
function Snail:init(object)
  Enemy.init(self, object)
  self.way = -1
  self.glow = 16
end

---@param dt number
---@param level Level
function Snail:update(dt, level)
  Enemy.update(self, dt)
  local map = level.map
  local x, _, sides = map:move("ground", self, self.way * tuning.snail_speed * dt, 0)
  local ahead = map:get("ground", map:cell("ground", self.way > 0 and x + self.w or x, self.y + self.h + 1))
  self.x = x
  if sides.left or sides.right or ahead == 0 then self.way = -self.way end
end

function Snail:draw() gfx.draw(art.snail:at(self.age), self.x - 1, self.y, { flip_x = self.way < 0 }) end

---Flutters up and down, as far as its property `reach` in the map says.
---@class Moth: Enemy
---@field home_y number
---@field reach number
local Moth = class(Enemy)

---@param object MapObject
function Moth:init(object)
  Enemy.init(self, object)
  self.home_y, self.reach = object.y, object.properties.reach or 20
  self.glow = 16
end

---@param dt number
function Moth:update(dt)
  Enemy.update(self, dt)
  self.y = self.home_y + math.sin(self.age * 2) * self.reach
end

function Moth:draw() gfx.draw(art.moth:at(self.age), self.x - 2, self.y) end

return { Snail = Snail, Moth = Moth }
