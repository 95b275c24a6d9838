-- Live editing: what was edited changes, and everything else keeps playing.
--
-- Each load left a record of the world before and after it (`loads`). A reload winds the heap back to "before", runs
-- the files again with logged host calls skipped, takes a snapshot, and puts the live heap back (`reruns`). Where that
-- snapshot differs from "after", the difference can only be the edit (`patch`). Nothing live changes until every load
-- has run, so a failure leaves the game as it was.
--
-- A live run then goes on to what play has made (`closures`, `constructors`), and says what is left (`waits`).
local closures = require("reload.closures")
local constructors = require("reload.constructors")
local labels = require("api.labels")
local loads = require("reload.loads")
local modules = require("reload.modules")
local native = require("native")
local parts = require("reload.parts")
local patch = require("reload.patch")
local records = require("reload.records")
local replace = require("reload.replace")
local report = require("reload.report")
local reruns = require("reload.reruns")
local sources = require("api.sources")
local timers = require("api.timers")
local touched = require("reload.touched")
local usage = require("reload.usage")
local waits = require("reload.waits")
local world = require("reload.world")

local reload = {}

local of_handle = timers.held.of_handle

--- One save, and what its steps have found so far.
---@class Save
---@field paths string[] `main.lua` and the mods' scripts.
---@field changed_paths string[]
---@field call_init fun()
---@field is_live boolean
---@field is_same_code boolean Whether only comments and layout have changed.
---@field serial integer Younger objects are the save's own.
---@field last_timer integer So are later timers.
---@field old_sources table<string, Source>
---@field old_loads Load[]
---@field loads Load[] The records that take their place.
---@field reruns { old_load: Load, new_load: Load }[]
---@field passed_over table<Load, integer> The loads that did not run, each with how many patches come before it.
---@field patches Patch[]
---@field gone table<string, boolean> The chunks that are no longer loaded.
---@field parts table<integer, PartEdit>
---@field settled table<integer, boolean> Those of them that a step has applied or reported.
---@field doubted table<any, boolean> The objects that the patches leave alone.
---@field value_names string[] The names by which code reads the values that have changed.
---@field defined table<string, boolean> The names that have been given a first value.

--- Keeps the old timers that the new run made again, with its functions, and stops the other old ones.
---@param edit Patch
local function reconcile_timers(edit)
  local kept = {}
  for _, new in ipairs(edit.new_load.timers) do
    local old = edit.kept_timers[new]
    if old then
      of_handle[old.handle].group = of_handle[new.handle].group
      timers.stop(of_handle[new.handle])
      of_handle[new.handle], kept[old] = nil, true
      if of_handle[old.handle].run then of_handle[old.handle].run = new.run end
    end
  end
  for _, old in ipairs(edit.old_load.timers) do
    if not kept[old] then timers.stop(of_handle[old.handle]) end
  end
end

--- Replaces objects wherever the game holds them.
---@param replacements table<any, any>
---@return table<any, boolean> reached
---@return any[] code
local function replace_in_game(replacements)
  local reached, code = replace.everywhere(loads.live_roots(loads.all), replacements)
  for _, side_table in ipairs({ of_handle, labels.numbers }) do
    replace.within(side_table, replacements, function() end)
  end
  return reached, code
end

--- Notes what the patches change, in the terms of the code that reads it.
---@param save Save
local function name_changes(save)
  local values = {}
  local function is_read(name)
    for _, source in next, sources.loaded do
      for _, part in ipairs(string.find(source.code, name, 1, true) and parts.outline(source).parts or {}) do
        if part.names[name] then return true end
      end
    end
    return false
  end
  for _, edit in ipairs(save.patches) do
    touched.values(edit, is_read, values)
    touched.defined(edit, save.defined)
    for object in next, edit.doubted do
      save.doubted[object] = true
    end
  end
  save.value_names = native.sorted_keys(values)
end

--- Applies the patches, and returns all their replacements.
---@param save Save
---@return table<any, any>
local function apply_patches(save)
  local replacements = #save.patches == 1 and save.patches[1].replacements or {}
  for _, edit in ipairs(save.patches) do
    for object, replacement in next, replacements ~= edit.replacements and edit.replacements or {} do
      replacements[object] = replacement
    end
    reconcile_timers(edit)
    patch.apply(edit, replacements)
  end
  for _, rerun in ipairs(save.reruns) do
    native.retire(rerun.old_load.log, rerun.new_load.log)
  end
  records.update(save.passed_over, save.patches)
  loads.all = save.loads
  return replacements
end

---@param save Save
---@return { changed: string[], waiting: string[] }
local function commit(save)
  if save.is_live then name_changes(save) end
  local fields = constructors.plan(save)
  local replacements = apply_patches(save)
  local reached, code = replace_in_game(replacements)
  local summary = report.of(save, reached, code)
  -- What has a tombstone may come back, and must then have the new code too.
  for _, load in ipairs(save.loads) do
    local _, buried = replace.everywhere({ load.tombstones and load.tombstones.list }, replacements, reached)
    table.move(buried, 1, #buried, #code + 1, code)
  end
  if not save.is_live then return summary end

  for _, line in ipairs(constructors.apply(fields, save, replacements)) do
    table.insert(summary.changed, line)
  end
  local remade = closures.remake(code, save)
  if next(remade) ~= nil then
    reached = replace_in_game(remade)
    for _, load in ipairs(save.loads) do
      replace.everywhere({ load.tombstones and load.tombstones.list }, remade, reached)
    end
    records.forward(remade, save.loads)
  end
  waits.add_the_rest(save)
  for id, edit in next, save.parts do
    if edit.new and edit.new.id ~= id then usage.inherit(id, edit.new.id) end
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
---@param call_init fun()
---@return Fault? fault
---@return { changed: string[], waiting: string[] }? report
function reload.run(paths, changed_paths, call_init)
  ---@type Save
  local save = {
    paths = paths,
    changed_paths = changed_paths,
    call_init = call_init,
    is_live = native.is_live(),
    is_same_code = have_same_code(changed_paths),
    serial = native.serial(),
    last_timer = timers.last_id(),
    old_sources = sources.loaded,
    old_loads = loads.all,
    loads = {},
    reruns = {},
    passed_over = {},
    patches = {},
    gone = {},
    parts = {},
    settled = {},
    doubted = {},
    value_names = {},
    defined = {},
  }
  waits.clear()
  sources.loaded = world.with(save.old_sources)
  local outer = usage.divert(usage.ignored)
  local fault = reruns.run(save)
  local summary = not fault and commit(save) or nil
  usage.divert(outer)
  if not fault then return nil, summary end
  sources.loaded = save.old_sources
  for _, rerun in ipairs(save.reruns) do
    for _, timer in ipairs(rerun.new_load.timers) do
      timers.stop(of_handle[timer.handle])
    end
  end
  return fault
end

return reload
