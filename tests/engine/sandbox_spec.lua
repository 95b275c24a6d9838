local support = require("support")
local start, error_of = support.start, support.error_of

describe("the sandbox", function()
  local g
  before_each(function() g = start("") end)

  local function names(of)
    return g:eval("local s = {} for k in pairs(" .. of .. ") do s[#s + 1] = k end return table.concat(s, ' ')")
  end

  it("has these globals and no others", function()
    assert.equal(
      "_G _VERSION assert audio collectgarbage coroutine data debug dofile error game geom getmetatable gfx input "
        .. "ipairs load loadfile loadstring math next os package pairs pcall print rawequal rawget rawlen rawset "
        .. "require rng save select setmetatable string table timer tonumber tostring type unpack utf8 warn xpcall",
      names("_G")
    )
    assert.same({
      "clock date difftime time",
      "getinfo traceback",
      "config cpath loaded loadlib path preload searchers searchpath",
    }, { names("os"), names("debug"), names("package") })
    assert.equal("_G coroutine debug math os package string table utf8", names("package.loaded"))
  end)

  it("reads nothing outside the layers", function()
    g = harness.start("tests/engine/fixtures/plain")
    assert.equal("return 1\n", g:eval("data.text('inside.lua')"))
    for call in ("data.text data.json data.list gfx.image gfx.font audio.sound dofile"):gmatch("%S+") do
      for _, path in ipairs({ "../outside.lua", "a/../../outside.lua", "..\\\\outside.lua", "/outside.lua" }) do
        assert.is_false(g:eval(("(pcall(%s, '%s'))"):format(call, path)))
      end
    end
    assert.is_false(g:eval("data.exists('../outside.lua')"))
    assert.is_false(g:eval("package.path = '../?.lua' return (pcall(require, 'outside'))"))
    for _, module in ipairs({ "io", "native", "sandbox", "../outside" }) do
      assert.is_false(g:eval("(pcall(require, '" .. module .. "'))"))
    end
  end)

  it("runs no bytecode", function()
    assert.is_nil(g:eval("string.dump or ('').dump"))
    for _, code in ipairs({ "load('\\27Lua', 'x', 'b')", "loadstring('\\27Lua')" }) do
      assert.matches("attempt to load a binary chunk", select(2, g:eval(code)))
    end
    assert.matches("main%.lua is Lua bytecode", error_of(start, "\27Lua"))
  end)

  it(
    "gives loaded code the game's globals, never the host's",
    function() assert.is_true(g:eval("load('return _G')() == _G and load('return io')() == nil")) end
  )

  it("hides the metatables of handles", function() assert.equal("stream", g:eval("getmetatable(rng.new(1))")) end)

  it("goes on working when a script wrecks the standard library", function()
    g = start([[
      local pairs, meta = pairs, getmetatable("")
      n = 0
      timer.every(0, function() n = n + 1 end)
      for _, library in pairs({ string, table, math, coroutine, meta }) do
        for name in pairs(library) do library[name] = nil end
      end
      next, type, pcall = nil]])
    assert(g:edit("main.lua", "n + 1", "n + 2"))
    g:step()
    assert.equal(2, g:eval("n"))
  end)
end)
