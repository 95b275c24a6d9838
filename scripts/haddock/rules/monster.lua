-- The monster of the loch, who wanders through with one heart to give.
local field = require("rules.field")
local tuning = require("tuning")

local monster = {}

---@class haddock.Monster: haddock.Body
---@field path_y number the depth that she wanders around
---@field has_heart boolean

---@param round haddock.Round
function monster.arrive(round)
  local size, grounds = tuning.monster, tuning.grounds
  local path_y = rng.float(grounds.back + size.wander, grounds.front - size.wander)
  local self = field.body(size.enters_x, path_y, size)
  self.path_y, self.has_heart = path_y, true
  round.monster = self
  field.report(round, "monster", self)
end

---@param round haddock.Round
function monster.step(round)
  local self, size = round.monster, tuning.monster
  if self then
    self.x = self.x - size.speed
    local turn = 2 * math.pi * round.ticks / field.ticks(size.wander_seconds)
    field.set_depth(self, self.path_y + size.wander * math.sin(turn), size)
    -- She keeps her heart while he has no use for it.
    local captain = round.captain
    if self.has_heart and captain.hearts < tuning.captain.hearts and field.touching(captain, self) then
      self.has_heart, captain.hearts = false, captain.hearts + 1
      field.report(round, "heal")
    end
    if self.x < -size.w then round.monster = nil end
  elseif round.ticks % field.ticks(size.every_seconds) == 0 then
    monster.arrive(round)
  end
end

return monster
