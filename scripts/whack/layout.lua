-- Where things are on the 960 x 540 screen. The controls and the view both ask here.
local layout = {
  left = 280,
  top = 104,
  size = 128, -- of a square
  pitch = 136, -- from one square to the next
}

---The top left corner of a square.
---@param index integer 1 to 9, in reading order
---@return integer x
---@return integer y
function layout.corner(index)
  return layout.left + (index - 1) % 3 * layout.pitch, layout.top + (index - 1) // 3 * layout.pitch
end

---The square at a point; nil off the grid and in the gaps between squares.
---@param x integer
---@param y integer
---@return integer?
function layout.square_at(x, y)
  x, y = x - layout.left, y - layout.top
  local column, row = x // layout.pitch, y // layout.pitch
  if column < 0 or column > 2 or row < 0 or row > 2 then return nil end
  if x % layout.pitch >= layout.size or y % layout.pitch >= layout.size then return nil end
  return math.floor(row * 3 + column + 1)
end

return layout
