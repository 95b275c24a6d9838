-- Looks into a running game: `eval`, completion, and what `_draw` changed.
local env = require("api.sandbox")
local faults = require("api.faults")
local loads = require("reload.loads")
local native = require("native")
local report = require("reload.report")
local suggestions = require("api.suggestions")
local world = require("reload.world")

local inspect = {}

--- The file-level locals of a module, by name.
---@param module string A path, or a name as `require` takes it.
---@return table<string, Cell>? cells Nil if no such file has been loaded.
local function locals_of(module)
  local stem = string.gsub(string.gsub(module, "%.lua$", ""), "%.", "/")
  local cells
  for _, load in ipairs(loads.all) do
    for _, path in ipairs({ stem .. "/init.lua", stem .. ".lua", module }) do
      if load.paths[path] then
        cells = {}
        for _, variable in ipairs(load.locals) do
          if variable.path == path then cells[variable.name] = variable.cell end
        end
      end
    end
  end
  return cells
end

--- Globals with `cells` in front of them.
---@param cells table<string, Cell>
---@return table
local function scope_with(cells)
  return setmetatable({}, {
    __index = function(_, name)
      if cells[name] then return cells[name]() end
      return env[name]
    end,
    __newindex = function(_, name, value)
      if cells[name] then
        debug.setupvalue(cells[name], 1, value)
      else
        env[name] = value
      end
    end,
  })
end

--- Runs an expression or statements.
---@param code string
---@param module? string
---@return Fault?
---@return any ...
function inspect.eval(code, module)
  local cells = locals_of(module or "main.lua")
  if module and not cells then
    local known = {}
    for _, load in ipairs(loads.all) do
      for path in next, load.paths do
        known[#known + 1] = string.gsub(string.gsub(path, "%.lua$", ""), "/", ".")
      end
    end
    return { message = 'eval: no module "' .. module .. '" has been loaded' .. native.hint(module, known) }
  end
  local scope = scope_with(cells or {})
  local chunk, problem = load("return " .. code, "=eval", "t", scope)
  if not chunk then
    chunk, problem = load(code, "=eval", "t", scope)
  end
  if not chunk then return { message = problem } end
  local fault, results = faults.protect(function() return table.pack(chunk()) end)
  if fault then return fault end
  return nil, table.unpack(results, 1, results.n)
end

--- The ways to finish a name such as `sco` or `player.pos.`, each in full.
---@param prefix string
---@param module? string
---@return nil
---@return string[]
function inspect.completions(prefix, module)
  local known = {}
  for name, cell in next, locals_of(module or "main.lua") or {} do
    known[name] = cell() or false
  end
  suggestions.members(env, known)
  local owners, start = string.match(prefix, "^(.-)([%w_]*)$")
  for name in string.gmatch(string.match(owners, "[%w_.:]*$"), "[%w_]+") do
    known = suggestions.members(known[name], {})
  end
  local found = {}
  for name, value in native.pairs(known) do
    local fits = type(value) == "function" or not string.find(owners, ":$")
    if fits and string.sub(name, 1, #start) == start and string.find(name, "^[%a_][%w_]*$") then
      found[#found + 1] = owners .. name
    end
  end
  return nil, found
end

--- The name by which a script would reach `wanted`, along the shortest way.
---@param snapshot World
---@param wanted fun(object: any): any The key within `object` that is looked for, if it is there.
---@return string?
local function name_of(snapshot, wanted)
  ---@type table<any, string>, any[]
  local names, queue = { [env] = "" }, { env }
  for _, load in ipairs(loads.all) do
    for _, variable in ipairs(load.locals) do
      if not names[variable.cell] then
        names[variable.cell], queue[#queue + 1] = variable.name, variable.cell
      end
    end
  end
  for _, object in ipairs(queue) do
    local key = wanted(object)
    if key ~= nil then return report.child_name(names[object], object, key) end
    for child_key, child in native.pairs(snapshot[object]) do
      if snapshot[child] and not names[child] then
        names[child], queue[#queue + 1] = report.child_name(names[object], object, child_key), child
      end
    end
  end
  return nil
end

--- Takes a snapshot, and returns a function that names a variable changed since. Canvases do not count.
---@return fun(): string?
function inspect.watch()
  local before = world.snapshot(loads.roots(loads.all), nil, true)
  return function()
    local changed = {}
    for object, slots in next, before do
      changed[object] = world.changed_key(object, slots, true)
    end
    if next(changed) == nil then return nil end
    return name_of(before, function(object) return changed[object] end) or "a value that a timer holds"
  end
end

return inspect
