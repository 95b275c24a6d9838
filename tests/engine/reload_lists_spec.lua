local start = require("support").start

describe("reloading a list", function()
  local function dealt(old, new)
    local g = start('deck = { "a", "b", "c", "d" } function _init() table.remove(deck, 1) table.remove(deck, 1) end')
    assert(g:edit("main.lua", old, new))
    return g:eval("table.concat(deck)")
  end

  it("appends to what is left of it", function() assert.equal("cde", dealt('"d"', '"d", "e"')) end)
  it("inserts between what is left", function() assert.equal("cxd", dealt('"d"', '"x", "d"')) end)
  it("deletes from what is left", function() assert.equal("d", dealt('"c", ', "")) end)
  it("does not bring back an edited item that has gone", function() assert.equal("cd", dealt('"a"', '"z"')) end)

  it("tells items apart by their class, or by what they have captured", function()
    for _, maker in ipairs({
      "local bat, orc, rat = {}, {}, {} function new(class) return setmetatable({ hp = 10 }, class) end",
      "local bat, orc, rat = 1, 2, 3 function new(n) return { hp = 10, kind = function() return n end } end",
    }) do
      local g = start(maker .. "\nenemies = { new(bat), new(orc) } function _init() enemies[1].hp = 7 end")
      assert(g:edit("main.lua", "{ new(bat)", "{ new(rat), new(bat)"))
      assert.same({ 10, 7, 10 }, g:eval("{ enemies[1].hp, enemies[2].hp, enemies[3].hp }"))
    end
  end)

  it("follows instances that move in the save that renames their class", function()
    local source =
      "local Foe = {} function new(x) return setmetatable({ x = x, hp = 9 }, Foe) end\nfoes = { new(1), new(2) }"
    local g = start(source)
    g:eval("foes[1].hp = 1")
    assert(g:write("main.lua", (source:gsub("Foe", "Enemy"):gsub("new%(1%), new%(2%)", "new(2), new(1)"))))
    assert.same({ 9, 1 }, g:eval("{ foes[1].hp, foes[2].hp }"))
  end)

  it("edits a row of a map by place", function()
    local g = start("row = { 0, 0, 1, 0, 0, 0 } function _init() row[3], row[5] = 0, 1 end")
    assert(g:edit("main.lua", "0, 0, 0 }", "0, 2, 0 }"))
    assert.equal("000020", g:eval("table.concat(row)"))
    g = start("row = { 1, 0, 1, 0, 1, 0, 0, 0 } function _init() row[8] = 9 end")
    assert(g:edit("main.lua", "1, 0, 1, 0, 1, 0,", "0, 1, 0, 1, 0, 1,"))
    assert.equal("01010109", g:eval("table.concat(row)"))
  end)

  it("edits both cards of a pair wherever a shuffle put them", function()
    local g = start("deck = { 1, 1, 2, 2, 3, 3 } function _init() rng.shuffle(deck) end")
    local want = g:eval("table.concat(deck)"):gsub("3", "4")
    assert(g:edit("main.lua", "3, 3", "4, 4"))
    assert.equal(want, g:eval("table.concat(deck)"))
  end)

  it("lines up hundreds of records that have changed at both ends", function()
    local g = start([[
      coins = {}
      for id = 1, 400 do table.insert(coins, { id = id, 1, 2, 3, 4, 5, 6, 7, 8, 9 }) end
      function _init() table.remove(coins, 2) end]])
    assert(g:edit("main.lua", "1, 400", "0, 401"))
    assert.same({ 0, 1, 3, 401 }, g:eval("{ coins[1].id, coins[2].id, coins[3].id, #coins }"))
  end)

  it("takes on a generated map in which every cell has changed", function()
    local g = start([[
      map = {}
      for y = 1, 128 do
        map[y] = {}
        for x = 1, 128 do map[y][x] = rng.noise(x * 0.11, y * 0.13) end
      end
      function _init() last = map[128] end]])
    assert(g:edit("main.lua", "0.11", "0.17"))
    assert.is_true(g:eval("last == map[128] and last[99] == rng.noise(99 * 0.17, 128 * 0.13)"))
  end)

  it("edits an item wherever a shuffle put it", function()
    local g = start("cards = { 10, 20, 30, 40, 50, 60 } function _init() rng.shuffle(cards) end")
    local want = g:eval("table.concat(cards, ' ')"):gsub("20", "25")
    assert(g:edit("main.lua", "20", "25"))
    assert.equal(want, g:eval("table.concat(cards, ' ')"))
  end)

  it("keeps the order of one that was shuffled as the file loaded", function()
    local g = start('cards = rng.shuffle({ "a", "b", "c", "d", "e", "f" })')
    local want = g:eval("table.concat(cards)"):gsub("c", "x")
    assert(g:edit("main.lua", '"c"', '"x"'))
    assert.equal(want, g:eval("table.concat(cards)"))
  end)

  it("edits numbers that the game computes with by their index", function()
    local g = start("pos = { 10, 20 } function _init() pos[1], pos[2] = 20, 35 end")
    assert(g:edit("main.lua", "{ 10, 20 }", "{ 10, 50 }"))
    assert.same({ 20, 50 }, g:eval("pos"))
  end)

  it("edits one tile of a map that the game has changed", function()
    local g = start("row = { 0, 0, 1, 0, 0, 1 } function _init() row[1] = 1 end")
    assert(g:edit("main.lua", "0, 0, 1 }", "0, 2, 1 }"))
    assert.same({ 1, 0, 1, 0, 2, 1 }, g:eval("row"))
  end)

  describe("of records, one of them damaged", function()
    local ORC, ELF = '{ name = "orc", hp = 9, speed = 1 }', '{ name = "elf", hp = 5, speed = 3 }'
    local function after(list)
      local g = start("foes = { " .. ORC .. ", " .. ELF .. " } function _init() foes[1].hp, target = 2, foes[1] end")
      assert(g:edit("main.lua", ORC .. ", " .. ELF, list))
      assert.equal("orc", g:eval("target.name"))
      return g:eval("local s = '' for _, f in ipairs(foes) do s = s .. f.name .. f.hp end return s")
    end

    it(
      "keeps the damage with its record when one is put in front",
      function() assert.equal("imp1orc2elf5", after('{ name = "imp", hp = 1, speed = 2 }, ' .. ORC .. ", " .. ELF)) end
    )

    it("keeps it when that record is edited in the same save", function()
      local faster = ORC:gsub("speed = 1", "speed = 4")
      assert.equal("imp1orc2elf5", after('{ name = "imp", hp = 1, speed = 2 }, ' .. faster .. ", " .. ELF))
    end)

    it("keeps it when they change places", function() assert.equal("elf5orc2", after(ELF .. ", " .. ORC)) end)
    it("keeps it when the other is deleted", function() assert.equal("orc2", after(ORC)) end)
  end)

  it("keeps what play added", function()
    local g = start('bag = { "sword" } function _init() bag[2] = "key" end')
    assert(g:edit("main.lua", '"sword"', '"axe", "shield"'))
    assert.same({ "axe", "shield", "key" }, g:eval("bag"))
  end)

  it("goes by key once it has holes", function()
    local g = start("slots = { 1, 2, 3 } function _init() slots[2] = nil end")
    assert(g:edit("main.lua", "3 }", "4 }"))
    assert.same({ [1] = 1, [3] = 4 }, g:eval("slots"))
  end)
end)
