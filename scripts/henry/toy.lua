-- What each of the toy's buttons does: it applies the rules, makes the noise, and keeps what should be saved.
local pool = require("pool")
local robot = require("robot")
local rules = require("rules")
local sounds = require("sounds")
local tuning = require("tuning")

---A sound from the pool, as it plays.
---@class henry.Noise
---@field name string
---@field cell? integer where it comes from; Henry if none
---@field since integer
---@field ends integer
---@field voice Voice
---@field verdict? Sound follows it, so that the two are not heard on top of each other

---The last press of a cell.
---@class henry.Press
---@field outcome string
---@field cell integer
---@field tick integer

---@class henry.Toy
---@field board henry.Board the one from tuning.lua itself, so that it follows an edit wherever it is in the list
---@field level henry.Level the robot's, in the same way
---@field scheme? string its name
---@field round henry.Round
---@field robot henry.Robot
---@field noise? henry.Noise
---@field press? henry.Press
local toy = {
  mode = "practice", ---@type henry.Mode
  pictures = false,
  tie_break = false,
  best = {}, ---@type table<string, integer> the fewest turns in practice, by the board's name
  new_best = false,
  dealt = {}, ---@type table<string, Sound> this round's sounds, which outlast an edit that takes one out of the pool
  quiet_since = 0, -- the tick at which the last noise ended
  ended = 0, -- the tick at which the round did
}

local function store()
  local saved = save.load()
  saved.scheme, saved.pictures, saved.best = toy.scheme, toy.pictures, toy.best
  save.store(saved)
end

---Saves one choice. Those that the player has not made stay out of the save, and so follow the tuning.
---@param key string
---@param value string|boolean
local function remember(key, value)
  local saved = save.load()
  saved[key] = value
  save.store(saved)
end

local function hush()
  if toy.noise then toy.noise.voice:stop() end
  toy.noise, toy.quiet_since = nil, timer.tick()
end

---Plays a sound from the pool in place of the last: the toy has one voice.
---@param name string
---@param cell? integer
---@param verdict? Sound
local function sound_off(name, cell, verdict)
  hush()
  local sound, now = pool.sounds[name] or toy.dealt[name], timer.tick()
  local ends = now + math.ceil(sound:duration() * 60)
  toy.noise = { name = name, cell = cell, since = now, ends = ends, voice = audio.play(sound), verdict = verdict }
end

---The next item of a list, or the first if this one is the last or has been deleted.
---@generic T
---@param list T[]
---@param item T
---@return T
local function after(list, item)
  for index = 1, #list - 1 do
    if list[index] == item then return list[index + 1] end
  end
  return list[1]
end

---@generic T: { name: string }
---@param list T[]
---@param name any
---@return T?
local function named(list, name)
  for _, item in ipairs(list) do
    if item.name == name then return item end
  end
end

local function new_round()
  toy.round = rules.new(toy.mode, toy.board)
  toy.round.tie_break = toy.tie_break
end

---Clears the board, and sends Henry back to sleep.
function toy.reset()
  hush()
  new_round()
  toy.robot = robot.new(toy.level)
  toy.press, toy.new_best, toy.dealt = nil, false, {}
end

---Shows an edited board at once, unless a round has been started on it.
function toy.follow_edit()
  if toy.round.phase == "waiting" then new_round() end
end

function toy.load()
  local saved = save.load()
  if saved.mode == "practice" or saved.mode == "friend" or saved.mode == "robot" then toy.mode = saved.mode end
  toy.board = named(tuning.boards, saved.board) or tuning.boards[1]
  toy.level = named(tuning.robots, saved.robot) or tuning.robots[2] or tuning.robots[1]
  toy.tie_break = saved.tie_break == true
  toy.scheme, toy.pictures = saved.scheme, saved.pictures == true
  for board, turns in pairs(type(saved.best) == "table" and saved.best or {}) do
    toy.best[board] = tonumber(turns)
  end
  toy.reset()
  audio.music(sounds.lullaby, { fade = 1 })
end

---Start, Reset and Play again are one button.
function toy.start_or_reset()
  local was_playing = toy.round.phase == "playing"
  toy.reset()
  if was_playing then
    audio.play(sounds.reset)
  else
    rules.start(toy.round, pool.names)
    for _, cell in ipairs(toy.round.cells) do
      if cell.sound then toy.dealt[cell.sound] = pool.sounds[cell.sound] end
    end
    audio.music(nil, { fade = 0.3 })
    audio.play(sounds.start)
  end
end

---@param mode henry.Mode
function toy.choose_mode(mode)
  if mode == toy.mode then return end
  toy.mode = mode
  toy.reset()
  remember("mode", mode)
end

function toy.next_board()
  toy.board = after(tuning.boards, toy.board)
  toy.reset()
  remember("board", toy.board.name)
end

function toy.next_robot()
  toy.level = after(tuning.robots, toy.level)
  toy.reset()
  remember("robot", toy.level.name)
end

function toy.toggle_tie_break()
  toy.tie_break = not toy.tie_break
  toy.reset()
  remember("tie_break", toy.tie_break)
end

---@param name string
function toy.choose_scheme(name)
  toy.scheme = name
  store()
end

function toy.toggle_pictures()
  toy.pictures = not toy.pictures
  store()
end

local function ask()
  local name = rules.ask(toy.round)
  if name then
    toy.press = nil
    sound_off(name)
  else
    audio.play(sounds.nudge)
  end
end

---Keeps the best, and says which tune ends the round.
---@return Sound
local function finish()
  local round, board = toy.round, toy.board.name
  toy.ended = timer.tick()
  if round.phase == "drawn" then return sounds.draw end
  if round.mode == "practice" and round.turns < (toy.best[board] or math.huge) then
    toy.best[board], toy.new_best = round.turns, true
    store()
  end
  return round.mode == "robot" and round.player == 2 and sounds.lose or sounds.win
end

---@param index integer
local function guess(index)
  local round = toy.round
  local outcome, name = rules.guess(round, index), round.cells[index].sound
  if round.phase == "playing" or outcome == "match" then
    toy.press = { outcome = outcome, cell = index, tick = timer.tick() }
  end
  if not name or outcome == "early" or outcome == "ignored" then
    -- If it played its sound, the whole board could be learnt for nothing.
    audio.play(sounds.nudge)
  elseif outcome == "lit" then
    sound_off(name, index, toy.noise and toy.noise.verdict)
  else
    robot.hear(toy.robot, index, name, outcome == "match")
    sound_off(name, index, round.phase == "playing" and sounds[outcome] or finish())
  end
end

function toy.press_henry()
  if not rules.is_robots_turn(toy.round) then ask() end
end

---@param index integer
function toy.press_cell(index)
  if not rules.is_robots_turn(toy.round) then guess(index) end
end

---Ends a noise that has played out, and lets the robot press a button once it has been quiet for a moment.
function toy.update()
  local noise, round, now = toy.noise, toy.round, timer.tick()
  if noise then
    if now < noise.ends then return end
    toy.noise, toy.quiet_since = nil, now
    if noise.verdict then audio.play(noise.verdict) end
  elseif round.phase == "waiting" then
    if now >= toy.quiet_since + 60 then audio.music(sounds.lullaby, { fade = 2 }) end
  elseif rules.is_robots_turn(round) and now - toy.quiet_since >= tuning.robot_pause_seconds * 60 then
    if round.asked then
      guess(robot.choose(toy.robot, round.queue[1], rules.open_cells(round)))
    else
      ask()
    end
  end
end

return toy
