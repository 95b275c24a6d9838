local kit = require("kit")

local SHEET = "sheet = gfx.sheet('art/tiles.svg', { w = 2, h = 2 })\n"
local DRAW = "\nfunction _draw() map:draw(0, 0) end"

describe("A map from rows", function()
  it("takes digits and its legend as tiles and objects, and follows its sheet", function()
    local g = kit.start()
    g:eval(SHEET .. "map = gfx.tilemap('\\n #.3\\n .@.\\n', sheet, { ['#'] = 1, ['@'] = 'hero' })")
    assert.equal("rr..bb", kit.picture(g, 6, 1, "map:draw(0, 0)"))
    assert.same(
      { { name = "hero", class = "hero", x = 2, y = 2, w = 2, h = 2, properties = {} } },
      g:eval("map:objects()")
    )
    assert(g:edit("art/tiles.svg", "#f00", "#fff"))
    assert.equal("ww..bb", kit.picture(g, 6, 1))
  end)

  it("says what is wrong", function()
    local g = kit.start()
    g:eval(SHEET .. "map = gfx.tilemap({ '12' }, sheet)")
    for code, words in pairs({
      ["gfx.tilemap({ '11', '1' }, sheet)"] = "row 2 has 1 characters, but row 1 has 2",
      ["gfx.tilemap({ '1x' }, sheet)"] = 'row 1, column 2: "x" is not in the legend',
      ["gfx.tilemap({ '5' }, sheet)"] = '"5" is frame 5, and the sheet has 4',
      ["gfx.tilemap({ '1' })"] = "expected a sheet",
      ["map:get('tile', 0, 0)"] = 'no layer "tile" (did you mean "tiles"?)',
      ["map:get('objects', 0, 0)"] = "has objects, not tiles",
      ["map:set('tiles', 2, 0, 1)"] = "which has columns 0 to 1 and rows 0 to 0",
      ["map:set('tiles', 0, 0, 5)"] = "the map has no tile 5",
    }) do
      kit.refuses(g, code, words)
    end
  end)
end)

describe("Drawing a map", function()
  it("leaves no seam at any fraction of a pixel", function()
    local g = kit.start()
    g:eval(SHEET .. "map = gfx.tilemap({ ('1'):rep(600) }, sheet)")
    for _, x in ipairs({ "-0.5", "-1019.0000000000001", "-2 ^ -50" }) do
      assert.equal(("r"):rep(16), kit.picture(g, 16, 1, "gfx.translate(" .. x .. ", 0) map:draw(0, 0)"))
    end
    for _, transform in ipairs({ "gfx.scale(1.37, 9)", "gfx.scale(0.7, 9)", "gfx.rotate(0.002) gfx.scale(1.1, 9)" }) do
      assert.equal(("r"):rep(16), kit.picture(g, 16, 1, transform .. " map:draw(-333.3, -1)"))
    end
  end)

  it("keeps to the clip, and works on a canvas", function()
    local g = kit.start()
    g:eval(SHEET .. "map = gfx.tilemap({ ('123'):rep(9) }, sheet) canvas = gfx.canvas(map:size())")
    assert.equal(".rggb.", kit.picture(g, 6, 1, "gfx.clip(1, 0, 4, 1) map:draw(0, 0)"))
    g:eval("gfx.target(canvas) map:draw(0, 0) gfx.target()")
    assert.same({ 0, 0, 255, 255 }, { g:eval("canvas:get(53, 0)") })
  end)
end)

describe("A box on a map", function()
  local g
  before_each(function()
    g = kit.start()
    g:eval(SHEET .. "map = gfx.tilemap({ '11111', '1...1', '1.2.1', '1...1', '11111' }, sheet)")
  end)

  local function move(box, rest)
    local code = ("map:move('tiles', { x = %s, y = %s, w = %s, h = %s }, "):format(table.unpack(box))
    local x, y, sides = g:eval(code .. rest .. ")")
    local stopped = ""
    for _, side in ipairs({ "left", "right", "up", "down" }) do
      stopped = stopped .. (sides[side] and side or "")
    end
    return { x, y, stopped }
  end

  it("stops at each side, however far it goes", function()
    assert.same({ 7, 7, "rightdown" }, move({ 2, 2, 1, 1 }, "1e300, 1e300"))
    assert.same({ 2, 2, "leftup" }, move({ 7, 7, 1, 1 }, "-1e300, -50"))
    assert.same({ -1, 3, "right" }, move({ -1e9, 3, 1, 1 }, "2e9, 0"))
    assert.same({ 2, 8, "down" }, move({ 2, 2, 0, 0 }, "0, 50"))
  end)

  it("fits through a gap of its own size, and leaves a tile that it is in", function()
    assert.same({ 6, 2, "" }, move({ 2, 2, 2, 2 }, "4, 0"))
    assert.same({ 7, 4.5, "right" }, move({ 4.5, 4.5, 1, 1 }, "9, 0"))
  end)

  it(
    "does not snag on the floor that it rests on",
    function()
      assert.is_true(g:eval([[
      for hundredths = 1, 199 do
        local box = { x = 2, y = 6, w = hundredths / 100, h = hundredths / 100 }
        for _ = 1, 3 do box.x, box.y = map:move("tiles", box, 1, 5) end
        if box.x ~= 5 or box.y ~= 8 - box.h then return false end
      end
      return true]]))
    end
  )

  it("passes the tiles that it is told to", function()
    assert.same({ 4, 2, "up" }, move({ 4, 7, 1, 1 }, "0, -9, { one_way = { 2 } }"))
    assert.same({ 4, 3, "down" }, move({ 4, 2, 1, 1 }, "0, 9, { one_way = { 2 } }"))
    assert.same({ 4, 7, "down" }, move({ 4, 2, 1, 1 }, "0, 9, { ignore = { 2 } }"))
  end)
end)

describe("The cells that are set", function()
  local CAVE = "map = gfx.tilemap('maps/cave.tmx')\nmap:set('ground', 0, 0, 5)"

  it("belong to one map, so loading a level again starts it afresh", function()
    local g = kit.start({ ["main.lua"] = CAVE })
    assert.same({ 5, 0 }, g:eval("{ map:get('ground', 0, 0), gfx.tilemap('maps/cave.tmx'):get('ground', 0, 0) }"))
  end)

  it("stay through saves of the map, its tileset and the code that set others", function()
    local g = kit.start({ ["main.lua"] = CAVE .. DRAW })
    g:eval("held = map map:set('ground', 1, 1, 0) map:set('ground', 1, 0, 7)")
    assert(g:edit("maps/cave.tmx", "5,4,0,0", "5,4,5,0"))
    assert.equal("rrbb.. rrbb.. rr..rr", kit.picture(g, 6, 3))
    assert(g:edit("maps/sets/tiles.tsx", "<image", '<tileoffset x="0" y="1"/><image'))
    assert.equal("...... rrbb..", kit.picture(g, 6, 2))
    assert(g:edit("main.lua", "0, 0, 5", "2, 0, 5"))
    assert.equal("...... ..bbrr", kit.picture(g, 6, 2))
    assert.is_true(g:eval("held == map"))
  end)

  it("stay when rows are edited, and go when the code names another map", function()
    local g = kit.start({ ["main.lua"] = SHEET .. "map = gfx.tilemap({ '111' }, sheet)" .. DRAW })
    g:eval("map:set('tiles', 0, 0, 0)")
    assert(g:edit("main.lua", "111", "123"))
    assert.equal("..ggbb", kit.picture(g, 6, 1))
    g = kit.start({ ["main.lua"] = CAVE })
    g:eval("map:set('ground', 0, 1, 0)")
    assert(g:edit("main.lua", "cave.tmx", "cave.tmj"))
    assert.equal(5, g:eval("map:get('ground', 0, 1)"))
  end)

  it("are kept, with the map as it was, if a save is damaged", function()
    local g = kit.start({ ["main.lua"] = CAVE .. DRAW })
    local before = kit.picture(g, 8, 4)
    assert.is_falsy(g:edit("maps/cave.tmx", "5,4,0,0", "5,4,0"))
    assert.equal(before, kit.picture(g, 8, 4))
  end)
end)
