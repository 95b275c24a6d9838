-- The three-way merge of one object's slots: a slot is written only where the new run differs from the old record.
local align = require("reload.align")
local world = require("reload.world")

local same = world.same

---@class Change What an edit did to one object.
---@field old Slots
---@field new Slots
---@field origins? table<integer, integer> If both are lists: see `align.origins`.
---@field places? table<integer, integer> Once merged into a list: where each new item that it had or got is now.

---@param list any[]
---@param length integer
---@return table<any, integer[]> places The indexes of each value.
local function index_by_value(list, length)
  local places = {}
  for index = 1, length do
    local value = list[index]
    if same(value, 0 / 0) then value = world.META end
    places[value] = places[value] or {}
    table.insert(places[value], index)
  end
  return places
end

--- Where each item of the old record is now, if the game has not taken it out.
---@param old_items any[]
---@param old_length integer
---@param live any[]
---@param length integer
---@return table<integer, integer>
local function locate(old_items, old_length, live, length)
  local old_places, live_places = index_by_value(old_items, old_length), index_by_value(live, length)
  -- Numbers that the game computes with, such as a position, can meet each other's old values by chance.
  local computed = false
  for value in next, live_places do
    computed = computed or length == old_length and not old_places[value]
  end
  local places, claimed = {}, {}
  local function claim(index, place)
    if place and not places[index] and not claimed[place] then
      places[index], claimed[place] = place, true
    end
  end
  for index = 1, old_length do
    if same(old_items[index], live[index]) or computed and type(old_items[index]) == "number" then
      claim(index, index)
    end
  end
  for value, indexes in next, old_places do
    local candidates, at = live_places[value] or {}, 1
    -- One of several equal items is followed only if none of them has come or gone, as in a shuffle.
    if #indexes == 1 or #indexes == #candidates or length ~= old_length then
      for _, index in ipairs(indexes) do
        while claimed[candidates[at]] do
          at = at + 1
        end
        claim(index, candidates[at])
      end
    end
  end
  for index = 1, math.min(old_length, length) do
    local overwritten = length == old_length or not old_places[live[index]]
    if overwritten and not world.IS_OBJECT[type(old_items[index])] then claim(index, index) end
  end
  return places
end

--- The edits that are to a place, however play has moved things about: to one of several equal numbers, as in a row
--- of a map. An edit to all of them alike, as in a deck of pairs, is to the value.
---@param old_items any[]
---@param new_items any[]
---@param length integer
---@return table<integer, boolean>
local function edited_in_place(old_items, new_items, length)
  local edited = {}
  for value, indexes in next, index_by_value(old_items, length) do
    local is_split = false
    for _, index in ipairs(indexes) do
      is_split = is_split or not same(new_items[index], new_items[indexes[1]])
    end
    for _, index in ipairs(is_split and type(value) == "number" and indexes or {}) do
      edited[index] = not same(old_items[index], new_items[index])
    end
  end
  return edited
end

--- The live list with the edit's changes, insertions and deletions made in it.
---@param live any[]
---@param length integer
---@param change Change
---@return any[]
---@return table<integer, integer> places
local function splice(live, length, change)
  local old_items, new_items, origins = change.old, change.new, change.origins --[[@as table]]
  local old_length, new_length = align.length(old_items) or 0, align.length(new_items) or 0
  local places = locate(old_items, old_length, live, length)
  local items, last_place, last_kept = table.move(live, 1, length, 1, {}), nil, 0
  for _, place in next, places do
    items[place], last_place = nil, math.max(last_place or 0, place)
  end
  for index in next, origins do
    last_kept = math.max(last_kept, index)
  end
  local inserted, anchor, in_place, written = {}, 0, {}, {}
  local in_rows = length == old_length and length == new_length and edited_in_place(old_items, new_items, length) or {}
  for index = 1, new_length do
    local origin = origins[index]
    if not origin then
      local after = index > last_kept and (last_place or length) or anchor
      inserted[after] = inserted[after] or {}
      table.insert(inserted[after], index)
    elseif places[origin] then
      anchor = places[origin]
      items[anchor] = live[anchor]
      if origin == index and in_rows[index] then
        in_place[index] = new_items[index]
      elseif not same(old_items[origin], new_items[index]) then
        items[anchor], written[anchor] = new_items[index], index
      end
    end
  end
  for index, value in next, in_place do
    items[index], written[index] = value, index
  end
  local result, new_places = {}, {}
  for place = 0, length do
    result[#result + 1] = items[place]
    if written[place] then new_places[written[place]] = #result end
    for _, index in ipairs(inserted[place] or {}) do
      result[#result + 1], new_places[index] = new_items[index], #result + 1
    end
  end
  return result, new_places
end

---@param live Slots
---@param change Change
---@return Slots merged
---@return table<integer, integer>? places
return function(live, change)
  local old_slots, new_slots = change.old, change.new
  local length = change.origins and align.length(live)
  local merged, places = {}, nil
  if length then
    merged, places = splice(live, length, change)
  end
  local function is_by_key(key) return not (length and math.type(key) == "integer" and key > 0) end
  for key, value in next, live do
    if is_by_key(key) and (old_slots[key] == nil or new_slots[key] ~= nil) then merged[key] = value end
  end
  for key, value in next, new_slots do
    if is_by_key(key) and not same(old_slots[key], value) then merged[key] = value end
  end
  return merged, places
end
