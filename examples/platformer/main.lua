-- Wick: a small platformer. Open map/marsh.tmx in Tiled, or any file here in an editor, and save while it runs.
local scenes = require("lib.scenes")
local screens = require("screens")
local sounds = require("sounds")

function _init()
  scenes.switch(screens.title)
  audio.music(sounds.tune)
end

function _update(dt) scenes.update(dt) end

function _draw() scenes.draw() end

function _invariant()
  local level = scenes.top().level --[[@as Level]]
  local hero = level.hero
  assert(hero.hearts >= 0 and (hero.hearts == 0) == (level.phase == "lost"), "the hearts do not match the phase")
  assert(level.phase == "lost" or hero.y < select(2, level.map:size()), "the hero fell out of the map")
  local column, row = level.map:cell("ground", hero.x + hero.w / 2, hero.y + hero.h / 2)
  local tile = level.map:tile("ground", column, row)
  assert(not tile or tile.class == "plank", "the hero is inside a wall")
end
