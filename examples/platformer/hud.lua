-- What is written over the level.
local art = require("art")
local tuning = require("tuning")

local hud = { CREAM = 0xfff4e0, GOLD = 0xffdc68, INK = 0x1a1430 }

---Pixel text with a dark outline, centred on `x` unless `align` says otherwise.
---@param text string
---@param x number
---@param y number
---@param color? Color
---@param size? number
---@param align? "left"|"right"
function hud.text(text, x, y, color, size, align)
  local options = { font = "pixel", size = size, align = align or "center" }
  for dx = -1, 1 do
    for dy = -1, 1 do
      gfx.text(text, x + dx, y + dy, hud.INK, options)
    end
  end
  gfx.text(text, x, y, color or hud.CREAM, options)
end

---@param level Level
function hud.draw(level)
  for index = 1, tuning.hearts do
    gfx.draw(art.heart:frame(index <= level.hero.hearts and 1 or 2), index * 9 - 3, 7)
  end
  gfx.draw(art.spark:frame(1), 44, 6)
  hud.text(tostring(level.sparks), 55, 4, hud.GOLD, 8, "left")
end

return hud
