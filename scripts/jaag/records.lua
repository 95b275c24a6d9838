-- The most points and the quickest win of each game, kept in the save.
local records = {}

---@class jaag.Records
---@field points? integer the most in any game that has ended
---@field ticks? integer the quickest win
---@field beaten boolean whether the last game set either

---Saves what a game that has ended did best.
---@param name string of the game
---@param points integer
---@param ticks? integer that it took, if it was won
---@return jaag.Records
function records.submit(name, points, ticks)
  local saved = save.load()
  local before = type(saved[name]) == "table" and saved[name] or {}
  local best = { points = math.tointeger(before.points), ticks = math.tointeger(before.ticks) }
  local more, quicker = points > (best.points or 0), ticks ~= nil and ticks < (best.ticks or math.huge)
  if more then best.points = points end
  if quicker then best.ticks = ticks end
  if more or quicker then
    saved[name] = best
    save.store(saved)
  end
  return { points = best.points, ticks = best.ticks, beaten = more or quicker }
end

return records
