local kit = require("kit")

describe("An LDtk project", function()
  local g
  before_each(function()
    g = kit.start()
    g:eval("map = gfx.tilemap('maps/world.ldtk') show = function() map:draw(0, 0) end")
  end)

  it("draws its first level, with stacked and mirrored tiles", function()
    assert.equal("bb.... yw.... rrgg.. rrgg..", kit.picture(g, 6, 4))
    assert.same({ "Walls", "Trim", "Things" }, g:eval("map:layers()"))
    assert.same({ { gravity = 2.5 }, 0x102030, 6, 4 }, { g:eval("map:properties(), map:background(), map:size()") })
  end)

  it("gives an IntGrid's values, and the top tile of other layers", function()
    assert.same({ 9, 0, 4 }, g:eval("{ map:get('Walls', 0, 1), map:get('Walls', 2, 1), map:get('Trim', 0, 0) }"))
    assert.same({ Sharp = true, data = "ouch" }, g:eval("map:tile('Trim', 0, 0).properties"))
    assert.equal(1, g:eval("select(2, map:move('Walls', { x = 0, y = 0, w = 1, h = 1 }, 0, 9))"))
  end)

  it("drops a cell's tiles when it is set to something else", function()
    g:eval("map:set('Walls', 1, 1, 0) map:set('Trim', 0, 0, 1) map:set('Trim', 2, 0, 2)")
    assert.equal("rr..gg rr..gg rr....", kit.picture(g, 6, 3))
    g:eval("map:set('Walls', 1, 1, 9)")
    assert.equal("rr..gg rr..gg rrgg..", kit.picture(g, 6, 3))
  end)

  it("gives entities by their top left, with their fields", function()
    local properties = { lives = 3, coats = { 0xff8000 }, look = "art/post.svg" }
    assert.same({
      {
        name = "Hero",
        class = "Hero",
        id = "e-1",
        tags = { "actor" },
        x = 3,
        y = 1,
        w = 2,
        h = 3,
        properties = properties,
      },
    }, g:eval("map:objects('Things')"))
  end)

  it("finds a level in another world and file, and follows that file", function()
    assert.same({ name = "Start", id = "b-1", world = "Under", x = 6, y = 0, w = 4, h = 4 }, g:eval("map:levels()[2]"))
    for _, level in ipairs({ "2", "'b-1'", "'Under/Start'" }) do
      g:eval("map = gfx.tilemap('maps/world.ldtk', { level = " .. level .. " })")
      assert.equal("wwww wggw yggy yyyy", kit.picture(g, 4, 4))
    end
    assert(g:edit("maps/world/Start.ldtkl", '"t": 1', '"t": 0'))
    assert.equal("wwww wrrw", kit.picture(g, 4, 2))
  end)

  it("says what is wrong", function()
    kit.refuses(g, "gfx.tilemap('maps/world.ldtk', { level = 'Strat' })", 'no level "Strat" (did you mean "Start"?)')
    kit.refuses(g, "gfx.tilemap('maps/world.ldtk', { level = 3 })", "no level 3 (the project has 2)")
    kit.refuses(g, "gfx.tilemap('maps/world/Start.ldtkl')", "load the .ldtk file")
    local _, problem =
      g:edit("maps/world.ldtk", '"__tilesetDefUid": 7, "gridTiles"', '"__tilesetDefUid": 8, "gridTiles"')
    assert.matches('layer "Trim": tileset "Icons": it has no picture file', problem, 1, true)
  end)
end)
