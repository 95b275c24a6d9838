local Hero = require("hero")
local camera = require("lib.camera")
local sky = require("sky")

local player, map, view

function _init()
  map = gfx.tilemap("map/marsh.tmx")
  player = Hero(68, 100)
  view = camera.new({ bounds = map:bounds(), lag = 0.15 })
end

function _update(dt)
  player:update(dt, map)
  view:follow(player)
end

function _draw()
  sky.draw()
  view:attach()
  map:draw(0, 0, nil, { parallax = true })
  player:draw()
  view:detach()
end
