-- The one protected entry into script code, and what it makes of an error.
local frames = require("api.frames")
local native = require("native")
local sources = require("api.sources")
local suggestions = require("api.suggestions")

local faults = {}

local MOST_FIELDS_SHOWN = 20

---@class Fault
---@field message string
---@field traceback? string
---@field file? string
---@field line? integer
---@field text? string The text of that file, as it was loaded.
---@field overran? boolean

--- An error on its way from a dead coroutine to the one that resumed it.
---@type { error: any, fault: Fault }?
local relayed

--- A traceback without the host's own frames.
---@param thread thread
---@param level? integer
---@return string
function faults.traceback(thread, level)
  local lines = {}
  for line in string.gmatch(debug.traceback(thread, "", level or 0), "[^\n]+") do
    if not (string.find(line, "^\t%[host") or string.find(line, "^\t%[C%]") or string.find(line, "^\t%(")) then
      lines[#lines + 1] = line
    end
  end
  return table.concat(lines, "\n")
end

--- The start of a value. An error may point into a game's whole world, which would take seconds to show.
---@param value any
---@param depth integer
---@return any
local function outline(value, depth)
  if type(value) ~= "table" then return value end
  if depth == 0 then return "..." end
  local copy, keys = {}, native.sorted_keys(value)
  for index = 1, math.min(#keys, MOST_FIELDS_SHOWN) do
    local key = keys[index]
    copy[outline(key, 0)] = outline(rawget(value, key), depth - 1)
  end
  return copy
end

---@param problem any
---@return string
local function message_of(problem)
  if problem == "not enough memory" then return native.memory_error() end
  if type(problem) == "string" then return problem end
  local metatable = debug.getmetatable(problem)
  if metatable and rawget(metatable, "__tostring") and not native.overrun() then
    local ok, text = pcall(tostring, problem)
    if ok then return text end
  end
  return "error: " .. string.sub(native.show(outline(problem, 2)), 1, 500)
end

--- Fills in the file and line that a fault's message starts with.
---@param fault Fault
---@return boolean found
local function place(fault)
  local short_name, line = string.match(fault.message, "^([^\n]-):(%d+): ")
  if not short_name then return false end
  -- Lua cuts a long name to its last characters.
  local tail = string.match(short_name, "^%.%.%.(.*)")
  for _, source in next, sources.loaded do
    if source.name == short_name or tail and string.sub(source.name, -#tail) == tail then
      fault.file, fault.line, fault.text = source.name, math.tointeger(tonumber(line)), source.text
    end
  end
  return true
end

--- Describes an error while `thread` still has the frames that raised it.
---@param problem any
---@param thread thread
---@return Fault
local function describe(problem, thread)
  if relayed and rawequal(relayed.error, problem) then return relayed.fault end
  local message = string.gsub(message_of(problem), "^%[host%] [%w.]+:%d+: ", "")
  local fault = { message = message .. suggestions.for_error(message, thread), traceback = faults.traceback(thread) }
  frames.of_fault[fault] = frames.capture(thread)
  local frame = sources.script_frame(thread)
  if place(fault) then
    -- An error that a game has placed in one of its data files is not about its code.
    if not fault.file and not string.find(fault.message, "^%[string") and not string.find(fault.message, "^eval:") then
      fault.traceback = nil
    end
  elseif frame then
    fault.message = frame.short_src .. ":" .. frame.currentline .. ": " .. fault.message
    place(fault)
  end
  local outdated = frame and sources.outdated_version(frame.func)
  if frame and outdated and fault.file == outdated.name and fault.line == frame.currentline then
    fault.text = outdated.text
    fault.message = fault.message .. " (in code made during play, before a save; F5 restarts with the new)"
  end
  return fault
end

---@param problem any
---@return Fault
local function handle(problem) return describe(problem, (coroutine.running())) end

--- Raises the error that ended `thread`, so that if nothing catches it the report has that thread's frames.
---@param problem any
---@param thread thread
---@param finish? fun(): any Closes the coroutine once it has been looked at, and gives the value to raise.
function faults.relay(problem, thread, finish)
  local fault = describe(problem, thread)
  if finish then problem = finish() end
  relayed = { error = problem, fault = fault }
  error(problem, 0)
end

--- Calls `fn` under the budget and the heap limit.
---@param fn function
---@param ... any
---@return Fault? fault
---@return any result
function faults.protect(fn, ...)
  native.enter()
  local ok, result = xpcall(fn, handle, ...)
  native.leave()
  local overrun = native.overrun()
  relayed = nil
  if ok and not overrun then return nil, result end
  -- Lua calls no handler when memory runs out, and a script can swallow the overrun as its last act.
  local fault = not ok and type(result) == "table" and result or { message = message_of(result) }
  if overrun then
    fault.message, fault.overran, fault.file, fault.line, fault.text = overrun, true, nil, nil, nil
  end
  if not fault.file then place(fault) end
  return fault
end

return faults
