local rules = require("rules")
local view = require("view")

local WAYS = { left = { x = -1, y = 0 }, right = { x = 1, y = 0 }, up = { x = 0, y = -1 }, down = { x = 0, y = 1 } }

local bite = audio.synth({ name = "bite", wave = "triangle", pitch = "e5", steps = { 0, 7 }, duration = 0.12 })
local crash = audio.synth({ name = "crash", wave = "saw", pitch = "a3", slide = -24, duration = 0.5 })

local round = rules.new()
local waited = 0
local phase = "title" ---@type "title"|"play"|"over"
local best = save.load().best or 0

function _update(dt)
  if phase ~= "play" then
    if input.pressed("confirm") then
      phase, round, waited = "play", rules.new(), 0
    end
    return
  end
  for action, way in pairs(WAYS) do
    if input.pressed(action) then rules.turn(round, way) end
  end
  waited = waited + dt
  if waited < rules.step_seconds then return end
  waited = 0
  local outcome = rules.step(round)
  if round.score > best then
    best = round.score
    save.store({ best = best })
  end
  if outcome == "ate" then audio.play(bite) end
  if outcome == "ended" then
    phase = "over"
    audio.play(crash)
    input.rumble(0.7, 0.3)
  end
end

function _draw()
  view.board(round, best)
  if phase == "title" then view.message("Snake", "Press Space or A to play") end
  if phase == "over" then view.message(round.apple and "Game over" or "You win!", "Press Space or A to play again") end
end

function _invariant()
  for _, cell in ipairs(round.body) do
    assert(not round.apple or cell.x ~= round.apple.x or cell.y ~= round.apple.y, "the apple is under the snake")
  end
end
