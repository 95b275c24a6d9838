-- The card that says "You win" or "Game over", and offers another go.
local confetti = require("lib.confetti")
local hud = require("view.hud")
local menu = require("lib.menu")
local paint = require("view.paint")
local palette = require("view.palette")
local records = require("records")
local run_rules = require("rules.run")
local stage_rules = require("stage")
local tuning = require("tuning")

local ending = {}

local WIDTH, TOP, BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_PITCH = 560, 120, 280, 56, 68
local BUTTONS_TOP = TOP + 262
local LINGER_TICKS = 45 -- the last scene is left in view for this long
local ARRIVE_TICKS = 18
-- Space and A play the game and also press buttons, and a player may still be hammering them.
local DEAF_TICKS = 40
local CONFETTI_COLORS = { palette.red, palette.gold, palette.blue, palette.paper, 0x62c97a }

---By the config's `card`.
local LOOKS = {
  plain = {
    paper = 0xf6f6f6,
    ink = 0x222222,
    muted = 0x666666,
    won = 0x222222,
    over = 0x222222,
    buttons = { text_size = 22, radius = 12, button = 0x808080, button_focused = 0x3a3a3a, button_edge = 0x111111 },
  },
  airmail = {
    paper = palette.paper,
    ink = palette.ink,
    muted = palette.muted,
    won = palette.blue,
    over = palette.deep_red,
    festive = true,
    buttons = {
      text_size = 22,
      radius = 12,
      button = 0x8d7f9c,
      button_focused = palette.red,
      button_edge = palette.ink,
      ring = palette.ink,
    },
  },
}

---@type lib.Menu
local buttons
local opened_tick = 0
local best ---@type jaag.Records

---@param stage jaag.Stage
local function look_of(stage) return LOOKS[stage.run.design.card or "plain"] end

---@param stage jaag.Stage
function ending.open(stage)
  local list = { theme = look_of(stage).buttons }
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
  buttons, opened_tick = menu.new(list), timer.tick() + LINGER_TICKS
  -- A game that starts at a later level is a shorter one, with records of its own.
  local run = stage.run
  local name = stage_rules.game_name(stage) .. (run.design.first.number > 1 and " from " .. run.design.first.id or "")
  best = records.submit(name, run_rules.points(run), run.result == "won" and run.played_ticks or nil)
end

function ending.update()
  if timer.tick() <= opened_tick then return end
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

---@param ticks integer
---@return string
local function clock(ticks) return ("%d:%02d.%d"):format(ticks // 3600, ticks // 60 % 60, ticks % 60 // 6) end

---@param stage jaag.Stage
---@param y number
local function draw_score(stage, y)
  local look, style = look_of(stage), { size = 24, font = "bold" }
  local text, middle = "Time " .. clock(stage.run.played_ticks), tuning.screen_width / 2
  local has_points = stage.art.points_in_game > 0
  if has_points then text = ("%d of %d      %s"):format(run_rules.points(stage.run), stage.art.points_in_game, text) end
  local x = middle - (gfx.measure(text, style) - (has_points and 38 or 0)) / 2
  if has_points then hud.draw_points_icon(stage, x - 38, y) end
  gfx.text(text, x, y, look.ink, style)

  local parts = { best.beaten and "A new record!" or nil }
  parts[#parts + 1] = best.points and "Best " .. best.points
  parts[#parts + 1] = best.ticks and "Best time " .. clock(best.ticks)
  gfx.text(table.concat(parts, "     "), middle, y + 42, look.muted, { size = 18, font = "bold", align = "center" })
end

---@param stage jaag.Stage
function ending.draw(stage)
  local run, look, age = stage.run, look_of(stage), timer.tick() - opened_tick
  if age < 0 then return end
  local won, arrived = run.result == "won", 1 - (1 - math.min(1, age / ARRIVE_TICKS)) ^ 3
  local middle, left = tuning.screen_width / 2, (tuning.screen_width - WIDTH) / 2
  local height = BUTTONS_TOP - TOP + #buttons * BUTTON_PITCH + 84
  gfx.rect_fill(0, 0, tuning.screen_width, tuning.screen_height, gfx.fade(look.ink, arrived * (won and 0.35 or 0.65)))
  if won and look.festive then confetti.draw(age, CONFETTI_COLORS, true) end

  gfx.push()
  gfx.translate(0, (1 - arrived) * -16)
  gfx.rect_fill(left, TOP + 8, WIDTH, height, gfx.fade(look.ink, 0.5), 18)
  gfx.rect_fill(left, TOP, WIDTH, height, look.paper, 18)
  if look.festive then
    draw_stripes(left, TOP + 14)
    draw_stripes(left, TOP + height - 24)
  end
  local caption = { size = 20, font = "bold", align = "center" }
  gfx.text(paint.shortened(run.design.title or "", caption, WIDTH - 48), middle, TOP + 46, look.muted, caption)
  local headline = { size = 72, font = "bold", align = "center" }
  gfx.text(won and "You win" or "Game over", middle, TOP + 76, look[run.result], headline)
  draw_score(stage, TOP + 176)
  buttons:draw()
  local hint = "Click, or press " .. input.hint("confirm")
  gfx.text(hint, middle, TOP + height - 82, look.muted, { size = 16, align = "center" })
  gfx.text(hud.CREDIT, middle, TOP + height - 52, look.muted, { size = 13, align = "center" })
  gfx.pop()
end

return ending
