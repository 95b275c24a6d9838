-- What happens when the hero meets an object: its `on_intersect`.
local space = require("rules.space")

local contact = {}

---Something for the sounds and the view to show. The rules never read these.
---@class jaag.Event
---@field kind string
---@field x number
---@field y number
---@field sound? string|true
---@field points? integer

-- A contact lasts until the two are this far apart, so leaning on something is one contact and not hundreds.
local PARTED_PIXELS = 1

---@param world jaag.World
---@param kind string
---@param box jaag.Edges
---@param y? number the middle of `box` by default
---@return jaag.Event
function contact.announce(world, kind, box, y)
  local event = { kind = kind, x = (box.left + box.right) / 2, y = y or (box.bottom + box.top) / 2 }
  world.events[#world.events + 1] = event
  return event
end

---Removes an object for good, and scores its points.
---@param world jaag.World
---@param body jaag.Body
---@param kind "collect"|"hit"
function contact.destroy(world, body, kind)
  local trigger = body.object.on_intersect
  local event = contact.announce(world, kind, body)
  event.points = trigger and trigger.points
  world.points = world.points + (event.points or 0)
  space.remove(world, body)
end

---Fires an object's `on_intersect`, unless the hero was touching it already.
---@param world jaag.World
---@param body jaag.Body
---@param from_above boolean
function contact.touch(world, body, from_above)
  local trigger, hero = body.object.on_intersect, world.hero
  if not trigger then return end
  local bounces = from_above and (trigger.bounce or 0) > 0
  if bounces then hero.bounce = trigger.bounce end
  for _, other in ipairs(hero.touching) do
    if other == body then return end
  end
  table.insert(hero.touching, body)

  if trigger.play_sound and (bounces or not trigger.bounce) then
    contact.announce(world, "sound", body).sound = trigger.play_sound
  end
  if trigger.checkpoint then
    world.checkpoint = { left = (body.left + body.right - hero.width) / 2, bottom = body.bottom }
    contact.announce(world, "checkpoint", body)
  end
  if bounces and body.object.shootable then
    contact.destroy(world, body, "hit")
  elseif trigger.destroy then
    contact.destroy(world, body, "collect")
  end
  if trigger.win then
    world.outcome = "win"
  elseif trigger.lose and not bounces then
    world.outcome = world.outcome or "lose"
  end
end

---Ends the contacts with objects that the hero has left.
---@param hero jaag.Hero
function contact.part(hero)
  local touching = hero.touching
  for index = #touching, 1, -1 do
    local body = touching[index]
    if body.gone or not space.overlap(hero, body, -PARTED_PIXELS) then table.remove(touching, index) end
  end
end

return contact
