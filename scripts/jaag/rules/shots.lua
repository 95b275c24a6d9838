-- The hero's projectiles. They fly a tick at a time, sweeping the whole distance.
local contact = require("rules.contact")
local space = require("rules.space")
local tuning = require("tuning")

local shots = {}

---@class jaag.Shot: jaag.Edges
---@field heading integer

---@param world jaag.World
function shots.fire(world)
  local hero, gun = world.hero, world.movement.shoot
  hero.loaded_ms = world.now_ms + gun.reload
  -- It starts inside him, so that it cannot appear beyond a thin wall that he is leaning on.
  local left = hero.heading > 0 and hero.right - gun.width or hero.left
  local bottom = hero.bottom + (hero.height - gun.height) / 2
  local shot =
    { left = left, right = left + gun.width, bottom = bottom, top = bottom + gun.height, heading = hero.heading }
  table.insert(world.shots, shot)
  contact.announce(world, "shoot", shot)
end

---@param object jaag.Object
---@return boolean
local function is_pickup(object)
  local trigger = object.on_intersect
  return trigger and trigger.destroy and (trigger.points or trigger.checkpoint) and not object.shootable or false
end

---@param world jaag.World
---@param shot jaag.Shot
---@param distance number
---@return jaag.Body? first
---@return number distance that the shot goes
local function first_struck(world, shot, distance)
  local path, rightwards, first = world.shot_path, shot.heading > 0, nil
  path.left = rightwards and shot.right or shot.left - distance
  path.right, path.bottom, path.top = path.left + distance, shot.bottom, shot.top
  local found = space.search(world, path, world.shot_targets)
  for index = 1, #found do
    local body = found[index]
    if
      body ~= world.hero
      and not body.gone
      and space.overlap(path, body, space.SLACK)
      and not is_pickup(body.object)
    then
      local gap = math.max(0, rightwards and body.left - shot.right or shot.left - body.right)
      if gap < distance or (gap == distance and body.object.shootable) then
        first, distance = body, gap
      end
    end
  end
  return first, distance
end

---@param world jaag.World
---@param elapsed_ms integer
function shots.update(world, elapsed_ms)
  local reach = math.min(world.movement.shoot.pixels_per_ms * elapsed_ms, tuning.screen_width)
  local camera = world.hero.left - world.hero_screen_left
  for index = #world.shots, 1, -1 do
    local shot = world.shots[index]
    local struck, distance = first_struck(world, shot, reach)
    shot.left, shot.right = shot.left + shot.heading * distance, shot.right + shot.heading * distance
    if struck and struck.object.shootable then
      contact.destroy(world, struck, "hit")
    elseif struck then
      contact.announce(world, "spark", shot)
    end
    if struck or shot.right < camera or shot.left > camera + tuning.screen_width then
      table.remove(world.shots, index)
    end
  end
end

return shots
