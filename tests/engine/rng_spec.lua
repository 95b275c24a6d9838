local support = require("support")
local start, error_of = support.start, support.error_of

describe("rng", function()
  local g
  before_each(function() g = start("") end)

  it(
    "is seeded again by what math.randomseed returns",
    function()
      assert.is_true(
        g:eval("local a, b = math.randomseed(7.5) local n = rng.float() math.randomseed(a, b) return n == rng.float()")
      )
    end
  )

  it("gives every order of a shuffle about as often", function()
    local counts = g:eval([[
      local counts = {}
      for _ = 1, 6000 do
        local order = table.concat(rng.shuffle({ 1, 2, 3 }))
        counts[order] = (counts[order] or 0) + 1
      end
      return counts]])
    for _, order in ipairs({ "123", "132", "213", "231", "312", "321" }) do
      assert.near(1000, counts[order], 120)
    end
  end)

  it("keeps to its ranges, ends included", function()
    local seen, hits, low, high = g:eval([[
      local seen, hits, low, high = {}, 0, 9, 0
      for _ = 1, 2000 do
        seen[rng.int(-1, 1)], seen[rng.pick({ "a", "b" })] = true, true
        hits = hits + (rng.chance(0.25) and 1 or 0)
        local x = rng.float(2, 3)
        low, high = math.min(low, x), math.max(high, x)
      end
      return seen, hits, low, high]])
    assert.same({ [-1] = true, [0] = true, true, a = true, b = true }, seen)
    assert.near(500, hits, 70)
    assert.is_true(low >= 2 and low < 2.01 and high < 3 and high > 2.99)
    assert.equal("integer", g:eval("math.type(rng.int(math.mininteger, math.maxinteger))"))
  end)

  it("shares the game's stream with math.random, and not with a stream of its own", function()
    local twin = start("")
    g:eval("rng.new(5):shuffle({ 1, 2, 3 })")
    assert.equal(twin:eval("math.random(1, 1000000)"), g:eval("rng.int(1, 1000000)"))
    assert.is_true(g:eval("rng.new(5):float() == rng.new(5):float() and rng.new(5):float() ~= rng.new(6):float()"))
  end)

  it("draws the same frame however often it is drawn, and another on the next tick", function()
    g = start("function _draw() gfx.clear(rng.int(0, 0xffffff)) end")
    local first = g:pixel(0, 0)
    g:eval("rng.float()")
    assert.equal(first, g:pixel(0, 0))
    g:step()
    assert.not_equal(first, g:pixel(0, 0))
  end)

  it("makes noise that is smooth and uses its range", function()
    local low, high, jump = g:eval([[
      local low, high, jump = 1, 0, 0
      for i = 1, 5000 do
        local here = rng.noise(i / 50, 3.3)
        low, high = math.min(low, here), math.max(high, here)
        jump = math.max(jump, math.abs(here - rng.noise((i + 1) / 50, 3.3)))
      end
      return low, high, jump]])
    assert.is_true(low >= 0 and low < 0.2 and high > 0.8 and high <= 1 and jump < 0.06)
  end)

  it("explains an empty range or list", function()
    assert.matches("rng%.int: bad argument #2 %(hi%): expected at least 5, got 1", error_of(g.eval, g, "rng.int(5, 1)"))
    assert.matches("rng%.pick: .*the list is empty", error_of(g.eval, g, "rng.pick({})"))
  end)
end)

describe("game.option", function()
  it("converts to the type of the default", function()
    local g = start("", { set = { lives = "5", speed = "2", god = "on", name = "7" } })
    local code = "{ game.option('lives', 3), math.type(game.option('speed', 0.5)), game.option('god', false), "
    assert.same({ 5, "float", true, "7", 9 }, g:eval(code .. "game.option('name'), game.option('absent', 9) }"))
    assert.matches("%-%-set god=on should be a number", error_of(g.eval, g, "game.option('god', 1)"))
  end)
end)
