-- These worlds are large enough to be recorded as packs.
local support = require("support")
local play, applied = support.play, support.applied

local MAP = [[
local Cell = {}
Cell.__index = Cell
function Cell:cost() return 1 end
SPEED = 1
local function build()
  map = {}
  for y = 1, 100 do
    map[y] = {}
    for x = 1, 100 do map[y][x] = setmetatable({ kind = x == 5 and "wall" or "air", light = 0 }, Cell) end
  end
end
WHEN
function _update() map[1][1].light, map[2][5].kind = timer.tick(), "rubble" end]]

for place, when in pairs({ ["at file level"] = "build()", ["in _init"] = "function _init() build() end" }) do
  describe("A large map made " .. place, function()
    local g, save
    before_each(function()
      g, save = play((MAP:gsub("WHEN", when)))
      g:eval("held = map[3][5]")
    end)

    it("keeps its state through edits elsewhere, and gets new methods", function()
      applied(save("SPEED = 1", "SPEED = 2"))
      applied(save("return 1", "return 7"))
      assert.same(
        { 20, "rubble", 7, true },
        g:eval("{ map[1][1].light, map[2][5].kind, held:cost(), held == map[3][5] }")
      )
    end)

    it("takes edited values and new fields place by place", function()
      applied(save("x == 5", "x == 6"))
      applied(save("light = 0", "light = 0, wet = false"))
      applied(save('"wall"', '"rock"'))
      assert.same({ kind = "air", light = 20, wet = false }, g:eval("map[1][1]"))
      assert.same({ "air", "rock", true }, g:eval("{ held.kind, map[3][6].kind, held == map[3][5] }"))
    end)

    it("takes a change of shape, and goes on taking edits", function()
      applied(save("y = 1, 100", "y = 1, 101"))
      applied(save('"wall"', '"rock"'))
      assert.same({ 101, 20, "rock", "rock" }, g:eval("{ #map, map[1][1].light, held.kind, map[101][5].kind }"))
    end)

    it("gives its own cells to what comes to hold some", function()
      applied(save("  end\nend", "  end\nhome, doors = map[3][5], { map[1][1] }\nend"))
      applied(save("{ map[1][1] }", "{ map[1][1] } walls = {} for y = 1, 100 do walls[y] = map[y][5] end"))
      assert.same({ true, 20, "rubble" }, g:eval("{ home == held, doors[1].light, walls[2].kind }"))
    end)

    it("is still there for a module first required during play", function()
      assert(g:write("late.lua", "map[9][9].light = 1 return { size = #map }"))
      g:eval("late = require('late') map[9][9].light = 5")
      assert(g:edit("late.lua", "#map", "#map * 2"))
      applied(g:reloaded())
      assert.same({ 200, 5, 20 }, g:eval("{ late.size, map[9][9].light, map[1][1].light }"))
    end)
  end)
end
