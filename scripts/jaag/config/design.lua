-- Turns a parsed config into a design: the checked, complete form of it that the rules play.
local animations = require("config.animations")
local fields = require("config.fields")
local movement = require("config.movement")
local objects = require("config.objects")
local report = require("config.report")
local tree = require("config.tree")
local tuning = require("tuning")

local design = {}

---@class jaag.Level
---@field id string
---@field number integer
---@field title? string
---@field music? string
---@field pits? "lose"|"wrap"
---@field objects jaag.Object[] in drawing order
---@field by_id table<string, jaag.Object>
---@field movement jaag.Movement
---@field start { left: number, bottom: number } of the hero
---@field win? jaag.Animation[]
---@field lose? jaag.Animation[]
---@field problem? jaag.Problem why the hero cannot start here

---@class jaag.Design
---@field title? string
---@field hero jaag.HeroObject
---@field levels jaag.Level[]
---@field by_id table<string, jaag.Level>
---@field first jaag.Level
---@field playing_level? string as the config gives it
---@field sounds table<string, string> by event
---@field points_image? string
---@field card? "plain"|"airmail"
---@field warnings jaag.Warnings
---@field uses jaag.Use[]

local SOUNDS = {}
for event in ("jump land jet shoot hit win lose game_over victory"):gmatch("%S+") do
  SOUNDS[event] = fields.sound
end

---@type jaag.Schema
local TOP = {
  title = fields.text,
  hero = fields.node,
  playing_level = fields.text,
  frame_rate = fields.interval,
  movement = movement.read,
  levels = fields.node,
  music = fields.sound,
  sounds = fields.map(SOUNDS),
  points_image = fields.image,
  card = function(value, node, key)
    if value ~= "plain" and value ~= "airmail" then fields.expected(value, node, key, '"plain" or "airmail"') end
    return value
  end,
}

---@type jaag.Schema
local LEVEL = {
  title = fields.text,
  music = fields.sound,
  hero = fields.map(objects.HERO_START),
  movement = movement.read,
  objects = fields.node,
  win = function(value, ...) return value and fields.node(value, ...) or nil end,
  lose = function(value, ...) return value and fields.node(value, ...) or nil end,
  pits = function(value, node, key)
    if value ~= "lose" and value ~= "wrap" then fields.expected(value, node, key, '"lose" or "wrap"') end
    return value
  end,
}

---@param node jaag.Node
---@param top table what the top of the config says
---@param hero jaag.HeroObject
---@param reading jaag.Reading
---@return jaag.Level
local function read_level(node, top, hero, reading)
  local given = fields.read(node, LEVEL, reading)
  local start, start_node = given.hero or hero, given.hero and node.values.hero or top.hero
  ---@type jaag.Level
  local level = {
    id = tostring(node.name),
    number = 0,
    title = given.title,
    music = given.music or top.music,
    pits = given.pits,
    objects = {},
    by_id = {},
    movement = movement.complete(
      top.frame_rate or tuning.defaults.frame_rate,
      top.movement or {},
      given.movement or {}
    ),
    start = { left = start.left or 0, bottom = start.bottom or 0, in_relation = start.in_relation },
  }
  if given.objects then objects.read_layers(given.objects, level, reading) end
  level.win = given.win and animations.read(given.win, level, reading)
  level.lose = given.lose and animations.read(given.lose, level, reading)

  -- A config written to play one level may hold others that lack the object which the hero starts by. That is only
  -- an error for the level being played.
  local related, problem = pcall(objects.relate, level.start, start_node, level)
  if not related and type(problem) ~= "table" then error(problem, 0) end
  if not related then level.problem = problem end
  return level
end

---@param level jaag.Level
---@return boolean
local function has_goal(level)
  for _, object in ipairs(level.objects) do
    if object.solid and object.on_intersect and object.on_intersect.win then return true end
  end
  return false
end

---Raises a `jaag.Problem` if the config cannot be played; see `report.try`.
---@param root jaag.Node
---@return jaag.Design
function design.read(root)
  local reading = fields.reading()
  local top = fields.read(root, TOP, reading)
  ---@param key string
  ---@param mend string
  local function missing(key, mend)
    for _, warning in ipairs(reading.warnings) do
      if warning.node == root and warning.message:find(report.quote(key), 1, true) then error(warning, 0) end
    end
    report.fail(root, key, "missing; " .. mend)
  end
  if not top.hero then missing("hero", "add hero: { left: 600, bottom: 100, color: 'teal' }") end
  local hero = objects.read_hero(top.hero, reading)
  if not top.levels then missing("levels", "add levels: { first: { objects: { arena: {} } } }") end
  objects.refuse_repeats(top.levels, "level")

  local levels, by_id = {}, {}
  for _, id in ipairs(tree.keys(top.levels)) do
    local value = top.levels.values[id]
    if value ~= tree.NULL then
      local level = read_level(fields.node(value, top.levels, id, reading), top, hero, reading)
      level.number = #levels + 1
      levels[level.number], by_id[id] = level, level
    end
  end
  if #levels == 0 then report.fail(root, "levels", "empty; a game needs at least one level") end

  local first, wanted = levels[1], top.playing_level
  if wanted then first = by_id[wanted] end
  if not first then
    report.fail(
      root,
      "playing_level",
      "no level " .. report.quote(wanted) .. report.hint(wanted, tree.keys(top.levels))
    )
  end
  if first.problem then error(first.problem, 0) end
  for number = first.number + 1, #levels do
    local problem = levels[number].problem
    if problem then report.warn(reading.warnings, problem.node, problem.key, problem.message) end
  end
  for number = first.number, #levels do
    if not has_goal(levels[number]) then
      local message = "cannot be won; give on_intersect: { win: true } to an arena object with a width and a height"
      report.warn(reading.warnings, top.levels, levels[number].id, message)
    end
  end

  return {
    title = top.title,
    hero = hero,
    levels = levels,
    by_id = by_id,
    first = first,
    playing_level = wanted,
    sounds = top.sounds or {},
    points_image = top.points_image,
    card = top.card,
    warnings = reading.warnings,
    uses = reading.uses,
  }
end

return design
