local bot = require("bot")
local drive = require("drive")

local SEEDS = 20
local WINS = { easy = { 18, 20 }, medium = { 11, 19 }, hard = { 2, 12 } }
local GAMES = {}
for _, mode in ipairs({ "classic", "treasure" }) do
  for _, difficulty in ipairs({ "easy", "medium", "hard" }) do
    GAMES[#GAMES + 1] = { mode = mode, difficulty = difficulty, wins = 0, idle_losses = 0 }
  end
end

---From the choice screen, lets `player` play one game and comes back. Returns the game's ending.
local function visit(g, game, player)
  drive.choose(g, game.mode, game.difficulty)
  drive.touch_crown(g)
  local ending = player(g, 300)
  g:wait(2)
  g:press("cancel")
  return ending
end

local function stand_still(g, seconds)
  for _ = 1, seconds do
    g:wait(1)
    local ending = drive.get(g, "round.ending")
    if ending then return ending end
  end
end

describe("over 20 seeds", function()
  setup(function()
    for seed = 1, SEEDS do
      local g = harness.start(nil, { seed = seed })
      drive.to_choice(g)
      for _, game in ipairs(GAMES) do
        if visit(g, game, bot.play) == "win" then game.wins = game.wins + 1 end
        local ending = visit(g, game, stand_still)
        if ending == "sober" or ending == "drunk" then game.idle_losses = game.idle_losses + 1 end
      end
    end
  end)

  for _, game in ipairs(GAMES) do
    local name = game.mode .. " on " .. game.difficulty
    local fewest, most = table.unpack(WINS[game.difficulty])
    it(("the bot wins %s %d to %d times"):format(name, fewest, most), function()
      print(("the bot won %s %d times out of %d"):format(name, game.wins, SEEDS))
      assert.truthy(game.wins >= fewest and game.wins <= most)
    end)

    it("standing still always loses " .. name, function() assert.equal(SEEDS, game.idle_losses) end)
  end
end)

describe("the bot", function()
  it("plays a whole game, from the story to the dance", function()
    local g = drive.started("classic", "easy")
    assert.equal("win", bot.play(g, 31))
    g:wait(3)
    assert.truthy(g:sees("YOU WIN!"))
    assert(g:matches_replay("whole-game"))
  end)
end)
