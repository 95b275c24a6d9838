-- What the hero is glad to meet: sparks, lamps, mushrooms and the beacon.
local Thing = require("thing")
local art = require("art")
local class = require("class")
local sounds = require("sounds")
local tuning = require("tuning")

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

---Once lit, it is where the hero comes back to. Lighting it fills the hero's hearts.
---@class Lamp: Thing
---@field lit boolean
local Lamp = class(Thing)

---@param object MapObject
function Lamp:init(object)
  Thing.init(self, object)
  self.lit = false
end

---@param level Level
function Lamp:touch(level)
  if self.lit then return end
  self.lit = true
  level.checkpoint = { x = self.x + 2, y = self.y }
  level.hero.hearts = tuning.hearts
  level.particles:burst(self.x + 6, self.y + 6, 0xffdc68, 16, 60)
  timer.tween(self, 0.6, { glow = tuning.lamp_glow }, "back_out")
  audio.play(sounds.lamp)
end

function Lamp:draw()
  gfx.rect_fill(self.x + 5, self.y + 10, 2, self.h - 10, 0x9078b8)
  gfx.rect_fill(self.x + 3, self.y + self.h - 2, 6, 2, 0x9078b8)
  gfx.draw(art.lamp:frame(self.lit and 2 or 1), self.x, self.y)
end

---Bounces a hero who lands on it.
---@class Mushroom: Thing
---@field squash number
local Mushroom = class(Thing)

---@param object MapObject
function Mushroom:init(object)
  Thing.init(self, object)
  self.glow, self.squash = 22, 0
end

---@param level Level
function Mushroom:touch(level)
  if level.hero.vy <= 0 then return end
  level.hero:launch(tuning.mushroom_bounce)
  self.squash = 6
  timer.tween(self, 0.6, { squash = 0 }, "elastic_out")
  audio.play(sounds.boing)
end

function Mushroom:draw()
  local options = { w = 16 + self.squash, h = 10 - self.squash, origin = { x = 8, y = 10 } }
  gfx.draw(art.mushroom:frame(1), self.x + self.w / 2, self.y + self.h, options)
end

---The goal. Its tower is in the map's scenery, and its fire is drawn on top.
---@class Beacon: Thing
local Beacon = class(Thing)

---@param level Level
function Beacon:touch(level)
  level:finish()
  level.particles:burst(self.x + self.w / 2, self.y, 0xffdc68, 60, 130)
  level.camera:shake(3, 0.6)
  timer.tween(self, 0.8, { glow = 120 }, "back_out")
  audio.play(sounds.beacon)
end

function Beacon:draw()
  local size = self.glow / 6.6
  gfx.draw(art.flame:at(self.age), self.x + self.w / 2, self.y - 3, { w = size, origin = { x = 3, y = 6 } })
  gfx.rect_fill(self.x - 1, self.y - 4, self.w + 2, 2, 0xc98a54)
  gfx.rect_fill(self.x + 2, self.y - 2, self.w - 4, 2, 0x8a5240)
end

return { Spark = Spark, Lamp = Lamp, Mushroom = Mushroom, Beacon = Beacon }
