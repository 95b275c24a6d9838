-- Draws the round, back to front, and changes none of it. Every animation is worked out from the tick.
local confetti = require("lib.confetti")
local layout = require("layout")
local mallet = require("mallet")
local signs = require("view.signs")
local squares = require("view.squares")
local style = require("view.style")

local view = {}

local booth = gfx.image("booth.svg")
local mallet_art = gfx.image("mallet.svg", { width = 96 })

local BULBS_A_SIDE = 10
local CONFETTI_COLORS = { style.gold, style.red, style.teal, style.cream }

---Lights that chase each other round the cabinet, faster during play.
---@param round whack.Round
local function draw_bulbs(round)
  local step = round.tick // (round.phase == "playing" and 10 or 30)
  for index = 0, BULBS_A_SIDE * 4 - 1 do
    local side, along = index // BULBS_A_SIDE, (index % BULBS_A_SIDE - (BULBS_A_SIDE - 1) / 2) * 41
    local x, y = along, -214
    for _ = 1, side do
      x, y = -y, x
    end
    local lit = (index - step) % 4 == 0
    if lit then gfx.circle_fill(480 + x, 304 + y, 8, gfx.fade(style.gold, 0.45)) end
    gfx.circle_fill(480 + x, 304 + y, 4.5, lit and 0xfffbe6 or 0xf2a33c)
  end
end

---The mallet is held up beside its target, so as not to hide it, and swings down onto it.
local function draw_mallet()
  local x, y = mallet.x, mallet.y
  if mallet.square then
    x, y = layout.corner(mallet.square)
    x, y = x + 74, y + 48
  end
  local raised = math.max(0, math.min(1, (timer.tick() - mallet.swung_tick - 3) / 7))
  gfx.draw(mallet_art, x - 30 + 40 * raised, y - 70 - 4 * raised, { angle = -0.25 + 1.15 * raised })
end

---@param round whack.Round
---@param record whack.Record
function view.draw(round, record)
  local playing = round.phase == "playing"
  gfx.draw(booth, 0, 0)
  draw_bulbs(round)
  signs.draw_help(round)
  signs.draw_clock(round)
  signs.draw_score(round, record)
  squares.draw(round, playing and (mallet.square or layout.square_at(mallet.x, mallet.y)) or nil)
  -- The mallet lands in front of everything, then rests behind BAM! and OOPS! so that they can be read.
  local landing = timer.tick() - mallet.swung_tick < 4
  if playing and not landing then draw_mallet() end
  squares.draw_effects(round)
  if playing and landing then draw_mallet() end
  if round.phase == "over" then
    if record.beaten then confetti.draw(round.tick - round.ended, CONFETTI_COLORS) end
    signs.draw_results(round, record)
  end
end

return view
