-- The captain: walking, fighting and drinking.
local field = require("rules.field")
local tuning = require("tuning")

local captain = {}

---@class haddock.Captain: haddock.Body
---@field facing integer 1 for right, -1 for left
---@field walked_ticks integer since he last stood still
---@field hearts integer
---@field drunk_ticks integer left until he is sober
---@field attacks integer how many he has made
---@field attacked_tick? integer
---@field soaked_tick? integer

---@return haddock.Captain
function captain.new()
  local self = field.body(tuning.captain.x, tuning.captain.y, tuning.captain)
  self.facing, self.walked_ticks, self.attacks = -1, 0, 0
  self.hearts, self.drunk_ticks = tuning.captain.hearts, 0
  return self
end

---@param self haddock.Captain
---@param dx number in steps, of which he takes at most one, in that direction
---@param dy number
function captain.walk(self, dx, dy)
  if dx == 0 and dy == 0 then
    self.walked_ticks = 0
    return
  end
  local grounds, speed = tuning.grounds, tuning.captain.speed / math.max(1, math.sqrt(dx * dx + dy * dy))
  if math.abs(dx) >= 0.5 then self.facing = dx < 0 and -1 or 1 end
  self.walked_ticks = self.walked_ticks + 1
  self.x = math.max(grounds.left, math.min(grounds.right, self.x + dx * speed))
  field.set_depth(self, math.max(grounds.back, math.min(grounds.front, self.y + dy * speed)), tuning.captain)
end

---Whether, on each of the four sides, his box sticks out past the enemy's by no more than his reach.
---@param round haddock.Round
---@param enemy haddock.Body
---@return boolean
function captain.in_range(round, enemy)
  local self, reach = round.captain, tuning.difficulties[round.difficulty].reach
  local across, upright = reach * self.w, reach * self.h
  return (enemy.x - enemy.w / 2) - (self.x - self.w / 2) <= across
    and (self.x + self.w / 2) - (enemy.x + enemy.w / 2) <= across
    and (enemy.y - enemy.h) - (self.y - self.h) <= upright
    and self.y - enemy.y <= upright
end

---Hits every enemy in range: for one life when sober, and for all that is left when drunk.
---@param round haddock.Round
function captain.attack(round)
  local self, landed = round.captain, false
  self.attacks, self.attacked_tick = self.attacks + 1, round.age_ticks
  for index = #round.enemies, 1, -1 do
    local enemy = round.enemies[index]
    if captain.in_range(round, enemy) then
      landed = true
      enemy.life = self.drunk_ticks > 0 and 0 or enemy.life - 1
      enemy.hit_tick = round.age_ticks
      field.report(round, self.drunk_ticks > 0 and "smash" or "hit", enemy)
      if enemy.life <= 0 then
        table.remove(round.enemies, index)
        round.knockouts = round.knockouts + 1
        round.lasted_ticks = round.lasted_ticks + round.ticks - enemy.sent_tick
        field.report(round, "knockout", enemy)
      end
    end
  end
  if not landed then field.report(round, "miss") end
end

---Another bottle starts the time again; it does not add to it.
---@param round haddock.Round
function captain.drink(round)
  round.captain.drunk_ticks = field.ticks(tuning.captain.drunk_seconds)
  field.report(round, "drink")
end

---@param round haddock.Round
function captain.soak(round)
  local self = round.captain
  self.hearts, self.soaked_tick = math.max(0, self.hearts - 1), round.age_ticks
  field.report(round, "splash")
end

---@param round haddock.Round
function captain.sober_up(round)
  local self = round.captain
  if self.drunk_ticks == 0 then return end
  self.drunk_ticks = self.drunk_ticks - 1
  if self.drunk_ticks == 0 then field.report(round, "sober") end
end

return captain
