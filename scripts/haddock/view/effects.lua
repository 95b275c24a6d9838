-- Flourishes for recent events. Each is worked out from its event's age, so there are no particles to keep.
local art = require("view.art")
local comic = require("view.comic")
local world = require("view.world")

local effects = {}

---No flourish outlives this, so older events can be forgotten.
effects.LONGEST_TICKS = 80

local BLOWS = { "BIFF!", "WHAM!", "THUMP!", "POW!", "BONK!" }
local OATHS = { "Blistering bagpipes!", "Haggis-heads!", "Thundering thistles!", "Porridge pirates!", "Bilge rats!" }
local SOAKED_OATHS = { "Water! Poison!", "Pah! Water!", "Who threw that?" }
local DRINKING_OATHS = { "Hic! Who's first?", "Purely medicinal!", "Jusht a drop..." }
local SHAKE_TICKS = 10
local SHAKE_PIXELS = { smash = 5, splash = 7 }

---The same choice for as long as an event is on screen.
---@param list string[]
---@param event haddock.Event
---@return string
local function choose(list, event) return list[event.tick % #list + 1] end

---Draws `count` things flying out from a point and falling.
---@param x number
---@param y number
---@param count integer
---@param age integer
---@param draw fun(x: number, y: number)
local function spray(x, y, count, age, draw)
  for index = 1, count do
    local angle, distance = index * 2.4, age * (2.5 + index % 3)
    draw(x + math.cos(angle) * distance, y + math.sin(angle) * distance - 2 * age + 0.14 * age * age)
  end
end

---@param event haddock.Event
---@param age integer
local function blow(event, age)
  local y, size = event.y - 85, event.name == "smash" and 1.15 or 0.75
  if age < 6 then art.thing("impact", event.x + 12, y, nil, size + age * 0.04) end
  if age < 16 then spray(event.x, y, 4, age + 12, function(x, star_y) art.thing("star", x, star_y) end) end
  if age < 8 or age < 24 and event.subject.life <= 0 and event.subject.hit_tick == event.tick then
    local word = event.name == "smash" and "KRAAASH!" or choose(BLOWS, event)
    comic.shout(word, math.min(event.x + 140, 1200), y + 36 - age / 2, 26, comic.YELLOW)
  end
end

---@type table<string, fun(event: haddock.Event, age: integer)>
local FLOURISHES = { hit = blow, smash = blow }

function FLOURISHES.knockout(event, age)
  if age >= 30 then return end
  local sheet = art.enemy(event.subject --[[@as haddock.Enemy]])
  local options = { angle = age * 0.16, alpha = math.min(1, (30 - age) / 12) }
  art.figure(sheet, art.ENEMY.hurt, event.x + age * 12, event.y - age * 13 + age * age * 0.3, options)
end

function FLOURISHES.splash(event, age)
  if age >= 26 then return end
  spray(event.x, event.y - 80, 14, age + 3, function(x, y)
    gfx.circle_fill(x, y, 8 - age / 5, 0x1c62c9)
    gfx.circle_fill(x, y, 6 - age / 5, 0xbfeaff)
  end)
end

function FLOURISHES.heal(event, age)
  if age >= 36 then return end
  spray(event.x, event.y - 110, 5, age, function(x, y) art.thing("heart", x, y, { alpha = 1 - age / 36 }, 0.7) end)
end

function FLOURISHES.collect(event, age)
  if age < 40 then comic.shout("+" .. event.subject.worth, event.x, event.y - 30 - age / 2, 26, comic.YELLOW) end
end

function FLOURISHES.vanish(event, age)
  if age < 12 then gfx.circle(event.x, event.y - 26, 10 + age * 2, gfx.fade(comic.WHITE, 1 - age / 12), 4) end
end

function FLOURISHES.crown(_, age) comic.shout("AMBUSH!", 700, 150 - math.max(0, 8 - age) ^ 2, 72, comic.YELLOW) end

function FLOURISHES.phase(_, age)
  comic.shout("FASTER AND TOUGHER!", 640, 130 - math.max(0, 8 - age) ^ 2, 46, comic.YELLOW)
end

---What the captain has to say about the latest event that deserves it.
---@param events haddock.Event[]
---@return string?
local function remark(events)
  for index = #events, 1, -1 do
    local event = events[index]
    if event.name == "splash" then return choose(SOAKED_OATHS, event) end
    if event.name == "drink" then return choose(DRINKING_OATHS, event) end
    if event.name == "heal" then return "Bless you, {monster}!" end
    if event.name == "knockout" and event.tick % 4 == 0 then return choose(OATHS, event) end
  end
end

---How far the picture is jolted to one side.
---@param events haddock.Event[]
---@param round haddock.Round
---@return number
function effects.shake(events, round)
  for index = #events, 1, -1 do
    local pixels, age = SHAKE_PIXELS[events[index].name], round.age_ticks - events[index].tick
    if pixels and age < SHAKE_TICKS then return math.floor(pixels * (1 - age / SHAKE_TICKS) * math.cos(age * 2)) end
  end
  return 0
end

---@param events haddock.Event[] oldest first
---@param round haddock.Round
function effects.draw(events, round)
  for _, event in ipairs(events) do
    local flourish = FLOURISHES[event.name]
    if flourish then flourish(event, round.age_ticks - event.tick) end
  end
  local words, captain = remark(events), round.captain
  if not words then return end
  local balloon = comic.balloon(words, captain.x - 20, captain.y - captain.h - 8, -50)
  -- A joke must never hide a bottle.
  gfx.push()
  gfx.clip(balloon.x, balloon.y, balloon.w, balloon.h)
  for _, bottle in ipairs(round.bottles) do
    if math.abs(bottle.x - captain.x) < balloon.w + 100 then world.draw_bottle(bottle) end
  end
  gfx.pop()
end

return effects
