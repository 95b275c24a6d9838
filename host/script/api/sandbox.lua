-- The globals that a script sees: copies of the safe parts of the standard library, and the API.
local coroutines = require("api.coroutines")
local faults = require("api.faults")
local labels = require("api.labels")
local library = require("api.library")
local native = require("native")
local sources = require("api.sources")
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
    debug = {},
    coroutine = copy(coroutine, nil, copy(coroutines, "create resume close wrap", {})),
    timer = {},
    data = { null = native.null },
  })
env._G = env
env.string.dump = nil
getmetatable("").__index = env.string

--- Lua marks a table for finalizing only if `__gc` is there as its metatable is set. A finalizer would run
--- at a time that cannot be repeated, and with the hook off.
---@param target table
---@param metatable table?
---@return table
function env.setmetatable(target, metatable)
  if type(metatable) ~= "table" or rawget(metatable, "__gc") == nil then return setmetatable(target, metatable) end
  local finalizer = rawget(metatable, "__gc")
  rawset(metatable, "__gc", nil)
  local ok, result = pcall(setmetatable, target, metatable)
  rawset(metatable, "__gc", finalizer)
  if not ok then
    sources.fail(result --[[@as string]])
  end
  return target
end

--- A handler reached from the hook runs with the hook off, so it is skipped once the budget is spent.
---@param fn function
---@param handler function
---@param ... any
---@return boolean ok
---@return any ...
function env.xpcall(fn, handler, ...)
  if type(handler) ~= "function" then
    sources.fail("bad argument #2 to 'xpcall' (function expected, got " .. type(handler) .. ")")
  end
  return xpcall(fn, function(problem) return native.overrun() or handler(problem) end, ...)
end

---@param chunk string|function
---@param name? string
---@param _ any The mode, which is always text.
---@param ... table The environment.
---@return function?
---@return string? error
function env.load(chunk, name, _, ...)
  local shown = name or chunk
  if type(shown) == "string" and sources.is_host(shown) then name = "=(load)" end
  if select("#", ...) == 0 then return load(chunk, name, "t", env) end
  return load(chunk, name, "t", (...))
end

---@param text string
---@param name? string
---@return function?
---@return string? error
function env.loadstring(text, name) return env.load(text, name) end

--- The collector's settings are the host's.
---@param option? string
---@return any
function env.collectgarbage(option)
  if option == nil or option == "collect" or option == "count" or option == "step" or option == "isrunning" then
    return collectgarbage(option or "collect")
  end
  return 0
end

---@param ... any An optional coroutine, then a message and a level.
---@return any
function env.debug.traceback(...)
  local has_thread = type((...)) == "thread"
  local thread = has_thread and ... or coroutine.running()
  local message, level = select(has_thread and 2 or 1, ...)
  if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then return message end
  level = math.tointeger(level) or (thread == coroutine.running() and 1 or 0)
  -- This function and the next add two frames to the running coroutine.
  local text = faults.traceback(thread, math.min(level, 1 << 20) + (thread == coroutine.running() and 2 or 0))
  return message and message .. "\n" .. text or text
end

for name, binding in native.pairs(native.bindings) do
  local owner, separator, member = string.match(name, "(%w+)([.:])(.+)")
  if separator == "." then env[owner] = env[owner] or {} end
  local holder = separator == "." and env[owner] or native.metatables[owner].__index
  holder[member] = library.wrappers[name] and library.wrappers[name](binding) or binding
end
env.timer = copy(env.timer, nil, timers.api)

-- A tail call to a Lua function drops the caller's frame, and an error in `return s:format(x)` would lose its line.
for holder, names in
  next,
  {
    [env] = "load setmetatable tostring",
    [env.string] = "format rep",
    [env.table] = "move sort",
    [env.rng] = "pick shuffle",
    [env.os] = "time",
  }
do
  for name in string.gmatch(names, "%S+") do
    holder[name] = native.as_c_function(holder[name])
  end
end

for _, value in native.pairs(env) do
  for _, member in native.pairs(type(value) == "table" and value or { value }) do
    if type(member) == "function" then native.rank(member) end
  end
end

return env
