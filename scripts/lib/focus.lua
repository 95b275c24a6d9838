-- Finds the neighbour of a box in a direction, so that any layout works with arrows and needs no wiring.
local focus = {}

-- A box straight ahead beats a nearer one off to the side, which keeps focus in its row or column.
local SIDEWAYS_COST = 1000

---The space between two spans on one axis; negative when they overlap.
---@param start number
---@param size number
---@param other_start number
---@param other_size number
---@return number
local function gap(start, size, other_start, other_size)
  return math.max(other_start - (start + size), start - (other_start + other_size))
end

---The box that a player means by pressing a direction on `from`, or nil at an edge.
---@generic T: Box
---@param boxes T[]
---@param from Box
---@param dx integer -1 for left, 1 for right, else 0
---@param dy integer -1 for up, 1 for down, else 0
---@param usable? fun(box: T): boolean which boxes count; all of them by default
---@return T?
function focus.neighbour(boxes, from, dx, dy, usable)
  local along, length, across, breadth, sign = "x", "w", "y", "h", dx
  if dx == 0 then
    along, length, across, breadth, sign = "y", "h", "x", "w", dy
  end
  local best, best_cost = nil, math.huge
  for _, box in ipairs(boxes) do
    local ahead = sign * (box[along] + box[length] / 2 - from[along] - from[length] / 2)
    -- Its centre must be past our edge and ours past its edge, or a wide box below would count as "right".
    if ahead > math.max(from[length], box[length]) / 2 and (not usable or usable(box)) then
      local aside = gap(from[across], from[breadth], box[across], box[breadth])
      local off_centre = math.abs(box[across] + box[breadth] / 2 - from[across] - from[breadth] / 2)
      local cost = gap(from[along], from[length], box[along], box[length]) + off_centre / 100
      if aside >= 0 then cost = cost + SIDEWAYS_COST + 2 * aside end
      if cost < best_cost then
        best, best_cost = box, cost
      end
    end
  end
  return best
end

return focus
