-- "Did you mean" for an error about a name that is nil.
local frames = require("api.frames")
local native = require("native")
local sources = require("api.sources")

local suggestions = {}

local MOST_NAMES = 2000
local LONGEST_CHAIN = 8
local NOT_BEFORE_A_GLOBAL = { ["."] = true, ["{"] = true, [","] = true, ["local"] = true, ["for"] = true }

--- Adds the names that indexing `value` would find, through `__index` tables too, with their values.
---@param value any
---@param found table<string, any>
---@return table<string, any> found
function suggestions.members(value, found)
  local count = 0
  for _ = 1, LONGEST_CHAIN do
    if type(value) == "table" then
      for key, member in next, value do
        count = count + 1
        if count > MOST_NAMES then return found end
        if type(key) == "string" and found[key] == nil then found[key] = member end
      end
    end
    local metatable = debug.getmetatable(value)
    value = metatable and rawget(metatable, "__index")
    if type(value) ~= "table" then break end
  end
  return found
end

--- The variables that the innermost script frame of `thread` can see, and the tokens of its line.
---@param thread thread
---@return table<string, any> scope
---@return string code
local function scope_of(thread)
  local frame, level = sources.script_frame(thread)
  if not frame then return {}, "" end
  local scope = {}
  for index = 1, 255 do
    local name, value = debug.getupvalue(frame.func, index)
    if not name then break end
    if name == "_ENV" or frames.is_shown(name) then scope[name] = value end
  end
  for index = 1, 255 do
    local name, value = debug.getlocal(thread, level, index)
    if not name then break end
    if name == "_ENV" or frames.is_shown(name) then scope[name] = value end
  end
  return suggestions.members(scope._ENV, scope),
    sources.code_between(frame.source, frame.currentline, frame.currentline) or ""
end

--- Whether some line besides `failed_code` sets this global. It is then no slip of the keys, but has not been set yet.
---@param name string
---@param failed_code string
---@return boolean
local function is_set_elsewhere(name, failed_code)
  local function count(code)
    local total = 0
    for before in string.gmatch("; " .. code, "%f[%S](%S+) " .. name .. " = ") do
      if not NOT_BEFORE_A_GLOBAL[before] then total = total + 1 end
    end
    return total
  end
  local total = 0
  for _, source in next, sources.loaded do
    if string.find(source.code, name, 1, true) then total = total + count(source.code) end
  end
  return total > count(failed_code)
end

--- What to add to `message`, if it says that a name is nil and a near one is not.
---@param message string
---@param thread thread
---@return string
function suggestions.for_error(message, thread)
  local kind, wrong = string.match(string.sub(message, -200), "a nil value %((%a+) '([%w_]+)'%)$")
  if kind ~= "global" and kind ~= "field" and kind ~= "method" then return "" end
  local known, code = scope_of(thread)
  if kind == "global" and is_set_elsewhere(wrong, code) then return "" end
  if kind ~= "global" then
    -- The message does not say whose field it is, so follow the names in front of it on that line.
    local joined = string.gsub(string.sub(code, 1, 1000), " ([.:]) ", "%1")
    local owners = string.match(joined, "([%w_.]+)[.:]" .. wrong .. "%f[^%w_]")
    if not owners then return "" end
    for name in string.gmatch(owners, "[%w_]+") do
      known = suggestions.members(known[name], {})
    end
  end
  return native.hint(wrong, native.sorted_keys(known))
end

return suggestions
