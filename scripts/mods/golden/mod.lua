-- A mod for Whack-Emoji:  hotcart run whack --mod scripts/mods/golden
--
-- A new rule: now and then the emoji wears a crown, and is worth far more.
-- New art: faces/golden.svg is added, and mallet.svg takes the place of the game's because it has the same name.
local rules = require("rules")
local sounds = require("sounds")
local style = require("view.style")
local view = require("view")

local CHANCE = 0.15
local POINTS = 50

local shimmer = audio.synth({
  name = "shimmer",
  pitch = "e6",
  envelope = { decay = 0.2 },
  repeats = { count = 4, every = 0.05, transpose = 4 },
  volume = 0.6,
})

-- To change what a function does, keep the game's own and put yours in its place.
local pick_face = rules.pick_face
function rules.pick_face() return rng.chance(CHANCE) and "golden" or pick_face() end

local hit_points = rules.hit_points
---@param square whack.Square
function rules.hit_points(square) return square.face == "golden" and POINTS or hit_points(square) end

-- The game plays `sounds.effects[event]` for each event of a tick, so a new sound needs only a new event.
sounds.effects.golden = shimmer
local pop_up = rules.pop_up
---@param round whack.Round
function rules.pop_up(round)
  pop_up(round)
  if round.squares[round.emoji].face == "golden" then table.insert(round.events, "golden") end
end

local draw = view.draw
function view.draw(...)
  draw(...)
  style.board(330, 14, 300, 44, style.gold)
  gfx.draw(gfx.image("faces/golden.svg", { width = 34 }), 342, 18)
  style.text(("A crown is worth %s!"):format(POINTS), 498, 25, 18, style.gold)
end
