-- Finds the line that changed something, within one tick or one `_draw`.
--
-- Reading a value after every line could take minutes. So `session/blame.rs` runs the same tick a few times from a
-- snapshot: each pass reads the value at a few steps, and the next looks only between the last two that differed.
local coroutines = require("api.coroutines")
local env = require("api.sandbox")
local faults = require("api.faults")
local inspect = require("inspect")
local native = require("native")
local sources = require("api.sources")
local variables = require("variables")
local world = require("reload.world")

local blame = {}

--- Text that is the same for two values only if they hold the same, through all of their tables.
---@param root any
---@return string
local function digest(root)
  local parts, numbers, queue = {}, {}, {}
  local function add(value)
    if type(value) == "table" and not numbers[value] then
      queue[#queue + 1] = value
      numbers[value] = #queue
    end
    parts[#parts + 1] = type(value) == "table" and "#" .. numbers[value]
      or string.format(world.IS_OBJECT[type(value)] and "%p" or "%q", value)
  end
  add(root)
  for _, holder in ipairs(queue) do
    parts[#parts + 1] = ";"
    for key, value in native.pairs(holder) do
      add(key)
      add(value)
    end
  end
  return table.concat(parts, " ")
end

--- The value of an expression, as `how` says: its "value", its "digest", or "brief" text and any number that it is.
---@param code string
---@param module string?
---@param how string
---@return Fault?
---@return any ...
function blame.read(code, module, how)
  local fault, value = inspect.eval("(" .. code .. "\n)", module)
  if fault then return fault end
  if how == "digest" then return nil, digest(value) end
  if how == "brief" then return nil, variables.brief(value), type(value) == "number" and value or nil end
  return nil, value
end

--- Runs a script's function on a coroutine of its own. The hook is off inside the hook, and the budget needs it.
---@param fn function
---@return boolean ok
---@return any result
local function guarded(fn) return coroutines.resume(coroutine.create(fn)) end

--- For each thing that can be traced, what makes the function that reads its state.
---@type table<string, fun(...): fun(): any>
local readers = {}

function readers.expression(code, module)
  local chunk = inspect.compile("(" .. code .. "\n)", module) or error
  return function()
    local ok, value = guarded(chunk)
    native.pause_limits(true)
    local state = ok and digest(value) or digest(nil)
    native.pause_limits(false)
    return state
  end
end

function readers.invariant()
  return function()
    local ok, held = guarded(function() return rawget(env, "_invariant")() end)
    return ok and held ~= false
  end
end

--- One of the objects that `_draw` must not change, or with no `number`, what the host keeps for the game.
function readers.drawing(number)
  if not number then return native.effects end
  local object, slots = inspect.watched_object(number)
  return function() return world.changed_key(object, slots, true) end
end

--- Where the script goes on from, as a fault with no message.
---@param level integer The innermost frame that counts, as the caller would number it.
---@return Fault?
local function position(level)
  for above = level + 1, level + 64 do
    local frame = debug.getinfo(above, "Slf")
    if not frame then break end
    if not sources.is_host(frame.source) then
      local source = sources.outdated_version(frame.func) or sources.loaded[frame.source]
      local traceback = faults.traceback(coroutine.running(), above + 1)
      local file = source and source.name or frame.short_src
      return {
        message = "",
        file = file,
        line = frame.currentline,
        text = source and source.text,
        traceback = traceback,
      }
    end
  end
end

--- Takes a reading at a step of the pass that is under way.
---@type fun(step: integer, at: Fault?)
local look
--- The last two readings in a row that differed, and where the script was at the first.
---@type { first: integer, last: integer, at: Fault? }?
local change

--- Starts a pass, which looks at each `stride` of the steps from `first` to `last`. Step 0 is now.
---@param first integer
---@param last integer
---@param stride integer
---@param subject string One of `readers`, whose arguments follow.
---@param ... any
function blame.begin(first, last, stride, subject, ...)
  local read = readers[subject](...)
  ---@type { step: integer, state: any, at: Fault? }
  local before
  function look(step, at)
    local state = read()
    if before and not world.same(state, before.state) and before.step >= first and step <= last then
      change = { first = before.step, last = step, at = before.at }
    end
    before = { step = step, state = state, at = at }
  end
  change = nil
  faults.protect(look, 0)
  native.trace(
    function(step, is_return) look(step, stride == 1 and position(is_return and 3 or 2) or nil) end,
    first,
    last,
    stride
  )
end

--- Ends the pass, with one more step.
---@return nil
---@return table? change
function blame.finish()
  faults.protect(look, native.trace() + 1)
  return nil, change
end

return blame
