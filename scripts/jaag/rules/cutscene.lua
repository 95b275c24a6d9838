-- The animation that plays when a level is won or lost. Its targets are worked out once, as it starts.
local animations = require("config.animations")
local eases = require("config.eases")
local target = require("config.target")
local tuning = require("tuning")
local world_rules = require("rules.world")

local cutscene = {}

---@class jaag.Actor
---@field id string
---@field wait number
---@field speed number
---@field ease string
---@field start table<string, number> each property's value before the animation
---@field tracks table<string, { at: number, value: number }[]>

---@class jaag.Cutscene
---@field actors jaag.Actor[]
---@field by_id table<string, jaag.Actor>
---@field ticks integer
---@field length_ms number

---@param world jaag.World
---@param animation jaag.Animation
---@return jaag.Actor
local function cast(world, animation)
  local box = world_rules.screen_box(world, animation.id)
  local start, tracks = { left = box.left, top = box.top, opacity = 1, ["z-index"] = 0 }, {}
  local function measure(id, what) return world_rules.screen_box(world, id)[what] end
  for property, stops in pairs(animation.tracks) do
    tracks[property] = {}
    for index, stop in ipairs(stops) do
      local value = target.evaluate(stop.target, start[property], measure)
      -- Dividing by a width of 0 gives no place to go to.
      local usable = math.abs(value) <= tuning.most_coordinate_pixels
      tracks[property][index] = { at = stop.at, value = usable and value or start[property] }
    end
  end
  local id, wait, speed, ease = animation.id, animation.wait, animation.speed, animation.ease
  return { id = id, wait = wait, speed = speed, ease = ease, start = start, tracks = tracks }
end

---@param world jaag.World
---@param list jaag.Animation[]
---@return jaag.Cutscene
function cutscene.start(world, list)
  local scene = { actors = {}, by_id = {}, ticks = 0, length_ms = 0 }
  for index, animation in ipairs(list) do
    local actor = cast(world, animation)
    scene.actors[index], scene.by_id[actor.id] = actor, actor
    scene.length_ms = math.max(scene.length_ms, actor.wait + actor.speed)
  end
  return scene
end

---@param scene jaag.Cutscene
---@return boolean
function cutscene.finished(scene) return scene.ticks * 1000 / 60 >= scene.length_ms end

---An actor's left, top, opacity and z-index now. A property keeps its value after its last keyframe.
---@param scene jaag.Cutscene
---@param actor jaag.Actor
---@return table<string, number>
function cutscene.pose(scene, actor)
  local elapsed_ms = scene.ticks * 1000 / 60 - actor.wait
  if elapsed_ms < 0 then return actor.start end
  local progress, pose = elapsed_ms < actor.speed and elapsed_ms / actor.speed or 1, {}
  for _, property in ipairs(animations.PROPERTIES) do
    local from, value = 0, actor.start[property]
    for _, stop in ipairs(actor.tracks[property] or {}) do
      if stop.at > progress then
        value = value + (stop.value - value) * eases[actor.ease]((progress - from) / (stop.at - from))
        break
      end
      from, value = stop.at, stop.value
    end
    pose[property] = value
  end
  return pose
end

return cutscene
