-- Timers, tweens and tasks. Rust keeps the order in which they are due; their functions are kept here,
-- where a reload can reach them.
--
-- A timer that is exact, or in a group, can be due between ticks. So it is woken in every tick to count its time down.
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
---@field group? Group
---@field left? number For one that counts down: the ticks still to wait, or below 0 by how late it is.
---@field ticks? number The period, or a tween's length.
---@field elapsed? number
---@field target? table
---@field moves? Move[]
---@field thread? thread

--- One field of a tween.
---@class Move
---@field key any
---@field from number
---@field to number
---@field timer_id? integer
---@field is_taken_over? boolean

--- Its speed is a plain field, so that a reload keeps or changes it as it would any other.
---@class Group
---@field factor number

--- Told of each timer that is made while a file loads.
---@class TimerObserver
---@field made fun(handle: table, call: string, run: function)
---@field last_protected? integer For a reload, which must leave alone the timers of play: the last of those.

--- What a reload must look through: the timers by id and by handle.
---@type { active: table<integer, Timer>, of_handle: table<table, Timer> }
timers.held = { active = {}, of_handle = setmetatable({}, { __mode = "k" }) }
local active, of_handle = timers.held.active, timers.held.of_handle

--- The latest move of each field that has been tweened, by table and then by key.
---@type table<table, table<any, Move>>
local latest_moves = setmetatable({}, { __mode = "k" })

--- Sums of fractions of a tick do not come out exact.
local ROUNDING_TICKS = 1e-6
local FASTEST_GROUP = 1000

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
  protected_id = observer and observer.last_protected or 0
end

---@return integer
function timers.last_id() return last_id end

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
  if observer then observer.made(handle, (timer.group and "group " or "") .. name .. native.show(detail), run) end
  return handle
end

---@param timer Timer
---@param ticks number
local function schedule(timer, ticks)
  if timer.left then
    timer.left = timer.left + ticks
    ticks = timer.left > ROUNDING_TICKS and 1 or 0
  end
  timer.due = native.schedule(timer.id, ticks)
end

---@param timer Timer
---@return number
local function speed_of(timer) return timer.group and timer.group.factor or 1 end

--- This and the next end in a tail call, so that a traceback does not give the callback a name of the host's.
---@param timer Timer
local function fire_once(timer)
  local run = timer.run --[[@as function]]
  timers.stop(timer)
  return run()
end

---@param timer Timer
local function fire_again(timer)
  schedule(timer, timer.ticks)
  return timer.run()
end

---@param timer Timer
local function fire_tween(timer)
  local target, ease = timer.target, timer.run --[[@as function]]
  ---@cast target table
  local speed = speed_of(timer)
  if speed == 0 then return schedule(timer, 1) end
  timer.elapsed = timer.elapsed + speed
  local ended = timer.elapsed + ROUNDING_TICKS >= timer.ticks
  if ended then
    timers.stop(timer)
  else
    schedule(timer, 1)
  end
  local progress = ended and 1 or ease(timer.elapsed / timer.ticks)
  if type(progress) ~= "number" then sources.fail("timer.tween: the ease must return a number") end
  for _, move in ipairs(timer.moves) do
    if not move.is_taken_over then
      target[move.key] = ended and move.to or move.from + (move.to - move.from) * progress
    end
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

--- The four ways to start a timer, each in a group or in none.
local starters = {}

for name, fire in next, { after = fire_once, every = fire_again } do
  local check = bindings["timer." .. name]
  starters[name] = function(group, seconds, run, options)
    local ticks, is_exact = check(seconds, run, options)
    local timer = { fire = fire, run = run, ticks = ticks, group = group, left = (group or is_exact) and 0 }
    local handle = start(timer, is_exact and "exactly" or name, ticks, run)
    schedule(timer, ticks)
    return handle
  end
end

--- Takes a new tween's fields away from any older one. A reload's trial run leaves the tweens of play alone.
---@param timer Timer
local function take_over_fields(timer)
  local latest = latest_moves[timer.target] or {}
  latest_moves[timer.target] = latest
  for _, move in ipairs(timer.moves) do
    local old = latest[move.key]
    if not old or old.timer_id > protected_id then
      if old then old.is_taken_over = true end
      move.timer_id, latest[move.key] = timer.id, move
    end
  end
end

---@param group Group?
---@param target table
---@param seconds number
---@param goals table<any, number>
---@param ease? string|function
---@return table handle
function starters.tween(group, target, seconds, goals, ease)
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
  local timer =
    { fire = fire_tween, run = run, ticks = ticks, elapsed = 0, target = target, moves = moves, group = group }
  local handle = start(timer, "tween", observer and { ticks, moves }, run)
  take_over_fields(timer)
  schedule(timer, 1)
  return handle
end

---@param group Group?
---@param body function
---@return table handle
function starters.spawn(group, body)
  bindings["timer.spawn"](body)
  local timer = { fire = fire_task, thread = coroutines.create(body), group = group, left = group and 0 }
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

local Group = { __name = "timer group", __index = {} }
timers.Group = Group

---@param group any
---@param method string
local function check_group(group, method)
  if debug.getmetatable(group) ~= Group then
    sources.fail("group:" .. method .. ": bad self: expected a group of timers (call methods with a colon)")
  end
end

for name, starter in next, starters do
  timers.api[name] = function(...) return starter(nil, ...) end
  Group.__index[name] = function(group, ...)
    check_group(group, name)
    return starter(group, ...)
  end
end

---@param group Group
function Group.__index.clear(group)
  check_group(group, "clear")
  for id, timer in next, active do
    if id > protected_id and rawequal(timer.group, group) then timers.stop(timer) end
  end
end

---@param group Group
---@param factor? number
---@return number
function Group.__index.speed(group, factor)
  check_group(group, "speed")
  if factor ~= nil and not (type(factor) == "number" and factor >= 0 and factor <= FASTEST_GROUP) then
    local given = type(factor) == "number" and native.show(factor) or type(factor)
    sources.fail(
      "group:speed: bad argument #1 (factor): expected a number from 0 to " .. FASTEST_GROUP .. ", got " .. given
    )
  end
  group.factor = factor or group.factor
  return group.factor
end

---@return Group
function timers.api.group() return setmetatable({ factor = 1 }, Group) end

--- Runs everything that is due in this tick.
function timers.run_due()
  for id in pop_due do
    local timer = active[id]
    timer.due = nil
    if timer.left and timer.left > ROUNDING_TICKS then timer.left = timer.left - speed_of(timer) end
    if timer.left and timer.left > ROUNDING_TICKS then
      schedule(timer, 0)
    else
      timer.fire(timer)
    end
  end
end

return timers
