-- Swaps objects for their replacements wherever they are held: in tables and their keys, in upvalues, and on
-- the stacks of suspended coroutines.
local coroutines = require("coroutines")
local native = require("native")
local sources = require("sources")
local world = require("reload.world")

local next, type, rawset, IS_OBJECT = next, type, rawset, world.IS_OBJECT
local getmetatable, getupvalue, cell_of = debug.getmetatable, debug.getupvalue, world.cell_of
local list_objects = native.list_objects

local replace = {}

--- Gives a script's function the old cells in place of the fresh run's.
---@param fn function
---@param replacements table<any, any>
---@param visit fun(value: any)
local function in_function(fn, replacements, visit)
  for index = 1, 255 do
    if not getupvalue(fn, index) then break end
    local cell = cell_of(fn, index)
    if replacements[cell] then debug.upvaluejoin(fn, index, replacements[cell], 1) end
    visit(replacements[cell] or cell)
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
---@param held any[] A list to work in.
local function in_table(object, replacements, visit, held)
  local is_stale = false
  for index = 1, list_objects(object, held, 0) do
    local replacement = replacements[held[index]]
    is_stale = is_stale or replacement ~= nil
    visit(replacement or held[index])
  end
  if is_stale then
    for key, value in next, native.copy(object) do
      if replacements[key] then rawset(object, key, nil) end
      if replacements[key] or replacements[value] then
        rawset(object, replacements[key] or key, replacements[value] or value)
      end
    end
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
---@param visit fun(value: any) Called with each object that it then holds.
function replace.within(object, replacements, visit)
  local kind = world.kind_of(object)
  if kind == "table" then
    in_table(object, replacements, visit, {})
  elseif kind == "cell" then
    if replacements[object()] then debug.setupvalue(object, 1, replacements[object()]) end
    visit(object())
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
  local stack, top, held, code = {}, 0, {}, {}
  local function visit(value)
    if not reached[value] and IS_OBJECT[type(value)] then
      reached[value], top = true, top + 1
      stack[top] = value
    end
  end
  for _, root in ipairs(roots) do
    visit(root)
  end
  while top > 0 do
    top = top - 1
    local object = stack[top + 1]
    if type(object) == "table" then
      in_table(object, replacements, visit, held)
    else
      code[#code + 1] = object
      replace.within(object, replacements, visit)
    end
  end
  return reached, code
end

return replace
