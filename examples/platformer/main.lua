local Level = require("level")
local hud = require("hud")

local level

function _init() level = Level() end

function _update(dt) level:update(dt) end

function _draw()
  level:draw()
  hud.draw(level)
end
