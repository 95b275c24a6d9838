local route = require("route")
local support = require("support")

local start, hero = support.start, support.hero

describe("rebinding", function()
  it("does not give a game an action that its config leaves out", function()
    local g = start({ actions = "left: 37, right: 39, jet: null" })
    g:send("bind jet key:j")
    support.hold(g, "key:j", 0.5)
    assert.equal(60, hero(g, "bottom"))
  end)

  it("starts from an action's real controls in a level that lacks it, and waits for the level that has it", function()
    local g = harness.start()
    g:press("pad:left")
    assert.equal("A", g:eval("input.hint('jet')"))
    g:send("bind jet key:j,pad:south")
    support.hold(g, "key:j", 0.5)
    assert.equal(120, hero(g, "bottom"))
    g:eval("setConfig('starlight', 'playing_level')")
    local bottom = hero(g, "bottom")
    support.hold(g, "key:j", 0.5)
    assert.truthy(hero(g, "bottom") > bottom + 50)
    assert.truthy(g:sees("J"))
  end)

  it("is kept apart for each config but the sample", function()
    local function profile(g)
      return g:eval("local name; function input.profile(it) name = it end; stage_rules.refresh(stage); return name")
    end
    assert.is_nil(profile(harness.start()))
    assert.equal('game_config.js "one"', profile(start()))
  end)
end)

describe("getConfig", function()
  it("says whether the hero is jumping or falling", function()
    local g, seen = start(), {}
    g:press("key:up")
    for _ = 1, 90 do
      local state = ("%s %s"):format(hero(g, "jumping"), hero(g, "falling"))
      if state ~= seen[#seen] then seen[#seen + 1] = state end
      g:step()
    end
    assert.same({ "true false", "false true", "false false" }, seen)
    g:eval("setConfig(getConfig('hero'), 'hero')")
    assert.same({}, g:output())
  end)

  it("says so of objects with gravity, and of no others", function()
    local g = start({ arena = "rock: { left: 800, bottom: 600, width: 9, height: 9, has_gravity: true }" })
    g:step(5)
    assert.same({ false, true }, { support.object(g, "rock", "jumping"), support.object(g, "rock", "falling") })
    g:wait(2)
    assert.is_false(g:eval("getConfig('levels', 'one', 'objects', 'arena', 'rock').falling"))
    assert.is_nil(support.object(g, "floor", "falling"))
  end)
end)

describe("the pointer", function()
  it("walks, jumps and ducks him while its button is held", function()
    local g = start({ actions = "left: 37, right: 39, jump: 38, duck: 40" })
    g:move(900, 630)
    g:wait(0.5)
    assert.equal(600, hero(g, "left"))
    support.hold(g, "mouse:left", 0.5)
    assert.near(800, hero(g, "left"), 4)
    g:move(615, 700)
    support.hold(g, "mouse:left", 0.1)
    assert.same({ true, 800 }, { g:eval("stage.run.world.hero.ducking"), hero(g, "left") })
    g:click(615, 400)
    assert.near(229, support.peak(g, 30), 5)
  end)

  it("shoots from a button on the screen, which does not walk him", function()
    local g = harness.start()
    g:move(640, 400)
    g:step()
    g:click("Shoot")
    assert.same({ 1, 400 }, { g:eval("#stage.run.world.shots"), hero(g, "left") })
    g:step(8)
    assert(g:matches("pointer"))
  end)

  it("wins the sample alone", function()
    local g, held = harness.start(), {}
    -- The route's keys, as places to point at.
    local hand = setmetatable({}, {
      __index = function(_, name)
        return function(_, ...) return g[name](g, ...) end
      end,
    })
    function hand.hold(_, key) held[key] = true end
    function hand.release(_, key)
      for each in pairs(held) do
        if each == key or not key then held[each] = nil end
      end
    end
    function hand.step(_, ticks)
      for _ = 1, ticks or 1 do
        local left, bottom = g:eval("stage.run.world.hero_screen_left, stage.run.world.hero.bottom")
        local above = held["key:space"] and 130 or held["key:down"] and -50 or 30
        g:move(left + (held["key:right"] and 200 or 17), math.floor(720 - bottom - above))
        g:hold("mouse:left")
        g[held["key:x"] and "hold" or "release"](g, "mouse:right")
        g:step()
      end
    end
    function hand.wait(_, seconds) hand:step(math.floor(seconds * 60 + 0.5)) end
    function hand.press(_, key)
      hand:hold(key)
      hand:step()
      hand:release(key)
    end
    function hand.wait_for(_, condition, seconds)
      for _ = 1, (seconds or 10) * 60 do
        if type(condition) == "function" and condition() or type(condition) == "string" and g:eval(condition) then
          return
        end
        hand:step()
      end
      error("still waiting for " .. tostring(condition))
    end
    route.play(hand, function() end)
    assert.equal("won", g:eval("stage.run.result"))
  end)
end)
