local support = require("support")
local start, error_of = support.start, support.error_of

describe("timer", function()
  it("rounds to the nearest tick, and waits at least one", function()
    local g = start([[
      at = {}
      for i, seconds in ipairs({ -1, 0, 0.024, 0.026, 1 }) do
        timer.after(seconds, function() at[i] = timer.tick() end)
      end
      timer.after(math.huge, error)]])
    g:wait(2)
    assert.same({ 1, 1, 1, 2, 60 }, g:eval("at"))
    assert.equal(2, g:eval("timer.now()"))
  end)

  it("runs what is due in order of creation, and then _update", function()
    local g = start([[
      log = ""
      local function say(word) return function() log = log .. word end end
      timer.every(1 / 60, say("a"))
      timer.spawn(function() timer.wait(2 / 60) say("b")() end)
      timer.after(2 / 60, say("c"))
      _update = say(".")]])
    g:step(3)
    assert.equal("a.abc.a.", g:eval("log"))
  end)

  it("cancels from outside, from inside, and all at once", function()
    local g = start([[
      n = 0
      local function count() n = n + 1 end
      timer.after(0, count):cancel()
      local once once = timer.every(0, function() count() once:cancel() end)
      local task task = timer.spawn(function() timer.wait(0) task:cancel() timer.wait(0) count() end)
      timer.after(1, count)
      timer.after(0.5, timer.clear)]])
    g:wait(2)
    assert.equal(1, g:eval("n"))
  end)

  it(
    "runs a task at once, up to its first wait",
    function() assert.equal(1, start("timer.spawn(function() n = 1 timer.wait(1) n = 2 end)"):eval("n")) end
  )

  it("refuses to wait outside a task", function()
    local g = start("function _update()\ntimer.wait(1) end")
    assert.matches("main%.lua:2: timer%.wait: only a task can wait", error_of(g.step, g))
  end)

  it("names the line of an error in a task", function()
    local g = start("timer.spawn(function()\ntimer.wait(0)\nlocal x = nil + 1 end)")
    assert.matches("main%.lua:3: attempt to perform arithmetic", error_of(g.step, g))
  end)

  it("tweens a step each tick, and ends exactly on the goal", function()
    local g = start("box = { x = 0, y = 0.1 } timer.tween(box, 1, { x = 120, y = 0.7 })")
    g:step(15)
    assert.equal(30, g:eval("box.x"))
    g:step(45)
    assert.same({ x = 120, y = 0.7 }, g:eval("box"))
  end)

  it("has eases that move without a jump, slow at the end that they name", function()
    for _, curve in ipairs({ "quad", "cubic", "sine", "back", "bounce", "elastic" }) do
      local g = start(([[
        path = {}
        for _, way in ipairs({ "in", "out", "in_out" }) do
          local box = { x = 0 }
          path[way] = { [0] = 0 }
          timer.tween(box, 4, { x = 1 }, "%s_" .. way)
          timer.every(0, function() table.insert(path[way], box.x) end)
        end]]):format(curve))
      g:wait(4)
      local path = g:eval("path")
      for _, points in pairs(path) do
        for tick = 1, 240 do
          assert.near(points[tick - 1], points[tick], 0.1)
        end
      end
      assert.is_true(path["in"][60] < 0.2 and path.out[180] > 0.8)
      assert.near(0.5, path.in_out[120], 1e-9)
    end
  end)

  it("explains a bad tween", function()
    local g = start("")
    assert.matches(
      "table%.y%): expected a number, got nil",
      error_of(g.eval, g, "timer.tween({ x = 0 }, 1, { y = 1 })")
    )
    assert.matches('did you mean "quad_out"', error_of(g.eval, g, "timer.tween({}, 1, {}, 'quadout')"))
  end)
end)
