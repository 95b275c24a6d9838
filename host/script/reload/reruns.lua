-- Runs the loads that a save can have changed, and plans a patch for each. The running game is left as it was.
--
-- The files always run. In a live run `_init` runs after them if the save has touched something that it used, and the
-- two are then compared as one. Last come the modules that were first required during play.
local faults = require("api.faults")
local lazy = require("reload.lazy")
local loads = require("reload.loads")
local modules = require("reload.modules")
local native = require("native")
local packs = require("reload.packs")
local parts = require("reload.parts")
local patch = require("reload.patch")
local records = require("reload.records")
local touched = require("reload.touched")
local usage = require("reload.usage")
local waits = require("reload.waits")
local world = require("reload.world")

local reruns = {}

--- Runs a load again in the world that it first saw.
---@param old_load Load
---@param save Save
---@param files? Load For `_init`: the new run of the files, which it follows.
---@return Load new_load
---@return Fault? fault
local function rerun(old_load, save, files)
  local live, backups, logs = {}, {}, { old_load.log }
  for object, slots in next, old_load.before do
    if type(object) == "userdata" and slots.fingerprint then backups[object] = native.duplicate(object) end
  end
  for object, slots in next, old_load.before do
    local kind = world.kind_of(object)
    if kind == "table" or kind == "cell" then
      live[object] = world.read(object)
      world.write(object, files and files.after[object] or slots)
    end
  end
  for index = files and 1 or 2, #loads.all do
    logs[#logs + 1] = loads.all[index].log
  end
  local rerun_of = { logs = logs, is_same_code = save.is_same_code, last_timer = save.last_timer }
  local new_load = loads.open(old_load.module, old_load.before, rerun_of)
  new_load.is_init = old_load.is_init
  save.reruns[#save.reruns + 1] = { old_load = old_load, new_load = new_load }
  local fault = faults.protect(function()
    if old_load.module then
      modules.require(old_load.module)
    elseif files then
      save.call_init()
    else
      modules.run_files(save.paths)
    end
    lazy.keep(old_load, new_load, save.old_sources)
  end)
  loads.finish(new_load, not fault, files)
  for object, slots in next, live do
    world.write(object, slots)
  end
  for handle, backup in next, backups do
    native.assign(handle, backup)
  end
  for _, chunk in next, old_load.paths do
    save.gone[chunk] = save.gone[chunk] ~= false
  end
  for _, chunk in next, new_load.paths do
    save.gone[chunk] = false
  end
  if not fault and save.is_live then save.parts = parts.compare(save.old_sources, save.gone) end
  return new_load, fault
end

---@param load Load
---@param save Save
---@return boolean
local function has_read_edit(load, save)
  for _, path in ipairs(save.changed_paths) do
    if load.read[path] then return true end
  end
  return false
end

--- Whether a save has edited a file or a function that a load used, or a file that one before it read.
---@param load Load
---@param save Save
---@return boolean
local function is_edited(load, save)
  for _, path in ipairs(save.changed_paths) do
    if load.paths[path] or path == "game.toml" or not (save.is_live or string.find(path, "%.lua$")) then return true end
  end
  for _, reader in ipairs(world.with(save.loads, #save.loads + 1, load)) do
    if has_read_edit(reader, save) then return true end
  end
  for id, edit in next, save.parts do
    if usage.stamp(load.ran, id) and not (edit.new and edit.new.id == id and edit.new.whole == edit.old.whole) then
      return true
    end
  end
  return false
end

--- The names in the code that a load ran.
---@param load Load
---@param versions table<string, Source>
---@return Names
local function names_in(load, versions)
  local names = { _init = load.is_init }
  local function add(more)
    for name in next, more do
      names[name] = true
    end
  end
  for _, chunk in next, load.paths do
    add(parts.outline(versions[chunk]).names)
  end
  local function has_run(id) return usage.stamp(load.ran, id) end
  for _, part in next, parts.where(next(load.ran) and versions or {}, has_run) do
    add(part.names)
  end
  return names
end

--- Whether a load can have used anything that a patch changes.
---@param load Load
---@param edit Patch
---@param save Save
---@return boolean
local function can_see(load, edit, save)
  if not save.is_live then return next(edit.changes) ~= nil or #edit.returned > 0 end
  edit.names = edit.names or touched.names(edit)
  for _, name in ipairs(edit.names) do
    load.names = load.names or names_in(load, save.old_sources)
    if load.names[name] then return true end
  end
  return false
end

--- The later loads whose modules a new run requires for itself.
---@param old_load Load
---@param new_load Load
---@param later Load[]
---@return Load[]
local function find_absorbed(old_load, new_load, later)
  local found = {}
  for _, late in ipairs(later) do
    if new_load.after[loads.modules][late.module] and not old_load.after[loads.modules][late.module] then
      found[#found + 1] = late
    end
  end
  return found
end

--- Plans the patch for a new run. The loads that it has absorbed are taken out of `later`.
---@param old_load Load
---@param new_load Load
---@param later Load[]
---@param save Save
---@return Patch
local function plan(old_load, new_load, later, save)
  for _, late in ipairs(find_absorbed(old_load, new_load, later)) do
    old_load = records.absorb(old_load, records.current(late, save.loads, save.patches))
    for index = #later, 1, -1 do
      if later[index] == late then table.remove(later, index) end
    end
  end
  return patch.plan(old_load, new_load)
end

---@param edit Patch
---@param save Save
---@param ... Load The new records, in order.
local function accept(edit, save, ...)
  patch.adopt(edit, ...)
  save.patches[#save.patches + 1] = edit
  table.move({ ... }, 1, select("#", ...), #save.loads + 1, save.loads)
end

--- Keeps a load's record without running it. It is to be told of the patches so far.
---@param load Load
---@param save Save
local function pass_over(load, save)
  save.loads[#save.loads + 1], save.passed_over[load] = load, #save.patches
end

--- Runs the files, and `_init` if need be.
---@param later Load[]
---@param save Save
---@return Fault?
local function rerun_start(later, save)
  local old_files, init = records.current(loads.all[1], {}, {}), save.is_live and loads.all[2]
  local new_files, fault = rerun(old_files, save)
  if fault then return fault end
  if not init then return accept(plan(old_files, new_files, later, save), save, new_files) end

  local must_run = old_files.has_doubts or has_read_edit(old_files, save) or is_edited(init, save)
  if not (must_run or find_absorbed(old_files, new_files, later)[1]) then
    local edit = patch.plan(old_files, new_files)
    -- A pack's changes, and a doubt, have to be in the record of `_init` too.
    local is_plain = next(edit.repacked) == nil and next(edit.doubted) == nil and not edit.pairing.has_expanded
    if is_plain and not can_see(init, edit, save) then
      accept(edit, save, new_files)
      return pass_over(init, save)
    end
  end
  local old_init = records.current(init, { old_files }, {})
  local new_init, init_fault = rerun(old_init, save, new_files)
  if init_fault then return init_fault end
  local edit = plan(records.joined(old_files, old_init), records.joined(new_files, new_init), later, save)
  return accept(edit, save, new_files, new_init)
end

--- Runs a module that was first required during play, if need be.
---@param load Load
---@param later Load[]
---@param save Save
---@return Fault?
local function rerun_late(load, later, save)
  local is_affected = is_edited(load, save)
  for _, edit in ipairs(save.patches) do
    is_affected = is_affected or can_see(load, edit, save)
  end
  if not is_affected then return pass_over(load, save) end
  if not modules.exists(load.module) then return nil end
  local old_load = records.current(load, save.loads, save.patches)
  local before, after = packs.expanded(old_load.before), packs.expanded(old_load.after)
  if not (before and after) then
    waits.add(load.module .. " was first required in too large a world to be run again, so its edit waits")
    return pass_over(load, save)
  end
  old_load.before, old_load.after = before, after
  local new_load, fault = rerun(old_load, save)
  return fault or accept(plan(old_load, new_load, later, save), save, new_load)
end

--- Fills in a save's `reruns`, even on failure, and its `patches`, `loads` and `parts`.
---@param save Save
---@return Fault?
function reruns.run(save)
  local later = table.move(loads.all, save.is_live and 3 or 2, #loads.all, 1, {})
  local fault = rerun_start(later, save)
  while not fault and later[1] do
    fault = rerun_late(table.remove(later, 1), later, save)
  end
  return fault
end

return reruns
