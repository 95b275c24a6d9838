local start = require("start")

describe("lib.menu", function()
  -- A B C
  -- D E F
  -- Wide-
  local MAIN = [[
    local menu = require("lib.menu")
    local function note(button) print(button.label) end
    theme = { button = 0x000080, button_focused = 0x008000 }
    m = menu.new({
      theme = theme,
      { label = "A", x = 10, y = 10, w = 90, h = 40, on_press = note },
      { label = "B", x = 110, y = 10, w = 90, h = 40, on_press = note },
      { label = "C", x = 210, y = 10, w = 90, h = 40, on_press = note },
      { label = "D", x = 10, y = 60, w = 90, h = 40, on_press = note },
      { label = "E", x = 110, y = 60, w = 90, h = 40, on_press = note },
      { label = "F", x = 210, y = 60, w = 90, h = 40, on_press = note, shortcut = "key:f" },
      { label = "Wide", x = 10, y = 110, w = 290, h = 40, on_press = note },
    })
    function _update() returned = m:update() end
    function _draw() m:draw() end
  ]]
  local g

  ---What `confirm` presses after these controls.
  local function after(...)
    for _, control in ipairs({ ... }) do
      g:press(control)
    end
    g:press("confirm")
    return table.concat(g:output(), " ")
  end

  before_each(function() g = start(MAIN) end)

  it("presses the button that is clicked, once, and returns it", function()
    g:click("E")
    assert.equal("E", g:eval("returned.label"))
    g:step(5)
    assert.same({ "E" }, g:output())
  end)

  it("takes clicks up to a button's edge and no further", function()
    for _, point in ipairs({ { 9, 10 }, { 10, 9 }, { 100, 49 }, { 99, 50 }, { 10, 10 }, { 99, 49 } }) do
      g:click(point[1], point[2])
    end
    assert.same({ "A", "A" }, g:output())
  end)

  it("starts on the first button, or the one that it is told", function()
    assert.equal("A", after())
    g:eval("m.focus = m[5]")
    assert.equal("E", after())
  end)

  it("moves through a grid by keyboard and by pad", function()
    assert.equal("E", after("key:right", "key:down"))
    assert.equal("C", after("pad:right", "pad:up"))
  end)

  it("stops at an edge, and does not take a wide button below for one to the side", function()
    assert.equal("A", after("left", "up"))
    assert.equal("F", after("down", "right", "right", "right"))
    assert.equal("Wide", after("down", "left", "right"))
    assert.equal("E", after("up"))
  end)

  it("goes diagonally to a button that nothing lines up with", function()
    g:eval("m[7].x, m[7].y, m[7].w = 400, 200, 90")
    assert.equal("Wide", after("right", "right", "right"))
  end)

  it("repeats a held direction after 21 ticks", function()
    g:hold("key:right")
    g:step(21)
    assert.equal("B", g:eval("m.focus.label"))
    g:step()
    assert.equal("C", g:eval("m.focus.label"))
  end)

  it("follows a mouse that moves, but not one at rest", function()
    g:move(120, 70)
    g:step()
    assert.equal(0x008000, g:pixel(120, 75))
    assert.equal("B", after("up"))
    assert.equal(0x000080, g:pixel(120, 75))
  end)

  it("lights nothing while the mouse is over nothing", function()
    g:move(500, 300)
    g:step()
    assert.equal(0x000080, g:pixel(20, 25))
  end)

  it("does not light up under the mouse while another menu has the input", function()
    g:step()
    g:eval("other = require('lib.menu').new({}); function _update() other:update() end")
    g:move(120, 70)
    g:step()
    assert.equal(0x000080, g:pixel(120, 75))
  end)

  it("follows the mouse when another menu is updated before it", function()
    g:eval("other = require('lib.menu').new({}); function _update() other:update(); m:update() end")
    g:move(120, 70)
    assert.equal("E", after())
  end)

  it("presses a shortcut from anywhere, and leaves the focus", function() assert.equal("F A", after("key:f")) end)

  for _, change in ipairs({ "enabled = false", "visible = false", "enabled = function() return nil end" }) do
    it("passes over a button with " .. change, function()
      g:eval(("m[2].%s; m[6].%s"):format(change, change))
      g:click(120, 20)
      assert.equal("C", after("key:f", "right"))
    end)
  end

  it("draws a disabled button but not a hidden one", function()
    g:eval("m[7].enabled = false")
    assert.truthy(g:sees("Wide"))
    g:eval("m[7].visible = false")
    assert.falsy(g:sees("Wide"))
  end)

  it("moves the focus off a button that goes away, and copes with none", function()
    g:press("right")
    g:eval("table.remove(m, 2)")
    assert.equal("A", after())
    g:eval("for index = #m, 1, -1 do m[index] = nil end")
    assert.equal("", after("down"))
  end)

  it("asks a function for a label, and marks a selected button with more than colour", function()
    g:eval("m[1].label = function(button) return 'at ' .. button.x end; m[1].selected = true")
    assert.truthy(g:sees("✓ at 10"))
  end)

  it("lets a theme or a button draw itself", function()
    g:eval([[
      function theme.draw_button(_, look) gfx.text("themed " .. look.label, 0, 0, "red") end
      m[1].draw = function(_, look) gfx.text(("own %s %.1f"):format(look.focused, look.press), 0, 20, "red") end
    ]])
    g:press("confirm")
    assert.truthy(g:sees("themed B"))
    assert.truthy(g:sees("own true 1.0"))
    g:step(10)
    assert.truthy(g:sees("own true 0.0"))
  end)

  it("plays the theme's sounds, except a silent button's press", function()
    g:eval([[
      theme.move_sound, theme.press_sound = audio.synth({ name = "move" }), audio.synth({ name = "press" })
      m[1].silent = true
    ]])
    after("confirm", "left", "right")
    assert.same({ "move", "press" }, g:heard())
  end)

  it("shows an edit to a button or the theme, and keeps the focus", function()
    g:press("right")
    assert(g:edit("main.lua", '"B"', '"Bee"'))
    assert(g:edit("main.lua", "0x008000", "0x800000"))
    assert.equal(0x800000, g:pixel(118, 25))
    assert.equal("Bee", after())
  end)

  it("names a button that has no place", function()
    local _, message = g:eval("pcall(require('lib.menu').new, { { x = 1, y = 1, w = 1 } })")
    assert.matches("button 1 needs a number for h", message)
  end)
end)
