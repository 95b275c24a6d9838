-- Live editing: what was edited changes, and everything else keeps playing.
--
-- Each load left a record of the world before and after it (`loads`). A reload winds the heap back to
-- "before", runs the files again with logged host calls skipped, takes a snapshot, and puts the live heap back.
-- Where that snapshot differs from "after", the difference can only be the edit (`patch`). Nothing live changes
-- until every load has run, so a failure leaves the game as it was.
local faults = require("faults")
local labels = require("labels")
local loads = require("reload.loads")
local merge = require("reload.merge")
local modules = require("modules")
local native = require("native")
local patch = require("reload.patch")
local replace = require("reload.replace")
local report = require("reload.report")
local sources = require("sources")
local timers = require("timers")
local world = require("reload.world")

local reload = {}

local of_handle = timers.held.of_handle

--- Runs a load again in the world that it first saw.
---@param base Load
---@param run function
---@return Load fresh
---@return Fault? fault
local function rerun(base, run)
  local live, backups = {}, {}
  for object, slots in next, base.before do
    if type(object) == "userdata" and slots.fingerprint then backups[object] = native.duplicate(object) end
  end
  for object, slots in next, base.before do
    local kind = world.kind_of(object)
    if kind == "table" or kind == "cell" then
      live[object] = world.read(object)
      world.write(object, slots)
    end
  end
  local logs = { base.log }
  for index = 2, #loads.all do
    logs[index] = loads.all[index].log
  end
  local fresh = loads.open(base.module, base.before, logs)
  local fault = faults.protect(run)
  loads.finish(fresh, not fault)
  for object, slots in next, live do
    world.write(object, slots)
  end
  for handle, backup in next, backups do
    native.assign(handle, backup)
  end
  return fresh, fault
end

--- Folds a later load into the base of one that now requires its module, so that the module keeps its state.
---@param base Load
---@param late Load
---@return Load
local function absorb(base, late)
  local result = patch.apply_to_record(base, {})
  result.after = {}
  for object, slots in next, base.after do
    local was, now = late.before[object], late.after[object]
    result.after[object] = was and now and was ~= now and merge(slots, { was = was, now = now }) or slots
  end
  for object, slots in next, late.after do
    if not late.before[object] then result.after[object] = slots end
  end
  for _, list in ipairs({ "locals", "timers" }) do
    result[list] =
      table.move(late[list], 1, #late[list], #base[list] + 1, table.move(base[list], 1, #base[list], 1, {}))
  end
  return result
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
    if next(edit.changes) ~= nil then return true end
  end
  return false
end

--- Keeps the old timers that the fresh run made again, with its functions, and stops the other old ones.
---@param base Load
---@param fresh Load
---@param edit Patch
local function settle_timers(base, fresh, edit)
  local kept = {}
  for _, new in ipairs(fresh.timers) do
    local old = edit.kept_timers[new]
    if old then
      timers.stop(of_handle[new.handle])
      of_handle[new.handle], kept[old] = nil, true
      if of_handle[old.handle].run then of_handle[old.handle].run = new.run end
    end
  end
  for _, old in ipairs(base.timers) do
    if not kept[old] then timers.stop(of_handle[old.handle]) end
  end
end

---@class Run
---@field base Load
---@field fresh Load
---@field edit? Patch

--- Runs each load again.
---@param paths string[]
---@param changed_paths string[]
---@param runs Run[] Filled in, even on failure.
---@return Fault? fault
---@return Load[] records
local function rerun_all(paths, changed_paths, runs)
  local records, edits, absorbed = {}, {}, {}
  for index, load in ipairs(loads.all) do
    local base = not absorbed[load] and patch.apply_to_record(load, edits)
    if base and base.module and not is_affected(base, edits, changed_paths) then
      records[#records + 1] = base
    elseif base and (not base.module or modules.exists(base.module)) then
      local fresh, fault = rerun(base, function()
        if base.module then return modules.require(base.module) end
        modules.run_files(paths)
      end)
      local run = { base = base, fresh = fresh }
      runs[#runs + 1] = run
      if fault then return fault, records end
      for later = index + 1, #loads.all do
        local late = loads.all[later]
        if
          not absorbed[late]
          and fresh.after[loads.modules][late.module]
          and not base.after[loads.modules][late.module]
        then
          absorbed[late], run.base = true, absorb(run.base, patch.apply_to_record(late, edits))
        end
      end
      run.edit = patch.make(run.base, fresh)
      edits[#edits + 1], records[#records + 1] = run.edit, fresh
    end
  end
  return nil, records
end

---@param runs Run[]
---@param records Load[]
---@param old_sources table<string, Source>
---@return { changed: string[], waiting: string[] }
local function commit(runs, records, old_sources)
  local edits, replacements = {}, {}
  for index, run in ipairs(runs) do
    local edit = run.edit --[[@as Patch]]
    edits[index] = edit
    for object, replacement in next, edit.replacements do
      replacements[object] = replacement
    end
    settle_timers(run.base, run.fresh, edit)
    patch.translate_record(run.fresh, edit.replacements)
    patch.apply(edit, replacements)
    native.retire(run.base.log, run.fresh.log)
  end
  loads.all = records
  local roots = loads.roots(records)
  roots[#roots + 1] = timers.held.active
  local reached = replace.everywhere(roots, replacements)
  for _, side_table in ipairs({ of_handle, labels.numbers }) do
    replace.within(side_table, replacements, function() end)
  end
  return report.of(edits, reached, old_sources)
end

--- Merges edited files into the running game.
---@param paths string[] `main.lua` and the mods' scripts.
---@param changed_paths string[]
---@return Fault? fault
---@return { changed: string[], waiting: string[] }? report
function reload.run(paths, changed_paths)
  local old_sources, runs = sources.loaded, {}
  sources.loaded = {}
  for chunk, source in next, old_sources do
    sources.loaded[chunk] = source
  end
  local fault, records = rerun_all(paths, changed_paths, runs)
  if not fault then return nil, commit(runs, records, old_sources) end
  sources.loaded = old_sources
  for _, run in ipairs(runs) do
    for _, timer in ipairs(run.fresh.timers) do
      timers.stop(of_handle[timer.handle])
    end
  end
  return fault
end

return reload
