-- The named eases of `timer.tween`. Each maps 0 to 0 and 1 to 1.
local bindings = require("native").bindings
local sin, cos, pow = bindings["math.sin"], bindings["math.cos"], bindings["math.pow"]

--- Four parabolas, each a quarter as high as the one before.
---@param t number
---@return number
local function bounce(t)
  local x = (1 - t) * 2.75
  if x < 1 then return 1 - x * x end
  local centre = x < 2 and 1.5 or x < 2.5 and 2.25 or 2.625
  local half_width = x < 2 and 0.5 or x < 2.5 and 0.25 or 0.125
  return half_width * half_width - (x - centre) * (x - centre)
end

--- The `_in` form of each curve. The other two are mirrored from it.
---@type table<string, fun(t: number): number>
local CURVES = {
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  sine = function(t) return 1 - cos(t * math.pi / 2) end,
  back = function(t) return t * t * (2.70158 * t - 1.70158) end,
  bounce = bounce,
  elastic = function(t) return t == 0 and 0 or pow(2, 10 * t - 10) * sin((t - 0.925) * math.pi / 0.15) end,
}

---@type table<string, fun(t: number): number>
local eases = { linear = function(t) return t end }
for name, curve in next, CURVES do
  eases[name .. "_in"] = curve
  eases[name .. "_out"] = function(t) return 1 - curve(1 - t) end
  eases[name .. "_in_out"] = function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

return eases
