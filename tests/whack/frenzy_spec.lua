describe("Whack-Emoji's Frenzy", function()
  local g

  local function score() return g:eval("round.score") end
  local function wait_for_emoji() g:wait_for("round.squares[round.emoji].state == 'showing'") end

  ---Hits the next emoji, and returns what that scored.
  local function hit()
    wait_for_emoji()
    local before = score()
    g:press("key:" .. g:eval("round.emoji"))
    return score() - before
  end

  local function hits(count)
    for _ = 1, count do
      hit()
    end
  end

  ---Lets the next emoji get away, and returns the ticks that it stayed.
  local function stay()
    wait_for_emoji()
    local since, escapes = g:eval("round.squares[round.emoji].since, round.escapes")
    g:wait_for("round.escapes > " .. escapes)
    return g:eval("round.tick") - since
  end

  before_each(function()
    g = harness.start(nil, { save = { best = 300 } })
    g:press("down")
    g:press("confirm")
    assert.truthy(g:sees("Mode: Frenzy"))
    g:press("up")
    g:press("confirm")
  end)

  it("speeds up with each hit, to a limit", function()
    assert.equal(53, stay())
    hits(15)
    assert.equal(45, stay())
    hits(70)
    assert.equal(28, stay())
  end)

  it("adds one to the multiplier for every five in a row, up to five", function()
    for number = 0, 29 do
      assert.equal(10 * math.min(5, 1 + number // 5), hit())
    end
    local _, chimes = table.concat(g:heard(), " "):gsub("multiplier", "")
    assert.equal(4, chimes)
  end)

  it("ends the streak at a miss, or when one gets away", function()
    hits(5)
    stay()
    assert.equal(10, hit())
    hits(5)
    g:step(10)
    g:press("key:" .. g:eval("round.emoji") % 9 + 1)
    assert.equal(10, hit())
  end)

  it("has a best of its own", function()
    hits(6)
    g:wait_for("round.phase == 'over'", 60)
    assert.same({ best = 300, best_frenzy = 70 }, g:saved())
    g:click("Mode: Frenzy")
    assert.truthy(g:sees("300"))
    assert.truthy(g:sees("Start Game"))
  end)

  it("looks right", function()
    hits(12)
    g:step(8)
    assert(g:matches("frenzy"))
  end)
end)
