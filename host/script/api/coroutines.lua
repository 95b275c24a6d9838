-- The `coroutine` table that scripts get. It tells the watchdog which coroutine to interrupt, and lets a
-- reload reach the function of one that has not started.
local faults = require("api.faults")
local native = require("native")
local sources = require("api.sources")
local stock = require("api.stock")

local create, resume, close, status = coroutine.create, coroutine.resume, coroutine.close, coroutine.status
local set_running = native.set_running

local coroutines = {}

--- For each coroutine, and each function that `wrap` made: the coroutine and its function.
---@type table<thread|function, { thread: thread, body: function }>
coroutines.parts = setmetatable({}, { __mode = "k" })

--- Coroutines that the budget stopped. Lua leaves their hook off, so nothing more may run on them.
---@type table<thread, string>
local stopped = setmetatable({}, { __mode = "k" })

---@param thread thread One whose resuming or closing has failed.
local function note_error(thread)
  if status(thread) == "dead" then stopped[thread] = stopped[thread] or native.overrun() end
end

---@param body function
---@return thread
function coroutines.create(body)
  local parts = { body = body }
  parts.thread = create(function(...) return parts.body(...) end)
  coroutines.parts[parts.thread] = parts
  return parts.thread
end

--- `native.resumer` makes a function that runs Lua's own `resume`, and calls back if that gives an error.
coroutines.resume = native.resumer(resume, note_error)

---@param thread thread Suspended or dead.
---@return boolean ok
---@return any error
function coroutines.close(thread)
  if stopped[thread] then return false, stopped[thread] end
  set_running(thread)
  local ok, problem = close(thread)
  set_running()
  if ok then return true end
  note_error(thread)
  return false, problem
end

--- Raises the error of a coroutine that `wrap` made.
---@param thread thread
---@param problem any
local function pass_error_on(thread, problem)
  note_error(thread)
  -- As in stock Lua, a message gains the place that the coroutine was called from.
  local caller = debug.getinfo(3, "Sl")
  local is_placed = caller and caller.currentline > 0 and not sources.is_host(caller.source)
  local place = is_placed and caller.short_src .. ":" .. caller.currentline .. ": " or ""
  if not debug.getinfo(thread, 0, "l") or status(thread) ~= "dead" then error(place .. problem, 0) end
  faults.relay(problem, thread, function()
    local last = select(2, coroutines.close(thread))
    return type(last) == "string" and last ~= "not enough memory" and not stopped[thread] and place .. last or last
  end)
end

---@param body function
---@return function
function coroutines.wrap(body)
  local thread = coroutines.create(body)
  local wrapped = native.resumer(resume, pass_error_on, thread)
  coroutines.parts[wrapped] = coroutines.parts[thread]
  return wrapped
end

---@param name "create"|"wrap"
---@return function
local function taking_a_body(name)
  return stock.wrap(coroutine[name], function(...)
    if type((...)) ~= "function" then return false, ... end
    return true, coroutines[name](...)
  end)
end

--- These as scripts get them.
coroutines.api = {
  create = taking_a_body("create"),
  wrap = taking_a_body("wrap"),
  resume = coroutines.resume,
  close = stock.wrap(close, function(...)
    local state = type((...)) == "thread" and status(...)
    if state ~= "suspended" and state ~= "dead" then return false, ... end
    return true, coroutines.close(...)
  end),
}

return coroutines
