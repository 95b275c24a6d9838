-- Lines up two versions of a list, by the fewest insertions, deletions and edits.

local align = {}

---@class Allowance What one merge may still compare.
---@field items integer Once these are spent, the changed stretch of a list is lined up by index.
---@field fields integer Once these are, records are only equal or not.

---@return Allowance
function align.allowance() return { items = 500000, fields = 1000000 } end

--- A list that needs no more than this is never refused.
local FREE_COMPARISONS = 400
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
function align.likeness(old, old_index, new, new_index)
  local old_slots, new_slots = old.world[old.items[old_index]], new.world[new.items[new_index]]
  if not (old_slots and new_slots) then return 0 end
  local equal, count = 0, 1
  for key, value in next, new_slots do
    count = count + 1
    if old_slots[key] ~= nil and old.sign(old_slots[key]) == new.sign(value) then equal = equal + 1 end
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
---@param by_fields boolean
local function by_edit_distance(old, new, skipped, rows, columns, origins, by_fields)
  local width, costs, kept = columns + 1, {}, {}
  for row = 0, rows do
    for column = 0, columns do
      local at = row * width + column
      if row == 0 or column == 0 then
        costs[at] = (row + column) * SHIFT_COST
      else
        local old_index, new_index = skipped + row, skipped + column
        local equal = old.sign(old.items[old_index]) == new.sign(new.items[new_index])
        local keep = costs[at - width - 1]
          + (equal and 0 or by_fields and 1 - align.likeness(old, old_index, new, new_index) * 0.9 or 1)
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

--- Whether two lists are like rows of a map: of one length, and all numbers with some the same. There a place
--- matters, and not what comes before it.
---@param old Side
---@param new Side
---@return boolean
local function are_rows(old, new)
  if old.length ~= new.length then return false end
  local seen, has_repeats = {}, false
  for index = 1, old.length do
    if type(old.items[index]) ~= "number" or type(new.items[index]) ~= "number" then return false end
    local signature = old.sign(old.items[index])
    has_repeats, seen[signature] = has_repeats or seen[signature] == true, true
  end
  return has_repeats
end

--- For each index of `new`, the index of `old` that it stands in for. An inserted item has none.
---@param old Side
---@param new Side
---@param allowance Allowance
---@return table<integer, integer>
function align.origins(old, new, allowance)
  local origins, skipped, old_last, new_last = {}, 0, old.length, new.length
  local function equal(old_index, new_index) return old.sign(old.items[old_index]) == new.sign(new.items[new_index]) end
  while skipped < old_last and skipped < new_last and equal(skipped + 1, skipped + 1) do
    skipped = skipped + 1
    origins[skipped] = skipped
  end
  while skipped < old_last and skipped < new_last and equal(old_last, new_last) do
    origins[new_last], old_last, new_last = old_last, old_last - 1, new_last - 1
  end
  local fields = 0
  for index = skipped + 1, new_last do
    for _ in next, new.world[new.items[index]] or {} do
      fields = fields + 1
    end
  end
  local rows, columns = old_last - skipped, new_last - skipped
  if rows * columns <= math.max(allowance.items, FREE_COMPARISONS) and not are_rows(old, new) then
    local by_fields = rows * fields <= math.max(allowance.fields, FREE_COMPARISONS)
    allowance.items = allowance.items - rows * columns
    if by_fields then allowance.fields = allowance.fields - rows * fields end
    by_edit_distance(old, new, skipped, rows, columns, origins, by_fields)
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
  local matched, loose, identities = {}, {}, {}
  for new_index, old_index in next, origins do
    if old.sign(old.items[old_index]) == new.sign(new.items[new_index]) then
      matched[old_index], identities[new_index] = true, old_index
    end
  end
  for old_index = old.length, 1, -1 do
    if not matched[old_index] then loose[old.sign(old.items[old_index])] = old_index end
  end
  for new_index = 1, new.length do
    local old_index = not identities[new_index] and loose[new.sign(new.items[new_index])]
    if old_index and not matched[old_index] then
      matched[old_index], identities[new_index] = true, old_index
    end
  end
  for new_index, old_index in next, origins do
    if not identities[new_index] and not matched[old_index] then identities[new_index] = old_index end
  end
  return identities
end

return align
