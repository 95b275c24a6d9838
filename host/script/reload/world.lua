-- Snapshots. A world maps each object that can be reached to a shallow copy of its slots, so that tables,
-- functions, variables, coroutines and handles can all be treated alike.
--
--   table      its entries, and its metatable under META
--   function   the cell of each upvalue, by name
--   cell       `value`
--   coroutine  `body`
--   handle     `fingerprint`, if scripts can change it
local coroutines = require("api.coroutines")
local native = require("native")
local sources = require("api.sources")

local next, type, rawequal, math_type = next, type, rawequal, math.type
local getmetatable, getupvalue, upvalueid = debug.getmetatable, debug.getupvalue, debug.upvalueid
local copy, list_objects = native.copy, native.list_objects

local world = {}

--- One variable that closures can share, as a function that returns its value.
---@alias Cell fun(): any
---@alias Slots table<any, any>
---@alias World table<any, Slots>

--- The key of a table's metatable.
local META = {}
world.META = META

--- The key of a large table's pack. See `packs`.
local PACK = {}
world.PACK = PACK

local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }
world.IS_OBJECT = IS_OBJECT

---@type table<lightuserdata, Cell>
local cells = setmetatable({}, { __mode = "v" })
--- For each function seen: "cell", "host", "thread" (from `coroutine.wrap`), or its chunk's name.
---@type table<function, string>
local function_kinds = setmetatable({}, { __mode = "k" })

--- Objects that never change and are never made again, which a snapshot treats as it does numbers.
---@type table<any, boolean>
local built_ins = setmetatable({ [META] = true, [PACK] = true }, { __mode = "k" })

--- Leaves an object out of all later snapshots.
---@param object any
function world.omit(object) built_ins[object] = true end

--- Leaves the API's functions out of all later snapshots.
---@param pristine World Taken before any script has run.
function world.omit_built_ins(pristine)
  for object in next, pristine do
    if type(object) == "function" then
      built_ins[object], pristine[object] = true, nil
    end
  end
end

--- The cell of a function's upvalue: the same one for every function that shares it.
---@param fn function
---@param index integer
---@return Cell
function world.cell_of(fn, index)
  local id = upvalueid(fn, index)
  local cell = cells[id]
  if not cell then
    local value = nil
    cell = function() return value end
    debug.upvaluejoin(cell, 1, fn, index)
    cells[id], function_kinds[cell] = cell, "cell"
  end
  return cell
end

--- What an object is. Only objects of one kind can be versions of each other.
---@param object any
---@return string kind "table", "cell", "thread", "host", "userdata", or for a script's function its chunk's name.
local function kind_of(object)
  local kind = function_kinds[object] or type(object)
  if kind == "function" then
    local chunk = native.span(object)
    kind = coroutines.parts[object] and "thread" or sources.is_host(chunk) and "host" or " " .. chunk
    function_kinds[object] = kind
  end
  return kind
end
world.kind_of = kind_of

local IS_PLAIN_KIND = { table = true, cell = true, thread = true, host = true, userdata = true }

--- Whether an object's kind is that of a script's function.
---@param kind string
---@return boolean
function world.is_code(kind) return not IS_PLAIN_KIND[kind] end

--- Equality as a reload needs it: NaN equals NaN, and 1 differs from 1.0.
---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) ~= "number" then return rawequal(a, b) end
  if a ~= a then return type(b) == "number" and b ~= b end
  return a == b and math_type(a) == math_type(b)
end
world.same = same

---@param object any
---@param skip_canvases? boolean
---@return Slots
function world.read(object, skip_canvases)
  local kind = kind_of(object)
  local slots = kind == "table" and copy(object) or {}
  if kind == "table" then
    slots[META] = getmetatable(object)
  elseif kind == "cell" then
    slots.value = object()
  elseif kind == "thread" then
    slots.body = coroutines.parts[object] and coroutines.parts[object].body
  elseif kind == "userdata" then
    local skipped = rawequal(object, native.null) or skip_canvases and native.kind(object) == "image"
    slots.fingerprint = not skipped and native.fingerprint(object) or nil
  elseif kind ~= "host" then
    sources.code_of(object)
    for index = 1, select(4, native.span(object)) do
      slots[getupvalue(object, index)] = cells[upvalueid(object, index)] or world.cell_of(object, index)
    end
    slots.__ran = nil
  end
  return slots
end

--- Makes a table or a cell hold exactly `slots`.
---@param object any
---@param slots Slots
function world.write(object, slots)
  local kind = kind_of(object)
  if kind == "cell" then
    debug.setupvalue(object, 1, slots.value)
  elseif kind == "table" then
    for key in next, object do
      if slots[key] == nil then rawset(object, key, nil) end
    end
    for key, value in next, slots do
      if not rawequal(key, META) then rawset(object, key, value) end
    end
    if not rawequal(getmetatable(object), slots[META]) then world.set_metatable(object, slots[META]) end
  end
end

--- Sets a metatable whatever `__metatable` says, and without arming `__gc`.
---@param object table
---@param metatable table?
function world.set_metatable(object, metatable)
  local finalizer = metatable and rawget(metatable, "__gc")
  if metatable then rawset(metatable, "__gc", nil) end
  debug.setmetatable(object, metatable)
  if metatable then rawset(metatable, "__gc", finalizer) end
end

--- The first key at which an object no longer matches `slots`.
---@param object any
---@param slots Slots
---@param skip_canvases? boolean
---@return any
function world.changed_key(object, slots, skip_canvases)
  local new_slots = world.read(object, skip_canvases)
  if native.same_slots(new_slots, slots) then return nil end
  for _, side in ipairs({ new_slots, slots }) do
    for key in native.pairs(side) do
      if not same(new_slots[key], slots[key]) then return key end
    end
  end
end

--- The world that can be reached from `roots`.
---@param roots any[]
---@param slots_of fun(object: any): Slots?
---@param snapshot? World One to add to.
---@return World
function world.gather(roots, slots_of, snapshot)
  snapshot = snapshot or {}
  local stack, top = table.move(roots, 1, #roots, 1, {}), #roots
  while top > 0 do
    local object = stack[top]
    top = top - 1
    local slots = not snapshot[object] and not built_ins[object] and slots_of(object)
    if slots then
      snapshot[object] = slots
      top = list_objects(slots, stack, top)
    end
  end
  return snapshot
end

--- As `read`, but a copy in `previous` that still holds is shared, so equal ones are often the same table.
---@param object any
---@param previous? World
---@param skip_canvases? boolean
---@return Slots
function world.read_sharing(object, previous, skip_canvases)
  local slots, earlier = world.read(object, skip_canvases), previous and previous[object]
  return earlier and native.same_slots(earlier, slots) and earlier or slots
end

--- Copies everything that can be reached from `roots`.
---@param roots any[]
---@param previous? World
---@param skip_canvases? boolean
---@return World
function world.snapshot(roots, previous, skip_canvases)
  return world.gather(roots, function(object) return world.read_sharing(object, previous, skip_canvases) end)
end

--- A shallow copy of one of our own tables, with `key` set if one is given.
---@generic T: table
---@param original T
---@param key? any
---@param value? any
---@return T
function world.with(original, key, value)
  local result = copy(original)
  if key ~= nil then result[key] = value end
  return result
end

return world
