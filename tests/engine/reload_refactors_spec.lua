local start = require("support").start

--- Plays ten ticks, saves each of `saves` as main.lua, plays ten more, and evaluates `probe`.
local function after(files, saves, probe)
  local g = start(files)
  g:step(10)
  for _, text in ipairs(saves) do
    assert(g:write("main.lua", text))
  end
  g:step(10)
  return g:eval(probe), g
end

describe("a refactor during play", function()
  local COUNT = "score = 0\nfunction _update() score = score + 1 end"
  local COUNTER = "local n = 0 return { tick = function() n = n + 1 end, get = function() return n end }"
  local CLASS =
    "Foe = {} Foe.__index = Foe function Foe:hit() return 1 end function _init() e = setmetatable({}, Foe) end"

  it("keeps a global that is made local, and the reverse", function()
    assert.equal(20, (after(COUNT, { "local " .. COUNT }, "score")))
    assert.equal(20, (after("local " .. COUNT, { COUNT }, "score")))
  end)

  it(
    "takes a first value that is edited in the move",
    function() assert.equal(15, (after(COUNT, { "local " .. COUNT:gsub("0", "5") }, "score"))) end
  )

  it("keeps variables that are gathered into a table", function()
    local gathered = "local state = { score = 0 }\nfunction _update() state.score = state.score + 1 end"
    assert.equal(20, (after("local " .. COUNT, { gathered }, "state.score")))
  end)

  it("keeps a class's instances when it is made local or renamed", function()
    for _, moved in ipairs({ "local " .. CLASS, (CLASS:gsub("Foe", "Enemy")) }) do
      assert.equal(5, (after(CLASS, { moved, (moved:gsub("return 1", "return 5")) }, "e:hit()")))
    end
  end)

  it("follows a method that is renamed while a timer holds it", function()
    local source = "n, H = 0, {}\nfunction H.hit() n = n + 1 end\nfunction _init() timer.every(0, H.hit) end"
    local renamed = source:gsub("hit", "strike")
    assert.equal(30, (after(source, { renamed, (renamed:gsub("n %+ 1", "n + 2")) }, "n")))
  end)

  it("keeps the locals of a file that is renamed", function()
    local main = "C = require('a') function _update() C.tick() end"
    local files = { ["main.lua"] = main, ["a.lua"] = COUNTER, ["b.lua"] = COUNTER }
    assert.equal(20, (after(files, { (main:gsub("'a'", "'b'")) }, "C.get()")))
  end)

  it("does not take an unrelated field for a renamed one", function()
    local source = "t = { a = 1 } function _init() t.a = 9 end"
    assert.same({ b = 1 }, (after(source, { (source:gsub("{ a", "{ b")) }, "t")))
  end)
end)

describe("what one save removes and a later one puts back", function()
  it("is the whole game, if the file was saved empty", function()
    local source = "local hero = { x = 0 } lives = 3\nfunction _update() hero.x, lives = hero.x + 1, lives - 1 end"
    assert.same({ 20, -17 }, (after(source, { "", "-- oh no", source }, "{ hero.x, lives }")))
  end)

  it("is a module with its state, whose instances take later edits", function()
    local main = "local Foe = require('foe')\nfunction _init() e = Foe.new() end"
    local foe = [[
      local Foe, made = {}, 0
      Foe.__index = Foe
      function Foe.new() made = made + 1 return setmetatable({}, Foe) end
      function Foe:count() return made end
      return Foe]]
    local _, g = after({ ["main.lua"] = main, ["foe.lua"] = foe }, { "-- " .. main, main }, "nil")
    assert(g:edit("foe.lua", "return made", "return made + 100"))
    assert.equal(101, g:eval("e:count()"))
  end)

  it("takes a value that was edited meanwhile", function()
    local source = "t = { n = 0 } function _update() t.n = t.n and t.n + 1 end"
    assert.equal(60, (after(source, { (source:gsub("n = 0", "")), (source:gsub("0", "50")) }, "t.n")))
  end)

  it("is not removed a second time from a game that has set it since", function()
    local g = start("t = { n = 0 }")
    assert(g:write("main.lua", "t = {}"))
    g:eval("t.n = 7")
    assert(g:write("main.lua", "t = {} -- a note"))
    assert.equal(7, g:eval("t.n"))
  end)
end)

describe("a list of handlers that play has added to", function()
  local BUS = [[
    bus, log = {}, ""
    function on(topic, word)
      bus[topic] = bus[topic] or {}
      table.insert(bus[topic], function() log = log .. word end)
    end
    function _init() on("hit", "p") end
    function emit() for _, handler in ipairs(bus.hit) do handler() end return log end
  ]]

  it(
    "takes the first one that a file adds",
    function() assert.equal("pf", (after(BUS, { BUS .. "on('hit', 'f')" }, "emit()"))) end
  )

  it(
    "outlives the last one that a file removes",
    function() assert.equal("p", (after(BUS .. "on('hit', 'f')", { BUS }, "emit()"))) end
  )
end)

it("a line's random numbers stay its own when the line above draws more", function()
  local source = "stars = {} for i = 1, 3 do stars[i] = rng.int(1, 1e9) end\nfoe = rng.int(1, 1e9)"
  local g = start(source)
  local before = g:eval("{ stars[3], foe }")
  assert(g:edit("main.lua", "1, 3", "1, 4"))
  assert(g:edit("main.lua", "stars = {}", "moon = rng.int(1, 1e9)\nstars = {}"))
  assert.same(before, g:eval("{ stars[3], foe }"))
end)
