-- The workloads in LÖVE: `love . NAME` prints the median seconds of a frame, if it has that workload. This is wall
-- time, since the drawing is done by a GPU or by other threads.
local graphics = love.graphics

--- Each entry sets up, and returns how many bodies it needs and the function that draws them.
local work = {}

function work.sprites()
  local image = graphics.newCanvas(16, 16)
  image:renderTo(function() graphics.circle("fill", 8, 8, 7) end)
  return 5000,
    function(bodies)
      for index = 1, #bodies do
        graphics.draw(image, bodies[index].x, bodies[index].y)
      end
    end
end

function work.shapes()
  graphics.setLineStyle("rough")
  return 3000,
    function(bodies)
      for index = 1, 2000 do
        graphics.rectangle("fill", bodies[index].x, bodies[index].y, 24, 24)
      end
      for index = 2001, 2500 do
        graphics.circle("fill", bodies[index].x, bodies[index].y, 10)
      end
      for index = 2501, 3000 do
        graphics.line(bodies[index].x, bodies[index].y, 320, 180)
      end
    end
end

function work.text()
  return 200,
    function(bodies)
      for index = 1, #bodies do
        graphics.print("Five boxing wizards jumped " .. index, bodies[index].x, bodies[index].y)
      end
    end
end

function work.rules()
  local function touching(a, b) return a.x < b.x + 16 and b.x < a.x + 16 and a.y < b.y + 16 and b.y < a.y + 16 end
  return 300,
    function(bodies)
      local hits = 0
      for first = 1, #bodies do
        for second = first + 1, #bodies do
          if touching(bodies[first], bodies[second]) then hits = hits + 1 end
        end
      end
      return hits
    end
end

---@param count integer
---@param draw fun(bodies: table[])
---@return number seconds
local function median_frame(count, draw)
  local bodies, runs, stop = {}, {}, love.timer.getTime() + 1
  for index = 1, count do
    bodies[index] = { x = math.random(624), y = math.random(344), dx = math.random(3), dy = math.random(3) }
  end
  repeat
    local start = love.timer.getTime()
    for _, body in ipairs(bodies) do
      body.x, body.y = (body.x + body.dx) % 624, (body.y + body.dy) % 344
    end
    graphics.clear()
    draw(bodies)
    graphics.present()
    runs[#runs + 1] = love.timer.getTime() - start
  until start > stop
  table.sort(runs)
  return runs[math.ceil(#runs / 2)]
end

function love.run()
  if work[arg[2]] then print(median_frame(work[arg[2]]())) end
  return function() return 0 end
end
