local function start(source, options)
  options = options or {}
  options.files = options.files or {}
  options.files["main.lua"] = source
  return harness.start(options)
end

local function refuses(text, call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok)
  assert.matches(text, message, 1, true)
end

describe("the harness", function()
  it("starts a game with its seed, options and save", function()
    local source = "roll, level, best = rng.int(1, 1e9), game.option('level', 1), save.load().best"
    local g = start(source, { seed = 5, set = { level = 3 }, save = { best = 9 } })
    assert.same({ 3, 9 }, { g:eval("level, best") })
    assert.equal(g:eval("roll"), start(source, { seed = 5 }):eval("roll"))
    assert.not_equal(g:eval("roll"), start(source):eval("roll"))
  end)

  it("saves several files at once", function()
    local g = start("function name() return 'old' end", { live = true })
    assert(g:write({ ["main.lua"] = "name = require('name')", ["name.lua"] = "return function() return 'new' end" }))
    assert.equal("new", g:eval("name()"))
    refuses('files["main.lua"] must be a string', g.write, g, { ["main.lua"] = 1 })
    refuses("live must be true or false", start, "", { live = "yes" })
  end)

  it("waits in whole ticks", function()
    local g = start("")
    g:wait(0.5)
    g:wait(0)
    g:step(0)
    assert.equal(31, g:tick())
  end)

  it("waits for a condition no longer than it must, and gives its value", function()
    local g = start("n = 0 function _update() n = n + 1 end")
    assert.equal(5, g:wait_for("n >= 5 and n", 1))
    assert.equal(5, g:wait_for(function() return g:eval("n") end, 1))
    refuses("timed out", g.wait_for, g, "n < 0", 0.5)
    refuses("timed out", g.wait_for, g, function() end, 0.5)
    assert.equal(65, g:tick())
  end)

  it("clicks an exact label first, and then the last that contains the text", function()
    local g = start([[
      function _draw()
        for row, text in ipairs({ "Play", "Play again", "Try again" }) do gfx.text(text, 0, row * 100, "white") end
      end
    ]])
    local function row_of(label)
      g:click(label)
      return select(2, g:eval("input.mouse()")) // 100
    end
    assert.same({ 1, 3 }, { row_of("Play"), row_of("again") })
    refuses('no "Paly" on the screen (did you mean "Play"?)', g.click, g, "Paly")
  end)

  it("draws the same picture and canvases whether or not it has looked for text first", function()
    local g = start([[
      canvas = gfx.canvas(4, 4)
      function _draw()
        gfx.target(canvas) gfx.clear("red") gfx.text("on the canvas", 0, 2, "white") gfx.target()
        gfx.draw(canvas, 10, 10)
        gfx.text("shown", 50, 50, "white")
        gfx.clip(0, 0, 20, 20)
        gfx.text("clipped", 50, 90, "white")
      end
    ]])
    local labels = g:labels()
    assert.same({ 1, "shown", 255 }, { #labels, labels[1].text, (g:eval("canvas:get(0, 0)")) })
    assert.equal(0xff0000, g:pixel(10, 10))
    assert.same(labels, g:labels())
  end)

  it("gives sounds and lines once each", function()
    local g = start("function _init() audio.play(audio.synth({ name = 'beep' })) print('a', 1) warn('b') end")
    assert.same({ { "beep" }, { "beep" }, { "a\t1", "b" } }, { g:heard(), g:playing(), g:output() })
    assert.same({ {}, {} }, { g:heard(), g:output() })
  end)

  it("checks _invariant after each tick", function()
    local g = start("function _invariant() return timer.tick() ~= 7, 'unlucky' end")
    refuses("unlucky", g.step, g, 20)
    assert.equal(7, g:tick())
  end)

  it("names what _draw changes", function()
    local g = start("local frames = 0 function _draw() frames = frames + 1 end")
    refuses("frames", g.draw, g)
  end)

  it("restarts when the game asks, keeping the save and the edits", function()
    local g = start([[
      starts, word = (save.load().starts or 0) + 1, "old"
      function _init() save.store({ starts = starts }) end
      function _update() if input.pressed("confirm") then game.restart() end end
    ]])
    assert(g:edit("main.lua", '"old"', '"new"'))
    g:step(5)
    g:press("confirm")
    g:step()
    assert.same({ 2, "new", 1 }, { g:eval("starts, word, timer.tick()") })
    assert.same({ starts = 2 }, g:saved())
  end)

  it("stops when the game quits", function()
    local g = start("timer.after(1, game.quit)")
    assert.is_false(g:has_quit())
    g:wait(5)
    assert.same({ true, 60 }, { g:has_quit(), g:tick() })
    refuses("the game quit at tick 60", g.step, g)
  end)

  it("edits the running text again after an edit that failed to load", function()
    local g = start("word = 'old'")
    assert.is_false(g:edit("main.lua", "'old'", "'old"))
    assert(g:edit("main.lua", "'old'", "'new'"))
    assert.equal("new", g:eval("word"))
  end)

  it("keeps an edit that failed to load when another line is edited", function()
    local g = harness.start({ files = { ["main.lua"] = "A = 1\nB = 2" } })
    assert.is_false(g:edit("main.lua", "A = 1", "A = = 5"))
    assert.is_false(g:edit("main.lua", "B = 2", "B = 3"))
    assert(g:edit("main.lua", "= =", "="))
    assert.same({ 5, 3 }, g:eval("{ A, B }"))
  end)

  it("can mend an edit that failed to load", function()
    local g = start("word = 'old'")
    assert.is_false(g:edit("main.lua", "'old'", "'new' oops"))
    assert.is_nil(g:reloaded())
    assert(g:edit("main.lua", " oops", ""))
    assert.matches("^reloaded main.lua.*word", g:reloaded())
    assert.equal("new", g:eval("word"))
  end)

  it("explains its own misuse", function()
    local g = start("")
    refuses('did you mean "seed"', harness.start, { sead = 1 })
    refuses("name a game", harness.start)
    refuses("main.lua:1", start, "x = = 1")
    refuses("with a colon", g.step, 3)
    refuses("ticks must be 0 or more, not -1", g.step, g, -1)
    refuses("seconds must be a finite number", g.wait, g, 0 / 0)
    refuses('did you mean "confirm"', g.press, g, "confrim")
    refuses("players are 1 to 4", g.hold, g, "left", 0)
    refuses("from -1 to 1", g.axis, g, "left_x", 2)
    refuses("off the screen, which is 640 x 360", g.pixel, g, 640, 0)
    refuses('"absent" does not occur in', g.edit, g, "main.lua", "absent", "")
    refuses("cannot name a golden", g.matches, g, "../up")
  end)
end)
