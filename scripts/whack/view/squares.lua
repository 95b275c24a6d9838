-- The nine squares. Each state has a function that draws it, given the square and its age in ticks.
local keys = require("keys")
local layout = require("layout")
local mallet = require("mallet")
local pace = require("pace")
local style = require("view.style")
local tuning = require("tuning")

local squares = {}

local art = {
  square = gfx.image("square.svg"),
  rim = gfx.image("rim.svg"),
  lid = gfx.image("lid.svg"),
  bam = gfx.image("bam.svg", { width = 130 }),
  oops = gfx.image("oops.svg"),
  star = gfx.image("star.svg"),
}

local FACE_PIXELS = 100
local MIDDLE = 64
local HOLE_FLOOR = 113 -- nothing of an emoji shows below this line, which the rim covers
local RISE_TICKS, PEEK_TICKS = 9, 80

-- Pictures are cached by the host, so asking for one on every frame is cheap.
---@param name string
---@return Image
local function face(name) return gfx.image("faces/" .. name .. ".svg", { width = FACE_PIXELS }) end

---An emoji in its hole.
---@param name string
---@param height number 0 is out of sight and 1 is fully up
---@param squash? number how much flatter and wider, from 0 to 1
local function draw_face(name, height, squash)
  local w, h = FACE_PIXELS * (1 + (squash or 0) * 0.4), FACE_PIXELS * (1 - (squash or 0))
  gfx.push()
  gfx.clip(0, -20, layout.size, HOLE_FLOOR + 20)
  gfx.draw(face(name), MIDDLE - w / 2, HOLE_FLOOR + 4 - h * height, squash and { w = w, h = h } or nil)
  gfx.pop()
  gfx.draw(art.rim, 0, 0)
end

---Before the start, the emoji take turns to wake up and look around.
---@param age integer
---@param index integer
---@return string? face nil while this one sleeps
local function peeking(age, index)
  local turn = age // PEEK_TICKS
  if (turn * 4 + 4) % 9 + 1 == index then return tuning.faces[turn % #tuning.faces + 1] end
end

---What is in the hole in each state.
---@type table<whack.State, fun(square: whack.Square, age: integer, index: integer)>
squares.holes = {
  loaded = function(_, age, index)
    local awake = peeking(age, index)
    if not awake then return draw_face("asleep", 0.84 + 0.03 * math.sin(age / 24 + index * 2)) end
    local ticks = age % PEEK_TICKS
    draw_face(awake, 0.84 + 0.16 * style.spring(math.min(ticks, PEEK_TICKS - ticks) / 12))
  end,
  showing = function(square, age) draw_face(square.face, style.spring((age + 1) / RISE_TICKS)) end,
  hit = function(_, age) draw_face("dizzy", 0.95, 0.15 + 0.35 * (1 - style.spring(age / 14))) end,
  hidden = function(square, age)
    if age >= pace.DUCK_TICKS or (square.was ~= "showing" and square.was ~= "hit") then return end
    draw_face(square.was == "hit" and "dizzy" or assert(square.face), 0.7 * (1 - age / pace.DUCK_TICKS))
  end,
  game_over = function(_, age) gfx.draw(art.lid, 0, -30 * math.abs(1 - style.spring(age / 12))) end,
}

---The points for a whack, drifting up.
---@param square whack.Square
---@param age integer
---@param color Color
local function draw_points(square, age, color)
  local text, y = (square.points >= 0 and "+" or "") .. square.points, 92 - math.min(age, 30) / 3
  local width = gfx.measure(text, { size = 20, font = "bold" }) + 14
  gfx.rect_fill(layout.size - width + 4, y, width, 27, style.ink, 13)
  style.text(text, layout.size - width / 2 + 4, y + 2, 20, color)
end

---What floats over the square in each state, and may reach beyond it.
---@type table<whack.State, fun(square: whack.Square, age: integer, index: integer)>
squares.effects = {
  loaded = function(_, age, index)
    local progress = (age + index * 67) % 200 / 100
    if progress >= 1 or peeking(age, index) then return end
    style.text("z", 104 + progress * 10, 34 - progress * 28, 18, gfx.fade(0xffffff, math.sin(progress * math.pi)))
  end,
  hit = function(square, age)
    local flight = math.min(1, age / 24)
    for star = 1, 7 do
      local angle, distance = star * math.pi * 2 / 7 + square.since, 36 + 56 * (1 - (1 - flight) ^ 2)
      local x, y = MIDDLE + math.cos(angle) * distance, MIDDLE + math.sin(angle) * distance + 20 * flight ^ 2
      gfx.draw(art.star, x - 12, y - 12, { angle = age / 5, alpha = 1 - flight ^ 3 })
    end
    local y = -4 - 18 * style.spring(age / 8)
    gfx.draw(art.bam, -1, y)
    style.text("BAM!", MIDDLE, y + 24, 26, 0xc01238)
    draw_points(square, age, style.gold)
  end,
  missed = function(square, age)
    local x = math.sin(age * 1.1) * 7 * math.max(0, 1 - age / 18)
    gfx.draw(art.oops, x, 8)
    style.text("OOPS!", MIDDLE + x, 31, 25, 0xffffff)
    draw_points(square, age, 0xff9fae)
  end,
}

---@param round whack.Round
---@param painters table<whack.State, fun(square: whack.Square, age: integer, index: integer)>
local function paint(round, painters)
  for index, square in ipairs(round.squares) do
    local painter = painters[square.state]
    if painter then
      gfx.push()
      gfx.translate(layout.corner(index))
      painter(square, round.tick - square.since, index)
      gfx.pop()
    end
  end
end

---@param round whack.Round
---@param aimed? integer the square to outline
function squares.draw(round, aimed)
  for index = 1, #round.squares do
    local x, y = layout.corner(index)
    gfx.draw(art.square, x, y)
    gfx.draw(art.rim, x, y)
    if index == aimed then gfx.rect(x - 3, y - 3, layout.size + 6, layout.size + 6, style.gold, 21, 4) end
    gfx.text(keys.label(index, mallet.on_numpad), x + 12, y + 8, 0x0a525e, { size = 16, font = "bold" })
  end
  paint(round, squares.holes)
end

---@param round whack.Round
function squares.draw_effects(round) paint(round, squares.effects) end

return squares
