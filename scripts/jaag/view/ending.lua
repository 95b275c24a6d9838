-- The card that says "You win" or "Game over", and offers another go.
local confetti = require("lib.confetti")
local hud = require("view.hud")
local menu = require("lib.menu")
local paint = require("view.paint")
local palette = require("view.palette")
local run_rules = require("rules.run")
local stage_rules = require("stage")
local tuning = require("tuning")

local ending = {}

local WIDTH, TOP, BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_PITCH = 560, 150, 280, 56, 68
local BUTTONS_TOP = TOP + 236
local ARRIVE_TICKS = 18
-- Space and A play the game and also press buttons, and a player may still be hammering them.
local DEAF_TICKS = 40
local CONFETTI_COLORS = { palette.red, palette.gold, palette.blue, palette.paper, 0x62c97a }
local THEME = {
  text_size = 22,
  radius = 12,
  button = 0x8d7f9c,
  button_focused = palette.red,
  button_edge = palette.ink,
  ring = palette.ink,
}

---@type lib.Menu
local buttons
local opened_tick = 0

---@param stage jaag.Stage
function ending.open(stage)
  local list = { theme = THEME }
  ---@param label string
  ---@param same_level boolean
  local function add(label, same_level)
    local x, y = (tuning.screen_width - BUTTON_WIDTH) / 2, BUTTONS_TOP + #list * BUTTON_PITCH
    local function on_press() stage_rules.restart(stage, same_level) end
    list[#list + 1] = { label = label, x = x, y = y, w = BUTTON_WIDTH, h = BUTTON_HEIGHT, on_press = on_press }
  end
  add("Play again", false)
  list[1].shortcut = "key:r"
  if stage.run.result == "over" and stage.run.world.level ~= stage.run.design.first then
    add("Retry this level", true)
  end
  buttons, opened_tick = menu.new(list), timer.tick()
end

function ending.update()
  local still_playing = input.pressed("jump") or input.pressed("jet") or input.pressed("shoot")
  if not (still_playing and timer.tick() - opened_tick < DEAF_TICKS) then buttons:update() end
end

---The red and blue slashes of an airmail envelope.
---@param left number
---@param y number
local function draw_stripes(left, y)
  for index = 0, 12 do
    local x = left + 24 + index * 40
    gfx.polygon_fill({ x + 8, y, x + 32, y, x + 24, y + 10, x, y + 10 }, index % 2 == 0 and palette.red or palette.blue)
  end
end

---@param stage jaag.Stage
---@param y number
local function draw_score(stage, y)
  local seconds, style = stage.run.played_ticks // 60, { size = 24, font = "bold" }
  local text, middle = ("Time %d:%02d"):format(seconds // 60, seconds % 60), tuning.screen_width / 2
  local has_points = stage.art.points_in_game > 0
  if has_points then text = ("%d of %d      %s"):format(run_rules.points(stage.run), stage.art.points_in_game, text) end
  local x = middle - (gfx.measure(text, style) - (has_points and 38 or 0)) / 2
  if has_points then hud.draw_points_icon(stage, x - 38, y) end
  gfx.text(text, x, y, palette.ink, style)
end

---@param stage jaag.Stage
function ending.draw(stage)
  local run, age = stage.run, timer.tick() - opened_tick
  local won, arrived = run.result == "won", 1 - (1 - math.min(1, age / ARRIVE_TICKS)) ^ 3
  local middle, left = tuning.screen_width / 2, (tuning.screen_width - WIDTH) / 2
  local height = BUTTONS_TOP - TOP + #buttons * BUTTON_PITCH + 62
  gfx.rect_fill(
    0,
    0,
    tuning.screen_width,
    tuning.screen_height,
    gfx.fade(palette.ink, arrived * (won and 0.35 or 0.65))
  )
  if won then confetti.draw(age, CONFETTI_COLORS, true) end
  gfx.push()
  gfx.translate(0, (1 - arrived) * -16)
  gfx.rect_fill(left, TOP + 8, WIDTH, height, gfx.fade(palette.ink, 0.5), 18)
  gfx.rect_fill(left, TOP, WIDTH, height, palette.paper, 18)
  draw_stripes(left, TOP + 14)
  draw_stripes(left, TOP + height - 24)
  local caption = { size = 20, font = "bold", align = "center" }
  gfx.text(paint.shortened(run.design.title or "", caption, WIDTH - 48), middle, TOP + 46, palette.muted, caption)
  local headline = { size = 72, font = "bold", align = "center" }
  gfx.text(won and "You win" or "Game over", middle, TOP + 76, won and palette.blue or palette.deep_red, headline)
  draw_score(stage, TOP + 180)
  buttons:draw()
  local hint = input.pads() > 0 and "Press A" or "Press Enter"
  gfx.text(hint, middle, TOP + height - 58, palette.muted, { size = 16, align = "center" })
  gfx.pop()
end

return ending
