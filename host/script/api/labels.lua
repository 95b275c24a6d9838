-- `tostring`, `print` and `string.format` without addresses, which differ from run to run. An object gets a
-- number the first time that it is shown.
local native = require("native")
local sources = require("api.sources")

local format, select, type = string.format, select, type

local labels = {}

--- The number of each object that has been shown.
---@type table<any, integer>
labels.numbers = setmetatable({}, { __mode = "k" })

--- `_draw` runs any number of times, so what only it has shown is numbered apart.
---@type table<any, integer>
local drawn_numbers = setmetatable({}, { __mode = "k" })
local last_drawn_number = 0x80000000

local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }

---@param object any
---@return string
local function label(object)
  if not labels.numbers[object] then
    if native.is_drawing() then
      if not drawn_numbers[object] then
        last_drawn_number = last_drawn_number + 1
        drawn_numbers[object] = last_drawn_number
      end
      return format("#%08x", drawn_numbers[object])
    end
    labels.numbers[object] = native.next_label()
  end
  return format("#%08x", labels.numbers[object])
end

---@param ... any One value.
---@return string
function labels.tostring(...)
  local value = ...
  if not IS_OBJECT[type(value)] then return tostring(...) end
  if rawequal(value, native.null) then return "null" end
  local metatable = debug.getmetatable(value) or {}
  if rawget(metatable, "__tostring") ~= nil then return tostring(value) end
  local name = rawget(metatable, "__name")
  return (type(name) == "string" and name or type(value)) .. ": " .. label(value)
end

---@param pattern string
---@param values { n: integer, [integer]: any }
---@return string
local function format_objects(pattern, values)
  local index = 0
  pattern = string.gsub(pattern, "(%%[-+ #%d.]*)(.)", function(flags, conversion)
    if conversion == "%" then return nil end
    index = index + 1
    local value = values[index]
    if conversion == "p" then
      values[index] = IS_OBJECT[type(value)] and label(value) or "(null)"
      return flags .. "s"
    elseif conversion == "s" and IS_OBJECT[type(value)] then
      values[index] = labels.tostring(value)
    end
  end)
  return format(pattern, table.unpack(values, 1, values.n))
end

--- Whether each format seen lately has a `%p`.
---@type table<string, boolean>
local has_pointer = {}
local known_formats = 0

---@param pattern string
---@param ... any
---@return string
function labels.format(pattern, ...)
  local slow = has_pointer[pattern]
  if slow == nil then
    if type(pattern) ~= "string" then return format(pattern, ...) end
    slow, known_formats = string.find(pattern, "%%[-+ #%d.]*p") ~= nil, known_formats + 1
    if known_formats > 256 then
      has_pointer, known_formats = {}, 1
    end
    has_pointer[pattern] = slow
  end
  for index = 1, select("#", ...) do
    slow = slow or IS_OBJECT[type((select(index, ...)))]
  end
  if slow then return format_objects(pattern, table.pack(...)) end
  return format(pattern, ...)
end

---@param separator string
---@param ... any
---@return string
local function join(separator, ...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = labels.tostring(parts[index])
  end
  return table.concat(parts, separator, 1, parts.n)
end

---@param ... any
function labels.print(...) native.output(join("\t", ...)) end

--- Warnings are always on, so `@on` and `@off` do nothing.
---@param ... any
function labels.warn(...)
  if select("#", ...) == 0 then sources.fail("bad argument #1 to 'warn' (string expected, got no value)") end
  local text = join("", ...)
  if text ~= "@on" and text ~= "@off" then native.output(text, true) end
end

return labels
