-- The game itself. It draws nothing and reads no input, and counts time in ticks, 60 to the second.
--
--   loaded --start--> hidden --pop up--> showing --whacked--> hit --> hidden
--                     hidden --whacked--> missed --> hidden   (or showing, if the emoji comes up there)
--
-- When time is up, every square goes to game_over.
local pace = require("pace")
local tuning = require("tuning")

local rules = {}

---@alias whack.State "loaded"|"hidden"|"missed"|"showing"|"hit"|"game_over"

---@class whack.Square
---@field state whack.State
---@field since integer the round's tick when it entered that state
---@field was? whack.State the state before
---@field face? string the emoji that came up here last
---@field points? integer what the last whack here scored

---@class whack.Round
---@field phase "ready"|"playing"|"over"
---@field mode? whack.Mode the classic rules if there is none
---@field tick integer ticks since the round was made, which is since the start once it has started
---@field ended? integer the tick when time ran out
---@field squares whack.Square[] nine, in reading order
---@field emoji? integer the square that is showing or hit
---@field score integer
---@field hits integer
---@field misses integer
---@field escapes integer
---@field streak integer hits in a row
---@field events string[] what happened on this tick, for sounds.lua

rules.SQUARES = 9

---The nearest whole number of ticks, and at least one.
---@param seconds number
---@return integer
function rules.ticks(seconds) return math.max(1, math.floor(seconds * 60 + 0.5)) end

---@param round whack.Round
---@param square whack.Square
---@param state whack.State
local function become(round, square, state)
  square.was, square.state, square.since = square.state, state, round.tick
end

---A round that waits for `rules.start`.
---@return whack.Round
function rules.new()
  local squares = {}
  for index = 1, rules.SQUARES do
    squares[index] = { state = "loaded", since = 0 }
  end
  return {
    phase = "ready",
    tick = 0,
    squares = squares,
    score = 0,
    hits = 0,
    misses = 0,
    escapes = 0,
    streak = 0,
    events = {},
  }
end

---Starts the clock of a new round, and brings up the first emoji.
---@param round whack.Round
function rules.start(round)
  round.phase, round.tick = "playing", 0
  for _, square in ipairs(round.squares) do
    become(round, square, "hidden")
  end
  table.insert(round.events, "start")
  rules.pop_up(round)
end

---Which emoji comes up next.
---@return string
function rules.pick_face() return rng.pick(tuning.faces) end

---What hitting the emoji on a square is worth.
---@param _square whack.Square
---@return integer
function rules.hit_points(_square) return tuning.hit_points end

---Moves the emoji to a random square, never the one that it was on.
---@param round whack.Round
function rules.pop_up(round)
  local last = round.emoji
  local index = rng.int(1, last and rules.SQUARES - 1 or rules.SQUARES)
  if last then
    become(round, round.squares[last], "hidden")
    if index >= last then index = index + 1 end
  end
  local square = round.squares[index]
  round.emoji, square.face = index, rules.pick_face()
  become(round, square, "showing")
  table.insert(round.events, "pop")
end

---Whether the last frame showed an emoji going down into this square.
---@param round whack.Round
---@param square whack.Square
---@return boolean
local function is_ducking(round, square)
  return (square.was == "showing" or square.was == "hit") and round.tick - square.since <= pace.DUCK_TICKS
end

---Brings the mallet down on a square. Only one that is showing, or looks empty, takes any notice.
---@param round whack.Round
---@param index integer
function rules.whack(round, index)
  local square = round.squares[index]
  if square.state == "showing" then
    local multiplier = pace.multiplier(round)
    square.points = rules.hit_points(square) * multiplier
    round.hits, round.streak = round.hits + 1, round.streak + 1
    if pace.multiplier(round) > multiplier then table.insert(round.events, "multiplier") end
    become(round, square, "hit")
  elseif square.state == "hidden" and not is_ducking(round, square) then
    square.points = tuning.miss_points
    round.misses, round.streak = round.misses + 1, 0
    become(round, square, "missed")
  else
    return
  end
  round.score = round.score + square.points
  table.insert(round.events, square.state)
end

---@param round whack.Round
function rules.finish(round)
  round.phase, round.ended, round.emoji = "over", round.tick, nil
  for _, square in ipairs(round.squares) do
    become(round, square, "game_over")
  end
  table.insert(round.events, "over")
end

---@param round whack.Round
---@return integer
function rules.ticks_left(round)
  if round.phase == "over" then return 0 end
  return math.max(0, rules.ticks(tuning.game_seconds) - (round.phase == "playing" and round.tick or 0))
end

---The share of scoring swings that hit, as a whole percentage; 0 if there were none.
---@param round whack.Round
---@return integer
function rules.accuracy(round) return math.floor(100 * round.hits / math.max(1, round.hits + round.misses) + 0.5) end

---@param round whack.Round
---@param square whack.Square
---@param seconds number
---@return boolean
local function has_lasted(round, square, seconds) return round.tick - square.since >= rules.ticks(seconds) end

---One tick. Swings land before the squares change, so that a player hits what was on the screen.
---@param round whack.Round
---@param swings integer[] the squares whacked on this tick
function rules.step(round, swings)
  round.tick = round.tick + 1
  if round.events[1] then round.events = {} end
  if round.phase ~= "playing" then return end

  local ticks_left = rules.ticks_left(round)
  if ticks_left == 0 then return rules.finish(round) end
  if ticks_left % 60 == 0 and ticks_left <= tuning.hurry_seconds * 60 then table.insert(round.events, "hurry") end

  for index = 1, #swings do
    rules.whack(round, swings[index])
  end

  for index = 1, rules.SQUARES do
    local square = round.squares[index]
    if square.state == "missed" and has_lasted(round, square, tuning.oops_seconds) then
      become(round, square, "hidden")
    end
  end

  local square = round.squares[round.emoji]
  if square.state == "hit" then
    if has_lasted(round, square, tuning.bam_seconds / pace.speed(round)) then rules.pop_up(round) end
  elseif has_lasted(round, square, tuning.show_seconds / pace.speed(round)) then
    round.escapes, round.streak = round.escapes + 1, 0
    rules.pop_up(round)
  end
end

---Raises an error if the round is in a state that the rules should never reach.
---@param round whack.Round
function rules.check(round)
  for index, square in ipairs(round.squares) do
    local state = square.state
    assert((state == "loaded") == (round.phase == "ready"), "squares are loaded before the start, and only then")
    assert((state == "game_over") == (round.phase == "over"), "squares close at the end, and only then")
    assert((state == "showing" or state == "hit") == (index == round.emoji), "the emoji is on exactly one square")
  end
  assert((round.emoji ~= nil) == (round.phase == "playing"), "there is an emoji during play, and only then")
end

return rules
