-- Whack-Emoji. Each tick, input goes in and the rules take a step; each frame, the view draws the result.
-- Try editing tuning.lua or view/style.lua while you play.
local dialog = require("lib.dialog")
local mallet = require("mallet")
local menu = require("lib.menu")
local modes = require("modes")
local pause_button = require("lib.pause_button")
local rules = require("rules")
local scenes = require("lib.scenes")
local small = require("view.small")
local sounds = require("sounds")
local style = require("view.style")
local tuning = require("tuning")
local view = require("view")

local ABOUT = 'Based on the Whack-Emoji game in "Fun with Random", by Axure HQ. '
  .. "The pictures, music and sounds were made for hotcart."

local round = rules.new()
local mode_number = 1
local pause = pause_button.new(860, 8)

---@class whack.Record
---@field best? number the best score so far in this mode
---@field beaten boolean whether this round set it
local record = { beaten = false }

---Lays out a round of the chosen mode, which waits for its start.
local function prepare()
  round, record.beaten = rules.new(), false
  round.mode = modes[mode_number] or modes[1]
  local best = tonumber(save.load()[round.mode.save_key])
  record.best = best and best > 0 and best or nil
end

local function start()
  prepare()
  rules.start(round)
end

local function next_mode()
  mode_number = mode_number % #modes + 1
  prepare()
end

local function show_about() dialog.open({ title = "Whack-Emoji", text = ABOUT, theme = small.theme }) end

local function keep_best()
  if round.score <= (record.best or 0) then return end
  record.best, record.beaten = round.score, true
  local saved = save.load()
  saved[round.mode.save_key] = round.score
  save.store(saved)
  table.insert(round.events, "best")
end

local buttons = menu.new({
  theme = style.menu,
  {
    label = function() return round.phase == "ready" and "Start Game" or "Play Again" end,
    x = 728,
    y = 424,
    w = 208,
    h = 62,
    on_press = start,
  },
  {
    label = function() return "Mode: " .. round.mode.name end,
    x = 728,
    y = 494,
    w = 208,
    h = 38,
    on_press = next_mode,
    draw = small.draw_button,
  },
  { label = "About", x = 24, y = 494, w = 208, h = 38, on_press = show_about, draw = small.draw_button },
})

---A player who is still swinging as time runs out should see the results, not start again.
---@return boolean
local function swinging_late()
  return round.ended ~= nil
    and round.tick - round.ended < rules.ticks(tuning.results_seconds)
    and input.pressed("confirm")
end

function _init()
  prepare()
  sounds.play_waiting_music()
end

function _update()
  pause:update()
  local was_playing = round.phase == "playing"
  rules.step(round, mallet.update())
  if was_playing and round.phase == "over" then keep_best() end
  if scenes.top() then
    scenes.update()
  elseif not was_playing and not swinging_late() then
    buttons:update()
  end
  sounds.play(round)
end

function _draw()
  view.draw(round, record)
  if round.phase ~= "playing" then buttons:draw() end
  scenes.draw()
  pause:draw()
end

function _invariant() rules.check(round) end
