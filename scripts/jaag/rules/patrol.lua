-- Objects that go to and fro: enemies, and platforms that carry the hero.
local motion = require("rules.motion")
local space = require("rules.space")

local patrol = {}

local LEFT, RIGHT, DOWN, UP, move = motion.LEFT, motion.RIGHT, motion.DOWN, motion.UP, motion.move

---Moves one patrolling body for a tick. It turns at each end of its beat, and at whatever blocks it.
---@param world jaag.World
---@param body jaag.Body
---@param elapsed_ms integer
function patrol.update(world, body, elapsed_ms)
  local object, heading, hero = body.object, body.heading, world.hero
  local beat = object.patrol --[[@as table]]
  local edge, way = "left", heading > 0 and RIGHT or LEFT
  if beat.vertical then
    edge, way = "bottom", heading > 0 and UP or DOWN
  end
  local from, far = body[edge], beat.distance
  local to_go = (object[edge] + (far * heading > 0 and far or 0) - from) * heading
  local step = beat.speed * elapsed_ms / 1000
  if to_go <= step then
    step, body.heading = to_go, -heading
    if step <= 0 then return end
  end

  local ridden = hero.floor == body
  if ridden and way == UP then move(world, hero, UP, step) end
  local blocker = move(world, body, way, step)
  local moved = (body[edge] - from) * heading
  -- A lift that meets the hero on its way up is about to be landed on, and should not turn away.
  local waits = blocker == hero and way == UP and not ridden
  if moved < step - space.SLACK and not waits then body.heading = -heading end
  if ridden and way ~= UP then move(world, hero, way, moved) end
end

return patrol
