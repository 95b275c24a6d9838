-- The grounds and everyone in them, drawn from back to front.
local art = require("view.art")
local captain_rules = require("rules.captain")
local comic = require("view.comic")
local field = require("rules.field")
local tuning = require("tuning")

local world = {}

local ATTACK_TICKS, HURT_TICKS, SOAKED_TICKS = 10, 9, 40
local DANGER_PIXELS, FADING_TICKS, POUNCE_TICKS = 280, 100, 40
local IN_RANGE, WET = 0xffdf5e, 0x8fd0ff

---@param round haddock.Round
---@param tick? integer
---@param ticks integer
---@return boolean
local function within(round, tick, ticks) return tick ~= nil and round.age_ticks - tick < ticks end

---@param round haddock.Round
---@return boolean
local function in_danger(round)
  for _, enemy in ipairs(round.enemies) do
    if enemy.x < tuning.line_x + DANGER_PIXELS then return true end
  end
  return round.ending ~= nil
end

---Which frame of his sheet shows what the captain is doing.
---@param round haddock.Round
---@return integer
function world.captain_frame(round)
  local captain, frame = round.captain, art.CAPTAIN.stand
  if within(round, captain.attacked_tick, ATTACK_TICKS) then
    frame = art.CAPTAIN.attack + captain.attacks % 2
  elseif captain.walked_ticks > 0 and not round.ending then
    frame = art.cycle(art.CAPTAIN.walk, 4, 6, captain.walked_ticks)
  end
  return captain.drunk_ticks > 0 and frame + art.CAPTAIN.drunk_offset or frame
end

---@param captain haddock.Captain
---@param round haddock.Round
local function draw_captain(captain, round)
  local x, options = captain.x, { flip_x = captain.facing < 0 }
  if captain.drunk_ticks > 0 then
    -- Pictures turn about their middle, so he is moved as well to keep his feet planted.
    options.angle = 0.16 * math.sin(round.age_ticks / 9)
    x = x + options.angle * captain.h / 2
    for bubble = 0, 2 do
      local rise = (round.age_ticks + bubble * 17) % 50
      local bubble_x = x + (bubble - 1) * 30 + 5 * math.sin(rise / 5)
      gfx.circle(bubble_x, captain.y - captain.h + 10 - rise, 3 + rise / 12, comic.WHITE, 2)
    end
  end
  if within(round, captain.soaked_tick, SOAKED_TICKS) then options.tint = WET end
  art.figure(art.play.captain, world.captain_frame(round), x, captain.y, options, field.scale(captain.y))
end

---One segment for each hit that the enemy could take, hollow once it has been dealt.
---@param enemy haddock.Enemy
local function draw_life_bar(enemy)
  local width = enemy.full_life * 16 + 2
  local x, y = enemy.x - width / 2, enemy.y - enemy.h - 14
  gfx.rect_fill(x, y, width, 11, comic.INK)
  for segment = 1, enemy.full_life do
    gfx.rect_fill(x + segment * 16 - 14, y + 2, 14, 7, segment <= enemy.life and 0xff5a4d or 0x4a4552)
  end
end

---@param enemy haddock.Enemy
---@param round haddock.Round
local function draw_enemy(enemy, round)
  local sheet = art.enemy(enemy)
  local scale = enemy.goal_y and field.scale(enemy.y) / field.scale(enemy.goal_y)
  if within(round, enemy.hit_tick, HURT_TICKS) then
    art.figure(sheet, art.ENEMY.hurt, enemy.x + 12, enemy.y, { tint = 0xffb0a0 }, scale)
  else
    -- Steps follow the distance covered, so feet do not slide at any speed.
    art.figure(sheet, art.cycle(art.ENEMY.walk, 4, 10 + 4 * enemy.speed, -enemy.x), enemy.x, enemy.y, nil, scale)
  end
end

---@param bottle haddock.Bottle
function world.draw_bottle(bottle)
  local x, y, width = bottle.x, bottle.y - bottle.h / 2, gfx.size()
  if x > width + 10 then
    gfx.polygon_fill({ width - 74, y, width - 54, y - 13, width - 54, y + 13 }, comic.INK)
    gfx.circle_fill(width - 32, y, 28, comic.INK)
    gfx.circle_fill(width - 32, y, 25, bottle.kind == "whisky" and comic.YELLOW or comic.WHITE)
    art.thing(bottle.kind, width - 32, y, nil, 0.65)
    return
  end
  local trail = bottle.kind == "whisky" and comic.YELLOW or comic.WHITE
  if bottle.kind == "whisky" then art.thing("glow", x, y) end
  for streak = -1, 1 do
    gfx.rect_fill(x + 30 + 8 * math.abs(streak), y + streak * 10, bottle.speed * 6, 3, trail)
  end
  art.thing(bottle.kind, x, y, { angle = -x / 50 }, 0.9 * field.scale(bottle.ground_y))
end

---@param piece haddock.Treasure
---@param round haddock.Round
local function draw_treasure(piece, round)
  local age, left = round.ticks - piece.appeared_tick, piece.vanishes_tick - round.ticks
  local hop = age < 18 and 30 * math.sin(age / 18 * math.pi) or 3 * math.sin(age / 8)
  local alpha = left < FADING_TICKS and left // 10 % 2 == 0 and 0.35 or 1
  art.thing(piece.kind, piece.x, piece.y - 28 - hop, { alpha = alpha })
end

---@param monster haddock.Monster
---@param round haddock.Round
local function draw_monster(monster, round)
  local scale = field.scale(monster.y)
  art.figure(art.play.monster, art.cycle(1, 2, 14, round.ticks), monster.x, monster.y, { flip_x = true }, scale)
  if monster.has_heart then
    art.thing("heart", monster.x + 10, monster.y - 88 * scale + 4 * math.sin(round.ticks / 8))
  end
end

---@param place { x: number, y: number }
---@param round haddock.Round
local function draw_reporter(place, round)
  local frame = round.started and art.REPORTER.stand or art.REPORTER.point
  if round.ending == "win" then
    frame = art.cycle(art.REPORTER.dance, 2, 12)
  elseif in_danger(round) then
    frame = art.cycle(art.REPORTER.alarm, 2, 8)
  end
  art.figure(art.play.reporter, frame, place.x, place.y)
end

---@param place { x: number, y: number }
---@param round haddock.Round
local function draw_dog(place, round)
  local frame = art.cycle(art.DOG.wag, 2, 10)
  if round.ending == "win" then
    frame = art.cycle(art.DOG.dance, 2, 12)
  elseif in_danger(round) then
    frame = art.cycle(art.DOG.bark - 1, 2, 7)
  end
  art.figure(art.play.dog, frame, place.x, place.y)
end

---@param place { x: number, y: number }
---@param round haddock.Round
local function draw_crown(place, round)
  art.thing("plinth", place.x, place.y - 26)
  art.thing("crown", place.x, place.y - 78 - (round.started and 0 or 4 + 4 * math.sin(round.age_ticks / 8)))
end

---Where the enemy who got through has run to, on his way from the line to the reporter.
---@param enemy haddock.Enemy
---@param ticks integer since the game ended
---@return haddock.Enemy
local function pouncing(enemy, ticks)
  local done = math.min(1, ticks / POUNCE_TICKS)
  local x, y = enemy.x + (tuning.reporter.x + 75 - enemy.x) * done, enemy.y + (tuning.reporter.y + 8 - enemy.y) * done
  return setmetatable({ x = x, y = y }, { __index = enemy })
end

---Everything that stands or flies in the grounds, furthest first.
---@param round haddock.Round
---@param ended_ticks integer
---@return { subject: table, depth: number, draw: fun(subject: table, round: haddock.Round), shadow: number }[]
local function in_depth_order(round, ended_ticks)
  local list = {}
  ---@param subject table
  ---@param draw fun(subject: any, round: haddock.Round)
  ---@param shadow number its size
  local function add(subject, draw, shadow)
    list[#list + 1] = { subject = subject, depth = subject.ground_y or subject.y, draw = draw, shadow = shadow }
  end
  add(tuning.crown, draw_crown, 0.9)
  add(tuning.reporter, draw_reporter, 0.7)
  add(tuning.dog, draw_dog, 0.6)
  for _, piece in ipairs(round.treasures) do
    add(piece, draw_treasure, 0.45)
  end
  for _, enemy in ipairs(round.enemies) do
    add(enemy == round.intruder and pouncing(enemy, ended_ticks) or enemy, draw_enemy, 1)
  end
  if round.monster then add(round.monster, draw_monster, 1.4) end
  add(round.captain, draw_captain, 0.9)
  for _, bottle in ipairs(round.bottles) do
    add(bottle, world.draw_bottle, 0.4)
  end
  table.sort(list, function(a, b) return a.depth < b.depth end)
  return list
end

---@param round haddock.Round
---@param ended_ticks integer since the game ended, or 0
---@param shake number pixels to one side; the scenery keeps still, so that no bare edge shows
function world.draw(round, ended_ticks, shake)
  gfx.draw(art.things.grounds, 0, 0)
  gfx.push()
  gfx.translate(shake, 0)
  local list = in_depth_order(round, ended_ticks)
  for _, entry in ipairs(list) do
    art.thing("shadow", entry.subject.x, entry.depth - 2, nil, entry.shadow)
  end
  for _, enemy in ipairs(round.enemies) do
    if not round.ending and captain_rules.in_range(round, enemy) then
      gfx.ellipse(enemy.x, enemy.y - 2, 64, 19, comic.INK, 8)
      gfx.ellipse(enemy.x, enemy.y - 2, 62, 17, IN_RANGE, 4)
    end
  end
  for _, entry in ipairs(list) do
    entry.draw(entry.subject, round)
  end
  -- Life bars go over everyone, or the captain would hide the one that matters.
  for _, enemy in ipairs(round.enemies) do
    if enemy ~= round.intruder then draw_life_bar(enemy) end
  end
  gfx.pop()
end

return world
