local support = require("support")
local start, error_of = support.start, support.error_of

describe("the time budget", function()
  local LOOP = "\nwhile true do end\n"
  for where, wrapper in pairs({
    ["a callback"] = "%s",
    ["a timer"] = "timer.after(0, function() %s end)",
    ["a task"] = "timer.spawn(function() timer.wait(0) %s end)",
    ["a coroutine"] = "while true do coroutine.resume(coroutine.create(function() %s end)) end",
    ["nested wraps"] = "coroutine.wrap(function() pcall(coroutine.wrap(function() %s end)) end)()",
    ["a metamethod"] = "local _ = setmetatable({}, { __index = function() %s end }).x",
    ["a sort comparator"] = "table.sort({ 1, 2 }, function() %s end)",
    ["a gsub callback"] = "string.gsub('a', '.', function() %s end)",
    ["an xpcall handler"] = "xpcall(error, function() %s end)",
    ["an xpcall whose handler loops too"] = "xpcall(function() %s end, function() repeat until false end)",
    ["a pcall that is the last thing done"] = "return pcall(function() %s end)",
    ["a __close"] = "local _ <close> = setmetatable({}, { __close = function() %s end })",
    ["a wrap with a __close that loops too"] = "coroutine.wrap(function() local _ <close> = "
      .. "setmetatable({}, { __close = function() repeat until false end }) %s end)()",
    ["an error's __tostring"] = "error(setmetatable({}, { __tostring = function() %s end }))",
  }) do
    it("stops a loop in " .. where .. ", names its line, and plays on after a fix", function()
      local body = wrapper:format(LOOP)
      local g = start("n = 0 function _update() n = n + 1 " .. body .. " end", { budget = 0.2 })
      assert.matches("main%.lua:2: stopped after running for 0%.2 s", error_of(g.step, g, 2))
      assert(g:edit("main.lua", body, ""))
      local before = g:eval("timer.clear() return n")
      g:step(3)
      assert.equal(before + 3, g:eval("n"))
    end)
  end

  it("stops a loop at file level, in _init, in _draw and in eval", function()
    assert.matches("main%.lua:2: stopped", error_of(start, LOOP, { budget = 0.2 }))
    assert.matches("main%.lua:2: stopped", error_of(start, "function _init()" .. LOOP .. "end", { budget = 0.2 }))
    local g = start("function _draw()" .. LOOP .. "end", { budget = 0.2 })
    assert.matches("eval:2: stopped", error_of(g.eval, g, LOOP))
    assert.matches("main%.lua:2: stopped", error_of(g.pixel, g, 0, 0))
  end)

  it("stops a sort that has no script code in it", function()
    local g = start("", { budget = 0.2 })
    local endless = "setmetatable({}, { __len = function() return 1 << 50 end, __index = rawlen })"
    assert.matches("eval:1: stopped", error_of(g.eval, g, "table.sort(" .. endless .. ") print()"))
  end)
end)

describe("a limit", function()
  for code, message in pairs({
    ["local function f() return f() + 1 end f()"] = "eval:1: stack overflow",
    ["return setmetatable({}, { __index = function(t) return t.x end }).x"] = "stack overflow",
    ["local function f() coroutine.wrap(f)() end f()"] = "stack overflow",
    ["s = ('x'):rep(1 << 20) while true do s = s .. s end"] = "eval:1: the Lua heap would pass its limit of 512 MiB",
    ["local s = ('x'):rep(1e12)"] = "eval:1: string%.rep: the Lua heap would pass its limit of 512 MiB",
    ["local _ = table.move({}, 1, math.maxinteger - 1, 2)"] = "eval:1: table%.move: the range passes the limit",
    ["for _ = 0, 100000 do timer.after(9, print) end"] = "timer%.after: .*limit of 100000",
    ["gfx.canvas(8193, 1)"] = "gfx%.canvas: .*8192",
    ["local t = {} for i = 1, 5 do t[i] = gfx.canvas(8192, 8192) end"] = "gfx%.canvas: .*limit of 1024 MiB",
    ["local t = {} for _ = 1, 200 do t = { t } end save.store(t)"] = "save%.store: .*128",
    ["save.store({ ('x'):rep(17 << 20) })"] = "save%.store: .*16 MiB",
    ["local t = {} for _ = 1, 60 do t = { t, t } end return t"] = "copy would pass the limit",
    ["local s = ('x'):rep(1 << 20) while true do print(s) end"] = "limit of 16 MiB",
  }) do
    it("gives an error, and the game goes on: " .. code, function()
      local g = start("", { budget = 60 })
      assert.matches(message, error_of(g.eval, g, code))
      g:step()
      assert.equal(1, g:eval("timer.tick()"))
    end)
  end

  it(
    "is not met by canvases that the game has dropped",
    function()
      assert.equal(8192, start("for _ = 1, 6 do c = gfx.canvas(8192, 8192) end", { budget = 60 }):eval("(c:size())"))
    end
  )

  it("is not met by what takes no room", function()
    local g = start("function _draw() gfx.circle_fill(0, 0, 1e9, 0x123456) end")
    assert.equal(0x123456, g:pixel(600, 300))
    assert.equal("", g:eval("(''):rep(1e18)"))
  end)
end)
