-- What each assertion checks. A check takes the call's arguments and returns whether it holds. When asked to explain,
-- it also returns what was expected, what was there, and a line of detail.
local values = require("hotcart.values")
local need, show, text_of = values.need, values.show, values.text_of

---@class spec.Check
---@field message_at? integer Which argument is the caller's own message.
---@field holds fun(arguments: table, subject: any): any, table? Whether it holds, and what the assertion then returns.
---@field explain fun(arguments: table, subject: any): string, string, string?

---@type table<string, spec.Check>
local checks = {}

local function define(names, message_at, holds, explain)
  local check = { message_at = message_at, holds = holds, explain = explain }
  for name in names:gmatch("%S+") do
    checks[name] = check
  end
end

local function of_one_value(names, expected, test)
  define(names, 2, function(given) return test(given[1]) end, function(given) return expected, show(given[1]) end)
end

of_one_value("true", "true", function(value) return value == true end)
of_one_value("false", "false", function(value) return value == false end)
of_one_value("nil", "nil", function(value) return value == nil end)
for name, is_truthy in pairs({ truthy = true, falsy = false }) do
  define(name, 2, function(given)
    need(given.n > 0, "needs a value, and got none; put a call that may return nothing in brackets")
    return not given[1] ~= is_truthy
  end, function(given) return is_truthy and "a truthy value" or "false or nil", show(given[1]) end)
end
for kind in ("boolean number string table function userdata thread"):gmatch("%S+") do
  of_one_value(kind, "a " .. kind, function(value) return type(value) == kind end)
end

define("equal equals", 3, function(given)
  need(given.n >= 2, "needs two values, the expected one first")
  return given[1] == given[2]
end, function(given)
  local twins = given[1] ~= given[2] and type(given[1]) == "table" and not values.difference(given[1], given[2])
  return show(given[1]), show(given[2]), twins and "these are two tables: assert.same compares their contents" or nil
end)

define("same", 3, function(given)
  need(given.n >= 2, "needs two values, the expected one first")
  return not values.difference(given[1], given[2])
end, function(given)
  local path, wanted, got = values.difference(given[1], given[2])
  local detail = path and path ~= "" and ("at %s: expected %s, actual %s"):format(path, show(wanted), show(got))
  return show(given[1]), show(given[2]), detail or nil
end)

define("near", 4, function(given)
  local expected, actual, within = tonumber(given[1] or ""), tonumber(given[2] or ""), tonumber(given[3] or "")
  need(
    expected and actual and within,
    "needs three numbers (expected, actual, within), got " .. values.show_list(given)
  )
  return actual >= expected - within and actual <= expected + within
end, function(given) return show(given[1]) .. " +/- " .. show(given[3]), show(given[2]) end)

---The start and the `plain` flag that may follow a pattern. A message among them moves to the fifth place.
local function search_options(given)
  for index = 3, given.n do
    if given[index] and given[index] ~= true and not tonumber(given[index]) then
      local message = given[index]
      table.move(given, index + 1, 6, index)
      given[5] = message
      break
    end
  end
  need(given[3] == nil or tonumber(given[3]), "takes a number for where to start, got " .. show(given[3]))
  return given[3], given[4]
end

---Matches as `string.match` does, or plainly.
local function captures(text, pattern, start, plain)
  need(type(pattern) == "string", "needs a pattern, got " .. show(pattern))
  if plain then return text:find(pattern, start, true) and { pattern, n = 1 } end
  local found = table.pack(text:match(pattern, start))
  return found[1] and found
end

define("matches match", 5, function(given)
  need(text_of(given[2]), "needs a pattern and then a string, got " .. values.show_list(given))
  local found = captures(text_of(given[2]), given[1], search_options(given))
  return found, found or { n = 0 }
end, function(given) return "a match for " .. show(given[1]), show(given[2]) end)

---Calls the first argument, and keeps what it raised, without its position, for `explain`.
local function raises(given)
  need(values.is_callable(given[1]), "needs a function to call, got " .. show(given[1]))
  local ok, raised = pcall(given[1])
  given.raised, given.whole, given.failed = raised, raised, not ok
  if type(raised) == "string" then given.raised = raised:gsub("^.-:%d+: ", "", 1) end
  return not ok
end

local function what_was_raised(given) return given.failed and "the error " .. show(given.whole) or "no error" end

define(
  "error errors",
  3,
  function(given)
    if not raises(given) then return false, { given.raised, n = 1 } end
    local expected, raised = given[2], given.raised
    if type(expected) == "string" and type(raised) ~= "number" then raised = text_of(raised) or raised end
    local results = { raised, n = 1 }
    if type(expected) == "number" and type(raised) == "string" then
      return tostring(expected) == tostring(tonumber(raised)), results
    end
    return expected == nil or not values.difference(expected, raised), results
  end,
  function(given) return given[2] == nil and "an error" or "the error " .. show(given[2]), what_was_raised(given) end
)

define("error_matches error_match matches_error match_error", 5, function(given)
  local pattern, start, plain = given[2], search_options(given)
  need(given.n > 1 and (pattern == nil or type(pattern) == "string"), "needs a function and then a pattern")
  if not raises(given) then return false end
  if pattern == nil and given.raised == nil then return true, { n = 0 } end
  local text = type(given.raised) == "boolean" and tostring(given.raised) or text_of(given.raised)
  local found = text and captures(text, pattern, start, plain)
  -- luassert never shows a pattern the error's position. One that asks about a file or a line needs it.
  if text and not found and type(given.whole) == "string" then
    local wants_position = pattern:find("%.lua") or pattern:find(":%(?%%?[d%d]")
    local whole = wants_position and given.whole or given.whole:gsub("^[^\n]-:%d+: ", "", 1)
    found = captures(whole, pattern, start, plain)
  end
  return found, found
end, function(given) return "an error that matches " .. show(given[2]), what_was_raised(given) end)

define("unique", 3, function(given)
  need(type(given[1]) == "table", "needs a table, got " .. show(given[1]))
  if given[2] ~= nil and type(given[2]) ~= "boolean" then
    given[2], given[3] = given[3] == true, given[2]
  end
  for key, item in pairs(given[1]) do
    for other_key, other in pairs(given[1]) do
      if key ~= other_key and (item == other or given[2] and not values.difference(item, other)) then return false end
    end
  end
  return true
end, function(given) return "values that all differ", show(given[1]) end)

define(
  "returned_arguments",
  nil,
  function(given) return tostring(given[1]) == tostring(given.n - 1) end,
  function(given) return tostring(given[1]) .. " values", tostring(given.n - 1) end
)

define("holes", nil, function(given, list)
  need(type(list) == "table", "goes after assert.array(list)")
  need(given[1] == nil or type(given[1]) == "number", "takes a length, got " .. show(given[1]))
  local length = given[1] or 0
  for key in pairs(given[1] and {} or list) do
    if math.type(key) == "integer" then length = math.max(length, key) end
  end
  for index = 1, length do
    if list[index] == nil then return true, { index, n = 1 } end
  end
  return false, { n = 1 }
end, function(_, list) return "a list with holes", show(list) end)

local function times(count) return count == 1 and "1 call" or tostring(count) .. " calls" end

local function of_a_spy(names, message_at, holds, expected, record)
  define(names, message_at, function(given, spy)
    need(type(spy) == "table" and spy.calls and spy.called_with, "goes after assert.spy(s), with a spy or a stub")
    return holds(spy, given)
  end, function(given, spy)
    if not record or #spy.calls == 0 then return expected(given), times(#spy.calls) end
    local latest = {}
    for index = math.max(1, #spy[record] - 4), #spy[record] do
      latest[#latest + 1] = values.show_list(spy[record][index].vals)
    end
    return expected(given), times(#spy.calls) .. ", lately " .. table.concat(latest, ", ")
  end)
end

of_a_spy("called", 2, function(spy, given)
  need(given[1] == nil or type(given[1]) == "number", "takes a number of calls, and then a message")
  return (spy:called(given[1]))
end, function(given) return given[1] and times(given[1]) or "a call" end)
of_a_spy(
  "called_with",
  nil,
  function(spy, given) return spy:called_with(given) end,
  function(given) return "a call with " .. values.show_list(given) end,
  "calls"
)
of_a_spy(
  "returned_with",
  nil,
  function(spy, given) return spy:returned_with(given) end,
  function(given) return "a call that returned " .. values.show_list(given) end,
  "returnvals"
)
for bound, test in pairs({
  at_least = function(count, limit) return count >= limit end,
  at_most = function(count, limit) return count <= limit end,
  more_than = function(count, limit) return count > limit end,
  less_than = function(count, limit) return count < limit end,
}) do
  of_a_spy("called_" .. bound, 2, function(spy, given)
    need(type(given[1]) == "number", "needs a number of calls")
    return test(#spy.calls, given[1])
  end, function(given) return bound:gsub("_", " ") .. " " .. times(given[1]) end)
end

return checks
