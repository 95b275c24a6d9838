describe("Whack-Emoji", function()
  local function click(g, index) g:click(344 + (index - 1) % 3 * 136, 168 + (index - 1) // 3 * 136) end
  local function emoji(g) return g:eval("round.emoji") end
  local function started(options)
    local g = harness.start(nil, options)
    g:click("Start Game")
    return g
  end
  local function finish(g) g:step(3600 - g:eval("round.tick")) end

  ---Plays a round that scores 15: two hits and a miss.
  local function played(options)
    local g = started(options)
    click(g, emoji(g))
    g:step(30)
    click(g, emoji(g) % 9 + 1)
    click(g, emoji(g))
    finish(g)
    return g
  end

  describe("controls", function()
    ---Checks that `swing(g, index)` lands on that square, for all nine.
    local function reaches_every_square(swing)
      local g = started()
      for index = 1, 9 do
        swing(g, index)
        assert.equal(index, g:eval("round.hits + round.misses"))
        assert.equal(g:eval("round.tick"), g:eval(("round.squares[%d].since"):format(index)))
      end
    end

    it("has the keys 1 to 9 in reading order", function()
      reaches_every_square(function(g, index) g:press("key:" .. index) end)
    end)

    it("has the number pad in the shape of the grid", function()
      reaches_every_square(function(g, index) g:press("key:numpad_" .. ("789456123"):sub(index, index)) end)
    end)

    it("shows on each square the key that hits it: in the row, on the number pad, or rebound", function()
      local g = started()
      local function top_left_key()
        for _, label in ipairs(g:labels()) do
          if label.x == 292 and label.y == 112 then return label.text end
        end
      end
      assert.equal("1", top_left_key())
      g:press("key:numpad_5")
      assert.equal("7", top_left_key())
      g:press("key:5")
      assert.equal("1", top_left_key())
      g:send("bind square_1 key:q")
      g:press("key:numpad_5")
      assert.equal("Q", top_left_key())
    end)

    for _, device in ipairs({ { "pad", "pad:south" }, { "key", "key:space" } }) do
      it("aims with the " .. device[1] .. " directions held, and swings with " .. device[2], function()
        reaches_every_square(function(g, index)
          local held = {}
          held[#held + 1] = ({ "left", nil, "right" })[(index - 1) % 3 + 1]
          held[#held + 1] = ({ "up", nil, "down" })[(index - 1) // 3 + 1]
          for _, direction in ipairs(held) do
            g:hold(device[1] .. ":" .. direction)
          end
          g:press(device[2])
          for _, direction in ipairs(held) do
            g:release(device[1] .. ":" .. direction)
          end
        end)
      end)

      it("starts with " .. device[2] .. ", which is not also a swing", function()
        local g = harness.start()
        g:press(device[2])
        g:step()
        assert.equal("playing", g:eval("round.phase"))
        assert.equal(0, g:eval("round.score"))
      end)
    end

    it("swings once for a key that is held down", function()
      local g = started()
      g:hold("key:1")
      g:wait(3)
      assert.equal(1, g:eval("round.hits + round.misses"))
    end)
  end)

  describe("the end", function()
    it("shows the score, the accuracy and the best, and saves the best", function()
      local g = played()
      for _, text in ipairs({ "Score: 15", "Accuracy: 67%", "Best: 15", "A new best!", "Play Again" }) do
        assert.truthy(g:sees(text), text)
      end
      assert.same({ best = 15 }, g:saved())
    end)

    it("keeps a better score from an earlier day", function()
      local g = played({ save = { best = 20 } })
      assert.truthy(g:sees("Best: 20"))
      assert.falsy(g:sees("A new best!"))
      assert.same({ best = 20 }, g:saved())
    end)

    it("does not call a negative score a best, whether it is new or saved", function()
      for _, save in ipairs({ {}, { best = -20 } }) do
        local g = started({ save = save })
        click(g, emoji(g) % 9 + 1)
        finish(g)
        assert.truthy(g:sees("Score: -5"))
        assert.truthy(g:sees("Best: –"))
        assert.same(save, g:saved())
      end
    end)

    it("does not call a tie a new best", function() assert.falsy(played({ save = { best = 15 } }):sees("new best")) end)

    it(
      "copes with a save that holds nonsense",
      function() assert.same({ best = 15 }, played({ save = { best = { "lots" } } }):saved()) end
    )

    it("keeps what a mod has put in the save", function()
      local g = played({ save = { crowns = 3 } })
      assert.same({ best = 15, crowns = 3 }, g:saved())
    end)

    it("does not cheer a worse game after a new best", function()
      local g = played()
      g:click("Play Again")
      finish(g)
      assert.falsy(g:sees("A new best!"))
    end)

    it("gives 0% and no cheer to a player who never swung", function()
      local g = started()
      finish(g)
      assert.truthy(g:sees("Accuracy: 0%"))
      assert.falsy(g:sees("A new best!"))
    end)

    it("offers another game, from zero and with the whole minute", function()
      local g = played()
      g:click("Play Again")
      assert.equal(0, g:eval("round.score + round.hits + round.misses"))
      g:step(3599)
      assert.equal("playing", g:eval("round.phase"))
      g:step()
      assert.truthy(g:sees("Best: 15"))
    end)

    it("is not skipped by a swing in its first second", function()
      local g = played()
      g:step(58)
      g:press("pad:south")
      assert.equal("over", g:eval("round.phase"))
      g:press("pad:south")
      assert.equal("playing", g:eval("round.phase"))
    end)
  end)

  describe("sound", function()
    it("marks each action", function()
      local g = started()
      g:heard()
      click(g, emoji(g) % 9 + 1)
      assert.same({ "oops" }, g:heard())
      click(g, emoji(g))
      assert.same({ "bam" }, g:heard())
      assert.equal(1, #g:rumbled())
      g:step(30)
      assert.same({ "pop" }, g:heard())
    end)

    it("ticks through the last ten seconds, and rings at the end", function()
      local g = started()
      finish(g)
      local counts = {}
      for _, name in ipairs(g:heard()) do
        counts[name] = (counts[name] or 0) + 1
      end
      assert.equal(10, counts.hurry)
      assert.equal(1, counts["time up"])
      assert.equal(1, counts.polka)
    end)
  end)

  describe("looks right", function()
    it("before the start", function()
      local g = harness.start()
      g:step(30)
      assert(g:matches("title"))
    end)

    it("with the credit", function()
      local g = harness.start()
      g:click("About")
      g:step(30)
      assert.truthy(g:sees("Axure"))
      assert(g:matches("about"))
    end)

    it("in play", function()
      local g = started({ save = { best = 320 } })
      click(g, emoji(g) % 9 + 1)
      g:step(10)
      click(g, emoji(g))
      g:step(8)
      assert(g:matches("playing"))
    end)

    it("at the end", function()
      local g = played()
      g:wait(2)
      assert(g:matches("results"))
    end)
  end)

  it("plays a whole game", function()
    local g = started()
    -- Each emoji takes 20 ticks to spot and 30 to clear, and every tenth swing comes after a wild one.
    for swing = 1, 71 do
      g:step(18)
      if swing % 10 == 0 then
        click(g, emoji(g) % 9 + 1)
      else
        g:step()
      end
      click(g, emoji(g))
      g:step(30)
    end
    finish(g)
    assert.truthy(g:sees("Score: 675"))
    assert.truthy(g:sees("Accuracy: 91%"))
    assert(g:matches_replay("whole-game"))
  end)
end)
