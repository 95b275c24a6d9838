-- The base class of all that the map's object layer puts in a level.
local class = require("class")

---@class Thing: Box
---@field age number Seconds since it was made.
---@field glow number The radius of its light.
---@field draw fun(self: Thing)
---@field touch fun(self: Thing, level: Level) Called in each tick in which the hero overlaps it.
---@field gone boolean Once this is set, the level drops it.
local Thing = class()

---@param object MapObject
function Thing:init(object)
  self.x, self.y, self.w, self.h = object.x, object.y, object.w, object.h
  self.age = 0
  self.glow = 0
  self.gone = false
end

---@return number x
---@return number y
function Thing:centre() return self.x + self.w / 2, self.y + self.h / 2 end

---@param dt number
---@param _level? Level
function Thing:update(dt, _level) self.age = self.age + dt end

return Thing
