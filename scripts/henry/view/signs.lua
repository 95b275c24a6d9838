-- What is written beside Henry: his speech bubble and the score card.
local cells = require("view.cells")
local pool = require("pool")
local rules = require("rules")
local shapes = require("view.shapes")
local style = require("view.style")
local toy = require("toy")

local signs = {}

local BUBBLE = { x = 727, y = 20, w = 206, h = 188 }
local CARD = { x = 27, y = 404, w = 206, h = 112 }

---@param player integer
---@return string
local function name_of(player)
  if toy.round.mode == "friend" then return "Player " .. player end
  return player == 1 and "You" or "Robot"
end

---@param count integer
---@return string
local function turns(count) return count == 1 and "1 turn" or count .. " turns" end

---@return string headline
---@return string detail
local function ending()
  local round = toy.round
  if round.phase == "drawn" then return "A draw!", "Nobody can make a line now." end
  if round.mode == "practice" then
    return toy.new_best and "New best!" or "You win!", ("A line in %s."):format(turns(round.turns))
  end
  local winner = name_of(round.player)
  local reason = round.line and ("That's %d in a line."):format(round.size)
    or "No line is possible, so the most cells win."
  return winner == "You" and "You win!" or winner .. " wins!", reason
end

---What Henry has to say.
---@return string headline
---@return string detail
local function speech()
  local round, outcome = toy.round, toy.press and toy.press.outcome
  if round.phase == "waiting" then return "Zzz...", "Press Start\nto wake me up." end
  if round.phase ~= "playing" then return ending() end
  if toy.noise and not toy.noise.cell then return "Listen!", "Which button sounds like this?" end
  if outcome == "early" then return "Me first!", "Press my nose to hear a sound." end
  if outcome == "lit" then return "That one's lit", "It costs no turn. Try another." end

  local verdict = outcome == "match" and "A match!" or outcome == "miss" and "Not that one"
  if rules.is_robots_turn(round) then return verdict or "Robot's turn", "The robot is thinking. Listen in!" end
  local whose = round.mode == "friend" and name_of(round.player) or "Your turn"
  if round.asked then return "Pick a button", "Or press my nose to hear it again." end
  if verdict then return verdict, whose .. ": press my nose." end
  return whose, "Press my nose to hear a sound."
end

local function draw_bubble()
  local x, y, w, h = BUBBLE.x, BUBBLE.y, BUBBLE.w, BUBBLE.h
  local middle, noise, scheme = x + w / 2, toy.noise, style.scheme()
  style.box(x, y, w, h, style.paper, 24)
  gfx.polygon_fill({ x + 2, y + 139, x - 44, y + 160, x + 2, y + 163 }, style.paper)
  gfx.line(x - 2, y + 140, x - 44, y + 160, style.ink, 3)
  gfx.line(x - 44, y + 160, x - 2, y + 163, style.ink, 3)

  local headline, detail = speech()
  style.centred(headline, middle, y + 26, style.ink, 22)
  if noise and toy.pictures then
    if pool.pictures[noise.name] then gfx.draw(pool.pictures[noise.name], middle - 56, y + 44) end
    style.centred(noise.name, middle, y + 169, style.ink, 18)
    return
  end
  if noise then
    cells.draw_bars(middle, y + 86, 64, scheme.accent)
  elseif toy.round.phase == "waiting" or toy.round.phase == "drawn" then
    style.centred(toy.round.phase == "drawn" and "=" or "♫", middle, y + 86, scheme.accent, 64)
  else
    local player = toy.round.player
    shapes.draw(shapes.of_player[player], middle, y + 86, 34, scheme.players[player])
  end
  gfx.text(detail, x + 12, y + 134, style.ink, { size = 15, width = w - 24, align = "center" })
end

---@param row integer
---@param label string
---@param figure string|integer
local function draw_row(row, label, figure)
  local y = CARD.y - 20 + row * 51
  gfx.text(label, CARD.x + 54, y - 11, style.ink, { size = 17, font = "bold" })
  gfx.text(figure, CARD.x + CARD.w - 18, y - 16, style.ink, { size = 26, font = "bold", align = "right" })
end

local function draw_card()
  local round, scheme = toy.round, style.scheme()
  style.box(CARD.x, CARD.y, CARD.w, CARD.h, style.paper, 16)
  if round.mode == "practice" then
    shapes.draw("star", CARD.x + 30, CARD.y + 31, 16, scheme.players[1])
    draw_row(1, "Turns", round.turns)
    style.centred("♛", CARD.x + 30, CARD.y + 80, style.ink, 32)
    draw_row(2, "Best", toy.best[toy.board.name] or "–")
    return
  end
  for player = 1, 2 do
    local y, lit = CARD.y - 20 + player * 51, 0
    for _, cell in ipairs(round.cells) do
      if cell.owner == player then lit = lit + 1 end
    end
    if round.player == player and (round.phase == "playing" or round.phase == "won") then
      style.box(CARD.x + 9, y - 21, CARD.w - 18, 42, gfx.mix(scheme.players[player], 0xffffff, 0.65), 9)
    end
    shapes.draw(shapes.of_player[player], CARD.x + 30, y, 16, scheme.players[player])
    draw_row(player, name_of(player), lit)
  end
end

function signs.draw()
  draw_bubble()
  draw_card()
end

return signs
