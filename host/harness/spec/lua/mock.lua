-- Mocks: tables whose functions, at any depth, have all become spies or stubs.
local spy = require("luassert.spy")
local stub = require("luassert.stub")

local mock = {}

local function each_field(object, visit, seen)
  if seen[object] then return object end
  seen[object] = true
  for key, value in pairs(object) do
    if type(value) == "function" or spy.is_spy(value) then
      visit(object, key, value)
    elseif type(value) == "table" then
      each_field(value, visit, seen)
    end
  end
  return object
end

---@param object table|function
---@param as_stubs? boolean
---@param answer? any What the stubs call, or else return.
---@return table
function mock.new(object, as_stubs, answer)
  if type(object) == "function" then return as_stubs and stub.new(nil, nil, answer) or spy.new(object) end
  if type(object) ~= "table" or spy.is_spy(object) then return object end
  return each_field(object, function(owner, key, value)
    if spy.is_spy(value) then return end
    if not as_stubs then return spy.on(owner, key) end
    return stub.new(owner, key, answer)
  end, {})
end

for _, method in ipairs({ "clear", "revert" }) do
  mock[method] = function(object)
    if spy.is_spy(object) then return object[method](object) end
    return each_field(object, function(_, _, value)
      if spy.is_spy(value) then value[method](value) end
    end, {})
  end
end

return setmetatable(mock, { __call = function(_, ...) return mock.new(...) end })
