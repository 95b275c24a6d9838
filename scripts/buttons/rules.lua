-- The game itself. It draws nothing and reads no input, and counts time in ticks, 60 to the second.
-- The things on the board are called pins here, to tell them from the buttons of a menu.
local tuning = require("tuning")

local rules = {}

---@class buttons.Pin
---@field file string its picture; two pins with the same file are a pair
---@field state "down"|"up"|"matched"
---@field turned? integer the round's tick when it last turned over
---@field matched? integer the round's tick when its pair was found

---@class buttons.Round
---@field phase "ready"|"playing"|"won"|"lost"
---@field tick integer ticks since the round was made, which is since the start once it has started
---@field seconds? number on its clock, in place of `tuning.game_seconds`
---@field ended? integer the tick when it was won or lost
---@field pins buttons.Pin[] in reading order
---@field first? buttons.Pin the first pick of this turn
---@field second? buttons.Pin the second, while a mismatch shows
---@field refused? { pin: buttons.Pin, tick: integer } the last pick that came while this mismatch showed
---@field last_pair? buttons.Pin one of the pair found last
---@field turns integer
---@field pairs_found integer
---@field events string[] what happened on this tick, for sounds.lua

---The nearest whole number of ticks, and at least one.
---@param seconds number
---@return integer
function rules.ticks(seconds) return math.max(1, math.floor(seconds * 60 + 0.5)) end

---A round with every pin face down, that waits for `rules.start`.
---@param files string[] each picture, twice
---@return buttons.Round
function rules.new(files)
  local pins = {}
  for index, file in ipairs(files) do
    pins[index] = { file = file, state = "down" }
  end
  return { phase = "ready", tick = 0, pins = pins, turns = 0, pairs_found = 0, events = {} }
end

---Shuffles a new round and starts its clock.
---@param round buttons.Round
function rules.start(round)
  rng.shuffle(round.pins)
  round.phase, round.tick = "playing", 0
  table.insert(round.events, "start")
end

---@param round buttons.Round
---@param phase "won"|"lost"
local function finish(round, phase)
  round.phase, round.ended = phase, round.tick
  table.insert(round.events, phase)
end

---Turns a pin face up, unless it already is or a mismatch is still showing.
---@param round buttons.Round
---@param index integer
function rules.pick(round, index)
  local pin, first = round.pins[index], round.first
  if round.phase ~= "playing" or pin.state ~= "down" then return end
  if round.second then
    round.refused = { pin = pin, tick = round.tick }
    table.insert(round.events, "refused")
    return
  end
  pin.state, pin.turned = "up", round.tick
  table.insert(round.events, "pick")
  if not first then
    round.first = pin
    return
  end

  round.turns = round.turns + 1
  if first.file ~= pin.file then
    round.second = pin
    table.insert(round.events, "mismatch")
    return
  end
  first.state, first.matched, pin.state, pin.matched = "matched", round.tick, "matched", round.tick
  round.first, round.last_pair, round.pairs_found = nil, pin, round.pairs_found + 1
  table.insert(round.events, "match")
  if round.pairs_found * 2 == #round.pins then finish(round, "won") end
end

---@param round buttons.Round
---@return integer
function rules.ticks_left(round)
  if round.phase == "lost" then return 0 end
  local used = round.phase == "ready" and 0 or round.ended or round.tick
  return math.max(0, rules.ticks(round.seconds or tuning.game_seconds) - used)
end

---One tick. It comes before that tick's pick, so a last pair found at exactly 30 seconds is too late.
---@param round buttons.Round
function rules.step(round)
  round.tick = round.tick + 1
  if round.events[1] then round.events = {} end
  if round.phase ~= "playing" then return end

  local ticks_left = rules.ticks_left(round)
  if ticks_left == 0 then return finish(round, "lost") end
  if ticks_left % 60 == 0 and ticks_left <= tuning.hurry_seconds * 60 then table.insert(round.events, "hurry") end

  local first, second = round.first, round.second
  if first and second and round.tick - second.turned >= rules.ticks(tuning.mismatch_seconds) then
    first.state, first.turned, second.state, second.turned = "down", round.tick, "down", round.tick
    round.first, round.second, round.refused = nil, nil, nil
    table.insert(round.events, "turn_back")
  end
end

---Raises an error if the round is in a state that the rules should never reach.
---@param round buttons.Round
function rules.check(round)
  local matched = 0
  for _, pin in ipairs(round.pins) do
    assert((pin.state == "up") == (pin == round.first or pin == round.second), "only this turn's picks are up")
    if pin.state == "matched" then matched = matched + 1 end
  end
  assert(matched == round.pairs_found * 2, "pins are matched in pairs")
  assert(round.turns >= round.pairs_found, "each pair takes a turn")
  assert((round.phase == "won") == (matched == #round.pins), "finding every pair wins, and nothing else does")
end

return rules
