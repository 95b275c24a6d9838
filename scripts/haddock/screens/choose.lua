-- The choice of mode and difficulty, and START GAME.
local art = require("view.art")
local comic = require("view.comic")
local menu = require("lib.menu")
local music = require("music")
local records = require("rules.records")
local screens = require("screens")
local tuning = require("tuning")

local choose = {}

local function classic_picture()
  art.figure(art.page.gorilla, art.cycle(art.ENEMY.walk, 4, 16), 350, 214)
  art.figure(art.page.captain, art.cycle(art.CAPTAIN.attack, 2, 24), 190, 214)
end

local function treasure_picture()
  local kinds = tuning.treasure.kinds
  -- A mod may add kinds, so the cards shrink to share the row.
  local pitch = 390 / #kinds
  local scale = math.min(1, pitch / 90)
  art.figure(art.page.captain, art.cycle(art.CAPTAIN.walk, 4, 9), 80, 214)
  for index, treasure in ipairs(kinds) do
    local middle = 150 + (index - 0.5) * pitch
    comic.box(middle - 40 * scale, 108, 80 * scale, 106, comic.PAPER, 10)
    art.thing(treasure.kind, middle, 144 + 3 * math.sin(timer.tick() / 10 + index), nil, scale)
    comic.text(tostring(treasure.worth), middle, 178, math.ceil(24 * scale), { font = "bold", align = "center" })
  end
end

---A card with a radio mark, a title and a line of explanation, under its picture if it has one.
---@param button lib.Button
---@param look lib.Look
local function draw_option(button, look)
  local x = button.x
  local y = button.y + comic.button_face(button, look, look.selected and comic.YELLOW or comic.WHITE)
  if button.picture then
    local box = { x = x + 12, y = y + 12, w = button.w - 24, h = 226 }
    comic.panel(box, button.view_x, 165, button.picture)
    y = y + 236
  end
  gfx.circle_fill(x + 34, y + 32, 15, comic.INK)
  gfx.circle_fill(x + 34, y + 32, 12, comic.WHITE)
  if look.selected then gfx.circle_fill(x + 34, y + 32, 8, comic.INK) end
  comic.text(look.label, x + 60, y + 16, 26, { font = "bold" })
  local numbers = { seconds = tuning.classic.win_seconds, worth = tuning.treasure.win_worth }
  comic.text(comic.fill(button.about, numbers), x + 20, y + 56, 18, { width = button.w - 40 })
end

---@param setting "mode"|"difficulty"
---@param value string
---@param button lib.Button
---@return lib.Button
local function option(setting, value, button)
  button.label, button.draw = value:upper(), draw_option
  button.selected = function() return select(setting == "mode" and 1 or 2, records.chosen()) == value end
  button.on_press = function() records.choose(setting, value) end
  return button
end

local start = comic.next_button("START GAME", function() screens.show("play", records.chosen()) end)

local buttons = menu.new({
  theme = comic.theme,
  start,
  comic.side_button("BACK", screens.link("help"), "cancel"),
  option("mode", "classic", {
    about = "Keep the gang from {reporter} for {seconds} seconds.",
    picture = classic_picture,
    view_x = 260,
    x = 60,
    y = 116,
    w = 568,
    h = 336,
  }),
  option("mode", "treasure", {
    about = "No clock: fight on until your wallet holds {worth}.",
    picture = treasure_picture,
    view_x = 730,
    x = 652,
    y = 116,
    w = 568,
    h = 336,
  }),
  option(
    "difficulty",
    "easy",
    { about = "A long reach, a steady pace and plenty of whisky.", x = 60, y = 476, w = 370, h = 122 }
  ),
  option(
    "difficulty",
    "medium",
    { about = "Less whisky, and a gang that gets faster and tougher.", x = 455, y = 476, w = 370, h = 122 }
  ),
  option(
    "difficulty",
    "hard",
    { about = "A short reach, little whisky, and up to five hits each.", x = 850, y = 476, w = 370, h = 122 }
  ),
})

function choose.enter()
  buttons.focus = start
  audio.music(music.air, { fade = 0.5 })
end

function choose.update() buttons:update() end

function choose.draw()
  comic.page("CHOOSE YOUR ADVENTURE")
  local mode, difficulty = records.chosen()
  local best = ("Best score %d  ·  Best rating %d"):format(
    records.best(mode, difficulty),
    records.best_rating(mode, difficulty)
  )
  comic.text(best, 640, 640, 22, { font = "bold", align = "center" })
  buttons:draw()
end

return choose
