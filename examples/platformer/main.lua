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
