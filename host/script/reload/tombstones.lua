-- What the last few saves removed. People comment a line out and back in, and cut before they paste, so a
-- local or a field that returns is given back its value and is the same object as before.
local native = require("native")
local world = require("reload.world")

local tombstones = {}

--- How many saves something is kept for.
local SAVES = 20

---@class Tombstone
---@field holder any The cell or the table.
---@field key string
---@field variable? Variable
---@field loaded any As its load left it.
---@field live any As it was in play.
---@field age integer

---@class Tombstones
---@field list Tombstone[]
---@field world World The objects that only tombstones lead to, as their load left them.

--- A load's record and locals, as if nothing that has a tombstone had been removed.
---@param load Load
---@return World old_world
---@return Variable[] locals
function tombstones.restore(load)
  if not load.tombstones or #load.tombstones.list == 0 then return load.after, load.locals end
  local old_world, locals = {}, table.move(load.locals, 1, #load.locals, 1, {})
  for _, snapshot in ipairs({ load.tombstones.world, load.after }) do
    for object, slots in next, snapshot do
      old_world[object] = slots
    end
  end
  for _, tombstone in ipairs(load.tombstones.list) do
    if tombstone.variable then
      locals[#locals + 1] = tombstone.variable
    elseif old_world[tombstone.holder] then
      old_world[tombstone.holder] = world.with(old_world[tombstone.holder], tombstone.key, tombstone.loaded)
    end
  end
  return old_world, locals
end

--- Sorts out the old tombstones, and adds what this save removes.
---@param load Load
---@param pairing Pairing Made against the restored record.
---@param moved table<any, table<string, boolean>> The keys of each holder that have only moved.
---@return Tombstone[] kept
---@return Tombstone[] returned Fields that are back.
function tombstones.sort(load, pairing, moved)
  local kept, returned = {}, {}
  local function is_back(holder, key, is_local)
    local partner = pairing.new_of[holder]
    return partner ~= nil and (is_local or pairing.new_world[partner][key] ~= nil)
  end
  local function is_moved(holder, key) return moved[holder] and moved[holder][key] end
  for _, tombstone in ipairs(load.tombstones and load.tombstones.list or {}) do
    if is_back(tombstone.holder, tombstone.key, tombstone.variable) then
      returned[#returned + 1] = not tombstone.variable and tombstone or nil
    elseif tombstone.age < SAVES and not is_moved(tombstone.holder, tombstone.key) then
      kept[#kept + 1] = world.with(tombstone, "age", tombstone.age + 1)
    end
  end
  for _, variable in ipairs(load.locals) do
    if not is_back(variable.cell, "value", true) and not is_moved(variable.cell, "value") then
      -- Its place in the file is no longer one that a renamed local could have.
      local unplaced = world.with(variable, "position", 0)
      kept[#kept + 1] = { holder = variable.cell, key = "value", variable = unplaced, age = 1 }
    end
  end
  for _, pair in ipairs(pairing.reshaped) do
    local old_slots, new_slots = load.after[pair.old], pairing.new_world[pair.new]
    if old_slots then
      for key, value in next, old_slots do
        if new_slots[key] == nil and type(key) == "string" and not is_moved(pair.old, key) then
          kept[#kept + 1] = { holder = pair.old, key = key, loaded = value, live = rawget(pair.old, key), age = 1 }
        end
      end
    end
  end
  return kept, returned
end

--- The tombstones of `list`, in terms of the objects that live on.
---@param list Tombstone[]
---@param old_world World Where their objects are described.
---@param after World The load's new record, whose objects need no keeping.
---@param replacements table<any, any>
---@return Tombstones
function tombstones.make(list, old_world, after, replacements)
  local translated, roots = {}, {}
  for index, tombstone in ipairs(list) do
    translated[index] = native.translate(tombstone, replacements)
    roots[#roots + 1] = tombstone.variable and tombstone.holder
      or world.IS_OBJECT[type(tombstone.loaded)] and translated[index].loaded
      or nil
  end
  local function slots_of(object)
    return not after[object] and old_world[object] and native.translate(old_world[object], replacements) or nil
  end
  return { list = translated, world = world.gather(roots, slots_of) }
end

return tombstones
