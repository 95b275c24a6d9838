-- The launcher's one scene: the games, six to a page, and after them a card about making your own.
local card = require("card")
local dialog = require("lib.dialog")
local hints = require("lib.hints")
local menu = require("lib.menu")
local style = require("style")

---@class launcher.Shelf: lib.Scene
---@field entries LauncherGame[]
---@field page integer
---@field menu lib.Menu
local shelf = {}

local COLUMNS, PER_PAGE = 3, 6
local LEFT, TOP, ACROSS, DOWN = 70, 78, 388, 308
local LONGEST_PROBLEM = 700 -- characters

local logo = gfx.image("logo.svg", { height = 52 })

---@type LauncherGame
local NEW_GAME = {
  name = "",
  title = "Make your own",
  description = "A game is a folder with a main.lua in it. Edit it while it runs, and it changes as you play.",
  picture = gfx.image("new_game.svg"),
}

local HOW_TO_MAKE = [[
In a terminal, start from a small example or from a copy of any game here:

    hotcart new mygame
    hotcart new mygame --from GAME

Then "hotcart run mygame", open its main.lua in your editor, change something and save.]]

---@param entry LauncherGame
local function start(entry)
  save.store({ last = entry.name })
  launcher.start(entry.name)
end

---@param button lib.Button
local function choose(button)
  local entry = button.entry ---@type LauncherGame
  if entry == NEW_GAME then
    dialog.open({ title = entry.title, text = HOW_TO_MAKE, width = 640, theme = style.menu })
  elseif entry.problem then
    dialog.open({
      title = card.shortened(entry.name, 40) .. " needs mending",
      text = card.shortened(entry.problem, LONGEST_PROBLEM),
      width = 760,
      theme = style.menu,
      buttons = { { label = "Close" }, { label = "Start anyway", on_press = function() start(entry) end } },
    })
  else
    start(entry)
  end
end

---@return integer
function shelf:pages() return math.ceil(#self.entries / PER_PAGE) end

---Builds the page that holds an entry, and focuses that entry. Only this page's pictures are prepared.
---@param wanted integer
function shelf:show(wanted)
  self.page = (wanted - 1) // PER_PAGE + 1
  local before = (self.page - 1) * PER_PAGE
  local buttons = { theme = style.menu }
  for place = 1, math.min(PER_PAGE, #self.entries - before) do
    buttons[place] = {
      x = LEFT + (place - 1) % COLUMNS * ACROSS,
      y = TOP + (place - 1) // COLUMNS * DOWN,
      w = card.WIDTH,
      h = card.HEIGHT,
      entry = self.entries[before + place],
      printed = card.label(self.entries[before + place]),
      shown_tick = timer.tick(),
      draw = card.draw,
      on_press = choose,
    }
  end
  buttons.focus = buttons[wanted - before]

  ---@param label string
  ---@param x integer
  ---@param shortcut string
  ---@param first integer the first entry of the page that it turns to
  local function add_arrow(label, x, shortcut, first)
    if not self.entries[first] then return end
    local function turn() self:show(first) end
    table.insert(buttons, { label = label, x = x, y = 328, w = 44, h = 100, shortcut = shortcut, on_press = turn })
  end
  add_arrow("◀", 12, "previous_page", before + 1 - PER_PAGE)
  add_arrow("▶", 1224, "next_page", before + 1 + PER_PAGE)
  table.insert(buttons, { label = "Quit", x = 1110, y = 18, w = 100, h = 42, on_press = function() game.quit() end })
  self.menu = menu.new(buttons)
end

---Opens on the game that was played last, so that leaving a game comes back to it.
---@param games LauncherGame[]
function shelf:enter(games)
  local last, wanted = save.load().last, 1
  self.entries = {}
  for index, entry in ipairs(games) do
    self.entries[index] = entry
    if entry.name == last then wanted = index end
  end
  table.insert(self.entries, NEW_GAME)
  self:show(wanted)
end

function shelf:update() self.menu:update() end

function shelf:draw()
  gfx.gradient(0, 0, 1280, 720, style.night, style.ember)
  gfx.draw(logo, LEFT - 4, 12)
  local count = #self.entries - 1
  local heading = count == 0 and "No games found" or count == 1 and "1 game" or count .. " games"
  if self:pages() > 1 then heading = ("%s · page %d of %d"):format(heading, self.page, self:pages()) end
  gfx.text(heading, 1086, 27, style.quiet, { size = 17, align = "right" })
  self.menu:draw()
  local help =
    "Click a game, or choose with %s and press %s.   To pause it, click Pause, or press Esc or a pad's Start."
  help = help:format(hints.directions(), input.hint("confirm"))
  gfx.text(help, 640, 695, style.quiet, { size = 14, align = "center" })
end

return shelf
