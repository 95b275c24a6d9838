-- The eases that an animation may name: jQuery's two, jQuery UI's families and CSS's keywords.
---@type table<string, fun(progress: number): number>
local eases = {
  linear = function(t) return t end,
  swing = function(t) return 0.5 - math.cos(t * math.pi) / 2 end,
}

---@param t number
---@return number
local function bounce_in(t)
  local hop = 1
  while hop < 4 and t < (2 ^ (4 - hop) - 1) / 11 do
    hop = hop + 1
  end
  local peak = (3 * 2 ^ (4 - hop) - 2) / 22
  return 4.0 ^ (1 - hop) - 7.5625 * (peak - t) ^ 2
end

---@type table<string, fun(t: number): number>
local FAMILIES = {
  Quad = function(t) return t * t end,
  Cubic = function(t) return t * t * t end,
  Quart = function(t) return t * t * t * t end,
  Quint = function(t) return t * t * t * t * t end,
  Expo = function(t) return (math.exp(7 * t) - 1) / (math.exp(7) - 1) end,
  Sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  Circ = function(t) return 1 - math.sqrt(1 - t * t) end,
  Back = function(t) return t * t * (3 * t - 2) end,
  Elastic = function(t) return t * t * t * t * math.cos((1 - t) * 6 * math.pi) end,
  Bounce = bounce_in,
}

for family, ease_in in pairs(FAMILIES) do
  eases["easeIn" .. family] = ease_in
  eases["easeOut" .. family] = function(t) return 1 - ease_in(1 - t) end
  eases["easeInOut" .. family] = function(t) return t < 0.5 and ease_in(t * 2) / 2 or 1 - ease_in(2 - t * 2) / 2 end
end
eases.ease, eases["ease-in-out"] = eases.swing, eases.swing
eases["ease-in"], eases["ease-out"] = eases.easeInSine, eases.easeOutSine

return eases
