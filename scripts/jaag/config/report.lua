-- Errors and warnings about a config, each with its file, line, column and key path.
local tree = require("config.tree")
local tuning = require("tuning")

local report = {}

---Raised as a table, so that a fault in a config is never confused with a bug in the engine.
---@class jaag.Problem
---@field message string
---@field node? jaag.Node
---@field key? string|integer
---@field offset? integer|false in the text; by default that of `key`

---@class jaag.Source
---@field path string
---@field text string

---@class jaag.Failure
---@field text string the whole message
---@field line? integer
---@field column? integer
---@field excerpt? string the line itself

---Stops reading a config because of the value at `key`.
---@param node? jaag.Node
---@param key? string|integer
---@param message string
function report.fail(node, key, message) error({ node = node, key = key, message = message }, 0) end

---@param source jaag.Source
---@param problem jaag.Problem
---@return jaag.Failure
function report.place(source, problem)
  local path = tree.path(problem.node, problem.key)
  local what = path == "" and problem.message or path .. ": " .. problem.message
  local offset = problem.offset or tree.offset(problem.node, problem.key)
  if not offset then return { text = what } end
  local text, line, line_start = source.text, 1, 1
  while true do
    local line_end = text:find("\n", line_start, true)
    if not line_end or line_end >= offset then
      local before = text:sub(line_start, offset - 1)
      local column = (utf8.len(before) or #before) + 1
      return {
        text = ("%s:%d:%d: %s"):format(source.path, line, column, what),
        line = line,
        column = column,
        excerpt = text:sub(line_start, (line_end or 0) - 1),
      }
    end
    line, line_start = line + 1, line_end + 1
  end
end

---Calls `read`, and gives either its result or the placed problem that it raised.
---@generic T
---@param source jaag.Source
---@param read fun(...): T
---@param ... any
---@return T?
---@return jaag.Failure?
function report.try(source, read, ...)
  local ok, result = pcall(read, ...)
  if ok then return result end
  if type(result) ~= "table" then error(result, 0) end
  return nil, report.place(source, result)
end

---@class jaag.Warnings
---@field [integer] jaag.Problem
---@field left_out? integer how many more there were than `tuning.most_warnings`

---@param warnings jaag.Warnings
---@param node jaag.Node
---@param key string|integer
---@param message string|fun(): string a function is only called if the warning will be shown
---@param offset? integer
function report.warn(warnings, node, key, message, offset)
  if #warnings >= tuning.most_warnings then
    warnings.left_out = (warnings.left_out or 0) + 1
    return
  end
  if type(message) == "function" then message = message() end
  warnings[#warnings + 1] = { node = node, key = key, message = message, offset = offset }
end

---Text from a config in quotes, cut short if it is long.
---@param text string
---@return string
function report.quote(text)
  if #text > 100 then text = text:sub(1, 98):gsub("[\xc0-\xff]?[\x80-\xbf]*$", "") .. "..." end
  return '"' .. text:gsub("%c", " ") .. '"'
end

---How many single-letter changes turn one word into the other. Swapping two neighbours counts as one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local before, above = {}, {}
  for column = 0, #b do
    above[column] = column
  end
  for row = 1, #a do
    local here, letter = { [0] = row }, a:byte(row)
    for column = 1, #b do
      local change = above[column - 1] + (letter == b:byte(column) and 0 or 1)
      here[column] = math.min(change, above[column] + 1, here[column - 1] + 1)
      if row > 1 and column > 1 and letter == b:byte(column - 1) and a:byte(row - 1) == b:byte(column) then
        here[column] = math.min(here[column], before[column - 2] + 1)
      end
    end
    before, above = above, here
  end
  return above[#b]
end

local MOST_NAMES_COMPARED, MOST_LETTERS_COMPARED = 200, 32

---` (did you mean "width"?)`, naming the nearest of `names`.
---@param word string
---@param names string[]
---@return string
function report.hint(word, names)
  local best, best_distance = nil, math.huge
  word = word:sub(1, MOST_LETTERS_COMPARED):lower()
  for index = 1, math.min(#names, MOST_NAMES_COMPARED) do
    local apart = distance(word, names[index]:sub(1, MOST_LETTERS_COMPARED):lower())
    if apart < best_distance then
      best, best_distance = names[index], apart
    end
  end
  return best and (" (did you mean %s?)"):format(report.quote(best)) or ""
end

---The string keys of a table, for `hint`.
---@param map table<string, any>
---@return string[]
function report.names(map)
  local names = {}
  for name in pairs(map) do
    names[#names + 1] = name
  end
  return names
end

return report
