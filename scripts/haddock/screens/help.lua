-- GAME RULES: the controls, pictured, and a card for each rule.
local art = require("view.art")
local comic = require("view.comic")
local menu = require("lib.menu")
local screens = require("screens")
local tuning = require("tuning")

local help = {}

local CARD_WIDTH, CARD_HEIGHT, GREY = 378, 160, 0x4a4d5c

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

local buttons = menu.new({
  theme = comic.theme,
  comic.next_button("NEXT", screens.link("choose")),
  comic.side_button("BACK", screens.link("story"), "cancel"),
})

---@param label string
---@param x number
---@param y number
---@param width number
local function key(label, x, y, width)
  gfx.rect_fill(x, y + 4, width, 42, comic.INK, 8)
  comic.box(x, y, width, 42, comic.WHITE, 8)
  comic.text(label, x + width / 2, y + 9, 20, { font = "bold", align = "center" })
end

---@param text string
---@param x number
local function legend(text, x) comic.text(text, x, 232, 16, { align = "center" }) end

local function draw_walking()
  comic.box(58, 110, 574, 152, 0xd7ecf8)
  comic.text("WALK", 78, 166, 28, { font = "bold" })
  key("↑", 252, 128, 46)
  key("←", 202, 178, 46)
  key("↓", 252, 178, 46)
  key("→", 302, 178, 46)
  legend("arrows", 275)
  gfx.circle_fill(432, 178, 44, comic.INK)
  gfx.circle_fill(432, 178, 41, 0x9a9dab)
  local turn = timer.tick() / 25
  gfx.circle_fill(432 + 12 * math.cos(turn), 178 + 12 * math.sin(turn), 26, comic.INK)
  gfx.circle_fill(432 + 12 * math.cos(turn), 178 + 12 * math.sin(turn), 21, GREY)
  legend("stick", 432)
  comic.box(510, 162, 88, 32, GREY, 6)
  comic.box(538, 134, 32, 88, GREY, 6)
  gfx.rect_fill(530, 165, 48, 26, GREY)
  legend("d-pad", 554)
end

local function draw_punching()
  comic.box(648, 110, 574, 152, 0xd7ecf8)
  comic.text("PUNCH", 668, 166, 28, { font = "bold" })
  key("SPACE", 812, 160, 220)
  legend("space bar", 922)
  for quarter = 0, 3 do
    local x, y = 1128 + 31 * math.sin(quarter * math.pi / 2), 174 + 31 * math.cos(quarter * math.pi / 2)
    gfx.circle_fill(x, y, 19, comic.INK)
    gfx.circle_fill(x, y, 16, quarter == 0 and comic.YELLOW or 0x9a9dab)
  end
  art.thing("star", 1128, 205)
  legend("south button", 1128)
end

function help.update() buttons:update() end

function help.draw()
  comic.page("GAME RULES")
  draw_walking()
  draw_punching()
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
  comic.text("Esc or Start pauses", 640, 642, 18, { align = "center" })
  buttons:draw()
end

return help
