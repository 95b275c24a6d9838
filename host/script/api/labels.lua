-- `tostring`, `print` and `string.format` without addresses, which differ from run to run. An object gets a
-- number the first time that it is shown.
local native = require("native")
local sources = require("api.sources")
local stock = require("api.stock")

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

--- What to show in place of an object whose text would have its address.
---@param value any
---@return string?
local function stand_in(value)
  if not IS_OBJECT[type(value)] then return nil end
  if rawequal(value, native.null) then return "null" end
  local metatable = debug.getmetatable(value) or {}
  if rawget(metatable, "__tostring") ~= nil then return nil end
  local name = rawget(metatable, "__name")
  return (type(name) == "string" and name or type(value)) .. ": " .. label(value)
end

labels.tostring = stock.wrap(tostring, function(...)
  local text = IS_OBJECT[type((...))] and stand_in(...)
  if text then return true, text end
  return false, ...
end)

---@param pattern string
---@param values { n: integer, [integer]: any }
---@return any ... The arguments for `string.format`.
local function without_addresses(pattern, values)
  local index = 0
  pattern = string.gsub(pattern, "(%%[-+ #%d.]*)(.)", function(flags, conversion)
    if conversion == "%" then return nil end
    index = index + 1
    local value = values[index]
    if conversion == "p" then
      values[index] = IS_OBJECT[type(value)] and label(value) or "(null)"
      return flags .. "s"
    elseif conversion == "s" then
      values[index] = stand_in(value) or value
    end
  end)
  return pattern, table.unpack(values, 1, values.n)
end

--- Whether each format seen lately has a `%p`.
---@type table<string, boolean>
local has_pointer = {}
local known_formats = 0

labels.format = stock.wrap(format, function(...)
  local pattern = ...
  local slow = has_pointer[pattern]
  if slow == nil then
    if type(pattern) ~= "string" then return false, ... end
    slow, known_formats = string.find(pattern, "%%[-+ #%d.]*p") ~= nil, known_formats + 1
    if known_formats > 256 then
      has_pointer, known_formats = {}, 1
    end
    has_pointer[pattern] = slow
  end
  for index = 2, select("#", ...) do
    slow = slow or IS_OBJECT[type((select(index, ...)))]
  end
  if slow then return false, without_addresses(pattern, table.pack(select(2, ...))) end
  return false, ...
end)

--- As `tostring`, whose own complaint would name a line of this file.
---@param value any
---@return string
local function text_of(value)
  local convert = rawget(debug.getmetatable(value) or {}, "__tostring")
  if convert == nil or rawequal(value, native.null) then return stand_in(value) or tostring(value) end
  local text = native.call_unyielding(convert, value)
  if type(text) ~= "string" and type(text) ~= "number" then sources.fail("'__tostring' must return a string") end
  return text
end

---@param separator string
---@param ... any
---@return string
local function join(separator, ...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = text_of(parts[index])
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
