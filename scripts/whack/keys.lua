-- Which key goes with which square.
local keys = {}

---The number pad has the grid's shape, but counts from the bottom left.
---@param index integer
---@return integer
function keys.numpad_digit(index) return index + 6 - (index - 1) // 3 * 6 end

---The key to show on a square: the player's own if it has been rebound, or else the one on the keys last used.
---@param index integer
---@param on_numpad? boolean
---@return string|integer
function keys.label(index, on_numpad)
  local key = input.hint("square_" .. index)
  return on_numpad and key == tostring(index) and keys.numpad_digit(index) or key
end

return keys
