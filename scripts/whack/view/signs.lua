-- The boards around the grid: the controls, the clock, the score, and the results at the end.
local hints = require("lib.hints")
local pace = require("pace")
local rules = require("rules")
local style = require("view.style")
local tuning = require("tuning")

local signs = {}

local logo = gfx.image("logo.svg", { width = 244 })
local star = gfx.image("star.svg")
local LEFT, RIGHT, WIDTH = 24, 728, 208

---The logo, the scoring and the controls.
---@param round? whack.Round
function signs.draw_help(round)
  gfx.draw(logo, 8, 88 + 3 * math.sin(timer.now() * 2))
  style.board(LEFT, 250, WIDTH, 236)
  local middle = LEFT + WIDTH / 2
  style.text(("Hit an emoji: +%s"):format(tuning.hit_points), middle, 264, 16, style.gold)
  style.text(("Empty hole: %s"):format(tuning.miss_points), middle, 287, 16, 0xff9fae)
  local help = round and round.mode and round.mode.help or "One that gets away\ncosts nothing."
  gfx.text(help, LEFT + 8, 312, style.cream, { size = 15, align = "center", width = WIDTH - 16 })
  gfx.rect_fill(LEFT + 18, 358, WIDTH - 36, 2, style.sign_edge)
  style.text("TO WHACK", middle, 369, 12, style.teal)
  local ways = "Click it, or press its key.\nOn the numpad, press\nthe key in its place.\nOr aim: %s + %s"
  ways = ways:format(hints.directions(), input.hint("confirm"))
  gfx.text(ways, LEFT + 6, 388, style.cream, { size = 14, align = "center", width = WIDTH - 12 })
end

---@param round whack.Round
function signs.draw_clock(round)
  local ticks_left = rules.ticks_left(round)
  local hurry = round.phase == "playing" and ticks_left <= tuning.hurry_seconds * 60
  local color = hurry and style.red or style.teal
  local jump = hurry and 8 * ((ticks_left - 1) % 60 / 60) ^ 6 or 0
  style.board(RIGHT, 96, WIDTH, 124, hurry and style.red or nil)
  style.text(hurry and "HURRY!" or "TIME", RIGHT + WIDTH / 2, 107, 15, hurry and style.red or style.lilac)
  style.text((ticks_left + 59) // 60, RIGHT + WIDTH / 2, 123 - jump, 54, style.cream)
  gfx.rect_fill(RIGHT + 20, 192, WIDTH - 40, 12, 0x43266e, 6)
  gfx.rect_fill(RIGHT + 20, 192, math.ceil((WIDTH - 40) * ticks_left / rules.ticks(tuning.game_seconds)), 12, color, 6)
end

---The multiplier, a lamp for each hit towards the next one, and the speed.
---@param round whack.Round
---@param jump number
local function draw_streak(round, jump)
  local streak, multiplier = assert(round.mode.streak), pace.multiplier(round)
  local lit = multiplier == streak.top and streak.hits or round.streak % streak.hits
  style.board(RIGHT, 424, WIDTH, 62, multiplier > 1 and style.gold or nil)
  style.text("×" .. multiplier, RIGHT + 44, 434 - jump / 2, 34, multiplier > 1 and style.gold or style.lilac)
  for lamp = 1, streak.hits do
    local x, radius = RIGHT + 84 + (lamp - 0.5) * 110 / streak.hits, math.min(8, 45 / streak.hits)
    gfx.circle(x, 444, radius, style.lilac, 2)
    if lamp <= lit then gfx.circle_fill(x, 444, radius, style.gold) end
  end
  style.text(("Speed %.0f%%"):format(100 * pace.speed(round)), RIGHT + 139, 459, 15, style.cream)
end

---@param round whack.Round
---@param record whack.Record
function signs.draw_score(round, record)
  local middle = RIGHT + WIDTH / 2
  local square = round.squares[round.emoji]
  local jump = square and square.state == "hit" and 8 * (1 - style.spring((round.tick - square.since) / 12)) or 0
  style.board(RIGHT, 234, WIDTH, 106)
  style.text("SCORE", middle, 245, 15, style.lilac)
  style.text(round.score, middle, 262 - jump, 54, style.gold)
  style.board(RIGHT, 354, WIDTH, 50)
  gfx.draw(star, RIGHT + 18, 366)
  gfx.text("BEST", RIGHT + 50, 370, style.lilac, { size = 15, font = "bold" })
  gfx.text(record.best or "–", RIGHT + WIDTH - 20, 365, style.cream, { size = 24, font = "bold", align = "right" })
  if round.phase ~= "playing" then return end
  if round.mode and round.mode.streak then
    draw_streak(round, jump)
  elseif round.streak >= 3 then
    style.board(RIGHT, 424, WIDTH, 62, style.gold)
    style.text(round.streak .. " in a row!", middle, 441 - jump / 2, 23, style.gold)
  end
end

---The face and the words that sum a round up.
---@param round whack.Round
---@param record whack.Record
---@return string face
---@return string words
local function verdict(round, record)
  if record.beaten then return "starstruck", "A new best!" end
  if round.hits + round.misses == 0 then return "asleep", "Anybody there?" end
  if round.score <= 0 then return "sheepish", "Better luck next time" end
  if round.hits > round.misses + round.escapes then return "cool", "Nicely whacked!" end
  return "cheeky", "Can't catch me!"
end

---@param round whack.Round
---@param record whack.Record
function signs.draw_results(round, record)
  local age = round.tick - round.ended
  local face, words = verdict(round, record)
  local left, top, width, middle = 324, 172, 312, 480
  gfx.push()
  gfx.translate(0, -110 * (1 - style.spring(age / 20)))
  style.board(left, top, width, 290, style.gold)
  gfx.draw(gfx.image("faces/" .. face .. ".svg", { width = 100 }), middle - 50, top - 58 + 3 * math.sin(age / 10))
  style.text("Time's up!", middle, top + 48, 32, style.cream)
  style.text(words, middle, top + 89, 19, style.teal)
  style.text("Score: " .. round.score, middle, top + 122, 38, style.gold)
  style.text(("Accuracy: %d%%"):format(rules.accuracy(round)), middle, top + 178, 20, style.cream)
  style.text("Best: " .. (record.best or "–"), middle, top + 206, 20, style.cream)
  local tally = ("%d hit · %d missed · %d got away"):format(round.hits, round.misses, round.escapes)
  gfx.text(tally, middle, top + 250, style.lilac, { size = 15, align = "center" })
  gfx.pop()
end

return signs
