-- The best score of each mode and difficulty, kept in the save.
local records = {}

local saved = save.load()

---@param mode haddock.Mode
---@param difficulty string
---@return integer
function records.best(mode, difficulty)
  local best = saved[mode .. "_" .. difficulty]
  return math.type(best) == "integer" and best or 0
end

---Saves a finished round's score if it is the best so far.
---@param round haddock.Round
---@return boolean is_record
function records.submit(round)
  if round.score <= records.best(round.mode, round.difficulty) then return false end
  saved[round.mode .. "_" .. round.difficulty] = round.score
  save.store(saved)
  return true
end

return records
