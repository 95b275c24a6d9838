-- What is drawn over a level: lives, points, the controls, the level's title, and the error in a broken save.
local movement = require("config.movement")
local paint = require("view.paint")
local palette = require("view.palette")
local pause_button = require("lib.pause_button")
local pointer = require("pointer")
local run_rules = require("rules.run")
local tuning = require("tuning")

local hud = {}

local MARGIN, BAR_HEIGHT, GAP, NARROWEST_TITLE = 16, 40, 8, 50
local COUNT_STYLE, HEART_STYLE = { size = 20, font = "bold" }, { size = 28 }
local CAP_STYLE, LABEL_STYLE = { size = 14, font = "bold" }, { size = 15 }
local POINTER_HELP_TICKS, ADVICE_TICKS = 240, 1800

hud.CREDIT = "JaaG is based on weathertopper/json-as-a-game"
hud.pause = pause_button.new(tuning.screen_width - MARGIN - pause_button.WIDTH, MARGIN + 4)

---@param actions table<string, jaag.Binding>
---@param alpha number
---@return number right where the bar ends, even once it has faded away
local function draw_controls(actions, alpha)
  local items, width = {}, 6
  for _, action in ipairs(movement.ACTIONS) do
    local cap = actions[action] and input.hint(action) or ""
    if cap ~= "" then
      local label = action == "right" and "move" or action == "left" and (actions.right and "" or "move") or action
      local cap_width = math.max(26, gfx.measure(cap, CAP_STYLE) + 14)
      items[#items + 1] = { cap = cap, label = label, x = width + 6, cap_width = cap_width }
      width = width + cap_width + (label == "" and 4 or gfx.measure(label, LABEL_STYLE) + 22)
    end
  end
  local left = (tuning.screen_width - width) // 2
  if #items == 0 or alpha <= 0 then return left + width + 6 end
  local paper = gfx.fade(palette.paper, alpha)
  gfx.rect_fill(left, MARGIN, width + 6, BAR_HEIGHT, gfx.fade(palette.glass, alpha), 12)
  for _, item in ipairs(items) do
    local x = left + item.x
    gfx.rect_fill(x, MARGIN + 8, item.cap_width, 24, paper, 5)
    local cap_left = x + (item.cap_width - gfx.measure(item.cap, CAP_STYLE)) / 2
    gfx.text(item.cap, cap_left, MARGIN + 12, gfx.fade(palette.ink, alpha), CAP_STYLE)
    gfx.text(item.label, x + item.cap_width + 7, MARGIN + 11, paper, LABEL_STYLE)
  end
  return left + width + 6
end

---Draws the icon for points, 28 pixels square.
---@param stage jaag.Stage
---@param x number
---@param y number
function hud.draw_points_icon(stage, x, y)
  if stage.art.points_sprite then return paint.sprite(stage.art.points_sprite, x, y, 28, 28, 1) end
  gfx.text("★", x + 1, y - 3, palette.gold, HEART_STYLE)
end

---@param text string
---@param x number
---@return number right where the next may go
local function draw_counter(text, x)
  local width = gfx.measure(text, COUNT_STYLE) + 58
  gfx.rect_fill(x, MARGIN, width, BAR_HEIGHT, palette.glass, 12)
  gfx.text(text, x + 45, MARGIN + 8, palette.paper, COUNT_STYLE)
  return x + width + GAP
end

---@param stage jaag.Stage
local function draw_counters(stage)
  local run, x = stage.run, MARGIN
  if run.design.hero.lives > 1 then
    x = draw_counter(tostring(run.lives), x)
    gfx.text("♥", MARGIN + 11, MARGIN + 3, 0xff6b6b, HEART_STYLE)
  end
  if stage.art.points_in_game > 0 then
    draw_counter(tostring(run_rules.points(run)), x)
    hud.draw_points_icon(stage, x + 10, MARGIN + 6)
  end
end

---A level with a title keeps it in the corner, and any but the first fades in under it.
---@param run jaag.Run
---@param age_ms number
---@param bar_right number where the bar of controls ends
local function draw_title(run, age_ms, bar_right)
  local level, design = run.world.level, run.design
  local number, count = level.number - design.first.number + 1, #design.levels - design.first.number + 1
  local label, style = ("%d/%d  %s"):format(number, count, level.title), { size = 16, font = "bold", align = "right" }
  local right = hud.pause.x - GAP
  label = paint.shortened(label, style, math.max(NARROWEST_TITLE, right - bar_right - GAP - 28))
  local width = gfx.measure(label, style) + 28
  gfx.rect_fill(right - width, MARGIN, width, BAR_HEIGHT, palette.glass, 12)
  gfx.text(label, right - 14, MARGIN + 10, palette.paper, style)
  if level == design.first or age_ms >= tuning.level_title_ms then return end

  if age_ms < tuning.level_fade_ms then
    gfx.rect_fill(
      0,
      0,
      tuning.screen_width,
      tuning.screen_height,
      gfx.fade(palette.ink, 1 - age_ms / tuning.level_fade_ms)
    )
  end
  local alpha, middle = math.min(1, (tuning.level_title_ms - age_ms) / 400), tuning.screen_width / 2
  style = { size = 48, font = "bold", align = "center" }
  local title = paint.shortened(level.title or "", style, tuning.screen_width - 160)
  width = gfx.measure(title, style) + 80
  gfx.rect_fill(middle - width / 2, 130, width, 118, gfx.fade(palette.glass, alpha), 20)
  gfx.text(
    "LEVEL " .. number,
    middle,
    146,
    gfx.fade(palette.gold, alpha),
    { size = 18, font = "bold", align = "center" }
  )
  gfx.text(title, middle, 172, gfx.fade(palette.paper, alpha), style)
end

---One line on a strip of glass, centred on `middle`.
---@param text string
---@param middle number
---@param y number
---@param alpha number
local function draw_note(text, middle, y, alpha)
  local width = gfx.measure(text, LABEL_STYLE) + 24
  gfx.rect_fill(middle - width / 2, y, width, 28, gfx.fade(palette.glass, alpha), 10)
  gfx.text(text, middle - width / 2 + 12, y + 5, gfx.fade(palette.paper, alpha), LABEL_STYLE)
end

---For a player who has reached for the mouse: how to steer with it, and the button that shoots.
---@param actions table<string, jaag.Binding>
local function draw_pointer_help(actions)
  local idle_ticks = pointer.moved_tick and timer.tick() - pointer.moved_tick or math.huge
  local alpha = pointer.steering and 1 or math.min(1, (POINTER_HELP_TICKS - idle_ticks) / 30)
  if alpha <= 0 then return end
  if not pointer.steering then
    local ways = { "Click and hold beside him to walk" }
    ways[#ways + 1] = actions.jet and "above to fly" or actions.jump and "above to jump"
    ways[#ways + 1] = actions.duck and "below to duck"
    draw_note(table.concat(ways, ", "), tuning.screen_width / 2, MARGIN + BAR_HEIGHT + 6, alpha)
  end
  if not actions.shoot then return end
  local trigger, paper = pointer.TRIGGER, gfx.fade(palette.paper, alpha)
  gfx.circle_fill(trigger.x, trigger.y, trigger.radius, gfx.fade(palette.glass, alpha))
  gfx.text("Shoot", trigger.x, trigger.y - 22, paper, { size = 20, font = "bold", align = "center" })
  gfx.text("or right click", trigger.x, trigger.y + 4, paper, { size = 12, align = "center" })
end

---@param advice string
local function draw_advice(advice)
  local style = { size = 18, width = tuning.screen_width - 4 * MARGIN }
  local _, height = gfx.measure(advice, style)
  gfx.rect_fill(MARGIN, 100, tuning.screen_width - 2 * MARGIN, height + 24, palette.gold, 12)
  gfx.text(advice, 2 * MARGIN, 112, palette.ink, style)
end

---@param stage jaag.Stage
function hud.draw(stage)
  local run = stage.run
  if run.result then return end
  local age_ms = (run.world.ticks + (run.cutscene and run.cutscene.ticks or 0)) * 1000 / 60
  draw_counters(stage)
  -- A config with no title was not laid out around our bar, so there it soon gets out of the way.
  local alpha = run.design.title and 1 or math.min(1, (tuning.controls_hint_ms - age_ms) / 500)
  local bar_right = draw_controls(run.world.movement.actions, alpha)
  if run.world.level.title then draw_title(run, age_ms, bar_right) end
  draw_pointer_help(run.world.movement.actions)
  local credit_alpha = math.min(1, (tuning.controls_hint_ms - timer.now() * 1000) / 500)
  if credit_alpha > 0 then draw_note(hud.CREDIT, tuning.screen_width / 2, tuning.screen_height - 36, credit_alpha) end
  if stage.advice and timer.tick() < ADVICE_TICKS then draw_advice(stage.advice) end
end

local EXCERPT_CHARACTERS = 110

---The part of a line around a column, and the column within that part.
---@param line string
---@param column integer
---@return string
---@return integer
local function excerpt_around(line, column)
  local skipped = math.max(0, column - EXCERPT_CHARACTERS * 2 // 3, #line:match("^%s*"))
  skipped = math.min(skipped, column - 1)
  local from = utf8.offset(line, skipped + 1) or #line + 1
  local to = utf8.offset(line, EXCERPT_CHARACTERS + 1, from) or #line + 1
  return line:sub(from, to - 1):gsub("%c", " "), column - skipped
end

---@param failure jaag.Failure
function hud.draw_failure(failure)
  local width, mono = tuning.screen_width - 4 * MARGIN, { size = 17, font = "mono" }
  local style = { size = 17, width = width }
  local _, text_height = gfx.measure(failure.text, style)
  local x, y, height = 2 * MARGIN, MARGIN + BAR_HEIGHT + 12, text_height + (failure.excerpt and 100 or 54)
  gfx.rect_fill(MARGIN, y, width + 2 * MARGIN, height, gfx.rgba(60, 16, 26, 240), 12)
  gfx.rect(MARGIN, y, width + 2 * MARGIN, height, palette.red, 12, 2)
  gfx.text(
    "The config has an error, so the last good one plays on",
    x,
    y + 12,
    palette.gold,
    { size = 17, font = "bold" }
  )
  gfx.text(failure.text, x, y + 40, palette.paper, style)
  if failure.excerpt then
    local line, column = excerpt_around(failure.excerpt, failure.column)
    gfx.text(line, x, y + 50 + text_height, palette.paper_shade, mono)
    gfx.text((" "):rep(column - 1) .. "^", x, y + 72 + text_height, palette.gold, mono)
  end
end

return hud
