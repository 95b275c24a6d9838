-- `getConfig` and `setConfig`. Places, lives and the level are read from the game as it stands, and written to it.
local fields = require("config.fields")
local hero_rules = require("rules.hero")
local live = require("config.live")
local run_rules = require("rules.run")
local space = require("rules.space")
local stage_rules = require("stage")
local tree = require("config.tree")
local tuning = require("tuning")
local world_rules = require("rules.world")

local scripting = {}

local tidy = tree.tidy

---@param name string of the function, for the error
---@param ... any
---@return jaag.Path
function scripting.path(name, ...)
  local path = { ... }
  for index = 1, select("#", ...) do
    local kind = type(path[index])
    if kind ~= "string" and kind ~= "number" then
      error(("%s: key %d of the path is a %s; expected a string"):format(name, index, kind), 3)
    end
  end
  return path
end

---@param key any
---@return boolean
local function is_place(key) return key == "left" or key == "bottom" end

---The body that a path is about, if it can move and is in the level being played.
---@param world jaag.World
---@param path jaag.Path
---@return jaag.Body?
local function mover_at(world, path)
  local in_arena = path[1] == "levels"
    and tostring(path[2]) == world.level.id
    and path[3] == "objects"
    and path[4] == "arena"
  local body = in_arena and world.bodies[tostring(path[5])]
  return body and body.object.moves and not body.object.static_position and body or nil
end

---Whether a path is about an arena object with gravity, in any level.
---@param design jaag.Design
---@param path jaag.Path
---@return boolean
local function has_gravity(design, path)
  local level = path[1] == "levels" and path[3] == "objects" and path[4] == "arena" and design.by_id[tostring(path[2])]
  local object = level and level.by_id[tostring(path[5])]
  return object and object.has_gravity or false
end

---@param stage jaag.Stage
---@param path jaag.Path
---@return any
function scripting.get(stage, path)
  local run, root = stage.run, stage.config.root
  local world, depth, present = run.world, 0, nil
  local body = mover_at(world, path)
  if path[1] == "playing_level" then
    present = { playing_level = world.level.id }
  elseif path[1] == "hero" then
    depth, present = 1, { left = tidy(world.hero.left), bottom = tidy(world.hero.bottom), lives = run.lives }
    if world.hero.object.has_gravity then
      local phase = world.hero.phase
      present.jumping, present.falling = phase == "jump" or phase == "apex", phase == "fall"
    end
  elseif body then
    local written = tree.get(root, table.move(path, 1, 5, 1, {})).values
    depth, present = 5, {}
    for _, key in ipairs({ "left", "bottom" }) do
      present[key] = tidy((fields.to_number(written[key]) or 0) + (body[key] - body.object[key]))
    end
  end
  if has_gravity(run.design, path) then
    depth, present = 5, present or {}
    present.jumping, present.falling = false, body ~= nil and body.fall_ms ~= nil
  end
  if present and #path == depth + 1 and present[path[#path]] ~= nil then return present[path[#path]] end
  local value = tree.plain(tree.get(root, path))
  return present and #path == depth and fields.merged(value, present) or value
end

---Keeps a copy of a value that a mod sets as it loads, which is before there is a config to set it in.
---@param presets jaag.Preset[]
---@param path jaag.Path
---@param value any
---@return string? problem
function scripting.preset(presets, path, value)
  local done, copy = pcall(tree.from_plain, value, nil, table.concat(path, "."), tuning.most_nesting)
  if not done then return copy end
  presets[#presets + 1] = { path = path, value = tree.plain(copy) }
end

---@param stage jaag.Stage
---@param path jaag.Path
---@param value any
---@return string? problem
function scripting.set(stage, path, value)
  local run = stage.run
  if #path == 2 and path[1] == "hero" and is_place(path[2]) then
    local number, hero = fields.to_number(value), run.world.hero
    local usable = number and math.abs(number) <= tuning.most_coordinate_pixels
    if not usable then return ("hero.%s: expected a number of pixels, found %s"):format(path[2], tostring(value)) end
    world_rules.place_hero(
      run.world,
      path[2] == "left" and number or hero.left,
      path[2] == "bottom" and number or hero.bottom
    )
    return hero_rules.settle(hero)
  end

  local problem = live.write(stage.config, path, value)
  if problem then return problem end
  local design = stage.config.design
  run_rules.redesign(run, design)
  -- These apply even when the config said the same already, because play has moved on from it.
  local body = #path == 6 and is_place(path[6]) and mover_at(run.world, path)
  if body then
    local place = { left = body.left, bottom = body.bottom, [path[6]] = body.object[path[6]] }
    space.place(run.world, body, place.left, place.bottom)
  elseif path[1] == "hero" and path[2] == "lives" then
    run.lives = design.hero.lives
  elseif path[1] == "playing_level" and run.world.level ~= design.first then
    run_rules.enter(run, design.first)
  end
  stage_rules.refresh(stage)
end

return scripting
