local kit = require("kit")

local TILES = '<tileset firstgid="1" source="maps/sets/tiles.tsx"/>'
local DRAW = "map:draw(0, 0)"

--- Makes `map` from the attributes and the contents of a `<map>` whose cells are 2 x 2 unless they say otherwise.
local function tmx(attributes, contents)
  local defaults = { orientation = "orthogonal", width = "2", height = "1", tilewidth = "2", tileheight = "2" }
  for name, value in pairs(defaults) do
    if not (" " .. attributes):find(" " .. name .. "=") then
      attributes = ('%s %s="%s"'):format(attributes, name, value)
    end
  end
  return kit.start({ ["a.tmx"] = ("<map %s>%s</map>"):format(attributes, contents) })
end

local function loaded(attributes, contents)
  local g = tmx(attributes, contents)
  g:eval("map = gfx.tilemap('a.tmx')")
  return g
end

local function layer(csv, attributes)
  return ('<layer name="a" %s><data encoding="csv">%s</data></layer>'):format(attributes or "", csv)
end

for _, path in ipairs({ "maps/cave.tmx", "maps/cave.tmj" }) do
  describe("The Tiled map " .. path, function()
    local g
    before_each(function()
      g = kit.start()
      g:eval(("map = gfx.tilemap(%q)"):format(path))
    end)

    it("draws its visible layers, tall tiles and animated tile objects", function()
      assert.equal("..ww..gg ..ww..gg rryy.... rryy....", kit.picture(g, 8, 4, DRAW))
      g:step(6)
      assert.equal("......bb", kit.picture(g, 8, 1, "map:draw(0, 0, 'front')"))
      g:step(12)
      assert.equal("......gg", kit.picture(g, 8, 1))
    end)

    it("gives its layers and typed properties", function()
      assert.same({ "ground", "secret", "things" }, g:eval("map:layers()"))
      assert.same({ 0x102030, 8, 4 }, { g:eval("map:background(), map:size()") })
      assert.same({
        title = "Zoë's cave",
        story = "Down\nand down",
        mist = g:eval("gfx.rgba(255, 0, 0, 128)"),
        next = "maps/cave.tmj",
        goal = 2,
        wind = { x = 0.5 },
      }, g:eval("map:properties()"))
    end)

    it("gives objects what their templates and tiles have, and their groups' offsets", function()
      local lamp, exit = table.unpack(g:eval("map:objects()"))
      assert.same(
        { "lamp", "lamp", 6, 0, 2, 2, 6 },
        { lamp.name, lamp.class, lamp.x, lamp.y, lamp.w, lamp.h, lamp.tile }
      )
      assert.same({ lit = false, range = 1.5, watts = 40 }, lamp.properties)
      assert.same({ "door", "polygon", 4, 1, 2.5, 2 }, { exit.class, exit.shape, exit.x, exit.y, exit.w, exit.h })
      assert.same({ 5, 1, 4, 3, 6.5, 3 }, exit.points)
    end)
  end)
end

describe("A Tiled map", function()
  it("mirrors a tile in all eight ways", function()
    local cells = {}
    for flips = 0, 7 do
      cells[flips + 1] = flips << 29 | 4
    end
    local g = loaded('width="8"', TILES .. layer(table.concat(cells, ",")))
    assert.equal("wyw...y.yw.w...y ..y.wyw....yyw.w", kit.picture(g, 16, 2, DRAW))
    assert.equal(4, g:eval("map:get('a', 7, 0)"))
  end)

  it("reads cells as elements and as plain base64", function()
    local g = loaded("", TILES .. '<layer name="a"><data><tile/><tile gid="3"/></data></layer>')
    assert.equal("..bb", kit.picture(g, 4, 1, DRAW))
    g = loaded("", TILES .. '<layer name="a"><data encoding="base64">\n AwAAAAEAAAA=\n</data></layer>')
    assert.equal("bbrr", kit.picture(g, 4, 1, DRAW))
  end)

  it("keeps an infinite map's own columns and rows", function()
    local chunks =
      '<chunk x="-2" y="-1" width="2" height="1">1,3</chunk><chunk x="2" y="0" width="1" height="1">3</chunk>'
    local g = loaded('infinite="1"', TILES .. layer(chunks))
    assert.same({ x = -4, y = -2, w = 10, h = 4 }, g:eval("map:bounds()"))
    assert.same({ 1, 0, 3 }, g:eval("{ map:get('a', -2, -1), map:get('a', 0, 0), map:get('a', 2, 0) }"))
    assert.equal("rrbb...... ........bb", kit.picture(g, 10, 2, "map:draw(4, 1)"))
  end)

  it("lays an isometric map out as diamonds, from the back", function()
    local point = '<objectgroup name="o"><object x="4" y="0"><point/></object></objectgroup>'
    local g = loaded('orientation="isometric" height="2" tilewidth="4"', TILES .. layer("1,2,3,4") .. point)
    assert.equal("..rr.... bbrrgg.. bbwygg..", kit.picture(g, 8, 3, DRAW))
    assert.same({ 8, 4 }, { g:eval("map:size()") })
    assert.same({ 1, 0 }, { g:eval("map:cell('a', 6, 2)") })
    assert.same({ 8, 2 }, { g:eval("map:objects()[1].x, map:objects()[1].y") })
    kit.refuses(g, "map:move('a', { x = 0, y = 0, w = 1, h = 1 }, 1, 1)", "isometric")
  end)

  it("draws overlapping tiles in its render order", function()
    assert.equal("rbb", kit.picture(loaded('tilewidth="1"', TILES .. layer("1,3")), 3, 1, DRAW))
    assert.equal("rrb", kit.picture(loaded('tilewidth="1" renderorder="left-down"', TILES .. layer("1,3")), 3, 1, DRAW))
  end)

  it("multiplies a group's opacity and tint into its layers", function()
    local g =
      loaded("", TILES .. '<group opacity="0.5" tintcolor="#00ffff">' .. layer("4,0", 'opacity="0.5"') .. "</group>")
    kit.picture(g, 1, 1, DRAW)
    assert.same({ 0x004040, 0x004000 }, { g:pixel(0, 0), g:pixel(1, 0) })
  end)

  it("repeats an image layer without its transparent colour, and scrolls it when asked", function()
    local image = '<image source="art/tiles.svg" trans="00ff00"/>'
    local g =
      loaded('parallaxoriginx="8"', '<imagelayer name="sky" repeatx="1" parallaxx="0.5">' .. image .. "</imagelayer>")
    assert.equal("..rr..rr", kit.picture(g, 8, 1, "map:draw(-2, 0)"))
    assert.equal("r..rr..r", kit.picture(g, 8, 1, "map:draw(-2, 0, nil, { parallax = true })"))
  end)

  it("stretches, turns and sorts tile objects", function()
    local objects = [[<objectgroup name="o">
      <object gid="3" x="2" y="3" width="2" height="2"/><object gid="1" x="0" y="2" width="4" height="2"/>
      <object gid="4" x="5" y="0" width="2" height="2" rotation="90"/>
      <object gid="1" x="6" y="4" visible="0"/></objectgroup>]]
    assert.equal("rrrr..w. rrbb..y. ..bb....", kit.picture(loaded("", TILES .. objects), 8, 3, DRAW))
  end)

  it("tells layers of one name apart", function()
    local g = loaded("", TILES .. layer("1,0") .. layer("2,0") .. '<group name="up">' .. layer("3,0") .. "</group>")
    assert.same({ "a", "a#2", "up/a" }, g:eval("map:layers()"))
    assert.same({ 1, 2, 3 }, g:eval("{ map:get('a', 0, 0), map:get('a#2', 0, 0), map:get('up/a', 0, 0) }"))
    assert.same({ class = "lamp", properties = { watts = 40 } }, g:eval("map:tile('a#2', 0, 0)"))
  end)

  it("refuses by name what it cannot draw", function()
    local function tileset(image)
      return ('<tileset firstgid="1" tilewidth="2" tileheight="2">%s</tileset>'):format(image)
    end
    for _, case in ipairs({
      { 'orientation="hexagonal"', "", 'a.tmx: the orientation "hexagonal" is not supported' },
      { "", TILES .. layer("1,2", 'mode="overlay"'), 'layer "a": the blend mode "overlay" is not supported' },
      { "", TILES .. layer("1,9"), 'layer "a": column 1, row 0: tile 9 is in no tileset' },
      { "", TILES .. layer("1,2,3"), "it has 3 cells, and its size calls for 2" },
      { "", '<layer><data encoding="base64" compression="lz4">AAAA</data></layer>', 'the compression "lz4"' },
      { "", tileset('<image format="png"><data>AAAA</data></image>'), "a picture inside the file" },
      { "", tileset('<image source="../tiles.png"/>'), '"../tiles.png" is not in the game\'s folder' },
      { "", tileset('<image source="art/tile.svg"/>'), 'did you mean "art/tiles.svg"' },
      { 'width="100000" height="100000"', layer("0"), "past the limit of 256 MiB" },
    }) do
      kit.refuses(tmx(case[1], case[2]), "gfx.tilemap('a.tmx')", case[3])
    end
    kit.refuses(kit.start(), "gfx.tilemap('maps/sets/tiles.tsx')", "this is a Tiled tileset, not a map")
  end)
end)
