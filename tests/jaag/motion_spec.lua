local support = require("support")

local start, hero, object, hold, color_at = support.start, support.hero, support.object, support.hold, support.color_at

local function block(id, left, bottom, width, height, more)
  local text = "%s: { color: 'red', left: %s, bottom: %s, width: %s, height: %s, %s },"
  return text:format(id, left, bottom, width, height, more or "")
end

local function jump_peak(parts)
  parts.apex = "frame_count: 3, timeout: 10"
  local g = start(parts)
  g:press("key:up")
  return support.peak(g, 40) - 60
end

local function airborne_ms(parts)
  local g = start(parts)
  g:press("key:up")
  g:wait_for("getConfig('hero', 'bottom') == 60 and timer.tick() > 2")
  return g:tick() * 1000 / 60
end

describe("walking", function()
  it("moves x_interval every frame_rate milliseconds", function()
    for frame_rate, distance in pairs({ [5] = 600, [7] = 426, [50] = 60 }) do
      local g = start({ frame_rate = frame_rate, x_interval = 3 })
      hold(g, "key:right", 1)
      assert.equal(600 + distance, hero(g, "left"))
    end
  end)

  it("scrolls the world and keeps the hero's place on the screen", function()
    local g = start({
      background = block("far", 900, 400, 10, 10, "parallax: 0.5")
        .. block("fixed", 900, 500, 10, 10, "static_position: true"),
      arena = block("near", 900, 300, 10, 10),
    })
    hold(g, "key:right", 0.5)
    g:step()
    assert.equal(support.HERO, color_at(g, 600, 60))
    assert.same(
      { 0xff0000, 0xff0000, 0xff0000 },
      { color_at(g, 700, 300), color_at(g, 800, 400), color_at(g, 900, 500) }
    )
    assert.equal(support.SKY, color_at(g, 900, 300))
  end)

  it("centres a hero who starts off the screen", function()
    local g = start({ place = "left: 4000, bottom: 60" })
    assert.same({ support.SKY, support.HERO }, { color_at(g, 624, 70), color_at(g, 625, 70) })
  end)

  it("never runs out of a floor that is fixed on the screen, nor into such a wall", function()
    local g = start({
      floor = "width: 1280, static_position: true",
      arena = block("wall", 631, 60, 9, 90, "static_position: true"),
    })
    hold(g, "key:right", 4)
    assert.same({ 2200, 60 }, { hero(g, "left"), hero(g, "bottom") })
    assert.equal(0xff0000, color_at(g, 631, 100))
  end)
end)

describe("jumping", function()
  it("peaks at 56.44 pixels alone", function()
    assert.near(56.44, jump_peak({ jump = "start_vel: 8, delta_factor: .875, vel_cap: 1" }), 0.01)
    assert.near(
      56.44,
      jump_peak({ jump = "start_vel: 8, delta_factor: .875, vel_cap: 1, timeout: 10, stack: 1" }),
      0.01
    )
  end)

  it("stacks as the original did, to 169.3 pixels with a timeout of 10", function()
    assert.near(169.3, jump_peak({}), 0.05)
    assert.near(56.44 * 2, jump_peak({ frame_rate = 7 }), 0.05)
  end)

  it("lands 400 to 465 ms after the key goes down", function() assert.near(432.5, airborne_ms({}), 32.5) end)

  it(
    "hangs at the apex for frame_count steps",
    function() assert.near(airborne_ms({}) + 300, airborne_ms({ apex = "frame_count: 15, timeout: 20" }), 1) end
  )

  it("needs a floor, or to have just left one with grace", function()
    local function rises(grace)
      local g = start({ floor = "width: 602", jump = "timeout: 10, grace: " .. grace })
      g:step()
      hold(g, "key:right", 0.05)
      g:press("key:up")
      return support.peak(g, 3) > 60
    end
    assert.same({ false, true }, { rises(0), rises(100) })
  end)

  it("by default takes 580 ms and peaks at 129 pixels", function()
    assert.near(580, airborne_ms({ jump = "", apex = "", fall = "" }), 20)
    assert.near(129, jump_peak({ jump = "" }), 1)
  end)

  it(
    "takes each value from the level's own movement, if that has it",
    function() assert.equal(8 + 4 + 2, jump_peak({ level = "movement: { jump: { delta_factor: .5, stack: 1 } }" })) end
  )

  it("ends at a ceiling", function() assert.equal(30, jump_peak({ arena = block("roof", 500, 150, 200, 1) })) end)

  it("sees a tap between two slow input ticks", function()
    local g = start({ frame_rate = 100 })
    g:press("key:up")
    assert.truthy(support.peak(g, 30) > 100)
  end)
end)

describe("falling", function()
  it("speeds up by delta_factor to vel_cap", function()
    local g = start({ place = "left: 600, bottom: 600" })
    g:step(6)
    assert.near(600 - (1 + 1.5 + 2.25 + 3.375 + 5.0625 + 7.59375 + 8 * 3), hero(g, "bottom"), 1e-6)
  end)

  it("steps every frame_rate milliseconds where it has no timeout", function()
    local g = start({ place = "left: 600, bottom: 600", frame_rate = 20, fall = "start_vel: 3, vel_cap: 3" })
    g:wait(1)
    assert.equal(600 - 49 * 3, hero(g, "bottom"))
  end)

  it("waits, for a far object, until the hero comes near", function()
    local g = start({ arena = block("a", 2000, 300, 30, 30, "has_gravity: true") })
    g:wait(1)
    assert.equal(300, object(g, "a", "bottom"))
    hold(g, "key:right", 2.5)
    assert.equal(60, object(g, "a", "bottom"))
  end)

  it("comes back at the top", function()
    local g = start({ floor = "width: 10" })
    assert.truthy(support.peak(g, 30) > 700)
  end)

  it("costs a life where pits lose", function()
    local g = start({ floor = "width: 10", level = "pits: 'lose'" })
    g:wait(0.5)
    assert.equal("over", g:eval("stage.run.result"))
  end)

  it("happens to arena objects with gravity, and never to backgrounds or a hero without", function()
    local g = start({
      place = "left: 600, bottom: 300, has_gravity: false",
      background = block("cloud", 100, 400, 9, 9, "has_gravity: true"),
      arena = block("a", 200, 300, 30, 30, "has_gravity: true") .. block("b", 210, 330, 30, 30, "has_gravity: true"),
    })
    g:wait(1)
    assert.same({ 60, 90, 300 }, { object(g, "a", "bottom"), object(g, "b", "bottom"), hero(g, "bottom") })
    assert.equal(0xff0000, color_at(g, 100, 400))
  end)
end)

describe("the jet", function()
  it("rises by start_vel on each input tick", function()
    local g = start({ hero = "has_gravity: false" })
    hold(g, "key:z", 0.1)
    assert.equal(60 + 20 * 6, hero(g, "bottom"))
  end)

  it("works in the air while gravity goes on", function()
    local g = start({ place = "left: 600, bottom: 400" })
    g:wait(0.2)
    local before = hero(g, "bottom")
    hold(g, "key:z", 0.1)
    assert.near(before + 20 * 6 - 10 * 8, hero(g, "bottom"), 1e-6)
  end)

  it("cannot climb through a ceiling that he has come back inside", function()
    local g = start({ floor = "width: 10", arena = block("roof", 0, 720, 1280, 10) })
    g:wait_for("getConfig('hero', 'bottom') > 700")
    hold(g, "key:z", 1)
    assert.truthy(hero(g, "bottom") <= 660)
  end)
end)

describe("ducking", function()
  it("halves his height, and he stands only where there is room", function()
    local g = start({ arena = block("tunnel", 640, 90, 100, 100) })
    hold(g, "key:right", 0.2)
    assert.equal(610, hero(g, "left"))
    g:hold("key:down")
    hold(g, "key:right", 0.1)
    g:release()
    g:step()
    assert.same({ support.HERO, 0xff0000 }, { color_at(g, 610, 89), color_at(g, 610, 90) })
    hold(g, "key:right", 0.4)
    assert.equal(support.HERO, color_at(g, 610, 119))
  end)

  it("lets down what rests on his head", function()
    local g = start({ arena = block("hat", 600, 120, 30, 9, "has_gravity: true") })
    g:wait(0.1)
    hold(g, "key:down", 0.5)
    assert.equal(90, object(g, "hat", "bottom"))
  end)
end)

describe("shooting", function()
  it("destroys the first shootable object the way he faces", function()
    local marks = block("a", 400, 60, 1, 60, "shootable: true") .. block("b", 390, 60, 1, 60, "shootable: true")
    local g = start({ arena = marks .. block("c", 800, 60, 9, 60, "shootable: true") })
    g:press("key:left")
    g:press("key:space")
    g:wait(1)
    assert.same(
      { support.SKY, 0xff0000, 0xff0000 },
      { color_at(g, 406, 70), color_at(g, 396, 70), color_at(g, 806, 70) }
    )
  end)

  it("shows a shot, which is orange unless the config gives a colour", function()
    local g = start()
    g:press("key:space")
    assert.equal(0xffa500, color_at(g, 639, 90))
    g:eval("setConfig('blue', 'movement', 'shoot', 'color')")
    assert.equal(0x0000ff, color_at(g, 639, 90))
  end)

  it("is at most once every reload milliseconds", function()
    local g = start({ level = "movement: { shoot: { reload: 300 } }", top = "sounds: { shoot: 'throw' }" })
    hold(g, "key:space", 1)
    assert.equal(4, #g:heard())
  end)

  it("reaches no further than the screen", function()
    local g = start({ arena = block("a", 1400, 60, 9, 60, "shootable: true") })
    g:press("key:space")
    g:wait(2)
    hold(g, "key:right", 2.5)
    assert.equal(1370, hero(g, "left"))
  end)

  it("is stopped by anything else but a pickup", function()
    local function reaches(more)
      local g = start({ arena = block("a", 700, 60, 9, 60, more) .. block("b", 800, 60, 9, 60, "shootable: true") })
      hold(g, "key:space", 1)
      return color_at(g, 804, 62) == support.SKY
    end
    assert.same({ false, true }, { reaches(""), reaches("on_intersect: { destroy: true, points: 1 }") })
  end)
end)

describe("solid things", function()
  it("are all of the arena, seen or not, and none of the background", function()
    local g =
      start({ background = block("tree", 650, 60, 30, 90), arena = "wall: { left: 700.5, width: 9, height: 200 }" })
    hold(g, "key:right", 1)
    assert.equal(670.5, hero(g, "left"))
  end)

  it("do not catch on edges that only touch", function()
    local tiles = block("roof", 640, 120.3, 300, 9, "on_intersect: { lose: true }")
    for index = 0, 20 do
      tiles = tiles .. block("t" .. index, 590 + index * 30.1, 60.1, 30.1, 0.2)
    end
    local g = start({ place = "left: 600, bottom: 60.3", arena = tiles })
    hold(g, "key:right", 1)
    assert.equal(1000, hero(g, "left"))
  end)

  it("are never tunnelled through", function()
    local g = start({
      place = "left: 600, bottom: 9000",
      x_interval = 5000,
      fall = "start_vel: 5000, vel_cap: 5000",
      arena = block("shelf", 0, 300, 9000, 0.5) .. block("wall", 3000, 300, 0.5, 90),
    })
    g:wait(0.1)
    hold(g, "key:right", 0.1)
    assert.same({ 2970, 300.5 }, { hero(g, "left"), hero(g, "bottom") })
  end)

  it(
    "lift a hero who starts sunk in the floor",
    function() assert.equal(60, hero(start({ place = "left: 600" }), "bottom")) end
  )
end)

describe("moveable objects", function()
  local CRATE = "moveable: true, has_gravity: true"

  it("are pushed in a chain until it meets a wall", function()
    local crates = block("a", 650, 60, 30, 30, CRATE) .. block("b", 701, 60, 30, 30, "movable: true")
    local g = start({ arena = crates .. block("wall", 801, 60, 9, 9) })
    hold(g, "key:right", 1)
    assert.same({ 711, 741, 771 }, { hero(g, "left"), object(g, "a", "left"), object(g, "b", "left") })
  end)

  it("move as one when they interlock like bricks", function()
    local bricks = ""
    for column = 0, 39 do
      for row = 0, 2 do
        bricks = bricks
          .. block(
            ("b%d_%d"):format(column, row),
            640 + column * 10,
            60 + row * 20 + column % 2 * 10,
            10,
            20,
            "moveable: true"
          )
      end
    end
    local g = start({ arena = bricks })
    hold(g, "key:right", 0.1)
    assert.same({ 640, 1060 }, { hero(g, "left"), object(g, "b39_1", "left") })
  end)

  it("fall off a ledge, and drop what they carried", function()
    local g = start({
      place = "left: 600, bottom: 200",
      arena = block("ledge", 500, 190, 200, 10)
        .. block("a", 640, 200, 30, 70, CRATE)
        .. block("b", 640, 270, 30, 30, CRATE),
    })
    hold(g, "key:right", 0.2)
    hold(g, "key:left", 0.3)
    g:wait(1)
    assert.same({ 60, 200 }, { object(g, "a", "bottom"), object(g, "b", "bottom") })
  end)

  it("are pushed up from below, but never down", function()
    local g = start({ arena = block("lid", 600, 130, 30, 9, "moveable: true") })
    g:press("key:up")
    g:wait(1)
    assert.near(120 + 169.3, object(g, "lid", "bottom"), 0.05)
    g:eval("setConfig(400, 'hero', 'bottom')")
    g:wait(1)
    assert.near(129 + 169.3, hero(g, "bottom"), 0.05)
  end)

  it("come back at the top, or after a respawn where pits lose", function()
    local parts = { floor = "width: 700", arena = block("a", 900, 60, 30, 30, CRATE), hero = "lives: 2" }
    start(parts):wait_for("getConfig('levels', 'one', 'objects', 'arena', 'a', 'bottom') > 600", 1)
    parts.level = "pits: 'lose'"
    local g = start(parts)
    g:wait(1)
    assert.truthy(object(g, "a", "bottom") < 0)
    g:hold("key:right")
    g:wait_for("getConfig('hero', 'lives') == 1")
    assert.equal(0xff0000, color_at(g, 915, 75))
  end)
end)

describe("a patrol", function()
  local function span(g, key)
    local least, most = math.huge, -math.huge
    for _ = 1, 130 do
      g:step()
      least, most = math.min(least, object(g, "p", key)), math.max(most, object(g, "p", key))
    end
    return { least, most }
  end

  it("goes its distance and back, either way, or turns at a wall", function()
    local function walker(distance)
      return block("p", 200, 60, 30, 30, "patrol: { speed: 100, distance: " .. distance .. "}")
    end
    assert.same({ 200, 300 }, span(start({ arena = walker(100) }), "left"))
    assert.same({ 150, 200 }, span(start({ arena = walker(-50) }), "left"))
    assert.same({ 200, 240 }, span(start({ arena = walker(100) .. block("wall", 270, 60, 9, 9) }), "left"))
  end)

  it("fires on_intersect when it walks into the hero", function()
    local g = start({
      arena = block("p", 500, 60, 30, 30, "patrol: { distance: 200, speed: 200 }, on_intersect: { lose: true }"),
    })
    g:wait(0.5)
    assert.equal("over", g:eval("stage.run.result"))
  end)

  it("carries him along, up and down", function()
    local place = "left: 600, bottom: 210"
    local g = start({ place = place, arena = block("p", 590, 200, 60, 10, "patrol: { distance: 300, speed: 100 }") })
    g:wait(1)
    assert.near(700, hero(g, "left"), 0.01)
    g = start({
      place = place,
      arena = block("p", 590, 200, 60, 10, "patrol: { distance: 99, speed: 110, vertical: true }"),
    })
    assert.same({ 200, 299 }, span(g, "bottom"))
    assert.near(object(g, "p", "bottom") + 10, hero(g, "bottom"), 0.01)
  end)
end)

describe("a jumble of crates, lifts and walkers", function()
  local OVERLAP = [[
    local space, bodies = require("rules.space"), { stage.run.world.hero }
    for _, body in pairs(stage.run.world.bodies) do bodies[#bodies + 1] = body end
    for index, a in ipairs(bodies) do
      for other = index + 1, #bodies do
        local b = bodies[other]
        if not (a.gone or b.gone) and space.overlap(a, b, 1e-4) then return a.object.id .. " is in " .. b.object.id end
      end
    end]]
  local KINDS = {
    "",
    "moveable: true",
    "moveable: true, has_gravity: true",
    "has_gravity: true, shootable: true",
    "has_gravity: true, patrol: { distance: 200, speed: 170 }",
    "patrol: { distance: -150, speed: 130, vertical: true }",
    "on_intersect: { destroy: true }",
    "on_intersect: { bounce: 1 }",
  }
  local KEYS = { "key:left", "key:right", "key:up", "key:down", "key:z", "key:space" }

  it("never has one thing inside another, whatever is pressed", function()
    for seed = 1, 6 do
      local state, arena = seed, ""
      local function random(most)
        state = (state * 1103515245 + 12345) % 2147483648
        return state // 65536 % most + 1
      end
      for index = 0, 39 do
        local left, bottom = 200 + index % 10 * 90.1, 130 + index // 10 * 90.7
        arena = arena .. block("b" .. index, left, bottom, random(600) / 7, random(600) / 7, KINDS[random(#KINDS)])
      end
      local g = start({ arena = arena, x_interval = random(40) / 7, floor = "left: -30000, width: 60000" })
      for _ = 1, 60 do
        g[random(2) == 1 and "hold" or "release"](g, KEYS[random(#KEYS)])
        g:step(random(12))
        assert.is_nil(g:eval(OVERLAP), "seed " .. seed)
      end
    end
  end)
end)

describe("a level of 10,000 objects", function()
  it("is played by looking only at what is near the hero", function()
    local objects = {}
    for index = 1, 10000 do
      local more = index % 10 == 0 and "patrol: { distance: 9 }" or ""
      objects[index] = block("b" .. index, index // 5 * 60, 200 + index % 5 * 60, 30, 30, more)
    end
    local config = support.config({ floor = "width: 200000", arena = table.concat(objects) })
    -- Counting coverage makes loading many times slower.
    local g = harness.start({ files = { ["game_config.js"] = config }, budget = 60 })
    g:eval("setConfig(90000, 'hero', 'left')")
    hold(g, "key:right", 3)
    assert.same({ 91200, 60 }, { hero(g, "left"), hero(g, "bottom") })
    assert.equal(0xff0000, color_at(g, 615, 275))
    local near, awake = g:eval("#stage.run.world.hero.near, #stage.run.world.awake")
    assert.truthy(near < 5 and awake < 25)
    assert.equal(60000, object(g, "b5000", "left"))
  end)
end)
