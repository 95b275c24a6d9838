local function level(g, path) return g:eval("screens.play.level." .. path) end

---Puts the hero somewhere, at rest. Both places are pixels of the map.
local function place(g, x, y)
  g:eval(("local hero = screens.play.level.hero; hero.x, hero.y, hero.vx, hero.vy = %s, %s, 0, 0"):format(x, y))
end

---The box of the first thing of a class that is still in the level.
local function find(g, module, class)
  return g:eval(([[
    for _, thing in ipairs(screens.play.level.things) do
      if getmetatable(thing) == require(%q).%s then return { x = thing.x, y = thing.y } end
    end]]):format(module, class))
end

local function heard(g, name) return table.concat(g:heard(), " "):find(name, 1, true) ~= nil end

---How far the hero rises in the next ticks.
local function rise(g, ticks)
  local from = level(g, "hero.y")
  local top = from
  for _ = 1, ticks do
    g:step()
    top = math.min(top, level(g, "hero.y"))
  end
  return from - top
end

describe("The title", function()
  it("shows the name and the controls over the marsh", function()
    local g = harness.start()
    g:wait(1)
    assert.truthy(g:sees("WICK") and g:sees("Jump: Space"))
    g:matches("title")
  end)

  it("names a pad's buttons once one is used, and keeps the hero still", function()
    local g = harness.start()
    local x = g:eval("screens.title.level.hero.x")
    g:hold("pad:right")
    g:wait(0.5)
    assert.truthy(g:sees("Press A to play") and g:sees("Jump: A"))
    assert.equal(x, g:eval("screens.title.level.hero.x"))
  end)

  it("starts a tune that loops", function()
    local g = harness.start()
    g:wait(g:eval("sounds.tune:duration()") + 5)
    assert.same({ "tune" }, g:playing())
  end)
end)

describe("Wick", function()
  local g

  before_each(function()
    g = harness.start()
    g:press("confirm")
    g:wait(0.2)
    g:heard()
  end)

  for _, control in ipairs({ "key:left", "key:a", "pad:left", "pad:left_stick_left" }) do
    it("runs to the edge of the map, and no further, with " .. control, function()
      g:hold(control)
      g:wait(2)
      assert.equal(0, level(g, "hero.x"))
    end)
  end

  it("jumps higher while the button is held", function()
    g:press("jump")
    assert.is_true(rise(g, 60) < 20)
    g:hold("jump")
    assert.near(44, rise(g, 60), 2)
    assert.same({ "jump", "land", "jump", "land" }, g:heard())
  end)

  it("can jump just after leaving a ledge, but not later", function()
    for ticks, jumps in pairs({ [3] = true, [9] = false }) do
      place(g, 15 * 16, 148)
      g:step()
      g:hold("right")
      g:wait_for("not screens.play.level.hero.grounded")
      g:release()
      g:step(ticks)
      g:press("jump")
      assert.equal(jumps, level(g, "hero.vy") < 0)
    end
  end)

  it("jumps up through a plank, stands on it and takes the spark there", function()
    place(g, 14 * 16 + 4, 180)
    g:step()
    g:hold("jump")
    g:wait(1)
    assert.equal(148, level(g, "hero.y"))
    assert.truthy(g:sees("1/22"))
    assert.is_true(heard(g, "spark"))
  end)

  it("flashes, and loses only one heart, when a snail walks into it", function()
    local snail = find(g, "enemies", "Snail")
    place(g, snail.x - 12, snail.y - 3)
    g:wait_for("screens.play.level.hero.hearts == 2")
    g:eval("screens.play.level.camera:look_at(screens.play.level.hero)")
    g:step(3)
    g:matches("hit")
    assert.is_true(heard(g, "hurt"))
    assert.equal(1, #g:rumbled())
    place(g, snail.x, snail.y - 3)
    g:wait(0.5)
    assert.equal(2, level(g, "hero.hearts"))
  end)

  for _, class in ipairs({ "Snail", "Moth" }) do
    it("beats a " .. class:lower() .. " by landing on it", function()
      local enemy = find(g, "enemies", class)
      place(g, enemy.x, enemy.y - 14)
      g:wait_for(function() return heard(g, "stomp") end, 1)
      assert.is_true(level(g, "hero.vy") < 0)
      assert.equal(3, level(g, "hero.hearts"))
      assert.is_true(find(g, "enemies", class).x > enemy.x + 100)
    end)
  end

  it("bounces twice as high as a jump from a mushroom", function()
    local mushroom = find(g, "props", "Mushroom")
    place(g, mushroom.x + 4, mushroom.y - 14)
    assert.is_true(rise(g, 60) > 88)
    assert.is_true(heard(g, "boing"))
  end)

  it("is healed by a lamp, and comes back to it from the water", function()
    local lamp = find(g, "props", "Lamp")
    g:eval("screens.play.level.hero.hearts = 1")
    place(g, lamp.x, lamp.y)
    g:step()
    assert.equal(3, level(g, "hero.hearts"))
    g:hold("left")
    g:wait_for(function() return heard(g, "splash") end)
    assert.equal(2, level(g, "hero.hearts"))
    assert.near(lamp.x, level(g, "hero.x"), 4)
  end)

  it("goes out after three thorns, and can try again", function()
    for hearts = 2, 0, -1 do
      g:wait_for("screens.play.level.hero.safe == 0")
      place(g, 58 * 16, 148)
      g:step()
      assert.equal(hearts, level(g, "hero.hearts"))
      place(g, 55 * 16, 148)
    end
    g:press("confirm")
    assert.truthy(g:sees("Snuffed out"))
    g:wait(1)
    g:press("confirm")
    assert.equal(3, level(g, "hero.hearts"))
    assert.falsy(g:sees("Snuffed out"))
  end)
end)

describe("The marsh", function()
  -- The columns at which to jump, while running right all the way.
  local JUMPS = { 17.8, 23.5, 29.5, 35.3, 40.5, 44.5, 48.5, 55.6, 61.5, 66, 73, 78.5, 84.3, 91.5, 98 }

  local function cross(g, right, jump)
    g:press(jump)
    g:hold(right)
    for _, column in ipairs(JUMPS) do
      g:wait_for(function() return level(g, "hero.x") >= column * 16 and level(g, "hero.grounded") end)
      g:hold(jump)
      g:wait(0.35)
      g:release(jump)
    end
    g:wait_for(function() return level(g, "phase") == "won" end)
    g:release()
    g:wait(1)
  end

  it("can be crossed with the keys, which brings the morning and saves the score", function()
    local g = harness.start()
    cross(g, "key:right", "key:space")
    local sparks = level(g, "sparks")
    assert.is_true(sparks > 0)
    assert.truthy(g:sees(sparks .. " of 22 sparks"))
    assert.same({ best = sparks }, g:saved())
    g:matches("morning")
  end)

  it("can be crossed with a pad, keeps a better score and plays again", function()
    local g = harness.start({ save = { best = 22 } })
    cross(g, "pad:right", "pad:south")
    assert.truthy(g:sees("Most sparks: 22") and g:sees("A to play again"))
    g:press("pad:south")
    assert.truthy(g:sees("0/22"))
    assert.equal(0, level(g, "dawn"))
  end)
end)
