-- The grid in Henry's belly.
local pool = require("pool")
local shapes = require("view.shapes")
local style = require("view.style")
local toy = require("toy")
local tuning = require("tuning")

local cells = { area = { x = 326, y = 196, w = 308, h = 308 } }

local GAP = 4

---@param index integer
---@param size integer cells along a side
---@return Box
function cells.box(index, size)
  local pitch = (cells.area.w + GAP) // size
  local column, row = (index - 1) % size, (index - 1) // size
  return { x = cells.area.x + column * pitch, y = cells.area.y + row * pitch, w = pitch - GAP, h = pitch - GAP }
end

---Whether this cell is in the winning line, during the dark half of a blink.
---@param index integer
---@return boolean
local function blinked_off(index)
  if (timer.tick() - toy.ended) / 60 / tuning.blink_seconds % 2 < 1 then return false end
  for _, winner in ipairs(toy.round.line or {}) do
    if winner == index then return true end
  end
  return false
end

---A plate screwed over the hole.
---@param button lib.Button
---@param look lib.Look
local function draw_blocked(button, look)
  local x, y, w, h = button.x + 3, button.y + 3, button.w - 6, button.h - 6
  local plate = gfx.mix(style.scheme().well, 0xffffff, 0.22)
  if look.focused then gfx.rect(x - 6, y - 6, w + 12, h + 12, 0xffffff, 16, 4) end
  style.box(x, y, w, h, plate, 10)
  for bar = -1, 1 do
    gfx.rect_fill(x + w * 0.27, y + h / 2 - 2 + bar * 10, w * 0.46, 4, style.ink, 2)
  end
  for corner = 0, 3 do
    local screw_x, screw_y = x + 9 + corner % 2 * (w - 18), y + 9 + corner // 2 * (h - 18)
    gfx.circle_fill(screw_x, screw_y, 4, 0xd5d0e0)
    gfx.line(screw_x - 2, screw_y - 2, screw_x + 1, screw_y + 1, style.ink)
  end
end

---Bars that dance while a sound plays, the same for every sound.
---@param x number
---@param y number
---@param height number
---@param color Color
function cells.draw_bars(x, y, height, color)
  local age = timer.tick() - toy.noise.since
  for bar = -2, 2 do
    local tall = height * (0.6 + 0.4 * math.sin(age * 0.4 + bar * 2.1)) * (1 - math.abs(bar) * 0.18)
    gfx.rect_fill(x + (bar * 0.24 - 0.07) * height, y - tall / 2, height * 0.15, tall, color, height * 0.07)
  end
end

---@param button lib.Button
---@param look lib.Look
function cells.draw(button, look)
  local cell, scheme, noise = toy.round.cells[button.index], style.scheme(), toy.noise
  if cell.blocked then return draw_blocked(button, look) end
  local sounding = noise and noise.cell == button.index
  local lit = cell.owner and not blinked_off(button.index)
  local color = lit and scheme.players[cell.owner] or sounding and 0xffffff or scheme.cell
  if toy.round.phase == "waiting" and not lit then color = gfx.mix(color, scheme.well, 0.3) end
  look.selected = sounding or false
  local x, y = style.key(button, look, color, button.w * 0.2)

  local picture = noise and sounding and toy.pictures and pool.pictures[noise.name]
  if picture then
    local side = math.min(112, math.floor(button.w * 0.74))
    gfx.draw(picture, x - side / 2, y - side / 2, { w = side })
  elseif cell.owner then
    local beat = noise and sounding and 1 + 0.12 * math.sin((timer.tick() - noise.since) * 0.4) or 1
    local fill = lit and 0xffffff or scheme.players[cell.owner]
    shapes.draw(shapes.of_player[cell.owner], x, y, button.w * 0.31 * beat, fill)
  elseif sounding then
    cells.draw_bars(x, y, button.w * 0.5, scheme.accent)
  else
    style.centred(button.index, x, y, gfx.mix(color, style.ink, 0.55), math.floor(button.w * 0.33))
  end
end

return cells
