-- `assert`, with luassert's grammar: any run of modifiers and then an assertion, joined by dots or underscores.
local checks = require("hotcart.checks")
local match = require("luassert.match")
local native = require("hotcart.native")
local say = require("say")
local spy = require("luassert.spy")
local values = require("hotcart.values")

local MODIFIERS = values.MODIFIERS
-- Modifiers that are called, as in `assert.spy(s).was.called()`.
local CALLED = { message = true, spy = true, stub = true, array = true }

local function is_known(name) return checks[name] or CALLED[name] or MODIFIERS[name] ~= nil end

local function report(state, check, given)
  local own = check.message_at and given[check.message_at] or state.message
  local lines = { own ~= nil and (type(own) == "string" and own or values.show(own)) or state.spelling .. " failed" }
  if check.describe then
    lines[2] = check.describe(given, state.negated)
  else
    local expected, actual, detail = check.explain(given, state.subject)
    lines[2] = "expected: " .. (state.negated and "not " or "") .. expected:gsub("\n", "\n          ")
    lines[3] = "  actual: " .. actual:gsub("\n", "\n          ")
    lines[4] = detail
  end
  return table.concat(lines, "\n")
end

local function assertion(state, check)
  return function(...)
    local given = table.pack(...)
    local ok, holds, results = pcall(check.holds, given, state.subject, state)
    if not ok then
      if type(holds) == "table" and holds.misuse then error(state.spelling .. " " .. holds.misuse, 2) end
      error(holds, 0)
    end
    if (not holds) ~= state.negated then error(report(state, check, given), 2) end
    if results then return table.unpack(results, 1, results.n) end
    return ...
  end
end

local function changed(state, changes)
  for key, value in pairs(state) do
    if changes[key] == nil then changes[key] = value end
  end
  return changes
end

local chain

local function follow(state, spelling)
  local names = type(spelling) == "string" and values.words(spelling, is_known)
  if not names then
    local known = {}
    for name in pairs(checks) do
      table.move({ name, "is_" .. name, "has_" .. name, "not_" .. name, "is_not_" .. name }, 1, 5, #known + 1, known)
    end
    error(("no assertion %s.%s%s"):format(state.spelling, spelling, native.hint(tostring(spelling), known)), 3)
  end
  state = changed(state, { spelling = state.spelling .. "." .. spelling })
  for _, name in ipairs(names) do
    if MODIFIERS[name] then state.negated = not state.negated end
  end
  local last = names[#names]
  if checks[last] then return assertion(state, checks[last]) end
  if last == "message" then
    return function(message) return chain(changed(state, { message = message })) end
  elseif CALLED[last] then
    return function(subject, message) return chain(changed(state, { subject = subject, message = message })) end
  end
  return chain(state)
end

-- Specs assert in tight loops, so each spelling is worked out once. That memory is not the spec's state.
local spellings = setmetatable({}, { __mode = "k" })

function chain(state, object, call)
  return setmetatable(object or {}, {
    __index = function(self, spelling)
      local known = spellings[self] or {}
      spellings[self] = known
      known[spelling] = known[spelling] or follow(state, spelling)
      return known[spelling]
    end,
    __call = call or function() error(state.spelling .. " is not a whole assertion", 2) end,
  })
end

local luassert, parameters = {}, {}

---Adds an assertion or a matcher, as luassert's `assert:register` does.
---@param kind "assertion"|"matcher"
---@param name string
---@param callback function
---@param positive? string The `say` key of its message.
---@param negative? string The same when it is negated.
function luassert.register(_, kind, name, callback, positive, negative)
  if kind == "matcher" then return match.register(name:lower(), callback) end
  if kind ~= "assertion" then error('assert:register takes "assertion" or "matcher"', 2) end
  checks[name:lower()] = {
    holds = function(given, subject, state)
      given.state = { mod = not state.negated, payload = subject }
      return callback(given.state, given, 2)
    end,
    describe = function(given, negated)
      local shown = { n = given.n }
      for index = 1, given.n do
        shown[index] = values.show(given[index])
      end
      return given.state.failure_message or say(negated and negative or positive, shown) or values.show_list(given)
    end,
  }
  for object in pairs(spellings) do
    spellings[object] = nil
  end
end

---A mark whose `revert` undoes every spy and stub that is made after it.
function luassert.snapshot() return spy.snapshot() end

-- luassert's formatting settings are kept and given back, but failures here always show whole values.
function luassert.set_parameter(_, name, value) parameters[name] = value end
function luassert.get_parameter(_, name) return parameters[name] end
function luassert.format(_, given)
  for index = 1, given.n or #given do
    given[index] = values.show(given[index])
  end
  return given
end

return chain({ spelling = "assert", negated = false }, luassert, function(_, ...)
  local value, message = ...
  if value then return ... end
  if message == nil then message = "assertion failed!\nexpected: a truthy value\n  actual: " .. tostring(value) end
  error(message, 2)
end)
