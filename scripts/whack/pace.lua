-- How fast the emoji is and what a streak is worth, which follow from a round's mode and its hits so far.
local pace = {}

pace.DUCK_TICKS = 5 -- an emoji that has left is drawn for this long, on its way down

---How many times faster than the tuning says the emoji moves on.
---@param round whack.Round
---@return number
function pace.speed(round)
  local speed = round.mode and round.mode.speed
  return speed and math.min(speed.top, speed.first + speed.per_hit * round.hits) or 1
end

---What the next hit's points are multiplied by.
---@param round whack.Round
---@return integer
function pace.multiplier(round)
  local streak = round.mode and round.mode.streak
  return streak and math.min(streak.top, 1 + round.streak // streak.hits) or 1
end

return pace
