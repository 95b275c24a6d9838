-- Each function that the host replaces or wraps, against the stock Lua that this spec itself runs on.
-- A row is an expression or statements. Its results, or its error with the position, must be the same in both.
local support = require("support")

local RUN = [==[
local function show(value, depth)
  if type(value) == "string" or type(value) == "number" then return ("%q"):format(value) end
  if type(value) ~= "table" or depth == 0 then return type(value) == "boolean" and tostring(value) or type(value) end
  local parts = {}
  for key, item in next, value do parts[#parts + 1] = show(key, 0) .. "=" .. show(item, depth - 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local PRELUDE = "local co, info = coroutine, debug.getinfo " ..
  "local NEW_YEAR = { year = 2000, month = 1, day = 1 } " ..
  "local function with(meta) return setmetatable({}, meta) end " ..
  "local function sorted(...) table.sort(...) return (...) end " ..
  "local function failing(...) local a = { ... } return function() error(table.unpack(a)) end end\n"
return function(row)
  local chunk = load(PRELUDE .. "return table.pack(" .. row .. ")", "=row") or load(PRELUDE .. row, "=row")
  return show(table.pack(pcall(chunk)), 3)
end]==]

local SAME = [[
tostring()
tostring(nil), tostring(1e100), tostring(-0.0), tostring(true, 1)
tostring(with({ __tostring = function() return 5 end }))
tostring(with({ __tostring = function() end }))
tostring(with({ __tostring = failing("inner", 2) }))
tostring(with({ __name = "Point" })):match("^%a+: ")
string.format()
string.format("%d", 1.5)
("%d"):format(1.5)
("%s %s"):format({})
("%5s|%-6.2s|%%|%q"):format(1, with({ __tostring = function() return "abc" end }), "a\n")
("%s %d"):format(print, {})
("%q"):format({})
("%y"):format(1)
("%"):format({})
("%s %s"):format(nil, false)
("%p"):format(1)
string.format(12)
local f = string.format return f("%d")
pcall(string.format, "%d", "x")
string.rep("x")
("x"):rep(1.5)
("ab"):rep(3, ","), ("x"):rep(-1), string.rep(1, "2"), #("ab"):rep(2000, 7), (""):rep(5000)
string.rep({}, 5000)
string.rep("x", 5000, {})
string.rep("x", 5000.5)
setmetatable()
setmetatable(nil, {})
setmetatable({})
setmetatable({}, 1)
setmetatable(with({ __metatable = 1 }), {})
setmetatable(with({ __metatable = false }), { __gc = true })
setmetatable(1, { __gc = true })
getmetatable(setmetatable({}, { __gc = true }))
pcall(setmetatable, 1)
pcall(ipairs)
xpcall()
xpcall(print)
xpcall(nil, function(message) return "handled " .. message end)
xpcall(function(...) return select("#", ...), ... end, print, 1, nil)
xpcall(failing("boom"), function(message) return message, "more" end)
xpcall(failing({ 1 }), function(value) return value end)
xpcall(error, function(message) return message end, "level", 2)
co.wrap(function() return xpcall(co.yield, print, 4) end)()
load()
load(nil)
load("x = ")
load("return 1", {})
load("return 1", "name", {})
load("return 1", "name", "b")
load("return 1", "name", "bt")()
load("\27Lua", "name", "t")
load("return x", nil, nil, { x = 3 })()
load("return x", "=c", "t", nil)()
load("error('e')", "@file.lua")()
load(12)
local parts = { "return ", "4" } return load(function() return table.remove(parts, 1) end)()
load(function() return 1, 2 end == nil)
load(failing("reader"))
collectgarbage("nonsense")
collectgarbage({})
collectgarbage(), collectgarbage("isrunning"), type(collectgarbage("count")), type(collectgarbage("step", 1))
collectgarbage("incremental"), collectgarbage("restart")
next()
next(1)
next({}), next({ 7 })
next({ 7 }, 1)
select("#", next({}))
select("#", pairs({}))
pairs(with({ __pairs = function() return 1, 2, 3, 4 end }))
table.sort()
table.sort(1)
table.sort({ 2, 1 }, 1)
table.sort({ 1 }, 1)
table.sort({ {}, {} })
table.sort({ 1, 2 }, failing("order"))
table.sort(with({ __len = function() return "x" end }))
table.sort({})
sorted({ 3, 1, 2 }), sorted({ "b", "a" }, function(a, b) return a > b end)
local t = { 3, 1, 2 } table.sort(with({ __index = t, __newindex = t, __len = function() return 3 end })) return t
table.move()
table.move({}, 1)
table.move({ 1, 2, 3 }, 1, 3, 2), table.move({ 1, 2 }, 1, 2, 1, { 0, 0, 9 })
table.move({}, 1, 2, math.maxinteger)
table.move({}, 1, 2, 1, 5)
co.create()
co.create(1)
co.wrap({})
co.resume()
co.resume(1)
co.close(1)
co.close(co.running())
co.close(co.create(print))
co.resume(co.running())
co.resume(co.create(failing("boom")))
co.resume(co.create(function(...) return select("#", ...) end), nil, nil)
local c = co.create(failing("boom")) co.resume(c) return { co.resume(c) }, { co.close(c) }, co.status(c)
local c = co.create(failing("boom")) co.resume(c) return { co.close(c) }
co.wrap(failing("boom"))()
co.wrap(failing({ 1 }))()
pcall(co.wrap(failing("boom", 0)))
local f = co.wrap(function() end) f() f()
local f f = co.wrap(function() f() end) f()
co.wrap(function() local _ <close> = with({ __close = failing("closing") }) error("first") end)()
co.wrap(function() error("level", 2) end)()
co.wrap(function() return co.isyieldable() end)()
local function nest(n) return n == 0 and 0 or co.wrap(nest)(n - 1) + 1 end return nest(150)
math.sin()
math.cos("x")
math.tan({})
math.asin(nil)
math.exp(true)
math.log(1, "x")
math.atan(1, {})
pcall(math.acos)
math.sin("0"), math.log(8, 2), math.log(100, 10), math.log(1, nil), math.log(0), math.atan(0), math.exp(0)
math.random(0, -1)
math.random(-5)
math.random(1.5)
math.random(nil)
math.random(1, "x")
math.random(4, 4), math.random("1"), math.random(1.0), math.type(math.random(0)), math.type(math.random())
math.randomseed({})
math.randomseed(7)
math.randomseed(7, 8)
os.date("!%a %A %b %B %c|%C %d %D %e %F %g %G %h %H %I %j %m %M%n%p %r %R %S%t%T", 1700000000)
os.date("!%u %U %V %w %W %x %X %y %Y %z %% %%Z %Ec %EY %Od %OS", 1700000000)
os.date("!*t", 86400 * 60), os.date("!*tx", 0), os.date("!", 0), os.date(5, 0), os.date("!%F", -1)
os.date("%Q")
os.date("%")
os.date({})
os.date("%F", 1.5)
os.date("%F", "x")
os.time(1)
os.time({})
os.time({ year = 2000, month = 1 })
os.time({ year = 2000, month = 1, day = 1.5 })
os.time({ year = 2 ^ 40, month = 1, day = 1 })
os.time({ year = 2000, month = "1", day = 2 }) - os.time(with({ __index = function(_, k) return NEW_YEAR[k] end }))
local t = { year = 2000, month = 14, day = 0, min = -1 } os.time(t) return t
info()
info("x")
info(1, "X")
info(1, ">S")
info(1, {})
info(1000), info(-1)
info(1, "Sl")
info(0, "Sln")
info(2, "S")
info(require, "S"), info(table.sort, "S")
info(function(a, b, ...) return a, b, co end, "SuL")
local function named() return (info(1, "nlt")) end return (named())
local t = {} function t:method() return (info(1, "n")) end return (t:method())
local seen table.sort({ 1, 2 }, function() seen = { info(2, "S").what, info(3, "l").currentline } end) return seen
local seen tostring(with({ __tostring = function() seen = info(3, "l") return "" end })) return seen
select(2, xpcall(failing("e"), function() return info(2, "S").what .. info(3, "l").currentline end))
local c = co.create(function() co.yield() end) co.resume(c) return info(c, 0, "S").what, info(c, 1, "Sl"), info(c, 2)
co.wrap(function() return { info(1, "l"), (info(2)) } end)()
debug.traceback({ 1 }), debug.traceback(12):match("^[^\t]*"), debug.traceback():match("^[^\t]*")
debug.traceback("m", {})
package.config:sub(2), package.searchers[1]("absent")
package.searchpath("a.b", "none/?.lua;none/?/x")
package.searchpath("a.b", "none/?", ""), package.searchpath("a-b", "none/?", "-", "%")
package.searchpath("a", {})
package.preload.made = function(...) return { ... } end return (require("made"))
package.preload.empty = function() end return (require("empty"))
package.preload.broken = failing("boom") require("broken")
local s = package.searchers s[#s + 1] = function() s[#s] = nil return table.pack, 7 end return (require("found"))
require({})
]]

--- A row, and what it gives here. docs/standard-library.md explains each.
local DIFFERENT = {
  { "tostring({})", "table: #0000" },
  { "next({ a = 1 }, 'absent')", "n=1" },
  { "pairs({}) == next", "1=false" },
  { "pairs(nil)", "bad argument #1 to 'pairs' (table expected, got nil)" },
  { "sorted({ 1, 2, 3, 4, 5 }, function() return true end)", "1=true" },
  { "table.move({}, 1, 1 << 40, 1)", "the range passes the limit" },
  { "collectgarbage('stop'), collectgarbage('isrunning')", "2=true" },
  { "math.random(1, 1, 1)", "1=1" },
  { "os.date('%-d')", '"1"' },
  { "info(1, 'f')", "1={}" },
  { "select('#', require('lib.menu'))", "1=1" },
  { "package.loadlib('a', 'b')", "absent" },
}

describe("a standard function", function()
  local g, stock
  setup(function()
    g, stock = support.start("run = load(" .. ("%q"):format(RUN) .. ", '=run')()"), assert(load(RUN, "=run"))()
  end)
  local function ours(row) return g:eval(("run(%q)"):format(row)) end

  for row in SAME:gmatch("[^\n]+") do
    it("matches stock Lua in " .. row, function() assert.equal(stock(row), ours(row)) end)
  end

  for _, case in ipairs(DIFFERENT) do
    it(
      "differs as the manual says in " .. case[1],
      function() assert.matches(case[2], (ours(case[1]):gsub('"n"', "n")), 1, true) end
    )
  end
end)

describe("debug.getinfo", function()
  it("counts require as one C function, and shows nothing of the host", function()
    local g = support.start({
      ["main.lua"] = "\nrequire('probe')\nfunction _update() below = debug.getinfo(2, 'Sn') end",
      ["probe.lua"] = [[
        seen = {}
        for level = 1, 9 do
          local frame = debug.getinfo(level)
          seen[level] = frame and frame.short_src .. ":" .. frame.currentline .. ":" .. type(frame.func)
        end]],
    })
    assert.same({ "probe.lua:3:nil", "[C]:-1:nil", "main.lua:2:nil", "[C]:-1:nil" }, g:eval("seen"))
    g:step()
    assert.equal("C", g:eval("below.what"))
  end)
end)

describe("package.searchers", function()
  it("can load a module with package.searchpath, and goes on doing so after a save", function()
    local g = support.start({
      ["sums/answer.expr"] = "6 * 7",
      ["main.lua"] = [[
        table.insert(package.searchers, function(name)
          local path, problem = package.searchpath(name, "?.expr")
          return path and load("return " .. data.text(path)) or problem, path
        end)
        answer = require("sums.answer") + 0]],
    })
    assert(g:edit("main.lua", "+ 0", "+ 1"))
    assert.same({ 43, 3 }, g:eval("{ answer, #package.searchers }"))
    assert.matches(
      "module 'x' not found: no file \"x.lua\".*\n\tno file 'x.expr'",
      g:eval("select(2, pcall(require, 'x'))")
    )
  end)
end)
