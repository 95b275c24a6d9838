-- "Start Game" is pressed on tick 0 of a round, and `g:click` takes one tick.
describe("Whack-Emoji", function()
  local g

  local function click(index) g:click(344 + (index - 1) % 3 * 136, 168 + (index - 1) // 3 * 136) end
  local function emoji() return g:eval("round.emoji") end
  local function empty() return emoji() % 9 + 1 end
  local function score() return g:eval("round.score") end
  local function state(index) return g:eval(("round.squares[%d].state"):format(index)) end
  local function count(wanted)
    local total = 0
    for index = 1, 9 do
      if state(index) == wanted then total = total + 1 end
    end
    return total
  end

  before_each(function() g = harness.start() end)

  describe("before the start", function()
    it("shows nine loaded squares, the clock, the score and the button", function()
      assert.equal(9, count("loaded"))
      for _, text in ipairs({ "TIME", "60", "SCORE", "Start Game" }) do
        assert.truthy(g:sees(text), text)
      end
    end)

    it("ignores clicks and keys, and does not run the clock", function()
      g:heard()
      click(1)
      g:press("key:5")
      g:wait(5)
      assert.equal(0, score())
      assert.equal(9, count("loaded"))
      assert.truthy(g:sees("60"))
      assert.same({}, g:heard())
    end)

    it("may put the first emoji on any square", function()
      local firsts = g:eval([[
        local rules, seen = require("rules"), {}
        for _ = 1, 200 do
          local fresh = rules.new()
          rules.start(fresh)
          seen[fresh.emoji] = true
        end
        return seen
      ]])
      assert.same({ true, true, true, true, true, true, true, true, true }, firsts)
    end)
  end)

  describe("in play", function()
    before_each(function() g:click("Start Game") end)

    it("begins with one square showing and eight hidden", function()
      assert.equal(1, count("showing"))
      assert.equal(8, count("hidden"))
      assert.falsy(g:sees("Start Game"))
    end)

    it("shows the emoji for exactly 750 ms, and one that gets away costs nothing", function()
      local first = emoji()
      g:step(44)
      assert.equal("showing", state(first))
      g:step()
      assert.equal("hidden", state(first))
      assert.equal(1, count("showing"))
      assert.equal(0, score())
    end)

    it("uses every square, and never the same one twice running", function()
      local seen = {}
      for _ = 1, 79 do
        local last = emoji()
        g:step(45)
        assert.not_equal(last, emoji())
        seen[emoji()] = true
      end
      assert.same({ true, true, true, true, true, true, true, true, true }, seen)
    end)

    it("scores 10 for a hit, shows BAM! for exactly 500 ms, and then draws the next emoji", function()
      local target = emoji()
      g:step(30)
      click(target)
      assert.equal(10, score())
      assert.truthy(g:sees("BAM!"))
      g:step(29)
      assert.equal("hit", state(target))
      assert.equal(0, count("showing"))
      assert.truthy(g:sees("BAM!"))
      g:step()
      assert.falsy(g:sees("BAM!"))
      assert.equal("hidden", state(target))
      assert.equal(1, count("showing"))
    end)

    it("counts a click on the last frame that showed the emoji", function()
      local target = emoji()
      g:step(44)
      click(target)
      assert.equal(10, score())
    end)

    for _, case in ipairs({ { "got away", 45 }, { "was hit", 30, true } }) do
      it("takes nothing for a click on an emoji that " .. case[1] .. ", for as long as it is drawn", function()
        local target = emoji()
        if case[3] then click(target) end
        g:step(case[2])
        local before = score()
        for _ = 1, 5 do
          click(target)
        end
        assert.same({ before, 0 }, { score(), g:eval("round.misses") })
        click(target)
        assert.equal(before - 5, score())
      end)
    end

    it("takes 5 for an empty square, below zero too, and shows OOPS! for exactly 500 ms", function()
      local target = empty()
      click(target)
      assert.equal(-5, score())
      assert.truthy(g:sees("OOPS!"))
      g:step(29)
      assert.equal("missed", state(target))
      assert.truthy(g:sees("OOPS!"))
      g:step()
      assert.equal("hidden", state(target))
      assert.falsy(g:sees("OOPS!"))
    end)

    it("leaves the emoji's own time alone after a miss", function()
      local first = emoji()
      click(empty())
      g:step(43)
      assert.equal(first, emoji())
      g:step()
      assert.not_equal(first, emoji())
    end)

    for _, case in ipairs({ { "BAM!", emoji, 10 }, { "OOPS!", empty, -5 } }) do
      it("ignores a click on " .. case[1] .. ", which lasts no longer for it", function()
        local target = case[2]()
        click(target)
        click(target)
        g:step(28)
        click(target)
        assert.equal(case[3], score())
        assert.equal("hidden", state(target))
      end)
    end

    it("still takes 5 for an empty square while BAM! shows on another", function()
      click(emoji())
      click(empty())
      assert.equal(5, score())
    end)

    it("lets an emoji replace OOPS!, and stay its full time", function()
      local first = emoji()
      g:step(30)
      for index = 1, 9 do
        if index ~= first then click(index) end
      end
      assert.equal(8, count("missed"))
      g:step(7)
      local second = emoji()
      assert.equal("showing", state(second))
      assert.equal(7, count("missed"))
      g:step(44)
      assert.equal("showing", state(second))
    end)

    for _, case in ipairs({
      { "a miss", function() click(empty()) end },
      { "one gets away", function() g:step(45) end },
    }) do
      it("counts hits in a row until " .. case[1], function()
        for hits = 1, 3 do
          click(emoji())
          g:step(30)
          assert.equal(hits == 3, g:sees("in a row!"))
        end
        case[2]()
        assert.falsy(g:sees("in a row!"))
      end)
    end

    it("ignores clicks off the grid and between squares", function()
      for _, point in ipairs({ { 279, 168 }, { 680, 168 }, { 344, 103 }, { 344, 504 }, { 408, 168 }, { 344, 239 } }) do
        g:click(point[1], point[2])
      end
      g:click(0, 0)
      g:click(830, 455)
      assert.equal(0, score())
      assert.equal(8, g:eval("round.tick"))
    end)

    it("takes clicks up to the very corners of the grid", function()
      g:click(280, 104)
      g:click(679, 503)
      assert.equal(2, g:eval("round.hits + round.misses"))
    end)

    it("counts the clock down in whole seconds", function()
      g:step(59)
      assert.truthy(g:sees("60"))
      g:step()
      assert.truthy(g:sees("59"))
    end)

    it("lasts exactly 60 s", function()
      g:step(3599)
      assert.equal(0, count("game_over"))
      assert.falsy(g:sees("Time's up!"))
      g:step()
      assert.equal(9, count("game_over"))
      assert.truthy(g:sees("Time's up!"))
    end)

    it("scores on the last tick of the minute, and ends even during BAM!", function()
      g:step(3598)
      click(emoji())
      g:step()
      assert.equal(10, score())
      assert.equal(9, count("game_over"))
    end)

    it("ignores clicks from the moment that time is up", function()
      g:step(3599)
      click(emoji())
      click(1)
      g:press("key:9")
      assert.equal(0, score())
      assert.equal(9, count("game_over"))
    end)

    it("follows an edit to its tuning, and keeps the score", function()
      click(emoji())
      assert(g:edit("tuning.lua", "hit_points = 10", "hit_points = 25"))
      g:step(30)
      click(emoji())
      assert.equal(35, score())
    end)
  end)
end)
