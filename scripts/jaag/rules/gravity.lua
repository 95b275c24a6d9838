-- Standing and falling, for the hero and for objects with `has_gravity`.
local contact = require("rules.contact")
local motion = require("rules.motion")
local space = require("rules.space")
local tuning = require("tuning")

local gravity = {}

local SLACK, DOWN = space.SLACK, motion.DOWN

---Finds what a body stands on. The hero touches everything under his feet.
---@param world jaag.World
---@param body jaag.Body
---@return jaag.Body?
function gravity.find_floor(world, body)
  if body.stale then space.look_around(world, body) end
  local near, left, right, floor = body.near, body.left + SLACK, body.right - SLACK, nil
  local lowest, highest = body.bottom - SLACK, body.bottom + SLACK
  for index = 1, #near do
    local other = near[index]
    local top = other.top
    if top > lowest and top < highest and other.right > left and other.left < right and not other.gone then
      if other.object.on_intersect and body == world.hero then contact.touch(world, other, true) end
      -- Standing across a moving platform and the ground, the platform carries him.
      if not other.gone and (not floor or other.object.patrol) then floor = other end
    end
  end
  body.floor, body.loose = floor, not floor
  if floor then floor.carries = true end
  return floor
end

---@param world jaag.World
---@param body jaag.Body
function gravity.start_fall(world, body)
  local fall = world.movement.fall
  body.fall_ms, body.fall_vel = world.now_ms + fall.timeout, fall.start_vel
end

---@param world jaag.World
---@param body jaag.Body
local function fall_out(world, body)
  if world.level.pits ~= "lose" then
    space.place(world, body, body.left, tuning.screen_height)
    if body == world.hero then world.hero.embedded = space.is_inside_anything(body) end
  elseif body == world.hero then
    world.outcome = world.outcome or "lose"
  else
    body.lost = true
    space.remove(world, body)
  end
end

---One step of a fall.
---@param world jaag.World
---@param body jaag.Body
---@return boolean landed
function gravity.fall(world, body)
  if motion.move(world, body, DOWN, body.fall_vel) then
    body.fall_ms = nil
    return true
  end
  local fall = world.movement.fall
  local faster = body.fall_vel * fall.delta_factor
  body.fall_ms, body.fall_vel = world.now_ms + fall.timeout, faster < fall.vel_cap and faster or fall.vel_cap
  if body.top < 0 then fall_out(world, body) end
  return false
end

---Takes the falling steps that are due, and with `check` starts and ends falls, for the objects that are loose.
---@param world jaag.World
---@param check boolean
function gravity.update_objects(world, check)
  local loose, now, soonest, kept, index = world.loose, world.now_ms, math.huge, 0, 1
  -- The list can grow on the way, as one fall loosens the next object in a stack.
  while loose[index] do
    local body = loose[index]
    if body.gone or body.right < world.awake_zone.left or body.left > world.awake_zone.right then
      body.loose, body.fall_ms, body.floor = false, nil, nil
    elseif body.fall_ms then
      if body.fall_ms <= now then gravity.fall(world, body) end
    elseif check and not gravity.find_floor(world, body) then
      gravity.start_fall(world, body)
    end
    if body.loose then
      kept = kept + 1
      loose[kept] = body
      soonest = math.min(soonest, body.fall_ms or soonest)
    end
    index = index + 1
  end
  for spare = #loose, kept + 1, -1 do
    loose[spare] = nil
  end
  world.next_fall_ms = soonest
end

return gravity
