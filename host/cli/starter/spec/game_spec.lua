-- Run these with `hotcart test`. They play the game with no window, much faster than you could.
describe("Star Catcher", function()
  local g

  before_each(function()
    g = harness.start()
    assert.truthy(g:sees("Star Catcher"))
    g:press("confirm")
  end)

  it("moves the basket while a key is held", function()
    local before = g:eval("basket.x")
    g:hold("key:left")
    g:wait(0.5)
    assert.near(before - g:eval("tuning.basket_speed") / 2, g:eval("basket.x"), 1)
  end)

  it("scores for a star that lands in the basket", function()
    g:wait_for("#stars == 1", 1)
    g:eval("stars[1].x = basket.x")
    g:wait_for("score == 1", 10)
    assert.same({ "catch" }, g:heard())
    assert.truthy(g:sees("Score 1"))
  end)

  it("ends when the lives run out, and saves the best score", function()
    g:eval("score = 7")
    g:wait_for("phase == 'over'", 120)
    assert.truthy(g:sees("Game over"))
    assert.equal(g:eval("score"), g:saved().best)
  end)
end)
