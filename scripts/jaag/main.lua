-- JaaG plays a side-scroller that is written as one config file. config/ reads it, rules/ plays it, view/ draws it.
-- luacheck: globals getConfig setConfig
local ending = require("view.ending")
local hud = require("view.hud")
local run_rules = require("rules.run")
local scene = require("view.scene")
local scripting = require("scripting")
local stage_rules = require("stage")
local tree = require("config.tree")

---@type jaag.Stage
local stage
---@type jaag.Preset[]
local presets = {}

---@diagnostic disable: lowercase-global

---Reads the live config by path: `getConfig("movement", "jump", "start_vel")`. A map or list comes as a copy.
---@param ... string|integer
---@return any
function getConfig(...)
  local path = scripting.path("getConfig", ...)
  if stage then return scripting.get(stage, path) end
  return tree.plain(tree.get(stage_rules.load(presets).root, path))
end

---Writes the live config by path, at once: `setConfig("gold", "hero", "color")`. Nil removes a key.
---@param value any
---@param ... string|integer
function setConfig(value, ...)
  local path = scripting.path("setConfig", ...)
  if #path == 0 then error('setConfig: expected a value and then its path, as in setConfig(3, "hero", "lives")', 2) end
  local problem
  if stage then
    problem = scripting.set(stage, path, value)
  else
    problem = scripting.preset(presets, path, value)
  end
  if problem then error("setConfig: " .. problem, 2) end
end

-- The config is read here and in `_reload`, not as this file loads, so that saving any other file never parses it.
function _init() stage = stage_rules.new(stage_rules.load(presets)) end

---@param paths string[]
function _reload(paths)
  if stage then stage_rules.reload(stage, presets, paths) end
end

function _update()
  if hud.pause:update() then return end
  if stage.run.result then return ending.update() end
  stage_rules.update(stage)
  if stage.run.result then ending.open(stage) end
end

function _draw()
  scene.draw(stage)
  hud.draw(stage)
  if stage.run.result then ending.draw(stage) end
  hud.pause:draw()
  if stage.failure then hud.draw_failure(stage.failure) end
end

function _invariant() run_rules.check(stage.run) end
