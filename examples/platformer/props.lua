-- What the hero is glad to meet: sparks, lamps, mushrooms and the beacon.
local Thing = require("thing")
local art = require("art")
local class = require("class")
local sounds = require("sounds")

---@class Spark: Thing
local Spark = class(Thing)

---@param object MapObject
function Spark:init(object)
  Thing.init(self, object)
  self.glow = 13
end

---@param level Level
function Spark:touch(level)
  self.gone = true
  level.sparks = level.sparks + 1
  level.particles:burst(self.x + 4, self.y + 4, 0xffdc68, 8, 50)
  audio.play(sounds.spark)
end

function Spark:draw()
  local phase = self.age + self.x / 40
  gfx.draw(art.spark:at(phase), self.x, self.y + math.sin(phase * 3) * 1.5)
end

return { Spark = Spark }
