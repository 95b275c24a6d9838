-- Hearts, the goal, the score and the hints, in the sky where they hide nothing.
local art = require("view.art")
local comic = require("view.comic")
local field = require("rules.field")
local hints = require("lib.hints")
local records = require("rules.records")
local tuning = require("tuning")

local hud = {}

---@param x number
---@param y number
---@param width number
---@param share number how full it is, from 0 to 1
---@param color Color
local function gauge(x, y, width, share, color)
  comic.box(x, y, width, 16, comic.WHITE)
  gfx.rect_fill(x + 3, y + 3, (width - 6) * math.min(1, share), 10, color)
end

---@param captain haddock.Captain
local function draw_captain(captain)
  local width = tuning.captain.hearts * 46 + 20
  comic.box(14, 12, width, 60, comic.PAPER, 10)
  for heart = 1, tuning.captain.hearts do
    art.thing(heart <= captain.hearts and "heart" or "heart-lost", 1 + heart * 46, 42)
  end
  if captain.drunk_ticks == 0 then return end
  local x = width + 24
  comic.box(x, 12, 216, 60, comic.YELLOW, 10)
  art.thing("whisky", x + 24, 42, nil, 0.68)
  comic.text("DRUNK  " .. math.ceil(captain.drunk_ticks / 60) .. " s", x + 46, 19, 18, { font = "bold" })
  gauge(x + 46, 45, 156, captain.drunk_ticks / field.ticks(tuning.captain.drunk_seconds), 0xc9761c)
end

---@param round haddock.Round
local function draw_goal(round)
  local label, share
  if round.mode == "treasure" then
    label, share =
      "WALLET " .. round.score .. " / " .. tuning.treasure.win_worth, round.score / tuning.treasure.win_worth
  else
    local goal_ticks = field.ticks(tuning.classic.win_seconds)
    label, share = "HOLD OUT " .. math.ceil((goal_ticks - round.ticks) / 60) .. " s", round.ticks / goal_ticks
  end
  comic.box(820, 12, 280, 60, comic.PAPER, 10)
  comic.text(label, 834, 18, 20, { font = "bold" })
  gauge(834, 45, 252, share, 0x2f9e5b)

  comic.box(1110, 12, 156, 60, comic.PAPER, 10)
  local heading = round.mode == "treasure" and round.difficulty:upper() or "SCORE " .. round.score
  comic.text(heading, 1188, 18, 20, { font = "bold", align = "center" })
  comic.text("Best " .. records.best(round.mode, round.difficulty), 1188, 43, 16, { align = "center" })
end

local function draw_hints()
  comic.balloon("Touch the crown\nwhen you're ready!", tuning.reporter.x + 14, tuning.reporter.y - 146, 40)
  local style = { size = 19, font = "bold", align = "center" }
  local text = ("Walk: %s or the pointer      Punch: %s or click"):format(hints.directions(), input.hint("attack"))
  local width = gfx.measure(text, style) + 60
  comic.box(710 - width / 2, 596, width, 46, comic.PAPER, 10)
  gfx.text(text, 710, 607, comic.INK, style)
end

---@param round haddock.Round
function hud.draw(round)
  draw_captain(round.captain)
  draw_goal(round)
  if not round.started then draw_hints() end
  if round.ending then
    local verdict = round.ending == "win" and "HURRAH!" or round.intruder and "THEY GOT THROUGH!" or "SOAKED!"
    comic.shout(verdict, 640, 170, 72, round.ending == "win" and comic.YELLOW or comic.WHITE)
  end
end

return hud
