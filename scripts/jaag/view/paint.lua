-- Paints one object in a box on the screen: its colour, its picture, its border and its text.
local tuning = require("tuning")

local paint = {}

local PLACEHOLDER_FILL, PLACEHOLDER_INK = gfx.rgba(150, 150, 165, 90), 0x6a6a7a
local PLACEHOLDER_ICON_PIXELS = 22
local TEXT_PADDING = 4

---Stands in for a picture that could not be loaded, without hiding the colour under it.
---@param x number
---@param y number
---@param w number
---@param h number
---@param alpha number
---@param filled boolean
local function placeholder(x, y, w, h, alpha, filled)
  local ink, side = gfx.fade(PLACEHOLDER_INK, alpha), math.min(PLACEHOLDER_ICON_PIXELS, w * 0.4, h * 0.4)
  if not filled then gfx.rect_fill(x, y, w, h, gfx.fade(PLACEHOLDER_FILL, alpha)) end
  gfx.rect(x, y, w, h, ink)
  x, y = x + 3, y + 3
  gfx.rect_fill(x, y, side, side, gfx.fade(0xffffff, alpha))
  gfx.polygon_fill({ x, y + side, x + side * 0.4, y + side * 0.45, x + side, y + side }, ink)
  gfx.circle_fill(x + side * 0.72, y + side * 0.28, side * 0.13, ink)
end

---@param sprite jaag.Sprite
---@param x number
---@param y number
---@param w number
---@param h number
---@param alpha number
---@param flip? boolean
---@param filled? boolean whether there is a colour behind it
---@param still? boolean shows only its first frame
function paint.sprite(sprite, x, y, w, h, alpha, flip, filled, still)
  local image, frame_width = sprite.image, sprite.frame_width
  if not image then return placeholder(x, y, w, h, alpha, filled or false) end
  if sprite.frames == 1 and alpha == 1 and not flip and w == frame_width and h == sprite.frame_height then
    return gfx.draw(image, x, y)
  end
  local frame = still and 0 or timer.tick() * 1000 // 60 // sprite.frame_ms % sprite.frames
  local source = { x = frame * frame_width, y = 0, w = frame_width, h = sprite.frame_height }
  gfx.draw(image, x, y, { w = w, h = h, src = source, alpha = alpha, flip_x = flip })
end

---Repeats a picture from the top left of a box, over the part of it that is on the screen.
---@param sprite jaag.Sprite
---@param tile { width?: number, height?: number }
---@param x number
---@param y number
---@param w number
---@param h number
---@param alpha number
local function tiles(sprite, tile, x, y, w, h, alpha)
  local across, down = math.floor((tile.width or w) + 0.5), math.floor((tile.height or h) + 0.5)
  gfx.push()
  gfx.clip(x, y, w, h)
  for top = y < 0 and -(-y % down) or y, math.min(y + h, tuning.screen_height) - 1, down do
    for left = x < 0 and -(-x % across) or x, math.min(x + w, tuning.screen_width) - 1, across do
      paint.sprite(sprite, left, top, across, down, alpha)
    end
  end
  gfx.pop()
end

---@param style string
---@param width number
---@param color integer
---@param x number
---@param y number
---@param w number
---@param h number
local function border(style, width, color, x, y, w, h)
  width = math.max(1, math.floor(width))
  if style == "solid" or width * 2 >= math.min(w, h) then return gfx.rect(x, y, w, h, color, 0, width) end
  if style == "double" then
    local line = math.max(1, width // 3)
    local inset = width - line
    gfx.rect(x, y, w, h, color, 0, line)
    return gfx.rect(x + inset, y + inset, w - 2 * inset, h - 2 * inset, color, 0, line)
  end
  local dash, radius = style == "dashed" and width * 3 or width, style == "dotted" and width / 2 or 0
  local period = dash + math.max(width, dash * 2 // 3)
  for left = x < 0 and -(-x % period) or x, math.min(x + w, tuning.screen_width) - 1, period do
    local length = math.min(dash, x + w - left)
    gfx.rect_fill(left, y, length, width, color, radius)
    gfx.rect_fill(left, y + h - width, length, width, color, radius)
  end
  for top = y < 0 and -(-y % period) or y, math.min(y + h, tuning.screen_height) - 1, period do
    local length = math.min(dash, y + h - top)
    gfx.rect_fill(x, top, width, length, color, radius)
    gfx.rect_fill(x + w - width, top, width, length, color, radius)
  end
end

---A title, cut short with an ellipsis if it is wider than `width`.
---@param text string
---@param style TextOptions
---@param width number
---@return string
function paint.shortened(text, style, width)
  local shown, letters = text, utf8.len(text) or 0
  while letters > 0 and gfx.measure(shown, style) > width do
    letters = math.floor(letters * math.min(0.95, width / gfx.measure(shown, style)))
    shown = text:sub(1, utf8.offset(text, letters + 1) - 1) .. "…"
  end
  return shown
end

---@param stage jaag.Stage
---@param name? string
---@param alpha number
---@return integer?
local function color_of(stage, name, alpha)
  local color = stage.media.color[name]
  return color and (alpha == 1 and color or gfx.fade(color, alpha)) or nil
end

---@param stage jaag.Stage
---@param object jaag.Object
---@param sprite? jaag.Sprite
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param alpha number
---@param flip? boolean
function paint.object(stage, object, sprite, x, y, w, h, alpha, flip)
  if w > 0 and h > 0 then
    local color, edge = color_of(stage, object.color, alpha), object.border
    if color then gfx.rect_fill(x, y, w, h, color) end
    if sprite and sprite.image and object.tile then
      tiles(sprite, object.tile, x, y, w, h, alpha)
    elseif sprite then
      paint.sprite(sprite, x, y, w, h, alpha, flip, color ~= nil)
    end
    color = edge and color_of(stage, edge.color, alpha)
    if edge and color then border(edge.style, edge.width, color, x, y, w, h) end
  end
  local text = object.text
  if text and text.value then
    local inset = object.border and math.min(object.border.width + TEXT_PADDING, w / 4) or 0
    local style = { size = text.size or 20, font = "bold", align = "center", width = w > 0 and w - 2 * inset or nil }
    local _, height = gfx.measure(text.value, style)
    gfx.text(
      text.value,
      x + inset,
      y + (h - height) / 2,
      color_of(stage, text.color, alpha) or gfx.fade(0, alpha),
      style
    )
  end
end

return paint
