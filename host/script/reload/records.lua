-- Keeps the records of the loads that a save has not run again up to date.
--
-- A save must not cost as much as all of them together. So it writes its few changed slots into them, and only notes
-- which code has been replaced. The rest is done when a load is next run.
local tombstones = require("reload.tombstones")
local loads = require("reload.loads")
local merge = require("reload.merge")
local native = require("native")
local world = require("reload.world")

local records = {}

--- For each replaced function or handle that something still holds, the latest version.
---@type table<any, any>
local latest = setmetatable({}, { __mode = "k" })

--- Rewrites a load's locals and timers in terms of the objects that live on.
---@param load Load
---@param replacements table<any, any>
function records.translate(load, replacements)
  local function translated(list)
    local result = {}
    for index, entry in ipairs(list) do
      result[index] = native.translate(entry, replacements)
    end
    return result
  end
  load.locals, load.timers = translated(load.locals), translated(load.timers)
end

--- Notes that code has been replaced.
---@param replacements table<any, any>
---@param of Load[] The loads that may hold it.
function records.forward(replacements, of)
  for old, new in next, latest do
    latest[old] = replacements[new] or new
  end
  for old, new in next, replacements do
    if type(old) ~= "table" then
      latest[old] = new
      for _, load in ipairs(of) do
        load.is_stale = load.is_stale or load.after[old] ~= nil
      end
    end
  end
  for _, load in ipairs(of) do
    records.translate(load, replacements)
  end
end

--- Writes a patch's changes into a world.
---@param snapshot World
---@param edit Patch
local function write_changes(snapshot, edit)
  local function has_slots(object) return snapshot[object] and not snapshot[object][world.PACK] end
  local function slots_of(object)
    local slots = native.translate(snapshot[object], latest)
    return native.translate(slots, edit.replacements)
  end
  for _, tombstone in ipairs(edit.returned) do
    local holder, key = tombstone.holder, tombstone.key
    if has_slots(holder) then snapshot[holder] = world.with(slots_of(holder), key, edit.after[holder][key]) end
  end
  for object, change in next, edit.changes do
    if has_slots(object) then snapshot[object] = merge(slots_of(object), change) end
  end
end

--- Tells the loads that did not run of the patches before them.
---@param passed_over table<Load, integer>
---@param edits Patch[]
function records.update(passed_over, edits)
  for index, edit in ipairs(next(passed_over) and edits or {}) do
    records.forward(edit.replacements, {})
    for load, count in next, passed_over do
      load.is_stale = true
      records.translate(load, edit.replacements)
      if index <= count then write_changes(load.after, edit) end
      if index <= count and load.module then write_changes(load.before, edit) end
    end
  end
end

--- The record of a load, as it would be had all edits been there from the start.
---@param load Load
---@param earlier Load[] The records before it, which have what those edits added.
---@param edits Patch[] Those of the save that is under way.
---@return Load
function records.current(load, earlier, edits)
  local result = world.with(load, "is_stale", nil)
  if not load.is_stale and not edits[1] then return result end
  local function translated(slots)
    slots = native.translate(slots, latest)
    for _, edit in ipairs(edits) do
      slots = native.translate(slots, edit.replacements)
    end
    return slots
  end
  local function current(snapshot, roots)
    snapshot = world.with(snapshot)
    for _, edit in ipairs(edits) do
      write_changes(snapshot, edit)
    end
    return world.gather(translated(roots), function(object)
      local slots = snapshot[object]
      for index = slots and 0 or #earlier, 1, -1 do
        slots = slots or earlier[index].after[object]
      end
      return translated(slots or world.read(object))
    end)
  end
  for _, edit in ipairs(edits) do
    records.translate(result, edit.replacements)
  end
  if load.module then result.before = current(load.before, loads.roots({})) end
  result.after = current(load.after, loads.roots({ result, load.is_init and earlier[1] or nil }))
  if load.tombstones then
    result.tombstones = tombstones.make(load.tombstones.list, load.tombstones.world, result.after, latest)
    for _, edit in ipairs(edits) do
      result.tombstones =
        tombstones.make(result.tombstones.list, result.tombstones.world, result.after, edit.replacements)
    end
  end
  return result
end

---@param load Load
---@param other Load
local function append_locals_and_timers(load, other)
  for _, list in ipairs({ "locals", "timers" }) do
    load[list] = table.move(other[list], 1, #other[list], #load[list] + 1, world.with(load[list]))
  end
end

--- The records of the files and of `_init`, as that of one load.
---@param files Load
---@param init Load
---@return Load
function records.joined(files, init)
  local result = world.with(files, "after", init.after)
  result.paths = world.with(files.paths)
  for path, chunk in next, init.paths do
    result.paths[path] = chunk
  end
  append_locals_and_timers(result, init)
  return result
end

--- Folds a later load into the old record of one that now requires its module, so that the module keeps its state.
---@param old_load Load
---@param late Load
---@return Load
function records.absorb(old_load, late)
  local result = world.with(old_load, "after", {})
  for object, slots in next, old_load.after do
    local old_slots, new_slots = late.before[object], late.after[object]
    result.after[object] = old_slots
        and new_slots
        and old_slots ~= new_slots
        and not (slots[world.PACK] or old_slots[world.PACK] or new_slots[world.PACK])
        and merge(slots, { old = old_slots, new = new_slots })
      or slots
  end
  for object, slots in next, late.after do
    if not late.before[object] then result.after[object] = slots end
  end
  append_locals_and_timers(result, late)
  return result
end

return records
