-- Lines up two versions of a list, by the fewest insertions, deletions and edits.
local sources = require("sources")
local world = require("reload.world")

local align = {}

--- How deep into an item its signature looks.
local DEPTH = 4
--- Past this many comparisons, the changed stretch of a list is lined up by index.
local MOST_COMPARISONS = 90000
--- A little over the dearest edit, so that a tie leaves items where they are.
local SHIFT_COST = 1.01

--- The length of a list with no holes, or nil if `slots` has any other whole-number key above 0.
---@param slots Slots
---@return integer?
function align.length(slots)
  local count, highest = 0, 0
  for key in next, slots do
    if math.type(key) == "integer" and key > 0 then
      count, highest = count + 1, math.max(highest, key)
    end
  end
  return count == highest and count or nil
end

--- Makes a function for each world that gives equal numbers to values that were written alike.
---@param is_fixed fun(object: any): boolean Whether an object is the same one in both worlds.
---@return fun(snapshot: World): fun(value: any): integer
function align.signers(is_fixed)
  local META, IS_OBJECT, type, rawequal = world.META, world.IS_OBJECT, type, rawequal
  local ids, last_id = {}, 0
  local function id(value)
    if value == nil or not rawequal(value, value) then return 0 end
    if not ids[value] then
      last_id = last_id + 1
      ids[value] = last_id
    end
    return ids[value]
  end
  local function mix(bits)
    bits = (bits ~ (bits >> 31)) * 0x2545f4914f6cdd1d
    return (bits ~ (bits >> 29)) * 0x5851f42d4c957f2d
  end
  return function(snapshot)
    local known = {}
    for depth = 0, DEPTH do
      known[depth] = {}
    end
    local function sign(value, depth)
      local signature = known[depth][value]
      if signature then return signature end
      if not snapshot[value] or is_fixed(value) then return id(value) end
      local kind = world.kind_of(value)
      signature = id(world.is_code(kind) and sources.code_of(value) or kind)
      if kind == "table" and depth > 0 then
        for key, item in next, snapshot[value] do
          -- A sum, so that the order of the walk does not matter.
          if not rawequal(key, META) then
            local item_signature = not IS_OBJECT[type(item)] and ids[item] or sign(item, depth - 1)
            signature = signature + mix((type(key) == "string" and ids[key] or sign(key, 0)) << 32 ~ item_signature)
          end
        end
      end
      known[depth][value] = signature
      return signature
    end
    return function(value) return sign(value, DEPTH) end
  end
end

---@class Side One version of a list.
---@field items any[]
---@field length integer
---@field world World
---@field sign fun(value: any): integer

--- From 0 to 1: the share of two records' fields that are equal.
---@param old Side
---@param old_index integer
---@param new Side
---@param new_index integer
---@return number
local function likeness(old, old_index, new, new_index)
  local was, now = old.world[old.items[old_index]], new.world[new.items[new_index]]
  if not (was and now) then return 0 end
  local equal, count = 0, 1
  for key, value in next, now do
    count = count + 1
    if was[key] ~= nil and old.sign(was[key]) == new.sign(value) then equal = equal + 1 end
  end
  return equal / count
end

--- Fills in `origins` for the stretch after `skipped` items, which is `rows` long in `old` and `columns` in `new`.
---@param old Side
---@param new Side
---@param skipped integer
---@param rows integer
---@param columns integer
---@param origins table<integer, integer>
local function by_edit_distance(old, new, skipped, rows, columns, origins)
  local width, costs, kept = columns + 1, {}, {}
  for row = 0, rows do
    for column = 0, columns do
      local at = row * width + column
      if row == 0 or column == 0 then
        costs[at] = (row + column) * SHIFT_COST
      else
        local from, to = skipped + row, skipped + column
        local equal = old.sign(old.items[from]) == new.sign(new.items[to])
        local keep = costs[at - width - 1] + (equal and 0 or 1 - likeness(old, from, new, to) * 0.9)
        local shift = math.min(costs[at - width], costs[at - 1]) + SHIFT_COST
        costs[at], kept[at] = math.min(keep, shift), keep < shift - 1e-9
      end
    end
  end
  while rows > 0 and columns > 0 do
    local at = rows * width + columns
    if kept[at] then
      origins[skipped + columns], rows, columns = skipped + rows, rows - 1, columns - 1
    elseif costs[at - width] < costs[at - 1] then
      rows = rows - 1
    else
      columns = columns - 1
    end
  end
end

--- For each index of `new`, the index of `old` that it stands in for. An inserted item has none.
---@param old Side
---@param new Side
---@return table<integer, integer>
function align.origins(old, new)
  local origins, skipped, old_last, new_last = {}, 0, old.length, new.length
  local function equal(from, to) return old.sign(old.items[from]) == new.sign(new.items[to]) end
  while skipped < old_last and skipped < new_last and equal(skipped + 1, skipped + 1) do
    skipped = skipped + 1
    origins[skipped] = skipped
  end
  while skipped < old_last and skipped < new_last and equal(old_last, new_last) do
    origins[new_last], old_last, new_last = old_last, old_last - 1, new_last - 1
  end
  if (old_last - skipped) * (new_last - skipped) <= MOST_COMPARISONS then
    by_edit_distance(old, new, skipped, old_last - skipped, new_last - skipped, origins)
  else
    for index = skipped + 1, math.min(old_last, new_last) do
      origins[index] = index
    end
  end
  return origins
end

--- For each index of `new` that holds an object, the index of `old` whose object it is a version of. That is
--- its origin, unless it has only been moved.
---@param old Side
---@param new Side
---@param origins table<integer, integer>
---@return table<integer, integer>
function align.identities(old, new, origins)
  local settled, loose, identities = {}, {}, {}
  for to, from in next, origins do
    if old.sign(old.items[from]) == new.sign(new.items[to]) then
      settled[from], identities[to] = true, from
    end
  end
  for from = old.length, 1, -1 do
    if not settled[from] then loose[old.sign(old.items[from])] = from end
  end
  for to = 1, new.length do
    local from = not identities[to] and loose[new.sign(new.items[to])]
    if from and not settled[from] then
      settled[from], identities[to] = true, from
    end
  end
  for to, from in next, origins do
    if not identities[to] and not settled[from] then identities[to] = from end
  end
  return identities
end

return align
