-- Comparing, copying and printing the values that assertions are given.
local values = {}

local MOST_ENTRIES, DEEPEST, WIDEST = 40, 6, 100

---The keys of a table in a fixed order: numbers, then strings, then the rest.
---@param subject table
---@return any[]
function values.keys(subject)
  local ranks, keys = { number = 1, string = 2, boolean = 3 }, {}
  for key in next, subject do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    local rank_a, rank_b = ranks[type(a)] or 4, ranks[type(b)] or 4
    if rank_a ~= rank_b then return rank_a < rank_b end
    if rank_a <= 2 then return a < b end
    return rank_a == 3 and b and not a
  end)
  return keys
end

local function is_name(key) return type(key) == "string" and key:find("^[%a_][%w_]*$") end

local function show(value, depth, open)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then return ("%.17g"):format(value) end
  local meta = debug.getmetatable(value)
  if type(value) ~= "table" or meta and rawget(meta, "__tostring") then
    local ok, text = pcall(tostring, value)
    return ok and text or type(value)
  end
  if open[value] then return "<cycle>" end
  if next(value) == nil then return "{}" end
  if depth > DEEPEST then return "{ ... }" end
  open[value] = true
  local keys, parts, in_sequence = values.keys(value), {}, true
  for index = 1, math.min(#keys, MOST_ENTRIES) do
    local key = keys[index]
    in_sequence = in_sequence and key == index
    local label = in_sequence and "" or is_name(key) and key .. " = " or "[" .. show(key, DEEPEST, open) .. "] = "
    parts[index] = label .. show(rawget(value, key), depth + 1, open)
  end
  if #keys > MOST_ENTRIES then parts[#parts + 1] = ("... %d more"):format(#keys - MOST_ENTRIES) end
  open[value] = nil
  local line = table.concat(parts, ", ")
  if #line <= WIDEST or in_sequence and not line:find("{") then return "{ " .. line .. " }" end
  return "{\n  " .. table.concat(parts, ",\n"):gsub("\n", "\n  ") .. "\n}"
end

---A value as it would be written in Lua, cut short if it is huge.
---@param value any
---@return string
function values.show(value) return show(value, 1, {}) end

---The arguments of a call, as `table.pack` gives them.
---@param list table
---@return string
function values.show_list(list)
  local parts = {}
  for index = 1, list.n do
    parts[index] = values.show(list[index])
  end
  return "(" .. table.concat(parts, ", ") .. ")"
end

local function difference(expected, actual, compared, by_content)
  if rawequal(expected, actual) then return nil end
  local meta = debug.getmetatable(expected)
  local has_equality = not by_content and meta and meta.__eq and rawequal(meta, debug.getmetatable(actual))
  if type(expected) ~= "table" or type(actual) ~= "table" or has_equality then
    if expected == actual then return nil end
    return "", expected, actual
  end
  compared[expected] = compared[expected] or {}
  if compared[expected][actual] then return nil end
  compared[expected][actual] = true
  for _, side in ipairs({ expected, actual }) do
    for _, key in ipairs(values.keys(side)) do
      local path, wanted, got = difference(expected[key], actual[key], compared)
      if path then return (is_name(key) and "." .. key or "[" .. values.show(key) .. "]") .. path, wanted, got end
    end
  end
  return nil
end

---Where two values first differ in content, and what each has there; nil if they are the same.
---Inner tables that share an `__eq` are compared by that.
---@param expected any
---@param actual any
---@param with_equality? boolean Whether the two themselves are as well.
---@return string? path
---@return any expected
---@return any actual
function values.difference(expected, actual, with_equality)
  local by_content = not with_equality
  return difference(expected, actual, {}, by_content)
end

---The metatables of the tables that a copy shares with its original: those of spies and matchers.
---@type table<table, boolean>
values.UNCOPIED = {}

---A deep copy, which shares metatables with the original.
---@generic T
---@param value T
---@param copies? table
---@return T
function values.copy(value, copies)
  if type(value) ~= "table" or values.UNCOPIED[debug.getmetatable(value)] then return value end
  copies = copies or {}
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, value do
      copy[key] = values.copy(item, copies)
    end
    debug.setmetatable(copy, debug.getmetatable(value))
  end
  return copies[value]
end

---The text of a string, a number, or an object with `__tostring`.
---@param value any
---@return string?
function values.text_of(value)
  local meta = debug.getmetatable(value)
  if type(value) == "string" or type(value) == "number" or meta and meta.__tostring then return tostring(value) end
  return nil
end

---Whether it is a function, or has `__call`.
---@param value any
---@return boolean
function values.is_callable(value)
  local meta = debug.getmetatable(value)
  return type(value) == "function" or meta ~= nil and rawget(meta, "__call") ~= nil
end

---Splits a spelling such as `is_not_same` or `was.called.with` into the names that `is_known` takes, longest first.
---@param spelling string
---@param is_known fun(name: string): any
---@return string[]?
function values.words(spelling, is_known)
  local names, rest = {}, spelling:lower():gsub("[._]+", "_"):match("^_?(.-)_?$")
  while rest ~= "" do
    local name = rest
    while name and not is_known(name) do
      name = name:match("^(.+)_[^_]*$")
    end
    if not name then return nil end
    names[#names + 1], rest = name, rest:sub(#name + 2)
  end
  return names
end

---Stops an assertion or a matcher that has been given the wrong things, whether or not it is negated.
---@param condition any
---@param message string
function values.need(condition, message)
  if not condition then error({ misuse = message }) end
end

---A table that stands for a spelling so far. Indexing it lengthens the spelling, and calling it calls `call`.
---@param spelling string
---@param call fun(spelling: string, ...): any
---@param object? table
---@return table
function values.chain(spelling, call, object)
  -- Specs assert in tight loops, so each longer spelling is made once.
  local longer = {}
  return setmetatable(object or {}, {
    __index = function(_, word)
      longer[word] = longer[word] or values.chain(spelling .. "." .. tostring(word), call)
      return longer[word]
    end,
    __call = function(_, ...) return call(spelling, ...) end,
  })
end

---The words that may come before an assertion or a matcher, and whether each turns it round.
values.MODIFIERS = { is = false, are = false, was = false, has = false, does = false, no = true, ["not"] = true }

return values
