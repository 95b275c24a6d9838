-- Timers, tweens and tasks. Rust keeps the order in which they are due; their functions are kept here,
-- where a reload can reach them.
local coroutines = require("api.coroutines")
local eases = require("api.eases")
local faults = require("api.faults")
local native = require("native")
local sources = require("api.sources")

local bindings, pop_due = native.bindings, native.pop_due

local timers = { api = {} }

---@class Timer
---@field id integer
---@field due? integer The tick, while it waits.
---@field fire? fun(timer: Timer) Nil once it has ended.
---@field run? function The callback, or the ease.
---@field ticks? integer The period, or a tween's length.
---@field elapsed? integer
---@field target? table
---@field moves? { key: any, from: number, to: number }[]
---@field thread? thread

--- Told of each timer that is made while a file loads.
---@class TimerObserver
---@field made fun(handle: table, call: string, run: function)
---@field rerun boolean Whether this is a reload, which must leave the timers of play alone.

--- What a reload must look through: the timers by id and by handle.
---@type { active: table<integer, Timer>, of_handle: table<table, Timer> }
timers.held = { active = {}, of_handle = setmetatable({}, { __mode = "k" }) }
local active, of_handle = timers.held.active, timers.held.of_handle

local last_id = 0
---@type TimerObserver?
local observer
--- Timers up to this id cannot be cancelled.
local protected_id = 0
---@type Timer?
local running_task

---@param timer Timer
function timers.stop(timer)
  if timer.due then native.unschedule(timer.id, timer.due) end
  active[timer.id] = nil
  timer.due, timer.fire, timer.run, timer.target, timer.thread = nil, nil, nil, nil, nil
end

---@param new_observer TimerObserver?
function timers.observe(new_observer)
  observer = new_observer
  protected_id = observer and observer.rerun and last_id or 0
end

local Handle = { __name = "timer", __index = {} }
timers.Handle = Handle

---@param handle table
function Handle.__index.cancel(handle)
  local timer = of_handle[handle]
  if not timer then sources.fail("timer:cancel: bad self: expected a timer (call methods with a colon)") end
  if timer.id > protected_id then timers.stop(timer) end
end

---@param timer table A timer, but for its id.
---@param name string
---@param detail any What else tells this call from others, for a reload.
---@param run function
---@return table handle
local function start(timer, name, detail, run)
  last_id = last_id + 1
  timer.id = last_id
  local handle = setmetatable({}, Handle)
  active[last_id], of_handle[handle] = timer, timer
  if observer then observer.made(handle, name .. native.show(detail), run) end
  return handle
end

---@param timer Timer
---@param ticks integer
local function schedule(timer, ticks) timer.due = native.schedule(timer.id, ticks) end

---@param timer Timer
local function fire_once(timer)
  local run = timer.run --[[@as function]]
  timers.stop(timer)
  run()
end

---@param timer Timer
local function fire_again(timer)
  schedule(timer, timer.ticks)
  timer.run()
end

---@param timer Timer
local function fire_tween(timer)
  local target, ease = timer.target, timer.run --[[@as function]]
  ---@cast target table
  timer.elapsed = timer.elapsed + 1
  local ended = timer.elapsed >= timer.ticks
  if ended then
    timers.stop(timer)
  else
    schedule(timer, 1)
  end
  local progress = ended and 1 or ease(timer.elapsed / timer.ticks)
  if type(progress) ~= "number" then sources.fail("timer.tween: the ease must return a number") end
  for _, move in ipairs(timer.moves) do
    target[move.key] = ended and move.to or move.from + (move.to - move.from) * progress
  end
end

--- What a task yields first when it is `timer.wait` that yields.
local WAIT = {}

---@param timer Timer
local function fire_task(timer)
  local outer, thread = running_task, timer.thread --[[@as thread]]
  running_task = timer
  local ok, first, ticks = coroutines.resume(thread)
  running_task = outer
  if not ok or coroutine.status(thread) == "dead" then
    timers.stop(timer)
    if not ok then faults.relay(first, thread) end
  elseif timer.fire then
    schedule(timer, rawequal(first, WAIT) and ticks or 1)
  end
end

for name, fire in next, { after = fire_once, every = fire_again } do
  local check = bindings["timer." .. name]
  timers.api[name] = function(seconds, run)
    local timer = { fire = fire, run = run, ticks = check(seconds, run) }
    local handle = start(timer, name, timer.ticks, run)
    schedule(timer, timer.ticks)
    return handle
  end
end

---@param target table
---@param seconds number
---@param goals table<any, number>
---@param ease? string|function
---@return table handle
function timers.api.tween(target, seconds, goals, ease)
  local ticks, moves = bindings["timer.tween"](target, seconds, goals, ease), {}
  for index, key in ipairs(native.sorted_keys(goals)) do
    moves[index] = { key = key, from = target[key], to = rawget(goals, key) }
    for _, side in ipairs({ { "#1 (table", moves[index].from }, { "#3 (goals", moves[index].to } }) do
      if type(side[2]) ~= "number" then
        local field = type(key) == "string" and "." .. key or "[" .. native.show(key) .. "]"
        sources.fail("timer.tween: bad argument " .. side[1] .. field .. "): expected a number, got " .. type(side[2]))
      end
    end
  end
  local run = eases[ease or "linear"] or ease --[[@as function]]
  local timer = { fire = fire_tween, run = run, ticks = ticks, elapsed = 0, target = target, moves = moves }
  local handle = start(timer, "tween", observer and { ticks, moves }, run)
  schedule(timer, 1)
  return handle
end

---@param body function
---@return table handle
function timers.api.spawn(body)
  bindings["timer.spawn"](body)
  local timer = { fire = fire_task, thread = coroutines.create(body) }
  local handle = start(timer, "spawn", nil, body)
  fire_task(timer)
  return handle
end

---@param seconds number
function timers.api.wait(seconds)
  local ticks = bindings["timer.wait"](seconds)
  -- A task that has cancelled itself has let go of its coroutine.
  local in_task = running_task and (running_task.thread == coroutine.running() or not running_task.fire)
  if not in_task then sources.fail("timer.wait: only a task can wait (start one with timer.spawn)") end
  coroutine.yield(WAIT, ticks)
end

function timers.api.clear()
  for id, timer in next, active do
    if id > protected_id then timers.stop(timer) end
  end
end

--- Runs everything that is due in this tick.
function timers.run_due()
  for id in pop_due do
    local timer = active[id]
    timer.due = nil
    timer.fire(timer)
  end
end

return timers
