-- Where the merge is unsure, it leaves a list as it is, and the edit waits. There is no doubt about a list that play
-- has not changed, since there is then no state to put in the wrong place.
local align = require("reload.align")
local native = require("native")
local world = require("reload.world")

local doubts = {}

--- Past this many comparisons of records, a list is in doubt.
local MOST_COMPARISONS = 100000

--- Whether an edited record is as like one that has come or gone as it is like its partner.
---@param old Side
---@param new Side
---@param identities table<integer, integer>
---@return boolean
function doubts.has_tie(old, new, identities)
  local edited, come, gone, is_kept, was_played = {}, {}, {}, {}, false
  for index = 1, new.length do
    local origin = identities[index]
    local item = origin and old.items[origin]
    come[#come + 1], is_kept[origin or 0] = not origin and index or nil, true
    if type(item) == "table" and old.world[item] and old.sign(item) ~= new.sign(new.items[index]) then
      edited[#edited + 1] = index
      was_played = was_played or world.changed_key(item, old.world[item]) ~= nil
    end
  end
  for index = 1, old.length do
    gone[#gone + 1] = not is_kept[index] and index or nil
  end
  if not was_played then return false end
  if #edited * (#come + #gone) > MOST_COMPARISONS then return true end
  for _, index in ipairs(edited) do
    local origin = identities[index]
    local likeness = align.likeness(old, origin, new, index)
    for _, other in ipairs(come) do
      if align.likeness(old, origin, new, other) >= likeness then return true end
    end
    for _, other in ipairs(gone) do
      if align.likeness(old, other, new, index) >= likeness then return true end
    end
  end
  return false
end

--- Notes `list` under each plain value that it has once, at a place that the edit does not keep.
---@param list table
---@param items Slots
---@param kept table<integer, boolean>
---@param lists_of table<any, table[]>
local function note_values(list, items, kept, lists_of)
  local places = {}
  for index, value in ipairs(items) do
    if not world.IS_OBJECT[type(value)] and value == value then places[value] = places[value] == nil and index end
  end
  for value, index in next, places do
    if index and not kept[index] then
      lists_of[value] = lists_of[value] or {}
      table.insert(lists_of[value], list)
    end
  end
end

--- The lists between which an edit moves a plain value, as from a deck to a hand, when play has changed one of them.
--- That value may be anywhere by now.
---@param changes table<any, Change>
---@param old_world World
---@return table<table, boolean>
function doubts.moved_values(changes, old_world)
  local taken_from, put_into, doubted = {}, {}, {}
  for list, change in next, changes do
    if change.origins and old_world[list] then
      local old_kept, new_kept = {}, {}
      for index, origin in next, change.origins do
        local is_same = world.same(change.old[origin], change.new[index])
        old_kept[origin], new_kept[index] = is_same, is_same
      end
      note_values(list, change.old, old_kept, taken_from)
      note_values(list, change.new, new_kept, put_into)
    end
  end
  local was_played = setmetatable({}, {
    __index = function(known, list)
      known[list] = world.changed_key(list, old_world[list]) ~= nil
      return rawget(known, list)
    end,
  })
  for value, lists in next, taken_from do
    local others, is_in_doubt = put_into[value], false
    for _, list in ipairs(others and table.move(others, 1, #others, #lists + 1, lists) or {}) do
      is_in_doubt = is_in_doubt or was_played[list]
    end
    for _, list in ipairs(is_in_doubt and lists or {}) do
      doubted[list] = true
    end
  end
  return doubted
end

--- Takes a table's change out of a patch, and keeps the old record of it and of what only it holds.
---@param edit Patch
---@param object table
---@param old_world World
function doubts.leave_alone(edit, object, old_world)
  edit.changes[object], edit.after[object] = nil, nil
  world.gather({ object }, function(held)
    local slots = not edit.after[held] and old_world[held]
    edit.doubted[held] = slots and true or edit.doubted[held]
    return slots and native.translate(slots, edit.replacements) or nil
  end, edit.after)
end

return doubts
