-- Henry himself: his body, and a face that follows the game.
local cells = require("view.cells")
local style = require("view.style")
local toy = require("toy")

local face = {}

local MIDDLE = 480
local MOOD_TICKS = 80

-- These are drawn in white and grey, and tinted to suit the scheme.
local ear = gfx.image("ear.svg")
local hand = gfx.image("hand.svg")
local tuft = gfx.image("tuft.svg")
local mouths = {}
for _, mood in ipairs({ "asleep", "calm", "glad", "sorry" }) do
  mouths[mood] = gfx.image("mouths/" .. mood .. ".svg")
end

---@return "asleep"|"singing"|"glad"|"sorry"|"calm"
local function mood()
  local phase, press = toy.round.phase, toy.press
  if phase == "waiting" then return "asleep" end
  if phase ~= "playing" then return phase == "won" and "glad" or "sorry" end
  if toy.noise and not toy.noise.cell then return "singing" end
  if press and timer.tick() - press.tick < MOOD_TICKS then
    return press.outcome == "match" and "glad" or press.outcome == "miss" and "sorry" or "calm"
  end
  return "calm"
end

---Henry looks at the cell that is sounding, and otherwise idly about.
---@param x number an eye's middle
---@param y number
---@return number dx
---@return number dy
local function gaze(x, y)
  if not toy.noise then return 6 * math.sin(timer.tick() // 90 * 2.4), 3 end
  if not toy.noise.cell then return (MIDDLE - x) * 0.12, 5 end
  local box = cells.box(toy.noise.cell, toy.round.size)
  local angle = math.atan(box.y + box.h / 2 - y, box.x + box.w / 2 - x)
  return 11 * math.cos(angle), 11 * math.sin(angle)
end

---@param side integer -1 or 1
---@param feeling string
local function draw_eye(side, feeling)
  local x, y, lid = MIDDLE + side * 46, 66, gfx.mix(style.scheme().body, style.ink, 0.14)
  local shut = feeling == "asleep" or (feeling == "calm" and timer.tick() % 220 > 212)
  gfx.circle_fill(x, y, 30, style.ink)
  gfx.circle_fill(x, y, 27, shut and lid or 0xffffff)
  if shut or feeling == "glad" then
    local bend = shut and 1 or -1.3
    for step = -3, 2 do
      local from, to = 9 - step * step, 9 - (step + 1) ^ 2
      gfx.line(x + step * 5.5, y + 4 + from * bend, x + (step + 1) * 5.5, y + 4 + to * bend, style.ink, 5)
    end
    return
  end
  local dx, dy = gaze(x, y)
  gfx.circle_fill(x + dx, y + dy, 12, style.ink)
  gfx.circle_fill(x + dx - 4, y + dy - 4, 4, 0xffffff)
  if feeling == "sorry" then
    gfx.push()
    gfx.clip(x - 30, y - 30, 60, 27)
    gfx.circle_fill(x, y, 27, lid)
    gfx.pop()
    gfx.line(x - 26, y - 3, x + 26, y - 3, style.ink, 3)
  end
end

---@param feeling string
local function draw_mouth(feeling)
  if feeling ~= "singing" then return gfx.draw(mouths[feeling], MIDDLE - 60, 146) end
  local open = 0.5 + 0.5 * math.sin((timer.tick() - toy.noise.since) * 0.45)
  gfx.ellipse_fill(MIDDLE, 166, 30 - 6 * open, 10 + 6 * open, style.ink)
  gfx.ellipse_fill(MIDDLE, 170 + 4 * open, 14, 4 + 2 * open, 0xff7d8c)
end

---They are clipped at the body's outline, and so seem to be behind it.
---@param feeling string
local function draw_limbs(feeling)
  local scheme, tick = style.scheme(), timer.tick()
  local waving = feeling == "glad" and math.sin(tick * 0.35) or 0
  local booming = feeling == "singing" and 3 + 3 * math.sin(tick * 0.9) or 0
  local lift = feeling == "asleep" and 30 or feeling == "glad" and -34 or 0
  gfx.push()
  gfx.clip(MIDDLE - 40, 0, 80, 24)
  gfx.draw(tuft, MIDDLE - 40, feeling == "asleep" and 4 or 0, { tint = scheme.accent })
  gfx.pop()
  for side = -1, 1, 2 do
    local options = { tint = scheme.accent, flip_x = side < 0 }
    gfx.push()
    gfx.clip(MIDDLE - 40 + side * 222, 0, 80, 540)
    gfx.draw(ear, MIDDLE - 36 + side * (176 + booming), 82, options)
    gfx.draw(hand, MIDDLE - 32 + side * 204, 290 + lift + 12 * waving * side, options)
    gfx.pop()
  end
end

---The parts that never move.
function face.draw_body()
  local scheme, area = style.scheme(), cells.area
  gfx.ellipse_fill(MIDDLE, 530, 215, 9, gfx.fade(style.ink, 0.25))
  for side = -1, 1, 2 do
    style.box(MIDDLE - 55 + side * 92, 504, 110, 29, scheme.accent, 14)
  end
  style.box(300, 26, 360, 498, gfx.mix(scheme.body, style.ink, 0.18), 64)
  gfx.rect_fill(300, 26, 352, 490, scheme.body, 64)
  gfx.line(322, 72, 340, 52, gfx.rgba(255, 255, 255, 150), 9)
  gfx.circle_fill(358, 43, 4.5, gfx.rgba(255, 255, 255, 150))
  style.box(area.x - 6, area.y - 6, area.w + 12, area.h + 12, scheme.well, 24)
  for side = -1, 1, 2 do
    gfx.ellipse_fill(MIDDLE + side * 116, 134, 27, 17, gfx.fade(scheme.accent, 0.4))
  end
end

function face.draw()
  local feeling = mood()
  draw_limbs(feeling)
  draw_eye(-1, feeling)
  draw_eye(1, feeling)
  draw_mouth(feeling)
  if feeling == "asleep" then
    for puff = 0, 2 do
      local risen = (timer.tick() / 180 + puff / 3) % 1
      local color = gfx.fade(style.ink, math.sin(risen * math.pi))
      style.centred("z", 572 + risen * 52, 84 - risen * 40, color, 16 + 4 * math.floor(risen * 4))
    end
  end
end

---The Henry button, which glows when it is the thing to press.
---@param button lib.Button
---@param look lib.Look
function face.draw_nose(button, look)
  local round, color = toy.round, style.scheme().accent
  if round.phase == "playing" and not round.asked then
    color = gfx.mix(color, 0xffffff, 0.14 + 0.14 * math.sin(timer.tick() * 0.12))
  end
  look.selected = mood() == "singing"
  local x, y = style.key(button, look, color, 19)
  style.centred(look.label, x, y, 0xffffff, 24)
end

return face
