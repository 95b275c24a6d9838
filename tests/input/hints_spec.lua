local function start(source, manifest)
  return harness.start({ files = { ["main.lua"] = source or "", ["game.toml"] = manifest } })
end

describe("input.hint", function()
  local g
  local function hint(control, player) return g:eval(("input.hint(%q, %s)"):format(control, player)) end

  it("follows the device that was last pressed, and not a pointer or a stick that drifts", function()
    g = start()
    assert.same({ "Space", "←" }, { hint("confirm"), hint("left") })
    g:axis("left_x", 0.2)
    g:step()
    assert.equal("Space", hint("confirm"))
    g:axis("left_x", 1)
    g:move(5, 5)
    g:step()
    assert.same({ "A", "D-pad ←" }, { hint("confirm"), hint("left") })
    g:click(5, 5)
    assert.equal("Space", hint("confirm"))
    g:press("pad:north")
    g:send("pad off")
    g:step()
    assert.equal("Space", hint("confirm"))
  end)

  it("follows the player's rebinding, to another device or to nothing", function()
    g = start()
    for controls, expected in pairs({
      ["pad:west,mouse:right"] = "Right click",
      ["pad:right_trigger"] = "RT",
      none = "",
    }) do
      g:send("bind confirm " .. controls)
      g:step()
      assert.equal(expected, hint("confirm", 1))
    end
  end)

  it("is each player's own", function()
    g = start("", "[player2.actions]\nconfirm = ['key:left_shift']\ntaunt = ['key:t']")
    g:press("pad:south", 1)
    assert.same({ "A", "Left shift", "A" }, { hint("confirm", 1), hint("confirm", 2), hint("confirm", 3) })
    assert.equal("T", hint("taunt"))
    g:press("key:t")
    assert.same({ "A", "Left shift" }, { hint("confirm", 1), hint("confirm") })
  end)

  it("names a raw control, and refuses an action that is not there", function()
    g = start()
    assert.same({ "Esc", "Start" }, { hint("key:escape"), hint("pad:start") })
    assert.error_matches(function() hint("confrim") end, 'no action "confrim" %(did you mean "confirm"')
  end)
end)

describe("input.repeated", function()
  it("is true on the press, then after 0.4 s every third tick, and starts over at the next press", function()
    local g = start("at = {} function _update() if input.repeated('cancel') then at[#at + 1] = timer.tick() end end")
    g:hold("key:backspace")
    g:step(32)
    g:release()
    g:step(8)
    g:hold("pad:east", 2)
    g:step(26)
    assert.same({ 1, 25, 28, 31, 41, 65 }, g:eval("at"))
  end)
end)

describe("input.wheel", function()
  it("counts the notches of one tick", function()
    local g = start()
    g:wheel(-1, 3)
    assert.same({ -1, 3, true }, g:eval("{ input.wheel(), select(2, input.wheel()), input.pressed('mouse:wheel_up') }"))
    g:press("mouse:wheel_down")
    assert.same({ 0, -1 }, { g:eval("input.wheel()") })
    g:step()
    assert.same({ 0, 0 }, { g:eval("input.wheel()") })
  end)
end)

describe("input.cursor", function()
  it(
    "says what it was last told",
    function()
      assert.same({ true, false, false }, start():eval("{ input.cursor(), input.cursor(false), input.cursor() }"))
    end
  )
end)

describe("first_pad", function()
  it("gives a pad with no player named to that player", function()
    local g = start("", "first_pad = 2")
    g:press("pad:south")
    assert.same({ false, true }, g:eval("{ input.pressed('confirm', 1), input.pressed('confirm', 2) }"))
  end)

  it("must be a player", function()
    assert.error_matches(
      function() start("", "first_pad = 5") end,
      "first_pad must be a whole number from 1 to 4, not 5"
    )
  end)
end)

describe("game.pause", function()
  it("is seen once by a spec, and gives way to a quit", function()
    local g = start()
    g:eval("game.pause()")
    assert.same({ true, false }, { g:paused(), g:paused() })
    g:eval("game.quit() game.pause()")
    assert.is_true(g:has_quit())
  end)
end)
