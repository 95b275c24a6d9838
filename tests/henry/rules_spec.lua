local player = require("player")

local function owners_of(g)
  local marks = {}
  for index, cell in ipairs(player.round(g).cells) do
    marks[index] = cell.blocked and "#" or cell.owner or "."
  end
  return table.concat(marks)
end

describe("Henry", function()
  describe("at Start", function()
    it("deals each cell a different sound, and queues each once", function()
      local round, dealt = player.round(player.start()), {}
      for _, cell in ipairs(round.cells) do
        assert.falsy(dealt[cell.sound])
        dealt[cell.sound] = true
      end
      for _, sound in ipairs(round.queue) do
        assert.truthy(dealt[sound])
        dealt[sound] = nil
      end
      assert.equal(16, #round.queue)
      assert.same({}, dealt)
    end)

    it("deals from the whole pool of 48 or more, and may ask for any cell first", function()
      local g, dealt, firsts = player.open(), {}, {}
      for _ = 1, 100 do
        g:click(830, 430)
        for _, cell in ipairs(player.round(g).cells) do
          dealt[cell.sound] = true
        end
        firsts[player.answers(g)] = true
        g:click(830, 430)
        g:press("right")
        g:press("confirm")
      end
      local names = g:eval('require("pool").names')
      assert.truthy(#names >= 48)
      for _, name in ipairs(names) do
        assert.truthy(dealt[name], name)
      end
      for index = 1, 16 do
        assert.truthy(firsts[index], "cell " .. index)
      end
    end)

    it("has ignored Henry and the cells until then", function()
      local g = player.open()
      g:heard()
      player.henry(g)
      player.cell(g, 1)
      assert.same({ "nudge", "nudge" }, g:heard())
      assert.equal("waiting", player.round(g).phase)
    end)
  end)

  describe("in a turn", function()
    local g
    before_each(function() g = player.start({ mode = "Two players" }) end)

    it("plays the first sound in the queue, again at each press", function()
      local wanted = player.round(g).queue[1]
      player.henry(g)
      player.henry(g)
      assert.same({ wanted, wanted }, g:heard())
      assert.equal(0, player.round(g).turns)
    end)

    it("lights a match for the player, and gives no extra turn", function()
      local wanted = player.round(g).queue[1]
      local index = player.turn(g, true)
      local round = player.round(g)
      assert.same({ wanted, wanted }, g:heard())
      assert.same({ 1, 2, 1, 15 }, { round.cells[index].owner, round.player, round.turns, #round.queue })
      index = player.turn(g, true)
      assert.equal(2, player.round(g).cells[index].owner)
    end)

    it("plays a wrong cell's own sound, and passes the turn", function()
      local wanted = player.round(g).queue[1]
      local index = player.turn(g, false)
      local round = player.round(g)
      assert.same({ wanted, round.cells[index].sound }, g:heard())
      assert.same({ ("."):rep(16), 2, 1 }, { owners_of(g), round.player, round.turns })
    end)

    it("gives its verdict on the tick that the cell's sound ends", function()
      for _, verdict in ipairs({ "match", "miss" }) do
        local index = player.turn(g, verdict == "match")
        local seconds = g:eval(('require("pool").sounds[toy.round.cells[%d].sound]:duration()'):format(index))
        g:heard()
        g:step(math.ceil(seconds * 60) - 1)
        assert.same({}, g:heard())
        g:step()
        assert.same({ verdict }, g:heard())
      end
    end)

    it("keeps its verdict through a press of a lit cell", function()
      local lit = player.turn(g, true)
      player.cell(g, lit)
      g:heard()
      g:wait(3)
      assert.same({ "match" }, g:heard())
    end)

    it("allows one guess", function()
      local right = player.answers(g)
      player.turn(g, false)
      player.cell(g, right)
      assert.same({ ("."):rep(16), 1 }, { owners_of(g), player.round(g).turns })
    end)

    it("charges nothing and gives nothing away for a cell pressed before Henry", function()
      local before = player.round(g)
      player.cell(g, (player.answers(g)))
      assert.same(before, player.round(g))
      assert.same({ "nudge" }, g:heard())
      assert.truthy(g:sees("Me first!"))
    end)

    it("charges nothing for a cell that is already lit", function()
      local lit = player.turn(g, true)
      player.henry(g)
      local before = player.round(g)
      player.cell(g, lit)
      assert.same(before, player.round(g))
      assert.equal(before.cells[lit].sound, table.remove(g:heard()))
      assert.truthy(g:sees("It costs no turn"))
    end)

    it("puts a missed sound back anywhere in the queue but the front", function()
      local places = {}
      for _ = 1, 200 do
        local missed = player.toy(g, "round.queue[1]")
        player.turn(g, false)
        for place, sound in ipairs(player.toy(g, "round.queue")) do
          if sound == missed then places[place] = true end
        end
      end
      for place = 1, 16 do
        assert.equal(place > 1, places[place] == true, "place " .. place)
      end
    end)

    it("keeps a missed sound at the front if it is the last", function()
      -- On a real board the last sound has one cell left, so this takes a queue that a mod has cut short.
      local wanted = player.round(g).queue[1]
      local _, wrong = player.answers(g)
      local queue = g:eval(([[
        local round = rules.new("friend", toy.board)
        round.cells, round.queue, round.phase = toy.round.cells, { toy.round.queue[1] }, "playing"
        rules.ask(round)
        rules.guess(round, %d)
        return round.queue]]):format(wrong))
      assert.same({ wanted }, queue)
    end)
  end)

  describe("at the end", function()
    for number, line in ipairs({
      { 1, 2, 3, 4 },
      { 5, 6, 7, 8 },
      { 9, 10, 11, 12 },
      { 13, 14, 15, 16 },
      { 1, 5, 9, 13 },
      { 2, 6, 10, 14 },
      { 3, 7, 11, 15 },
      { 4, 8, 12, 16 },
      { 1, 6, 11, 16 },
      { 4, 7, 10, 13 },
    }) do
      local winner = number % 2 + 1
      it(("gives player %d the win for cells %s"):format(winner, table.concat(line, " ")), function()
        local g, owners = player.start({ mode = "Two players", seed = number }), {}
        for _, index in ipairs(line) do
          owners[index] = winner
        end
        player.aim_for(g, owners)
        assert.same(line, player.round(g).line)
        assert.equal(12, #player.round(g).queue)
        assert.truthy(g:sees(("Player %d wins!"):format(winner)))
      end)
    end

    describe("with no line possible", function()
      ---Plays a Doughnut until the given cells are lit, and no others.
      local function doughnut(owners, tie_break)
        local g = player.start({ mode = "Two players", board = "Doughnut", save = { tie_break = tie_break } })
        for index, owner in pairs(owners) do
          while not player.round(g).cells[index].owner do
            assert.equal("playing", player.round(g).phase)
            player.turn(g, player.answers(g) == index and player.round(g).player == owner)
          end
        end
        return g
      end
      local CORNERS = { [1] = 1, [4] = 2, [13] = 2, [16] = 1 }

      it("calls a draw at once", function()
        local g = doughnut(CORNERS)
        assert.same({ "drawn", 8 }, { player.round(g).phase, #player.round(g).queue })
        assert.truthy(g:sees("A draw!"))
        g:wait(2)
        assert.same({ "draw" }, g:playing())
        assert(g:matches("drawn"))
      end)

      it("gives a tie-break to the most cells, whoever made the last match", function()
        local g = doughnut({ [1] = 2, [2] = 2, [3] = 2, [5] = 2, [8] = 2, [9] = 1, [14] = 2, [16] = 1 }, true)
        player.aim_for(g, { [4] = 1 })
        assert.truthy(g:sees("Player 2 wins!"))
        g:wait(6)
        assert(g:matches("tie-break"))
      end)

      it("plays a level tie-break on to the next match", function()
        local g = doughnut(CORNERS, true)
        player.turn(g, false)
        local next_player = player.round(g).player
        player.turn(g, true)
        assert.same({ "won", next_player }, { player.round(g).phase, player.round(g).player })
      end)

      it("plays a board that never had one to its last cell", function()
        local g = player.open({ mode = "Two players", save = { tie_break = true } })
        assert(g:edit("tuning.lua", '{ "....", "....", "....", "...." }', '{ "#..", ".##", ".#." }'))
        g:click("Start")
        for _ = 1, 5 do
          assert.equal("playing", player.round(g).phase)
          player.turn(g, true)
        end
        assert.truthy(g:sees("Player 1 wins!"))
      end)
    end)

    it("blinks the line, and only the line, every 15 ticks", function()
      local g = player.start({ board = "Head start" })
      player.aim_for(g, { [2] = 1, [3] = 1, [4] = 1 })
      local function lit(x, y) return g:pixel(x, y) == g:eval('require("view.style").scheme().players[1]') end
      g:step(210) -- the confetti has fallen, and seven blinks are over
      for _, expected in ipairs({ { 0, true }, { 14, true }, { 1, false }, { 14, false }, { 1, true } }) do
        g:step(expected[1])
        assert.same({ expected[2], true }, { lit(334, 236), lit(568, 470) })
      end
    end)

    it("takes no more guesses, and offers another game", function()
      local g = player.start({ board = "2 x 2" })
      player.aim_for(g, { 1, 1 })
      local before = player.round(g)
      player.henry(g)
      player.cell(g, 3)
      assert.same(before, player.round(g))
      g:click("Play again")
      assert.same({ "....", "playing", 0 }, { owners_of(g), player.round(g).phase, player.round(g).turns })
    end)
  end)

  describe("in practice", function()
    it("gives player 1 every turn", function()
      local g = player.start()
      for _, matching in ipairs({ true, false, true }) do
        player.turn(g, matching)
        assert.equal(1, player.round(g).player)
      end
    end)

    it("saves the fewest turns for each board", function()
      local function best_after_three_turns(best)
        local g = player.start({ board = "2 x 2", save = { best = best } })
        for _, matching in ipairs({ false, true, true }) do
          player.turn(g, matching)
        end
        assert.truthy(g:sees("A line in 3 turns."))
        return { g:saved().best, g:sees("New best!") }
      end
      assert.same({ { ["2 x 2"] = 3, ["4 x 4"] = 9 }, true }, best_after_three_turns({ ["4 x 4"] = 9 }))
      assert.same({ { ["2 x 2"] = 3 }, true }, best_after_three_turns({ ["2 x 2"] = 4 }))
      assert.same({ { ["2 x 2"] = 3 }, false }, best_after_three_turns({ ["2 x 2"] = 3 }))
    end)

    it("does not cheer a tie after a new best", function()
      local g = player.start({ board = "2 x 2" })
      for _, headline in ipairs({ "New best!", "You win!" }) do
        player.turn(g, true)
        player.turn(g, true)
        assert.truthy(g:sees(headline))
        g:click("Play again")
      end
    end)

    it("alone keeps a best", function()
      local g = player.start({ mode = "Two players", board = "2 x 2" })
      player.aim_for(g, { 1, 1 })
      assert.is_nil(g:saved().best)
    end)
  end)

  describe("starting states", function()
    for _, case in ipairs({
      { "2 x 2", "....", { 1, 4 } },
      { "3 x 3", ".........", { 3, 5, 7 } },
      { "Head start", "1..2........2..1", { 1, 6, 11, 16 } },
      { "Doughnut", ".....##..##.....", { 1, 5, 9, 13 } },
      { "Race", "11..#......#..22", { 1, 2, 3, 4 } },
    }) do
      local board, start, line = table.unpack(case)
      it("lays out " .. board .. ", which can be won", function()
        local g, owners = player.start({ mode = "Two players", board = board }), {}
        assert.equal(start, owners_of(g))
        assert.equal(select(2, start:gsub("%.", "")), #player.round(g).queue)
        for _, index in ipairs(line) do
          owners[index] = 1
        end
        player.aim_for(g, owners)
        assert.same(line, player.round(g).line)
      end)
    end

    it("charges nothing for a blocked cell", function()
      local g = player.start({ board = "Doughnut" })
      player.henry(g)
      local before = player.round(g)
      player.cell(g, 6)
      assert.same(before, player.round(g))
    end)

    it(
      "lights nothing for player 2 in practice",
      function() assert.equal("1..............1", owners_of(player.open({ board = "Head start" }))) end
    )

    it("names what is wrong with a board that a mod has drawn", function()
      local g = player.open()
      for rows, message in pairs({
        ['"..", "..."'] = 'row 2 of the board "Odd"',
        ['"11", ".."'] = "no line that is already won",
        [('"........",'):rep(8)] = "more cells than",
      }) do
        local code =
          'select(2, pcall(function() rules.start(rules.new("friend", { name = "Odd", rows = { %s } }), {}) end))'
        assert.matches(message, g:eval(code:format(rows)))
      end
    end)

    for _, label in ipairs({ "Reset", "Two players", "Board: ", "Robot: ", "Tie-break: " }) do
      it(('asks first, and is then back at the start, after "%s"'):format(label), function()
        local g = player.start({ mode = "Versus robot" })
        player.turn(g, true)
        local before = player.round(g)
        g:click(label)
        g:press("confirm")
        assert.same(before, player.round(g))
        g:click(label)
        g:press("right")
        g:press("confirm")
        local round = player.round(g)
        assert.same({ "waiting", 0, 1 }, { round.phase, round.turns, round.player })
        assert.matches("^%.+$", owners_of(g))
      end)
    end

    it("keeps the round through a double click on Start", function()
      local g = player.start()
      g:click(830, 430)
      g:step(20)
      assert(g:matches("give-up"))
      g:click(830, 430)
      assert.equal("playing", player.round(g).phase)
    end)

    it("plays on if the present mode is pressed", function()
      local g = player.start()
      g:click("Practice")
      assert.equal("playing", player.round(g).phase)
    end)
  end)
end)
