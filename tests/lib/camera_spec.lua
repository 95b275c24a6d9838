local start = require("start")

describe("lib.camera", function()
  local function game(options)
    return start(([[
      view = require("lib.camera").new(%s)
      hero = { x = 1000, y = 500, w = 10, h = 10 }
      function _update() view:follow(hero) end
      function _draw()
        view:draw(function() gfx.rect_fill(hero.x, hero.y, hero.w, hero.h, "white") end, parallax)
        gfx.pixel(0, 0, "red")
      end]]):format(options))
  end
  local function visible(g) return g:eval("view:visible()") end

  it(
    "shows the screen's own coordinates until it is moved",
    function() assert.same({ x = 0, y = 0, w = 640, h = 360 }, visible(game(""))) end
  )

  it("starts on what it follows, and keeps it steady in the middle at any speed", function()
    local g = game("{ zoom = 3 }")
    for _ = 1, 8 do
      g:eval("hero.x = hero.x + 0.37")
      g:step()
      local row = { g:pixel(304, 180), g:pixel(305, 180), g:pixel(334, 180), g:pixel(335, 180) }
      assert.same({ 0, 0xffffff, 0xffffff, 0 }, row)
    end
    assert.equal(0xff0000, g:pixel(0, 0))
  end)

  it("makes up two thirds of the way in its lag, and ignores moves inside its dead zone", function()
    local g = game("{ lag = 0.5, deadzone = { w = 40, h = 40 } }")
    g:step()
    g:eval("hero.x, hero.y = hero.x + 120, hero.y + 19")
    g:wait(0.5)
    assert.near(1005 + 63.2, g:eval("view.x"), 0.1)
    assert.equal(505, g:eval("view.y"))
  end)

  it("stays inside its bounds at any zoom, and centres a world that is too small", function()
    local g = game("{ bounds = { x = 0, y = 400, w = 1010, h = 120 } }")
    g:step()
    assert.same({ x = 370, y = 280, w = 640, h = 360 }, visible(g))
    g:eval("view.zoom = 4")
    g:step()
    assert.same({ x = 850, y = 430, w = 160, h = 90 }, visible(g))
  end)

  it("finds in the world what is drawn under the mouse, however it is zoomed and turned", function()
    local g = game("{ zoom = 2.5, angle = 0.7, viewport = { x = 320, y = 0, w = 320, h = 360 } }")
    g:eval("view:look_at(980, 490)")
    local x, y = g:eval("view:to_screen(1005, 505)")
    assert.equal(0xffffff, g:pixel(math.floor(x), math.floor(y)))
    g:eval("_update = nil")
    g:move(math.floor(x), math.floor(y))
    g:step()
    x, y = g:eval("view:mouse()")
    assert.near(1005, x, 0.6)
    assert.near(505, y, 0.6)
  end)

  it("draws nothing outside its viewport", function()
    local g = game("{ zoom = 100, viewport = { x = 320, y = 0, w = 320, h = 360 } }")
    g:step()
    assert.same({ 0, 0xffffff }, { g:pixel(319, 180), g:pixel(320, 180) })
  end)

  it("scrolls a distant layer more slowly", function()
    local g = game("{ x = 320 + 1800, y = 180 + 800 }")
    g:eval("parallax = 0.5")
    assert.same({ 0, 0xffffff }, { g:pixel(99, 100), g:pixel(100, 100) })
  end)

  it("shakes for a while, without taking the game's random numbers", function()
    local g, still = game(""), game("")
    g:eval("view:shake(30, 0.5) view:shake(1, 9)")
    g:step(2)
    assert.equal(0, g:pixel(320, 180))
    g:wait(0.5)
    assert.same({ 0xffffff, 0xffffff }, { g:pixel(315, 175), g:pixel(324, 184) })
    assert.equal(still:eval("rng.float()"), g:eval("rng.float()"))
  end)

  it("names a mistake", function()
    assert.error_matches(function() game("{ zom = 2 }") end, 'main.lua:1: camera.new: no option "zom"')
    assert.error_matches(function() game("{ lag = true }") end, "lag must be a number")
    assert.error_matches(function() game(""):eval("view:follow()") end, "camera:follow: expected x and y")
    assert.error_matches(function() game("{ zoom = 0 }"):step() end, "zoom must be above 0")
  end)
end)
