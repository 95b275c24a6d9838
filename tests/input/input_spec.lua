local function start(source, manifest)
  return harness.start({ files = { ["main.lua"] = source or "", ["game.toml"] = manifest } })
end

-- The state of a control in the last tick, as "pressed held released" with the false ones left out.
local function state(g, control, player)
  local words = {}
  for _, query in ipairs({ "pressed", "held", "released" }) do
    if g:eval(("input.%s(%q, %s)"):format(query, control, player)) then words[#words + 1] = query end
  end
  return table.concat(words, " ")
end

describe("input", function()
  local g
  before_each(function() g = start() end)

  it("sees a tap as pressed, held and released in one tick", function()
    g:press("key:space")
    assert.equal("pressed held released", state(g, "key:space"))
    assert.equal("pressed held released", state(g, "confirm"))
    g:step()
    assert.equal("", state(g, "confirm"))
  end)

  it("sees a long hold as one press and one release", function()
    g:hold("pad:south")
    assert.equal("", state(g, "confirm"))
    g:step()
    assert.equal("pressed held", state(g, "confirm"))
    g:send("down pad:south")
    g:step()
    assert.equal("held", state(g, "confirm"))
    g:release("pad:south")
    g:step()
    assert.equal("released", state(g, "confirm"))
  end)

  it("sees taps in neighbouring ticks as separate presses", function()
    g = start("count = 0 function _update() if input.pressed('up') then count = count + 1 end end")
    for _ = 1, 3 do
      g:press("key:up")
    end
    assert.equal(3, g:eval("count"))
  end)

  it("holds an action until the last of its controls comes up", function()
    g:hold("key:left")
    g:step()
    g:hold("pad:left")
    g:release("key:right")
    g:step()
    assert.equal("held", state(g, "left"))
    g:release("key:left")
    g:step()
    assert.equal("held", state(g, "left"))
    g:release()
    g:step()
    assert.equal("released", state(g, "left"))
  end)

  it("gives typed text for one tick, and the pointer until it moves", function()
    g:type("é")
    g:type("ß")
    g:move(12.7, -3)
    g:step()
    assert.equal("éß", g:eval("input.typed()"))
    g:step()
    assert.same({ "", 12, -3 }, { g:eval("input.typed(), input.mouse()") })
  end)

  describe("from a stick", function()
    it("is exactly 0 at rest, and exact elsewhere", function()
      g:axis("left_x", 0.1)
      g:axis("right_y", -0.25)
      g:step()
      assert.same({ 0, -0.25 }, { g:eval("input.axis('left_x'), input.axis('right_y')") })
    end)

    it("presses once while it wobbles on the threshold", function()
      g = start("count = 0 function _update() if input.pressed('down') then count = count + 1 end end")
      for _, value in ipairs({ 0.49, 0.51, 0.47, 0.53, 0.4, 0.6 }) do
        g:axis("left_y", value)
        g:step()
      end
      assert.equal(1, g:eval("count"))
      g:axis("left_y", -1)
      g:step()
      assert.equal("released", state(g, "down"))
      assert.equal("pressed held", state(g, "pad:left_stick_up"))
    end)

    it("takes a trigger as an axis or as a button alike", function()
      g:hold("pad:left_trigger")
      g:axis("right_trigger", 0.8)
      g:step()
      assert.equal(1, g:eval("input.axis('left_trigger')"))
      assert.equal("pressed held", state(g, "pad:right_trigger"))
    end)
  end)

  describe("from several players", function()
    it("keeps each pad to its player, and takes any when none is named", function()
      g:hold("pad:east", 3)
      g:axis("left_x", 0.3, 1)
      g:axis("left_x", -0.4, 3)
      g:step()
      assert.same(
        { "", "pressed held", "pressed held" },
        { state(g, "cancel", 1), state(g, "cancel", 3), state(g, "cancel") }
      )
      assert.same({ 0.3, -0.4, 2 }, { g:eval("input.axis('left_x', 1), input.axis('left_x'), input.pads()") })
    end)

    it("moves a key that is given to player 2 away from player 1, and leaves both their pads", function()
      g = start("", '[player2.actions]\nleft = ["key:left"]')
      g:press("key:left")
      assert.same({ "", "pressed held released" }, { state(g, "left", 1), state(g, "left", 2) })
      g:hold("pad:left", 1)
      g:hold("pad:left", 2)
      g:press("key:right")
      assert.same(
        { "pressed held", "pressed held", "" },
        { state(g, "left", 1), state(g, "left", 2), state(g, "right", 2) }
      )
    end)

    it("lets go of an unplugged pad, and of nothing else", function()
      g:hold("pad:right")
      g:hold("key:up")
      g:axis("right_x", 1)
      g:step()
      g:send("pad off")
      g:step()
      assert.same({ "released", "held" }, { state(g, "right"), state(g, "up") })
      assert.same({ 0, 0 }, { g:eval("input.axis('right_x'), input.pads()") })
    end)
  end)

  describe("bindings", function()
    it("come from game.toml, which adds actions and replaces them by name", function()
      g = start("", '[actions]\njump = ["key:z"]\nconfirm = ["mouse:right"]')
      g:hold("key:z")
      g:hold("key:space")
      g:step()
      assert.same({ "pressed held", "" }, { state(g, "jump"), state(g, "confirm") })
    end)

    it("follow an edit of game.toml, and keep what the script bound", function()
      g = start("input.bind('fire', 'key:f')", '[actions]\njump = ["key:z"]')
      g:hold("fire")
      g:step(2)
      assert(g:write("game.toml", '[actions]\ndash = ["key:d"]\njump = ["key:x"]'))
      g:press("key:x")
      assert.same({ "pressed held released", "held", "" }, { state(g, "jump"), state(g, "fire"), state(g, "dash") })
    end)

    it("put the player's choice before the game's, until it is withdrawn", function()
      g:send("bind confirm key:c")
      g:step()
      g:eval("input.bind('confirm', { 'key:v', 'pad:north' })")
      g:hold("key:v")
      g:step()
      assert.equal("", state(g, "confirm"))
      g:press("key:c")
      assert.equal("pressed held released", state(g, "confirm"))
      g:send("bind confirm default")
      g:step()
      assert.equal("held", state(g, "confirm"))
    end)

    it("stop at the limit", function()
      assert.error_matches(function() g:eval("for n = 1, 200 do input.bind('a' .. n, {}) end") end, "limit of 128")
    end)
  end)

  it("passes rumbles on", function()
    g:eval("input.rumble(7, 0.25) input.rumble(0.5, 1, 2)")
    assert.same({ { strength = 1, seconds = 0.25 }, { strength = 0.5, seconds = 1, player = 2 } }, g:rumbled())
    assert.same({}, g:rumbled())
  end)

  for _, case in ipairs({
    { "input.held('lfet')", 'input.held: no action "lfet" (did you mean "left"?)' },
    { "input.pressed('space')", 'did you mean "key:space"' },
    { "input.pressed('key:return')", 'did you mean "key:enter"' },
    { "input.released('pad:a')", 'did you mean "pad:south"' },
    { "input.held('key:A')", 'did you mean "key:a"' },
    { "input.held('teleport')", "add it to [actions] in game.toml" },
    { "input.held('\\255')", "no action" },
    { "input.held('left', 5)", "players are 1 to 4" },
    { "input.held('left', math.mininteger)", "players are 1 to 4" },
    { "input.axis('leftx')", 'did you mean "left_x"' },
    { "input.rumble(0/0, 1)", "strength" },
    { "input.rumble(1, -1)", "seconds" },
    { "input.bind('a b', {})", "cannot name an action" },
    { "input.bind('jump', { 'confirm' })", 'no control "confirm"' },
  }) do
    it("refuses " .. case[1], function()
      assert.error_matches(function() g:eval(case[1]) end, case[2], 1, true)
    end)
  end
end)
