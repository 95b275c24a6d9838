local support = require("support")
local start, comment = support.start, support.comment

describe("a host call made as a file loads", function()
  it("keeps its result when a comment splits its line", function()
    local g = start("dice = { rng.int(1, 1000),\n  rng.int(1, 1000),\n}")
    local before = g:eval("dice")
    assert(g:edit("main.lua", "{ ", "{ -- two dice\n  "))
    assert.same(before, g:eval("dice"))
  end)

  it("keeps a timer with the name that holds it", function()
    local g = start([[
      n = 0
      local function adding(step) return timer.every(0, function() n = n + step end) end
      A = adding(1) B = adding(2)
      function _init() A:cancel() end]])
    assert(g:edit("main.lua", "A = adding(1) B = adding(2)", "A = adding(2) B = adding(3)"))
    g:step()
    g:eval("B:cancel()")
    g:step()
    assert.equal(3, g:eval("n"))
  end)

  it("keeps each of the timers that one helper makes with what it was made for", function()
    local g = start([[
      local a, b, c = { n = 0 }, { n = 0 }, { n = 0 }
      local function patrol(guard) timer.spawn(function() while true do timer.wait(0) guard.n = guard.n + 1 end end) end
      patrol(a) patrol(b)
      fired = ""
      local function later(word) timer.after(0, function() fired = fired .. word end) end
      later("x")]])
    g:step(5)
    assert(g:edit("main.lua", "patrol(a) patrol(b)", "patrol(b) patrol(c)"))
    assert(g:edit("main.lua", 'later("x")', 'later("y") later("x")'))
    g:step(2)
    assert.same({ 5, 7, 2, "xy" }, g:eval("{ a.n, b.n, c.n, fired }"))
  end)

  it("gives the same result at a reload, and no effect repeats", function()
    local g = start(
      [[
      local best, began, roll, name = save.load().best, timer.now(), math.random(1e6), tostring({})
      local stored = save.load()
      audio.play(audio.synth({ name = "jingle" }))
      print("hello")
      function _update() save.store({ best = 99 }) end]],
      { save = { best = 4 } }
    )
    g:step(30)
    local before = g:eval("{ best, began, roll, name, stored }")
    assert.same({ { "jingle" }, { "hello" } }, { g:heard(), g:output() })
    comment(g, "local best")
    assert.same(before, g:eval("{ best, began, roll, name, stored }"))
    assert.same({ {}, {} }, { g:heard(), g:output() })
  end)

  it("takes effect if it is new or edited", function()
    local g = start("print('one') stars = {} for i = 1, 2 do stars[i] = rng.int(1, 1e9) end")
    local stars = g:eval("stars")
    g:output()
    assert(g:edit("main.lua", "('one') stars = {} for i = 1, 2", "('two') stars = {} for i = 1, 3"))
    assert.same({ "two" }, g:output())
    assert.same({ stars[1], stars[2], 3 }, g:eval("{ stars[1], stars[2], #stars }"))
  end)

  it("keeps a stream where it was, unless its seed is edited", function()
    local g =
      start("local dice = rng.new(1) first = dice:int(1, 1e9) function _init() held = dice dice:int(1, 1e9) end")
    comment(g, "local dice")
    local third = "local r = rng.new(1) r:int(1, 1e9) r:int(1, 1e9) return r:int(1, 1e9)"
    assert.equal(g:eval(third), g:eval("dice:int(1, 1e9)"))
    assert(g:edit("main.lua", "new(1)", "new(2)"))
    assert.is_true(g:eval("held == dice and first == rng.new(2):int(1, 1e9)"))
  end)

  describe("that paints a canvas", function()
    local g
    before_each(
      function()
        g = start([[
        local paper = gfx.canvas(8, 8)
        gfx.target(paper) gfx.rect_fill(0, 0, 2, 2, 0xff0000) gfx.target()
        function _init() held = paper gfx.target(paper) gfx.pixel(5, 5, 0x00ff00) end
        function _draw() gfx.draw(held, 0, 0) end]])
      end
    )

    it("leaves what play painted", function()
      comment(g, "local paper")
      assert.same({ 0xff0000, 0x00ff00 }, { g:pixel(0, 0), g:pixel(5, 5) })
    end)

    it("paints it afresh when edited", function()
      assert(g:edit("main.lua", "(0, 0, 2, 2", "(2, 2, 2, 2"))
      assert.same({ 0, 0xff0000 }, { g:pixel(0, 0), g:pixel(2, 2) })
    end)
  end)

  it("replaces an edited sprite wherever it is held", function()
    local g = start([[
      local dot = gfx.sprite({ "x" }, { x = 0xff0000 })
      function _init() hero = { look = dot } end
      function _draw() gfx.draw(hero.look, 0, 0) end]])
    assert(g:edit("main.lua", "0xff0000", "0x0000ff"))
    assert.equal(0x0000ff, g:pixel(0, 0))
  end)

  it("changes the music, and stops a loop that is deleted", function()
    local g = start([[
      local a, b = audio.synth({ name = "a" }), audio.synth({ name = "b" })
      audio.play(audio.synth({ name = "hum" }), { loop = true })
      audio.music(a)]])
    g:wait(1)
    assert(g:edit("main.lua", "music(a)", "music(b)"))
    assert(g:edit("main.lua", "audio.play", "-- audio.play"))
    g:wait(2)
    assert.same({ "b" }, g:playing())
  end)

  describe("that makes a timer", function()
    local g
    before_each(function()
      g = start([[
        local n = 0
        local beat = timer.every(1, function() n = n + 1 end)
        function _init() held = beat timer.after(5, function() late = true end) end]])
      g:wait(1.5)
    end)

    it("keeps one timer, in phase, with the new code", function()
      assert(g:edit("main.lua", "n + 1", "n + 10"))
      g:step(29)
      assert.equal(1, g:eval("n"))
      g:step()
      assert.equal(11, g:eval("n"))
    end)

    it("starts again with an edited period, under the handle that the game holds", function()
      assert(g:edit("main.lua", "every(1,", "every(2,"))
      g:step(119)
      assert.equal(1, g:eval("n"))
      g:step()
      g:eval("held:cancel()")
      g:wait(4)
      assert.equal(2, g:eval("n"))
    end)

    it("stops when it is deleted", function()
      assert(g:edit("main.lua", "= timer.every", "-- timer.every"))
      g:wait(3)
      assert.equal(1, g:eval("n"))
    end)

    it("stays cancelled", function()
      g:eval("beat:cancel()")
      comment(g, "local n")
      g:wait(3)
      assert.equal(1, g:eval("n"))
    end)

    it("leaves the timers of play alone, even with timer.clear", function()
      assert(g:edit("main.lua", "local n", "timer.clear() local n"))
      g:wait(4)
      assert.is_true(g:eval("late"))
    end)
  end)

  it("keeps a task and a tween going, and starts a new task once, on the game's own state", function()
    local g = start([[
      local steps, box = 0, { x = 0 }
      timer.tween(box, 1, { x = 60 })
      timer.spawn(function() while true do steps = steps + 1 timer.wait(0.5) end end)]])
    g:step(30)
    assert(
      g:edit("main.lua", "timer.spawn", "timer.spawn(function() timer.wait(0) steps = steps + 100 end)\ntimer.spawn")
    )
    g:step(15)
    assert.same({ 102, 45 }, g:eval("{ steps, box.x }"))
  end)
end)
