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

---@param seconds number
---@return string
function hud.clock(seconds) return ("%d:%02d"):format(seconds // 60, seconds // 1 % 60) end

---The controls, as they are named on the device in use.
---@return string
function hud.controls()
  return ("Run: %s %s     Jump: %s"):format(input.hint("left"), input.hint("right"), input.hint("jump"))
end

---@param level Level
function hud.draw(level)
  for index = 1, tuning.hearts do
    gfx.draw(art.heart:frame(index <= level.hero.hearts and 1 or 2), index * 9 - 3, 7)
  end
  gfx.draw(art.spark:frame(1), 44, 6)
  hud.text(level.sparks .. "/" .. level.all_sparks, 55, 4, hud.GOLD, 8, "left")
  hud.text(hud.clock(level.seconds), 314, 4, hud.CREAM, 8, "right")
  if level.phase == "play" and level.seconds < 8 then hud.text(hud.controls(), 160, 164) end
end

---A dark box, centred on `x`, with a heading and some lines.
---@param x number
---@param heading string
---@param lines string[]
function hud.panel(x, heading, lines)
  local height = 42 + #lines * 11
  gfx.rect_fill(x - 82, 22, 164, height, gfx.fade(hud.INK, 0.85), 4)
  gfx.rect(x - 82, 22, 164, height, 0x9078b8, 4)
  hud.text(heading, x, 27, hud.GOLD, 16)
  hud.text(table.concat(lines, "\n"), x, 54)
end

return hud
