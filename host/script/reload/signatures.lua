-- Signatures: numbers that are equal for values that were written alike, in the old record or in a new run. They tell
-- the items of a list apart, and the timers of a file.
local env = require("api.sandbox")
local loads = require("reload.loads")
local sources = require("api.sources")
local world = require("reload.world")

local META, IS_OBJECT, next, type, rawequal = world.META, world.IS_OBJECT, next, type, rawequal

local signatures = {}

--- Gives a value's signature, and its name if it has one.
---@alias Signer fun(value: any): integer, string?

--- How deep into a value its signature looks.
local DEPTH = 4

---@param bits integer
---@return integer
local function mix(bits)
  bits = (bits ~ (bits >> 31)) * 0x2545f4914f6cdd1d
  return (bits ~ (bits >> 29)) * 0x5851f42d4c957f2d
end

---@class Version One side of a merge.
---@field world World
---@field locals Variable[]

--- Calls `visit` with each local, global and module.
---@param version Version
---@param visit fun(name: string, value: any)
local function each_named(version, visit)
  for _, variable in ipairs(version.locals) do
    visit(variable.name, version.world[variable.cell].value)
  end
  for _, holder in ipairs({ env, loads.modules }) do
    for key, value in next, version.world[holder] do
      if type(key) == "string" then visit(key, value) end
    end
  end
end

--- The name of each file-level local, and of each object that has one which the other version has too.
---@param version Version
---@param other Version
---@return table<any, string>
local function names_in(version, other)
  local names, shared = {}, {}
  each_named(other, function(name) shared[name] = true end)
  each_named(version, function(name, value)
    if shared[name] and version.world[value] and (not names[value] or name < names[value]) then names[value] = name end
  end)
  for _, variable in ipairs(version.locals) do
    names[variable.cell] = variable.name
  end
  return names
end

--- Makes a function that tells whether one of two objects has a name that both versions have, and the other only names
--- that its own version has.
---@param old Version
---@param new Version
---@return fun(new: any, old: any): boolean
function signatures.named_apart(old, new)
  ---@type table<any, boolean>? For each object with a name, whether it has one that lasts.
  local lasts
  return function(new_object, old_object)
    if not lasts then
      lasts = {}
      for version, other in next, { [old] = new, [new] = old } do
        local shared = {}
        each_named(other, function(name) shared[name] = true end)
        each_named(version, function(name, value)
          if type(value) == "table" then lasts[value] = lasts[value] or shared[name] or false end
        end)
      end
    end
    return lasts[new_object] ~= nil and lasts[old_object] == not lasts[new_object]
  end
end

--- Makes a function that signs values for each version.
---@param is_fixed fun(object: any): boolean Whether an object is the same one in both worlds.
---@return fun(version: Version, other: Version): Signer
function signatures.signer(is_fixed)
  local ids, last_id = {}, 0
  local function id(value)
    if value == nil or not rawequal(value, value) then return 0 end
    if not ids[value] then
      last_id = last_id + 1
      ids[value] = last_id
    end
    return ids[value]
  end

  return function(version, other)
    local snapshot, known = version.world, {}
    ---@type table<any, string>, fun(value: any, depth: integer): integer
    local names, sign
    for depth = 0, DEPTH do
      known[depth] = {}
    end

    -- A class, or what a closure has captured, goes by its name if it has one, so that editing it changes nothing here.
    local function sign_held(value, depth) return names[value] and id(names[value]) or sign(value, depth) end

    -- Each part is added, so that the order of a walk does not matter.
    function sign(value, depth)
      local signature = known[depth][value]
      if signature then return signature end
      if not snapshot[value] or is_fixed(value) then return id(value) end
      local kind = world.kind_of(value)
      signature = id(world.is_code(kind) and sources.code_of(value) or kind)
      if kind == "table" and depth > 0 then
        for key, item in next, snapshot[value] do
          local item_signature = not IS_OBJECT[type(item)] and ids[item]
            or (rawequal(key, META) and sign_held or sign)(item, depth - 1)
          signature = signature + mix((type(key) == "string" and ids[key] or sign(key, 0)) << 32 ~ item_signature)
        end
      elseif world.is_code(kind) and depth > 0 then
        for name, cell in next, snapshot[value] do
          -- What the whole file shares does not tell one closure from another.
          if not names[cell] and snapshot[cell] then
            signature = signature + mix(id(name) << 32 ~ sign_held(snapshot[cell].value, depth - 1))
          end
        end
      end
      known[depth][value] = signature
      return signature
    end

    return function(value)
      names = names or names_in(version, other)
      return sign(value, DEPTH), names[value]
    end
  end
end

return signatures
