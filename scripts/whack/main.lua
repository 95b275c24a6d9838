-- Whack-Emoji. Each tick, input goes in and the rules take a step; each frame, the view draws the result.
-- Try editing tuning.lua or view/style.lua while you play.
local mallet = require("mallet")
local menu = require("lib.menu")
local rules = require("rules")
local sounds = require("sounds")
local style = require("view.style")
local tuning = require("tuning")
local view = require("view")

local round = rules.new()

---@class whack.Record
---@field best? number the best score so far
---@field beaten boolean whether this round set it
local record = { beaten = false }

local function start()
  round, record.beaten = rules.new(), false
  rules.start(round)
end

local function keep_best()
  if record.best and round.score <= record.best then return end
  record.best, record.beaten = round.score, round.score > 0
  local saved = save.load()
  saved.best = round.score
  save.store(saved)
  if record.beaten then table.insert(round.events, "best") end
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
})

---A player who is still swinging as time runs out should see the results, not start again.
---@return boolean
local function swinging_late()
  return round.ended ~= nil
    and round.tick - round.ended < rules.ticks(tuning.results_seconds)
    and input.pressed("confirm")
end

function _init()
  record.best = tonumber(save.load().best)
  sounds.play_waiting_music()
end

function _update()
  local was_playing = round.phase == "playing"
  rules.step(round, mallet.update())
  if was_playing and round.phase == "over" then keep_best() end
  if not was_playing and not swinging_late() then buttons:update() end
  sounds.play(round)
end

function _draw()
  view.draw(round, record)
  if round.phase ~= "playing" then buttons:draw() end
end

function _invariant() rules.check(round) end
