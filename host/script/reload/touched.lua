-- The names by which code could get at what a patch changes. Code that has none of them cannot see the change.
local loads = require("reload.loads")
local native = require("native")
local usage = require("reload.usage")
local world = require("reload.world")

local touched = {}

--- Where each object of a patch's world is held, as a list of holders and keys. A local's holder is false.
---@param edit Patch
---@return table<any, any[]>
local function find_holders(edit)
  local holders = {}
  local function add(object, holder, key)
    local list = holders[object] or {}
    holders[object], list[#list + 1], list[#list + 2] = list, holder, key
  end
  for holder, slots in next, edit.after do
    for key, value in next, slots do
      if edit.after[value] then add(value, holder, key) end
      if edit.after[key] then add(key, holder, false) end
    end
  end
  for _, variable in ipairs(edit.new_load.locals) do
    add(edit.replacements[variable.cell] or variable.cell, false, variable.name)
  end
  return holders
end

--- Visits the name of each changed slot, then the names of what holds its table, and so on outwards.
---@param edit Patch
---@param counts fun(old: any, new: any): boolean Whether a change from one value to another is of interest.
---@param visit fun(name: string, is_upvalue: boolean, holder: any): boolean? Returns true to go no further that way.
local function climb(edit, counts, visit)
  local pending, seen, holders = {}, {}, nil
  local function add(holder, key) table.move({ holder, key }, 1, 2, #pending + 1, pending) end
  for holder, change in next, edit.changes do
    for _, side in ipairs({ change.old, change.new }) do
      for key in next, side do
        local old, new = change.old[key], change.new[key]
        if not world.same(old, new) and counts(old, new) then add(holder, key) end
      end
    end
  end
  for _, tombstone in ipairs(edit.returned) do
    add(tombstone.holder, tombstone.key)
  end
  for _, objects in ipairs({ edit.repainted, edit.repacked }) do
    for object in next, objects do
      add(object, false)
    end
  end
  while #pending > 0 do
    local key, holder = table.remove(pending), table.remove(pending)
    local kind = holder and world.kind_of(holder)
    local is_upvalue = holder and world.is_code(kind)
    local is_done = type(key) == "string" and kind ~= "cell" and visit(key, is_upvalue, holder)
    if holder and not (is_done or seen[holder] or is_upvalue) then
      holders, seen[holder] = holders or find_holders(edit), true
      local list = holders[holder] or {}
      table.move(list, 1, #list, #pending + 1, pending)
    end
  end
end

--- Every name that leads to a change.
---@param edit Patch
---@return string[]
function touched.names(edit)
  local names = {}
  -- A module called `lib.camera` is `camera` to the code that uses it.
  climb(edit, function() return true end, function(name)
    names[name], names[string.match(name, "[^./]*$")] = true, true
  end)
  local modules = edit.changes[loads.modules]
  for name, old in next, modules and modules.old or {} do
    if type(name) == "string" and not world.same(old, modules.new[name]) then names["require " .. name] = true end
  end
  for _, variable in ipairs(edit.locals) do
    for _, side in next, variable do
      names[side.name] = true
    end
  end
  -- What such a chunk reads is not known.
  if next(names) ~= nil then
    names.dofile, names.loadfile = true, true
  end
  return native.sorted_keys(names)
end

--- Whether an object is of a kind that play makes too. Such an object is a piece of the game, and no setting.
---@param object any
---@return boolean
local function is_like_plays_own(object)
  local marks = native.list_marks(native.marks(object))
  for _, id in ipairs(marks) do
    if not usage.ran_in_play(id) then return false end
  end
  return marks[1] ~= nil
end

--- Adds the nearest names that any code reads, for each change to something other than a function.
---@param edit Patch
---@param is_read fun(name: string): boolean
---@param names table<string, boolean>
function touched.values(edit, is_read, names)
  local function is_value(old, new) return type(old) ~= "function" and type(new) ~= "function" end
  climb(edit, is_value, function(name, is_upvalue, holder)
    if is_like_plays_own(holder) then return true end
    if is_upvalue or not is_read(name) then return false end
    names[name] = true
    return true
  end)
end

--- Adds the names of the fields and the locals that a patch gives a first value.
---@param edit Patch
---@param names table<string, boolean>
function touched.defined(edit, names)
  local function add(slots)
    for key in next, slots do
      names[key] = true
    end
  end
  for _, change in next, edit.changes do
    add(change.new)
  end
  for object, slots in next, edit.adopted do
    if type(object) == "table" then add(slots) end
  end
  for _, variable in ipairs(edit.new_load.locals) do
    names[variable.name] = names[variable.name]
      or edit.after[edit.replacements[variable.cell] or variable.cell].value ~= nil
  end
end

return touched
