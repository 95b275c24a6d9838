local support = require("support")

local function start(files, options)
  options = options or {}
  options.live = true
  return support.start(files, options)
end

local WALK = [[
local STEP = 1
x, rolls = 0, {}
local ink = gfx.canvas(2, 2)
timer.every(0.1, function() rolls[#rolls + 1] = rng.int(1, 1e6) end)
function _update()
  if input.held("right") then x = x + STEP end
  if input.pressed("confirm") then
    print("stored " .. x)
    save.store({ x = x })
    gfx.target(ink) gfx.clear("white") gfx.target()
  end
end
function _draw() gfx.draw(ink, 0, 0) end
]]

describe("Rewinding", function()
  local g
  before_each(function()
    g = start(WALK)
    g:hold("right")
    g:step(20)
    g:press("confirm")
    g:release()
    g:step(9)
  end)

  it("puts back variables, luck, canvases, the save and the controls, and prints nothing again", function()
    local rolls = g:eval("rolls")
    g:output()
    g:rewind(25)
    assert.same({}, g:output())
    g:rewind(10)
    assert.same({ 10, 10, 0, {} }, { g:tick(), g:eval("x"), g:pixel(0, 0), g:saved() })
    g:step(5)
    g:release("right")
    g:step(15)
    assert.same({ 15, rolls }, g:eval("{ x, rolls }"))
  end)

  it("keeps the console lines up to that tick, and every edit", function()
    g:eval("x = x + 100")
    g:step(2)
    g:eval("x = x + 1000")
    assert(g:edit("main.lua", "STEP = 1", "STEP = 2"))
    g:rewind(31)
    g:press("right")
    assert.equal(123, g:eval("x"))
    g:rewind(0)
    g:step()
    assert.same({ 0, 2 }, g:eval("{ x, STEP }"))
  end)

  it("says why it cannot", function()
    assert.matches("cannot go back to tick 31: the last whole tick is 30", support.error_of(g.rewind, g, 31))
    g = support.start(WALK)
    assert.matches("start it with `live = true`", support.error_of(g.rewind, g, 0))
  end)
end)

it("The past reads a file as it then was", function()
  local g = start({
    ["main.lua"] = "function _update() if timer.tick() == 3 then word = data.text('word.txt') end end",
    ["word.txt"] = "old",
  })
  g:step(6)
  assert(g:write("word.txt", "new"))
  g:rewind(4)
  assert.same({ "old", "new" }, g:eval("{ word, data.text('word.txt') }"))
end)

describe("A fix after an error", function()
  local SHOP = [[
    gold, swords = 10, 0
    function buy() gold = gold - 3 swords = swords + nil end
    function _update() if input.pressed("confirm") then buy() end end
  ]]

  it("plays the failed tick again from its start, however many tries it takes", function()
    local g = start(SHOP)
    g:step(4)
    assert.has_error(function() g:press("confirm") end)
    assert.is_false(g:edit("main.lua", "+ nil", "+ + 1"))
    assert.same({ 7, 5 }, { g:eval("gold"), g:tick() })
    assert(g:edit("main.lua", "+ + 1", "+ true"))
    assert.matches("boolean", support.error_of(g.step, g))
    assert(g:edit("main.lua", "+ true", "+ 1"))
    assert.same({ 7, 1, 5 }, g:eval("{ gold, swords, timer.tick() }"))
  end)

  it("goes on from where it stopped in a game that is not live", function()
    local g = support.start(SHOP)
    assert.has_error(function() g:press("confirm") end)
    assert(g:edit("main.lua", "+ nil", "+ 1"))
    assert.same({ 7, 0 }, g:eval("{ gold, swords }"))
  end)
end)

describe("Catching up", function()
  it("gives the game as if it had always had this code, in silence, and can be undone straight after", function()
    local g = start(WALK)
    g:hold("right")
    g:step(10)
    g:press("confirm")
    g:eval("x = x + 100")
    local rolls = g:eval("rolls")
    assert(g:edit("main.lua", "STEP = 1", "STEP = 3"))
    g:output()
    g:catch_up()
    assert.same({ 133, rolls, {} }, { g:eval("x"), g:eval("rolls"), g:output() })
    g:step()
    assert.equal(136, g:eval("x"))
    g:catch_up()
    assert.same({ 111, 11 }, { g:eval("x"), g:tick() })
  end)

  it("keeps what the player has saved, and adds what only the new code stores", function()
    local g = start(WALK, { save = { x = -1 } })
    g:hold("right")
    g:step(10)
    g:press("confirm")
    assert(g:edit("main.lua", "{ x = x }", "{ x = 0, first = save.load().x }"))
    g:catch_up()
    g:step(2)
    g:rewind(12)
    assert.same({ x = 11, first = -1 }, g:saved())
  end)

  it("changes nothing if the new code fails on the way", function()
    local g = start(WALK)
    g:step(10)
    assert(g:edit("main.lua", "function _update()", "function _update() assert(timer.tick() ~= 4, 'too early')"))
    assert.matches("too early", support.error_of(g.catch_up, g))
    g:step()
    assert.equal(11, g:tick())
  end)

  describe("by itself", function()
    local CAVE = [[
      timer.spawn(function()
        timer.wait(0)
        room = "cave"
        timer.wait(100)
      end)
      function _update() end
      function _draw() end
    ]]
    local g
    before_each(function()
      g = start(CAVE)
      g:step(5)
      assert(g:edit("main.lua", 'room = "cave"', 'room, torch = "cave", { fuel = 50 }'))
      assert.matches("Shift+F5", g:reloaded(), 1, true)
    end)

    it("gets past an error in a tick", function()
      assert(g:edit("main.lua", "_update()", "_update() torch.fuel = torch.fuel - 1"))
      g:step()
      assert.same({ 44, 6 }, g:eval("{ torch.fuel, timer.tick() }"))
    end)

    it("gets past an error in drawing", function()
      assert(g:edit("main.lua", "_draw()", "_draw() gfx.text(torch.fuel, 0, 0, 'white')"))
      assert.is_true(g:sees("50"))
    end)

    it("leaves an error that it does not mend, which a fix then resumes from", function()
      assert(g:edit("main.lua", "_update()", "_update() n = (n or 0) + 1 oops()"))
      assert.matches("oops", support.error_of(g.step, g))
      assert(g:edit("main.lua", "oops()", ""))
      assert.same({ 1, 6 }, g:eval("{ n, timer.tick() }"))
    end)
  end)
end)
