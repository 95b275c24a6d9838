local rules = require("rules")

local view = {}

local CELL, LEFT, TOP = 24, 20, 40
local NIGHT, CREAM, GOLD = 0x10261f, 0xfff4dc, 0xffd75e
local HEAD, TAIL = 0xb6f05a, 0x2fb58b

---@param cell Cell
local function centre(cell) return LEFT + (cell.x + 0.5) * CELL, TOP + (cell.y + 0.5) * CELL end

---@param round Round
local function draw_snake(round)
  local body, way = round.body, round.heading
  for index = #body, 2, -1 do
    local x, y = centre(body[index])
    local next_x, next_y = centre(body[index - 1])
    local color = gfx.mix(HEAD, TAIL, index / #body)
    gfx.circle_fill(x, y, 8.5, color)
    -- Cells on opposite edges of the board are not joined.
    if math.abs(next_x - x) + math.abs(next_y - y) == CELL then gfx.line(x, y, next_x, next_y, color, 18) end
  end
  local x, y = centre(body[1])
  gfx.circle_fill(x, y, 11, HEAD)
  for side = -6, 6, 12 do
    gfx.circle_fill(x + way.y * side, y + way.x * side, 4, "white")
    gfx.circle_fill(x + way.y * side + way.x, y + way.x * side + way.y, 2, NIGHT)
  end
end

---@param round Round
---@param best integer
function view.board(round, best)
  gfx.clear(NIGHT)
  for y = 0, rules.rows - 1 do
    for x = 0, rules.columns - 1 do
      gfx.rect_fill(LEFT + x * CELL, TOP + y * CELL, CELL, CELL, (x + y) % 2 == 0 and 0x1d4034 or 0x21483a)
    end
  end
  if round.apple then
    local x, y = centre(round.apple)
    gfx.circle_fill(x, y + 1, 8.5 + math.sin(timer.now() * 6), "tomato")
    gfx.ellipse_fill(x + 4, y - 9, 4, 2, HEAD)
  end
  draw_snake(round)
  gfx.text("Score " .. round.score, LEFT, 9, CREAM, { size = 20, font = "bold" })
  gfx.text("Best " .. best, 640 - LEFT, 9, GOLD, { size = 20, font = "bold", align = "right" })
  gfx.text("Steer with the arrows or a pad", 320, 14, gfx.fade(CREAM, 0.7), { size = 13, align = "center" })
end

---@param heading string
---@param prompt string
function view.message(heading, prompt)
  gfx.rect_fill(140, 64, 360, 108, gfx.fade(NIGHT, 0.9), 16)
  gfx.text(heading, 320, 76, HEAD, { size = 40, font = "bold", align = "center" })
  gfx.text(prompt, 320, 134, CREAM, { align = "center" })
end

return view
