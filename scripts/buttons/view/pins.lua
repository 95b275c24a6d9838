-- One pin on the board: dealt, turned over, shaken or ticked off.
local style = require("view.style")

local pins = {}

local TURN_TICKS, DEAL_TICKS, CHEER_TICKS = 10, 12, 24

---A picture that fits a square, whatever its shape. The host caches it, so asking on every frame is cheap.
---@param file string
---@param size number
---@return Image
local function fitted(file, size)
  local image = gfx.image(file, { width = size })
  local _, height = image:size()
  return height > size and gfx.image(file, { height = size }) or image
end

---Draws a picture as a round button. One that is not round already, such as a photo, is mounted on a blank.
---@param file string
---@param x number the centre
---@param y number
---@param size number
---@param stretch_x number
---@param stretch_y number
---@param tint? Color
function pins.draw_picture(file, x, y, size, stretch_x, stretch_y, tint)
  local image = fitted(file, size)
  local w, h = image:size()
  local _, _, _, corner_alpha = image:get(0, 0)
  if corner_alpha > 0 or math.abs(w - h) > 2 then
    gfx.ellipse_fill(x, y, size / 2 * stretch_x, size / 2 * stretch_y, tint or style.paper)
    image = fitted(file, math.floor(size * size * 0.96 / math.sqrt(w * w + h * h)))
    w, h = image:size()
  end
  w, h = w * stretch_x, h * stretch_y
  gfx.draw(image, x - w / 2, y - h / 2, { w = w, h = h, tint = tint })
end

---Which side shows, and how wide it looks, from 0 when edge on to 1.
---@param round buttons.Round
---@param pin buttons.Pin
---@param index integer
---@return boolean face_up
---@return number width
local function turning(round, pin, index)
  local face_up, turned = pin.state ~= "down", pin.turned
  -- A lost game turns the rest over, one after another, to show where they were.
  if round.phase == "lost" and not face_up then
    face_up, turned = true, round.ended + 30 + index * 36 // #round.pins
  end
  if not turned then return face_up, 1 end
  local progress = style.clamp((round.tick - turned + 1) / TURN_TICKS)
  return face_up == (progress >= 0.5), math.abs(math.cos(progress * math.pi))
end

---A small disc with a tick or a cross, so that the outcome is not told by colour alone.
---@param x number
---@param y number
---@param radius number
---@param good boolean
local function draw_mark(x, y, radius, good)
  gfx.circle_fill(x, y, radius + 2, 0xffffff)
  gfx.circle_fill(x, y, radius, good and style.green or style.red)
  style.text(good and "✔" or "✖", x, y - radius * 0.8, radius * 1.35, 0xffffff)
end

---@param round buttons.Round
---@param index integer
---@param box Box
---@param focused boolean
function pins.draw(round, index, box, focused)
  local pin, radius = round.pins[index], box.w / 2
  local x, y = box.x + radius, box.y + radius
  local face_up, width = turning(round, pin, index)
  local mismatched = round.phase == "playing" and round.second and pin.state == "up"
  local scale = 1

  if round.phase == "playing" then
    local waiting = 1 - style.clamp((round.tick - index * 12 / #round.pins) / DEAL_TICKS)
    x, y = x + (612 - x) * waiting ^ 2, y + (250 - y) * waiting ^ 2
  elseif round.phase ~= "lost" then
    y = y - 7 * math.max(0, math.sin(round.tick / 20 - x / 130)) ^ 6
  end
  if mismatched then
    local age = round.tick - round.second.turned - TURN_TICKS
    if age > 0 then x = x + 5 * math.sin(age) * style.clamp(1 - age / 20) end
  elseif pin.matched and round.tick - pin.matched < CHEER_TICKS then
    local progress = (round.tick - pin.matched) / CHEER_TICKS
    scale = 1 + 0.12 * math.sin(progress * math.pi)
    gfx.circle(x, y, radius * (1 + progress * 0.4), gfx.fade(style.gold, 1 - progress), 6)
  end

  gfx.ellipse_fill(x + 2, y + 5, radius * width, radius, style.shadow)
  if focused and round.phase == "playing" then
    y = y - 3
    gfx.circle(x, y, radius + 5, style.gold, 6)
  end

  local missed = round.phase == "lost" and face_up and pin.state ~= "matched"
  pins.draw_picture(face_up and pin.file or "back.svg", x, y, box.w, width * scale, scale, missed and 0x9aa2c0 or nil)

  if face_up and width == 1 and (mismatched or pin.matched) then
    draw_mark(x + radius * 0.9, y - radius * 0.04, math.max(8, radius / 5.5), not mismatched)
  end
  if round.phase == "playing" and round.refused and round.refused.pin == pin then
    local age = round.tick - round.refused.tick
    x = x + 4 * math.sin(age) * style.clamp(1 - age / 14)
    gfx.rect_fill(x - 36, y - 15, 72, 30, style.navy, 15)
    style.text("WAIT", x, y - 11, 18, style.gold)
  end
end

return pins
