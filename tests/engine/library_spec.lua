local support = require("support")
local start, error_of = support.start, support.error_of

describe("the standard library", function()
  local g
  before_each(function() g = start("") end)

  for name, walk in pairs({ pairs = "pairs(t)", next = "next, t" }) do
    describe(name, function()
      local function keys(setup, body)
        local loop = "local s = {} for k, v in " .. walk .. " do s[#s + 1] = tostring(v) " .. (body or "") .. " end"
        return g:eval("local t " .. setup .. " " .. loop .. " return table.concat(s, ' ')")
      end

      it("visits numbers, strings, booleans and then objects as they were made", function()
        local setup = [[
          local a, b, c, d = {}, function() end, coroutine.create(print), rng.new(1)
          t = { [d] = 13, [c] = 12, [b] = 11, [a] = 10, [type] = 9, [true] = 8, [false] = 7,
                b = 6, B = 5, [2 ^ 63] = 4, [math.maxinteger] = 3, [0.5] = 2, [-1] = 1 }]]
        assert.equal("1 2 3 4 5 6 7 8 9 10 11 12 13", keys(setup))
      end)

      it("sorts tables of every size", function()
        for _, size in ipairs({ 0, 1, 23, 24, 25, 300 }) do
          local want = {}
          for i = 1, size do
            want[i] = i
          end
          for _, key in ipairs({ "i", "i * 3", "('%03d'):format(i)", "i <= 2 and i or ('%03d'):format(i)" }) do
            assert.equal(
              table.concat(want, " "),
              keys("= {} for i = " .. size .. ", 1, -1 do t[" .. key .. "] = i end")
            )
          end
        end
      end)

      it("skips what is cleared during the walk, and sees what is assigned", function()
        assert.equal("1 9", keys("= { a = 1, b = 2, c = 3 }", "if k == 'a' then t.a, t.b, t.c = nil, nil, 9 end"))
        assert.equal("1 9", keys("= { 1, 2, 3 }", "if k == 1 then t[1], t[2], t[3] = nil, nil, 9 end"))
      end)

      it(
        "can be nested on one table",
        function() assert.equal("1 2 3", keys("= { a = 1, b = 2, c = 3 }", "for _ in " .. walk .. " do end")) end
      )
    end)
  end

  it(
    "honours __pairs",
    function()
      assert.equal(7, g:eval("select(3, pairs(setmetatable({}, { __pairs = function() return next, {}, 7 end })))"))
    end
  )

  it(
    "sorts stably, and loses nothing to a bad comparator",
    function()
      assert.is_true(g:eval([[
      local list = {}
      for i = 1, 500 do list[i] = { key = rng.int(1, 9), i = i } end
      table.sort(list, function(a, b) return a.key < b.key end)
      for i = 2, 500 do
        local a, b = list[i - 1], list[i]
        assert(a.key < b.key or a.key == b.key and a.i < b.i)
      end
      pcall(table.sort, list, function() return assert(rng.chance(0.999)) and rng.chance(0.5) end)
      local seen = {}
      for _, item in ipairs(list) do seen[item.i] = true end
      return #seen == 500 and #list == 500]]))
    end
  )

  it("shows no address", function()
    local code = "local t = {} return ('%s %p %s %5.2f%%'):format(t, t, print, 1), tostring(t), ('%p'):format('x')"
    assert.same(
      { "table: #00000001 #00000001 function: #00000002  1.00%", "table: #00000001", "(null)" },
      { g:eval(code) }
    )
  end)

  it("numbers objects alike whether or not it draws", function()
    g = start("function _draw() tostring({}) end")
    g:pixel(0, 0)
    assert.equal("table: #00000001", g:eval("tostring({})"))
  end)

  it("keeps game time", function()
    g:wait(61.5)
    assert.same({ 61.5, "2000-01-01 00:01:01" }, g:eval("{ os.clock(), os.date('%Y-%m-%d %H:%M:%S') }"))
    assert.is_true(g:eval("os.time(os.date('*t')) == os.time()"))
    assert.equal("2001-02-28", g:eval("os.date('%F', os.time({ year = 2000, month = 15, day = 0 }))"))
    local normalised = "local t = { year = 2000, month = 15, day = 0 } os.time(t) return { t.month, t.day, t.wday }"
    assert.same({ 2, 28, 4 }, g:eval(normalised))
  end)

  it(
    "has what 5.1 libraries need",
    function() assert.same({ 3, 0, 1 }, g:eval("{ loadstring('return 3')(), math.atan2(0, 1), unpack({ 1 }) }")) end
  )

  it("never runs __gc", function()
    g:eval("mt = { __gc = function() ran = true end } setmetatable({}, mt) collectgarbage() collectgarbage()")
    assert.same({ "nil", "function" }, g:eval("{ type(ran), type(mt.__gc) }"))
  end)

  it("gives pcall strings, with the script's line", function()
    g = start("\n_, message = pcall(function() gfx.rect_fill(1, 2, 'wide') end)")
    local want = 'main%.lua:2: gfx%.rect_fill: bad argument #3 %(w%): expected a number, got "wide"$'
    assert.matches(want, g:eval("message"))
  end)

  it("passes values and errors through coroutines", function()
    assert.same(
      { 3, 7 },
      g:eval([[
      local add = coroutine.wrap(function(a, b) return coroutine.yield(a + b) + 1 end)
      return { add(1, 2), add(6) }]])
    )
    assert.same({ false, { code = 1 } }, g:eval("{ pcall(coroutine.wrap(function() error({ code = 1 }) end)) }"))
    assert.matches("cannot resume dead", error_of(g.eval, g, "local f = coroutine.wrap(print) f() f()"))
  end)

  it("gives a traceback of the script's own frames", function()
    g = start("local function inner() trace = debug.traceback('why') end\nlocal function outer() inner() end\nouter()")
    assert.matches(
      "^why\nstack traceback:\n[^\n]*main.lua:1[^\n]*\n[^\n]*main.lua:2[^\n]*\n[^\n]*main.lua:3[^\n]*$",
      g:eval("trace")
    )
  end)

  it("requires by name, folder and package.path, once each", function()
    g = start({
      ["main.lua"] = "package.path = package.path .. ';vendor/?.lua' "
        .. "a, b, c = require('x.y'), require('z'), require('v')",
      ["x/y.lua"] = "runs = (runs or 0) + 1 return ...",
      ["z/init.lua"] = "#!/usr/bin/env lua\nrequire('x.y')",
      ["vendor/v.lua"] = "return 3",
    })
    assert.same({ "x.y", true, 3, 1 }, g:eval("{ a, b, c, runs }"))
  end)

  it("explains modules that require each other", function()
    local files = { ["main.lua"] = "require('a')", ["a.lua"] = "require('b')", ["b.lua"] = "\nrequire('a')" }
    assert.matches("b%.lua:2: require: module 'a' requires itself", error_of(start, files))
  end)
end)

it("has a pairs whose iterator serves for any table and any key, as next does", function()
  local g = start("function keys(...) local all = '' for key in ... do all = all .. key end return all end")
  assert.equal("xy", g:eval("keys(pairs({ a = 0 }), { x = 1, y = 2 })"))
  assert.equal("xy", g:eval("keys(pairs({ 0 }), { x = 1, y = 2 })"))
  assert.equal("abab", g:eval("local step, t = pairs({ a = 1, b = 2 }) return keys(step, t) .. keys(step, t)"))
  assert.equal("c", g:eval("local step, t = pairs({ a = 1, b = 2, c = 3 }) return keys(step, t, 'b')"))
end)

it("lets a task go on through a table of functions after a save", function()
  local g = start([[
    log = ""
    local steps = { [function() log = log .. "a" end] = true, [function() log = log .. "b" end] = true }
    function _init() timer.spawn(function() for step in pairs(steps) do step() timer.wait(0.1) end end) end]])
  support.comment(g, "log")
  g:wait(1)
  assert.equal("ab", g:eval("log"))
end)

it("names the line of a standard function that fails in a tail call", function()
  for _, call in ipairs({ "('%d'):format(1.5)", "setmetatable(1, {})", "table.sort({ 1, 'a' })", "rng.pick({})" }) do
    local g = start("function _update()\n  return " .. call .. "\nend")
    assert.matches("^[^\n]*main%.lua:2: ", error_of(g.step, g))
  end
end)

it("shows only the start of an error that points into a web of tables", function()
  local g = start([[
    local cells = {}
    for index = 1, 40 do cells[index] = { all = cells, table.unpack(cells) } end
    function _update() coroutine.wrap(error)({ reason = "blocked", at = cells[40] }) end]])
  assert.matches('^[^\n]*error: {.*"%.%.%."', error_of(g.step, g))
end)

it("names the same one of several wrong options in every run", function()
  for seed = 1, 8 do
    local code = ("gfx.text('a', 0, 0, 0, { wrap%d = 1, colour%d = 1, bold%d = 1 })"):format(seed, seed, seed)
    assert.matches("bold" .. seed, error_of(start, code):match("[^\n]*"))
  end
end)

describe("an error about a nil name", function()
  for code, near in pairs({
    ["gfx.rectfill(1, 2, 3, 4, 0)"] = "rect_fill",
    ["pirnt(1)"] = "print",
    ["local speed = 1 local x = sped + 1"] = "speed",
    ["local a = { b = { health = 1 } } local x = a.b.helth + 1"] = "health",
    ["local o = setmetatable({}, { __index = { update = print } }) o:updat()"] = "update",
    ["gfx.canvas(1, 1):siz()"] = false,
    ["input.held('lfet')"] = "left",
    ["input.held('key:spcae')"] = "key:space",
    ["require('mian')"] = "main.lua",
  }) do
    it(
      "suggests " .. (near or "nothing") .. " for " .. code,
      function() assert.equal(near or nil, error_of(start, code):match('did you mean "(.-)"')) end
    )
  end
end)
