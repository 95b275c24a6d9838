-- Keeps a module going when an edit deletes the `require` that loaded it, and a function still requires it. People move
-- a `require` into a function to break a cycle, and do not mean the module to start again.
local loads = require("reload.loads")
local modules = require("reload.modules")
local native = require("native")
local sources = require("api.sources")

local lazy = {}

--- How often the files of `load`, and of the later loads, say `require` of a module by name.
---@param name string
---@param load Load
---@param versions table<string, Source>
---@return integer
local function count_requires(name, load, versions)
  local paths, count = native.copy(load.paths), 0
  for index = 2, #loads.all do
    for path in next, loads.all[index].paths do
      paths[path] = true
    end
  end
  local call = "require [( ]*[\"']" .. string.gsub(name, "%p", "%%%0") .. "[\"']"
  for _, source in next, versions do
    if paths[source.path] then count = count + select(2, string.gsub(source.code, call, "")) end
  end
  return count
end

--- Requires those modules, at the end of a new run.
---@param old_load Load
---@param new_load Load
---@param old_sources table<string, Source>
function lazy.keep(old_load, new_load, old_sources)
  new_load.lazy = {}
  for name, module in native.pairs(old_load.is_init and {} or old_load.after[loads.modules]) do
    -- One that returns nothing is required for what it does, and deleting that is meant to undo it.
    if type(name) == "string" and module ~= true and rawget(loads.modules, name) == nil and modules.exists(name) then
      local count = count_requires(name, new_load, sources.loaded)
      -- With as many as before, it is a condition that has turned the module off.
      local was_deleted = old_load.lazy and old_load.lazy[name] or count < count_requires(name, old_load, old_sources)
      if count > 0 and was_deleted then
        new_load.lazy[name] = true
        modules.require(name)
      end
    end
  end
end

return lazy
