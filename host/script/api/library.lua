-- Functions for scripts that loop for as long as a script asks, or call back into one. This is the only
-- host chunk that the budget may interrupt, so nothing here keeps any state.
local native = require("native")
local sources = require("api.sources")
local stock = require("api.stock")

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
library.sort = stock.wrap(table.sort, function(...)
  local list, before = ...
  local length = type(list) == "table" and math.tointeger(#list)
  if not length or before ~= nil and type(before) ~= "function" then return false, ... end
  if before then
    merge_sort(list, 1, length, before, {})
    return true
  end
  if native.sort_plain(list) then return true end
  -- Two values that cannot be compared are no fault of `less`, so the error must not have its line.
  local ok, problem = pcall(merge_sort, list, 1, length, less, {})
  if ok then return true end
  error(type(problem) == "string" and string.gsub(problem, "^%[host%] [%w.]+:%d+: ", "") or problem, 0)
end)

--- `table.move`, whose C loop cannot be interrupted.
library.move = stock.wrap(move, function(...)
  local _, first, last = ...
  if (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0) >= MOST_ITEMS then
    fail("table.move: the range passes the limit of " .. MOST_ITEMS .. " items")
  end
  return false, ...
end)

--- `string.rep`, likewise.
library.rep = stock.wrap(rep, function(...)
  local text, count, separator = ...
  count = math.tointeger(tonumber(count))
  if count and count > 1024 and pcall(rep, text, 0, separator) then
    local bytes = #rep(text, 2, separator) - #rep(text, 1)
    if bytes == 0 then return true, "" end
    if (bytes + 0.0) * count > HEAP_BYTES then fail("string.rep: " .. native.heap_full) end
  end
  return false, ...
end)

--- Passes on what a clock's binding returned. If it failed, Lua's own function says why, if that fails too.
---@param original function
---@param arguments table
---@param ok boolean
---@param result any
---@return boolean
---@return any ...
local function from_clock(original, arguments, ok, result)
  if ok then return true, result end
  if pcall(original, table.unpack(arguments, 1, arguments.n)) then error(result, 0) end
  return false, table.unpack(arguments, 1, arguments.n)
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
  ["os.date"] = function(date)
    return stock.wrap(os.date, function(...)
      local format, time = ...
      return from_clock(
        os.date,
        table.pack(...),
        pcall(date, type(format) == "number" and "" .. format or format, time)
      )
    end)
  end,
  ["os.time"] = function(time)
    local date, pairs = bindings["os.date"], native.pairs
    return stock.wrap(os.time, function(fields)
      if type(fields) ~= "table" then return from_clock(os.time, table.pack(fields), pcall(time, fields)) end
      local plain = {}
      for key in string.gmatch("year month day hour min sec", "%S+") do
        plain[key] = fields[key]
      end
      local ok, seconds = pcall(time, plain)
      if not ok then return from_clock(os.time, table.pack(plain), ok, seconds) end
      -- As in stock Lua, the table is brought into range, and gains the day of the week.
      local is_in_range, normal = pcall(date, "*t", seconds)
      for key, value in pairs(is_in_range and normal or {}) do
        fields[key] = value
      end
      return true, seconds
    end)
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
