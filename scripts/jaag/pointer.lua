-- Play with a mouse or a finger. While the button is held, the hero goes the way that the pointer is from him.
local tuning = require("tuning")

local pointer = {}

-- How far from his box the pointer must be to count.
local SIDE_PIXELS, ABOVE_PIXELS, BELOW_PIXELS = 12, 40, 30
local NOTHING = {}

---A finger has no second button, so it shoots with this one on the screen.
pointer.TRIGGER = { x = 1200, y = 640, radius = 52 }

pointer.moved_tick = nil ---@type integer? when it last moved or was pressed
pointer.steering = nil ---@type jaag.Held? what it is asking of the hero, while it is held

local last_x, last_y = 0, 0
local press ---@type "steer"|"shoot"|nil what the press that is being held began as

---@param world jaag.World
---@return jaag.Held
function pointer.read(world)
  local x, y = input.mouse()
  local pressed = input.pressed("mouse:left")
  if pressed or x ~= last_x or y ~= last_y then
    last_x, last_y, pointer.moved_tick = x, y, timer.tick()
  end
  -- A press that began on a button, such as Play again, never gets here, and so steers nothing.
  if pressed then
    local trigger = pointer.TRIGGER
    local on_trigger = (x - trigger.x) ^ 2 + (y - trigger.y) ^ 2 <= trigger.radius ^ 2
    press = on_trigger and world.movement.actions.shoot and "shoot" or "steer"
  elseif not input.held("mouse:left") then
    press = nil
  end
  local shoot = press == "shoot" or input.held("mouse:right")
  pointer.steering = nil
  if press ~= "steer" then return shoot and { shoot = true } or NOTHING end

  local hero = world.hero
  local across, height = x - world.hero_screen_left, tuning.screen_height - y
  local up = height > hero.bottom + hero.object.height + ABOVE_PIXELS
  pointer.steering = {
    left = across < -SIDE_PIXELS,
    right = across > hero.width + SIDE_PIXELS,
    jump = up,
    jet = up,
    duck = not hero.phase and height < hero.bottom - BELOW_PIXELS,
    shoot = shoot,
  }
  return pointer.steering
end

---Forgets the press that is being held.
function pointer.let_go() press = nil end

return pointer
