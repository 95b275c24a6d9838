-- One game, from the walk to the crown to its ending. All of its state is in one table, timers included, so a
-- restart is a new table and nothing can be left over from the last game.
local bottles = require("rules.bottles")
local captain = require("rules.captain")
local enemies = require("rules.enemies")
local field = require("rules.field")
local monster = require("rules.monster")
local treasure = require("rules.treasure")
local tuning = require("tuning")

local rules = {}

---@alias haddock.Mode "classic"|"treasure"
---@alias haddock.Ending "win"|"sober"|"drunk"

---@class haddock.Round
---@field mode haddock.Mode
---@field difficulty string a key of `tuning.difficulties`
---@field started boolean whether the crown has been touched
---@field age_ticks integer since the round was made
---@field ticks integer the clock, which runs once the crown has been touched
---@field phase integer
---@field score integer
---@field knockouts integer
---@field lasted_ticks integer how long those who were knocked out had been about, added up
---@field waves integer
---@field last_wave_tick integer
---@field captain haddock.Captain
---@field enemies haddock.Enemy[]
---@field bottles haddock.Bottle[]
---@field treasures haddock.Treasure[]
---@field monster? haddock.Monster
---@field intruder? haddock.Enemy the one who reached the reporter
---@field ending? haddock.Ending
---@field events haddock.Event[] what happened on the last step

---@param mode haddock.Mode
---@param difficulty string
---@return haddock.Round
function rules.new(mode, difficulty)
  return {
    mode = mode,
    difficulty = difficulty,
    started = false,
    age_ticks = 0,
    ticks = 0,
    phase = 1,
    score = 0,
    knockouts = 0,
    lasted_ticks = 0,
    waves = 0,
    last_wave_tick = 0,
    captain = captain.new(),
    enemies = {},
    bottles = {},
    treasures = {},
    events = {},
  }
end

---Moves on to the next phase when its time has come.
---@param round haddock.Round
---@return haddock.Phase
local function advance_phase(round)
  local phases = tuning.difficulties[round.difficulty].phases
  local coming = phases[round.phase + 1]
  local stretch = round.mode == "treasure" and tuning.treasure.phase_stretch or 1
  if coming and round.ticks >= field.ticks(coming.starts_seconds * stretch) then
    round.phase = round.phase + 1
    field.report(round, "phase")
  end
  -- An edit during play may have taken phases away.
  return phases[round.phase] or phases[#phases]
end

---@param round haddock.Round
---@return boolean
local function has_won(round)
  if round.mode == "treasure" then return round.score >= tuning.treasure.win_worth end
  return round.ticks >= field.ticks(tuning.classic.win_seconds)
end

---A loss is looked for first, so it beats a win on the same tick.
---@param round haddock.Round
local function judge(round)
  if round.intruder or round.captain.hearts == 0 then
    round.ending = round.captain.drunk_ticks > 0 and "drunk" or "sober"
    field.report(round, "lose")
  elseif has_won(round) then
    round.ending = "win"
    field.report(round, "win")
  end
end

---Plays one tick.
---@param round haddock.Round
---@param dx number -1 to walk left, 1 to walk right, or less for part of a step
---@param dy number -1 to walk back, 1 to walk forward
---@param attack boolean
function rules.step(round, dx, dy, attack)
  if round.events[1] then round.events = {} end
  round.age_ticks = round.age_ticks + 1
  if round.ending then return end

  captain.sober_up(round)
  captain.walk(round.captain, dx, dy)
  if attack then captain.attack(round) end
  if not round.started then
    round.started = field.touching(round.captain, tuning.crown)
    if round.started then field.report(round, "crown") end
    return
  end

  round.ticks = round.ticks + 1
  round.intruder = enemies.step(round, advance_phase(round))
  bottles.step(round)
  monster.step(round)
  if round.mode == "treasure" then
    treasure.step(round)
  else
    round.score = math.floor(round.ticks * tuning.classic.points_a_second / 60)
  end
  judge(round)
end

return rules
