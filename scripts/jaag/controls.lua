-- Binds the config's keys and buttons to the host's actions, and reads them and the pointer.
local movement = require("config.movement")
local pointer = require("pointer")

local controls = {}

-- A browser gives both sides of the keyboard one code, and a stick should do what the d-pad does.
local TWINS = {
  ["key:left_shift"] = "key:right_shift",
  ["key:left_ctrl"] = "key:right_ctrl",
  ["key:left_alt"] = "key:right_alt",
  ["key:enter"] = "key:numpad_enter",
  ["pad:left"] = "pad:left_stick_left",
  ["pad:right"] = "pad:left_stick_right",
  ["pad:down"] = "pad:left_stick_down",
}

-- One table, filled again each tick, so that reading input allocates nothing.
---@type jaag.Held
local held = {}

---An action that this level lacks is bound as the first level that has it binds it, though it does nothing here. The
---pause menu then shows its real controls, and rebinding its key there keeps its pad button.
---@param level jaag.Level
---@param levels jaag.Level[]
function controls.bind(level, levels)
  for _, action in ipairs(movement.ACTIONS) do
    local binding, list = level.movement.actions[action], {}
    for _, other in ipairs(levels) do
      binding = binding or other.movement.actions[action]
    end
    binding = binding or { buttons = {} }
    ---@param control string
    local function add(control)
      list[#list + 1] = control
      list[#list + 1] = TWINS[control]
    end
    if binding.key then add("key:" .. binding.key) end
    for _, button in ipairs(binding.buttons) do
      add("pad:" .. button)
    end
    input.bind(action, list)
  end
end

---@param world jaag.World
---@return jaag.Held
function controls.read(world)
  local actions, pointed = world.movement.actions, pointer.read(world)
  for index = 1, #movement.ACTIONS do
    local action = movement.ACTIONS[index]
    held[action] = actions[action] ~= nil and (pointed[action] or input.held(action))
  end
  return held
end

return controls
