-- Snails and moths. A jump on top beats either, and any other touch hurts.
local Thing = require("thing")
local art = require("art")
local class = require("class")
local tuning = require("tuning")

---Walks to a wall or a ledge, and turns round.
---@class Snail: Enemy
---@field way integer -1 is left, and 1 is right.
local Snail = class(Thing)

---@param object MapObject
function Snail:init(object)
  Thing.init(self, object)
  self.way = -1
end

---@param dt number
---@param level Level
function Snail:update(dt, level)
  Thing.update(self, dt)
  local map = level.map
  local x, _, sides = map:move("ground", self, self.way * tuning.snail_speed * dt, 0)
  local ahead = map:get("ground", map:cell("ground", self.way > 0 and x + self.w or x, self.y + self.h + 1))
  self.x = x
  if sides.left or sides.right or ahead == 0 then self.way = -self.way end
end

function Snail:draw() gfx.draw(art.snail:at(self.age), self.x - 1, self.y, { flip_x = self.way < 0 }) end

return { Snail = Snail }
