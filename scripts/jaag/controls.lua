-- Binds the config's keys and buttons to the host's actions, and reads them.
local movement = require("config.movement")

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

---@param actions table<string, jaag.Binding>
function controls.bind(actions)
  for _, action in ipairs(movement.ACTIONS) do
    local binding, list = actions[action] or { buttons = {} }, {}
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

---@return jaag.Held
function controls.read()
  local is_held = input.held
  held.left, held.right, held.jump = is_held("left"), is_held("right"), is_held("jump")
  held.duck, held.jet, held.shoot = is_held("duck"), is_held("jet"), is_held("shoot")
  return held
end

return controls
