local function start(main) return harness.start({ files = { ["main.lua"] = main } }) end

local function failure(game, method)
  local ok, message = pcall(game[method], game)
  assert.is_false(ok)
  return message
end

describe("an error's frames", function()
  it("keep their locals and upvalues, innermost first", function()
    local g = start([[
      local gold = 100
      local function buy(price) local left = gold - price error(left) end
      function _update() local wish = { name = "lamp" } buy(10) end
    ]])
    assert.is_nil(g:locals())
    failure(g, "step")
    assert.same({ { price = 10, left = 90 }, { gold = 100 } }, { g:locals() })
    assert.has_error(function() g:eval("error('another')") end)
    assert.same({ wish = { name = "lamp" } }, (g:locals(2)))
    assert.equal("lamp100", g:eval("wish.name .. gold", "#2"))
    assert.is_nil(g:locals(3))
  end)
end)

describe("g:when", function()
  local MAIN = [[
    local flags = require("flags")
    function _update()
      flags.blink(timer.tick() == 3)
    end
  ]]
  local FLAGS = "local lit = false\nreturn { blink = function(is_on)\nlit = is_on\nend }"

  for _, live in ipairs({ true, false }) do
    it("finds a change that was undone, and leaves the game alone" .. (live and " if it is live" or ""), function()
      local g = harness.start({ files = { ["main.lua"] = MAIN, ["flags.lua"] = FLAGS }, live = live })
      g:step(6)
      assert.same({ tick = 4, file = "flags.lua", line = 3, from = true, to = false }, g:when("lit", "flags"))
      assert.is_nil(g:when("flags"))
      assert.same({ tick = 6, from = 5, to = 6 }, g:when("timer.tick()"))
      assert.has_error(function() g:when("lit = 1") end)
      assert.equal(6, g:tick())
    end)
  end
end)

describe("a failed _invariant names the line", function()
  local INVARIANT = "a, b = 1, 1 function _invariant() return a == b end\n"

  it("that broke it for good, and not one that broke it for a moment", function()
    local g = start(INVARIANT .. [[
      local function slip() a = a + 1 end
      function _update()
        for round = 1, 60 do
          a = a + 1
          b = b + 1
          if round == 40 then slip() end
        end
      end
    ]])
    local message = failure(g, "step")
    assert.matches("main.lua:2: this line broke _invariant", message)
    assert.matches("main.lua:7: in function '_update'", message)
  end)

  it("that takes a result, and not the one that gave it", function()
    local g = start(INVARIANT .. [[
      local next_number = coroutine.wrap(function() coroutine.yield(5) end)
      function _update()
        a = next_number()
      end
    ]])
    assert.matches("main.lua:4: this line broke", failure(g, "step"))
  end)

  it("in a task", function()
    local g = start(INVARIANT .. "timer.spawn(function()\ntimer.wait(0)\nb = 2\ntimer.wait(1) end)")
    assert.matches("main.lua:4: this line broke", failure(g, "step"))
  end)
end)

describe("a _draw that changes the game", function()
  it("has its line named", function()
    local g = start("local seen = {}\nfunction _draw()\ngfx.clear(0)\ntable.insert(seen, 1)\ngfx.clear(1)\nend")
    assert.matches("main.lua:4: this line changed seen%[1%]", failure(g, "draw"))
    g = start("function _draw()\ngfx.clear(0)\ntimer.after(1, print)\ngfx.clear(1)\nend")
    assert.matches("main.lua:3: this line changed the timers", failure(g, "draw"))
  end)

  it("may fill a cache, but not change what play has through it", function()
    local g = start([[
      local hero, widths = { hp = 1 }, setmetatable({}, { __cache = true })
      function _draw()
        widths.title = widths.title or { count = 0, owner = hero }
        widths.title.count = widths.title.count + 1
        if timer.tick() > 0 then widths.title.owner.hp = 2 end
      end
    ]])
    g:draw()
    g:draw()
    g:step()
    assert.matches("_draw changed hero.hp", failure(g, "draw"))
  end)
end)
