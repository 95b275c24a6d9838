-- Large collections in a live run's worlds. A copy of each of a million tables would not fit in the heap, so a table
-- that holds very many is recorded as one pack (`vm/packs.rs`), with all that can only be reached through it.
--
-- Its slots in the world are then the objects outside the pack that it refers to, and the pack itself under PACK. Two
-- packs that differ only in plain values are merged place by place. Any others are expanded, and merged as usual.
local native = require("native")
local world = require("reload.world")

local PACK = world.PACK

local packs = {}

---@class Pack
---@field bytes string
---@field strings string[]
---@field tables table[]

--- A list of this many tables, or any table with the larger number of slots, is tried as a pack.
local FEWEST_ITEMS, FEWEST_SLOTS = 32, 1024
--- A smaller pack than this is not kept.
local FEWEST_BYTES = 100000
--- A pack of more tables than this cannot be expanded.
local MOST_EXPANDED = 300000

---@param others any[]
---@param pack Pack
---@return Slots
local function slots_with(others, pack)
  world.omit(pack)
  return world.with(others, PACK, pack)
end

--- A pack as the natives take it.
---@param slots Slots
---@return table
local function opened(slots) return world.with(slots[PACK], "others", slots) end

---@param root table
---@param outside World
---@param earlier? Slots
---@return Slots?
local function pack_of(root, outside, earlier)
  local strings, tables, others, bytes = native.pack({ root }, outside)
  if #bytes < FEWEST_BYTES then return nil end
  local pack = earlier and earlier[PACK]
  if
    not (
      pack
      and pack.bytes == bytes
      and native.same_slots(pack.tables, tables)
      and native.same_slots(pack.strings, strings)
    )
  then
    pack = { bytes = bytes, strings = strings, tables = tables }
  end
  return slots_with(others, pack)
end

--- As `world.snapshot`, with packs.
---@param roots any[]
---@param previous World
---@return World
function packs.snapshot(roots, previous)
  local snapshot, large, is_root = {}, {}, {}
  for _, root in ipairs(roots) do
    is_root[root] = true
  end
  local function slots_of(object)
    local count = type(object) == "table" and not is_root[object] and native.count_slots(object) or 0
    if count < FEWEST_ITEMS or count < FEWEST_SLOTS and type(rawget(object, 1)) ~= "table" then
      return world.read_sharing(object, previous)
    end
    large[object] = true
    return {}
  end
  world.gather(roots, slots_of, snapshot)
  while next(large) ~= nil do
    -- What a pack holds depends on those before it, so they go in the order that they were made.
    for _, root in ipairs(native.sorted_keys(large)) do
      local held = {}
      large[root], snapshot[root] = nil, pack_of(root, snapshot, previous[root]) or world.read_sharing(root, previous)
      native.list_objects(snapshot[root], held, 0)
      world.gather(held, slots_of, snapshot)
    end
  end
  return snapshot
end

--- How many plain values differ between two packs, or nil if they differ in more than that.
---@param old Slots
---@param new Slots
---@return integer?
function packs.compare(old, new)
  return old[PACK] and new[PACK] and native.compare_packs(opened(old), opened(new)) or nil
end

--- Writes those values into the old pack's tables.
---@param old Slots
---@param new Slots
function packs.apply(old, new) native.compare_packs(opened(old), opened(new), true) end

---@param slots Slots
---@return boolean
local function is_too_large(slots) return slots[PACK] ~= nil and #slots[PACK].tables > MOST_EXPANDED end

--- A world with the packs of `roots` expanded, by default all of them. Nil if one is too large.
---@param snapshot World
---@param roots? table<table, any>
---@return World?
function packs.expanded(snapshot, roots)
  local result = snapshot
  for root in next, roots or snapshot do
    if is_too_large(snapshot[root]) then return nil end
    if snapshot[root][PACK] then
      result = result == snapshot and world.with(snapshot) or result
      native.unpack(opened(snapshot[root]), result, world.META)
    end
  end
  return result
end

--- The two worlds with those packs expanded that cannot be merged as they are, or nothing if there is none. A pair that
--- is too large for that is put in doubt.
---@param pairing Pairing
---@return World? old_world
---@return World? new_world
function packs.expand_unequal(pairing)
  local olds, news = {}, {}
  for _, pair in ipairs(pairing.packed) do
    local old, new = pairing.old_world[pair.old], pairing.new_world[pair.new]
    for index, other in ipairs(pair.differences and new or {}) do
      if not rawequal(pairing.old_of[other] or other, old[index]) then pair.differences = nil end
    end
    if pair.is_accepted and not pair.differences then
      pair.is_doubted = is_too_large(old) or is_too_large(new)
      olds[pair.old], news[pair.new] = not pair.is_doubted or nil, not pair.is_doubted or nil
    end
  end
  if next(olds) == nil then return nil end
  return packs.expanded(pairing.old_world, olds), packs.expanded(pairing.new_world, news)
end

--- Adds the tables inside equal packs to a patch's replacements. That is slow, and needed only if something new may
--- hold one.
---@param pairing Pairing
---@param replacements table<any, any>
function packs.pair_tables(pairing, replacements)
  for _, pair in ipairs(pairing.packed) do
    if pair.is_accepted and pair.differences then
      local olds = pairing.old_world[pair.old][PACK].tables
      for index, new in ipairs(pairing.new_world[pair.new][PACK].tables) do
        replacements[new] = replacements[new] or olds[index]
      end
    end
  end
end

--- A new run's packed slots, in terms of the objects that live on.
---@param slots Slots
---@param replacements table<any, any>
---@param old_tables? table[] Those of the pack that it is equal to.
---@return Slots
function packs.translate(slots, replacements, old_tables)
  local pack = slots[PACK]
  local tables = old_tables or native.translate(pack.tables, replacements)
  return slots_with(native.translate(slots, replacements), world.with(pack, "tables", tables))
end

return packs
