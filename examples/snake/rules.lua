---@alias Cell { x: integer, y: integer }

---@class Round
---@field body Cell[] Head first.
---@field heading Cell The way that the snake last moved.
---@field turns Cell[] Turns asked for, and not yet made.
---@field apple? Cell None once the snake fills the board.
---@field score integer

local rules = { columns = 25, rows = 13, step_seconds = 0.15, apple_points = 10 }

---@param round Round
---@return Cell?
local function free_cell(round)
  local taken, free = {}, {}
  for _, cell in ipairs(round.body) do
    taken[cell.y * rules.columns + cell.x] = true
  end
  for index = 0, rules.columns * rules.rows - 1 do
    if not taken[index] then free[#free + 1] = { x = index % rules.columns, y = index // rules.columns } end
  end
  return #free > 0 and rng.pick(free) or nil
end

---@return Round
function rules.new()
  local body = { { x = 6, y = 6 }, { x = 5, y = 6 }, { x = 4, y = 6 }, { x = 3, y = 6 }, { x = 2, y = 6 } }
  return { body = body, heading = { x = 1, y = 0 }, turns = {}, apple = { x = 18, y = 6 }, score = 0 }
end

---Queues a quarter turn, so that two quick presses both count.
---@param round Round
---@param way Cell
function rules.turn(round, way)
  local last = round.turns[#round.turns] or round.heading
  if #round.turns < 2 and way.x * last.x + way.y * last.y == 0 then table.insert(round.turns, way) end
end

---Moves the snake by one cell. The edges wrap round.
---@param round Round
---@return "moved"|"ate"|"ended"
function rules.step(round)
  round.heading = table.remove(round.turns, 1) or round.heading
  local body, apple = round.body, round.apple
  local x, y = (body[1].x + round.heading.x) % rules.columns, (body[1].y + round.heading.y) % rules.rows
  for index = 1, #body - 1 do -- the tail moves out of the way
    if body[index].x == x and body[index].y == y then return "ended" end
  end
  table.insert(body, 1, { x = x, y = y })
  if apple and apple.x == x and apple.y == y then
    round.score = round.score + rules.apple_points
    round.apple = free_cell(round)
    return round.apple and "ate" or "ended"
  end
  table.remove(body)
  return "moved"
end

return rules
