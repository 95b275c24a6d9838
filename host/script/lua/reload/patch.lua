-- Compares a load with its fresh run, and says what must change. Making a patch touches only the fresh run's
-- own objects, so a reload can still be abandoned.
local Pairing = require("reload.pairing")
local env = require("sandbox")
local loads = require("reload.loads")
local merge = require("reload.merge")
local native = require("native")
local replace = require("reload.replace")
local world = require("reload.world")

local patch = {}

---@class Patch
---@field replacements table<any, any> Old code and pictures to new, and the fresh run's other objects to the old.
---@field changes table<any, Change> By the old table or cell.
---@field repainted table<userdata, userdata> Canvases and streams, with what each is to become.
---@field adopted World The fresh run's objects that live on.
---@field after World All of the fresh run, in terms of the objects that live on.
---@field kept_timers table<LoadTimer, LoadTimer> The old timer for each of the fresh run's that has one.
---@field pairs Candidate[]

--- Matches two lists one to one, by each of `keys` in turn, and among equal keys in order.
---@generic T
---@param olds T[]
---@param news T[]
---@param keys (fun(item: T): string)[]
---@return table<T, T> old_of
local function match(olds, news, keys)
  local old_of, taken = {}, {}
  for _, key in ipairs(keys) do
    local waiting = {}
    for index = #olds, 1, -1 do
      local old = olds[index]
      if not taken[old] then
        waiting[key(old)] = waiting[key(old)] or {}
        table.insert(waiting[key(old)], old)
      end
    end
    for _, new in ipairs(news) do
      local old = not old_of[new] and waiting[key(new)] and table.remove(waiting[key(new)])
      if old then
        old_of[new], taken[old] = old, true
      end
    end
  end
  return old_of
end

--- Pairs file-level locals by name. One that is left over, in the same place with the same first value, was renamed.
---@param pairing Pairing
---@param olds Variable[]
---@param news Variable[]
local function pair_locals(pairing, olds, news)
  local function by_name(variable) return variable.path .. " " .. variable.name end
  local function by_place(variable)
    local value = (pairing.base[variable.cell] or pairing.fresh[variable.cell]).value
    local first = world.IS_OBJECT[type(value)] and type(value) or native.show(value)
    return variable.path .. " " .. variable.position .. " " .. first
  end
  local old_of = match(olds, news, { by_name, by_place })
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
  local old_of = match(olds, news, { by_code, function(timer) return timer.call end })
  for _, new in ipairs(news) do
    if old_of[new] then
      pairing:force(new.handle, old_of[new].handle)
      pairing:offer(new.run, old_of[new].run)
    end
  end
  return old_of
end

--- Rewrites the record of a load in terms of the objects that live on.
---@param load Load
---@param replacements table<any, any>
function patch.translate_record(load, replacements)
  local function translated(list)
    local result = {}
    for index, entry in ipairs(list) do
      result[index] = world.translate(entry, replacements)
    end
    return result
  end
  load.locals, load.timers = translated(load.locals), translated(load.timers)
end

---@param base Load
---@param fresh Load Its `after` and `locals` become the next base.
---@return Patch
function patch.make(base, fresh)
  local pairing = Pairing.new(base.before, base.after, fresh.after)
  local touched = {}
  for object, slots in next, fresh.after do
    if base.after[object] and base.after[object] ~= slots and type(object) ~= "userdata" then touched[object] = true end
  end
  -- Modules go first, as their names are the best ones to report.
  for _, object in ipairs({ loads.modules, env }) do
    if touched[object] then pairing:force(object, object, "") end
  end
  pair_locals(pairing, base.locals, fresh.locals)
  for _, object in ipairs(native.sorted_keys(touched)) do
    pairing:force(object, object)
  end
  local kept_timers = pair_timers(pairing, base.timers, fresh.timers)
  pairing:finish()

  local replacements, repainted, changes, adopted, after = {}, {}, {}, {}, {}
  for new, old in next, pairing.old_of do
    local is_code, fingerprint =
      world.is_code(world.kind_of(new)), type(new) == "userdata" and fresh.after[new].fingerprint
    if is_code and not rawequal(new, old) or type(new) == "userdata" and not fingerprint then
      replacements[old] = new
      if is_code then native.inherit_serial(new, old) end
    elseif not rawequal(new, old) then
      replacements[new] = old
      if fingerprint and fingerprint ~= base.after[old].fingerprint then repainted[old] = new end
    end
  end
  local function ignore() end
  for object, slots in next, fresh.after do
    after[replacements[object] or object] = world.translate(slots, replacements)
    if pairing:is_new(object) and not replacements[object] then
      replace.within(object, replacements, ignore)
      adopted[object] = after[object]
    end
  end
  for _, pair in ipairs(pairing.accepted) do
    local kind = world.kind_of(pair.old)
    if kind == "table" or kind == "cell" then
      local was, now = world.translate(base.after[pair.old], replacements), after[pair.old]
      if not world.same_slots(was, now) then changes[pair.old] = { was = was, now = now, origins = pair.origins } end
    end
  end
  fresh.after = after
  return {
    replacements = replacements,
    changes = changes,
    repainted = repainted,
    adopted = adopted,
    after = after,
    kept_timers = kept_timers,
    pairs = pairing.accepted,
  }
end

---@param snapshot World
---@param edit Patch
---@param roots any[]
---@return World
local function apply_to_snapshot(snapshot, edit, roots)
  local result = {}
  for object, slots in next, snapshot do
    slots = world.translate(slots, edit.replacements)
    result[edit.replacements[object] or object] = edit.changes[object] and merge(slots, edit.changes[object]) or slots
  end
  return world.gather(roots, function(object) return edit.adopted[object] or result[object] or edit.after[object] end)
end

--- The record of a later load, as it would be had the edits been there from the start.
---@param load Load
---@param edits Patch[]
---@return Load
function patch.apply_to_record(load, edits)
  local result = {}
  for key, value in next, load do
    result[key] = value
  end
  for _, edit in ipairs(edits) do
    patch.translate_record(result, edit.replacements)
    result.before = apply_to_snapshot(result.before, edit, loads.roots({}))
    result.after = apply_to_snapshot(result.after, edit, loads.roots({ result }))
  end
  return result
end

--- Merges the changes into the running game. Objects that it holds elsewhere are still to be replaced.
---@param edit Patch
---@param replacements table<any, any> Those of this patch and of all before it.
function patch.apply(edit, replacements)
  for object, change in next, edit.changes do
    world.write(object, merge(world.translate(world.read(object), replacements), change))
  end
  for old, new in next, edit.repainted do
    native.assign(old, new)
  end
end

return patch
