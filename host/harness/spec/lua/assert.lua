-- `assert`, with luassert's grammar: any run of modifiers and then an assertion, joined by dots or underscores.
local checks = require("hotcart.checks")
local match = require("luassert.match")
local native = require("hotcart.native")
local say = require("say")
local spy = require("luassert.spy")
local values = require("hotcart.values")

---What the modifiers have said so far. A custom assertion gets it too, with the fields that luassert has.
---@class spec.State
---@field mod boolean False when the assertion is negated.
---@field payload any The spy or the array.
---@field failure_message any

local function take_subject(state, given)
  state.payload = given[1]
  if given[2] ~= nil then state.failure_message = given[2] end
end

---Some are called, as in `assert.spy(s).was.called()`, and then they get those arguments.
---@type table<string, fun(state: spec.State, given: table)>
local modifiers = { spy = take_subject, stub = take_subject, array = take_subject }
function modifiers.message(state, given) state.failure_message = given[1] end
for name, negates in pairs(values.MODIFIERS) do
  modifiers[name] = function(state) state.mod = state.mod ~= negates end
end

local function is_known(name) return checks[name] or modifiers[name] end

local function report(spelling, state, check, given)
  local own = check.message_at and given[check.message_at] or state.failure_message
  local lines = { own ~= nil and (type(own) == "string" and own or values.show(own)) or spelling .. " failed" }
  if check.describe then
    lines[2] = check.describe(given, not state.mod)
  else
    local expected, actual, detail = check.explain(given, state.payload)
    lines[2] = "expected: " .. (state.mod and "" or "not ") .. expected:gsub("\n", "\n          ")
    lines[3] = "  actual: " .. actual:gsub("\n", "\n          ")
    lines[4] = detail
  end
  return table.concat(lines, "\n")
end

local function no_assertion(spelling)
  local known = {}
  for name in pairs(checks) do
    table.move({ name, "is_" .. name, "has_" .. name, "not_" .. name, "is_not_" .. name }, 1, 5, #known + 1, known)
  end
  return "no assertion " .. spelling .. native.hint(spelling:match("[^.]*$"), known)
end

---The names in each spelling that has been called.
---@type table<string, string[]?>
local parsed = {}
local NO_ARGUMENTS = { n = 0 }

---What a call does after the spelling `start`, which has led to the state `before`.
local function continuing(start, before)
  -- This is reached by a tail call, so level 2 is the spec.
  return function(spelling, ...)
    local rest, given, state, check = spelling:sub(#start + 2), table.pack(...), {}, nil
    local names = parsed[rest] or values.words(rest, is_known) or error(no_assertion(spelling), 2)
    parsed[rest] = names
    for key, value in next, before do
      state[key] = value
    end
    for _, name in ipairs(names) do
      check = checks[name] or check
    end
    for _, name in ipairs(names) do
      if modifiers[name] then modifiers[name](state, check and NO_ARGUMENTS or given) end
    end
    if not check then
      if values.MODIFIERS[names[#names] or "is"] ~= nil then error(spelling .. " is not a whole assertion", 2) end
      return values.chain(spelling, continuing(spelling, state))
    end
    local ok, holds, results = pcall(check.holds, given, state.payload, state)
    if not ok then
      if type(holds) == "table" and holds.misuse then error(spelling .. " " .. holds.misuse, 2) end
      error(holds, 0)
    end
    if (not holds) == state.mod then error(report(spelling, state, check, given), 2) end
    if results then return table.unpack(results, 1, results.n) end
    return ...
  end
end

local luassert, parameters = {}, {}

---Adds an assertion, a modifier or a matcher, as luassert's `assert:register` does.
---@param kind "assertion"|"modifier"|"matcher"
---@param name string
---@param callback? function Nothing takes it away again.
---@param positive? string The `say` key of its message.
---@param negative? string The same when it is negated.
function luassert.register(_, kind, name, callback, positive, negative)
  name, parsed = name:lower(), {}
  if kind == "matcher" then return match.register(name, callback) end
  if kind == "modifier" then
    modifiers[name] = callback
    return
  end
  if kind ~= "assertion" then error('assert:register takes "assertion", "modifier" or "matcher"', 2) end
  checks[name] = callback
    and {
      holds = function(given, _, state) return callback(state, given, 2) end,
      describe = function(given, negated)
        local shown = { n = given.n }
        for index = 1, given.n do
          shown[index] = values.show(given[index])
        end
        return say(negated and negative or positive, shown) or values.show_list(given)
      end,
    }
end

---@param kind "assertion"|"modifier"|"matcher"
---@param name string
function luassert:unregister(kind, name) self:register(kind, name) end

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

getmetatable(values.chain("assert", continuing("assert", { mod = true }), luassert)).__call = function(_, ...)
  local value, message = ...
  if value then return ... end
  if message == nil then message = "assertion failed!\nexpected: a truthy value\n  actual: " .. tostring(value) end
  error(message, 2)
end

return luassert
