local support = require("support")

describe("reloading with mods", function()
  local GAME = [[
    do
      local count = 0
      function _update() count = count + 1 total = count end
    end]]
  local g
  before_each(function()
    g = harness.start(
      "fixtures/plain",
      { files = { ["main.lua"] = GAME }, mods = { "fixtures/wrapper", "fixtures/second" } }
    )
    g:step(5)
  end)

  it("takes a plain mod.lua for the last mod's", function()
    assert(g:write("mod.lua", "MARK = 1"))
    assert(g:edit("mod.lua", "1", "2"))
    assert.matches("second/mod.lua", g:reloaded())
    assert.equal(2, g:eval("MARK"))
  end)

  it("keeps a mod's locals apart from the game's as it starts and stops wrapping _update", function()
    assert(g:edit("wrapper/mod.lua", "function _draw", "_update = wrapped function _draw"))
    g:step(2)
    assert.same({ 7, true }, { g:eval("total"), g:sees("mod 102") })
    assert(g:edit("wrapper/mod.lua", "_update = wrapped ", ""))
    g:step(2)
    assert.same({ 9, true }, { g:eval("total"), g:sees("mod 102") })
  end)

  it("applies each mod exactly once, however often the game is saved", function()
    for _ = 1, 3 do
      assert(g:edit("main.lua", "count + 1", "count + 1 + 10"))
    end
    g:output()
    g:step()
    assert.same({ 36, { "second" } }, { g:eval("total"), g:output() })
  end)

  it("names the mod in an error", function()
    assert.matches("second/mod%.lua:1", select(2, g:edit("second/mod.lua", "= _update", "= = _update")))
    assert(g:edit("second/mod.lua", "= = _update", "= nil"))
    assert.matches("second/mod%.lua:3", support.error_of(g.step, g))
  end)
end)
