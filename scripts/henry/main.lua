-- Henry, a memory game of sounds. Buttons tell the toy what was pressed, the toy applies the rules, and the view draws
-- the result. Try editing a sound in pool/ or a colour in view/style.lua while you play.
local panel = require("panel")
local rules = require("rules")
local scenes = require("lib.scenes")
local toy = require("toy")
local view = require("view")

-- The one screen. The About dialog is pushed over it, which also holds the robot back.
local screen = {}

function screen.update()
  toy.update()
  panel.update()
end

function screen.draw()
  view.draw_behind()
  panel.draw()
  view.draw_in_front()
end

function _init()
  toy.load()
  panel.lay_out()
  view.paint_scenery()
  scenes.switch(screen)
end

function _update(dt) scenes.update(dt) end

function _draw() scenes.draw() end

function _reload()
  toy.follow_edit()
  panel.lay_out()
  view.paint_scenery()
end

function _invariant() rules.check(toy.round) end
