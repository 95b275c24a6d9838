-- Turns the keys, a pad and the pointer into steps and punches.
local field = require("rules.field")
local tuning = require("tuning")

local steering = {}

local REPEAT_TICKS = 9 -- between punches, while the button is held
local BODY_SHARE = 0.45 -- how far up his body the pointer holds him

---@class haddock.Steering
---@field x integer the pointer, as last seen
---@field y integer
---@field pointing boolean whether he follows it, which he does from its next move until a key is used
---@field held_ticks? integer since the punch button went down

---@return haddock.Steering
function steering.new()
  local x, y = input.mouse()
  return { x = x, y = y, pointing = false }
end

---@param negative string
---@param positive string
---@return integer
local function direction(negative, positive)
  return (input.held(positive) and 1 or 0) - (input.held(negative) and 1 or 0)
end

---@param self haddock.Steering
---@param captain haddock.Captain
---@return number dx in steps
---@return number dy
function steering.walk(self, captain)
  local x, y = input.mouse()
  if x ~= self.x or y ~= self.y or input.pressed("mouse:left") then
    self.x, self.y, self.pointing = x, y, true
  end
  local dx, dy = direction("left", "right"), direction("up", "down")
  if dx ~= 0 or dy ~= 0 then self.pointing = false end
  if not self.pointing then return dx, dy end

  local grounds, speed = tuning.grounds, tuning.captain.speed
  local feet_y = y + BODY_SHARE * tuning.captain.h * field.scale(y)
  dx = math.max(grounds.left, math.min(grounds.right, x)) - captain.x
  dy = math.max(grounds.back, math.min(grounds.front, feet_y)) - captain.y
  if math.abs(dx) + math.abs(dy) < 1 then return 0, 0 end
  return dx / speed, dy / speed
end

---Whether he punches on this tick. The press that started the game is still held, and does not count.
---@param self haddock.Steering
---@return boolean
function steering.punch(self)
  if input.pressed("attack") or input.pressed("mouse:left") then
    self.held_ticks = 0
  elseif self.held_ticks and (input.held("attack") or input.held("mouse:left")) then
    self.held_ticks = self.held_ticks + 1
  else
    self.held_ticks = nil
  end
  return self.held_ticks ~= nil and self.held_ticks % REPEAT_TICKS == 0
end

return steering
