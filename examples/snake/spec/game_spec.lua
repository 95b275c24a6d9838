describe("Snake", function()
  local g

  before_each(function()
    g = harness.start()
    assert.truthy(g:sees("Snake"))
    g:press("confirm")
  end)

  it("grows and scores when it eats", function()
    g:wait_for("round.score > 0")
    assert.equal(6, g:eval("#round.body"))
    assert.same({ "bite" }, g:heard())
    assert.truthy(g:sees("Score 10"))
  end)

  it("steers with a pad, but never backwards", function()
    g:press("pad:left")
    g:press("pad:up")
    g:wait(0.5)
    assert.same({ x = 0, y = -1 }, g:eval("round.heading"))
  end)

  it("ends when it bites itself, keeps the best score and plays again", function()
    g:wait_for("round.score > 0")
    for _, key in ipairs({ "key:up", "key:left", "key:down" }) do
      g:press(key)
      g:wait_for("#round.turns == 0")
    end
    assert.truthy(g:sees("Game over"))
    assert.same({ best = 10 }, g:saved())
    g:press("confirm")
    assert.truthy(g:sees("Score 0") and g:sees("Best 10"))
  end)
end)
