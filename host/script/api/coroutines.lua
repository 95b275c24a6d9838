-- The `coroutine` table that scripts get. It tells the watchdog which coroutine to interrupt, and lets a
-- reload reach the function of one that has not started.
local faults = require("api.faults")
local native = require("native")
local sources = require("api.sources")

local create, resume, close, status = coroutine.create, coroutine.resume, coroutine.close, coroutine.status
local set_running = native.set_running

local coroutines = {}

--- For each coroutine, and each function that `wrap` made: the coroutine and its function.
---@type table<thread|function, { thread: thread, body: function }>
coroutines.parts = setmetatable({}, { __mode = "k" })

--- Coroutines that the budget stopped. Lua leaves their hook off, so nothing more may run on them.
---@type table<thread, string>
local stopped = setmetatable({}, { __mode = "k" })

---@param name string
---@param value any
---@param wanted type
local function check(name, value, wanted)
  if type(value) ~= wanted then
    sources.fail(string.format("bad argument #1 to '%s' (%s expected, got %s)", name, wanted, type(value)))
  end
end

---@param thread thread
---@param ok boolean
---@param ... any
---@return boolean ok
---@return any ...
local function returned(thread, ok, ...)
  set_running()
  if not ok and status(thread) == "dead" then stopped[thread] = stopped[thread] or native.overrun() end
  return ok, ...
end

---@param body function
---@return thread
function coroutines.create(body)
  check("create", body, "function")
  local parts = { body = body }
  parts.thread = create(function(...) return parts.body(...) end)
  coroutines.parts[parts.thread] = parts
  return parts.thread
end

---@param thread thread
---@param ... any
---@return boolean ok
---@return any ...
function coroutines.resume(thread, ...)
  check("resume", thread, "thread")
  set_running(thread)
  return returned(thread, resume(thread, ...))
end

---@param thread thread
---@return boolean ok
---@return any error
function coroutines.close(thread)
  check("close", thread, "thread")
  if stopped[thread] then return false, stopped[thread] end
  local state = status(thread)
  if state == "running" or state == "normal" then sources.fail("cannot close a " .. state .. " coroutine") end
  set_running(thread)
  return returned(thread, close(thread))
end

---@param thread thread
---@param ok boolean
---@param ... any
---@return any ...
local function unwrap(thread, ok, ...)
  if ok then return ... end
  if not debug.getinfo(thread, 0, "l") or status(thread) ~= "dead" then sources.fail((...)) end
  local _ <close> = setmetatable({}, { __close = function() coroutines.close(thread) end })
  faults.relay(..., thread)
end

---@param body function
---@return function
function coroutines.wrap(body)
  check("wrap", body, "function")
  local thread = coroutines.create(body)
  local function wrapped(...) return unwrap(thread, coroutines.resume(thread, ...)) end
  coroutines.parts[wrapped] = coroutines.parts[thread]
  return wrapped
end

return coroutines
