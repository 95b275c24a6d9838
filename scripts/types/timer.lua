---@meta

--- Timers, tweens and tasks. They run at the start of a tick, before `_update`, in order of due tick and then of
--- creation. Times are seconds, rounded to the nearest tick and at least one.
timer = {}

--- A running timer, tween or task.
---@class Timer
local Timer = {}

--- Stops it. Cancelling one that has ended does nothing.
function Timer:cancel() end

--- `linear`, or one of `quad`, `cubic`, `sine`, `back`, `bounce` and `elastic` with `_in`, `_out` or `_in_out`; or a
--- function from the share of time gone to the share of the way.
---@alias Ease string|fun(t: number): number

--- Calls `fn` once, after a delay.
---@param seconds number
---@param fn fun()
---@return Timer
function timer.after(seconds, fn) end

--- Calls `fn` over and over, first after one period. With `exact`, the period is not rounded: each call comes on the
--- first tick at or after its true time, so a beat stays with its music, and several may come in one tick.
---@param seconds number
---@param fn fun()
---@param options? { exact?: boolean }
---@return Timer
function timer.every(seconds, fn, options) end

--- Moves number fields of `target` from their present values to `goals`, a step each tick, ending exactly on them.
--- It takes those fields over from any older tween.
---@param target table
---@param seconds number
---@param goals table<any, number>
---@param ease? Ease By default `linear`.
---@return Timer
function timer.tween(target, seconds, goals, ease) end

--- Starts a task: `fn` runs at once, up to its first `timer.wait`.
---@param fn fun()
---@return Timer
function timer.spawn(fn) end

--- Pauses the task that calls it.
---@param seconds number
function timer.wait(seconds) end

--- The seconds of game time since the start.
---@return number
function timer.now() end

--- The number of this tick: 0 in `_init`, and 1 in the first `_update`.
---@return integer
function timer.tick() end

--- Cancels every timer, tween and task, those in groups too.
function timer.clear() end

--- Makes a group, whose timers can be paused, slowed or cancelled together while others go on.
---
--- ```lua
--- local world = timer.group()
--- world:every(2, function() print("another wave") end)
--- function _update() world:speed(input.held("cancel") and 0.25 or 1) end
--- ```
---@return TimerGroup
function timer.group() end

--- Timers, tweens and tasks that share a speed.
---@class TimerGroup
local TimerGroup = {}

--- As `timer.after`, in the group's time.
---@param seconds number
---@param fn fun()
---@return Timer
function TimerGroup:after(seconds, fn) end

--- As `timer.every`, in the group's time.
---@param seconds number
---@param fn fun()
---@param options? { exact?: boolean }
---@return Timer
function TimerGroup:every(seconds, fn, options) end

--- As `timer.tween`, in the group's time.
---@param target table
---@param seconds number
---@param goals table<any, number>
---@param ease? Ease
---@return Timer
function TimerGroup:tween(target, seconds, goals, ease) end

--- As `timer.spawn`. The task's `timer.wait` counts the group's time.
---@param fn fun()
---@return Timer
function TimerGroup:spawn(fn) end

--- Sets how fast the group's time passes if `factor` is given, and returns that. 1 is normal, 0 pauses it, and 1000 is
--- the most.
---@param factor? number
---@return number
function TimerGroup:speed(factor) end

--- Cancels all that is in the group.
function TimerGroup:clear() end
