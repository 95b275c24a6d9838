-- Fits any number of pins on the board.
local layout = {}

local BOARD = { x = 292, y = 44, w = 640, h = 412 }
local LARGEST_CELL = 220

---The grid with the largest cells. One whose last row is full may be a little smaller and still win.
---@param count integer
---@return integer columns
---@return integer rows
---@return integer cell its size in pixels
local function best_grid(count)
  local best, best_merit = { 1, 1, 1 }, 0
  for columns = 1, count do
    local rows = math.ceil(count / columns)
    local cell = math.min(BOARD.w // columns, BOARD.h // rows, LARGEST_CELL)
    local merit = cell * (count % columns == 0 and 1.15 or 1)
    if merit > best_merit then
      best, best_merit = { columns, rows, cell }, merit
    end
  end
  return best[1], best[2], best[3]
end

---A square for each pin, in reading order, with a short last row centred.
---@param count integer
---@return Box[]
function layout.boxes(count)
  local columns, rows, cell = best_grid(count)
  local size = cell - cell // 14
  local across = math.min(BOARD.w // columns, cell + cell // 6)
  local boxes = {}
  for index = 1, count do
    local column, row = (index - 1) % columns, (index - 1) // columns
    local in_row = math.min(columns, count - row * columns)
    boxes[index] = {
      x = BOARD.x + (BOARD.w - in_row * across + across - size) // 2 + column * across,
      y = BOARD.y + (BOARD.h - rows * cell + cell - size) // 2 + row * cell,
      w = size,
      h = size,
    }
  end
  return boxes
end

return layout
