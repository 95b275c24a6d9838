-- Draws the level: what the camera can see, in the config's order, with the hero last.
local cutscene = require("rules.cutscene")
local effects = require("view.effects")
local grid = require("rules.grid")
local paint = require("view.paint")
local tuning = require("tuning")
local world_rules = require("rules.world")

local scene = {}

local floor = math.floor
local HERO_ORDER = math.maxinteger

---The camera, in whole pixels. Three input ticks fall in one frame and four in the next, which would judder, so the
---view spreads each step over the time until the next.
---@param world jaag.World
---@return number
local function camera_of(world)
  local frame_rate, camera = world.movement.frame_rate, world_rules.camera(world)
  if frame_rate <= 16 then
    local to_come = (world.next_input_ms - world.ticks * 1000 / 60) / frame_rate
    camera = camera - world.hero.stride * math.max(0, to_come)
  end
  return floor(camera + 0.5)
end

---The picture for what the hero is doing, or the nearest that the config has.
---@param hero jaag.Hero
---@param sprites table<table, jaag.Sprite>
---@param has_jet boolean
---@return jaag.Picture?
---@return string? name
local function hero_picture(hero, sprites, has_jet)
  local images, leftwards = hero.object.images or {}, hero.heading < 0
  local choices = {
    hero.ducking and "duck",
    hero.jetting and "jet",
    hero.phase ~= nil and has_jet and "glide",
    hero.phase ~= nil and "jump",
    hero.walking and (leftwards and "left" or "right") or false,
    hero.walking and hero.object.mirror and "right" or false,
    "still",
    not hero.object.image and (leftwards and "left" or "right"),
    not hero.object.image and (leftwards and "right" or "left"),
  }
  for _, name in ipairs(choices) do
    if name and sprites[images[name]] then return images[name], name end
  end
end

---@param stage jaag.Stage
---@param x integer
---@param y integer
---@param alpha number
local function draw_hero(stage, x, y, alpha)
  local hero, sprites = stage.run.world.hero, stage.art.sprites
  local object, w, h = hero.object, floor(hero.width + 0.5), floor(hero.height + 0.5)
  local picture, name = hero_picture(hero, sprites, stage.run.world.movement.actions.jet ~= nil)
  local flip = object.mirror and hero.heading < 0 and name ~= "left"
  paint.object(stage, object, not picture and sprites[object] or nil, x, y, w, h, alpha, flip)
  if picture then
    local width, height = floor((picture.width or w) + 0.5), floor((picture.height or object.height) + 0.5)
    if hero.ducking and not (name == "duck" and picture.height) then height = height // 2 end
    paint.sprite(
      sprites[picture],
      x + (w - width) // 2,
      y + h - height,
      width,
      height,
      alpha,
      flip,
      object.color ~= nil,
      stage.run.cutscene ~= nil
    )
  end
  if y + h < 0 and not stage.run.cutscene then
    local arrow = { x + w / 2, 56, x + w / 2 + 12, 74, x + w / 2 - 12, 74 }
    gfx.polygon_fill(arrow, 0xffffff)
    gfx.polygon(arrow, 0x222222, 2)
  end
end

---The drawing orders of the objects that may be in view, sorted, and the poses of those being animated.
---@param stage jaag.Stage
---@param camera number
---@return integer[]
---@return table<integer, table<string, number>>
local function in_view(stage, camera)
  local world, playing, orders, poses = stage.run.world, stage.run.cutscene, { HERO_ORDER }, {}
  for _, actor in ipairs(playing and playing.actors or {}) do
    local object = world.level.by_id[actor.id]
    local order = object and object.order or actor.id == "hero" and HERO_ORDER
    if order then
      poses[order] = cutscene.pose(playing --[[@as jaag.Cutscene]], actor)
    end
    if object then orders[#orders + 1] = order end
  end
  for _, object in ipairs(grid.along(stage.art.scenery, camera)) do
    local x = object.left - camera * (object.parallax or 1)
    local seen = x < tuning.screen_width and x + object.width > 0 or object.text
    if seen and not poses[object.order] then orders[#orders + 1] = object.order end
  end
  for _, body in ipairs(world.awake) do
    local seen = body.left < camera + tuning.screen_width and body.right > camera and body.bottom < tuning.screen_height
    if seen and body ~= world.hero and not poses[body.object.order] then orders[#orders + 1] = body.object.order end
  end
  table.sort(orders)
  if playing then
    table.sort(
      orders,
      function(a, b) return (poses[a] and poses[a]["z-index"] or 0) < (poses[b] and poses[b]["z-index"] or 0) end
    )
  end
  return orders, poses
end

---@param stage jaag.Stage
---@param object jaag.Object
---@param camera number
---@param pose? table<string, number>
local function draw_object(stage, object, camera, pose)
  local world = stage.run.world
  local body = object.solid and world.bodies[object.id]
  if body and body.gone then return end
  local box = body or object
  local left, top, alpha = box.left - camera, tuning.screen_height - box.bottom - box.height, 1
  if pose then
    left, top, alpha = pose.left, pose.top, math.min(pose.opacity, 1)
    if alpha <= 0 then return end
  elseif body and object.static_position then
    left = box.left - world.pinned_camera
  elseif object.parallax then
    left = box.left - camera * object.parallax
  end
  -- Each edge is rounded by itself, so that neighbours with fractional sizes leave no seam.
  local x, y = floor(left + 0.5), floor(top + 0.5)
  local w, h = floor(left + box.width + 0.5) - x, floor(top + box.height + 0.5) - y
  local flip = body and object.patrol and not object.patrol.vertical and body.heading < 0
  paint.object(stage, object, stage.art.sprites[object], x, y, w, h, alpha, flip)
end

---@param stage jaag.Stage
---@param camera number
local function draw_shots(stage, camera)
  local gun = stage.run.world.movement.shoot
  local sprite = stage.art.sprites[gun]
  local color = stage.media.color[gun.color] or not sprite and tuning.defaults.shot.color
  for _, shot in ipairs(stage.run.world.shots) do
    local x, y = shot.left - camera, tuning.screen_height - shot.top
    if color then gfx.rect_fill(x, y, gun.width, gun.height, color, gun.height / 2) end
    if sprite then paint.sprite(sprite, x, y, gun.width, gun.height, 1, shot.heading < 0) end
  end
end

---Whether an object paints the whole screen with a solid colour.
---@param stage jaag.Stage
---@param object? jaag.Object
---@return boolean
local function covers_screen(stage, object)
  if not (object and object.static_position) or object.solid or stage.run.cutscene then return false end
  local color = stage.media.color[object.color]
  local wide = object.left <= 0 and object.left + object.width >= tuning.screen_width
  local tall = object.bottom <= 0 and object.bottom + object.height >= tuning.screen_height
  return color and color <= 0xffffff and wide and tall or false
end

---@param stage jaag.Stage
function scene.draw(stage)
  local world = stage.run.world
  local camera, hero, objects = camera_of(world), world.hero, world.level.objects
  local orders, poses = in_view(stage, camera)
  if not covers_screen(stage, objects[orders[1]]) then gfx.clear(tuning.page_color) end
  for _, order in ipairs(orders) do
    local pose = poses[order]
    if order ~= HERO_ORDER then
      draw_object(stage, objects[order], camera, pose)
    elseif not pose then
      draw_hero(stage, floor(world.hero_screen_left + 0.5), floor(tuning.screen_height - hero.top + 0.5), 1)
    elseif pose.opacity > 0 then
      draw_hero(stage, floor(pose.left + 0.5), floor(pose.top + 0.5), math.min(pose.opacity, 1))
    end
  end
  draw_shots(stage, camera)
  effects.draw(stage.effects, camera)
end

return scene
