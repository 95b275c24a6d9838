-- Names for controls on screen, beyond what `input.hint` gives for one.
local hints = {}

local TOGETHER = { ["↑ ← ↓ →"] = "Arrows", ["D-pad ↑ D-pad ← D-pad ↓ D-pad →"] = "D-pad" }

---The four direction actions, on the device last used: "Arrows", "D-pad", or after rebinding, such as "W A S D".
---@param player? integer
---@return string
function hints.directions(player)
  local names = {}
  for index, action in ipairs({ "up", "left", "down", "right" }) do
    names[index] = input.hint(action, player)
  end
  local all = table.concat(names, " ")
  return TOGETHER[all] or all
end

return hints
