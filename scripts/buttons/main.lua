-- Campaign Button Memory. Each tick, the rules take a step and input goes in; each frame, the view draws the result.
local layout = require("layout")
local menu = require("lib.menu")
local pins = require("view.pins")
local rules = require("rules")
local set = require("set")
local sounds = require("sounds")
local style = require("view.style")
local tuning = require("tuning")
local view = require("view")

local candidates = set.read("data.xml")

local round ---@type buttons.Round
local board ---@type lib.Menu

---@class buttons.Record
---@field turns? number the fewest so far
---@field seconds? number the quickest so far, which may be from another game
---@field beaten boolean whether this round set either
local record = { beaten = false }

---@param button lib.Button
local function pick(button) rules.pick(round, button.index) end

---@param button lib.Button
---@param look lib.Look
local function draw_pin(button, look) pins.draw(round, button.index, button, look.focused) end

---Lays out a fresh round. The board is a menu with a button for each pin, so arrows and a pad work on any grid.
local function deal()
  round, record.beaten = rules.new(candidates.files), false
  board = menu.new(layout.boxes(#round.pins))
  for index, button in ipairs(board) do
    button.index, button.on_press, button.draw = index, pick, draw_pin
  end
end

local function start()
  deal()
  rules.start(round)
end

local function keep_best()
  local turns = math.min(round.turns, record.turns or math.huge)
  local seconds = math.min(round.ended / 60, record.seconds or math.huge)
  if turns == record.turns and seconds == record.seconds then return end
  record.turns, record.seconds, record.beaten = turns, seconds, true
  local saved = save.load()
  saved.best_turns, saved.best_seconds = turns, seconds
  save.store(saved)
end

local start_menu = menu.new({
  theme = style.menu,
  {
    label = function() return round.phase == "ready" and "Start Game" or "Start Another Game" end,
    x = 14,
    y = 472,
    w = 228,
    h = 54,
    on_press = start,
  },
})

---A player who is still picking as the game ends should see the result, not start again.
---@return boolean
local function picking_late()
  return round.ended ~= nil
    and round.tick - round.ended < rules.ticks(tuning.results_seconds)
    and input.pressed("confirm")
end

function _init()
  local saved = save.load()
  record.turns, record.seconds = tonumber(saved.best_turns), tonumber(saved.best_seconds)
  deal()
  sounds.play_waiting_music()
end

function _update()
  rules.step(round)
  if round.phase == "playing" then
    board:update()
    if round.phase == "won" then keep_best() end
  elseif not picking_late() then
    start_menu:update()
  end
  sounds.play(round)
end

function _draw()
  view.draw_behind(round, record)
  board:draw()
  view.draw_in_front(round, record, candidates)
  if round.phase ~= "playing" then start_menu:draw() end
end

-- An edited layout shows at once, and so does an edited set before the start. A game keeps the pins that it was dealt.
function _reload()
  if round.phase == "ready" and #round.pins ~= #candidates.files then deal() end
  for index, box in ipairs(layout.boxes(#round.pins)) do
    local button = board[index]
    button.x, button.y, button.w, button.h = box.x, box.y, box.w, box.h
  end
end

function _invariant() rules.check(round) end
