local support = require("support")
local start, comment = support.start, support.comment

describe("reloading values", function()
  it("keeps what was not edited, in locals, globals and fields", function()
    local g = start([[
      local score = 0
      lives, hero = 3, { x = 1 }
      function _update() score, lives, hero.x = score + 7, lives - 1, hero.x * 2 end]])
    g:step(2)
    comment(g, "local score")
    assert.same({ 14, 1, 4 }, g:eval("{ score, lives, hero.x }"))
  end)

  it("takes an edited value even if the game had changed it", function()
    local g = start("local speed = 2 function _update() speed = speed + 1 end")
    g:step(10)
    assert(g:edit("main.lua", "speed = 2", "speed = 5"))
    assert.equal(5, g:eval("speed"))
  end)

  it("adds and deletes fields, globals and functions", function()
    local g = start("look = { a = 1, b = 2 } old = 1 function gone() end function _init() look.c = 3 end")
    assert(g:write("main.lua", "look = { a = 1, d = 4 } new = 2 function _init() look.c = 3 end"))
    assert.same({ a = 1, c = 3, d = 4 }, g:eval("look"))
    assert.same({ "nil", "nil", 2 }, g:eval("{ type(old), type(gone), new }"))
  end)

  it("tells 1 from 1.0, and takes NaN for NaN", function()
    local g = start("a, b = 1, 0 / 0 function _init() a, b = 5, 6 end")
    assert(g:edit("main.lua", "= 1,", "= 1.0,"))
    assert.same({ "float", 6 }, g:eval("{ math.type(a), b }"))
  end)

  it("lets a value change type, and back", function()
    local g = start("local size = 4 function get() return size end")
    for _, case in ipairs({ { "{ w = 1 }", "table" }, { "function() end", "function" }, { "false", "boolean" } }) do
      assert(g:write("main.lua", "local size = " .. case[1] .. " function get() return size end"))
      assert.equal(case[2], g:eval("type(get())"))
    end
  end)

  it("merges tables that refer to each other", function()
    local g = start("local a, b = { n = 1 }, { n = 2 } a.other, b.other = b, a function _update() a.n = a.n + 1 end")
    g:step()
    assert(g:edit("main.lua", "n = 2 }", "n = 20 }"))
    assert.same({ 2, 20, true }, g:eval("{ a.n, a.other.n, a.other.other == a }"))
  end)

  it("pairs rings of different lengths without trying every pair", function()
    local g = start([[
      ring = {} local last = ring
      for i = 1, 2000 do last.next = { n = i } last = last.next end
      last.next = ring]])
    assert(g:edit("main.lua", "2000", "2001"))
    assert.equal(2001, g:eval("local at = ring while at.next ~= ring do at = at.next end return at.n"))
  end)

  describe("a variable that points at one of several tables", function()
    local g
    before_each(function()
      g = start([[
        local menu, play, over = { name = "menu", m = 1 }, { name = "play" }, { name = "over", o = 1 }
        local state = menu
        function _update() state, menu.visits = play, 1 end]])
      g:step()
    end)

    it("stays where the game put it", function()
      comment(g, "local menu")
      assert.equal("play", g:eval("state.name"))
    end)

    it("is repointed by an edit, and no table's fields are mixed with another's", function()
      assert(g:edit("main.lua", "state = menu", "state = over"))
      assert.is_true(g:eval("state == over"))
      assert.same({ { name = "menu", m = 1, visits = 1 }, { name = "over", o = 1 } }, g:eval("{ menu, over }"))
    end)
  end)

  it("repoints within a module's nested tables", function()
    local g = start("local M = { menu = { m = 1 }, over = { o = 1 } } state = M.menu function _init() M.menu.m = 2 end")
    assert(g:edit("main.lua", "state = M.menu", "state = M.over"))
    assert.same({ { m = 2 }, { o = 1 }, true }, g:eval("{ M.menu, M.over, state == M.over }"))
  end)

  it("splits an alias and joins it again", function()
    local g = start("local a = { n = 0 }\nlocal b = a\nfunction _update() a.n = a.n + 5 end")
    g:step()
    assert(g:edit("main.lua", "b = a", "b = { n = 0 }"))
    assert.same({ 5, 0 }, g:eval("{ a.n, b.n }"))
    assert(g:edit("main.lua", "b = { n = 0 }", "b = a"))
    assert.same({ 5, true }, g:eval("{ a.n, a == b }"))
  end)

  it("keeps a local that is renamed throughout", function()
    local g = start("local player\nfunction _init() player = { x = 9 } end function x() return player.x end")
    assert(g:write("main.lua", "local hero\nfunction _init() hero = { x = 9 } end function x() return hero.x end"))
    assert.equal(9, g:eval("x()"))
  end)

  it("keeps a counter whose last use is removed and put back", function()
    local g = start("local count = 0\nfunction _update() count = count + 1 end")
    g:step(3)
    assert(g:edit("main.lua", "count = count + 1", "--[[ rest ]]"))
    g:step(3)
    assert(g:edit("main.lua", "--[[ rest ]]", "count = count + 1"))
    g:step()
    assert.equal(4, g:eval("count"))
  end)

  it("gives new code a local that no function used before", function()
    local g = start("local spare = { n = 1 }\nkept = spare\nfunction _update() kept.n = kept.n + 1 end")
    g:step()
    assert(g:edit("main.lua", "kept.n = kept.n + 1", "seen = spare.n"))
    g:step()
    assert.equal(2, g:eval("seen"))
  end)

  it("tells apart locals of one name", function()
    local g = start([[
      local n = 0 function first() n = n + 1 return n end
      local n = 10 function second() n = n + 1 return n end]])
    g:eval("first() second()")
    assert(g:edit("main.lua", "n = 10", "n = 20"))
    assert.same({ 2, 21 }, g:eval("{ first(), second() }"))
  end)

  it("keeps the locals of a block, and follows a constant", function()
    local g = start("local STEP <const> = 1 do local id = 0 function next_id() id = id + STEP return id end end")
    g:eval("next_id()")
    assert(g:edit("main.lua", "> = 1", "> = 10"))
    assert.same({ 11, 10 }, g:eval("{ next_id(), STEP }"))
  end)

  it("is not misled by keywords in strings and comments, or by an early return", function()
    local g = start([==[
      local text = [[ local x end ]] .. "return \" local" -- local y
      --[=[ function ]=] local count, other <const> = 0, 'do'
      function _update() count = count + 1 end
      if text then return end
      local never = 1]==])
    g:step(2)
    comment(g, "local text")
    assert.equal(2, g:eval("count"))
  end)

  it("leaves an object key that the game removed, and edits under one that it kept", function()
    local g = start([[
      local a, b = {}, {}
      local alive = { [a] = { hp = 1 }, [b] = { hp = 2, mp = 0 } }
      function _init() alive[a], alive[b].mp = nil, 7 end]])
    assert(g:edit("main.lua", "hp = 2", "hp = 3"))
    assert.same({ "nil", { hp = 3, mp = 7 } }, g:eval("{ type(alive[a]), alive[b] }"))
  end)

  it("pairs keys that nothing else holds in the order that they were made", function()
    local g = start("set = {} for i = 1, 3 do set[{ id = i }] = true end function _init() set[next(set)] = nil end")
    comment(g, "set = {}")
    assert.equal("23", g:eval("local s = '' for k in pairs(set) do s = s .. k.id end return s"))
  end)

  it("runs no metamethod of the game's while it merges", function()
    local g = start([[
      local function no() error("touched") end
      local trap = { __index = no, __newindex = no, __eq = no, __len = no, __pairs = no, __metatable = false }
      a, b = setmetatable({ 1, n = 1 }, trap), { setmetatable({}, trap), setmetatable({}, trap) }
      setmetatable(_G, { __index = no })]])
    assert(g:edit("main.lua", "n = 1", "2, n = 2"))
    assert.same({ 2, 2 }, g:eval("{ a.n, a[2] }"))
  end)

  it("applies a change to the standard library once", function()
    local g = start([[
      local upper = string.upper
      function string.upper(s) return upper(s) .. "!" end
      loud = ("a"):upper()]])
    assert(g:edit("main.lua", '"!"', '"?"'))
    assert.same({ "A?", "B?" }, g:eval("{ loud, ('b'):upper() }"))
  end)
end)
