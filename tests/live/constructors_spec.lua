local support = require("support")
local play, applied, waits = support.play, support.applied, support.waits

local SPAWN = [[

function _update()
  foe = foe or make(10)
  foe.age = foe.age + 1
end]]

-- Each way to write a constructor, and the text after which a field goes in.
local STYLES = {
  ["a table in a return"] = { "function make(x) return { x = x, hp = 3, age = 0 } end", ", %s = %s" },
  ["setmetatable"] = { "C = {} function make(x) return setmetatable({ x = x, hp = 3, age = 0 }, C) end", ", %s = %s" },
  ["a variable"] = { "function make(x) local it = {} it.x, it.age = x, 0 it.hp = 3 return it end", " it.%s = %s" },
  ["a factory on a factory"] = {
    "function base(x) return { x = x, age = 0 } end function make(x) local it = base(x) it.hp = 3 return it end",
    " it.%s = %s",
  },
  ["init"] = {
    "C = {} function C:init(x) self.x = x self.hp = 3 self.age = 0 end "
      .. "function make(x) local it = {} C.init(it, x) return it end",
    " self.%s = %s",
  },
}

for name, style in pairs(STYLES) do
  describe("With " .. name .. ", a field", function()
    local function with_field(field, value) return "hp = 3", "hp = 3" .. style[2]:format(field, value) end

    it("that is added is set, and a call in it is made", function()
      local g, save = play(style[1] .. SPAWN)
      local report = save(with_field("box", "{ w = math.abs(-8) }"))
      applied(report)
      assert.matches("box added in 1 object", report)
      assert.same({ x = 10, hp = 3, age = 20, box = { w = 8 } }, g:eval("foe"))
    end)

    it("that is changed is set only where it has the old value", function()
      local g, save = play(style[1] .. SPAWN)
      g:eval("hurt = make(0) hurt.hp = 1")
      applied(save("hp = 3", "hp = 5"))
      assert.same({ 5, 1 }, g:eval("{ foe.hp, hurt.hp }"))
    end)

    it("that needs an argument waits", function()
      local g, save = play(style[1] .. SPAWN)
      waits("wait for the edit to home", save(with_field("home", "x")))
      g:catch_up()
      assert.equal(10, g:eval("foe.home"))
    end)
  end)
end

local CLASSES = [[
local tuning = { speed = 2 }
Enemy = {}
function Enemy:new(x)
  self.x = x
  self.hp = 3
  self.speed = tuning.speed * 10
  self.box = { w = 8, h = 8 }
  self.age = 0
end
Boss = {}
function Boss:new(x)
  Enemy.new(self, x)
  self.hp = 30
end
local function make(class) local it = {} class.new(it, 1) return it end
function _init() first = make(Enemy) end
function _update()
  rat, boss = rat or make(Enemy), boss or make(Boss)
  for _, it in ipairs({ first, rat, boss }) do it.age = it.age + 1 end
end]]

describe("A constructor's field", function()
  it("follows the tuning that it is made from", function()
    local g, save = play(CLASSES)
    applied(save("speed = 2", "speed = 3"))
    assert.same({ 30, 30, 30 }, g:eval("{ first.speed, rat.speed, boss.speed }"))
  end)

  it("that is a table takes the edit inside it", function()
    local g, save = play(CLASSES)
    g:eval("box = rat.box box.h = 4")
    applied(save("{ w = 8, h = 8 }", "{ w = 9, h = 9, d = 1 }"))
    assert.same({ { w = 9, h = 4, d = 1 }, true }, g:eval("{ box, box == rat.box }"))
  end)

  it("is left where a subclass sets it too, even to the same value", function()
    local g, save = play(CLASSES)
    g:eval("boss.hp = 3")
    applied(save("self.hp = 3\n", "self.hp = 4\n"))
    assert.same({ 4, 3 }, g:eval("{ rat.hp, boss.hp }"))
  end)

  it("that a subclass comes to set, or stops setting, changes from or to its parent's", function()
    local g, save = play(CLASSES)
    applied(save("self.hp = 30", "self.speed = 1"))
    assert.same({ 3, 1, 20 }, g:eval("{ boss.hp, boss.speed, rat.speed }"))
  end)

  it("that is renamed keeps its value, whoever made the object", function()
    local g, save = play(CLASSES)
    applied(save("self.age", "self.ticks", "it.age = it.age", "it.ticks = it.ticks"))
    assert.same({ 20, 20, 20 }, g:eval("{ first.ticks, rat.ticks, boss.ticks, first.age, rat.age }"))
  end)

  it("is not taken for renamed while its uses stay", function()
    local g, save = play(CLASSES)
    applied(save("self.age", "self.stun"))
    assert.same({ 0, 20 }, g:eval("{ rat.stun, rat.age }"))
  end)

  it("that is removed goes", function()
    local g, save = play(CLASSES)
    applied(save("self.box = { w = 8, h = 8 }", ""))
    assert.same({}, g:eval("{ first.box, rat.box, boss.box }"))
  end)

  it("that is a closure can use the object, and takes later edits", function()
    local g, save = play(CLASSES)
    applied(save("self.age = 0", "self.age = 0 self.tell = function() return self.hp end"))
    applied(save("return self.hp", "return self.hp + tuning.speed"))
    assert.same({ 5, 5, 32 }, g:eval("{ first.tell(), rat.tell(), boss.tell() }"))
  end)

  it("whose value fails waits, and the game goes on", function()
    local g, save = play(CLASSES)
    waits("wait for the edit to arm", save("self.hp = 30", "self.hp = 30 self.arm = tuning.arms.left"))
    g:step()
    assert.equal(21, g:eval("boss.age"))
  end)

  it("is set on a scene that has been entered", function()
    local g, save = play([[
      cave = {}
      function cave:enter() self.drips = 0 end
      function _update()
        if timer.tick() == 3 then cave:enter() end
        if cave.drips then cave.drips = cave.drips + 1 end
      end]])
    applied(save("self.drips = 0", "self.drips = 0 self.dark = true"))
    assert.same({ 18, true }, g:eval("{ cave.drips, cave.dark }"))
  end)
end)

describe("The rest of a constructor", function()
  it("waits if it has made objects that live", function()
    local _, save = play(CLASSES)
    waits("Boss:new%(%) has made wait", save("self.hp = 30", "self.hp = 30 if x > 0 then self.hp = 40 end"))
  end)

  it("waits once they have gone too, though its fields do not", function()
    local g, save = play(CLASSES)
    g:eval("boss = rat")
    applied(save("self.hp = 30", "self.hp = 30 self.home = x"))
    waits("Boss:new%(%) ran earlier", save("self.hp = 30", "self.hp = 30 bosses = 1"))
  end)
end)

it("A function that hands back an old table does not mark it", function()
  local g, save = play([[
    local pool = { { hp = 1 } }
    local function first() return pool[1] end
    local function heal() local it = first() it.hp = 9 return it end
    function _update() if timer.tick() == 2 then heal() end end]])
  save("it.hp = 9", "it.hp = 9 it.glow = true")
  assert.is_nil(g:eval("pool[1].glow"))
  waits("heal%(%)", g:reloaded())
end)
