-- What all the rules share: perspective, touching, time, and telling the screen what happened.
local tuning = require("tuning")

local field = {}

---Anything in the grounds. Its box is `w` wide and `h` high, with `x, y` in the middle of the bottom edge.
---@class haddock.Body
---@field x number
---@field y number
---@field w number
---@field h number

---Something that happened on this tick, for sounds and flourishes. The rules never read these.
---@class haddock.Event
---@field name string
---@field x number
---@field y number
---@field tick integer
---@field subject? table the enemy, bottle or treasure concerned

---@param seconds number
---@return integer ticks at least one
function field.ticks(seconds)
  local ticks = math.floor(seconds * 60 + 0.5)
  return ticks < 1 and 1 or ticks
end

---How large things are at a depth: 1 at the front, and less further back.
---@param y number
---@return number
function field.scale(y)
  local grounds = tuning.grounds
  return 1 - (1 - grounds.scale_at_back) * (grounds.front - y) / (grounds.front - grounds.back)
end

---A body standing at `x, y`, sized for that depth.
---@param x number
---@param y number
---@param size { w: number, h: number }
---@return table
function field.body(x, y, size)
  local scale = field.scale(y)
  return { x = x, y = y, w = size.w * scale, h = size.h * scale }
end

---Moves a body to another depth, and sizes it to match.
---@param body haddock.Body
---@param y number
---@param size { w: number, h: number }
function field.set_depth(body, y, size)
  local scale = field.scale(y)
  body.y, body.w, body.h = y, size.w * scale, size.h * scale
end

---@param a haddock.Body
---@param b haddock.Body
---@return boolean
function field.touching(a, b)
  local apart, reach = a.x - b.x, (a.w + b.w) / 2
  return apart < reach and -apart < reach and a.y - a.h < b.y and b.y - b.h < a.y
end

---@param round haddock.Round
---@param name string
---@param subject? haddock.Body where it happened; at the captain by default
function field.report(round, name, subject)
  local place = subject or round.captain
  round.events[#round.events + 1] = { name = name, x = place.x, y = place.y, tick = round.age_ticks, subject = subject }
end

return field
