-- Reads `levels.ID.win` and `.lose`. An `animate` is the same as keyframes with only a 100%, so both become tracks.
local eases = require("config.eases")
local fields = require("config.fields")
local report = require("config.report")
local target = require("config.target")
local tree = require("config.tree")
local tuning = require("tuning")

local animations = {}

animations.PROPERTIES = { "left", "top", "opacity", "z-index" }

---@class jaag.Stop
---@field at number from 0 to 1
---@field target number|string

---@class jaag.Animation
---@field id string
---@field wait number
---@field speed number
---@field ease string
---@field tracks table<string, jaag.Stop[]> by property, in order of time

local NAMED_SPEEDS_MS = { slow = 600, fast = 200 }
local NAMED_STOPS = { from = 0, to = 100 }

---@param text string
---@return string
local function trim(text) return text:match("^.*%S", text:find("%S") or #text + 1) or "" end

---Tries a target now, so that a slip shows when the config is saved rather than when the level is won.
---@param value any
---@param node jaag.Node
---@param key string
---@param level jaag.Level
---@return number|string
local function check_target(value, node, key, level)
  if type(value) ~= "number" and type(value) ~= "string" then fields.expected(value, node, key, "a number or text") end
  local ok, problem = pcall(target.evaluate, value, 0, function(id)
    if id == "hero" or level.by_id[id] then return 1 end
    error({ message = "no object " .. report.quote(id) .. report.hint(id, report.names(level.by_id)) }, 0)
  end)
  if ok then return value end
  if type(problem) ~= "table" then error(problem, 0) end
  return report.fail(node, key, ("in %s: %s"):format(report.quote(tostring(value)), problem.message)) --[[@as number]]
end

---@param selector string such as "0%, 50%" or "to"
---@param node jaag.Node
---@return number[]
local function read_times(selector, node)
  local times = {}
  for word in (selector .. ","):gmatch("([^,]*),") do
    word = trim(word)
    local percent = NAMED_STOPS[word] or word:sub(-1) == "%" and tonumber(word:sub(1, -2))
    if not percent or percent < 0 or percent > 100 then
      fields.expected(word, node, "keyframes", 'a time from 0% to 100% before "{"')
    end
    times[#times + 1] = percent / 100
  end
  return times
end

---@param text string
---@param node jaag.Node
---@param level jaag.Level
---@param reading jaag.Reading
---@return table<string, jaag.Stop[]>
local function read_keyframes(text, node, level, reading)
  local tracks, at = {}, 1
  text = text:match("^%s*@[%a-]*keyframes%s[^{}]*{(.*)}%s*$") or text
  for _, property in ipairs(animations.PROPERTIES) do
    tracks[property] = {}
  end
  while text:find("%S", at) do
    local selector, block, after = text:match("^([^{}]*){([^{}]*)}()", at)
    if not selector then fields.expected(trim(text:sub(at)), node, "keyframes", 'a frame such as "50% {top: 40}"') end
    local times = read_times(selector, node)
    for declaration in block:gmatch("[^;]+") do
      local property, value = declaration:match("^%s*([%w-]+)%s*:(.*)")
      if tracks[property] then
        local checked = check_target(trim(value), node, "keyframes", level)
        for _, time in ipairs(times) do
          table.insert(tracks[property], { at = time, target = checked })
        end
      elseif property then
        local message = "unknown property " .. report.quote(property) .. report.hint(property, animations.PROPERTIES)
        report.warn(reading.warnings, node, "keyframes", message)
      elseif declaration:find("%S") then
        fields.expected(trim(declaration), node, "keyframes", 'a property and its value, such as "top: 40"')
      end
    end
    at = after
  end
  for _, stops in pairs(tracks) do
    table.sort(stops, function(a, b) return a.at < b.at end)
  end
  return tracks
end

---@param level jaag.Level
---@return jaag.Schema
local function schema_for(level)
  ---@type jaag.Schema
  local properties = { zIndex = "z-index" }
  for _, property in ipairs(animations.PROPERTIES) do
    properties[property] = function(value, node, key)
      return { { at = 1, target = check_target(value, node, key, level) } }
    end
  end
  return {
    animate = fields.map(properties),
    keyframes = function(value, node, key, reading)
      local text = fields.text(value, node, key, reading)
      return text and read_keyframes(text, node, level, reading)
    end,
    wait = fields.duration,
    speed = function(value, ...) return NAMED_SPEEDS_MS[value] or fields.duration(value, ...) end,
    ease = function(value, node, key, reading)
      local name = fields.text(value, node, key, reading)
      if not name or eases[name] then return name end
      local hint = report.hint(name, report.names(eases))
      report.warn(reading.warnings, node, key, "unknown ease " .. report.quote(name) .. hint)
    end,
  }
end

---@param node jaag.Node
---@param level jaag.Level with its objects read
---@param reading jaag.Reading
---@return jaag.Animation[]
function animations.read(node, level, reading)
  local list, read_entry, defaults = {}, fields.map(schema_for(level)), tuning.defaults.animation
  for _, id in ipairs(tree.keys(node)) do
    local value = node.values[id]
    local entry = value ~= tree.NULL and read_entry(value, node, id, reading)
    if entry and id ~= "hero" and not level.by_id[id] then
      local function message() return "no such object in this level" .. report.hint(id, report.names(level.by_id)) end
      report.warn(reading.warnings, node, id, message)
    elseif entry then
      if entry.animate and entry.keyframes then
        report.warn(reading.warnings, value, "animate", "ignored, as this entry also has keyframes")
      end
      list[#list + 1] = {
        id = id,
        wait = entry.wait or 0,
        speed = entry.speed or defaults.speed_ms,
        ease = entry.ease or defaults.ease,
        tracks = entry.keyframes or entry.animate or {},
      }
    end
  end
  return list
end

return animations
