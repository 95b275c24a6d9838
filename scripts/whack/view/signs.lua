-- The boards around the grid: the controls, the clock, the score, and the results at the end.
local rules = require("rules")
local style = require("view.style")
local tuning = require("tuning")

local signs = {}

local logo = gfx.image("logo.svg", { width = 244 })
local star = gfx.image("star.svg")
local LEFT, RIGHT, WIDTH = 24, 728, 208

---The logo, the scoring and the controls.
function signs.draw_help()
  gfx.draw(logo, 8, 88 + 3 * math.sin(timer.now() * 2))
  style.board(LEFT, 250, WIDTH, 236)
  local middle = LEFT + WIDTH / 2
  style.text(("Hit an emoji: +%s"):format(tuning.hit_points), middle, 264, 16, style.gold)
  style.text(("Empty hole: %s"):format(tuning.miss_points), middle, 287, 16, 0xff9fae)
  gfx.rect_fill(LEFT + 18, 317, WIDTH - 36, 2, style.sign_edge)
  local ways = {
    { "MOUSE", "Click a square" },
    { "KEYS", "1 to 9, or the numpad" },
    { "PAD OR ARROWS", "Hold a direction, then\npress A or Space" },
  }
  for index, way in ipairs(ways) do
    local y = 284 + index * 45
    style.text(way[1], middle, y, 12, style.teal)
    gfx.text(way[2], middle, y + 16, style.cream, { size = 15, align = "center" })
  end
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
  if round.phase == "playing" and round.streak >= 3 then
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
  style.text("Best: " .. (record.best or round.score), middle, top + 206, 20, style.cream)
  local tally = ("%d hit · %d missed · %d got away"):format(round.hits, round.misses, round.escapes)
  gfx.text(tally, middle, top + 250, style.lilac, { size = 15, align = "center" })
  gfx.pop()
end

return signs
