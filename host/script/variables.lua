-- Shows values in a line, lists the variables of an error's frames, and carries a line that was typed in a frame back
-- to the tick before, where there is no frame.
local env = require("api.sandbox")
local frames = require("api.frames")
local inspect = require("inspect")
local native = require("native")
local sources = require("api.sources")

local variables = {}

local MOST_FIELDS = 12
local LONGEST_STRING = 120

--- The start of a value, as text.
---@param value any
---@param depth? integer How many levels of tables to open.
---@return string
function variables.brief(value, depth)
  if type(value) == "string" and #value > LONGEST_STRING then
    return native.show(string.sub(value, 1, utf8.offset(value, 0, LONGEST_STRING) - 1)) .. "…"
  end
  if type(value) ~= "table" then return native.show(value) end
  if next(value) == nil then return "{}" end
  if depth == 0 then return "{…}" end
  local parts = {}
  for index, key in ipairs(native.sorted_keys(value)) do
    if index > MOST_FIELDS then
      parts[index] = "…"
      break
    end
    local is_name = type(key) == "string" and string.find(key, "^[%a_][%w_]*$")
    local label = key == index and "" or (is_name and key or "[" .. variables.brief(key, 0) .. "]") .. " = "
    parts[index] = label .. variables.brief(rawget(value, key), (depth or 2) - 1)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

--- Each frame of the last error, with its source and its variables as text.
---@return nil
---@return table[]
function variables.frames()
  local list = {}
  for level, frame in ipairs(frames.last) do
    local source = sources.outdated_version(frame.func) or sources.loaded[frame.chunk]
    local shown, upvalues, upvalue_names = {}, inspect.upvalues_of(frame)
    for _, name in ipairs(frame.names) do
      shown[#shown + 1] = { name = name, text = variables.brief(frame.locals[name]()) }
    end
    for _, name in ipairs(upvalue_names) do
      shown[#shown + 1] = { name = name, text = variables.brief(upvalues[name]()), is_upvalue = true }
    end
    list[level] = {
      file = frame.file,
      line = frame.line,
      function_line = frame.function_line,
      module = source and inspect.locals_of(source.path) and source.path,
      text = source and source.text,
      variables = shown,
    }
  end
  return nil, list
end

---@param cells table<string, Cell>
---@return table<string, any>
local function values_of(cells)
  local values = {}
  for name, cell in next, cells do
    values[name] = cell()
  end
  return values
end

--- The locals of a frame of the last error, and its upvalues.
---@param level integer
---@return nil
---@return table<string, any>?
---@return table<string, any>?
function variables.locals(level)
  local frame = frames.last[level]
  if not frame then return nil end
  return nil, values_of(frame.locals), values_of((inspect.upvalues_of(frame)))
end

---@class Capture A variable of a frame that a line uses. With neither field, it cannot be carried back.
---@field name string
---@field source? string A plain value, as Lua.
---@field serial? integer What tells a table from all others, in this past and any earlier one.

--- What `code` needs of a frame: the module whose locals it uses, and the frame's own variables.
---@param code string
---@param level integer
---@return nil
---@return string? path
---@return Capture[]?
function variables.captures(code, level)
  local frame = frames.last[level]
  if not frame then return nil end
  local source, upvalues = sources.loaded[frame.chunk], inspect.upvalues_of(frame)
  local file_locals = source and inspect.locals_of(source.path) or {}
  local path, captures, seen = nil, {}, {}
  for before, name in string.gmatch(string.gsub(code, "%.%.", " "), "([.:]?)([%a_][%w_]*)") do
    local cell = frame.locals[name] or not file_locals[name] and upvalues[name]
    if before == "" and cell and not seen[name] then
      local value = cell()
      local is_plain = not native.serial(value) and type(value) ~= "function"
      seen[name] = true
      captures[#captures + 1] = { name = name, serial = native.serial(value), source = is_plain and native.show(value) }
    elseif before == "" and file_locals[name] then
      path = source.path
    end
  end
  return nil, path, captures
end

--- The shortest expression for the object that has `serial`, from the globals and the locals of a module.
---@param serial integer
---@param module? string
---@return nil
---@return string?
function variables.path_to(serial, module)
  local cells = inspect.locals_of(module or "main.lua") or {}
  local roots = native.copy(env)
  for name, cell in next, cells do
    roots[name] = cell()
  end
  ---@type table<any, string>, table[]
  local paths, queue = { [roots] = "" }, { roots }
  for _, holder in ipairs(queue) do
    for key, value in native.pairs(holder) do
      if native.serial(value) and not paths[value] and not native.serial(key) and type(key) ~= "function" then
        local is_name = type(key) == "string" and string.find(key, "^[%a_][%w_]*$") and load("return _." .. key)
        local owner = holder == roots and "_G" or paths[holder]
        paths[value] = is_name and (holder == roots and key or owner .. "." .. key)
          or owner .. "[" .. native.show(key) .. "]"
        if native.serial(value) == serial then return nil, paths[value] end
        if type(value) == "table" then queue[#queue + 1] = value end
      end
    end
  end
  return nil, nil
end

return variables
