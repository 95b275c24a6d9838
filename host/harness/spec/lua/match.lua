-- Argument matchers for spies: `match._`, `match.is_string()`, `match.is_not_same({})` and so on.
local checks = require("hotcart.checks")
local values = require("hotcart.values")

local Matcher = {
  __call = function(self, value) return self.test(value) end,
  __tostring = function(self) return self.spelling end,
}

local function count_matching(matchers, value)
  local count = 0
  for _, matcher in ipairs(matchers) do
    if matcher(value) then count = count + 1 end
  end
  return count
end

-- Each takes the matcher's arguments and the value.
local tests = {
  ref = function(given, value) return rawequal(given[1], value) end,
  all_of = function(given, value) return count_matching(given, value) == given.n end,
  any_of = function(given, value) return count_matching(given, value) > 0 end,
  none_of = function(given, value) return count_matching(given, value) == 0 end,
}
for name in ("true false nil truthy falsy boolean number string table function userdata thread unique"):gmatch("%S+") do
  tests[name] = function(given, value)
    local ok, holds = pcall(checks[name].holds, { value, given[1], n = 2 })
    return ok and holds
  end
end
for name in ("equal equals same near match matches"):gmatch("%S+") do
  tests[name] = function(given, value)
    local ok, holds = pcall(checks[name].holds, { given[1], value, given[2], given[3], n = 4 })
    return ok and holds
  end
end

local function is_known(name) return tests[name] or values.MODIFIERS[name] ~= nil end

local function chain(object, spelled, negated)
  return setmetatable(object, {
    __index = function(_, spelling)
      local names = type(spelling) == "string" and values.words(spelling, is_known)
      local whole, turned = spelled .. "." .. tostring(spelling), negated
      if not names then error("no matcher " .. whole, 2) end
      for _, name in ipairs(names) do
        if values.MODIFIERS[name] then turned = not turned end
      end
      local test = tests[names[#names]]
      if not test then return chain({}, whole, turned) end
      return function(...)
        local given = table.pack(...)
        return setmetatable({
          spelling = whole .. values.show_list(given),
          by_identity = test == tests.ref or test == tests.equal or test == tests.equals,
          test = function(value) return not test(given, value) == turned end,
        }, Matcher)
      end
    end,
  })
end

local match = { _ = setmetatable({ spelling = "match._", test = function() return true end }, Matcher) }

---@param value any
---@return boolean
function match.is_matcher(value) return debug.getmetatable(value) == Matcher end

---@param name string
---@param make fun(state: table, arguments: table): fun(value: any): boolean
function match.register(name, make)
  tests[name] = function(given, value) return make({ mod = true }, given)(value) end
end

return chain(match, "match", false)
