local support = require("support")

local start, hero, object, hold, color_at = support.start, support.hero, support.object, support.hold, support.color_at

local ARENA = [[crate: { left: 650, bottom: 60, width: 30, height: 30, moveable: true, has_gravity: true },
  coin: { left: 635, bottom: 100, width: 9, height: 9, color: 'gold', on_intersect: { destroy: true } },
  bug: { left: 200, bottom: 60, width: 30, height: 30, patrol: { distance: 90, speed: 77 } },]]

describe("saving the config", function()
  local g
  before_each(function()
    g = start({ arena = ARENA, levels = "two: {}" })
    assert.matches("levels.two: cannot be won", g:output()[1])
    hold(g, "key:right", 0.25)
    g:wait(1)
  end)

  it("changes the level, and leaves the hero and what he has done", function()
    assert(g:edit("game_config.js", "saddlebrown", "blue"))
    assert.equal(0xff, color_at(g, 5, 5))
    assert.same({ 700, 730 }, { hero(g, "left"), object(g, "crate", "left") })
    assert.equal(support.SKY, color_at(g, 539, 104))
  end)

  it("moves an object whose place was edited, and makes new ones solid", function()
    assert(
      g:edit("game_config.js", "crate: { left: 650", "wall: { left: 800, width: 9, height: 99 }, crate: { left: 100")
    )
    hold(g, "key:right", 1)
    assert.same({ 770, 100 }, { hero(g, "left"), object(g, "crate", "left") })
  end)

  it("does not replay the sound of what he stands on", function()
    assert(
      g:edit("game_config.js", "height: 60, left: -3000", "on_intersect: { play_sound: true }, height: 60, left: -3000")
    )
    g:step()
    assert.same({ "chime" }, g:heard())
    assert(g:edit("game_config.js", "skyblue", "pink"))
    g:step()
    assert.same({}, g:heard())
  end)

  it("changes movement and keys", function()
    assert(g:edit("game_config.js", "left: 37", "left: 65"))
    assert(g:edit("game_config.js", "x_interval: 2", "x_interval: 1"))
    hold(g, "key:a", 0.5)
    assert.equal(600, hero(g, "left"))
  end)

  it("sets his lives only when they are edited", function()
    assert(g:edit("game_config.js", 'color: "teal"', 'lives: 3, color: "teal"'))
    assert.equal(3, hero(g, "lives"))
    assert(
      g:edit(
        "game_config.js",
        "crate:",
        "pin: { left: 690, bottom: 60, width: 9, height: 9, on_intersect: { lose: true } }, crate:"
      )
    )
    g:hold("key:left")
    g:wait_for("getConfig('hero', 'lives') == 2", 1)
    assert(g:edit("game_config.js", "skyblue", "pink"))
    assert.equal(2, hero(g, "lives"))
  end)

  it("keeps him in a renamed level, and takes him to a new playing_level", function()
    assert(g:edit("game_config.js", "one: {", "first: {"))
    assert.equal(700, hero(g, "left"))
    assert(g:edit("game_config.js", "frame_rate", "playing_level: 'two', frame_rate"))
    assert.same({ "two", 600 }, { g:eval("getConfig('playing_level')"), hero(g, "left") })
  end)

  it("keeps him in a later level when the first is renamed, or another is put before it", function()
    g:eval("setConfig(true, 'levels', 'one', 'objects', 'arena', 'floor', 'on_intersect', 'win')")
    g:step()
    assert(g:edit("game_config.js", "one: {", "first: {"))
    assert.equal("two", g:eval("getConfig('playing_level')"))
    assert(g:edit("game_config.js", "first: {", "zero: {}, first: {"))
    assert.equal("two", g:eval("getConfig('playing_level')"))
  end)

  it("plays on under the placed error when it is broken, until it is mended", function()
    g:edit("game_config.js", "x_interval: 2,", "x_interval: 2 2,")
    local message = 'game_config.js:6:19: movement.x_interval: expected "," or "}"'
    assert.truthy(g:sees(message))
    assert.truthy(g:output()[1]:find(message, 1, true))
    hold(g, "key:left", 0.25)
    assert.equal(600, hero(g, "left"))
    assert(g:matches("broken-save"))
    g:edit("game_config.js", "2 2,", "2,")
    assert.falsy(g:sees("game_config.js"))
  end)

  it("finds a picture that was missing, having warned only once", function()
    g:edit("game_config.js", 'color: "saddlebrown"', "image: 'late.svg'")
    g:edit("game_config.js", "let", "// a comment\nlet")
    assert.equal(1, #g:output())
    g:write("media/late.svg", support.picture("lime"))
    assert.equal(0x00ff00, color_at(g, 5, 5))
  end)
end)

describe("saving tuning.lua", function()
  it("changes a default or a constant at once", function()
    local g = start({ x_interval = "null", arena = "wall: { left: CONSTANTS.SMB_BLOCK * 30, width: 9, height: 99 }" })
    assert(g:edit("tuning.lua", "x_interval = 2", "x_interval = 1"))
    hold(g, "key:right", 0.5)
    assert.equal(700, hero(g, "left"))
    assert(g:edit("tuning.lua", "SMB_BLOCK = 30", "SMB_BLOCK = 25"))
    hold(g, "key:right", 0.5)
    assert.equal(720, hero(g, "left"))
  end)
end)

describe("a save of only comments", function()
  it("changes nothing, in mid-jump and after setConfig", function()
    local function trace(save)
      local g, places = start({ arena = ARENA }), {}
      g:eval("setConfig(3, 'movement', 'x_interval')")
      g:hold("key:right")
      g:hold("key:up")
      for tick = 1, 60 do
        if tick == 5 and save then assert(g:edit("game_config.js", "let", "/* note */ let")) end
        if tick == 9 and save then
          assert(g:edit("rules/world.lua", "local world_rules", "-- note\nlocal world_rules"))
        end
        if tick == 13 and save then assert(g:edit("tuning.lua", "return {", "-- note\nreturn {")) end
        g:step()
        places[tick] = { hero(g, "left"), hero(g, "bottom"), object(g, "bug", "left"), object(g, "crate", "left") }
      end
      return places
    end
    assert.same(trace(false), trace(true))
  end)
end)

describe("getConfig and setConfig", function()
  it("read by path, giving copies, and nil for what is not there", function()
    local g = start()
    assert.equal(0.875, g:eval("getConfig('movement', 'jump', 'delta_factor')"))
    assert.same({ frame_count = 0, timeout = 10 }, g:eval("getConfig('movement', 'apex')"))
    assert.is_nil(g:eval("getConfig('movement', 'x_interval', 'deeper')"))
    g:press("key:right")
    assert.equal(606, g:eval("getConfig('hero').left"))
  end)

  it("write at once: values, whole objects, new maps and removals", function()
    local g = start()
    g:eval("setConfig('red', 'hero', 'color')")
    assert.equal(0xff0000, color_at(g, 610, 70))
    g:eval("setConfig({ left = 700, width = 9, height = 99 }, 'levels', 'one', 'objects', 'arena', 'wall')")
    hold(g, "key:right", 0.5)
    assert.equal(670, hero(g, "left"))
    g:eval("setConfig(nil, 'levels', 'one', 'objects', 'arena', 'wall')")
    g:eval("setConfig(true, 'levels', 'one', 'objects', 'arena', 'floor', 'on_intersect', 'win')")
    g:step()
    g:wait(1)
    assert.truthy(g:sees("You win"))
  end)

  it("move the hero and a crate, and set lives and the level", function()
    local g = start({ arena = ARENA, levels = "two: {}" })
    hold(g, "key:right", 0.25)
    g:eval("setConfig(-50, 'hero', 'left') setConfig(650, 'levels', 'one', 'objects', 'arena', 'crate', 'left')")
    g:eval("setConfig(7, 'hero', 'lives')")
    assert.same({ -50, 650, 7 }, { hero(g, "left"), object(g, "crate", "left"), hero(g, "lives") })
    assert.equal(support.HERO, color_at(g, 600, 60))
    g:eval("setConfig('two', 'playing_level')")
    assert.equal("two", g:eval("getConfig('playing_level')"))
  end)

  it("refuse a bad value, and change nothing", function()
    local g = start()
    for call, message in pairs({
      ["'fast', 'movement', 'x_interval'"] = "movement.x_interval: expected a number",
      ["0 / 0, 'hero', 'left'"] = "hero.left: expected a number",
      ["print, 'hero', 'color'"] = "cannot hold a function",
      ["1, 'frame_rate', 'x'"] = "frame_rate is not a map",
      ["nil, 'levels'"] = "levels: missing",
      ["1, true"] = "key 1 of the path is a boolean",
    }) do
      assert.matches(message, g:eval("select(2, pcall(setConfig, " .. call .. "))"))
    end
    g:eval("setConfig(5, 'frame_rate')")
    hold(g, "key:right", 0.25)
    assert.equal(700, hero(g, "left"))
  end)

  it("outlast a save, unless it edits the same value", function()
    local g = start()
    g:eval("setConfig(4, 'movement', 'x_interval')")
    g:edit("game_config.js", "skyblue", "pink")
    assert.equal(4, g:eval("getConfig('movement', 'x_interval')"))
    g:edit("game_config.js", "x_interval: 2", "x_interval: 3")
    assert.equal(3, g:eval("getConfig('movement', 'x_interval')"))
  end)
end)

describe("a mod that doubles x_interval as it loads", function()
  local g
  local function pace()
    local from = hero(g, "left")
    hold(g, "key:right", 0.25)
    return (hero(g, "left") - from) / 50
  end
  before_each(
    function() g = harness.start({ mods = { "quick" }, files = { ["game_config.js"] = support.config() } }) end
  )

  it("works from the start, and on what a save gives", function()
    assert.equal(4, pace())
    assert(g:edit("game_config.js", "x_interval: 2", "x_interval: 3"))
    assert.equal(6, pace())
  end)

  it("takes effect when it is edited, and is undone when it is deleted", function()
    assert(g:edit("quick/mod.lua", "* 2", "* 5"))
    assert.equal(10, pace())
    assert(g:edit("quick/mod.lua", "\nsetConfig", "\n-- setConfig"))
    assert.equal(2, pace())
  end)

  it("is blamed for a bad value, until that is mended", function()
    assert(g:edit("quick/mod.lua", "* 2", "* -2"))
    assert.truthy(g:sees("setConfig: ") and g:sees("movement.x_interval: expected a number from 0"))
    assert(g:edit("quick/mod.lua", "* -2", "* 2"))
    assert.falsy(g:sees("setConfig"))
    assert.matches("quick/mod.lua:2: setConfig: .*cannot hold", select(2, g:edit("quick/mod.lua", "* 2", "and print")))
    assert.equal(4, pace())
  end)

  it("may use one table for several values", function()
    local walls = [[local wall = { width = 9, height = 99 }
      for _, left in ipairs({ 700, 900 }) do
        wall.left = left
        setConfig(wall, "levels", "one", "objects", "arena", "wall" .. left)
      end]]
    assert(g:write("quick/mod.lua", walls))
    assert.same({ 700, 900 }, { object(g, "wall700", "left"), object(g, "wall900", "left") })
  end)
end)
