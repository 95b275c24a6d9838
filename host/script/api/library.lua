-- Functions for scripts that loop for as long as a script asks, or call back into one. This is the only
-- host chunk that the budget may interrupt, so nothing here keeps any state.
local native = require("native")
local sources = require("api.sources")

local bindings, fail = native.bindings, sources.fail
local move, rep = table.move, string.rep

local library = {}

--- No table can hold more than this within the heap limit.
local MOST_ITEMS = 1 << 25
local HEAP_BYTES = MOST_ITEMS * 16
local SHORT_RUN = 8

---@param a any
---@param b any
---@return boolean
local function less(a, b) return a < b end

---@param list any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): any
---@param spare any[]
local function merge_sort(list, first, last, before, spare)
  if last - first < SHORT_RUN then
    for index = first + 1, last do
      local item, place = list[index], index
      while place > first and before(item, list[place - 1]) do
        list[place], list[place - 1] = list[place - 1], item
        place = place - 1
      end
    end
    return
  end
  local middle = (first + last) // 2
  merge_sort(list, first, middle, before, spare)
  merge_sort(list, middle + 1, last, before, spare)
  if not before(list[middle + 1], list[middle]) then return end
  local left, right, count = first, middle + 1, 0
  while left <= middle do
    count = count + 1
    if right <= last and before(list[right], list[left]) then
      spare[count], right = list[right], right + 1
    else
      spare[count], left = list[left], left + 1
    end
  end
  -- The list changes only now, so a comparator that fails loses no item.
  move(spare, 1, count, first, list)
end

--- A stable `table.sort`.
---@param list any[]
---@param before? fun(a: any, b: any): any
function library.sort(list, before)
  if type(list) ~= "table" then fail("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")") end
  if before ~= nil and type(before) ~= "function" then
    fail("bad argument #2 to 'sort' (function expected, got " .. type(before) .. ")")
  end
  merge_sort(list, 1, #list, before or less, {})
end

--- `table.move`, whose C loop cannot be interrupted.
---@param from table
---@param first integer
---@param last integer
---@param ... any
---@return table
function library.move(from, first, last, ...)
  if (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0) >= MOST_ITEMS then
    fail("table.move: the range passes the limit of " .. MOST_ITEMS .. " items")
  end
  return move(from, first, last, ...)
end

--- `string.rep`, likewise.
---@param text string
---@param count integer
---@param separator? string
---@return string
function library.rep(text, count, separator)
  if (tonumber(count) or 0) > 1024 then
    local bytes = #rep(text, 2, separator) - #rep(text, 1)
    if bytes == 0 then return "" end
    if (bytes + 0.0) * count > HEAP_BYTES then fail("string.rep: " .. native.heap_full) end
  end
  return rep(text, count, separator)
end

---@param list any[]
---@param length integer
---@param int function
---@param stream? userdata
---@return any[] list
local function shuffle(list, length, int, stream)
  for index = length, 2, -1 do
    local other = stream and int(stream, 1, index) or int(1, index)
    list[index], list[other] = list[other], list[index]
  end
  return list
end

--- Bindings that only check their arguments, and what completes each.
---@type table<string, fun(check: function): function>
library.wrappers = {
  ["geom.each_overlap"] = function(find)
    return function(list, others, visit)
      local found = find(list, others, visit)
      if #found == 0 then return end
      if not visit then
        others, visit = nil, others
      end
      -- Copies, because `visit` may change the lists.
      local firsts = move(list, 1, #list, 1, {})
      local seconds = others and move(others, 1, #others, 1, {}) or firsts
      for index = 1, #found, 2 do
        local first, second = found[index], found[index + 1]
        visit(firsts[first], seconds[second], first, second)
      end
    end
  end,
  ["launcher.games"] = function(list)
    return function()
      local games = list()
      for index = 1, #games do
        games[index].picture = native.game_picture(index)
      end
      return games
    end
  end,
  ["os.time"] = function(time)
    local date, pairs = bindings["os.date"], native.pairs
    return function(fields)
      local seconds = time(fields)
      -- As in stock Lua, the table is brought into range, and gains the day of the week.
      if fields then
        for key, value in pairs(date("*t", seconds)) do
          fields[key] = value
        end
      end
      return seconds
    end
  end,
  ["rng.pick"] = function(check)
    local int = bindings["rng.int"]
    return function(list) return list[int(1, check(list))] end
  end,
  ["stream:pick"] = function(check)
    local int = bindings["stream:int"]
    return function(stream, list) return list[int(stream, 1, check(stream, list))] end
  end,
  ["rng.shuffle"] = function(check)
    return function(list) return shuffle(list, check(list), bindings["rng.int"]) end
  end,
  ["stream:shuffle"] = function(check)
    return function(stream, list) return shuffle(list, check(stream, list), bindings["stream:int"], stream) end
  end,
}

return library
