local player = require("player")

describe("Henry's screen", function()
  it("has every control, and a lullaby until Start", function()
    local g = player.open()
    for _, text in ipairs({ "HENRY", "Start", "Practice", "Two players", "Versus robot", "About", "Night", "16" }) do
      assert.truthy(g:sees(text), text)
    end
    assert.same({ "lullaby" }, g:playing())
    g:click("Start")
    g:wait(2)
    assert.same({}, g:playing())
    g:click("Reset")
    g:wait(2)
    assert.same({ "lullaby" }, g:playing())
  end)

  it("saves the colour scheme, and changing it does not reset the board", function()
    local g = player.start()
    local sunny = g:pixel(480, 38)
    g:click("Swamp")
    assert.are_not.equal(sunny, g:pixel(480, 38))
    assert.equal("playing", player.round(g).phase)
    assert.equal(g:pixel(480, 38), player.open({ save = g:saved() }):pixel(480, 38))
  end)

  it("takes an edit to a colour or a sound in the middle of a turn", function()
    local g = player.start()
    player.henry(g)
    local before = player.round(g)
    assert(g:edit("view/style.lua", "0xffc93c", "0x123456"))
    assert(g:edit("pool/things.lua", 'name = "coin",', 'name = "coin", delay = 2,'))
    assert.equal(0x123456, g:pixel(480, 38))
    assert.truthy(g:eval('require("pool").sounds.coin:duration()') > 2)
    assert.same(before, player.round(g))
    player.cell(g, (player.answers(g)))
    assert.equal(15, #player.round(g).queue)
  end)

  it("keeps the focus, and a key half pressed, through a save", function()
    local g = player.open()
    g:click("Pictures")
    local edge = g:pixel(830, 297)
    assert(g:edit("panel.lua", "-- Every button", "-- Each button"))
    assert.equal(edge, g:pixel(830, 297))
    g:press("confirm")
    assert.truthy(g:sees("Pictures: off"))
  end)

  it("starts with its defaults from a save that makes no sense", function()
    local g = player.start({ board = "2 x 2", save = { scheme = {}, pictures = 3, best = { ["2 x 2"] = "few" } } })
    player.aim_for(g, { 1, 1 })
    assert.truthy(g:sees("New best!") and g:sees("Pictures: off"))
  end)

  it("shows a sound only while it plays, and only if asked to", function()
    local g = player.start()
    local wanted = player.round(g).queue[1]
    player.henry(g)
    assert.falsy(g:sees(wanted))
    g:click("Pictures: off")
    assert.truthy(g:sees(wanted))
    g:wait(2)
    assert.falsy(g:sees(wanted))
    local index = player.turn(g, false)
    assert.truthy(g:sees(player.round(g).cells[index].sound))
    assert.truthy(player.open({ save = g:saved() }):sees("Pictures: on"))
  end)

  it("has a picture for every sound", function()
    local g = player.open()
    for _, name in ipairs(g:eval('require("pool").names')) do
      assert.equal(112, g:eval(('(require("pool").pictures.%s:size())'):format(name)))
    end
  end)

  it("tells the background and the rules in a modal, which holds the game still", function()
    local g = player.start({ mode = "Versus robot" })
    player.turn(g, false)
    g:click("About")
    assert.truthy(g:sees("Tiger Electronics sold in 1996") and g:sees("one guess"))
    g:wait(10)
    assert.equal(1, player.round(g).turns)
    g:click("Close")
    player.wait_for_robot(g)
    assert.falsy(g:sees("Tiger"))
  end)

  for _, device in ipairs({
    { name = "keyboard", prefix = "key:", confirm = "key:space", henry = "key:h" },
    { name = "pad", prefix = "pad:", confirm = "pad:south", henry = "pad:west" },
  }) do
    it("can be played with the " .. device.name, function()
      local g = player.open()
      g:press(device.confirm)
      g:press(device.confirm)
      assert.truthy(player.round(g).asked)
      g:press(device.prefix .. "down")
      g:press(device.confirm)
      g:press(device.henry)
      g:press(device.prefix .. "down")
      g:press(device.confirm)
      assert.equal(2, player.round(g).turns)
    end)
  end

  it("lets the arrows reach every button", function()
    local g = player.open({ mode = "Versus robot" })
    local reached, count = {}, 0
    local directions, random = { "left", "right", "up", "down" }, 1
    for _ = 1, 2000 do
      random = random * 48271 % 2147483647
      g:press(directions[random // 16 % 4 + 1])
      local place = g:eval("buttons.focus.x * 1000 + buttons.focus.y", "panel")
      count, reached[place] = count + (reached[place] and 0 or 1), true
    end
    assert.equal(g:eval("#buttons", "panel"), count)
  end)

  describe("looks right", function()
    it("asleep", function()
      local g = player.open()
      g:step(40)
      assert(g:matches("asleep"))
    end)

    it("with pictures, in the middle of a game", function()
      local g = player.start({ mode = "Two players", board = "Race", save = { scheme = "Berry", pictures = true } })
      player.turn(g, true)
      player.turn(g, false)
      g:step(12)
      assert(g:matches("pictures"))
    end)

    it("as Henry sings", function()
      local g = player.start({ mode = "Versus robot", board = "3 x 3", save = { scheme = "Night" } })
      player.turn(g, true)
      player.wait_for_robot(g)
      player.henry(g)
      g:step(12)
      assert(g:matches("singing"))
    end)

    it("after a win", function()
      local g = player.start({ save = { scheme = "Swamp" } })
      player.aim_for(g, { [1] = 1, [6] = 1, [11] = 1, [16] = 1, [3] = 1, [9] = 1 })
      g:step(62)
      assert(g:matches("won"))
    end)

    it("under the About dialog", function()
      local g = player.open()
      g:click("About")
      g:step(20)
      assert(g:matches("about"))
    end)
  end)
end)
