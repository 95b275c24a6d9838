-- Reads `movement`: which keys and buttons do what, and the phases of a jump, a fall and a shot.
local codes = require("config.codes")
local fields = require("config.fields")
local report = require("config.report")
local tree = require("config.tree")
local tuning = require("tuning")

local movement = {}

movement.ACTIONS = { "left", "right", "jump", "duck", "jet", "shoot" }

---@class jaag.Phase
---@field start_vel number
---@field delta_factor number
---@field vel_cap number
---@field timeout integer
---@field frame_count integer
---@field stack integer
---@field grace number

---@class jaag.Gun
---@field pixels_per_ms number
---@field reload number
---@field width number
---@field height number
---@field color? string
---@field image? string

---@class jaag.Binding
---@field key? string the host's name for it
---@field buttons string[] likewise

---@class jaag.Movement
---@field frame_rate integer
---@field x_interval number
---@field actions table<string, jaag.Binding> those that have a key or a button
---@field jump jaag.Phase
---@field apex jaag.Phase
---@field fall jaag.Phase
---@field jet jaag.Phase
---@field shoot jaag.Gun

local step = fields.number(0, tuning.most_step_pixels)

-- Existing configs give any of these to any phase, whether or not it has a use for them.
---@type jaag.Schema
local PHASE = {
  start_vel = step,
  delta_factor = fields.number(0, 1000),
  delta_factory = "delta_factor",
  vel_cap = step,
  timeout = fields.interval,
  frame_count = fields.whole(0, 100000),
}

local read_phase = fields.map(PHASE)
local read_jump = fields.map(fields.merged(PHASE, {
  stack = fields.whole(1, tuning.most_stacked_jumps),
  grace = fields.duration,
}))
local read_keycode = fields.whole(0, 255)
local read_control = fields.map({ keycode = read_keycode, button = fields.whole(-1, 255) })

---@type jaag.Reader
local function read_action(value, node, key, reading)
  local control = {}
  if tree.is_node(value) then
    control = read_control(value, node, key, reading)
  elseif value then
    control.keycode = read_keycode(value, node, key, reading)
  end
  if control.keycode and control.keycode ~= 0 then
    control.key = codes.KEYS[control.keycode]
    local problem = codes.RESERVED_KEYS[control.keycode] or "is no key that hotcart knows"
    if not control.key then
      report.warn(reading.warnings, node, key, ("keycode %d %s"):format(control.keycode, problem))
    end
  end
  if control.button and control.button ~= -1 then
    control.pad = codes.BUTTONS[control.button]
    local problem = codes.RESERVED_BUTTONS[control.button] or "is not on a standard pad"
    if not control.pad then
      report.warn(reading.warnings, node, key, ("button %d %s"):format(control.button, problem))
    end
  end
  return control
end

---@type jaag.Schema
local ACTIONS = { shooting = "shoot" }
for _, action in ipairs(movement.ACTIONS) do
  ACTIONS[action] = read_action
end

---Gives each key and button to the first action that asks for it, and spare buttons to the actions without one.
---@param asked { action: string, key?: string, pad?: string, keycode?: integer, button?: integer }[]
---@param complain fun(index: integer, message: string)
---@return table<string, jaag.Binding>
local function bind(asked, complain)
  local bindings, key_owners, pad_owners = {}, {}, {}
  for index, control in ipairs(asked) do
    ---@param owners table<string, string>
    ---@param name? string
    ---@param what string
    ---@return string?
    local function claim(owners, name, what)
      if name and owners[name] then
        complain(index, ("%s is already used by %s, which keeps it"):format(what, owners[name]))
      elseif name then
        owners[name] = control.action
        return name
      end
    end
    local key = claim(key_owners, control.key, "keycode " .. tostring(control.keycode))
    local pad = claim(pad_owners, control.pad, "button " .. tostring(control.button))
    -- An action with neither is one that the game does not have, so a pad must not offer it.
    if (control.keycode or 0) ~= 0 or (control.button or -1) ~= -1 then
      bindings[control.action] = { key = key, buttons = { pad } }
    end
  end
  for _, action in ipairs(movement.ACTIONS) do
    local buttons = bindings[action] and bindings[action].buttons
    for _, name in ipairs(buttons and #buttons == 0 and codes.DEFAULT_BUTTONS[action] or {}) do
      if not pad_owners[name] then buttons[#buttons + 1] = name end
    end
  end
  return bindings
end

---@type jaag.Reader
local function read_actions(value, node, key, reading)
  local controls = fields.read(fields.node(value, node, key, reading), ACTIONS, reading)
  local asked, names = {}, {}
  for _, name in ipairs(tree.keys(value)) do
    local action = name == "shooting" and "shoot" or name
    local control = controls[action]
    if control and not control.action then
      control.action = action
      asked[#asked + 1], names[#names + 1] = control, name
    end
  end
  return bind(asked, function(index, message) report.warn(reading.warnings, value, names[index], message) end)
end

---@return table<string, jaag.Binding>
local function default_actions()
  local asked = {}
  for action, keycode in pairs(tuning.defaults.keycodes) do
    asked[#asked + 1] = { action = action, keycode = keycode, key = codes.KEYS[keycode] }
  end
  return bind(asked, function() end)
end

---The reader of `movement`, which gives only what the config says; `complete` adds the rest.
movement.read = fields.map({
  actions = read_actions,
  x_interval = step,
  jump = function(value, node, key, reading)
    local jump = read_jump(value, node, key, reading)
    if jump and (jump.delta_factor or 0) >= 1 then
      local written = value.values.delta_factor and "delta_factor" or "delta_factory"
      report.fail(value, written, "must be less than 1, or a jump would never end")
    end
    return jump
  end,
  apex = read_phase,
  fall = function(value, node, key, reading)
    local fall = read_phase(value, node, key, reading)
    local stopper = fall and (fall.start_vel == 0 and "start_vel" or fall.vel_cap == 0 and "vel_cap")
    if stopper then report.warn(reading.warnings, value, stopper, "is 0, so nothing will ever land; try 1") end
    return fall
  end,
  jet = read_phase,
  duck = read_phase,
  shoot = fields.map(fields.merged(PHASE, {
    reload = fields.number(16, 60000),
    width = fields.number(1, 1000),
    height = fields.number(1, 1000),
    color = fields.color,
    image = fields.image,
  })),
  shooting = "shoot",
})

---@param frame_rate integer
---@param shared table what `read` gave for the whole game
---@param own table and for one level
---@return jaag.Movement
function movement.complete(frame_rate, shared, own)
  local defaults = tuning.defaults
  ---@param name string
  ---@return table
  local function phase(name) return fields.merged({ timeout = frame_rate }, defaults[name], shared[name], own[name]) end
  local x_interval = own.x_interval or shared.x_interval or defaults.x_interval

  local jump = phase("jump")
  -- The original engine starts another jump on each input tick until the first step lifts the hero off the floor.
  local started = jump.timeout > frame_rate and jump.timeout // frame_rate + 1 or 1
  jump.stack, jump.grace = jump.stack or math.min(started, tuning.most_stacked_jumps), jump.grace or 0

  local shoot, shot = phase("shoot"), defaults.shot
  local usual_speed = math.max(shot.least_pixels_per_ms, shot.times_walk * x_interval / frame_rate)
  return {
    frame_rate = frame_rate,
    x_interval = x_interval,
    actions = own.actions or shared.actions or default_actions(),
    jump = jump,
    apex = phase("apex"),
    fall = phase("fall"),
    jet = phase("jet"),
    shoot = {
      pixels_per_ms = (shoot.start_vel or 0) > 0 and shoot.start_vel / shoot.timeout or usual_speed,
      reload = shoot.reload or shot.reload_ms,
      width = shoot.width or shot.width,
      height = shoot.height or shot.height,
      color = shoot.color,
      image = shoot.image,
    },
  }
end

return movement
