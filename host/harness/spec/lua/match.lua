-- Argument matchers for spies: `match._`, `match.is_string()`, `match.is_not_same({})` and so on.
local checks = require("hotcart.checks")
local values = require("hotcart.values")
local need = values.need

local Matcher = {
  __call = function(self, value) return self.test(value) end,
  __tostring = function(self) return self.spelling end,
}
values.UNCOPIED[Matcher] = true

local match = { _ = setmetatable({ spelling = "match._", test = function() return true end }, Matcher) }

---@param value any
---@return boolean
function match.is_matcher(value) return debug.getmetatable(value) == Matcher end

---Each takes a matcher's arguments, and gives its test.
---@type table<string, fun(given: table, state: table): fun(value: any): boolean>
local makers = {}

function makers.ref(given)
  local kind = type(given[1])
  need(kind == "table" or kind == "function" or kind == "thread" or kind == "userdata", "needs an object")
  return function(value) return value == given[1] end
end

for name, is_enough in pairs({
  all_of = function(count, all) return count == all end,
  any_of = function(count) return count > 0 end,
  none_of = function(count) return count == 0 end,
}) do
  makers[name] = function(given)
    for index = 1, math.max(given.n, 1) do
      need(match.is_matcher(given[index]), "needs matchers, got " .. values.show_list(given))
    end
    return function(value)
      local count = 0
      for place, matcher in ipairs(given) do
        if matcher(value) then count = count + 1 end
        -- A later matcher may count on an earlier one, as on `is_table` before it looks inside.
        if name == "all_of" and count < place or name ~= "all_of" and count > 0 then break end
      end
      return is_enough(count, given.n)
    end
  end
end

for name in ("true false nil truthy falsy boolean number string table function userdata thread"):gmatch("%S+") do
  makers[name] = function()
    return function(value) return checks[name].holds({ value, n = 1 }) end
  end
end

function makers.unique(given)
  return function(value)
    if type(value) ~= "table" then error("match.is_unique needs a table, got " .. values.show(value), 0) end
    return checks.unique.holds({ value, not not given[1], n = 2 })
  end
end

for name in ("equal equals same"):gmatch("%S+") do
  makers[name] = function(given)
    need(given.n > 0, "needs a value")
    return function(value) return checks[name].holds({ given[1], value, n = 2 }) end
  end
end

function makers.near(given)
  need(tonumber(given[1] or "") and tonumber(given[2] or ""), "needs two numbers (expected, within)")
  return function(value) return tonumber(value) ~= nil and checks.near.holds({ given[1], value, given[2], n = 3 }) end
end

function makers.matches(given)
  need(type(given[1]) == "string" and (given[2] == nil or tonumber(given[2])), "needs a pattern, and may take a start")
  return function(value)
    local text = values.text_of(value)
    return text ~= nil and text:find(given[1], given[2], given[3]) ~= nil
  end
end
makers.match = makers.matches

---@param name string
---@param make? fun(state: table, arguments: table, level: integer): fun(value: any): boolean
function match.register(name, make)
  makers[name] = make and function(given, state) return make(state, given, 2) end
end

local function is_known(name) return makers[name] or values.MODIFIERS[name] ~= nil end

local function build(spelling, ...)
  local given, state, make = table.pack(...), { mod = true }, nil
  for _, name in ipairs(values.words(spelling:sub(#"match." + 1), is_known) or {}) do
    make, state.mod = makers[name] or make, state.mod ~= (values.MODIFIERS[name] == true)
  end
  -- This is reached by a tail call, so level 2 is the spec.
  if not make then error("no matcher " .. spelling, 2) end
  local ok, test = pcall(make, given, state)
  if not ok then error(type(test) == "table" and test.misuse and spelling .. " " .. test.misuse or test, 2) end
  return setmetatable({
    spelling = spelling .. values.show_list(given),
    by_identity = make == makers.ref or make == makers.equal or make == makers.equals,
    test = function(value) return test(value) == state.mod end,
  }, Matcher)
end

return values.chain("match", build, match)
