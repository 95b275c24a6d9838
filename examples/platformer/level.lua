-- One go at the marsh: the map, the hero, and all that lives there.
local Hero = require("hero")
local Particles = require("particles")
local camera = require("lib.camera")
local class = require("class")
local enemies = require("enemies")
local lights = require("lights")
local props = require("props")
local sky = require("sky")
local sounds = require("sounds")
local tuning = require("tuning")

---The class for each class of object in the map.
local KINDS = {
  beacon = props.Beacon,
  lamp = props.Lamp,
  mushroom = props.Mushroom,
  moth = enemies.Moth,
  snail = enemies.Snail,
  spark = props.Spark,
}

---@class Level
---@field phase "title"|"play"|"lost"|"sunrise"|"won" The player has control only in `play`.
---@field things Thing[]
---@field sparks integer How many of `all_sparks` the hero has taken.
---@field checkpoint { x: number, y: number }
---@field dawn number 0 is night, and 1 is morning.
---@overload fun(): Level
local Level = class()

function Level:init()
  self.map = gfx.tilemap("map/marsh.tmx")
  local width, height = self.map:size()
  local bounds = { x = 0, y = -32, w = width, h = height + 32 }
  self.camera = camera.new({ bounds = bounds, lag = 0.12, deadzone = { w = 32, h = 16 } })
  self.things = {}
  self.sparks, self.all_sparks = 0, 0
  self.seconds = 0
  self.dawn = 0
  self.phase = "play"
  self.particles = Particles()
  self.timers = timer.group()
  -- Embers rise from the flame.
  self.timers:every(0.3, function() self.particles:burst(self.hero.x + 4, self.hero.y - 6, 0xff8c38, 1, 24) end)
  for _, object in ipairs(self.map:objects("things")) do
    if KINDS[object.class] then table.insert(self.things, KINDS[object.class](object)) end
    if object.class == "hero" then self.checkpoint = { x = object.x, y = object.y } end
    if object.class == "spark" then self.all_sparks = self.all_sparks + 1 end
  end
  self.hero = Hero(self.checkpoint.x, self.checkpoint.y)
end

---Stops the clock and brings the morning.
function Level:finish()
  self.phase = "sunrise"
  self.timers:spawn(function()
    self.timers:tween(self, 2.5, { dawn = 1 }, "sine_in_out")
    timer.wait(2)
    self.phase = "won"
  end)
end

---Thorns hurt. So does water, which also sends the hero back to the last lamp.
function Level:check_hazards()
  local hero = self.hero
  local x, y = hero.x + hero.w / 2, hero.y + hero.h / 2
  local tile = self.map:tile("hazards", self.map:cell("hazards", x, y - 3))
  if not tile then return end
  hero:hurt(self)
  if tile.class == "water" then
    self.particles:burst(x, y, 0xc8f4ff, 20, 80)
    audio.play(sounds.splash)
    if hero.hearts > 0 then
      hero.x, hero.y, hero.vx, hero.vy = self.checkpoint.x, self.checkpoint.y, 0, 0
    end
  end
end

---@param dt number
function Level:update(dt)
  self.hero:update(dt, self)
  if self.phase == "play" then
    self.seconds = self.seconds + dt
    self:check_hazards()
  end
  for index = #self.things, 1, -1 do
    local thing = self.things[index]
    thing:update(dt, self)
    if self.phase == "play" and geom.overlap(thing, self.hero) then thing:touch(self) end
    if thing.gone then table.remove(self.things, index) end
  end
  self.particles:update(dt)
  self.camera:follow(self.hero.x + self.hero.facing * 16, self.hero.y - 12)
end

function Level:draw()
  sky.draw(self.dawn)
  self.camera:attach()
  self.map:draw(0, 0, nil, { parallax = true })
  for _, thing in ipairs(self.things) do
    thing:draw()
  end
  self.hero:draw()
  self.particles:draw()
  self.camera:detach()
  lights.draw(gfx.mix(tuning.night, "white", self.dawn), self.camera, function()
    local moon_x, moon_y = self.camera:to_world(sky.moon.x, sky.moon.y)
    lights.add(moon_x, moon_y, 32)
    if self.hero.hearts > 0 then lights.add(self.hero.x + self.hero.w / 2, self.hero.y, tuning.hero_glow) end
    for _, thing in ipairs(self.things) do
      local x, y = thing:centre()
      if thing.glow > 0 then lights.add(x, y, thing.glow) end
    end
  end)
end

return Level
