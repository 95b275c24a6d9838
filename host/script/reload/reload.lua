-- Live editing: what was edited changes, and everything else keeps playing.
--
-- Each load left a record of the world before and after it (`loads`). A reload winds the heap back to
-- "before", runs the files again with logged host calls skipped, takes a snapshot, and puts the live heap back.
-- Where that snapshot differs from "after", the difference can only be the edit (`patch`). Nothing live changes
-- until every load has run, so a failure leaves the game as it was.
local faults = require("api.faults")
local labels = require("api.labels")
local lazy = require("reload.lazy")
local loads = require("reload.loads")
local modules = require("reload.modules")
local native = require("native")
local patch = require("reload.patch")
local records = require("reload.records")
local replace = require("reload.replace")
local report = require("reload.report")
local sources = require("api.sources")
local timers = require("api.timers")
local world = require("reload.world")

local reload = {}

local of_handle = timers.held.of_handle

---@class Save
---@field paths string[] `main.lua` and the mods' scripts.
---@field changed_paths string[]
---@field old_sources table<string, Source>
---@field is_same_code boolean Whether only comments and layout have changed.

--- Runs a load again in the world that it first saw.
---@param old_load Load
---@param save Save
---@return Load fresh
---@return Fault? fault
local function rerun(old_load, save)
  local live, backups = {}, {}
  for object, slots in next, old_load.before do
    if type(object) == "userdata" and slots.fingerprint then backups[object] = native.duplicate(object) end
  end
  for object, slots in next, old_load.before do
    local kind = world.kind_of(object)
    if kind == "table" or kind == "cell" then
      live[object] = world.read(object)
      world.write(object, slots)
    end
  end
  local logs = { old_load.log }
  for index = 2, #loads.all do
    logs[index] = loads.all[index].log
  end
  local new_load = loads.open(old_load.module, old_load.before, logs, save.is_same_code)
  local fault = faults.protect(function()
    if old_load.module then
      modules.require(old_load.module)
    else
      modules.run_files(save.paths)
    end
    lazy.keep(old_load, new_load, save.old_sources)
  end)
  loads.finish(new_load, not fault)
  for object, slots in next, live do
    world.write(object, slots)
  end
  for handle, backup in next, backups do
    native.assign(handle, backup)
  end
  return new_load, fault
end

--- Whether a later load could come out differently now.
---@param load Load
---@param edits Patch[]
---@param changed_paths string[]
---@return boolean
local function is_affected(load, edits, changed_paths)
  for _, path in ipairs(changed_paths) do
    if load.paths[path] or not string.find(path, "%.lua$") then return true end
  end
  for _, edit in ipairs(edits) do
    if next(edit.changes) ~= nil or #edit.returned > 0 then return true end
  end
  return false
end

--- Keeps the old timers that the new run made again, with its functions, and stops the other old ones.
---@param old_load Load
---@param new_load Load
---@param edit Patch
local function reconcile_timers(old_load, new_load, edit)
  local kept = {}
  for _, new in ipairs(new_load.timers) do
    local old = edit.kept_timers[new]
    if old then
      of_handle[old.handle].group = of_handle[new.handle].group
      timers.stop(of_handle[new.handle])
      of_handle[new.handle], kept[old] = nil, true
      if of_handle[old.handle].run then of_handle[old.handle].run = new.run end
    end
  end
  for _, old in ipairs(old_load.timers) do
    if not kept[old] then timers.stop(of_handle[old.handle]) end
  end
end

---@class Run
---@field old_load Load
---@field new_load Load
---@field edit? Patch

--- Runs each load again.
---@param save Save
---@param runs Run[] Filled in, even on failure.
---@return Fault? fault
---@return Load[] kept_loads
local function rerun_all(save, runs)
  local kept_loads, edits, absorbed = {}, {}, {}
  for index, load in ipairs(loads.all) do
    local old_load = not absorbed[load] and records.patched(load, edits)
    if old_load and old_load.module and not is_affected(old_load, edits, save.changed_paths) then
      kept_loads[#kept_loads + 1] = old_load
    elseif old_load and (not old_load.module or modules.exists(old_load.module)) then
      local new_load, fault = rerun(old_load, save)
      local run = { old_load = old_load, new_load = new_load }
      runs[#runs + 1] = run
      if fault then return fault, kept_loads end
      for later = index + 1, #loads.all do
        local late = loads.all[later]
        if
          not absorbed[late]
          and new_load.after[loads.modules][late.module]
          and not old_load.after[loads.modules][late.module]
        then
          absorbed[late], run.old_load = true, records.absorb(run.old_load, records.patched(late, edits))
        end
      end
      run.edit = patch.make(run.old_load, new_load)
      edits[#edits + 1], kept_loads[#kept_loads + 1] = run.edit, new_load
    end
  end
  return nil, kept_loads
end

---@param runs Run[]
---@param kept_loads Load[]
---@param old_sources table<string, Source>
---@return { changed: string[], waiting: string[] }
local function commit(runs, kept_loads, old_sources)
  local edits, replacements = {}, {}
  for index, run in ipairs(runs) do
    local edit = run.edit --[[@as Patch]]
    edits[index] = edit
    for object, replacement in next, edit.replacements do
      replacements[object] = replacement
    end
    reconcile_timers(run.old_load, run.new_load, edit)
    records.translate(run.new_load, edit.replacements)
    patch.apply(edit, replacements)
    native.retire(run.old_load.log, run.new_load.log)
  end
  loads.all = kept_loads
  local roots = loads.roots(kept_loads)
  roots[#roots + 1] = timers.held.active
  local reached, code = replace.everywhere(roots, replacements)
  for _, side_table in ipairs({ of_handle, labels.numbers }) do
    replace.within(side_table, replacements, function() end)
  end
  local summary = report.of(edits, reached, code, old_sources)
  -- What has a tombstone may come back, and must then have the new code too.
  for _, load in ipairs(kept_loads) do
    replace.everywhere({ load.tombstones and load.tombstones.list }, replacements, reached)
  end
  return summary
end

---@param paths string[]
---@return boolean
local function have_same_code(paths)
  for _, path in ipairs(paths) do
    local source = string.find(path, "%.lua$") and modules.read(path)
    local old = source and sources.loaded["@" .. source.name]
    if not (source and old and old.code == source.code) then return false end
  end
  return true
end

--- Merges edited files into the running game.
---@param paths string[] `main.lua` and the mods' scripts.
---@param changed_paths string[]
---@return Fault? fault
---@return { changed: string[], waiting: string[] }? report
function reload.run(paths, changed_paths)
  local old_sources, runs = sources.loaded, {}
  sources.loaded = world.with(old_sources)
  local save = { paths = paths, changed_paths = changed_paths, old_sources = old_sources }
  save.is_same_code = have_same_code(changed_paths)
  local fault, kept_loads = rerun_all(save, runs)
  if not fault then
    local summary = commit(runs, kept_loads, old_sources)
    report.note_unused(summary, changed_paths)
    return nil, summary
  end
  sources.loaded = old_sources
  for _, run in ipairs(runs) do
    for _, timer in ipairs(run.new_load.timers) do
      timers.stop(of_handle[timer.handle])
    end
  end
  return fault
end

return reload
