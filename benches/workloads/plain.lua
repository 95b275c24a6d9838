-- Work that needs nothing from hotcart, so that stock Lua can run it too: `lua5.4 plain.lua NAME` prints the seconds
-- that the median run takes. Each entry sets up, and returns the function to time.
local work = {}

function work.rules()
  local bodies = {}
  for index = 1, 300 do
    bodies[index] = { x = index * 37 % 624, y = index * 59 % 344, speed = 1 + index % 4 }
  end
  local function touching(a, b) return a.x < b.x + 16 and b.x < a.x + 16 and a.y < b.y + 16 and b.y < a.y + 16 end
  return function()
    local hits = 0
    for first = 1, #bodies do
      local body = bodies[first]
      body.x = (body.x + body.speed) % 624
      for second = first + 1, #bodies do
        if touching(body, bodies[second]) then hits = hits + 1 end
      end
    end
    return hits
  end
end

---@param count integer
---@param key fun(index: integer): any
---@return table
local function filled(count, key)
  local result = {}
  for index = 1, count do
    result[key(index)] = index
  end
  return result
end

--- Visits 10,000 keys in all.
---@param subject table
---@param keys integer
---@return function
local function visiting(subject, keys)
  return function()
    local sum = 0
    for _ = 1, 10000 // keys do
      for _, value in pairs(subject) do
        sum = sum + value
      end
    end
    return sum
  end
end

---@param keys integer
---@return function
local function walking(keys)
  local subject = filled(keys, function(index) return "key" .. index end)
  return function()
    local key = next(subject)
    while key do
      key = next(subject, key)
    end
  end
end

function work.array() return visiting(filled(100, math.abs), 100) end
function work.record() return visiting({ x = 1, y = 2, speed = 3, health = 4, kind = 5 }, 5) end
function work.next_1000() return walking(1000) end
function work.next_100000() return walking(100000) end

--- Fills a set, and empties it with `drain`.
---@param drain fun(set: table)
---@return function
local function draining(drain)
  local keys = filled(10000, function(index) return "key" .. index end)
  local names = {}
  for name in pairs(keys) do
    names[#names + 1] = name
  end
  return function()
    drain(filled(10000, function(index) return names[index] end))
  end
end

function work.drain()
  return draining(function(set)
    for _ = 1, 10000 do
      set[next(set)] = nil
    end
  end)
end

function work.drain_in_one_loop()
  return draining(function(set)
    for key in pairs(set) do
      set[key] = nil
    end
  end)
end

function work.is_empty()
  local subject = filled(1000, function(index) return "key" .. index end)
  return function()
    for _ = 1, 5000 do
      if next(subject) == nil or not next(subject) then return end
    end
  end
end

function work.first_key()
  local subject = filled(1000, function(index) return "key" .. index end)
  return function()
    for _ = 1, 100 do
      for key in pairs(subject) do
        if key then break end
      end
    end
  end
end

---@param item fun(number: integer): any
---@param before? fun(a: any, b: any): boolean
---@return function
local function sorting(item, before)
  local shuffled = {}
  for index = 1, 1000 do
    shuffled[index] = item(index * index * 7919 % 10007)
  end
  return function() table.sort(table.move(shuffled, 1, 1000, 1, {}), before) end
end

function work.sort_numbers() return sorting(math.abs) end
function work.sort_strings() return sorting(tostring) end
function work.sort_tables()
  return sorting(function(y) return { y = y } end, function(a, b) return a.y < b.y end)
end

local function yield_forever()
  while true do
    coroutine.yield()
  end
end

function work.resume()
  local thread = coroutine.create(yield_forever)
  return function()
    for _ = 1, 10000 do
      coroutine.resume(thread)
    end
  end
end

function work.wrap()
  local step = coroutine.wrap(yield_forever)
  return function()
    for _ = 1, 10000 do
      step()
    end
  end
end

if arg then
  local run, runs, stop = work[arg[1]](), {}, os.clock() + 1
  repeat
    local start = os.clock()
    run()
    runs[#runs + 1] = os.clock() - start
  until start > stop
  table.sort(runs)
  print(runs[(#runs + 1) // 2])
end

return work
