-- Stubs: spies that answer in place of the function that they replace.
local spy = require("luassert.spy")
local values = require("hotcart.values")

local stub = { is_stub = spy.is_spy }

local function returning(...)
  local results = table.pack(...)
  return function() return table.unpack(results, 1, results.n) end
end

---Replaces `object[key]` with a stub that returns the further arguments, or calls the one function among them.
---@param object? table
---@param key? any
---@return table
function stub.new(object, key, ...)
  if object == nil and key == nil then
    object, key = {}, "stub"
  end
  if type(object) ~= "table" or key == nil then error("stub: needs a table and the key of a function in it", 2) end
  if object[key] ~= nil and not values.is_callable(object[key]) then
    error("stub: " .. values.show(key) .. " is not a function", 2)
  end
  ---@type function
  local default = select("#", ...) == 1 and values.is_callable((...)) and ... or returning(...)
  local special = {}
  local made = spy.replace(object, key, function(...)
    local given = table.pack(...)
    for _, case in ipairs(special) do
      if spy.call_fits({ vals = given, refs = given }, case.arguments) then return case.answer(...) end
    end
    return default(...)
  end)

  local function answers(set)
    local function invokes(answer)
      set(answer)
      return made
    end
    return { invokes = invokes, returns = function(...) return invokes(returning(...)) end }
  end
  made.by_default = answers(function(answer) default = answer end)
  made.returns, made.invokes = made.by_default.returns, made.by_default.invokes
  function made.on_call_with(...)
    local arguments = values.copy(table.pack(...))
    return answers(function(answer) table.insert(special, { arguments = arguments, answer = answer }) end)
  end
  return made
end

return setmetatable(stub, { __call = function(_, ...) return stub.new(...) end })
