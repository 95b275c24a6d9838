-- Follows what an edit has only moved: a global made local, a function put into a module, a file or a method
-- renamed. A place that has gone is matched with a new one, by its name or else by what it holds.
local native = require("native")
local sources = require("api.sources")
local world = require("reload.world")

local moves = {}

---@class Place A file-level local, or a field.
---@field holder any The cell or the table.
---@field key string
---@field name string
---@field value any As the load left it.
---@field pair? Candidate A field's table.

---@class Move
---@field old Place
---@field new Place

--- Matches two lists one to one, by each of `keys` in turn, and among equal keys in order.
---@param olds any[]
---@param news any[]
---@param keys (fun(item: any): string?)[] An item with no key is passed over.
---@return table<any, any> old_of
function moves.match(olds, news, keys)
  local old_of, taken = {}, {}
  for _, key_of in ipairs(keys) do
    -- The index of the first old item with each key, and for each index the next with the same key.
    local first, following = {}, {}
    for index = #olds, 1, -1 do
      local key = not taken[index] and key_of(olds[index])
      if key then
        first[key], following[index] = index, first[key]
      end
    end
    for _, new in ipairs(next(first) and news or {}) do
      local key = not old_of[new] and key_of(new)
      local index = first[key]
      if key and index then
        old_of[new], taken[index], first[key] = olds[index], true, following[index]
      end
    end
  end
  return old_of
end

--- A plain value as source, and an object as its type.
---@param value any
---@return string
function moves.outline(value) return world.IS_OBJECT[type(value)] and type(value) or native.show(value) end

--- The places that only one side has.
---@param snapshot World
---@param other World
---@param side "old"|"new"
---@param variables Variable[]
---@param pairing Pairing
---@return Place[]
local function lone_places(snapshot, other, side, variables, pairing)
  local places, partners = {}, side == "old" and pairing.new_of or pairing.old_of
  for _, variable in ipairs(variables) do
    local cell = variable.cell
    if not partners[cell] then
      places[#places + 1] = { holder = cell, key = "value", name = variable.name, value = snapshot[cell].value }
    end
  end
  for _, pair in ipairs(pairing.reshaped) do
    local holder, lone = pair[side], nil
    if snapshot[holder] then
      local slots, other_slots = snapshot[holder], other[partners[holder]]
      for key, value in next, slots do
        if other_slots[key] == nil and type(key) == "string" then
          lone = lone or {}
          lone[key] = value
        end
      end
      for _, key in ipairs(lone and native.sorted_keys(lone) or {}) do
        places[#places + 1] = { holder = holder, key = key, name = key, value = slots[key], pair = pair }
      end
    end
  end
  return places
end

--- Finds the moves, and pairs what was moved.
---@param pairing Pairing
---@param old_locals Variable[]
---@param new_locals Variable[]
---@param last World The old record without its tombstones: only what this save removes can have moved.
---@return Move[]
function moves.find(pairing, old_locals, new_locals, last)
  local old_world, new_world = pairing.old_world, pairing.new_world
  local gone = lone_places(last, new_world, "old", old_locals, pairing)
  if #gone == 0 then return {} end
  local added = lone_places(new_world, old_world, "new", new_locals, pairing)

  local function by_name(place) return place.name .. " " .. moves.outline(place.value) end
  -- A number or an empty table says too little to be taken for a renamed one.
  local function by_content(place)
    local value, parts = place.value, { tostring(place.pair and place.pair.number) }
    if type(value) == "function" and sources.code_of(value) then
      parts[2] = string.gsub(sources.code_of(value) --[[@as string]], "[%w_]+", { [place.name] = "@" })
    elseif type(value) == "table" then
      for key, field in native.pairs(old_world[value] or new_world[value]) do
        parts[#parts + 1] = moves.outline(key) .. "=" .. moves.outline(field)
      end
    end
    return parts[2] and table.concat(parts, " ")
  end

  local found, is_found = {}, {}
  local function follow(olds, news, keys)
    local old_of = moves.match(olds, news, keys)
    for _, new in ipairs(news) do
      if old_of[new] then
        pairing:offer(new.value, old_of[new].value, new.pair, new.name)
        found[#found + 1], is_found[old_of[new]], is_found[new] = { old = old_of[new], new = new }, true, true
      end
    end
  end
  follow(gone, added, { by_name, by_content })

  -- Variables are often gathered into a new table: `score` becomes `state.score`.
  local fields = {}
  for _, place in ipairs(added) do
    if
      not is_found[place]
      and type(place.value) == "table"
      and pairing:is_new(place.value)
      and not pairing.old_of[place.value]
    then
      local pair = { new = place.value, name = place.name }
      for key, value in native.pairs(new_world[place.value]) do
        fields[#fields + 1] = type(key) == "string"
            and { holder = place.value, key = key, name = key, value = value, pair = pair }
          or nil
      end
    end
  end
  local function is_variable(place) return not place.pair or place.pair.name == "" end
  local variables = {}
  for _, place in ipairs(gone) do
    variables[#variables + 1] = not is_found[place] and is_variable(place) and place or nil
  end
  follow(variables, fields, { by_name })
  pairing:finish()
  return found
end

return moves
