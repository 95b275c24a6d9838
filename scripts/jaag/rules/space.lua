-- Who is near whom. Each body that moves has a zone, its box with a margin, and a list of the bodies whose zones
-- meet it. A step then looks only at that short list, and the grids are searched only when a body leaves its zone.
local grid = require("rules.grid")
local tuning = require("tuning")

local space = {}

---Boxes that overlap by less than this are only touching; it absorbs the rounding of fractions.
space.SLACK = 1e-6

---Something solid. One that never moves is its own zone.
---@class jaag.Body: jaag.Edges
---@field object jaag.Object
---@field width number
---@field height number
---@field zone jaag.Edges
---@field near jaag.Body[] only for bodies that move
---@field stale? boolean `near` may lack someone
---@field last_search? integer
---@field gone? boolean destroyed, or lost down a pit
---@field lost? boolean down a pit, and so back when the hero respawns
---@field floor? jaag.Body what it stands on
---@field carries? boolean something may be standing on it
---@field loose? boolean its footing is due a gravity check, or it is falling
---@field fall_ms? integer when it next falls a step
---@field fall_vel number
---@field heading integer 1 or -1

---@param list any[]
---@param count integer
local function cut(list, count)
  for index = #list, count + 1, -1 do
    list[index] = nil
  end
end

---Fills `found` with the bodies whose zones meet `box`.
---@param world jaag.World
---@param box jaag.Edges
---@param found jaag.Body[]
---@return jaag.Body[] found
function space.search(world, box, found)
  cut(found, grid.search(world.movers, box, found, grid.search(world.fixed, box, found, 0)))
  return found
end

---Makes `body.near` again. With `arriving`, the others learn that theirs are out of date.
---@param world jaag.World
---@param body jaag.Body
---@param arriving? boolean
function space.look_around(world, body, arriving)
  local near = body.near
  local count = grid.search(world.movers, body.zone, near, 0)
  for index = count, 1, -1 do
    if near[index] == body then
      near[index], count = near[count], count - 1
    elseif arriving then
      near[index].stale = true
    end
  end
  cut(near, grid.search(world.fixed, body.zone, near, count))
  body.stale = false
end

---Files a body that moves, for the first time.
---@param world jaag.World
---@param body jaag.Body
function space.add_mover(world, body)
  body.zone = { left = body.left, right = body.right, bottom = body.bottom, top = body.top }
  body.near, body.stale = {}, true
  grid.add(world.movers, body, body.zone)
end

---Gives a body a zone around where it is now, with room to go `distance` in `way`.
---@param world jaag.World
---@param body jaag.Body
---@param way? jaag.Way
---@param distance? number
function space.rezone(world, body, way, distance)
  local zone, margin = body.zone, tuning.zone_margin_pixels
  grid.remove(world.movers, body, zone)
  zone.left, zone.right = body.left - margin, body.right + margin
  zone.bottom, zone.top = body.bottom - margin, body.top + margin
  if way then zone[way.front] = zone[way.front] + way.sign * (distance + margin) end
  grid.add(world.movers, body, zone)
  space.look_around(world, body, true)
end

---Marks a body for the next gravity check.
---@param world jaag.World
---@param body jaag.Body
function space.loosen(world, body)
  if body == world.hero then
    body.loose = true
  elseif not body.loose and body.object.has_gravity then
    body.loose, world.loose[#world.loose + 1] = true, body
  end
end

---Loosens whatever was standing on a body that has moved or gone.
---@param world jaag.World
---@param body jaag.Body
function space.unload(world, body)
  if body.stale then space.look_around(world, body) end
  body.carries = false
  for _, other in ipairs(body.near or space.search(world, body, {})) do
    if other.floor == body then space.loosen(world, other) end
  end
end

---Puts a body somewhere, whatever lies between.
---@param world jaag.World
---@param body jaag.Body
---@param left number
---@param bottom number
function space.place(world, body, left, bottom)
  if body.carries then space.unload(world, body) end
  body.left, body.right, body.bottom, body.top = left, left + body.width, bottom, bottom + body.height
  space.rezone(world, body)
  space.loosen(world, body)
end

---Takes a body out of play.
---@param world jaag.World
---@param body jaag.Body
function space.remove(world, body)
  body.gone = true
  space.unload(world, body)
end

---Whether two boxes overlap by more than `depth`. A negative depth asks whether they are within that distance.
---@param a jaag.Edges
---@param b jaag.Edges
---@param depth number
---@return boolean
function space.overlap(a, b, depth)
  return a.right - b.left > depth and b.right - a.left > depth and a.top - b.bottom > depth and b.top - a.bottom > depth
end

---@param body jaag.Body one that moves
---@return boolean
function space.is_inside_anything(body)
  for _, other in ipairs(body.near) do
    if not other.gone and space.overlap(body, other, space.SLACK) then return true end
  end
  return false
end

return space
