local player = require("player")

describe("Campaign Button Memory", function()
  local g, found

  local function pick(index) player.pick(g, index) end
  local function state(index) return g:eval(("round.pins[%d].state"):format(index)) end
  local function turns() return g:eval("round.turns") end

  it("waits for Start Game with twelve face down, and ignores picks", function()
    g = harness.start()
    pick(1)
    g:wait(31)
    assert.equal(12, g:eval("#round.pins"))
    for index = 1, 12 do
      assert.equal("down", state(index))
    end
    assert.truthy(g:sees("30"))
  end)

  it("shuffles so that each button is as likely in one place as in another", function()
    local counts = harness.start():eval([[
      local rules, counts = require("rules"), {}
      for _ = 1, 2400 do
        local fresh = rules.new({ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 })
        rules.start(fresh)
        for place, pin in ipairs(fresh.pins) do
          local cell = (place - 1) * 12 + pin.file
          counts[cell] = (counts[cell] or 0) + 1
        end
      end
      return counts
    ]])
    local chi_squared = 0
    for cell = 1, 144 do
      chi_squared = chi_squared + ((counts[cell] or 0) - 200) ^ 2 / 200
    end
    -- A fair shuffle gives 132 on average, and over 190 about once in a thousand seeds.
    assert(chi_squared < 190, chi_squared)
  end)

  describe("in play", function()
    before_each(function()
      g = player.start()
      found = player.pairs(g)
    end)

    it("has six pairs, placed afresh for each game", function()
      assert.equal(6, #found)
      player.solve(g)
      g:click("Start Another Game")
      assert.equal(6, #player.pairs(g))
      assert.not_same(found, player.pairs(g))
      assert.equal(0, turns())
    end)

    it("counts down in whole seconds", function()
      g:step(59)
      assert.truthy(g:sees("30"))
      g:step()
      assert.truthy(g:sees("29"))
    end)

    it("keeps a pair face up, for one turn", function()
      pick(found[1][1])
      assert.equal("up", state(found[1][1]))
      assert.equal(0, turns())
      pick(found[1][2])
      g:wait(5)
      assert.same({ "matched", "matched" }, { state(found[1][1]), state(found[1][2]) })
      assert.equal(1, turns())
    end)

    it("shows a mismatch for exactly 1.5 s", function()
      pick(found[1][1])
      g:step(20)
      pick(found[2][1])
      g:step(89)
      assert.same({ "up", "up" }, { state(found[1][1]), state(found[2][1]) })
      g:step()
      assert.same({ "down", "down" }, { state(found[1][1]), state(found[2][1]) })
      assert.equal(1, turns())
    end)

    it("takes the mismatch time from its tuning", function()
      assert(g:edit("tuning.lua", "mismatch_seconds = 1.5", "mismatch_seconds = 1"))
      pick(found[1][1])
      pick(found[2][1])
      g:step(59)
      assert.equal("up", state(found[1][1]))
      g:step()
      assert.equal("down", state(found[1][1]))
    end)

    it("ignores a third pick until the mismatch turns back", function()
      pick(found[1][1])
      pick(found[2][1])
      g:step(88)
      pick(found[1][2])
      assert.equal("down", state(found[1][2]))
      pick(found[1][2])
      assert.equal("up", state(found[1][2]))
      assert.equal(1, turns())
    end)

    it("shows a sign on a button that is picked during a mismatch, until that turns back", function()
      pick(found[1][1])
      pick(found[2][1])
      g:step(30)
      g:heard()
      pick(found[3][1])
      assert.same({ "not yet" }, g:heard())
      assert.truthy(g:sees("WAIT") and g:sees("Wait for those two"))
      assert(g:matches("refused"))
      g:step(59)
      assert.falsy(g:sees("WAIT") or g:sees("Wait for"))
    end)

    it("ignores the same button twice", function()
      pick(1)
      pick(1)
      g:wait(2)
      assert.equal("up", state(1))
      assert.equal(0, turns())
    end)

    it("ignores a matched button, as a first pick or a second", function()
      pick(found[1][1])
      pick(found[1][2])
      pick(found[1][1])
      pick(found[2][1])
      pick(found[1][2])
      assert.equal(1, turns())
      pick(found[2][2])
      assert.equal(2, g:eval("round.pairs_found"))
    end)

    it("is won on the click that finds the last pair, and the clock stops", function()
      player.solve(g, 1799)
      assert.truthy(g:sees("You win"))
      g:wait(2)
      assert.truthy(g:sees("6 turns in 29.98 seconds"))
      assert.equal(1, g:eval("rules.ticks_left(round)"))
      assert.truthy(g:sees("Start Another Game"))
    end)

    it("is lost if that click comes at exactly 30 s", function()
      player.solve(g, 1800)
      assert.truthy(g:sees("Sorry, time is up. Game over."))
      assert.equal(5, g:eval("round.pairs_found"))
    end)

    it("is lost at exactly 30 s, and saves nothing", function()
      g:step(1799)
      assert.falsy(g:sees("Game over"))
      assert.falsy(g:sees("Start Another Game"))
      g:step()
      assert.truthy(g:sees("Sorry, time is up. Game over."))
      assert.truthy(g:sees('Click "Start Another Game" to begin playing Campaign Button Memory'))
      assert.same({}, g:saved())
    end)

    it("does not let a late pick skip the result", function()
      g:step(1800 + 58)
      g:press("confirm")
      assert.equal("lost", g:eval("round.phase"))
      g:press("confirm")
      assert.equal("playing", g:eval("round.phase"))
    end)

    it("has a sound for each action", function()
      g:heard()
      player.blunder(g)
      assert.same({ "pick", "pick", "mismatch", "turn back" }, g:heard())
      pick(found[1][1])
      pick(found[1][2])
      assert.same({ "pick", "pick", "match" }, g:heard())
    end)

    it("ticks through the last five seconds", function()
      g:heard()
      g:step(1499)
      assert.same({}, g:heard())
      g:step(300)
      assert.same({ "hurry", "hurry", "hurry", "hurry", "hurry" }, g:heard())
    end)

    it("moves the buttons at an edit to the layout, and keeps the turn and the focus", function()
      pick(2)
      local x = g:eval("board[2].x")
      assert(g:edit("layout.lua", "x = 292", "x = 282"))
      assert.equal(x - 10, g:eval("board.focus.x"))
      assert.equal("up", state(2))
    end)
  end)

  describe("records", function()
    local function saved_after(save)
      g = player.start({ save = save })
      player.blunder(g)
      player.solve(g, 600)
      return g:saved()
    end

    it("saves the first win", function() assert.same({ best_turns = 7, best_seconds = 10 }, saved_after({})) end)

    it("keeps the fewest turns and the best time apart", function()
      assert.same({ best_turns = 6, best_seconds = 10 }, saved_after({ best_turns = 6, best_seconds = 20 }))
      assert.same({ best_turns = 7, best_seconds = 8 }, saved_after({ best_turns = 9, best_seconds = 8 }))
      assert.truthy(g:sees("A new record!"))
    end)

    it("does not call a tie a record", function()
      saved_after({ best_turns = 7, best_seconds = 10 })
      assert.falsy(g:sees("A new record!"))
    end)

    it("does not cheer a worse game after a record", function()
      saved_after({})
      g:click("Start Another Game")
      player.blunder(g)
      player.solve(g, 700)
      assert.truthy(g:sees("7 turns in 11.67 seconds."))
      assert.falsy(g:sees("A new record!"))
    end)
  end)

  for _, device in ipairs({ { "key", "key:enter" }, { "pad", "pad:south" } }) do
    it("can be won with the " .. device[1] .. " directions and " .. device[2], function()
      g = harness.start()
      g:press(device[2])
      local at = 0
      local function walk(steps, back, forward)
        for _ = 1, math.abs(steps) do
          g:press(device[1] .. ":" .. (steps < 0 and back or forward))
        end
      end
      for _, pair in ipairs(player.pairs(g)) do
        for _, index in ipairs(pair) do
          walk((index - 1) % 4 - at % 4, "left", "right")
          walk((index - 1) // 4 - at // 4, "up", "down")
          at = index - 1
          g:press(device[2])
        end
      end
      assert.truthy(g:sees("You win"))
    end)
  end

  it("plays a whole game", function()
    g = player.start()
    g:wait(1)
    player.blunder(g)
    for _, pair in ipairs(player.pairs(g)) do
      for _, index in ipairs(pair) do
        pick(index)
        g:wait(0.75)
      end
    end
    assert.truthy(g:sees("You win"))
    assert.equal(7, g:saved().best_turns)
    assert(g:matches_replay("whole-game"))
  end)

  describe("looks right", function()
    it("before the start", function() assert(harness.start():matches("title")) end)

    it("in play, and when lost", function()
      g = player.start()
      found = player.pairs(g)
      for _, index in ipairs({ found[1][1], found[1][2], found[2][1], found[3][2] }) do
        g:wait(1)
        pick(index)
      end
      g:wait(1)
      assert(g:matches("playing"))
      g:wait_for("round.phase == 'lost'", 30)
      g:wait(3)
      assert(g:matches("lost"))
    end)

    it("with the credit", function()
      g = harness.start()
      g:click("About")
      g:step(20)
      assert.truthy(g:sees("2004"))
      assert(g:matches("about"))
    end)

    it("when won", function()
      g = player.start()
      player.solve(g, 700)
      g:wait(2)
      assert(g:matches("won"))
    end)
  end)
end)
