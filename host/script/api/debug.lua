-- What scripts get of `debug`: names and lines, and never a function or a variable.
--
-- The host's own frames are not shown. A run of them counts as one C function, as `require` or `table.sort` would be.
local faults = require("api.faults")
local sources = require("api.sources")
local stock = require("api.stock")

local api = {}

--- Finding a frame takes as long as it is deep, so any beyond this are counted as they are.
local DEEPEST_SORTED = 1000

---@param frame debuginfo?
---@return boolean
local function is_hosts_lua(frame) return frame ~= nil and frame.what ~= "C" and sources.is_host(frame.source) end

--- Whether a frame and its caller are both the host's.
---@param frame debuginfo
---@param caller debuginfo
---@param outer debuginfo? The caller's caller.
---@return boolean
local function is_same_run(frame, caller, outer)
  if is_hosts_lua(caller) then return sources.is_host(frame.source) end
  return is_hosts_lua(frame) and (stock.is_wrapped[caller.func] or caller.what == "C" and is_hosts_lua(outer))
end

--- The real level of the frame that a script knows by `level`.
---@param thread thread
---@param level integer
---@return integer real As the caller would count it.
local function real_level(thread, level)
  local own = thread == coroutine.running() and 1 or 0
  local real, frame = 2 * own, debug.getinfo(thread, 2 * own, "S")
  while frame and level >= 0 and real < DEEPEST_SORTED do
    local caller = debug.getinfo(thread, real + 1, "Sf")
    if not (caller and is_same_run(frame, caller, debug.getinfo(thread, real + 2, "S"))) then
      if level == 0 then break end
      level = level - 1
    end
    real, frame = real + 1, caller
  end
  return math.min(real + math.min(level, 1 << 30), 1 << 30) - own
end

local AS_C_FUNCTION = {
  source = "=[C]",
  short_src = "[C]",
  what = "C",
  currentline = -1,
  linedefined = -1,
  lastlinedefined = -1,
  nparams = 0,
  isvararg = true,
  istailcall = false,
}

--- Takes out of `info` what is the host's.
---@param info table
---@param fn function
---@param is_called_by_host? boolean
---@return table info
local function censor(info, fn, is_called_by_host)
  local is_hosts, count = sources.is_host(debug.getinfo(fn, "S").source), 0
  -- A live run adds variables whose names start with two underscores.
  for index = 1, not is_hosts and info.nups or 0 do
    if string.sub(debug.getupvalue(fn, index), 1, 2) ~= "__" then count = count + 1 end
  end
  info.func, info.nups = nil, info.nups and count
  for key, value in next, is_hosts and AS_C_FUNCTION or {} do
    if info[key] ~= nil then info[key] = value end
  end
  if is_hosts then info.activelines = nil end
  if is_called_by_host then
    info.name, info.namewhat = nil, info.namewhat and ""
    if info.istailcall then info.istailcall = false end
  end
  return info
end

api.getinfo = stock.wrap(debug.getinfo, function(...)
  local arguments, first = table.pack(...), type((...)) == "thread" and 2 or 1
  local thread, subject, what = first == 2 and ... or coroutine.running(), arguments[first], arguments[first + 1]
  local level = type(subject) ~= "function" and math.tointeger(tonumber(subject))
  if not pcall(debug.getinfo, level and 0 or subject, what) then
    -- Should Lua's function find no fault after all, it must not be asked for the function.
    if what == nil or type(what) == "string" then arguments[first + 1] = string.gsub(what or "", "f", "") end
    return false, table.unpack(arguments, 1, arguments.n > first - 1 and first + 1 or arguments.n)
  end
  if not level then return true, censor(debug.getinfo(subject, what), subject) end
  if level < 0 then return true, nil end
  local real = real_level(thread, level)
  local frame = debug.getinfo(thread, real, "f")
  if not frame then return true, nil end
  local caller = debug.getinfo(thread, real + 1, "S")
  return true, censor(debug.getinfo(thread, real, what), frame.func, not caller or is_hosts_lua(caller))
end)

api.traceback = stock.wrap(debug.traceback, function(...)
  local has_thread = type((...)) == "thread"
  local thread = has_thread and ... or coroutine.running()
  local message, given = select(has_thread and 2 or 1, ...)
  local is_running = thread == coroutine.running()
  local level = given == nil and (is_running and 1 or 0) or math.tointeger(tonumber(given))
  if not level or message ~= nil and type(message) ~= "string" and type(message) ~= "number" then return false, ... end
  -- `faults.traceback` adds a frame to the running coroutine.
  local text = faults.traceback(thread, real_level(thread, math.max(level, 0)) + (is_running and 1 or 0))
  return true, message and message .. "\n" .. text or text
end)

return api
