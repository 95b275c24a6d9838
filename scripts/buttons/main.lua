-- Campaign Button Memory. Each tick, the rules take a step and input goes in; each frame, the view draws the result.
local campaign = require("campaign")
local dialog = require("lib.dialog")
local layout = require("layout")
local menu = require("lib.menu")
local pause_button = require("lib.pause_button")
local pins = require("view.pins")
local rules = require("rules")
local scenes = require("lib.scenes")
local set = require("set")
local sounds = require("sounds")
local style = require("view.style")
local tuning = require("tuning")
local view = require("view")

local ABOUT = 'Based on the 2004 article "Campaign Button Memory Game 2". '
  .. "The candidates are invented, and their pictures, the music and the sounds were made for hotcart."

local candidates = set.read("data.xml")
local challengers = set.read("campaign.xml")
for file, caption in pairs(challengers.captions) do
  candidates.captions[file] = candidates.captions[file] or caption
end

local run ---@type buttons.Campaign? nil in the classic game

local round ---@type buttons.Round
local board ---@type lib.Menu
local pause = pause_button.new(862, 4)

---@class buttons.Record
---@field turns? number the fewest so far
---@field seconds? number the quickest so far, which may be from another game
---@field votes? number the most in a campaign
---@field beaten boolean whether this round set any of them
local record = { beaten = false }

---@param button lib.Button
local function pick(button) rules.pick(round, button.index) end

---@param button lib.Button
---@param look lib.Look
local function draw_pin(button, look) pins.draw(round, button.index, button, look.focused) end

---Lays out a fresh round. The board is a menu with a button for each pin, so arrows and a pad work on any grid.
local function deal()
  local race = run and campaign.race(run)
  round = rules.new(race and campaign.files(race, { candidates, challengers }) or candidates.files)
  round.seconds, record.beaten = race and race.seconds, false
  board = menu.new(layout.boxes(#round.pins))
  for index, button in ipairs(board) do
    button.index, button.on_press, button.draw = index, pick, draw_pin
  end
end

local function start()
  if run and campaign.next_race(run, round) then
    run.number = run.number + 1
  elseif run then
    run = campaign.new()
  end
  deal()
  rules.start(round)
end

local function change_mode()
  run = not run and campaign.new() or nil
  deal()
end

local function ask_to_change_mode()
  if not campaign.next_race(run, round) then return change_mode() end
  local buttons = { { label = "Keep going" }, { label = "Give up", on_press = change_mode } }
  dialog.open({ title = "Give up this campaign?", buttons = buttons, theme = style.menu })
end

local function show_about() dialog.open({ title = "Campaign Button Memory", text = ABOUT, theme = style.menu }) end

local function keep_best()
  local turns = math.min(round.turns, record.turns or math.huge)
  local seconds = math.min(round.ended / 60, record.seconds or math.huge)
  if turns == record.turns and seconds == record.seconds then return end
  record.turns, record.seconds, record.beaten = turns, seconds, true
  local saved = save.load()
  saved.best_turns, saved.best_seconds = turns, seconds
  save.store(saved)
end

---The record is kept after each race, so that a campaign which is left half-way still counts.
---@param ended buttons.Campaign
local function keep_votes(ended)
  campaign.count_votes(ended, round.pairs_found, (rules.ticks_left(round) + 59) // 60)
  if ended.votes <= (record.votes or 0) then return end
  record.votes, record.beaten = ended.votes, true
  local saved = save.load()
  saved.best_votes = ended.votes
  save.store(saved)
end

---@return string
local function start_label()
  if campaign.next_race(run, round) then return "Next Race" end
  return round.phase == "ready" and "Start Game" or "Start Another Game"
end

---@return string
local function mode_label() return run and "Mode: Campaign" or "Mode: Classic" end

---@param button lib.Button
---@param look lib.Look
local function draw_small(button, look)
  look.theme = setmetatable({ text_size = 15 }, { __index = look.theme })
  look.theme.draw_button(button, look)
end

local start_menu = menu.new({
  theme = style.menu,
  { label = start_label, x = 14, y = 472, w = 228, h = 54, on_press = start },
  { label = mode_label, x = 14, y = 428, w = 154, h = 38, on_press = ask_to_change_mode, draw = draw_small },
  { label = "About", x = 174, y = 428, w = 68, h = 38, on_press = show_about, draw = draw_small },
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
  record.votes = tonumber(saved.best_votes)
  deal()
  sounds.play_waiting_music()
end

function _update()
  pause:update()
  local was_playing = round.phase == "playing"
  rules.step(round)
  if scenes.top() then
    scenes.update()
  elseif round.phase == "playing" then
    board:update()
  elseif not was_playing and not picking_late() then
    start_menu:update()
  end
  if was_playing and round.phase ~= "playing" then
    if run then
      keep_votes(run)
    elseif round.phase == "won" then
      keep_best()
    end
  end
  sounds.play(round)
end

function _draw()
  view.draw_behind(round, record, run)
  board:draw()
  view.draw_in_front(round, record, candidates, run)
  if round.phase ~= "playing" then start_menu:draw() end
  scenes.draw()
  pause:draw()
end

-- An edited layout shows at once, and so does an edited set before the start. A game keeps the pins that it was dealt.
function _reload()
  if round.phase == "ready" then deal() end
  for index, box in ipairs(layout.boxes(#round.pins)) do
    local button = board[index]
    button.x, button.y, button.w, button.h = box.x, box.y, box.w, box.h
  end
end

function _invariant() rules.check(round) end
