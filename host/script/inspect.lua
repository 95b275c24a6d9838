-- Looks into a running game: `eval`, completion, and what `_draw` changed.
local env = require("api.sandbox")
local faults = require("api.faults")
local frames = require("api.frames")
local loads = require("reload.loads")
local native = require("native")
local report = require("reload.report")
local sources = require("api.sources")
local suggestions = require("api.suggestions")
local world = require("reload.world")

local inspect = {}

--- The file-level locals of a module, by name.
---@param module string A path, or a name as `require` takes it.
---@return table<string, Cell>? cells Nil if no such file has been loaded.
function inspect.locals_of(module)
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

--- The upvalues of a frame's function that no local hides, by name, and those names in order.
---@param frame ErrorFrame
---@return table<string, Cell>
---@return string[]
function inspect.upvalues_of(frame)
  local cells, names = {}, {}
  for index = 1, select(4, native.span(frame.func)) do
    local name = debug.getupvalue(frame.func, index)
    if frames.is_shown(name) and not frame.locals[name] then
      cells[name], names[#names + 1] = world.cell_of(frame.func, index), name
    end
  end
  return cells, names
end

--- The variables that code sees in front of the globals.
---@param module? string As for `locals_of`, or `#1` for the innermost frame of the last error.
---@return table<string, Cell>? cells
local function cells_of(module)
  local frame = frames.last[tonumber(string.match(module or "", "^#(%d+)$"))]
  if not frame then return inspect.locals_of(module or "main.lua") end
  local cells, source = inspect.locals_of("main.lua") or {}, sources.loaded[frame.chunk]
  local file_locals = source and inspect.locals_of(source.path) or {}
  for _, nearer in ipairs({ file_locals, inspect.upvalues_of(frame), frame.locals }) do
    for name, cell in next, nearer do
      cells[name] = cell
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

--- Compiles an expression or statements.
---@param code string
---@param module? string
---@return function? chunk
---@return string? problem
function inspect.compile(code, module)
  local cells = cells_of(module)
  if module and not cells then
    if string.find(module, "^#") then return nil, "eval: the last error has no frame " .. module end
    local known = {}
    for _, load in ipairs(loads.all) do
      for path in next, load.paths do
        known[#known + 1] = string.gsub(string.gsub(path, "%.lua$", ""), "/", ".")
      end
    end
    return nil, 'eval: no module "' .. module .. '" has been loaded' .. native.hint(module, known)
  end
  local scope = scope_with(cells or {})
  local chunk = load("return " .. code, "=eval", "t", scope)
  if chunk then return chunk end
  return load(code, "=eval", "t", scope)
end

--- Runs an expression or statements.
---@param code string
---@param module? string
---@return Fault?
---@return any ...
function inspect.eval(code, module)
  local chunk, problem = inspect.compile(code, module)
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
  for name, cell in next, cells_of(module) or {} do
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
---@param wanted fun(object: any, number: integer): any The key within `object` that is looked for, if it is there.
---@return string?
---@return integer? number The object's place in the search, which is the same for the same game.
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
  for number, object in ipairs(queue) do
    local key = wanted(object, number)
    if key ~= nil then return report.child_name(names[object], object, key), number end
    for child_key, child in native.pairs(snapshot[object]) do
      if snapshot[child] and not names[child] then
        names[child], queue[#queue + 1] = report.child_name(names[object], object, child_key), child
      end
    end
  end
  return nil
end

--- All that `_draw` must leave as it is. That is not canvases, nor a table whose metatable has `__cache`.
---@return World
local function watched_world()
  return world.gather(loads.roots(loads.all), function(object)
    local metatable = type(object) == "table" and debug.getmetatable(object)
    if metatable and rawget(metatable, "__cache") then return nil end
    return world.read(object, true)
  end)
end

--- Takes a snapshot, and returns a function that names a variable changed since, and numbers the object that has it.
---@return fun(): string?, integer?
function inspect.watch()
  local before = watched_world()
  return function()
    local changed = {}
    for object, slots in next, before do
      changed[object] = world.changed_key(object, slots, true)
    end
    if next(changed) == nil then return nil end
    local name, number = name_of(before, function(object) return changed[object] end)
    return name or "a value that a timer holds", number
  end
end

--- The object that `watch` gives this number, and what it holds now.
---@param wanted integer
---@return any object
---@return Slots
function inspect.watched_object(wanted)
  local now, found = watched_world(), nil
  name_of(now, function(object, number)
    found = object
    return number == wanted and "" or nil
  end)
  return found, now[found]
end

return inspect
