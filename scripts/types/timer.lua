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

--- Calls `fn` over and over, first after one period.
---@param seconds number
---@param fn fun()
---@return Timer
function timer.every(seconds, fn) end

--- Moves number fields of `target` from their present values to `goals`, a step each tick, ending exactly on them.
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

--- Cancels every timer, tween and task.
function timer.clear() end
