-- What Rust calls. Each function returns a fault, or nil and then its result.
local blame = require("blame")
local env = require("api.sandbox")
local faults = require("api.faults")
local frames = require("api.frames")
local inspect = require("inspect")
local loads = require("reload.loads")
local modules = require("reload.modules")
local native = require("native")
local reload = require("reload.reload")
local timers = require("api.timers")
local usage = require("reload.usage")
local variables = require("variables")
local waits = require("reload.waits")

local run_due = timers.run_due

local runtime = {}

local NO_FRAMES = frames.last

--- Runs the game's own code, and keeps the frames of its error.
---@param fn function
---@param ... any
---@return Fault?
local function protect(fn, ...)
  local fault = faults.protect(fn, ...)
  frames.last = fault and frames.of_fault[fault] or NO_FRAMES
  return fault
end

--- Calls one of the game's callbacks, if it has it.
---@param name string
---@param ... any
---@return any ...
local function call(name, ...)
  local callback = rawget(env, name)
  if not callback then return end
  if type(callback) ~= "function" and not debug.getmetatable(callback) then
    error(name .. " must be a function, and it is a " .. type(callback), 0)
  end
  return callback(...)
end

local function call_init() call("_init") end

--- Runs something that is no part of play.
---@param stamps Stamps
---@param fn function
---@param ... any
---@return Fault?
local function apart(stamps, fn, ...)
  local outer = usage.divert(stamps)
  local fault = protect(fn, ...)
  usage.divert(outer)
  return fault
end

local function tick()
  usage.begin_tick()
  run_due()
  call("_update", 1 / 60)
end

local function check_invariant()
  local held, message = call("_invariant")
  if held == false then error("_invariant failed" .. (type(message) == "string" and ": " .. message or ""), 0) end
end

--- Runs `main.lua` and the mods' scripts.
---@param paths string[]
---@return Fault?
function runtime.load(paths)
  local first = loads.open_first(modules.loaded)
  local fault = protect(modules.run_files, paths)
  loads.close(first, not fault)
  return fault
end

--- Calls `_init`, which in a live run is a load.
---@return Fault?
function runtime.init()
  local load = native.is_live() and loads.open_init()
  local fault = protect(call_init)
  if load then loads.close(load, not fault) end
  return fault
end

---@return Fault?
function runtime.draw() return apart(usage.ignored, call, "_draw") end

---@return Fault?
function runtime.tick() return (protect(tick)) end

---@return Fault?
function runtime.check_invariant() return apart(usage.ignored, check_invariant) end

--- Draws, and names a variable that doing so changed.
---@return Fault?
---@return string?
---@return integer? number See `inspect.watched_object`.
function runtime.draw_changes()
  local changed = inspect.watch()
  local fault = runtime.draw()
  return fault, changed()
end

---@param paths string[]
---@param changed_paths string[]
---@return Fault?
---@return { changed: string[], waiting: string[] }?
function runtime.reload(paths, changed_paths) return reload.run(paths, changed_paths, call_init) end

---@param changed_paths string[]
---@return Fault?
function runtime.announce_reload(changed_paths) return apart(waits.ran_in_reload, call, "_reload", changed_paths) end

---@return nil
---@return string[]
function runtime.waiting() return nil, waits.take() end

runtime.eval = inspect.eval
runtime.completions = inspect.completions
runtime.frames = variables.frames
runtime.locals = variables.locals
runtime.captures = variables.captures
runtime.path_to = variables.path_to
runtime.read = blame.read
runtime.begin_trace = blame.begin
runtime.finish_trace = blame.finish

require("api.stock").name_as_scripts_do(env)

return runtime
