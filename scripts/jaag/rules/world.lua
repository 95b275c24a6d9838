-- One level in play. Its clock counts whole milliseconds, and jumps from each event to the next.
local gravity = require("rules.gravity")
local grid = require("rules.grid")
local hero_rules = require("rules.hero")
local patrol = require("rules.patrol")
local shots = require("rules.shots")
local space = require("rules.space")
local tuning = require("tuning")

local world_rules = {}

-- How far below and above the screen things are awake: far enough for anything that is meant to drop into view.
local AWAKE_BELOW_PIXELS, AWAKE_ABOVE_PIXELS = 2000, 20000

---@class jaag.World
---@field level jaag.Level
---@field movement jaag.Movement
---@field hero jaag.Hero
---@field hero_screen_left number
---@field bodies table<string, jaag.Body> by id
---@field fixed jaag.Grid
---@field movers jaag.Grid
---@field all_movers jaag.Body[] without the hero
---@field pinned jaag.Body[] those with `static_position`
---@field pinned_camera number where the camera was when they were last moved
---@field awake jaag.Body[] the movers near the screen, the hero among them
---@field patrols jaag.Body[] those of them that patrol
---@field awake_zone jaag.Edges
---@field awake_left number where the hero was when that was worked out
---@field loose jaag.Body[]
---@field shots jaag.Shot[]
---@field shot_path jaag.Edges
---@field shot_targets jaag.Body[]
---@field ticks integer
---@field now_ms integer
---@field next_input_ms integer
---@field next_fall_ms number
---@field unseen table<string, boolean> taps that came between two input ticks
---@field points integer
---@field checkpoint? { left: number, bottom: number }
---@field outcome? "win"|"lose"
---@field events jaag.Event[]

---The level's x at the left of the screen.
---@param world jaag.World
---@return number
function world_rules.camera(world) return world.hero.left - world.hero_screen_left end

---Carries what is fixed on the screen along with the camera.
---@param world jaag.World
local function carry_pinned(world)
  local camera = world_rules.camera(world)
  local shift = camera - world.pinned_camera
  if shift == 0 then return end
  world.pinned_camera = camera
  for _, body in ipairs(world.pinned) do
    if body.carries then space.unload(world, body) end
    body.left, body.right = body.left + shift, body.right + shift
    if body.left < body.zone.left or body.right > body.zone.right then space.rezone(world, body) end
    space.loosen(world, body)
  end
end

---Lists the movers near the screen. The rest of the level stands still and costs nothing.
---@param world jaag.World
local function wake(world)
  local zone, camera, awake, patrols = world.awake_zone, world_rules.camera(world), {}, {}
  zone.left, zone.right = camera - tuning.awake_margin_pixels, camera + tuning.screen_width + tuning.awake_margin_pixels
  for index = 1, grid.search(world.movers, zone, awake, 0) do
    local body = awake[index]
    if not body.gone and body ~= world.hero then
      if body.object.patrol then patrols[#patrols + 1] = body end
      if not body.floor then space.loosen(world, body) end
    end
  end
  world.awake, world.patrols, world.awake_left = awake, patrols, world.hero.left
end

---Puts the hero somewhere in the level, and the screen with him.
---@param world jaag.World
---@param left number
---@param bottom number
function world_rules.place_hero(world, left, bottom)
  world.hero.left = left
  carry_pinned(world)
  hero_rules.place(world, left, bottom)
  wake(world)
end

---@param object jaag.Object
---@return integer
local function first_heading(object) return object.patrol and object.patrol.distance < 0 and -1 or 1 end

---@param a jaag.Object
---@param b jaag.Object
---@return boolean
local function same_place(a, b)
  return a.left == b.left and a.bottom == b.bottom and a.static_position == b.static_position
end

---@param world jaag.World
---@param object jaag.Object
---@param before? jaag.Body the same id before an edit
local function add_body(world, object, before)
  local left, bottom = object.left + (object.static_position and world.pinned_camera or 0), object.bottom
  -- An object that the edit did not move stays where play has put it, or stays destroyed.
  if before and not same_place(before.object, object) then before = nil end
  if before and object.moves and not object.static_position then
    left, bottom = before.left, before.bottom
  end
  local width, height = object.width, object.height
  local body = { object = object, left = left, right = left + width, bottom = bottom, top = bottom + height }
  body.width, body.height, world.bodies[object.id] = width, height, body
  if before then
    body.gone, body.lost = before.gone, before.lost
  end
  if not object.moves then
    body.zone = body
    return grid.add(world.fixed, body, body)
  end
  body.heading = before and before.heading or first_heading(object)
  space.add_mover(world, body)
  table.insert(world.all_movers, body)
  if object.static_position then table.insert(world.pinned, body) end
end

---Makes the level's bodies, or makes them again after an edit. The hero stays where he is.
---@param world jaag.World
---@param level jaag.Level
---@param hero_object jaag.HeroObject
function world_rules.build(world, level, hero_object)
  local hero, before = world.hero, world.bodies
  world.level, world.movement = level, level.movement
  world.bodies, world.fixed, world.movers, world.all_movers, world.pinned = {}, grid.new(), grid.new(), {}, {}
  world.loose, world.next_fall_ms = {}, math.huge
  world.next_input_ms = math.min(world.next_input_ms, world.now_ms + level.movement.frame_rate)

  hero.object, hero.width, hero.height = hero_object, hero_object.width, hero_object.height / (hero.ducking and 2 or 1)
  hero.right, hero.top, hero.last_search, hero.carries = hero.left + hero.width, hero.bottom + hero.height, nil, nil
  local in_view = level.start.left >= 0 and level.start.left < tuning.screen_width
  world.hero_screen_left = in_view and level.start.left or (tuning.screen_width - hero.width) / 2
  world.pinned_camera = world_rules.camera(world)
  space.add_mover(world, hero)

  for _, object in ipairs(level.objects) do
    if object.solid then add_body(world, object, before[object.id]) end
  end
  local touching = {}
  for _, body in ipairs(hero.touching) do
    local now = world.bodies[body.object.id]
    -- An edit that makes something win, lose or vanish takes effect even while he is touching it.
    local trigger = now and now.object.on_intersect
    if trigger and not (trigger.win or trigger.lose or trigger.destroy) then touching[#touching + 1] = now end
  end
  hero.touching, hero.floor = touching, nil
  world_rules.place_hero(world, hero.left, hero.bottom)
end

---@param level jaag.Level
---@param hero_object jaag.HeroObject
---@param events jaag.Event[] where to put them
---@return jaag.World
function world_rules.new(level, hero_object, events)
  local hero = { left = level.start.left, bottom = level.start.bottom, heading = 1, ducking = false, jetting = false }
  hero.jump_ms, hero.jump_vel, hero.touching, hero.loaded_ms = {}, {}, {}, 0
  hero_rules.settle(hero)
  local world = {
    hero = hero,
    bodies = {},
    awake_zone = { bottom = -AWAKE_BELOW_PIXELS, top = AWAKE_ABOVE_PIXELS },
    shots = {},
    shot_path = {},
    shot_targets = {},
    ticks = 0,
    now_ms = 0,
    next_input_ms = level.movement.frame_rate,
    unseen = {},
    points = 0,
    events = events,
  }
  world_rules.build(world, level, hero_object)
  return world
end

---Returns the hero to his start or checkpoint, and all that moves to its place. What was destroyed stays so.
---@param world jaag.World
function world_rules.respawn(world)
  local hero, start = world.hero, world.checkpoint or world.level.start
  for _, body in ipairs(world.all_movers) do
    local object = body.object
    local left = object.left + (object.static_position and world.pinned_camera or 0)
    if body.lost then
      body.gone, body.lost = nil, nil
    end
    if body.left ~= left or body.bottom ~= object.bottom then space.place(world, body, left, object.bottom) end
    body.heading, body.fall_ms = first_heading(object), nil
  end
  world.outcome, world.shots, hero.touching = nil, {}, {}
  hero.heading, hero.ducking, hero.jetting, hero.walking = 1, false, false, false
  hero.height = hero.object.height
  world_rules.place_hero(world, start.left, start.bottom)
  hero_rules.settle(hero)
end

---With a slow `frame_rate` a whole tap can fall between two input ticks, so it is kept for the next.
---@param world jaag.World
---@param held jaag.Held changed in place
---@param acts boolean whether this tick has an input tick
local function keep_taps(world, held, acts)
  local unseen = world.unseen
  held.jump, held.shoot = held.jump or unseen.jump or false, held.shoot or unseen.shoot or false
  unseen.jump, unseen.shoot = held.jump and not acts, held.shoot and not acts
end

---Plays one tick of the host, stopping early if the level is won or lost.
---@param world jaag.World
---@param held jaag.Held
function world_rules.step(world, held)
  local hero, frame_rate, ticks = world.hero, world.movement.frame_rate, world.ticks + 1
  local stop_ms = ticks * 1000 // 60
  local elapsed_ms, next_input_ms = stop_ms - (ticks - 1) * 1000 // 60, world.next_input_ms
  local has_pinned = world.pinned[1]
  if frame_rate > 16 then keep_taps(world, held, next_input_ms <= stop_ms) end

  while not world.outcome do
    local now = hero.next_ms
    if next_input_ms < now then now = next_input_ms end
    if world.next_fall_ms < now then now = world.next_fall_ms end
    if now > stop_ms then break end
    world.now_ms = now
    if hero.next_ms == now then hero_rules.step_phase(world, hero) end
    local is_input_tick = now == next_input_ms
    if is_input_tick and not world.outcome then
      next_input_ms = now + frame_rate
      hero_rules.act(world, hero, held)
      if has_pinned then carry_pinned(world) end
    end
    if world.next_fall_ms == now or (is_input_tick and world.loose[1]) then
      gravity.update_objects(world, is_input_tick)
    end
  end
  world.ticks, world.now_ms, world.next_input_ms = ticks, stop_ms, next_input_ms
  if world.outcome then return end

  local patrols = world.patrols
  for index = 1, #patrols do
    if not patrols[index].gone then patrol.update(world, patrols[index], elapsed_ms) end
  end
  if has_pinned then carry_pinned(world) end
  if world.shots[1] then shots.update(world, elapsed_ms) end
  local scrolled, stride = hero.left - world.awake_left, tuning.awake_stride_pixels
  if scrolled > stride or scrolled < -stride then wake(world) end
end

---Where an object, or "hero", is on the screen, and its size.
---@param world jaag.World
---@param id string
---@return { left: number, top: number, width: number, height: number }
function world_rules.screen_box(world, id)
  local body, object = id == "hero" and world.hero or world.bodies[id], world.level.by_id[id]
  local box = body or object
  local left = box.left - world_rules.camera(world) * (body and 1 or object.parallax or 1)
  return { left = left, top = tuning.screen_height - box.bottom - box.height, width = box.width, height = box.height }
end

return world_rules
