-- One go at a game: its lives, its score, and the way from level to level.
local contact = require("rules.contact")
local cutscene = require("rules.cutscene")
local space = require("rules.space")
local world_rules = require("rules.world")

local run_rules = {}

local ENDLESS = -1

---@class jaag.Run
---@field design jaag.Design
---@field world jaag.World
---@field lives integer
---@field banked_points integer from the levels before this one
---@field played_ticks integer
---@field cutscene? jaag.Cutscene
---@field result? "won"|"over"
---@field problem? jaag.Problem why play cannot go on until the config is mended
---@field events jaag.Event[]

---Starts a level, or sets `run.problem` if the hero cannot start there.
---@param run jaag.Run
---@param level jaag.Level
function run_rules.enter(run, level)
  run.problem = level.problem
  if run.problem then return end
  run.world, run.cutscene, run.result = world_rules.new(level, run.design.hero, run.events), nil, nil
end

---@param design jaag.Design
---@return jaag.Run
function run_rules.new(design)
  local run = { design = design, lives = design.hero.lives, banked_points = 0, played_ticks = 0, events = {} }
  run_rules.enter(run, design.first)
  return run
end

---Tries the level that ended the game again, with full lives and the points from before it.
---@param run jaag.Run
function run_rules.retry(run)
  run_rules.enter(run, run.world.level)
  run.lives = run.design.hero.lives
end

---@param run jaag.Run
---@return integer
function run_rules.points(run) return run.banked_points + run.world.points end

---@param run jaag.Run
local function conclude(run)
  local world = run.world
  local next_level = run.design.levels[world.level.number + 1]
  if world.outcome == "win" and next_level then
    run_rules.enter(run, next_level)
    if not run.problem then run.banked_points = run.banked_points + world.points end
  elseif world.outcome == "win" then
    run.result = "won"
    contact.announce(world, "victory", world.hero)
  elseif run.lives == 0 then
    run.result = "over"
    contact.announce(world, "game_over", world.hero)
  else
    run.cutscene = nil
    world_rules.respawn(world)
    contact.announce(world, "respawn", world.hero)
  end
end

---Plays one tick.
---@param run jaag.Run
---@param held jaag.Held
function run_rules.step(run, held)
  if run.result then return end
  local world, scene = run.world, run.cutscene
  if scene then
    scene.ticks = scene.ticks + 1
  else
    run.played_ticks = run.played_ticks + 1
    world_rules.step(world, held)
    if not world.outcome then return end
    if world.outcome == "lose" and run.lives > 0 then run.lives = run.lives - 1 end
    contact.announce(world, world.outcome, world.hero)
    world.hero.stride, world.shots = 0, {}
    scene = cutscene.start(world, world.level[world.outcome] or {})
    run.cutscene = scene
  end
  if cutscene.finished(scene) then conclude(run) end
end

---Plays on with an edited design. Only what the edit touched changes.
---@param run jaag.Run
---@param design jaag.Design
function run_rules.redesign(run, design)
  local before, playing = run.design, run.world.level
  run.design, run.problem = design, nil
  if design.hero.lives ~= before.hero.lives then run.lives = design.hero.lives end
  local level = design.by_id[playing.id]
  -- A new id in the same place in the list is a level that has been renamed.
  local renamed = design.levels[playing.number]
  if not level and renamed and not before.by_id[renamed.id] then level = renamed end
  if not level or (design.playing_level ~= before.playing_level and design.first ~= level) then
    run_rules.enter(run, design.first)
  else
    world_rules.build(run.world, level, design.hero)
  end
end

---Raises an error if the rules have reached a state that they never should.
---@param run jaag.Run
function run_rules.check(run)
  local hero = run.world.hero
  assert(run.lives >= ENDLESS, "the hero has fewer than no lives")
  assert(hero.left - hero.left == 0 and hero.bottom - hero.bottom == 0, "the hero is at no finite place")
  assert(math.abs(hero.top - hero.bottom - hero.height) < 1e-3, "the hero's box is not his height")
  assert((hero.phase == nil) == (hero.next_ms == math.huge), "the hero's phase has no next step")
  assert(space.overlap(hero, hero.zone, 0), "the hero has left his zone")
  for _, other in ipairs(hero.embedded and {} or hero.near) do
    local inside = other.zone == other and not other.gone and space.overlap(hero, other, 1e-3)
    if inside then error("the hero has passed into " .. other.object.id) end
  end
end

return run_rules
