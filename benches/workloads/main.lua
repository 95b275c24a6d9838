-- One frame of each workload that the benchmark times. To see one: `hotcart benches/workloads --set work=sprites`.
local plain = require("plain")

local WIDTH, HEIGHT = gfx.size()

--- Each entry sets up, and returns the function that draws a frame and the one that updates.
local work = {}

--- Bodies of 16 x 16 scattered over the screen, and a function that moves them.
---@param count integer
---@return Box[]
---@return function
local function crowd(count)
  local bodies, right, bottom = {}, WIDTH - 16, HEIGHT - 16
  for index = 1, count do
    local x, y = rng.int(0, right), rng.int(0, bottom)
    bodies[index] = { x = x, y = y, w = 16, h = 16, dx = rng.int(1, 3), dy = rng.int(1, 3) }
  end
  return bodies,
    function()
      for index = 1, count do
        local body = bodies[index]
        body.x, body.y = (body.x + body.dx) % right, (body.y + body.dy) % bottom
      end
    end
end

--- A soft-edged disc on a transparent square.
---@param side integer
---@return Image
local function disc(side)
  local image = gfx.canvas(side, side)
  gfx.target(image)
  gfx.circle_fill(side / 2, side / 2, side / 2 - 1, "orange")
  gfx.target()
  return image
end

--- Draws `count` moving copies of a disc.
---@param count integer
---@param side integer
---@param options? DrawOptions
---@return function
---@return function
local function discs(count, side, options)
  local image, bodies, move = disc(side), crowd(count)
  return function()
    for index = 1, count do
      gfx.draw(image, bodies[index].x, bodies[index].y, options)
    end
  end,
    move
end

function work.sprites() return discs(5000, 16) end
function work.mirrored() return discs(100, 96, { flip_x = true }) end
function work.scaled() return discs(100, 64, { w = 96 }) end
function work.turned() return discs(100, 96, { angle = 0.5 }) end

function work.spinning()
  local image, bodies, move = disc(32), crowd(1000)
  local options = {}
  return function()
    local tick = timer.tick()
    for index = 1, 1000 do
      options.angle, options.w = index + tick / 20, 24 + index % 25
      gfx.draw(image, bodies[index].x, bodies[index].y, options)
    end
  end,
    move
end

function work.lights()
  local lamp, overlay, bodies, move = gfx.canvas(64, 64), gfx.canvas(WIDTH, HEIGHT), crowd(200)
  gfx.target(lamp)
  for radius = 1, 32 do
    gfx.circle_fill(32, 32, radius, gfx.fade("orange", 0.03))
  end
  gfx.target(overlay)
  gfx.gradient(0, 0, WIDTH, HEIGHT, "white", "slateblue")
  gfx.target()
  return function()
    gfx.blend("add")
    for index = 1, 200 do
      gfx.draw(lamp, bodies[index].x, bodies[index].y)
    end
    gfx.draw(overlay, 0, 0, { blend = "multiply" })
  end,
    move
end

function work.backdrop()
  local image = gfx.canvas(WIDTH, HEIGHT)
  gfx.target(image)
  gfx.gradient(0, 0, WIDTH, HEIGHT, "navy", "teal")
  gfx.target()
  return function() gfx.draw(image, 0, 0) end
end

function work.shapes()
  local bodies, move = crowd(3000)
  return function()
    for index = 1, 2000 do
      gfx.rect_fill(bodies[index].x, bodies[index].y, 24, 24, 0xe07030)
    end
    for index = 2001, 2500 do
      gfx.circle_fill(bodies[index].x, bodies[index].y, 10, 0x30e070)
    end
    for index = 2501, 3000 do
      gfx.line(bodies[index].x, bodies[index].y, WIDTH / 2, HEIGHT / 2, 0x7030e0)
    end
  end,
    move
end

function work.text()
  local bodies, move = crowd(200)
  return function()
    for index = 1, 200 do
      gfx.text("Five boxing wizards jumped " .. index, bodies[index].x, bodies[index].y, "white", { size = 12 })
    end
  end,
    move
end

function work.overlaps()
  local bodies, move = crowd(300)
  local hits = 0
  local function count() hits = hits + 1 end
  return nil, function()
    move()
    geom.each_overlap(bodies, count)
  end
end

function work.calls()
  return nil, function()
    for _ = 1, 10000 do
      gfx.translate(0, 0)
    end
  end
end

local name = game.option("work", "sprites")
if plain[name] then
  _update = plain[name]()
else
  _draw, _update = work[name]()
end
