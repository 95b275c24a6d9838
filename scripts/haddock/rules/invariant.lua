-- What must be true of a round after every tick, whatever the player does.
local field = require("rules.field")
local tuning = require("tuning")

---Raises an error that names the first broken promise.
---@param round haddock.Round
return function(round)
  local captain, grounds = round.captain, tuning.grounds
  assert(captain.x >= grounds.left and captain.x <= grounds.right, "the captain has left the grounds at a side")
  assert(captain.y >= grounds.back and captain.y <= grounds.front, "the captain has left the grounds at an end")
  assert(captain.hearts >= 0 and captain.hearts <= tuning.captain.hearts, "the captain has impossible hearts")
  assert(captain.hearts > 0 or round.ending, "the game goes on with no hearts")
  assert(captain.drunk_ticks >= 0, "the captain is more than sober")
  assert(round.started or round.ticks + round.score + #round.enemies == 0, "the game began before the crown")
  local enemies = round.enemies
  for index = 1, #enemies do
    local enemy = enemies[index]
    assert(enemy.life > 0 and enemy.life <= enemy.full_life, "an enemy has impossible life")
    for other = index + 1, #enemies do
      if field.touching(enemy, enemies[other]) then error("one enemy covers another") end
    end
  end
end
