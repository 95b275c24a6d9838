-- The title page, which tells the story in three panels.
local art = require("view.art")
local comic = require("view.comic")
local menu = require("lib.menu")
local music = require("music")
local screens = require("screens")

local story = {}

local WIDTH, HEIGHT, TOP, FEET = 378, 466, 144, 452

local buttons = menu.new({
  theme = comic.theme,
  comic.next_button("GAME RULES", screens.link("help")),
  comic.side_button("CREDITS", screens.link("credits")),
})

local function found()
  art.figure(art.page.reporter, art.REPORTER.point, 62, FEET - 8)
  art.thing("large-plinth", 190, FEET - 50)
  art.thing("large-crown", 190, FEET - 130 + 3 * math.sin(timer.tick() / 12))
  art.figure(art.page["captain-poses"], art.POSE.stand, 310, FEET - 4, { flip_x = true })
  art.figure(art.page.dog, art.cycle(art.DOG.wag, 2, 10), 112, FEET + 8)
  comic.balloon("We've found it!", 76, FEET - 208, 30)
  comic.caption("{captain}, {reporter} and {dog} have found the Queen's stolen crown.", 0, 0, WIDTH)
end

local function journey()
  art.figure(art.page.reporter, art.REPORTER.point, 70, FEET - 4)
  art.thing("crown", 134, FEET - 136)
  art.figure(art.page.captain, art.cycle(art.CAPTAIN.walk, 4, 10), 215, FEET)
  art.figure(art.page.dog, art.cycle(art.DOG.wag, 2, 10), 316, FEET + 4)
  comic.caption("They set off to take it home to {castle}...", 0, 0, WIDTH)
end

local function ambush()
  art.figure(art.page.gorilla, art.cycle(art.ENEMY.walk, 4, 16), 305, FEET - 80)
  art.figure(art.page.forger, art.cycle(art.ENEMY.walk, 4, 13), 222, FEET - 22)
  art.figure(art.page.doctor, art.cycle(art.ENEMY.walk, 4, 10), 326, FEET + 8)
  art.figure(art.page["captain-poses"], art.POSE.roar, 72, FEET + 2)
  comic.balloon("Blistering\nbagpipes!", 76, FEET - 214, 10)
  comic.caption("...but their old enemies from {island} lie in ambush!", 0, 0, WIDTH)
end

function story.enter() audio.music(music.air, { fade = 0.5 }) end

function story.update() buttons:update() end

function story.draw()
  comic.page(comic.fill("{captain}"):upper())
  comic.text("Adventures in Scotland", 640, 98, 30, { font = "bold", align = "center" })
  comic.panel({ x = 58, y = TOP, w = WIDTH, h = HEIGHT }, 900, 40, found)
  comic.panel({ x = 451, y = TOP, w = WIDTH, h = HEIGHT }, 440, 0, journey)
  comic.panel({ x = 844, y = TOP, w = WIDTH, h = HEIGHT }, 860, 70, ambush)
  comic.text("A fan game, after Hergé", 640, 642, 18, { align = "center" })
  buttons:draw()
end

return story
