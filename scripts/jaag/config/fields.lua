-- Reads a map by a schema: a table with a reader for each known key, or the name of the key that it stands for.
local report = require("config.report")
local tree = require("config.tree")
local tuning = require("tuning")

local fields = {}

---A colour or file that the config names, at its first use. The rules cannot tell whether it is good; `media` can.
---@class jaag.Use
---@field kind "color"|"image"|"sound"
---@field name string
---@field node jaag.Node
---@field key string

---What reading a config gathers along the way.
---@class jaag.Reading
---@field warnings jaag.Warnings
---@field uses jaag.Use[]
---@field used table<string, table<string, boolean>> by kind, then name

---Gives the value to keep, or nil for the default, or fails.
---@alias jaag.Reader fun(value: any, node: jaag.Node, key: string, reading: jaag.Reading): any
---@alias jaag.Schema table<string, jaag.Reader|string>

---@return jaag.Reading
function fields.reading() return { warnings = {}, uses = {}, used = { color = {}, image = {}, sound = {} } } end

---@param value any
---@param node jaag.Node
---@param key string
---@param wanted string
function fields.expected(value, node, key, wanted)
  local found = tostring(value)
  if type(value) == "string" then
    found = report.quote(value)
  elseif value == tree.NULL then
    found = "null"
  elseif type(value) == "table" then
    found = value.is_list and "a list" or "a map"
  end
  report.fail(node, key, ("expected %s, found %s"):format(wanted, found))
end

---A reader of a map that is read later. An empty list will do, as JSON writers make those of empty maps.
---@type jaag.Reader
function fields.node(value, node, key)
  if not tree.is_node(value) or (value.is_list and #value > 0) then fields.expected(value, node, key, "a map {...}") end
  return value
end

---Reads each key of `node` into `into`. A null is a key left out.
---@param node jaag.Node
---@param schema jaag.Schema
---@param reading jaag.Reading
---@param into? table
---@return table
function fields.read(node, schema, reading, into)
  into = into or {}
  if node.repeated then
    report.warn(reading.warnings, node, node.repeated.key, "given twice; the last one counts", node.repeated.offset)
  end
  local values = node.values
  for index = 1, #node, 2 do
    local key = node[index]
    local name, reader = key, schema[key]
    if type(reader) == "string" then
      name, reader = reader, schema[reader]
    end
    if not reader then
      local function message() return "unknown key" .. report.hint(key, report.names(schema)) end
      report.warn(reading.warnings, node, key, message)
    elseif values[key] ~= tree.NULL then
      local value = reader(values[key], node, key, reading)
      if value ~= nil then into[name] = value end
    end
  end
  return into
end

---A reader of a map with its own schema. False is a map left out.
---@param schema jaag.Schema
---@return jaag.Reader
function fields.map(schema)
  return function(value, node, key, reading)
    if value == false then return nil end
    return fields.read(fields.node(value, node, key, reading), schema, reading)
  end
end

---A number, or one written as text such as "30" or "30px".
---@param value any
---@return number?
function fields.to_number(value)
  if type(value) == "string" then return tonumber(value:sub(-2) == "px" and value:sub(1, -3) or value) end
  return type(value) == "number" and value or nil
end

---A reader of a number in a range.
---@param least number
---@param most number
---@return jaag.Reader
function fields.number(least, most)
  return function(value, node, key)
    local number = type(value) == "number" and value or fields.to_number(value)
    if not number then fields.expected(value, node, key, "a number") end
    if number >= least and number <= most then return number end
    fields.expected(value, node, key, ("a number from %.10g to %.10g"):format(least, most))
  end
end

---A reader of a whole number in a range.
---@param least integer
---@param most integer
---@return jaag.Reader
function fields.whole(least, most)
  local read_number = fields.number(least, most)
  return function(value, node, key, reading)
    return math.tointeger(read_number(value, node, key, reading)) or fields.expected(value, node, key, "a whole number")
  end
end

fields.coordinate = fields.number(-tuning.most_coordinate_pixels, tuning.most_coordinate_pixels)
fields.size = fields.number(0, tuning.most_coordinate_pixels)
fields.duration = fields.number(0, 3600000)

---A reader of the time between steps, which the simulation keeps to whole milliseconds.
---@type jaag.Reader
function fields.interval(value, node, key, reading)
  return math.max(1, math.floor(fields.duration(value, node, key, reading) + 0.5))
end

---@type jaag.Reader
function fields.boolean(value, node, key)
  if value == 0 or value == 1 then return value == 1 end
  if type(value) ~= "boolean" then fields.expected(value, node, key, "true or false") end
  return value
end

---A reader of text or an id. False and '' are text left out.
---@type jaag.Reader
function fields.text(value, node, key)
  if value == false or value == "" then return nil end
  if type(value) ~= "string" and type(value) ~= "number" then fields.expected(value, node, key, "text in quotes") end
  return tostring(value)
end

---A reader of a colour, or of a file's name.
---@param kind "color"|"image"|"sound"
---@return jaag.Reader
local function named(kind)
  return function(value, node, key, reading)
    local name = fields.text(value, node, key, reading)
    if not name or name == "none" then return nil end
    if not reading.used[kind][name] then
      reading.used[kind][name] = true
      reading.uses[#reading.uses + 1] = { kind = kind, name = name, node = node, key = key }
    end
    return name
  end
end

fields.color, fields.image, fields.sound = named("color"), named("image"), named("sound")

---A new table with the entries of each of `...`, the later ones winning.
---@param ... table?
---@return table
function fields.merged(...)
  local merged = {}
  for index = 1, select("#", ...) do
    for key, value in pairs(select(index, ...) or {}) do
      merged[key] = value
    end
  end
  return merged
end

return fields
