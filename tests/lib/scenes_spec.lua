local start = require("start")

local MAIN = [[
  scenes, dialog = require("lib.scenes"), require("lib.dialog")
  local function scene(name, y)
    return {
      name = name,
      updates = 0,
      enter = function(_, ...) print(table.concat({ "enter", name, ... }, " ")) end,
      leave = function() print("leave " .. name) end,
      update = function(self) self.updates = self.updates + 1 end,
      draw = function() gfx.text(name, 0, y, "white") end,
    }
  end
  first, second = scene("first", 0), scene("second", 20)
  function _init() scenes.switch(first) end
  function _update(dt) scenes.update(dt) end
  function _draw() scenes.draw() end
]]

local g
local function begin()
  g = start(MAIN)
  g:output()
end

describe("lib.scenes", function()
  before_each(begin)

  it("updates only the top scene, and draws them all", function()
    g:step(2)
    g:eval("scenes.push(second, 'with', 2)")
    g:step(3)
    assert.same({ 2, 3 }, g:eval("{ first.updates, second.updates }"))
    assert.truthy(g:sees("first") and g:sees("second"))
    g:eval("scenes.pop()")
    assert.equal("first", g:eval("scenes.top().name"))
    assert.same({ "enter second with 2", "leave second" }, g:output())
  end)

  it("leaves every scene on a switch, top first", function()
    g:eval("scenes.push(second); scenes.switch(first)")
    assert.same({ "enter second", "leave second", "leave first", "enter first" }, g:output())
    assert.falsy(g:sees("second"))
  end)

  it("does not update a scene on the tick that entered it", function()
    g:eval("function first.update() scenes.switch(second) end")
    g:step()
    assert.equal(0, g:eval("second.updates"))
  end)

  it("knows each scene's age", function()
    g:step(30)
    g:eval("scenes.push(second)")
    g:step(30)
    assert.same({ 0.5, 1, 0 }, g:eval("{ scenes.age(), scenes.age(first), scenes.age({}) }"))
  end)

  it("copes with an empty stack and an empty scene", function()
    g:eval("scenes.pop(); scenes.pop()")
    g:step()
    assert.is_nil(g:eval("scenes.top()"))
    g:eval("scenes.push({})")
    g:step()
    assert.falsy(g:sees("first"))
  end)

  it("keeps its stack through a reload", function()
    g:eval("scenes.push(second)")
    assert(g:edit("main.lua", "gfx.text(name,", "gfx.text(name .. '!',"))
    assert.truthy(g:sees("second!"))
  end)

  it("refuses what is not a scene, and keeps the present one", function()
    local _, message = g:eval("pcall(scenes.switch, 'title')")
    assert.matches("scenes.switch: expected a scene table, got string", message)
    assert.truthy(g:sees("first"))
  end)
end)

describe("lib.dialog", function()
  local function ask(more)
    g:eval(([[dialog.open({
      title = "Give up?",
      text = "Your score will be lost.",
      buttons = { { label = "Stay" }, { label = "Leave", on_press = function() print(scenes.top().name) end } },
      %s
    })]]):format(more or ""))
  end

  before_each(begin)

  it("holds up the scene below", function()
    ask()
    g:step(20)
    assert.equal(0, g:eval("first.updates"))
    assert(g:matches("dialog"))
  end)

  it("closes before it calls the button, by mouse or by pad", function()
    ask()
    g:click("Leave")
    ask()
    g:press("pad:right")
    g:press("pad:south")
    assert.same({ "first", "first" }, g:output())
    assert.falsy(g:sees("Give up?"))
  end)

  it("closes on cancel or a click outside, but not on a click inside", function()
    ask()
    g:click("Your score")
    assert.truthy(g:sees("Give up?"))
    g:click(2, 2)
    assert.falsy(g:sees("Give up?"))
    ask()
    g:press("cancel")
    assert.falsy(g:sees("Give up?"))
    assert.same({}, g:output())
  end)

  it("can insist on an answer", function()
    ask("dismissible = false")
    g:click(2, 2)
    g:press("cancel")
    assert.truthy(g:sees("Give up?"))
  end)

  it("presses a button by its shortcut, and closes only itself if that is cancel", function()
    g:eval([[dialog.open({
      buttons = { { label = "Yes" }, { label = "No", shortcut = "cancel", on_press = function() print("no") end } },
    })]])
    g:press("cancel")
    assert.same({ "no" }, g:output())
    assert.equal("first", g:eval("scenes.top().name"))
  end)

  it("names a button that has no label", function()
    local _, message = g:eval("pcall(dialog.open, { buttons = { { label = 'Yes' }, 'No' } })")
    assert.matches("dialog.open: button 2 needs a label", message)
  end)

  it("keeps its Close button on the screen under long text", function()
    g:eval("dialog.open({ text = ('word '):rep(300) })")
    g:step(20)
    g:click("Close")
    assert.equal("first", g:eval("scenes.top().name"))
  end)
end)
