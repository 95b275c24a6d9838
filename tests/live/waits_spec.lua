local support = require("support")
local play, applied, waits = support.play, support.applied, support.waits

local GAME = {
  ["cave.map"] = "#..#",
  ["main.lua"] = [[
local LEVEL, SPEED = { "a", "b" }, 1
local x = 0
local function build()
  rooms = {}
  for index, name in ipairs(LEVEL) do rooms[index] = name end
  tiles = data.text("cave.map")
end
local function never() secret = { 1 } end
local function walk() x = x + SPEED end
function _update()
  if timer.tick() == 3 then build() end
  if timer.tick() == 4 then
    chest = { gold = 5 }
  end
  if timer.tick() == 5 then state = "cave" end
  if timer.tick() < 10 then walk() end
  if x < 0 then never() end
end
function _draw() gfx.text("x", 0, 0, "white") end]],
}

describe("An edit waits, and is named once,", function()
  it("in a function that ran earlier", function()
    local _, save = play(GAME)
    local report = save("rooms = {}", "rooms = {} doors = {}")
    waits("build%(%) ran earlier", report)
    assert.equal(1, select(2, report:gsub("waits", "")))
  end)

  it("in a branch that built something", function()
    local _, save = play(GAME)
    waits("main.lua:12 ran earlier", save("gold = 5", "gold = 6"))
  end)

  it("in a branch that comes to set something new", function()
    local g, save = play(GAME)
    waits("torch is new", save('"cave" end', '"cave" torch = 9 end if state then torch = torch - 1 end'))
    g:step()
    assert.equal(-8, g:eval("torch"))
  end)

  it("in a value that play has built from", function()
    local _, save = play(GAME)
    waits("what build%(%) built from LEVEL", save('"b"', '"c"'))
  end)

  it("in a file of any name that play has read", function()
    local _, save = play(GAME)
    waits("what play has read from cave.map", save("#..#", "####"))
  end)

  it("in the objects of a map that play has asked for, but not in the rest of the map", function()
    local _, save = play({
      ["main.lua"] = 'timer.after(0.1, function() map = gfx.tilemap("cave.tmx") things = map:objects() end)',
      ["cave.tmx"] = [[<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="things"><object id="1" name="bat" x="3" y="4"/></objectgroup></map>]],
    })
    applied(save('width="2"', 'width="5"'))
    waits("the objects in cave.tmx", save('x="3"', 'x="6"'))
    applied(save('width="5"', 'width="7"'))
  end)

  it("for as long as a task runs code that has been removed", function()
    local _, save = play([[
      local function waves() while true do timer.wait(1) end end
      local function start() timer.spawn(waves) end
      timer.after(0.1, start)
      BATS = 1]])
    waits(
      "a task is part%-way",
      save("local function waves() while true do timer.wait(1) end end", "", "(waves)", "(print)")
    )
    waits("a task still runs code that an earlier save removed", save("BATS = 1", "BATS = 2"))
  end)

  it("in a table that play has replaced", function()
    local _, save = play("hero = { hp = 3 } function _update() hero = { hp = hero.hp } end")
    waits("hero was replaced during play", save("hp = 3", "hp = 4"))
  end)
end)

-- One level is made at the start, to stand behind a title, and another in play.
local LEVELS = [[
local function new_thing(place) return { x = place.x } end
local function new_level()
  local self = { score = 0, things = {} }
  for index, x in ipairs({ 1, 2 }) do self.things[index] = new_thing({ x = x }) end
  return self
end
function _init() title = new_level() end
function _update() if timer.tick() == 5 then level = new_level() end end]]

describe("The report", function()
  it("blames only the constructor that was edited", function()
    local _, save = play(LEVELS)
    local report = save("{ 1, 2 }", "{ 1, 5 }")
    waits("new_level", report)
    assert.is_nil(report:find("new_thing", 1, true), report)
  end)

  it("names a constructor once", function()
    local _, save = play(LEVELS)
    local report = save("  return self", "  self.timers = timer.group() self.timers:after(9, print) return self")
    assert.equal(1, select(2, report:gsub("new_level%(%) has made", "")), report)
  end)

  it("still blames what play has built from a setting that a constructor made", function()
    local _, save = play([[
      local function kind(hp) return { hp = hp } end
      local BAT = kind(3)
      timer.after(0.1, function() bats = { BAT.hp } end)]])
    waits("built from hp", save("kind(3)", "kind(4)"))
  end)

  it("shows a colour as the source has it", function()
    local _, save = play("tuning = { night = 0x505080, range = 300 }")
    assert.matches(
      "night 0x505080 -> 0x7478b8, tuning.range 300 -> 400",
      save("505080", "7478B8", "300", "400"),
      1,
      true
    )
  end)
end)

describe("Nothing waits", function()
  it("for a constructor's new field, though play has replaced the objects that it made at the start", function()
    local g, save = play([[
      local function new_bat() return { hp = 3 } end
      local function reset() bats = { new_bat() } end
      _init = reset
      timer.after(0.1, reset)]])
    applied(save("hp = 3", "hp = 3, flash = 0"))
    assert.equal(0, g:eval("bats[1].flash"))
  end)

  it("for a parameter that only has the name of an edited value", function()
    local _, save = play([[
      tuning = { seconds = 1 }
      local function shake(seconds) shaking = { seconds } end
      timer.after(0.1, function() shake(2) end)]])
    applied(save("seconds = 1", "seconds = 3"))
  end)

  it("for code that runs all the time, only draws, or has never run", function()
    local g, save = play(GAME)
    assert.is_true(g:sees("x"))
    applied(save("x + SPEED", "x - SPEED", "{ 1 }", "{ 2 }", '"x"', '"y"'))
  end)

  it("for a value that such code reads", function()
    local _, save = play(GAME)
    applied(save('"b" }, 1', '"b" }, 2'))
  end)

  it("for a comment, or for the save after one that waited", function()
    local _, save = play(GAME)
    applied(save("rooms = {}", "rooms = {} -- empty"))
    save("gold = 5", "gold = 6")
    applied(save("x + SPEED", "x - SPEED"))
  end)

  it("for what _reload builds again", function()
    local g, save = play(GAME)
    applied(save("#..#", "####", '"b"', '"c"', "function _draw", "_reload = build function _draw"))
    assert.same({ "####", "c" }, g:eval("{ tiles, rooms[2] }"))
  end)

  it("for an item that play is done with", function()
    local _, save = play("foes = { { hp = 3 }, { hp = 4 } } function _update() foes[2] = nil end")
    applied(save("hp = 4", "hp = 5"))
  end)
end)

describe("A list is left alone", function()
  local PARTY = [[
    party = {}
    for i, name in ipairs({ "ann", "bob" }) do party[i] = { name = name, x = i * 10, hp = 9 } end
    function _update() if hurts then party[1].hp = 1 end end]]

  it("when its records could be each other's", function()
    local g, save = play("hurts = true " .. PARTY)
    waits("items in party", save('{ "ann"', '{ "zed", "ann"'))
    assert.same({ { name = "ann", x = 10, hp = 1 }, { name = "bob", x = 20, hp = 9 } }, g:eval("party"))
  end)

  it("and is whole again when the edit is undone", function()
    local g, save = play("hurts = true " .. PARTY)
    save('{ "ann"', '{ "zed", "ann"')
    applied(save('{ "zed", "ann"', '{ "ann"'))
    applied(save('"bob"', '"bea"'))
    assert.same({ { name = "ann", x = 10, hp = 1 }, { name = "bea", x = 20, hp = 9 } }, g:eval("party"))
  end)

  it("but not if play has not changed them", function()
    local g, save = play(PARTY)
    applied(save('{ "ann"', '{ "zed", "ann"'))
    assert.same({ "zed", "ann", 30 }, g:eval("{ party[1].name, party[2].name, party[3].x }"))
  end)

  it("when a value moves between lists that play has changed", function()
    local g, save = play([[
      deck, hand = { "a", "b", "c" }, { "d" }
      function _update() if timer.tick() == 1 then table.insert(hand, table.remove(deck)) end end]])
    waits("items in deck", save('"b", "c" }, { "d"', '"b" }, { "c", "d"'))
    assert.same({ { "a", "b" }, { "d", "c" } }, g:eval("{ deck, hand }"))
  end)
end)
