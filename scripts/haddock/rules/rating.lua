-- How well a game was won. The score cannot say, as every classic win scores the same.
local rating = {}

rating.all_knocked_out = 1000 -- and less in proportion to those who are still standing
rating.per_heart = 300
rating.par = 1000 -- for taking exactly the time below, and twice as much for half of it
rating.par_seconds = {
  classic = 4, -- from an enemy's arrival to his knockout, on average
  treasure = 60, -- to fill the wallet
}

---@class haddock.Rating
---@field knockouts integer
---@field hearts integer
---@field time integer
---@field total integer

---@param round haddock.Round
---@return haddock.Rating? rating nil unless the round was won
function rating.of(round)
  if round.ending ~= "win" then return nil end
  local knockouts = rating.all_knocked_out * round.knockouts // math.max(1, round.knockouts + #round.enemies)
  local ticks = round.ticks
  if round.mode == "classic" then ticks = round.knockouts > 0 and round.lasted_ticks / round.knockouts or math.huge end
  local time = math.floor(rating.par * rating.par_seconds[round.mode] * 60 / math.max(60, ticks))
  local hearts = rating.per_heart * round.captain.hearts
  return { knockouts = knockouts, hearts = hearts, time = time, total = knockouts + hearts + time }
end

return rating
