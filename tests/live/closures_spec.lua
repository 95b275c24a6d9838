local support = require("support")
local play, applied, waits = support.play, support.applied, support.waits

local COUNTERS = [[
local STEP <const> = 1
local bonus = 100
local function counter(count, unused)
  return function()
    count = count + STEP
    return count
  end
end
function _update()
  a, b = a or counter(0, 7), b or counter(1000)
  seen = { a(), b() }
end]]

describe("A closure made during play", function()
  it("gets the new body, and keeps its own variables and its identity", function()
    local g, save = play(COUNTERS)
    g:eval("by_function = { [a] = 'a', [b] = 'b' } name = tostring(a)")
    applied(save("return count", "return -count"))
    g:step()
    assert.same({ { -21, -1021 }, "a", true }, g:eval("{ seen, by_function[a], name == tostring(a) }"))
  end)

  it("can use a file-level local and a global that it did not", function()
    local g, save = play(COUNTERS)
    applied(save("return count", "return math.max(count, bonus)"))
    g:eval("bonus = 500")
    g:step()
    assert.same({ 500, 1021 }, g:eval("seen"))
  end)

  it("sees an edited constant", function()
    local g, save = play(COUNTERS)
    applied(save("<const> = 1", "<const> = 10"))
    g:step()
    assert.same({ 30, 1030 }, g:eval("seen"))
  end)

  it("waits if it needs a variable that it never had, and takes the edit after that", function()
    local g, save = play(COUNTERS)
    waits("main.lua:4 was made without the variable unused", save("return count", "return unused"))
    g:step()
    assert.same({ 21, 1021 }, g:eval("seen"))
    applied(save("return unused", "return count * 2"))
    g:step()
    assert.same({ 44, 2044 }, g:eval("seen"))
  end)

  it("reports an error at its new line", function()
    local g, save = play(COUNTERS)
    applied(save("local bonus", "\n\n\nlocal bonus"))
    assert.error_matches(function() g:eval("counter({})()") end, "main.lua:8:")
    g:eval("a = counter({})")
    applied(save("local bonus", "\nlocal bonus"))
    assert.error_matches(function() g:eval("a()") end, "main.lua:9:")
  end)

  it("is told from a neighbour that is put in front of it", function()
    local g, save = play([[
      local function menu()
        return { { run = function() return "play" end }, { run = function() return "quit" end } }
      end
      function _update() items = items or menu() end]])
    save("return { {", 'return { { run = function() return "help" end }, {')
    save('"quit"', '"leave"')
    assert.same({ "play", "leave" }, g:eval("{ items[1].run(), items[2].run() }"))
  end)

  it("is followed when its factory moves to another file", function()
    local g = play(COUNTERS)
    local head, rest = COUNTERS:match("^(.-)(function _update.*)$")
    assert(
      g:write({ ["count.lua"] = head .. "return counter", ["main.lua"] = "local counter = require('count')\n" .. rest })
    )
    applied(g:reloaded())
    assert(g:edit("count.lua", "return count\n", "return -count\n"))
    g:step()
    assert.same({ -21, -1021 }, g:eval("seen"))
  end)

  it("in a timer keeps its phase", function()
    local g, save = play([[
      beats = 0
      function _update()
        if timer.tick() == 1 then timer.every(0.25, function() beats = beats + 1 end) end
      end]])
    applied(save("beats + 1", "beats + 10"))
    g:step(11)
    assert.equal(11, g:eval("beats"))
  end)
end)

describe("A task that is part-way through", function()
  local TASK = [[
    local function bark() return "woof" end
    function _init()
      timer.spawn(function()
        while true do
          said = bark() .. "!"
          timer.wait(0)
        end
      end)
    end]]

  it("calls the new functions", function()
    local g, save = play(TASK)
    applied(save("woof", "meow"))
    g:step()
    assert.equal("meow!", g:eval("said"))
  end)

  it("waits when its own code is edited, and is not blamed at later saves", function()
    local g, save = play(TASK)
    waits("a task is part%-way through the function at main.lua:3", save('"!"', '"?"'))
    applied(save("woof", "meow"))
    g:catch_up()
    assert.equal("meow?", g:eval("said"))
  end)
end)
