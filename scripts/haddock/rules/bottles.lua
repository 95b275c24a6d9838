-- Bottles, which fly from right to left: whisky to be caught, and water to be dodged.
local captain = require("rules.captain")
local field = require("rules.field")
local tuning = require("tuning")

local bottles = {}

---Its box is in the air, above `ground_y`.
---@class haddock.Bottle: haddock.Body
---@field kind "water"|"whisky"
---@field speed number
---@field ground_y number

---Throws a bottle at a random height and speed.
---@param round haddock.Round
---@param kind "water"|"whisky"
---@return haddock.Bottle
function bottles.throw(round, kind)
  local size = tuning.bottle
  local speed, ground_y = rng.float(size.slowest, size.fastest), rng.int(tuning.grounds.back, tuning.grounds.front)
  local bottle = field.body(size.enters_x + speed * field.ticks(size.warning_seconds), ground_y, size)
  bottle.y = ground_y - size.lift * field.scale(ground_y)
  bottle.kind, bottle.speed, bottle.ground_y = kind, speed, ground_y
  round.bottles[#round.bottles + 1] = bottle
  field.report(round, kind, bottle)
  return bottle
end

---@param target haddock.Captain
---@param bottle haddock.Bottle
---@return boolean
local function strikes(target, bottle)
  if not field.touching(target, bottle) then return false end
  return bottle.kind == "whisky" or field.touching(field.body(target.x, target.y, tuning.captain_body), bottle)
end

---@param round haddock.Round
function bottles.step(round)
  local list = round.bottles
  for index = #list, 1, -1 do
    local bottle = list[index]
    bottle.x = bottle.x - bottle.speed
    if strikes(round.captain, bottle) then
      table.remove(list, index)
      if bottle.kind == "whisky" then
        captain.drink(round)
      else
        captain.soak(round)
      end
    elseif bottle.x < -bottle.w then
      table.remove(list, index)
    end
  end
  if round.ticks % field.ticks(tuning.water_seconds) == 0 then bottles.throw(round, "water") end
  local whisky_seconds = tuning.difficulties[round.difficulty].whisky_seconds
  if round.ticks % field.ticks(whisky_seconds) == 0 then bottles.throw(round, "whisky") end
end

return bottles
