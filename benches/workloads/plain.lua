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
