local MAIN = [[
  menu, dialog, scenes = require("lib.menu"), require("lib.dialog"), require("lib.scenes")
  local unit = select(2, gfx.size()) // 180
  local function row(index, button)
    button.x, button.y, button.w, button.h = 90 * unit, (10 + 22 * index) * unit, 140 * unit, 17 * unit
    button.on_change = print
    return button
  end
  shake = menu.toggle(row(1, { label = "Shake" }))
  music = menu.slider(row(2, { label = "Music", value = 0.2 }))
  name = menu.text_field(row(3, { label = "Name", placeholder = "Anyone", max_length = 5 }))
  function name.on_submit(value) print("submitted " .. value) end
  m = menu.new({
    shake,
    music,
    name,
    menu.toggle(row(4, { label = "Cheats", value = true, enabled = false })),
    row(5, { label = "Back", shortcut = "cancel", on_press = function() print("back") end }),
  })
  scenes.switch(m)
  function _update() scenes.update() end
  function _draw() gfx.clear(0x10142a) scenes.draw() end
]]

local g
local function begin(manifest)
  g =
    harness.start("whack", { files = { ["main.lua"] = MAIN, ["game.toml"] = manifest or "width = 320\nheight = 180" } })
end

local function press(...)
  for _, control in ipairs({ ... }) do
    g:press(control)
  end
end

before_each(function() begin() end)

describe("A toggle", function()
  it("turns over at a click or a confirm", function()
    g:click("Shake")
    press("pad:south")
    assert.same({ "true", "false" }, { g:output()[1]:match("^%a+"), tostring(g:eval("shake.value")) })
  end)
end)

describe("A slider", function()
  it("steps in round numbers, stops at its ends and keeps the focus", function()
    press("down", "right")
    assert.equal(0.3, g:eval("music.value"))
    g:hold("left")
    g:wait(1)
    assert.same({ 0, true, 4 }, { g:eval("music.value"), g:eval("m.focus == music"), #g:output() })
  end)

  it("follows a drag that leaves it, until the button comes up", function()
    g:move(190, 60)
    g:hold("mouse:left")
    g:step()
    assert.equal(0.5, g:eval("music.value"))
    g:move(300, 40)
    g:step()
    g:release()
    g:move(160, 60)
    g:step()
    assert.same({ 1, false }, g:eval("{ music.value, shake.value }"))
  end)

  it("is not moved by a click on its label, and gives whole numbers for whole steps", function()
    g:eval("music.min, music.max, music.step, music.value = 1, 9, 2, 5")
    g:click("Music")
    press("right")
    assert.equal("7", g:eval("tostring(music.value)"))
  end)

  it("needs a range and a number", function()
    assert.matches("min must be a number below max", select(2, g:eval("pcall(menu.slider, { min = 5 })")))
    assert.matches("value must be a number, not a string", select(2, g:eval("pcall(menu.slider, { value = '1' })")))
  end)
end)

describe("A text field", function()
  before_each(function() g:click("Anyone") end)

  it("takes characters at its caret, up to its length, and submits on Enter", function()
    g:type("Zë")
    press("key:space", "key:left")
    g:type("o")
    press("key:end")
    g:type("123")
    press("key:home", "key:delete", "key:enter")
    assert.equal("submitted oë12", table.remove(g:output()))
    assert.is_nil(g:eval("m:editing()"))
  end)

  it("keeps a held Backspace from the cancel shortcut", function()
    g:type("ééééé")
    g:hold("key:backspace")
    g:wait(1)
    assert.equal("", g:eval("name.value"))
    assert.not_matches("back", table.concat(g:output()))
  end)

  it("goes back to its old text on Esc, and keeps the new at a click elsewhere", function()
    g:type("Ann")
    g:step()
    g:click("Shake")
    assert.same({ "Ann", true }, g:eval("{ name.value, shake.value }"))
    g:eval("m:edit(name)")
    g:type("ie")
    g:step()
    press("key:escape")
    assert.equal("Ann", g:eval("name.value"))
  end)

  it("can be written with a pad alone", function()
    press("pad:up", "pad:up", "pad:right", "pad:down", "pad:down", "pad:right", "pad:west", "pad:south")
    assert.equal("submitted B?", table.remove(g:output()))
  end)
end)

describe("A pointer that has not moved", function()
  it("takes no focus where it is found", function()
    g:send("rest 160 128")
    press("confirm")
    assert.is_true(g:eval("shake.value"))
  end)

  it("takes none in a menu that opens under it after play", function()
    g:click(1, 1)
    g:eval("scenes.switch({})")
    g:move(160, 128)
    g:step(5)
    g:eval("scenes.switch(m)")
    g:step()
    assert.same({ 0x5069c4, 0x3d4f8f }, { g:pixel(150, 33), g:pixel(92, 122) })
  end)
end)

describe("A dialog", function()
  it("closes on Esc, unless it insists on an answer", function()
    g:eval("dialog.open({ title = 'Sure?', dismissible = false }) dialog.open({ title = 'Help' })")
    press("key:escape", "key:escape")
    assert.same({ false, true }, { g:sees("Help"), g:sees("Sure?") })
  end)

  it("scrolls text that the screen cannot hold", function()
    g:eval("dialog.open({ title = 'Story', text = ('Once upon a time, and again. '):rep(30) .. 'The end.' })")
    g:step(20)
    g:wheel(0, -20)
    assert(g:matches("dialog-scrolled"))
    g:click("Close")
    assert.falsy(g:sees("Story"))
  end)
end)

describe("The default look", function()
  it("is crisp and compact at 320 x 180", function()
    press("down", "down", "confirm")
    g:type("Zoë")
    g:step()
    assert(g:matches("widgets-compact"))
    g:eval([[dialog.open({
      title = "Give up?", text = "Your score will be lost.", buttons = { { label = "Stay" }, { label = "Leave" } },
    })]])
    g:step(20)
    assert(g:matches("dialog-compact"))
  end)

  it("is rounded on a larger screen", function()
    begin("")
    press("confirm", "down")
    assert(g:matches("widgets"))
  end)
end)
