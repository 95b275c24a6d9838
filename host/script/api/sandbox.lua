-- The globals that a script sees: copies of the safe parts of the standard library, and the API.
local coroutines = require("api.coroutines")
local labels = require("api.labels")
local library = require("api.library")
local native = require("native")
local sources = require("api.sources")
local stock = require("api.stock")
local timers = require("api.timers")

local setmetatable, rawget, type = setmetatable, rawget, type

--- The named members of `from`, or all of them, and then those of `changes`.
---@param from table
---@param names string?
---@param changes table
---@return table
local function copy(from, names, changes)
  local result = {}
  for name, value in next, from do
    if not names or string.find(" " .. names .. " ", " " .. name .. " ", 1, true) then result[name] = value end
  end
  for name, value in next, changes do
    result[name] = value
  end
  return result
end

---@type table<string, any>
local env =
  copy(_G, "_VERSION assert error getmetatable ipairs pcall rawequal rawget rawlen rawset select tonumber type", {
    pairs = native.pairs,
    next = native.next,
    tostring = labels.tostring,
    print = labels.print,
    warn = labels.warn,
    unpack = table.unpack,
    string = copy(string, nil, { format = labels.format, rep = library.rep }),
    table = copy(table, nil, { sort = library.sort, move = library.move }),
    math = copy(math, nil, {}),
    utf8 = copy(utf8, nil, {}),
    os = { difftime = os.difftime },
    debug = require("api.debug"),
    coroutine = copy(coroutine, nil, coroutines.api),
    timer = {},
    data = { null = native.null },
  })
env._G = env
env.string.dump = nil
getmetatable("").__index = env.string

--- Lua marks a table for finalizing only if `__gc` is there as its metatable is set. A finalizer would run
--- at a time that cannot be repeated, and with the hook off.
env.setmetatable = stock.wrap(setmetatable, function(...)
  local target, metatable = ...
  if type(metatable) ~= "table" or rawget(metatable, "__gc") == nil then return false, ... end
  if type(target) ~= "table" or rawget(debug.getmetatable(target) or {}, "__metatable") ~= nil then
    return false, ...
  end
  local finalizer = rawget(metatable, "__gc")
  rawset(metatable, "__gc", nil)
  setmetatable(target, metatable)
  rawset(metatable, "__gc", finalizer)
  return true, target
end)

--- A handler reached from the hook runs with the hook off, so it is skipped once the budget is spent.
env.xpcall = stock.wrap(xpcall, function(...)
  local fn, handler = ...
  if type(handler) ~= "function" then return false, ... end
  local function guarded(problem)
    local overrun = native.overrun()
    if overrun then return overrun end
    return handler(problem)
  end
  return false, fn, guarded, select(3, ...)
end)

--- The arguments for a `load` that takes no bytecode, and gives the game's globals by default.
---@param ... any
---@return false
---@return any ...
local function load_text(...)
  local chunk, name, mode = ...
  if select("#", ...) == 0 then return false end
  local shown = name or chunk
  if type(shown) == "string" and sources.is_host(shown) then name = "=(load)" end
  local is_text = type(chunk) == "string" and string.byte(chunk) ~= 27
  if mode == nil or type(mode) == "string" and not is_text then
    mode = mode and not string.find(mode, "t") and "" or "t"
  end
  if select("#", ...) < 4 then return false, chunk, name, mode, env end
  return false, chunk, name, mode, (select(4, ...))
end

env.load = stock.wrap(load, load_text)
env.loadstring = stock.wrap(load, function(text, name) return load_text(text, name) end)

--- The collector's settings are the host's. These are what changing them returns.
local SETTINGS =
  { stop = 0, restart = 0, setpause = 200, setstepmul = 100, incremental = "incremental", generational = "incremental" }

env.collectgarbage = stock.wrap(collectgarbage, function(...)
  -- Lua reads the option only as far as a zero byte.
  local setting = type((...)) == "string" and SETTINGS[string.match(..., "^[^\0]*")]
  if setting then return true, setting end
  return false, ...
end)

for name, binding in native.pairs(native.bindings) do
  local owner, separator, member = string.match(name, "(%w+)([.:])(.+)")
  if separator == "." then env[owner] = env[owner] or {} end
  local holder = separator == "." and env[owner] or native.metatables[owner].__index
  if owner == "math" then stock.explain_with(binding, math[member]) end
  holder[member] = library.wrappers[name] and library.wrappers[name](binding) or binding
end
env.timer = copy(env.timer, nil, timers.api)

-- A tail call to a Lua function drops the caller's frame, and an error in `return rng.pick(x)` would lose its line.
env.rng.pick, env.rng.shuffle = native.as_c_function(env.rng.pick), native.as_c_function(env.rng.shuffle)

for _, value in native.pairs(env) do
  for _, member in native.pairs(type(value) == "table" and value or { value }) do
    if type(member) == "function" then native.rank(member) end
  end
end

return env
