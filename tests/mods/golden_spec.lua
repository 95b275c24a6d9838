describe("The golden mod", function()
  local g

  local function face() return g:eval("round.squares[round.emoji].face") end
  local function hit() g:press("key:" .. g:eval("round.emoji")) end
  local function wait_for(golden)
    g:wait_for(function() return (face() == "golden") == golden end, 50)
  end

  before_each(function()
    g = harness.start("whack", { mods = { "scripts/mods/golden" } })
    g:click("Start Game")
  end)

  it("makes a crowned emoji worth 50, and announces it", function()
    wait_for(true)
    local heard = g:heard()
    assert.equal("shimmer", heard[#heard])
    hit()
    assert.equal(50, g:eval("round.score"))
    assert.truthy(g:sees("+50"))
  end)

  it("leaves the others worth 10", function()
    wait_for(false)
    hit()
    assert.equal(10, g:eval("round.score"))
  end)

  it("crowns about 15 in 100", function()
    local crowned = g:eval([[
      local count = 0
      for _ = 1, 2000 do
        if require("rules").pick_face() == "golden" then count = count + 1 end
      end
      return count
    ]])
    assert.near(300, crowned, 60)
  end)

  it("is applied once, however often the game reloads", function()
    assert(g:edit("tuning.lua", "hit_points = 10", "hit_points = 11"))
    assert(g:edit("rules.lua", "-- The game itself.", "-- The game."))
    wait_for(false)
    g:heard()
    wait_for(true)
    local _, shimmers = table.concat(g:heard(), " "):gsub("shimmer", "")
    assert.equal(1, shimmers)
  end)

  it("brings its own art", function()
    wait_for(true)
    g:step(15)
    assert(g:matches("crowned"))
  end)
end)
