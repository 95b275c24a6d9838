-- Spies: functions that remember their calls.
local match = require("luassert.match")
local values = require("hotcart.values")

local spy, Spy = {}, {}
-- The spies made since each snapshot that is still open.
local snapshots = {}

---Arguments are copied, since the code under test may change them afterwards.
local function record(list) return { vals = values.copy(list), refs = list } end

local function fits(expected, copy, original)
  if match.is_matcher(expected) then
    if expected.by_identity then return expected(original) end
    return expected(copy)
  end
  if type(expected) ~= "table" or type(copy) ~= "table" then return expected == copy end
  if not values.difference(expected, copy, true) then return true end
  -- Unlike in luassert, a table may hold matchers, one level down.
  local has_matcher = false
  for _, side in ipairs({ expected, copy }) do
    for key in next, side do
      local item = expected[key]
      local is_matched = match.is_matcher(item) and item(copy[key])
      if not is_matched and values.difference(item, copy[key], true) then return false end
      has_matcher = has_matcher or is_matched
    end
  end
  return has_matcher
end

---Whether a recorded call has these arguments, which may be matchers.
---@param call { vals: table, refs: table }
---@param expected table
---@return boolean
function spy.call_fits(call, expected)
  if (expected.n or #expected) ~= call.vals.n then return false end
  for index = 1, call.vals.n do
    if not fits(expected[index], call.vals[index], call.refs[index]) then return false end
  end
  return true
end

local function any_fits(calls, expected)
  for _, call in ipairs(calls) do
    if spy.call_fits(call, expected) then return true end
  end
  return false
end

function Spy:called(times) return times == nil and #self.calls > 0 or #self.calls == times, #self.calls end
function Spy:called_with(expected) return any_fits(self.calls, expected) end
function Spy:returned_with(expected) return any_fits(self.returnvals, expected) end

function Spy:clear()
  self.calls, self.returnvals = {}, {}
  return self
end

function Spy:revert()
  if self.target_table and not self.reverted then self.target_table[self.target_key] = self.original end
  self.reverted = true
  return self.original
end

local meta = {
  __index = Spy,
  __call = function(self, ...)
    table.insert(self.calls, record(table.pack(...)))
    local results = table.pack(self.callback(...))
    table.insert(self.returnvals, record(results))
    return table.unpack(results, 1, results.n)
  end,
}
values.UNCOPIED[meta] = true

---@param value any
---@return boolean
function spy.is_spy(value) return debug.getmetatable(value) == meta end

---A spy that passes its calls on to `callback`.
---@param callback? function
---@return table
function spy.new(callback)
  callback = callback or function() end
  if not values.is_callable(callback) then error("spy: cannot spy on " .. values.show(callback), 2) end
  local made = setmetatable({ callback = callback, original = callback, calls = {}, returnvals = {} }, meta)
  if #snapshots > 0 then table.insert(snapshots[#snapshots], made) end
  return made
end

---Puts a spy on `callback` in `object[key]`, until its `revert`.
---@param object table
---@param key any
---@param callback? function
---@return table
function spy.replace(object, key, callback)
  local made = spy.new(callback)
  made.target_table, made.target_key, made.original = object, key, object[key]
  object[key] = made
  return made
end

---Replaces `object[key]` with a spy that still calls it.
---@param object table
---@param key any
---@return table
function spy.on(object, key)
  if object[key] and not values.is_callable(object[key]) then
    error("spy.on: " .. values.show(key) .. " is not a function", 2)
  end
  return spy.replace(object, key, object[key])
end

---@return { revert: fun() }
function spy.snapshot()
  local depth = #snapshots + 1
  snapshots[depth] = {}
  return {
    revert = function()
      while #snapshots >= depth do
        local spies = table.remove(snapshots)
        for index = #spies, 1, -1 do
          spies[index]:revert()
        end
      end
    end,
  }
end

return setmetatable(spy, { __call = function(_, callback) return spy.new(callback) end })
