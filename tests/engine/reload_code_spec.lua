local support = require("support")
local start, comment = support.start, support.comment

describe("reloading code", function()
  it("replaces a module that returns a function", function()
    local g = start({
      ["main.lua"] = "local double = require('double') function _init() held = { double } end",
      ["double.lua"] = "local calls = 0 return function(n) calls = calls + 1 return n * 2, calls end",
    })
    g:eval("held[1](1)")
    assert(g:edit("double.lua", "n * 2", "n * 3"))
    assert.same({ 3, 2 }, g:eval("{ held[1](1) }"))
  end)

  local BASE = "Base = {} Base.__index = Base function Base:speak() return 'old' end\n"
  for way, derive in pairs({
    ["a metatable chain"] = "Dog = setmetatable({}, Base) Dog.__index = Dog",
    ["copying the parent"] = "Dog = {} for k, v in pairs(Base) do Dog[k] = v end Dog.__index = Dog",
  }) do
    it("reaches instances that inherit by " .. way, function()
      local g = start(BASE .. derive .. "\nfunction _init() rex = setmetatable({ age = 3 }, Dog) end")
      assert(g:edit("main.lua", "'old' end", "'new' end function Base:years() return self.age end"))
      assert.same({ "new", 3 }, g:eval("{ rex:speak(), rex:years() }"))
      assert(g:edit("main.lua", "function _init", "function Dog:speak() return 'woof' end function _init"))
      assert.same({ "woof", "new" }, g:eval("{ rex:speak(), Base:speak() }"))
    end)
  end

  it("keeps apart the closures of a class library, whose upvalues have the same names", function()
    local g = start({
      ["class.lua"] = [[
        return function(name)
          local class, count = {}, 0
          class.__index = class
          function class.count() return name .. count end
          return setmetatable(class, { __call = function() count = count + 1 return setmetatable({}, class) end })
        end]],
      ["main.lua"] = [[
        local class = require("class")
        Cat = class("cat") Dog = class("dog")
        function _init() pets = { Cat(), Dog(), Dog() } end]],
    })
    assert(g:edit("main.lua", "Cat = class", 'Ant = class("ant") Cat = class'))
    assert(g:edit("class.lua", "name .. count", "count .. name"))
    assert.same({ "0ant", "1cat", "2dog" }, g:eval("{ Ant.count(), pets[1].count(), pets[2].count() }"))
  end)

  it("replaces the function that a state machine is on", function()
    local g = start([[
      local states = { idle = function() return "idle" end, run = function() return "run" end }
      local state = states.idle
      function _init() state = states.run end]])
    assert(g:edit("main.lua", '"run"', '"sprint"'))
    assert.equal("sprint", g:eval("state()"))
  end)

  it("replaces functions that are keys, and keeps their order", function()
    local g = start([[
      local function a() return "a" end
      local function b() return "b" end
      listeners = {}
      function _init() listeners[a], listeners[function() return "-" end], listeners[b] = 1, 2, 3 end]])
    assert(g:edit("main.lua", '"a"', '"A"'))
    assert.equal("A1b3-2", g:eval("local s = '' for f, n in pairs(listeners) do s = s .. f() .. n end return s"))
    assert.equal(1, g:eval("listeners[a]"))
  end)

  it("handles forward-declared and mutually recursive locals", function()
    local g = start([[
      local is_even, is_odd
      function is_even(n) return n == 0 and "even" or is_odd(n - 1) end
      function is_odd(n) return n == 0 and "odd" or is_even(n - 1) end
      function _init() test = function(n) return is_even(n) end end]])
    assert(g:edit("main.lua", '"odd"', '"uneven"'))
    assert.equal("uneven", g:eval("test(7)"))
  end)

  it("follows a function that is renamed", function()
    local g = start("local function hop() return 1 end function _init() held = hop end")
    assert(g:write("main.lua", "local function jump() return 2 end function _init() held = jump end"))
    assert.equal(2, g:eval("held()"))
  end)

  it("lets a closure made during play finish on its old body, with new values and functions", function()
    local g = start([[
      local BONUS = 1
      local function twice(n) return n * 2 end
      function _init() later = function() return twice(BONUS) + 100 end end]])
    assert(g:edit("main.lua", "BONUS = 1", "BONUS = 2"))
    assert(g:edit("main.lua", "n * 2", "n * 20"))
    assert(g:edit("main.lua", "+ 100", "+ 900"))
    assert.equal(140, g:eval("later()"))
  end)

  it("reaches the stack of a suspended task", function()
    local g = start([[
      local function word() return "old" end
      local function say(f, ...) timer.wait(1) said = f() .. (...)() .. word() end
      function _init() timer.spawn(function() pcall(say, word, word) end) end]])
    assert(g:edit("main.lua", '"old"', '"new"'))
    g:wait(1)
    assert.equal("newnewnew", g:eval("said"))
  end)

  it("keeps coroutines made as the file loaded, and gives one that has not started its new body", function()
    local g = start([[
      local count = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)
      local unstarted = coroutine.create(function() return "old" end)
      local letters = ("abc"):gmatch(".")
      function _init() count() letters() end]])
    assert(g:edit("main.lua", '"old"', '"new"'))
    assert.same({ 2, "b", true, "new" }, g:eval("{ count(), letters(), coroutine.resume(unstarted) }"))
  end)

  it("does not run _init again, and calls _reload with the paths", function()
    local g = start("runs = 0 function _init() runs = runs + 1 end function _reload(paths) got = paths end")
    assert(g:edit("main.lua", "runs + 1", "runs + 10"))
    assert.same({ 1, { "main.lua" } }, g:eval("{ runs, got }"))
  end)

  it("reports errors at the lines that the code has now", function()
    local g = start("function _update() error('here') end")
    comment(g, "function")
    assert.matches("main%.lua:2: here", support.error_of(g.step, g))
  end)

  describe("that fails", function()
    local g
    before_each(
      function()
        g = start("local n = 0\nshared = { v = 1 }\nfunction _update() n = n + rng.int(1, 9) end", { budget = 0.2 })
      end
    )

    for what, text in pairs({
      ["a syntax error"] = "shared.v = = 2",
      ["an error part-way"] = "shared.v = 2 string.x = 1 timer.every(0, error) rng.float() print('x') "
        .. "game.quit() error()",
      ["an endless loop"] = "while true do end",
      ["a missing module"] = "require('absent')",
    }) do
      it("on " .. what .. " changes nothing, and names the line", function()
        local twin = start("local n = 0\nfunction _update() n = n + rng.int(1, 9) end")
        local ok, message = g:edit("main.lua", "function _update", text .. "\nfunction _update")
        assert.is_false(ok)
        assert.matches("main%.lua:3", message)
        g:step(20)
        twin:step(20)
        assert.same({ twin:eval("n"), 1, "nil" }, g:eval("{ n, shared.v, type(string.x) }"))
        assert.same({}, g:output())
      end)
    end
  end)
end)
