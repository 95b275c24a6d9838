-- The picture of each ending, drawn inside a panel of 1164 x 420.
local art = require("view.art")
local comic = require("view.comic")
local confetti = require("lib.confetti")

local WIDTH, HEIGHT, FEET = 1164, 420, 404
local CONFETTI = { 0xffdf5e, 0xc9333a, 0xffffff, 0x1d62c4, 0xb458cf }

local function rain()
  for drop = 1, 70 do
    local fallen = drop * drop * 37 + timer.tick() * 11 * (3 + drop % 3) / 4
    gfx.rect_fill(drop * 271 % WIDTH, fallen % (HEIGHT + 30) - 30, 2, 22, gfx.rgba(215, 232, 255, 140))
  end
end

---The gang makes off with the crown.
---@param tint Color the light that they are in
local function getaway(tint)
  art.figure(art.page.forger, art.cycle(art.ENEMY.walk, 4, 10), 1060, FEET - 30, { flip_x = true, tint = tint })
  art.figure(art.page.gorilla, art.cycle(art.ENEMY.walk, 4, 12), 920, FEET - 20, { flip_x = true, tint = tint })
  art.thing("crown", 948, FEET - 218 - 3 * art.cycle(0, 2, 12), { angle = 0.2 })
end

---@type table<haddock.Ending, fun()>
local finales = {}

function finales.win()
  local hop = 12 * math.abs(math.sin(timer.tick() * math.pi / 16))
  for _, x in ipairs({ 150, 330, 570, 775 }) do
    art.thing("shadow", x, FEET - 2, nil, 1.4)
  end
  art.figure(art.close.monster, art.cycle(1, 2, 16), 995, FEET - 6, { flip_x = true })
  art.figure(art.close.dog, art.cycle(art.DOG.dance, 2, 16), 150, FEET - 2 * hop)
  art.figure(art.close.reporter, art.cycle(art.REPORTER.dance, 2, 16), 330, FEET - hop)
  art.figure(art.close["captain-poses"], art.cycle(art.POSE.dance, 2, 16), 570, FEET - hop)
  art.thing("large-plinth", 775, FEET - 40)
  art.thing("large-crown", 775, FEET - 116)
  confetti.draw(timer.tick(), CONFETTI, true)
end

function finales.sober()
  gfx.rect_fill(0, 0, WIDTH, HEIGHT, gfx.rgba(44, 54, 78, 150))
  getaway(0xc4c8d8)
  art.figure(art.close.reporter, art.REPORTER.tied, 270, FEET)
  art.figure(art.close.dog, art.DOG.sad, 130, FEET)
  art.figure(art.close["captain-poses"], art.POSE.sad, 520, FEET)
  rain()
  comic.balloon("Beaten, and stone-cold sober...", 560, FEET - 236, 90)
end

function finales.drunk()
  gfx.rect_fill(0, 0, WIDTH, HEIGHT, gfx.rgba(70, 24, 96, 160))
  -- He sees two moons.
  for side = -1, 1, 2 do
    gfx.circle_fill(960 + side * (30 + 8 * math.sin(timer.tick() / 30)), 48, 30, gfx.rgba(255, 244, 200, 190))
  end
  getaway(0xd4bce4)
  art.figure(art.close.reporter, art.REPORTER.tied, 270, FEET)
  art.figure(art.close.dog, art.DOG.sad, 130, FEET)
  art.figure(art.close["captain-poses"], art.POSE.asleep, 560, FEET)
  art.thing("large-whisky", 725, FEET - 14, { angle = 1.57 })
  art.thing("large-whisky", 805, FEET - 44)
  art.thing("large-whisky", 410, FEET - 14, { angle = -1.4 })
  for snore = 0, 2 do
    local rise = (timer.tick() + snore * 40) % 120
    comic.shout("Z", 590 + rise * 0.8, FEET - 220 - rise, 20 + rise // 40 * 8, comic.WHITE)
  end
  comic.balloon("Wake up, {captain}!", 284, FEET - 290, 40)
end

return finales
