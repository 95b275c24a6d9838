local player = require("player")

describe("Henry's robot", function()
  it("presses Henry after 30 quiet ticks, and a cell 30 after he has finished", function()
    local g = player.start({ mode = "Versus robot" })
    player.turn(g, false)
    for _, pressed in ipairs({ "toy.round.asked", "toy.round.turns == 2" }) do
      g:wait_for("toy.noise == nil", 3)
      g:step(29)
      assert.falsy(g:eval(pressed))
      g:step()
      assert.truthy(g:eval(pressed))
    end
    assert.equal(1, player.round(g).player)
  end)

  it("cannot be helped or hurried on its turn", function()
    local g = player.start({ mode = "Versus robot" })
    player.turn(g, false)
    g:wait_for("toy.round.asked", 5)
    g:heard()
    player.turn(g, true)
    assert.same({}, g:heard())
    assert.equal(1, player.round(g).turns)
  end)

  it("remembers guesses from both players' turns, but not cells that have lit", function()
    local g = player.start({ mode = "Versus robot", seed = 1 })
    local mine = player.turn(g, false)
    player.wait_for_robot(g)
    local its, cells = player.toy(g, "press.cell"), player.round(g).cells
    local heard = { { cell = mine, sound = cells[mine].sound }, { cell = its, sound = cells[its].sound } }
    assert.same(heard, player.toy(g, "robot.heard"))
    assert.same(
      {},
      g:eval([[
      local robot = require("robot")
      local it = robot.new({ memory = 5 })
      robot.hear(it, 3, "duck", false)
      robot.hear(it, 3, "duck", true)
      return it.heard]])
    )
  end)

  it("has three levels, which forget the oldest cell first", function()
    local g = player.open({ mode = "Versus robot" })
    for _, level in ipairs({ { "Elephant", 16, 1 }, { "Goldfish", 1, 16 }, { "Parrot", 5, 12 } }) do
      g:click("Robot: ")
      assert.truthy(g:sees("Robot: " .. level[1]))
      local heard = g:eval([[
        for cell = 1, 16 do require("robot").hear(toy.robot, cell, "sound " .. cell, false) end
        return toy.robot.heard]])
      assert.same({ level[2], level[3] }, { #heard, heard[1].cell })
    end
  end)

  it("does not keep a cell in mind once a guess has lit it", function()
    local g = player.start({ mode = "Versus robot" })
    player.turn(g, true)
    assert.same({}, player.toy(g, "robot.heard"))
  end)

  it("takes an edit to its memory in the middle of a round", function()
    local g = player.start({ mode = "Versus robot", seed = 1 })
    player.turn(g, false)
    player.wait_for_robot(g)
    assert(g:edit("tuning.lua", "memory = 5", "memory = 0"))
    player.turn(g, false)
    assert.same({}, player.toy(g, "robot.heard"))
  end)

  it("cannot peek: moving the sounds that it has not heard never changes its guess", function()
    for seed = 1, 4 do
      local guesses = {}
      for _, moved in ipairs({ false, true }) do
        local g = player.start({ mode = "Versus robot", seed = seed })
        local heard = player.turn(g, false)
        if moved then
          g:eval(([[
            local cells = toy.round.cells
            for index = 1, 15 do
              local other = index + 1 == %d and index + 2 or index + 1
              if index ~= %d and cells[other] then cells[index], cells[other] = cells[other], cells[index] end
            end]]):format(heard, heard))
        end
        player.wait_for_robot(g)
        table.insert(guesses, player.toy(g, "press.cell"))
      end
      assert.equal(guesses[1], guesses[2])
    end
  end)

  it("beats the level below it in most decided games of 200", function()
    local g = player.open()
    for level = 2, 3 do
      local wins = g:eval(([[
        local robot, robots, wins = require("robot"), require("tuning").robots, { higher = 0, lower = 0 }
        for seed = 1, 200 do
          math.randomseed(seed)
          local round, higher, players = rules.new("friend", toy.board), seed %% 2 + 1, {}
          players[higher], players[3 - higher] = robot.new(robots[%d]), robot.new(robots[%d])
          rules.start(round, require("pool").names)
          while round.phase == "playing" do
            local cell = robot.choose(players[round.player], rules.ask(round), rules.open_cells(round))
            local lit = rules.guess(round, cell) == "match"
            for _, listener in ipairs(players) do robot.hear(listener, cell, round.cells[cell].sound, lit) end
          end
          local winner = round.player == higher and "higher" or "lower"
          if round.phase == "won" then wins[winner] = wins[winner] + 1 end
        end
        return wins]]):format(level, level - 1))
      print(("level %d won %d and lost %d"):format(level, wins.higher, wins.lower))
      assert.truthy(wins.higher > 2 * wins.lower and wins.higher > 70, ("%d to %d"):format(wins.higher, wins.lower))
    end
  end)

  for _, board in ipairs({ "4 x 4", "Doughnut" }) do
    it("seldom draws against its equal on " .. board .. " with the tie-break", function()
      local g = player.open({ board = board })
      local function draws(tie_break)
        return g:eval(([[
          local robot, parrot, drawn = require("robot"), require("tuning").robots[2], 0
          for seed = 1, 200 do
            math.randomseed(seed)
            local round, players = rules.new("friend", toy.board), { robot.new(parrot), robot.new(parrot) }
            round.tie_break = %s
            rules.start(round, require("pool").names)
            while round.phase == "playing" do
              local cell = robot.choose(players[round.player], rules.ask(round), rules.open_cells(round))
              local lit = rules.guess(round, cell) == "match"
              for _, listener in ipairs(players) do robot.hear(listener, cell, round.cells[cell].sound, lit) end
            end
            if round.phase == "drawn" then drawn = drawn + 1 end
          end
          return drawn]]):format(tie_break))
      end
      local without, with = draws(false), draws(true)
      print(("%s: %d of 200 drawn, and %d with the tie-break"):format(board, without, with))
      assert.truthy(with < 20 and with * 4 < without)
    end)
  end

  it("wins against a player who only guesses wrong", function()
    local g = player.start({ mode = "Versus robot", board = "3 x 3" })
    while player.round(g).phase == "playing" do
      player.turn(g, false)
      player.wait_for_robot(g)
    end
    assert.truthy(g:sees("Robot wins!"))
    g:wait(2)
    assert.same({ "lose" }, g:playing())
  end)

  it("loses a whole game to a player who listens and remembers", function()
    local g = player.start({ mode = "Versus robot", seed = 4 })
    local where, tried = {}, {}
    local function listen()
      local noise = player.toy(g, "noise")
      where[noise.name], tried[noise.cell] = noise.cell, true
    end
    while player.round(g).phase == "playing" do
      player.henry(g)
      local cell = where[player.toy(g, "noise.name")]
      for index = 16, 1, -1 do
        cell = cell or (not tried[index] and index)
      end
      g:wait(1.5)
      player.cell(g, cell)
      listen()
      g:wait_for("toy.round.player == 1 or toy.round.phase ~= 'playing'", 10)
      listen()
      g:wait(1.5)
    end
    g:wait(1)
    assert.truthy(g:sees("You win!"))
    assert(g:matches_replay("whole-game"))
  end)
end)
