-- Moves a body along one axis. The whole path is swept, so nothing tunnels however long the step.
local contact = require("rules.contact")
local space = require("rules.space")

local motion = {}

local SLACK = space.SLACK

---A direction, as the names of the edges that matter to it. An obstacle's `back` faces the mover's `front`.
---@class jaag.Way
---@field sign integer
---@field front string
---@field back string
---@field length string
---@field low string
---@field high string
---@field sideways? boolean

---@param sign integer
---@param front string
---@param back string
---@return jaag.Way
local function way_of(sign, front, back)
  if front == "left" or front == "right" then
    return { sign = sign, front = front, back = back, length = "width", low = "bottom", high = "top", sideways = true }
  end
  return { sign = sign, front = front, back = back, length = "height", low = "left", high = "right" }
end

local LEFT, RIGHT = way_of(-1, "left", "right"), way_of(1, "right", "left")
local DOWN, UP = way_of(-1, "bottom", "top"), way_of(1, "top", "bottom")
motion.LEFT, motion.RIGHT, motion.DOWN, motion.UP = LEFT, RIGHT, DOWN, UP

---The first body in the way, and how far off it is. One that the mover is already inside does not hold it.
---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@param distance number
---@param all? jaag.Body[] gains every body within `distance`
---@return jaag.Body?
---@return number
local function first_ahead(world, body, way, distance, all)
  local sign, front = way.sign, body[way.front]
  if (body.zone[way.front] - front) * sign <= distance then
    space.rezone(world, body, way, distance)
  elseif body.stale then
    space.look_around(world, body)
  end
  local near, back, low, high = body.near, way.back, way.low, way.high
  local body_low, body_high, first = body[low] + SLACK, body[high] - SLACK, nil
  for index = 1, #near do
    local other = near[index]
    if other[high] > body_low and other[low] < body_high then
      local gap = (other[back] - front) * sign
      if gap < distance and gap > -SLACK and not other.gone then
        -- What is fixed on the screen keeps pace with the hero, so he can never walk up to it.
        if not (way.sideways and other.object.static_position and body == world.hero) then
          if all then
            all[#all + 1] = other
          else
            first, distance = other, gap
          end
        end
      end
    end
  end
  return first, distance
end
motion.first_ahead = first_ahead

---Sets a body's leading edge, which its zone must cover.
---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@param edge number
local function slide(world, body, way, edge)
  body[way.front], body[way.back] = edge, edge - way.sign * body[way.length]
  if body.carries then space.unload(world, body) end
  if body.loose then return end
  local floor = body.floor
  if body == world.hero then
    body.loose = true
  elseif not (floor and way.sideways and floor.right > body.left + SLACK and floor.left < body.right - SLACK) then
    space.loosen(world, body)
  end
end

---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@param distance number
---@return jaag.Body[]
local function all_ahead(world, body, way, distance)
  local all = {}
  first_ahead(world, body, way, distance, all)
  return all
end

---How much of `distance` a body can go, pushing the moveable ones ahead of it. Nothing is pushed down.
---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@param distance number
---@param known table<jaag.Body, number> answers so far, without which a wall of crates would take for ever
---@return number
local function room(world, body, way, distance, known)
  local free = distance
  known[body] = 0
  for _, other in ipairs(all_ahead(world, body, way, distance)) do
    local gap = (other[way.back] - body[way.front]) * way.sign
    if other.object.moveable and way ~= DOWN and other ~= world.hero then
      gap = gap + (known[other] or room(world, other, way, distance, known))
    end
    free = math.min(free, gap)
  end
  known[body] = math.max(free, 0)
  return known[body]
end

---Moves a body and the chain ahead of it, for which `room` has found space.
---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@param distance number
local function shove(world, body, way, distance)
  for _, other in ipairs(all_ahead(world, body, way, distance)) do
    local overrun = distance - (other[way.back] - body[way.front]) * way.sign
    if overrun > SLACK / 2 then shove(world, other, way, overrun) end
  end
  slide(world, body, way, body[way.front] + way.sign * distance)
end

---Lets a body meet everything that it has come up against.
---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@return jaag.Body? blocker one that is still there afterwards
---@return boolean? fixed whether one of them cannot be pushed
local function meet(world, body, way)
  local hero, blocker, fixed = world.hero, nil, nil
  for _, other in ipairs(all_ahead(world, body, way, SLACK)) do
    if body == hero then
      contact.touch(world, other, way == DOWN)
    elseif other == hero then
      contact.touch(world, body, way == UP)
    end
    if not other.gone then
      blocker, fixed = other, fixed or not other.object.moveable or way == DOWN
    end
  end
  return blocker, fixed
end

---Moves a body as far as it can go, up to `distance`.
---@param world jaag.World
---@param body jaag.Body
---@param way jaag.Way
---@param distance number
---@return jaag.Body? blocker what stopped it short
function motion.move(world, body, way, distance)
  while true do
    local first, gap = first_ahead(world, body, way, distance)
    if not first then return slide(world, body, way, body[way.front] + way.sign * distance) end
    if gap ~= 0 then slide(world, body, way, first[way.back]) end
    distance = distance - gap
    local blocker, fixed = meet(world, body, way)
    if fixed or world.outcome or body.gone or (body == world.hero and world.hero.bounce) then
      return blocker or first
    end
    if blocker then
      local free = room(world, body, way, distance, {})
      if free > SLACK then shove(world, body, way, free) end
      return free < distance - SLACK and blocker or nil
    end
  end
end

return motion
