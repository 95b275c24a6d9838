-- What Rust calls. Each function returns a fault, or nil and then its result.
local env = require("api.sandbox")
local faults = require("api.faults")
local inspect = require("inspect")
local loads = require("reload.loads")
local modules = require("reload.modules")
local reload = require("reload.reload")
local timers = require("api.timers")

local protect, run_due = faults.protect, timers.run_due

local runtime = {}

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

local function tick()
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

---@param name string
---@param ... any
---@return Fault?
function runtime.callback(name, ...) return (protect(call, name, ...)) end

---@return Fault?
function runtime.tick() return (protect(tick)) end

---@return Fault?
function runtime.check_invariant() return (protect(check_invariant)) end

--- Draws, and names a variable that doing so changed.
---@return Fault?
---@return string?
function runtime.draw_changes()
  local changed = inspect.watch()
  local fault = protect(call, "_draw")
  return fault, changed()
end

runtime.reload = reload.run
runtime.eval = inspect.eval
runtime.completions = inspect.completions

return runtime
