local support = require("support")

local start, hero, hold, color_at = support.start, support.hero, support.hold, support.color_at

local function thing(trigger, box)
  return ("thing: { color: 'red', %s, on_intersect: { %s } },"):format(
    box or "left: 700, bottom: 60, width: 30, height: 30",
    trigger
  )
end
local UNDERFOOT = "left: 590, bottom: 60, width: 50, height: 30"

describe("on_intersect", function()
  it("plays a sound once for each contact", function()
    local g = start({ arena = thing("play_sound: 'ding'") }, { ["media/ding.toml"] = "pitch = 880" })
    hold(g, "key:right", 1)
    assert.same({ "media/ding.toml" }, g:heard())
    hold(g, "key:left", 0.1)
    hold(g, "key:right", 0.5)
    assert.same({ "media/ding.toml" }, g:heard())
  end)

  it("fires when he lands on it, hits his head on it, or walks onto it", function()
    local function chimes(parts, control)
      local g = start(parts)
      hold(g, control, 0.1)
      g:wait(1)
      return g:heard()
    end
    local trigger = "play_sound: true"
    assert.same(
      { "chime" },
      chimes({ place = "left: 600, bottom: 300", arena = thing(trigger, UNDERFOOT) }, "key:down")
    )
    assert.same(
      { "chime" },
      chimes({ arena = thing(trigger, "left: 600, bottom: 250, width: 9, height: 9") }, "key:up")
    )
    assert.same({ "chime" }, chimes({ arena = thing(trigger, "left: 660, width: 9, height: 60") }, "key:right"))
  end)

  it("does not fire for standing beside it", function()
    local g = start({ arena = thing("lose: true", "left: 630, bottom: 60, width: 30, height: 30") })
    g:press("key:up")
    g:wait(1)
    assert.is_nil(g:eval("stage.run.result"))
  end)

  it("destroys, scores, and lets him run on", function()
    local g = start({ arena = thing("destroy: true, points: 25") })
    hold(g, "key:right", 0.5)
    g:wait(1)
    assert.equal(800, hero(g, "left"))
    assert.equal(support.SKY, color_at(g, 515, 75))
    assert.truthy(g:sees("25"))
  end)

  it("keeps a bounce's sound for the bounce", function()
    local spring = "bounce: 1, play_sound: true"
    local beside = start({ arena = thing(spring) })
    hold(beside, "key:right", 0.5)
    assert.same({}, beside:heard())
    local above = start({ place = "left: 600, bottom: 130", arena = thing(spring, UNDERFOOT) })
    above:wait(0.3)
    assert.same({ "chime" }, above:heard())
  end)

  it("bounces him off the top, which squashes an enemy instead of losing", function()
    local enemy = thing("lose: true, bounce: 2", UNDERFOOT .. ", shootable: true")
    local g = start({ place = "left: 600, bottom: 130", arena = enemy })
    assert.truthy(support.peak(g, 40) > 400)
    g:wait(1)
    assert.equal(60, hero(g, "bottom"))
    assert.is_nil(g:eval("stage.run.result"))
  end)
end)

describe("losing", function()
  local function lose_once(g)
    g:hold("key:right")
    g:wait_for("getConfig('hero', 'left') > 650")
    g:wait_for(function() return hero(g, "left") < 650 or g:sees("Game over") end, 2)
    g:release()
  end

  it("costs a life and respawns him, until none is left", function()
    local g = start({ hero = "lives: 2", arena = thing("lose: true") })
    lose_once(g)
    assert.same({ 600, 1 }, { hero(g, "left"), hero(g, "lives") })
    lose_once(g)
    assert.truthy(g:sees("Game over"))
    g:click("Play again")
    assert.same({ 600, 2 }, { hero(g, "left"), hero(g, "lives") })
  end)

  it("is seen by a player who is still shooting or jumping, though Enter works at once", function()
    local g = start({ arena = thing("lose: true") })
    lose_once(g)
    for _, control in ipairs({ "key:space", "pad:south" }) do
      g:step(10)
      g:press(control)
      assert.truthy(g:sees("Game over"))
    end
    g:press("key:enter")
    assert.is_nil(g:eval("stage.run.result"))
  end)

  it("never ends with lives of -1", function()
    local g = start({ hero = "lives: -1", arena = thing("lose: true") })
    hold(g, "key:right", 2)
    assert.is_nil(g:eval("stage.run.result"))
    assert.equal(-1, hero(g, "lives"))
  end)

  it("does not bring back a walker that he has shot", function()
    local walker = "bug: { left: 640, bottom: 60, width: 9, height: 60, shootable: true, patrol: { speed: 0 } }"
    local g = start({ hero = "lives: 2", arena = thing("lose: true") .. walker })
    g:press("key:space")
    g:wait(0.1)
    lose_once(g)
    lose_once(g)
    assert.truthy(g:sees("Game over"))
  end)

  it("returns him to a checkpoint, and crates to their places", function()
    local flag =
      "flag: { left: 640, bottom: 60, width: 10, height: 9, on_intersect: { checkpoint: true, destroy: true } },"
    local crate = "crate: { left: 560, bottom: 60, width: 30, height: 30, moveable: true },"
    local g = start({ hero = "lives: 2", arena = thing("lose: true") .. flag .. crate })
    hold(g, "key:left", 0.2)
    g:hold("key:right")
    g:wait_for("getConfig('hero', 'lives') == 1")
    assert.same({ 630, 560 }, { hero(g, "left"), support.object(g, "crate", "left") })
  end)
end)

describe("winning", function()
  local function second(trigger)
    return "two: { objects: { arena: {" .. thing(trigger, "width: 900, height: 9") .. "} } }"
  end

  it("goes to the next level, and after the last offers a restart", function()
    for _, control in ipairs({ "key:enter", "pad:south", "key:r" }) do
      local g = start({ arena = thing("win: true"), levels = second("win: true") })
      g:hold("key:right")
      g:wait_for("getConfig('playing_level') == 'two'", 1)
      g:release()
      assert.is_nil(g:eval("stage.run.result"))
      g:wait(2)
      assert.truthy(g:sees("You win"))
      g:press(control)
      assert.equal("one", g:eval("getConfig('playing_level')"))
    end
  end)

  it("lets a game lost in a later level be retried from there, with the points from before it", function()
    local g = start({ arena = thing("win: true, destroy: true, points: 25"), levels = second("lose: true") })
    hold(g, "key:right", 2)
    g:click("Retry this level")
    assert.truthy(g:sees("25"))
    assert.same({ "two", 1 }, { g:eval("getConfig('playing_level'), getConfig('hero', 'lives')") })
  end)
end)

describe("an ending's animation", function()
  -- The hero ends at 670 in the level, so the flag is then at 230 on the screen, with its top at 300.
  local function ending(entries, outcome)
    outcome = outcome or "win"
    local g = start({
      background = "flag: { color: 'black', left: 300, bottom: 400, width: 20, height: 20 }",
      arena = thing(outcome .. ": true"),
      level = outcome .. ": { floor: { wait: 1800, speed: 200 }, " .. entries .. " }",
    })
    g:hold("key:right")
    g:wait_for("stage.run.cutscene ~= nil")
    return g
  end
  local function flag_at(g, left, top) return g:pixel(left, top) == 0 and g:pixel(left + 19, top + 19) == 0 end

  it("plays, and stays in view for 0.75 s, before the ending, for a win and for a loss", function()
    for outcome, words in pairs({ win = "You win", lose = "Game over" }) do
      local g = ending("", outcome)
      g:wait(1.95 + 0.75)
      assert.falsy(g:sees(words))
      g:wait(0.1)
      assert.truthy(g:sees(words))
    end
  end)

  it("waits, and then moves for speed milliseconds", function()
    local g = ending("flag: { wait: 500, speed: 1000, ease: 'linear', animate: { left: 430, top: '100' } }")
    g:wait(0.5)
    assert.truthy(flag_at(g, 230, 300))
    g:wait(0.25)
    assert.truthy(flag_at(g, 280, 250))
    g:wait(1)
    assert.truthy(flag_at(g, 430, 100))
  end)

  it("swings unless told otherwise", function()
    local g = ending("flag: { speed: 900, animate: { left: '+=400' } }")
    g:wait(0.3)
    assert.truthy(flag_at(g, 330, 300))
  end)

  it("works out targets from places on the screen as the level ends", function()
    local left = "$('#thing').position().left + 2 * $('#hero').width()"
    local top = "($('#hero').position().top - $('#hero').height()) / 2"
    local g = ending(
      ('hero: { speed: 0, animate: { top: 0 } }, flag: { animate: { left: "%s", top: "%s" } }'):format(left, top)
    )
    g:wait(0.5)
    assert.truthy(flag_at(g, 690, 270))
    assert.equal(support.HERO, g:pixel(610, 5))
  end)

  it("fades, and changes what is in front", function()
    local over_hero = "flag: { speed: 0, animate: { left: 605, top: 610, %s } }"
    for properties, color in pairs({
      [""] = support.HERO,
      ["'z-index': 1"] = 0,
      ["'z-index': 1, opacity: '0.5'"] = 0x004040,
    }) do
      local g = ending(over_hero:format(properties))
      g:wait(0.5)
      assert.equal(color, g:pixel(610, 615))
    end
  end)

  it("follows keyframes, each property by itself", function()
    local g = ending(
      "flag: { speed: 1000, ease: 'linear', keyframes: '0% {top: 100} 50% {top: 40px; opacity: 1} 100% {opacity: 0}' }"
    )
    assert.truthy(flag_at(g, 230, 100))
    g:wait(0.25)
    assert.truthy(flag_at(g, 230, 70))
    g:wait(0.5)
    assert.near(0x87 / 2, g:pixel(235, 45) >> 16, 2)
    g:wait(0.5)
    assert.equal(support.SKY, g:pixel(235, 45))
  end)

  it("may have an @keyframes rule around them", function()
    local g =
      ending("flag: { speed: 1000, ease: 'linear', keyframes: '@keyframes drop { from {top: 100} to {top: 40} }' }")
    g:wait(0.5)
    assert.truthy(flag_at(g, 230, 70))
  end)

  it("has eases that all run from 0 to 1", function()
    for name, ease in pairs(require("config.eases")) do
      assert.truthy(math.abs(ease(0)) < 1e-9 and math.abs(ease(1) - 1) < 1e-9, name)
    end
  end)

  it(
    "warns of an entry for no object",
    function()
      assert.matches(
        'win.flor: no such object in this level %(did you mean "floor"',
        start({ level = "win: { flor: {} }" }):output()[1]
      )
    end
  )
end)

describe("an ending", function()
  local function reached(parts, files, save)
    files = files or {}
    files["game_config.js"] = support.config(parts)
    local g = harness.start({ files = files, save = save })
    g:hold("key:right")
    g:wait_for("stage.run.cutscene ~= nil")
    g:release()
    return g
  end

  it("leaves the hero with the picture that he had, until he starts again", function()
    local files = { ["media/still.svg"] = support.picture("blue"), ["media/right.svg"] = support.picture("lime") }
    local hero_keys = "lives: 2, images: { still: 'still.svg', right: 'right.svg' }"
    local g = reached({ hero = hero_keys, arena = thing("lose: true"), level = "lose: { floor: {} }" }, files)
    g:wait(0.3)
    assert.equal(0x00ff00, color_at(g, 615, 90))
    g:wait(0.3)
    assert.equal(0x0000ff, color_at(g, 615, 90))
  end)

  it("takes no press before its card shows", function()
    local g = reached({ arena = thing("win: true") })
    g:press("key:enter")
    g:wait(1)
    assert.truthy(g:sees("You win"))
  end)

  it("has a plain card, with the credit", function()
    local g = reached({ arena = thing("win: true") })
    g:wait(2)
    assert.truthy(g:sees("weathertopper/json-as-a-game"))
    assert(g:matches("plain-card"))
  end)

  it("stops its sounds at Play again", function()
    local g = reached({ arena = thing("lose: true, play_sound: 'wail'") }, { ["media/wail.toml"] = "duration = 20" })
    g:wait(2)
    assert.same({ "media/wail.toml" }, g:playing())
    g:click("Play again")
    g:step(2)
    assert.same({}, g:playing())
  end)

  it("saves the most points and the quickest win, each on its own", function()
    local NAME = 'game_config.js "one"'
    local function after(outcome, before)
      local g = reached({ arena = thing(outcome .. ": true, destroy: true, points: 25") }, nil, { [NAME] = before })
      g:wait(1)
      return { g:saved()[NAME], g:sees("A new record!") }
    end
    assert.same({ { points = 25, ticks = 11 }, true }, after("win"))
    assert.same({ { points = 25 }, true }, after("lose", "nonsense"))
    assert.same({ { points = 30, ticks = 11 }, true }, after("win", { points = 30, ticks = 12 }))
    assert.same({ { points = 25, ticks = 5 }, false }, after("win", { points = 25, ticks = 5 }))
  end)
end)
