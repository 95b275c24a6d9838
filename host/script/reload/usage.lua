-- When each part of a live game has run, and what play has read. That tells which edits can take effect by themselves.
--
-- As a part starts, it does `__ran.now.__part12 = __ran.tick`. Play has one such table for even ticks and one for odd,
-- and each load has its own. Scripts can reach these tables, so nothing in them is trusted.
local native = require("native")

local usage = {}

---@alias Stamps table<string, integer>

---@type table<integer, Stamps>
local by_parity = { [0] = {}, {} }
local tick = 0

--- For what runs without being part of play, such as `_draw`.
---@type Stamps
usage.ignored = {}

--- What a script has as `__ran`.
usage.ran = { now = by_parity[0], tick = 0, mark = native.mark, serial = native.serial }
local ran = usage.ran

--- The paths of the files that play has read.
---@type table<string, boolean>
usage.read_in_play = {}

function usage.begin_tick()
  tick = tick + 1
  rawset(ran, "tick", tick)
  rawset(ran, "now", by_parity[tick & 1])
end

--- Sends stamps to another table.
---@param stamps Stamps
---@return Stamps previous
function usage.divert(stamps)
  local previous = rawget(ran, "now")
  rawset(ran, "now", stamps)
  return previous
end

--- The latest tick at which a part ran, if `stamps` has it.
---@param stamps Stamps
---@param id integer
---@return integer?
function usage.stamp(stamps, id)
  local stamp = rawget(stamps, "__part" .. id)
  return math.type(stamp) == "integer" and stamp or nil
end

---@param id integer
---@return boolean
function usage.ran_in_play(id) return (usage.stamp(by_parity[0], id) or usage.stamp(by_parity[1], id)) ~= nil end

--- Whether a part has run as an event or a set-up does. One that last ran in two ticks in a row runs all the time.
---@param id integer
---@return boolean
function usage.ran_earlier(id)
  local even, odd = usage.stamp(by_parity[0], id), usage.stamp(by_parity[1], id)
  if even and odd then return math.abs(even - odd) ~= 1 end
  return even ~= nil or odd ~= nil and tick > 1
end

--- Gives a part that has moved to another file what it had under its old number.
---@param old_id integer
---@param new_id integer
function usage.inherit(old_id, new_id)
  for _, stamps in next, by_parity do
    rawset(stamps, "__part" .. new_id, usage.stamp(stamps, old_id))
  end
end

--- Adds the files that have been read since this was last called.
---@param paths table<string, boolean>
---@return table<string, boolean> added
function usage.take_reads(paths)
  local added = native.take_reads()
  for path in next, added do
    paths[path] = true
  end
  return added
end

return usage
