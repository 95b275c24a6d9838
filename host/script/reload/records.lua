-- Brings the record of a load up to date with the patches of the loads before it.
local tombstones = require("reload.tombstones")
local loads = require("reload.loads")
local merge = require("reload.merge")
local native = require("native")
local world = require("reload.world")

local records = {}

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

---@param snapshot World
---@param edit Patch
---@param roots any[]
---@return World
local function patch_snapshot(snapshot, edit, roots)
  local result = {}
  for object, slots in next, snapshot do
    slots = native.translate(slots, edit.replacements)
    for _, tombstone in ipairs(edit.returned) do
      if rawequal(tombstone.holder, object) then
        slots = world.with(slots, tombstone.key, edit.after[object][tombstone.key])
      end
    end
    result[edit.replacements[object] or object] = edit.changes[object] and merge(slots, edit.changes[object]) or slots
  end
  return world.gather(roots, function(object) return edit.adopted[object] or result[object] or edit.after[object] end)
end

--- The record of a later load, as it would be had the edits been there from the start.
---@param load Load
---@param edits Patch[]
---@return Load
function records.patched(load, edits)
  local result = world.with(load)
  for _, edit in ipairs(edits) do
    records.translate(result, edit.replacements)
    result.before = patch_snapshot(result.before, edit, loads.roots({}))
    result.after = patch_snapshot(result.after, edit, loads.roots({ result }))
    result.tombstones = result.tombstones
      and tombstones.make(result.tombstones.list, result.tombstones.world, result.after, edit.replacements)
  end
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
        and merge(slots, { old = old_slots, new = new_slots })
      or slots
  end
  for object, slots in next, late.after do
    if not late.before[object] then result.after[object] = slots end
  end
  for _, list in ipairs({ "locals", "timers" }) do
    result[list] = table.move(late[list], 1, #late[list], #old_load[list] + 1, world.with(old_load[list]))
  end
  return result
end

return records
