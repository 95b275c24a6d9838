local player = require("player")

describe("A campaign", function()
  local function started(options)
    local g = harness.start(nil, options)
    g:click("Classic")
    g:click("Start Game")
    return g
  end

  it("leads from each win to a larger board, and keeps a record of its own", function()
    local g, votes = started({ save = { best_turns = 9, best_seconds = 20 } }), 0
    for number, race in ipairs({ { 4, 25 }, { 6, 35 }, { 8, 50 }, { 10, 65 }, { 12, 80 } }) do
      if number > 1 then g:click("Next Race") end
      assert.same({ race[1], race[2] * 60 }, { #player.pairs(g), g:eval("rules.ticks_left(round)") })
      player.solve(g, 600)
      votes = votes + race[1] * 100 + (race[2] - 10) * 10
      assert.same({ best_turns = 9, best_seconds = 20, best_votes = votes }, g:saved())
      g:wait(6)
      if number == 2 then assert(g:matches("campaign-next")) end
    end
    assert.truthy(g:sees("You are the President!"))
    assert(g:matches("campaign-won"))
    g:click("Start Another Game")
    assert.same({ 4, 0 }, { #player.pairs(g), g:eval("run.votes") })
  end)

  it("ends at a loss, and counts the pairs that were found", function()
    local g = started({ save = { best_votes = 5000 } })
    player.solve(g, 300)
    g:click("Next Race")
    for _, index in ipairs(player.pairs(g)[1]) do
      player.pick(g, index)
    end
    g:wait(35)
    assert.truthy(g:sees("Time is up, with 700 votes."))
    assert.falsy(g:sees("A new record!"))
    assert.same({ best_votes = 5000 }, g:saved())
    g:click("Start Another Game")
    assert.equal(4, #player.pairs(g))
  end)

  it("asks before it is given up between races", function()
    local g = started()
    player.solve(g)
    g:wait(6)
    g:click("Mode: Campaign")
    g:wait(0.5)
    assert(g:matches("give-up"))
    g:press("confirm")
    assert.truthy(g:sees("Next Race"))
    g:click("Mode: Campaign")
    g:click("Give up")
    assert.truthy(g:sees("Start Game") and g:sees("0 of 6"))
  end)

  it("deals a mod's set first, and then each challenger that is not in it", function()
    local images = "<image><file>back.svg</file></image><image><file>candidates/pig.svg</file></image>"
    local g = started({ files = { ["data.xml"] = "<images>" .. images:rep(2) .. "</images>" } })
    local counts = {}
    for _, pin in ipairs(g:eval("round.pins")) do
      local name = pin.file:match("(%a+)%.svg")
      counts[name] = (counts[name] or 0) + 1
    end
    assert.same({ back = 2, pig = 2, rabbit = 2, penguin = 2 }, counts)
  end)
end)
