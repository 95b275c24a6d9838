-- The hero: what held keys do on an input tick, and the steps of his jump, apex and fall.
local contact = require("rules.contact")
local gravity = require("rules.gravity")
local motion = require("rules.motion")
local shots = require("rules.shots")
local space = require("rules.space")
local tuning = require("tuning")

local hero_rules = {}

local LEFT, RIGHT, UP, move = motion.LEFT, motion.RIGHT, motion.UP, motion.move
local NEVER = math.huge
-- A jump whose `vel_cap` is 0 would otherwise hang in the air for a minute, rising by nothing.
local LEAST_RISE_PIXELS = 0.01

---@class jaag.Hero: jaag.Body
---@field object jaag.HeroObject
---@field phase? "jump"|"apex"|"fall" nil while he stands
---@field next_ms number when the phase takes its next step
---@field jump_ms number[] when each of the stacked jumps next steps
---@field jump_vel number[]
---@field apex_steps integer still to come
---@field grace_ms number until when he may still jump, having walked off an edge
---@field loaded_ms number when he can shoot again
---@field highest number his greatest `bottom` since he last stood
---@field stride number how far the last input tick moved him, to the right
---@field walking? boolean
---@field ducking boolean
---@field jetting boolean
---@field bounce? number asked for by what he has just landed on
---@field touching jaag.Body[]
---@field embedded? boolean he was last put down inside something, which he may walk out of

---@alias jaag.Held table<string, boolean> by action

---Stops whatever he was doing in the air.
---@param hero jaag.Hero
function hero_rules.settle(hero)
  hero.phase, hero.next_ms, hero.fall_ms, hero.floor, hero.bounce = nil, NEVER, nil, nil, nil
  hero.loose, hero.grace_ms, hero.highest, hero.stride = true, -1, hero.bottom, 0
end

---@param world jaag.World
---@param hero jaag.Hero
---@param strength number
local function start_jump(world, hero, strength)
  local movement = world.movement
  local jump, times = movement.jump, hero.jump_ms
  for index = 1, math.max(jump.stack, #times) do
    times[index] = index <= jump.stack and world.now_ms + jump.timeout + (index - 1) * movement.frame_rate or nil
    hero.jump_vel[index] = jump.start_vel * strength
  end
  hero.phase, hero.next_ms, hero.floor, hero.bounce, hero.grace_ms = "jump", times[1], nil, nil, -1
end

---@param world jaag.World
---@param hero jaag.Hero
local function end_jump(world, hero)
  local apex = world.movement.apex
  hero.loose, hero.highest, hero.apex_steps = true, hero.bottom, apex.frame_count
  if apex.frame_count > 0 then
    hero.phase, hero.next_ms = "apex", world.now_ms + apex.timeout
  else
    hero.phase, hero.next_ms = nil, NEVER
  end
end

---@param world jaag.World
---@param hero jaag.Hero
local function step_jump(world, hero)
  local jump, now, soonest = world.movement.jump, world.now_ms, NEVER
  local times, speeds = hero.jump_ms, hero.jump_vel
  local cap = jump.vel_cap > LEAST_RISE_PIXELS and jump.vel_cap or LEAST_RISE_PIXELS
  for index = 1, #times do
    local due = times[index]
    if due <= now then
      local speed = speeds[index]
      if speed > cap and move(world, hero, UP, speed) then return end_jump(world, hero) end
      speed = speed * jump.delta_factor
      due = speed > cap and now + jump.timeout or NEVER
      times[index], speeds[index] = due, speed
    end
    if due < soonest then soonest = due end
  end
  hero.next_ms = soonest
  if soonest == NEVER then end_jump(world, hero) end
end

---@param world jaag.World
---@param hero jaag.Hero
local function step_fall(world, hero)
  if not gravity.fall(world, hero) then
    hero.next_ms = hero.fall_ms
    return
  end
  hero.phase, hero.next_ms, hero.loose = nil, NEVER, true
  if hero.highest - hero.bottom >= tuning.thud_drop_pixels and not world.outcome then
    contact.announce(world, hero.bounce and "bounce" or "land", hero, hero.bottom)
  end
  if hero.bounce then start_jump(world, hero, hero.bounce) end
end

---Takes the step of his phase that is due now.
---@param world jaag.World
---@param hero jaag.Hero
function hero_rules.step_phase(world, hero)
  if hero.phase == "fall" then
    step_fall(world, hero)
  elseif hero.phase == "jump" then
    step_jump(world, hero)
  elseif hero.apex_steps > 1 then
    hero.apex_steps, hero.next_ms = hero.apex_steps - 1, world.now_ms + world.movement.apex.timeout
  else
    hero.phase, hero.next_ms = nil, NEVER
  end
end

---Ducks, or stands up if there is room.
---@param world jaag.World
---@param hero jaag.Hero
---@param ducking boolean
local function duck(world, hero, ducking)
  local height = ducking and hero.object.height / 2 or hero.object.height
  if not ducking and motion.first_ahead(world, hero, UP, height - hero.height - space.SLACK) then return end
  hero.ducking, hero.height, hero.top = ducking, height, hero.bottom + height
  if hero.carries then space.unload(world, hero) end
end

---@param world jaag.World
---@param hero jaag.Hero
local function check_gravity(world, hero)
  local stood = hero.floor
  if gravity.find_floor(world, hero) then
    hero.highest = hero.bottom
  elseif hero.object.has_gravity then
    local grace = world.movement.jump.grace
    if stood and grace > 0 and not hero.jetting then hero.grace_ms = world.now_ms + grace end
    gravity.start_fall(world, hero)
    hero.phase, hero.next_ms = "fall", hero.fall_ms
  end
end

---One input tick: the held keys act, and then gravity is checked.
---@param world jaag.World
---@param hero jaag.Hero
---@param held jaag.Held
function hero_rules.act(world, hero, held)
  local movement = world.movement
  if held.duck ~= hero.ducking then duck(world, hero, held.duck) end

  if held.left ~= held.right then
    local way, from = held.left and LEFT or RIGHT, hero.left
    move(world, hero, way, movement.x_interval)
    hero.heading, hero.stride, hero.walking = way.sign, hero.left - from, true
    if world.outcome then return end
  else
    hero.stride, hero.walking = 0, false
  end

  hero.jetting = held.jet
  -- Coming back at the top may leave him inside a ceiling, which he must fall out of rather than fly up through.
  if held.jet and not (hero.embedded and hero.top > tuning.screen_height and space.is_inside_anything(hero)) then
    move(world, hero, UP, movement.jet.start_vel)
    hero.highest = hero.bottom
  end

  if hero.touching[1] then contact.part(hero) end
  if hero.loose and not hero.phase then check_gravity(world, hero) end
  if hero.bounce then start_jump(world, hero, hero.bounce) end
  if held.jump and ((hero.floor and not hero.phase) or world.now_ms <= hero.grace_ms) then
    contact.announce(world, "jump", hero, hero.bottom)
    start_jump(world, hero, 1)
  end
  if held.shoot and world.now_ms >= hero.loaded_ms then shots.fire(world) end
end

---Puts him somewhere. If that leaves him sunk in something with nothing to stand on, he is lifted on top of it.
---@param world jaag.World
---@param left number
---@param bottom number
function hero_rules.place(world, left, bottom)
  local hero = world.hero
  local lifted = bottom
  repeat
    bottom = lifted
    space.place(world, hero, left, bottom)
    hero.embedded = space.is_inside_anything(hero)
    if motion.first_ahead(world, hero, motion.DOWN, space.SLACK) then return end
    for _, other in ipairs(hero.near) do
      local is_ground = not other.gone and not other.object.on_intersect and other.bottom <= bottom
      if is_ground and space.overlap(hero, other, space.SLACK) then lifted = math.max(lifted, other.top) end
    end
  until lifted == bottom
end

return hero_rules
