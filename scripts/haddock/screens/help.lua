-- GAME RULES: the controls, pictured, and a card for each rule.
local art = require("view.art")
local comic = require("view.comic")
local hints = require("lib.hints")
local menu = require("lib.menu")
local records = require("rules.records")
local screens = require("screens")
local tuning = require("tuning")

local help = {}

local CARD_WIDTH, CARD_HEIGHT = 378, 160

---@type { title: string, text: string, picture: fun(x: number, y: number) }[]
local CARDS = {
  {
    title = "Touch the crown",
    text = "That starts the clock. Hold out for {win_seconds} seconds, or hunt for treasure worth {win_worth}.",
    picture = function(x, y)
      art.thing("plinth", x, y + 32)
      art.thing("crown", x, y - 20)
    end,
  },
  {
    title = "Guard {reporter}",
    text = "If one enemy reaches the white line in front of him, the game is over.",
    picture = function(x, y) art.figure(art.play.reporter, art.cycle(art.REPORTER.alarm, 2, 14), x, y + 72) end,
  },
  {
    title = "Get in close",
    text = "Enemies can't hurt you. Step onto one until a ring shows, then punch till his bar is empty.",
    picture = function(x, y)
      gfx.ellipse(x, y + 58, 52, 14, comic.INK, 7)
      gfx.ellipse(x, y + 58, 50, 12, comic.YELLOW, 3)
      art.figure(art.page.forger, art.cycle(art.ENEMY.walk, 4, 12), x + 4, y + 60, nil, 0.68)
    end,
  },
  {
    title = "Catch the whisky",
    text = "{whisky} makes you drunk for {drunk_seconds} seconds, and then one blow fells anyone.",
    picture = function(x, y) art.thing("large-whisky", x, y, { angle = 0.3 * math.sin(timer.tick() / 20) }) end,
  },
  {
    title = "Dodge the water",
    text = "Each bottle that hits you costs a heart. Lose all {hearts} and the game is over.",
    picture = function(x, y) art.thing("large-water", x, y, { angle = -0.3 * math.sin(timer.tick() / 20) }) end,
  },
  {
    title = "Pat {monster}",
    text = "She wanders by every {monster_seconds} seconds. Touch her to get a heart back.",
    picture = function(x, y)
      art.figure(art.play.monster, art.cycle(1, 2, 18), x + 2, y + 52, nil, 0.75)
      art.thing("heart", x - 22, y - 26, nil, 0.8)
    end,
  },
}

local start = comic.next_button("START GAME", function() screens.show("play", records.chosen()) end)

local buttons = menu.new({
  theme = comic.theme,
  start,
  { label = "CHANGE GAME", on_press = screens.link("choose"), x = 672, y = 626, w = 264, h = 56 },
  comic.side_button("BACK", screens.link("story"), "cancel"),
})

---A control on the keyboard or the pad, whichever is in use, and beside it the same with the mouse.
---@param x number
---@param title string
---@param key string
---@param key_legend string
---@param mouse_legend string
---@param clicking boolean
local function draw_control(x, title, key, key_legend, mouse_legend, clicking)
  local KEY_X, KEY_WIDTH, MOUSE_X = x + 146, 200, x + 474
  comic.box(x, 110, 574, 152, 0xd7ecf8)
  comic.text(title, x + 20, 162, 28, { font = "bold" })
  gfx.rect_fill(KEY_X, 156, KEY_WIDTH, 50, comic.INK, 8)
  comic.box(KEY_X, 152, KEY_WIDTH, 50, comic.WHITE, 8)
  local size = math.min(22, 22 * (KEY_WIDTH - 20) // math.max(1, (gfx.measure(key, { size = 22, font = "bold" }))))
  comic.text(key, KEY_X + KEY_WIDTH / 2, 177 - size * 0.6, size, { font = "bold", align = "center" })
  comic.text(key_legend, KEY_X + KEY_WIDTH / 2, 226, 16, { align = "center" })
  comic.text("or", x + 386, 166, 20, { align = "center" })
  local sway = clicking and 0 or 10 * math.sin(timer.tick() / 20)
  comic.box(MOUSE_X - 27 + sway, 134, 54, 82, comic.WHITE, 26)
  if clicking and timer.tick() % 40 < 24 then gfx.circle_fill(MOUSE_X - 11, 155, 9, 0xc9333a) end
  gfx.rect_fill(MOUSE_X - 26 + sway, 168, 52, 3, comic.INK)
  gfx.rect_fill(MOUSE_X - 1 + sway, 135, 3, 34, comic.INK)
  comic.text(mouse_legend, MOUSE_X, 226, 16, { align = "center" })
end

function help.enter() buttons.focus = start end

function help.update() buttons:update() end

function help.draw()
  comic.page("GAME RULES")
  draw_control(58, "WALK", hints.directions(), "in any direction", "point where to go", false)
  draw_control(648, "PUNCH", input.hint("attack"), "hold to keep punching", "click", true)
  local numbers = {
    win_seconds = tuning.classic.win_seconds,
    win_worth = tuning.treasure.win_worth,
    drunk_seconds = tuning.captain.drunk_seconds,
    hearts = tuning.captain.hearts,
    monster_seconds = tuning.monster.every_seconds,
  }
  for index, card in ipairs(CARDS) do
    local x, y = 58 + (index - 1) % 3 * 393, 276 + (index - 1) // 3 * 174
    comic.box(x, y, CARD_WIDTH, CARD_HEIGHT, comic.WHITE)
    gfx.rect_fill(x + 3, y + 3, 126, CARD_HEIGHT - 6, 0xb5d88e)
    card.picture(x + 66, y + CARD_HEIGHT / 2)
    comic.text(card.title, x + 142, y + 14, 21, { font = "bold" })
    comic.text(comic.fill(card.text, numbers), x + 142, y + 48, 17, { width = CARD_WIDTH - 154 })
  end
  comic.text(("%s, %s"):format(records.chosen()):upper(), 650, 640, 22, { font = "bold", align = "right" })
  buttons:draw()
end

return help
