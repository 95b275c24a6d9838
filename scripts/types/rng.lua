---@meta

--- The game's random numbers, which its seed decides. `math.random` uses the same stream. Inside `_draw` both use a
--- separate one that starts afresh each tick, so drawing never changes play.
rng = {}

--- A whole number from `lo` to `hi` inclusive.
---@param lo integer
---@param hi integer
---@return integer
function rng.int(lo, hi) end

--- A number from `lo` up to `hi`. With one argument it is from 0 up to that, and with none from 0 up to 1.
---@param lo? number
---@param hi? number
---@return number
function rng.float(lo, hi) end

--- True with probability `p`.
---@param p number
---@return boolean
function rng.chance(p) end

--- One item of a list, which must not be empty.
---@generic T
---@param list T[]
---@return T
function rng.pick(list) end

--- Puts a list in a uniformly random order, in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function rng.shuffle(list) end

--- Smooth noise from 0 to 1, with features about one unit across. It depends only on the seed and the place.
---@param x number
---@param y? number
---@return number
function rng.noise(x, y) end

--- A stream of its own, which the same seed always repeats.
---@param seed number
---@return Stream
function rng.new(seed) end

--- A separate stream of random numbers.
---@class Stream
local Stream = {}

--- A whole number from `lo` to `hi` inclusive.
---@param lo integer
---@param hi integer
---@return integer
function Stream:int(lo, hi) end

--- A number from `lo` up to `hi`. With one argument it is from 0 up to that, and with none from 0 up to 1.
---@param lo? number
---@param hi? number
---@return number
function Stream:float(lo, hi) end

--- True with probability `p`.
---@param p number
---@return boolean
function Stream:chance(p) end

--- One item of a list, which must not be empty.
---@generic T
---@param list T[]
---@return T
function Stream:pick(list) end

--- Puts a list in a uniformly random order, in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function Stream:shuffle(list) end

--- Smooth noise from 0 to 1, with features about one unit across. It depends only on the seed and the place.
---@param x number
---@param y? number
---@return number
function Stream:noise(x, y) end
