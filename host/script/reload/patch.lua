-- Compares a load with its new run, and says what must change. Planning a patch touches nothing, and adopting
-- it only the new run's own objects, so a reload can still be abandoned.
local Pairing = require("reload.pairing")
local align = require("reload.align")
local tombstones = require("reload.tombstones")
local doubts = require("reload.doubts")
local env = require("api.sandbox")
local loads = require("reload.loads")
local merge = require("reload.merge")
local moves = require("reload.moves")
local native = require("native")
local packs = require("reload.packs")
local records = require("reload.records")
local replace = require("reload.replace")
local world = require("reload.world")

local patch = {}

---@class Patch
---@field old_load Load
---@field new_load Load
---@field pairing Pairing
---@field kept Tombstone[]
---@field replacements table<any, any> Old code and pictures to new, and the new run's other objects to the old.
---@field changes table<any, Change> By the old table or cell.
---@field repainted table<userdata, userdata> Canvases and streams, with what each is to become.
---@field repacked table<table, Candidate> Packed tables in which plain values have changed.
---@field doubted table<any, boolean> What is left alone.
---@field names? string[] See `touched.names`, once they have been asked for.
---@field returned Tombstone[] Fields that an earlier save removed, and this one puts back.
---@field moves Move[]
---@field carried { holder: any, key: string, live: any }[] What play had in each place that has moved.
---@field adopted World The new run's objects that live on.
---@field after World All of the new run, in terms of the objects that live on.
---@field kept_timers table<LoadTimer, LoadTimer> The old timer for each of the new run's that has one.
---@field locals { old?: Variable, new?: Variable }[] Those added, removed or renamed.

--- Pairs file-level locals by name. One left over with the same first value has moved to another file if it has
--- the same name, or been renamed if it has the same place.
---@param pairing Pairing
---@param olds Variable[]
---@param news Variable[]
local function pair_locals(pairing, olds, news)
  local function by_name(variable) return variable.path .. " " .. variable.name end
  local function first_value(variable)
    return " " .. moves.outline((pairing.old_world[variable.cell] or pairing.new_world[variable.cell]).value)
  end
  local function by_name_elsewhere(variable)
    return variable.position > 0 and variable.name .. first_value(variable) or nil
  end
  local function by_place(variable) return variable.path .. " " .. variable.position .. first_value(variable) end
  local old_of = moves.match(olds, news, { by_name, by_name_elsewhere, by_place })
  for _, new in ipairs(news) do
    if old_of[new] then pairing:force(new.cell, old_of[new].cell, new.name) end
  end
end

---@param pairing Pairing
---@param olds LoadTimer[]
---@param news LoadTimer[]
---@return table<LoadTimer, LoadTimer>
local function pair_timers(pairing, olds, news)
  local function by_code(timer) return timer.call .. (timer.code or "") end
  local function sign(timer, value)
    local signer = pairing.new_world[timer.handle] and pairing.sign_new or pairing.sign_old
    return signer(value)
  end
  local function by_name(timer)
    local _, name = sign(timer, timer.handle)
    return name and timer.call .. name
  end
  -- One helper can make many timers, which differ only in what they have captured.
  local function by_captures(timer) return timer.call .. sign(timer, timer.run) end
  local old_of = moves.match(olds, news, {
    by_name,
    by_captures,
    by_code,
    function(timer) return timer.call end,
  })
  for _, new in ipairs(news) do
    if old_of[new] then
      pairing:force(new.handle, old_of[new].handle)
      pairing:offer(new.run, old_of[new].run)
    end
  end
  return old_of
end

--- The locals that an edit added, removed or renamed, in files that it neither added nor removed.
---@param pairing Pairing
---@param old_load Load
---@param new_load Load
---@return { old?: Variable, new?: Variable }[]
local function compare_locals(pairing, old_load, new_load)
  local differences, old_by_cell = {}, {}
  for _, old in ipairs(old_load.locals) do
    old_by_cell[old.cell] = old
    if not pairing.new_of[old.cell] and new_load.paths[old.path] then differences[#differences + 1] = { old = old } end
  end
  for _, new in ipairs(new_load.locals) do
    local old = old_by_cell[pairing.old_of[new.cell]]
    if old_load.paths[new.path] and not (old and old.name == new.name) then
      differences[#differences + 1] = { old = old, new = new }
    end
  end
  return differences
end

---@param slots Slots?
---@return boolean
local function is_handler_list(slots)
  local length = slots and align.length(slots) or 0
  for index = 1, length do
    if slots and type(slots[index]) ~= "function" then return false end
  end
  return length > 0
end

--- A table that the edit adds under a key where play has made one already is merged into that one, so that
--- `handlers[topic] = handlers[topic] or {}` loses nothing.
---@param pairing Pairing
---@return table<table, table> live_of
local function find_live_tables(pairing)
  local live_of, taken = {}, {}
  for _, pair in ipairs(pairing.reshaped) do
    local old_slots = pairing.old_world[pair.old]
    for key, new in next, pairing.new_world[pair.new] do
      local live = old_slots[key] == nil and type(key) == "string" and type(new) == "table" and rawget(pair.old, key)
      local is_of_play = type(live) == "table" and not pairing.old_world[live] and not pairing.before[live]
      if is_of_play and pairing:is_new(new) and not pairing.old_of[new] then
        -- One that two places claim is left to neither, as the order of this walk cannot be repeated.
        taken[live], live_of[new] = taken[live] == nil, live_of[new] == nil and live
      end
    end
  end
  for new, live in next, live_of do
    if not taken[live] then live_of[new] = nil end
  end
  return live_of
end

--- The reverse: a list of handlers that the edit removes stays, with those that play added to it.
---@param edit Patch
---@param old_world World
---@param change Change
local function spare_live_handlers(edit, old_world, change)
  for key, list in next, change.old do
    if
      change.new[key] == nil
      and type(list) == "table"
      and not edit.after[list]
      and is_handler_list(old_world[list])
    then
      if rawlen(list) > #old_world[list] then
        change.old = world.with(change.old, key, nil)
        edit.changes[list] = { old = native.translate(old_world[list], edit.replacements), new = {}, origins = {} }
      end
    end
  end
end

--- Decides which of each pair lives on.
---@param edit Patch
---@param pairing Pairing
local function choose_survivors(edit, pairing)
  for new, old in next, pairing.old_of do
    if not rawequal(new, old) then
      local fingerprint = type(new) == "userdata" and pairing.new_world[new].fingerprint
      if world.is_code(world.kind_of(new)) then
        edit.replacements[old] = new
      elseif type(new) == "userdata" and not fingerprint then
        edit.replacements[old] = new
      else
        edit.replacements[new] = old
        if fingerprint and fingerprint ~= pairing.old_world[old].fingerprint then edit.repainted[old] = new end
      end
    end
  end
end

--- Works out the changes to each table and cell.
---@param edit Patch
---@param pairing Pairing
---@param kept Tombstone[] These are gone from the running game already.
local function find_changes(edit, pairing, kept)
  local old_slots_of = {}
  for _, tombstone in ipairs(kept) do
    local slots = old_slots_of[tombstone.holder] or pairing.old_world[tombstone.holder]
    if tombstone.age > 1 and not tombstone.variable and slots then
      old_slots_of[tombstone.holder] = world.with(slots, tombstone.key, nil)
    end
  end
  for _, pair in ipairs(pairing.accepted) do
    local kind = world.kind_of(pair.old)
    if pair.differences then
      edit.repacked[pair.old] = pair.differences > 0 and pair or nil
    elseif (kind == "table" or kind == "cell") and not pair.is_doubted then
      local old_slots = native.translate(old_slots_of[pair.old] or pairing.old_world[pair.old], edit.replacements)
      if not native.same_slots(old_slots, edit.after[pair.old]) then
        edit.changes[pair.old] = { old = old_slots, new = edit.after[pair.old], origins = pair.origins }
        if kind == "table" then spare_live_handlers(edit, pairing.old_world, edit.changes[pair.old]) end
      end
    end
  end
end

--- Notes what play has in each place that has moved, unless its first value was edited too.
---@param edit Patch
local function carry_moved_values(edit)
  local function final(value) return edit.replacements[value] or value end
  for _, move in ipairs(edit.moves) do
    if world.same(final(move.old.value), final(move.new.value)) then
      local live = world.read(move.old.holder)[move.old.key]
      edit.carried[#edit.carried + 1] = { holder = final(move.new.holder), key = move.new.key, live = live }
    end
  end
end

---@param old_load Load
---@param new_load Load
---@param old_world World
---@param new_world World
---@param old_locals Variable[]
---@return Pairing
---@return table<LoadTimer, LoadTimer> kept_timers
---@return Move[]
local function pair_all(old_load, new_load, old_world, new_world, old_locals)
  local pairing = Pairing.new(old_load.before, old_world, new_world, old_locals, new_load.locals)
  local touched = {}
  for object, slots in next, new_world do
    if old_world[object] and old_world[object] ~= slots and type(object) ~= "userdata" then touched[object] = true end
  end
  -- Modules go first, as their names are the best ones to report.
  for _, object in ipairs({ loads.modules, env }) do
    if touched[object] then pairing:force(object, object, "") end
  end
  pair_locals(pairing, old_locals, new_load.locals)
  for _, object in ipairs(native.sorted_keys(touched)) do
    pairing:force(object, object)
  end
  local kept_timers = pair_timers(pairing, old_load.timers, new_load.timers)
  pairing:finish()
  local found = moves.find(pairing, old_load.locals, new_load.locals, old_load.after)
  local old_expanded, new_expanded = packs.expand_unequal(pairing)
  if not (old_expanded and new_expanded) then return pairing, kept_timers, found end
  pairing, kept_timers, found = pair_all(old_load, new_load, old_expanded, new_expanded, old_locals)
  pairing.has_expanded = true
  return pairing, kept_timers, found
end

--- Describes the new run in terms of the objects that live on.
---@param edit Patch
---@param pairing Pairing
local function translate_new_run(edit, pairing)
  local replacements, after = edit.replacements, edit.after
  for object in next, pairing.packed[1] and pairing.new_world or {} do
    if not pairing.old_of[object] and pairing:is_new(object) then
      packs.pair_tables(pairing, replacements)
      break
    end
  end
  for object, slots in next, pairing.new_world do
    after[replacements[object] or object] = native.translate(slots, replacements)
    if not replacements[object] and pairing:is_new(object) then edit.adopted[object] = after[object] end
  end
end

---@param edit Patch
---@param pairing Pairing
local function leave_doubts_alone(edit, pairing)
  local lists = doubts.moved_values(edit.changes, pairing.old_world)
  for _, pair in ipairs(pairing.accepted) do
    if pair.is_doubted or lists[pair.old] then
      pair.is_doubted = true
      doubts.leave_alone(edit, pair.old, pairing.old_world)
    end
  end
end

---@param old_load Load
---@param new_load Load
---@return Patch
function patch.plan(old_load, new_load)
  local old_world, old_locals = tombstones.restore(old_load)
  local pairing, kept_timers, found = pair_all(old_load, new_load, old_world, new_load.after, old_locals)
  local moved = {}
  for _, move in ipairs(found) do
    moved[move.old.holder] = world.with(moved[move.old.holder] or {}, move.old.key, true)
  end
  local kept, returned = tombstones.sort(old_load, pairing, moved)
  local live_of = find_live_tables(pairing)
  ---@type Patch
  local edit = {
    old_load = old_load,
    new_load = world.with(new_load),
    pairing = pairing,
    kept = kept,
    replacements = world.with(live_of),
    changes = {},
    repainted = {},
    repacked = {},
    doubted = {},
    returned = returned,
    moves = found,
    carried = {},
    adopted = {},
    after = {},
    kept_timers = kept_timers,
    locals = compare_locals(pairing, old_load, new_load),
  }
  choose_survivors(edit, pairing)
  translate_new_run(edit, pairing)
  find_changes(edit, pairing, kept)
  for _, live in next, live_of do
    edit.changes[live] = { old = {}, new = edit.after[live], origins = is_handler_list(edit.after[live]) and {} or nil }
  end
  carry_moved_values(edit)
  if native.is_live() then leave_doubts_alone(edit, pairing) end
  return edit
end

--- A world of the new run as the next record has it: in terms of the objects that live on, and packed as it was.
---@param edit Patch
---@param snapshot World
---@return World
local function next_record(edit, snapshot)
  local pairing, replacements, record = edit.pairing, edit.replacements, {}
  local is_whole = snapshot == edit.new_load.after
  if is_whole and not pairing.packed[1] and not pairing.has_expanded then return edit.after end
  for object, slots in next, snapshot do
    local final = replacements[object] or object
    if slots[world.PACK] then
      local old = pairing.old_world[final] and pairing.old_world[final][world.PACK]
      local is_equal = old and pairing.new_world[object] and pairing.new_world[object][world.PACK] == slots[world.PACK]
      record[final] = edit.doubted[final] and edit.after[final]
        or packs.translate(slots, replacements, is_equal and old.tables or nil)
    else
      record[final] = is_whole and edit.after[final] or native.translate(slots, replacements)
    end
  end
  for object in next, is_whole and edit.doubted or {} do
    record[object] = edit.after[object]
  end
  return record
end

--- Joins what the new run keeps to the old objects, and makes its loads the next records.
---@param edit Patch
---@param load Load
---@param init? Load
function patch.adopt(edit, load, init)
  local replacements, has_late_loads = edit.replacements, loads.all[#loads.all].module ~= nil
  local function ignore() end
  for new, old in next, edit.pairing.old_of do
    if rawequal(replacements[old], new) and type(new) == "function" then native.inherit_serial(new, old) end
  end
  for object in next, edit.adopted do
    -- The walk at the end joins functions to the old cells, which is too late only for a later load.
    if type(object) ~= "function" or has_late_loads then replace.within(object, replacements, ignore) end
  end
  if init then packs.pair_tables(edit.pairing, replacements) end
  for _, stage in ipairs({ load, init }) do
    stage.after = next_record(edit, stage.after)
    records.translate(stage, replacements)
  end
  load.has_doubts = next(edit.doubted) ~= nil
  load.tombstones = tombstones.make(edit.kept, edit.pairing.old_world, edit.after, replacements)
end

--- Merges the changes into the running game. Objects that it holds elsewhere are still to be replaced.
---@param edit Patch
---@param replacements table<any, any> Those of this patch and of all before it.
function patch.apply(edit, replacements)
  local function put(slots)
    for _, slot in ipairs(slots) do
      world.write(slot.holder, world.with(world.read(slot.holder), slot.key, slot.live))
    end
  end
  put(edit.returned)
  for object, change in next, edit.changes do
    local merged, places = merge(native.translate(world.read(object), replacements), change)
    world.write(object, merged)
    change.places = places
  end
  for _, pair in next, edit.repacked do
    packs.apply(edit.pairing.old_world[pair.old], edit.pairing.new_world[pair.new])
  end
  put(edit.carried)
  for old, new in next, edit.repainted do
    native.repaint(old, new)
  end
end

return patch
