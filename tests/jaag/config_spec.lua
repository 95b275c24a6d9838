local support = require("support")

local start, hero, color_at = support.start, support.hero, support.color_at

local function refusal(parts)
  local ok, message = pcall(start, parts)
  assert.falsy(ok)
  return tostring(message)
end

describe("finding the config", function()
  local function at(left) return support.config({ place = "bottom: 60, left: " .. left }) end

  it("prefers a game's own, in any of its three places, to the sample", function()
    for _, path in ipairs({ "game_config.js", "config/game_config.js", "game_config.json" }) do
      assert.equal(123, hero(harness.start({ files = { [path] = at(123) } }), "left"))
    end
  end)

  it("takes game_config.js, and then config/game_config.js, before game_config.json", function()
    local files = { ["config/game_config.js"] = at(2), ["game_config.json"] = at(3) }
    assert.equal(2, hero(harness.start({ files = files }), "left"))
    files["game_config.js"] = at(1)
    assert.equal(1, hero(harness.start({ files = files }), "left"))
  end)

  it("takes another from the config option", function()
    local files = { ["game_config.js"] = at(1), ["other.js"] = at(2) }
    assert.equal(2, hero(harness.start({ files = files, set = { config = "other.js" } }), "left"))
    local _, message = pcall(harness.start, { set = { config = "absent.js" } })
    assert.matches("config=absent.js: no such file", message)
  end)

  it("reads a byte order mark, CRLF and UTF-16", function()
    local windows = at(77):gsub("\n", "\r\n")
    for _, bytes in ipairs({ "\xef\xbb\xbf" .. windows, "\xff\xfe" .. windows:gsub(".", "%0\0") }) do
      assert.equal(77, hero(harness.start({ files = { ["game_config.js"] = bytes } }), "left"))
    end
  end)
end)

describe("checking the config", function()
  it(
    "has no warning for a good one",
    function()
      assert.same({}, start({ arena = "box: { movable: true, width: '30px', objects: {}, image: null }" }):output())
    end
  )

  it("warns of an unknown key, with the nearest known one", function()
    local place = "game_config.js:21:18: levels.one.objects.arena.box.colour: "
    assert.same(
      { place .. 'unknown key (did you mean "color"?)' },
      start({ arena = "box: { colour: 'red' }" }):output()
    )
  end)

  it("warns of a fall that could never get going", function()
    for _, key in ipairs({ "start_vel", "vel_cap" }) do
      assert.matches("movement.fall." .. key .. ": is 0", start({ fall = key .. ": 0" }):output()[1])
    end
  end)

  it("sums up a flood of warnings", function()
    local objects = {}
    for index = 1, 80 do
      objects[index] = ("b%d: { widht: 1 }"):format(index)
    end
    local output = start({ arena = table.concat(objects, ",") }):output()
    assert.equal(51, #output)
    assert.matches("and 30 more warnings", output[51])
  end)

  it("places a value of the wrong kind", function()
    local message = 'game_config.js:21:18: levels.one.objects.arena.box.width: expected a number, found "wide"'
    assert.truthy(refusal({ arena = "box: { width: 'wide' }" }):find(message, 1, true))
  end)

  it("refuses repeated ids", function()
    assert.matches(":26:5: levels.one: another level already", refusal({ levels = "one: {}" }))
    assert.matches(":21:11: .*arena.floor: another object", refusal({ arena = "floor: {}" }))
    assert.matches("arena.sky: another object", refusal({ arena = "sky: {}" }))
  end)

  it("refuses what could not be played", function()
    assert.matches('playing_level: no level "onr" %(did you mean "one"', refusal({ top = "playing_level: 'onr'" }))
    assert.matches("jump.delta_factor: must be less than 1", refusal({ jump = "delta_factor: 1" }))
    assert.matches('pits: expected "lose" or "wrap"', refusal({ level = "pits: 'die'" }))
    assert.matches(
      'no object "flor"',
      refusal({ level = [[win: { hero: { animate: { top: "$('#flor').width()" } } }]] })
    )
    assert.matches("keyframes: expected a time", refusal({ level = "win: { hero: { keyframes: '50 {top: 1}' } }" }))
  end)

  it("accepts the other spellings", function()
    local g = start({
      actions = "jump: 38, shooting: 32",
      jump = "start_vel: 8, delta_factory: .5, vel_cap: 1",
      apex = "frame_count: 9",
      arena = "mark: { left: 800, bottom: 60, width: 30, height: 60, color: 'red', shootable: true }",
    })
    g:press("key:up")
    assert.equal(60 + 8 + 4 + 2, support.peak(g, 30))
    g:press("key:space")
    g:wait(0.8)
    assert.equal(support.SKY, color_at(g, 815, 90))
    assert.same({}, g:output())
  end)

  it("starts at playing_level, which may be a number", function()
    assert.equal("2", start({ levels = "2: {}", top = "playing_level: 2" }):eval("getConfig('playing_level')"))
    assert.equal("one", start({ levels = "2: {}" }):eval("getConfig('playing_level')"))
  end)
end)

describe("in_relation", function()
  it("counts from an earlier object, along a chain, and for the hero", function()
    local g = start({
      background = "a: { left: 100, bottom: 200 }",
      arena = "b: { in_relation: 'a', left: 50 }, "
        .. "c: { in_relation: 'b', bottom: 9, width: 40, height: 9, color: 'red' }",
      place = "in_relation: 'c', left: 5, bottom: 9",
    })
    assert.same({ 155, 218 }, { hero(g, "left"), hero(g, "bottom") })
    assert.equal(0xff0000, color_at(g, 150, 209))
    assert.equal(support.SKY, color_at(g, 149, 209))
  end)

  it("refuses a later object, itself, the hero, or none", function()
    for _, id in ipairs({ "later", "box", "hero", "nothing" }) do
      local message = refusal({ arena = ("box: { in_relation: '%s' }, later: {}"):format(id) })
      assert.matches('box.in_relation: no object "' .. id .. '" is listed earlier', message)
    end
    assert.matches("hero.in_relation: no object", refusal({ hero = "in_relation: 'nothing'" }))
  end)

  it("only stops at a later level that lacks the hero's object when he gets there", function()
    local goal = "goal: { left: -2300, bottom: 60, width: 9, height: 9, on_intersect: { win: true } }"
    local g = start({ hero = "in_relation: 'floor'", arena = goal, levels = "two: {}" })
    assert.matches('level "two"', g:output()[1])
    local _, message = pcall(support.hold, g, "key:right", 1)
    assert.matches("game_config.js:2:%d+: hero.in_relation", message)
  end)
end)

describe("controls", function()
  local function walks(g, control)
    local before = hero(g, "left")
    g:press(control)
    return hero(g, "left") - before
  end

  it("follow key codes, and leave the usual keys dead", function()
    local g = start({ actions = "left: 65, right: { keycode: 68 }" })
    assert.truthy(walks(g, "key:a") < 0 and walks(g, "key:d") > 0)
    assert.equal(0, walks(g, "key:right"))
  end)

  it("leave an action without a key for null, absent or 0", function()
    local g = start({ actions = "left: null, right: { keycode: 0, button: 5 }" })
    assert.same({ 0, 0, 0 }, { walks(g, "key:left"), walks(g, "pad:left"), walks(g, "key:right") })
    assert.truthy(walks(g, "pad:right_shoulder") > 0)
    g:press("key:up")
    assert.equal(60, support.peak(g, 5))
  end)

  it("give a shared key to the first, with a warning", function()
    local g = start({ actions = "jet: 32, shoot: 32", top = "sounds: { shoot: 'throw' }" })
    assert.matches("actions.shoot: keycode 32 is already used by jet", g:output()[1])
    support.hold(g, "key:space", 0.2)
    assert.truthy(hero(g, "bottom") > 100)
    assert.same({}, g:heard())
    g:press("pad:west")
    assert.same({ "media/throw.toml" }, g:heard())
  end)

  it("give a shared button to the first, with a warning", function()
    local g = start({ actions = "left: { button: 4 }, right: { button: 4 }" })
    assert.matches("actions.right: button 4 is already used by left", g:output()[1])
    assert.truthy(walks(g, "pad:left_shoulder") < 0)
  end)

  it("are shown for 6 s, or for good in a game with a title", function()
    for top, stays in pairs({ [""] = false, ["title: 'Mine'"] = true }) do
      local g = start({ top = top })
      g:wait(5)
      assert.truthy(g:sees("jump"))
      g:wait(1)
      assert.equal(stays, g:sees("jump"))
    end
  end)

  it("work from any pad, with the stick and default buttons, along with the keyboard", function()
    local g = start()
    g:hold("key:right")
    g:press("pad:south", 2)
    assert.truthy(support.peak(g, 10) > 200 and hero(g, "left") > 650)
    g:release()
    g:axis("left_x", -1, 2)
    g:wait(0.5)
    assert.truthy(hero(g, "left") < 600)
  end)

  it("warn of keys and buttons that the host keeps", function()
    local output = start({ actions = "jump: { keycode: 27, button: 9 }" }):output()
    assert.matches("is Esc", output[1])
    assert.matches("is Start", output[2])
  end)
end)
