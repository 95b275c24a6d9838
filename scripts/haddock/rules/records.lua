-- What the save keeps: the best score and the best rating of each mode and difficulty, and which was chosen last.
local rating = require("rules.rating")
local tuning = require("tuning")

local records = {}

local saved = save.load()

---@param key string
---@return integer
local function number_at(key) return math.type(saved[key]) == "integer" and saved[key] or 0 end

---@param key string
---@param value integer
---@return boolean is_record
local function keep_higher(key, value)
  if value <= number_at(key) then return false end
  saved[key] = value
  save.store(saved)
  return true
end

---@param mode haddock.Mode
---@param difficulty string
---@return integer
function records.best(mode, difficulty) return number_at(mode .. "_" .. difficulty) end

---@param mode haddock.Mode
---@param difficulty string
---@return integer
function records.best_rating(mode, difficulty) return number_at("rating_" .. mode .. "_" .. difficulty) end

---Saves a finished round's score, and a win's rating, if they are the best so far.
---@param round haddock.Round
---@return boolean is_record by the rating after a win, and otherwise by the score
function records.submit(round)
  local key, rated = round.mode .. "_" .. round.difficulty, rating.of(round)
  local is_best_score = keep_higher(key, round.score)
  if rated then return keep_higher("rating_" .. key, rated.total) end
  return is_best_score
end

---The game that was chosen last, or else the original one.
---@return haddock.Mode mode
---@return string difficulty
function records.chosen()
  local difficulty = tuning.difficulties[saved.difficulty or ""] and saved.difficulty or "easy"
  return saved.mode == "treasure" and "treasure" or "classic", difficulty
end

---@param setting "mode"|"difficulty"
---@param value string
function records.choose(setting, value)
  local mode, difficulty = records.chosen()
  if value == (setting == "mode" and mode or difficulty) then return end
  saved[setting] = value
  save.store(saved)
end

return records
