-- Swaps objects for their replacements wherever they are held: in tables and their keys, in upvalues, and on
-- the stacks of suspended coroutines.
local coroutines = require("api.coroutines")
local native = require("native")
local sources = require("api.sources")
local world = require("reload.world")

local next, type, rawset, IS_OBJECT = next, type, rawset, world.IS_OBJECT
local getmetatable, cell_of = debug.getmetatable, world.cell_of

local replace = {}

--- Gives a script's function the old cells in place of the new run's.
---@param fn function
---@param replacements table<any, any>
---@param visit fun(value: any)
local function in_function(fn, replacements, visit)
  for index = 1, select(4, native.span(fn)) do
    local cell = cell_of(fn, index)
    local old_cell = replacements[cell]
    if old_cell then debug.upvaluejoin(fn, index, old_cell, 1) end
    if debug.getupvalue(fn, index) ~= "__ran" then visit(old_cell or cell) end
  end
end

---@param thread thread
---@param replacements table<any, any>
---@param visit fun(value: any)
local function in_thread(thread, replacements, visit)
  if coroutine.status(thread) ~= "suspended" then return end
  for level = 0, math.maxinteger do
    local frame = debug.getinfo(thread, level, "Sf")
    if not frame then break end
    -- The host's frames hold its own bookkeeping, but a `pcall` holds the script's values.
    if frame.source == "=[C]" or not sources.is_host(frame.source) then
      visit(frame.func)
      -- Negative numbers are the values of `...`.
      for step = -1, 1, 2 do
        for index = step, step * math.maxinteger, step do
          local name, value = debug.getlocal(thread, level, index)
          if not name then break end
          if replacements[value] then debug.setlocal(thread, level, index, replacements[value]) end
          visit(replacements[value] or value)
        end
      end
    end
  end
end

---@param object table
---@param replacements table<any, any>
---@param visit fun(value: any)
local function in_table(object, replacements, visit)
  for key, value in next, native.copy(object) do
    local new_key, new_value = replacements[key], replacements[value]
    if new_key then rawset(object, key, nil) end
    if new_key or new_value then rawset(object, new_key or key, new_value or value) end
    visit(new_key or key)
    visit(new_value or value)
  end
  local metatable = getmetatable(object)
  if metatable then
    if replacements[metatable] then world.set_metatable(object, replacements[metatable]) end
    visit(replacements[metatable] or metatable)
  end
end

--- Replaces what one object holds.
---@param object any
---@param replacements table<any, any>
---@param visit fun(value: any) Called with each value that it then holds.
function replace.within(object, replacements, visit)
  local kind = world.kind_of(object)
  if kind == "table" then
    in_table(object, replacements, visit)
  elseif kind == "cell" then
    local value = object()
    if replacements[value] then debug.setupvalue(object, 1, replacements[value]) end
    visit(replacements[value] or value)
  elseif kind == "thread" and coroutines.parts[object] then
    local parts = coroutines.parts[object]
    parts.body = replacements[parts.body] or parts.body
    visit(parts.body)
    visit(parts.thread)
    if type(object) == "thread" then in_thread(object, replacements, visit) end
  elseif world.is_code(kind) then
    in_function(object, replacements, visit)
  end
end

--- Replaces throughout everything that can be reached from `roots`.
---@param roots any[]
---@param replacements table<any, any>
---@param reached? table<any, boolean> What an earlier walk has done.
---@return table<any, boolean> reached
---@return any[] code Those that are not tables.
function replace.everywhere(roots, replacements, reached)
  reached = reached or {}
  local stack, top, code = {}, 0, {}
  local function visit(value)
    if not reached[value] and IS_OBJECT[type(value)] then
      reached[value], top = true, top + 1
      stack[top] = value
    end
  end
  for _, root in ipairs(roots) do
    visit(root)
  end
  while true do
    -- Most of a heap is tables with nothing to replace. This visits what those hold, and stops at any other object.
    local object
    top, object = native.walk_until_replacement(stack, top, reached, replacements)
    if object == nil then return reached, code end
    if type(object) ~= "table" then code[#code + 1] = object end
    replace.within(object, replacements, visit)
  end
end

return replace
