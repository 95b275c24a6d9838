-- To make the README's animation again:
--   hotcart test examples/live-edit/demo_spec.lua --update
--   hotcart replay examples/live-edit/demo.replay --headless --gif docs/images/live-edit.gif
it("keeps the score and the clock through three saves", function()
  local g = harness.start("whack", { mods = { "examples/live-edit" }, seed = 3 })
  local function hit_twice()
    for _ = 1, 2 do
      g:wait(0.45)
      g:press("key:" .. g:eval("round.emoji"))
      g:wait(0.5)
    end
  end
  g:click("Start Game")
  hit_twice()
  for _, edit in ipairs({ { "= 10", "= 500" }, { "#24103f", "darkgreen" }, { '"grin"', '"cool", "imp"' } }) do
    assert(g:edit("tweaks.lua", edit[1], edit[2]))
    hit_twice()
  end
  assert.equal(2 * 10 + 6 * 500, g:eval("round.score"))
  assert.is_true(g:sees("53"))
  assert(g:matches_replay("demo"))
end)
