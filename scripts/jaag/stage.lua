-- Holds a config and the run that plays it, and keeps the art, the bindings and the music in step with both.
local art = require("view.art")
local config_source = require("source")
local controls = require("controls")
local effects = require("view.effects")
local live = require("config.live")
local media = require("media")
local pointer = require("pointer")
local report = require("config.report")
local run_rules = require("rules.run")
local sounds = require("sounds")
local tree = require("config.tree")

local stage_rules = {}

---@class jaag.Stage
---@field config jaag.Config
---@field run jaag.Run
---@field media jaag.Media
---@field art jaag.Art
---@field dressed? jaag.World the one that `art` was made for
---@field effects jaag.Effect[]
---@field warned table<string, boolean>
---@field voices Voice[] the effects that may still be sounding
---@field advice? string another command, if this one has probably missed the game or its media
---@field failure? jaag.Failure of the last save, while the config from before it plays on

---Loads the config, or raises its placed error.
---@param presets jaag.Preset[]
---@return jaag.Config
function stage_rules.load(presets)
  local config, failure = live.load(config_source.find(), presets)
  return config or error(failure and failure.text, 0)
end

---Loads the media, and gives the warnings that are new since the last time.
---@param stage jaag.Stage
local function load_media(stage)
  local config, warned = stage.config, {}
  local loaded, media_warnings = media.load(config.design.uses, config.source.path)
  stage.media = loaded
  for _, warnings in ipairs({ config.design.warnings, media_warnings }) do
    for _, warning in ipairs(warnings) do
      local identity = tree.path(warning.node, warning.key) .. warning.message
      if not stage.warned[identity] then warn(report.place(config.source, warning).text) end
      warned[identity] = true
    end
    if warnings.left_out then
      local more = ("%s: and %d more warnings"):format(config.source.path, warnings.left_out)
      if not stage.warned[more] then warn(more) end
      warned[more] = true
    end
  end
  local advice = config_source.advice(config.source, loaded.lacks_files)
  if advice and advice ~= stage.advice then warn(advice) end
  stage.warned, stage.advice = warned, advice
end

---Tells one game from another, for its records and its controls.
---@param stage jaag.Stage
---@return string
function stage_rules.game_name(stage)
  return stage.config.source.path .. " " .. report.quote(stage.run.design.levels[1].id)
end

---@param stage jaag.Stage
local function dress(stage)
  local world = stage.run.world
  if stage.dressed ~= world then stage.effects = {} end
  stage.dressed, stage.art = world, art.prepare(world.level, stage.run.design, stage.media)
  controls.bind(world.level, stage.run.design.levels)
  input.profile(stage.config.source.path ~= config_source.SAMPLE and stage_rules.game_name(stage) or nil)
  sounds.music(stage)
end

---@param config jaag.Config
---@return jaag.Stage
function stage_rules.new(config)
  local stage = { config = config, run = run_rules.new(config.design), warned = {}, voices = {} }
  load_media(stage)
  dress(stage)
  return stage
end

---Brings everything up to date with `stage.config` and the files.
---@param stage jaag.Stage
function stage_rules.refresh(stage)
  if stage.run.design ~= stage.config.design then run_rules.redesign(stage.run, stage.config.design) end
  load_media(stage)
  dress(stage)
end

---Reads the config again. If it is broken, the one from before plays on.
---@param stage jaag.Stage
---@param presets jaag.Preset[]
---@param paths string[] the files that were saved
function stage_rules.reload(stage, presets, paths)
  -- Finding the media again is most of the work, and no other Lua has a say in that.
  local only_code = #paths == 1 and paths[1]:find("%.lua$") and paths[1] ~= "media.lua"
  if only_code and not stage.failure and not live.is_stale(stage.config, presets) then return dress(stage) end
  local found, source = pcall(config_source.find)
  local config, failure = nil, { text = tostring(source) } ---@type jaag.Config?, jaag.Failure?
  if found then
    config, failure = live.load(source, presets, stage.config)
  end
  if failure and not (stage.failure and stage.failure.text == failure.text) then warn(failure.text) end
  stage.config, stage.failure = config or stage.config, failure
  stage_rules.refresh(stage)
end

---Plays one tick.
---@param stage jaag.Stage
function stage_rules.update(stage)
  local run = stage.run
  run_rules.step(run, controls.read(run.world))
  if run.problem then error(report.place(stage.config.source, run.problem).text, 0) end
  if run.world ~= stage.dressed then dress(stage) end
  if run.world.hero.jetting and not run.cutscene then sounds.jet(stage) end
  local events = run.events
  for index = 1, #events do
    sounds.hear(stage, events[index])
    effects.add(stage.effects, events[index])
    events[index] = nil
  end
end

---Starts the whole game again, or with `same_level` only the level that ended it.
---@param stage jaag.Stage
---@param same_level boolean
function stage_rules.restart(stage, same_level)
  sounds.stop(stage)
  pointer.let_go()
  if same_level then
    run_rules.retry(stage.run)
  else
    stage.run = run_rules.new(stage.config.design)
  end
  dress(stage)
end

return stage_rules
