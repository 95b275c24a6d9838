local route = require("route")

local GOLDEN = { start = true, barrels = true, storms = true }

describe("the sample", function()
  it("is won as a whole game, through keys alone and without losing a life", function()
    local g = harness.start()
    route.play(g, function(place)
      g:draw()
      if GOLDEN[place] then assert(g:matches(place)) end
    end)
    g:wait(2)
    assert(g:matches("you-win"))
    assert.equal(5, g:eval("getConfig('hero', 'lives')"))
    assert.same({}, g:output())
    local best = { points = g:eval("run_rules.points(stage.run)"), ticks = g:eval("stage.run.played_ticks") }
    assert.same({ ['sample_config.js "meadow"'] = best }, g:saved())
    local heard = table.concat(g:heard(), " ")
    for name in ("meadow rooftops starlight jump land jet throw pop letter spring checkpoint victory"):gmatch("%S+") do
      assert.matches("media/" .. name, heard)
    end
    assert(g:matches_replay("whole-game"))
  end)

  it("ends for a player who only runs off the roof", function()
    local g = harness.start()
    g:eval("setConfig('rooftops', 'playing_level')")
    g:hold("key:right")
    g:wait_for("stage.run.result", 30)
    g:wait(1.25)
    assert.truthy(g:sees("Game over"))
    assert(g:matches("game-over"))
    assert.same({ "media/game_over.toml" }, g:playing())
  end)
end)
