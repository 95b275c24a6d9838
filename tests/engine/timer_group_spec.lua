local NOTE = "at = {} function note() at[#at + 1] = timer.tick() end "

local function start(source) return harness.start({ files = { ["main.lua"] = NOTE .. source } }) end

describe("An exact timer", function()
  it("fires at the first tick on or after each multiple of its period", function()
    local g = start("timer.every(0.125, note, { exact = true })")
    g:step(30)
    assert.same({ 8, 15, 23, 30 }, g:eval("at"))
  end)

  it("does not drift, even with a period shorter than a tick", function()
    local g = start([[beats, drops = 0, 0
      timer.every(60 / 140, function() beats = beats + 1 end, { exact = true })
      timer.every(0.004, function() drops = drops + 1 end, { exact = true })]])
    g:wait(6)
    assert.same({ 14, 1500 }, g:eval("{ beats, drops }"))
  end)

  it("refuses a period of nothing, and an option that it does not have", function()
    assert.error_matches(function() start("timer.every(0, note, { exact = true })") end, "at least 0.001")
    assert.error_matches(function() start("timer.every(1, note, { exat = true })") end, 'did you mean "exact"')
  end)
end)

describe("A new tween", function()
  it("takes its fields from an older one, which keeps the others", function()
    local g = start("box = { x = 0, y = 0 } timer.tween(box, 1, { x = 60, y = 60 })")
    g:step(6)
    g:eval("timer.tween(box, 0.1, { x = 1 })")
    g:wait(1)
    assert.same({ x = 1, y = 60 }, g:eval("box"))
  end)

  it("is not what a save makes of a tween that a file starts", function()
    local g = start("level = 0 timer.tween(_G, 1, { level = 60 }) other = 1")
    g:step(6)
    assert(g:edit("main.lua", "other = 1", "other = 2"))
    g:wait(1)
    assert.equal(60, g:eval("level"))
  end)
end)

describe("A group of timers", function()
  local EACH = [[world, box = timer.group(), { x = 0 }
    world:after(0.2, note)
    world:tween(box, 1, { x = 60 })
    world:spawn(function() timer.wait(0.1) timer.wait(0.2) note() end)
    world:every(0.4, note) ]]

  it("keeps time as timer does, at its own speed", function()
    for speed, ticks in pairs({ [1] = { 12, 18, 24 }, [2] = { 6, 9, 12, 24 }, [0.5] = { 24 } }) do
      local g = start(EACH .. "world:speed(" .. speed .. ")")
      g:step(24)
      assert.same(ticks, g:eval("at"))
      assert.near(24 * speed, g:eval("box.x"), 1e-9)
    end
  end)

  it("stands still at speed 0 while other timers run, and then goes on from there", function()
    local g = start(EACH .. "timer.after(0.5, note)")
    g:step(10)
    g:eval("world:speed(0) box.x = -1")
    g:step(100)
    assert.same({ 0, -1 }, g:eval("{ world:speed(), box.x }"))
    g:eval("world:speed(1)")
    g:step(8)
    assert.same({ 30, 112, 118 }, g:eval("at"))
  end)

  it("fires several times in a tick when it is fast enough", function()
    local g = start("world = timer.group() world:speed(2.5) world:every(1 / 60, note)")
    g:step(2)
    assert.same({ 1, 1, 2, 2, 2 }, g:eval("at"))
  end)

  it("clears only its own, and timer.clear clears all", function()
    local g = start(EACH .. "timer.after(0.1, note) world:clear() world:after(0.2, note)")
    g:step(7)
    g:eval("timer.clear()")
    g:wait(1)
    assert.same({ { 6 }, 0 }, g:eval("{ at, box.x }"))
  end)

  it("stays paused through a save, and holds the timer that the save adds", function()
    local g = start("world = timer.group() world:every(0.1, note) -- more")
    g:step(2)
    g:eval("world:speed(0)")
    assert(g:edit("main.lua", "-- more", "world:after(0.05, note)"))
    g:step(8)
    g:eval("world:speed(1)")
    g:step(4)
    assert.same({ 13, 14 }, g:eval("at"))
  end)

  it("takes a timer that a save moves to it", function()
    local g = start("a, b = timer.group(), timer.group() b:speed(0) a:every(0.1, note)")
    assert(g:edit("main.lua", "a:every", "b:every"))
    g:wait(0.5)
    assert.same({}, g:eval("at"))
  end)

  it("explains a call with a dot, and a speed below 0", function()
    local g = start("world = timer.group()")
    assert.error_matches(function() g:eval("world.after(1, note)") end, "group:after: bad self.*with a colon")
    assert.error_matches(function() g:eval("world:speed(-1)") end, "group:speed.*from 0 to 1000")
  end)
end)
