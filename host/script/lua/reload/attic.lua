-- What the last few saves removed. People comment a line out and back in, and cut before they paste, so a
-- local or a field that returns is given back its value and is the same object as before.
local native = require("native")
local world = require("reload.world")

local attic = {}

--- How many saves something is kept for.
local SAVES = 20

---@class Relic
---@field holder any The cell or the table.
---@field key string
---@field variable? Variable
---@field was any As its load left it.
---@field live any As it was in play.
---@field age integer

---@class Attic
---@field relics Relic[]
---@field world World The objects that only relics lead to, as their load left them.

--- A load's base and locals, as if nothing in its attic had been removed.
---@param load Load
---@return World base
---@return Variable[] locals
function attic.restore(load)
  if not load.attic or #load.attic.relics == 0 then return load.after, load.locals end
  local base, locals = {}, table.move(load.locals, 1, #load.locals, 1, {})
  for _, snapshot in ipairs({ load.attic.world, load.after }) do
    for object, slots in next, snapshot do
      base[object] = slots
    end
  end
  for _, relic in ipairs(load.attic.relics) do
    if relic.variable then
      locals[#locals + 1] = relic.variable
    elseif base[relic.holder] then
      base[relic.holder] = world.with(base[relic.holder], relic.key, relic.was)
    end
  end
  return base, locals
end

--- Sorts out the old relics, and adds what this save removes.
---@param load Load
---@param pairing Pairing Made against the restored base.
---@param moved table<any, table<string, boolean>> The keys of each holder that have only moved.
---@return Relic[] kept
---@return Relic[] returned Fields that are back.
function attic.sort(load, pairing, moved)
  local kept, returned = {}, {}
  local function is_back(holder, key, is_local)
    local partner = pairing.new_of[holder]
    return partner ~= nil and (is_local or pairing.fresh[partner][key] ~= nil)
  end
  local function is_moved(holder, key) return moved[holder] and moved[holder][key] end
  for _, relic in ipairs(load.attic and load.attic.relics or {}) do
    if is_back(relic.holder, relic.key, relic.variable) then
      returned[#returned + 1] = not relic.variable and relic or nil
    elseif relic.age < SAVES and not is_moved(relic.holder, relic.key) then
      kept[#kept + 1] = world.with(relic, "age", relic.age + 1)
    end
  end
  for _, variable in ipairs(load.locals) do
    if not is_back(variable.cell, "value", true) and not is_moved(variable.cell, "value") then
      -- Its place in the file is no longer one that a renamed local could have.
      local unplaced = world.with(variable, "position", 0)
      kept[#kept + 1] = { holder = variable.cell, key = "value", variable = unplaced, age = 1 }
    end
  end
  for _, pair in ipairs(pairing.reshaped) do
    local was, now = load.after[pair.old], pairing.fresh[pair.new]
    if was then
      for key, value in next, was do
        if now[key] == nil and type(key) == "string" and not is_moved(pair.old, key) then
          kept[#kept + 1] = { holder = pair.old, key = key, was = value, live = rawget(pair.old, key), age = 1 }
        end
      end
    end
  end
  return kept, returned
end

--- An attic of `relics`, in terms of the objects that live on.
---@param relics Relic[]
---@param base World Where their objects are described.
---@param after World The load's new base, whose objects need no keeping.
---@param replacements table<any, any>
---@return Attic
function attic.make(relics, base, after, replacements)
  local translated, roots = {}, {}
  for index, relic in ipairs(relics) do
    translated[index] = native.translate(relic, replacements)
    roots[#roots + 1] = relic.variable and relic.holder
      or world.IS_OBJECT[type(relic.was)] and translated[index].was
      or nil
  end
  local function slots_of(object)
    return not after[object] and base[object] and native.translate(base[object], replacements) or nil
  end
  return { relics = translated, world = world.gather(roots, slots_of) }
end

return attic
