-- The cast, and whom the game owes them to.
local art = require("view.art")
local comic = require("view.comic")
local menu = require("lib.menu")
local screens = require("screens")

local credits = {}

local CAST = { "dog", "reporter", "captain", "gorilla", "forger", "doctor" }
local THANKS = [[
This is an unofficial fan game. The characters are Hergé's; {monster} belongs to Scotland.
The idea of the game is from giuroperto/captain-haddock-scotland.
The drawings, music and sounds were made for hotcart.]]

local buttons = menu.new({ theme = comic.theme, comic.side_button("BACK", screens.link("story"), "cancel") })

local function line_up()
  for index, key in ipairs(CAST) do
    local x = index * 190 - 83
    art.thing("shadow", x, 298)
    art.figure(art.page[key], 1, x, 300)
    comic.box(x - 90, 316, 180, 36, comic.YELLOW)
    comic.text("{" .. key .. "}", x, 324, 17, { font = "bold", align = "center" })
  end
end

function credits.update() buttons:update() end

function credits.draw()
  comic.page("CREDITS")
  comic.panel({ x = 58, y = 112, w = 1164, h = 370 }, 30, 90, line_up)
  comic.text(THANKS, 58, 510, 23, { width = 1164, align = "center" })
  buttons:draw()
end

return credits
