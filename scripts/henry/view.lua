-- Draws everything but the buttons, and changes nothing. Motion is worked out from the tick.
local confetti = require("lib.confetti")
local face = require("view.face")
local hints = require("lib.hints")
local signs = require("view.signs")
local style = require("view.style")
local toy = require("toy")

local view = {}

local WIDTH, HEIGHT = 960, 540
local CONTROLS = "Click, or %s and %s.\n%s presses Henry."

local logo = gfx.image("logo.svg")
local scenery = gfx.canvas(WIDTH, HEIGHT)

local function draw_wall()
  local scheme = style.scheme()
  local stripe = gfx.rgba(255, 255, 255, 22)
  gfx.gradient(0, 0, WIDTH, HEIGHT, scheme.wall[1], scheme.wall[2])
  for x = 16, WIDTH, 64 do
    gfx.rect_fill(x, 0, 32, HEIGHT, stripe)
  end
  gfx.draw(logo, 20, 8)
end

---Paints what never moves, which is most of the pixels. Call it when the scheme or the code has changed.
function view.paint_scenery()
  gfx.target(scenery)
  draw_wall()
  face.draw_body()
  gfx.target()
end

function view.draw_behind()
  local ink = style.scheme().text
  gfx.draw(scenery, 0, 0)
  style.centred("a memory game of sounds", 130, 102, ink, 14)
  local controls = CONTROLS:format(hints.directions(), input.hint("confirm"), input.hint("henry"))
  gfx.text(controls, 714, 478, ink, { size = 14, align = "center", width = 232 })
  face.draw()
  signs.draw()
end

function view.draw_in_front()
  if toy.round.phase ~= "won" then return end
  local scheme = style.scheme()
  confetti.draw(timer.tick() - toy.ended, { scheme.players[toy.round.player], scheme.accent, 0xffffff, scheme.body })
end

return view
