-- Ways to bring a game to the moment that a spec is about.
local drive = {}

local PRELUDE = [[
  local round, tuning = screens.all.play.round, require("tuning")
  local captain = round.captain
]]

---Evaluates an expression in the game, where `round`, `captain` and `tuning` are at hand.
function drive.get(g, expression) return g:eval(PRELUDE .. "return " .. expression) end

---Runs statements in the game, with the same names at hand.
function drive.set(g, statements) return g:eval(PRELUDE .. statements) end

---From the story to the choice of game, by keyboard.
function drive.to_choice(g)
  g:press("key:enter")
  g:press("key:left")
  g:press("key:enter")
end

local CARDS = {
  classic = { 340, 280 },
  treasure = { 930, 280 },
  easy = { 240, 530 },
  medium = { 640, 530 },
  hard = { 1030, 530 },
  start = { 1080, 650 },
}

---On the choice screen, starts a game by mouse. Clicking on places, unlike labels, draws nothing.
function drive.choose(g, mode, difficulty)
  for _, card in ipairs({ mode, difficulty, "start" }) do
    g:click(CARDS[card][1], CARDS[card][2])
  end
end

---Walks to the crown, and stops on the tick that he touches it.
function drive.touch_crown(g)
  g:hold("key:left")
  g:wait_for("screens.all.play.round.started", 3)
  g:release("key:left")
end

---A game in which the crown has not yet been touched.
function drive.waiting(mode, difficulty, options)
  local g = harness.start(nil, options)
  drive.to_choice(g)
  drive.choose(g, mode or "classic", difficulty or "easy")
  return g
end

---A game whose clock has just started.
function drive.started(mode, difficulty, options)
  local g = drive.waiting(mode, difficulty, options)
  drive.touch_crown(g)
  return g
end

local SILENCERS = {
  enemies = [[
    tuning.first_wave_seconds = 1e6
    for _, phase in ipairs(tuning.difficulties[round.difficulty].phases) do phase.wave_seconds = 1e6 end
  ]],
  water = "tuning.water_seconds = 1e6",
  whisky = "tuning.difficulties[round.difficulty].whisky_seconds = 1e6",
  monster = "tuning.monster.every_seconds = 1e6",
}

---A started game in which nothing comes by itself but `kept`: "enemies", "water", "whisky" or "monster".
function drive.only(kept, mode, difficulty, options)
  local g = drive.started(mode, difficulty, options)
  for name, code in pairs(SILENCERS) do
    if name ~= kept then drive.set(g, code) end
  end
  drive.set(g, "captain.x = 640")
  g:heard()
  return g
end

---A started game in which nothing comes by itself.
function drive.quiet(mode, difficulty, options) return drive.only(nil, mode, difficulty, options) end

---Puts an enemy who stands still at `x` in the captain's lane, or on top of the captain.
function drive.place_enemy(g, life, x)
  local code = [[
    local enemy = require("rules.enemies").add(round, { kind = "forger", speed = 0 }, 2, %d)
    enemy.x, enemy.y = %s, captain.y
  ]]
  drive.set(g, code:format(life, x or "captain.x"))
end

---Has a bottle hit the captain on the next tick, and plays that tick.
function drive.pelt(g, kind)
  local code = [[
    local bottle = require("rules.bottles").throw(round, %q)
    bottle.x, bottle.y, bottle.ground_y = captain.x, captain.y - 50, captain.y
  ]]
  drive.set(g, code:format(kind))
  g:step()
end

---Waits until the ending's buttons work.
function drive.to_ending(g)
  g:wait_for("screens.all.play.round.ending", 40)
  g:wait(2)
end

---Loses the game to water, and waits for the ending.
function drive.drown(g)
  for _ = 1, drive.get(g, "captain.hearts") do
    drive.pelt(g, "water")
  end
  drive.to_ending(g)
end

---Knocks out each wave as it comes, for `seconds`, and returns the waves as `{ tick =, enemy, enemy, enemy }`.
function drive.watch_waves(g, seconds)
  local waves = {}
  for _ = 1, seconds do
    g:wait(1)
    local wave, tick = drive.get(g, "round.enemies, round.last_wave_tick")
    if wave[1] then
      wave.tick = tick
      waves[#waves + 1] = wave
    end
    drive.set(g, "round.enemies = {}")
  end
  return waves
end

---Whether a list, such as `g:heard()`, holds a value.
function drive.has(list, wanted)
  for _, value in ipairs(list) do
    if value == wanted then return true end
  end
  return false
end

return drive
