local kit = require("kit")

local function numbers(g, tag, count, options)
  return g:eval(([[local seen = ""
    for tenth = 0, %d do seen = seen .. select(2, sheet:at(tenth / 10, %s, %s)) end
    return seen]]):format(count - 1, tag, options))
end

describe("A sheet", function()
  it("cuts a picture row by row, and names runs of its frames", function()
    local g = kit.start()
    g:eval("sheet = gfx.sheet('art/tiles.svg', { w = 2, h = 2, tags = { run = { 2, 4, 'pingpong' }, idle = { 1 } } })")
    assert.equal("ggbb ggbb", kit.picture(g, 4, 2, "gfx.draw(sheet:frame(2), 0, 0) gfx.draw(sheet:at(0.2), 2, 0)"))
    assert.same({ 4, 0.4, { "idle", "run" } }, g:eval("{ sheet:count(), sheet:duration(), sheet:tags() }"))
    assert.same(
      { "123412", "234323", "111" },
      { numbers(g, "nil", 6), numbers(g, "'run'", 6), numbers(g, "'idle'", 3) }
    )
    assert.equal(4, g:eval("select(2, sheet:at(-0.05))"))
  end)

  it("leaves out margins and spacing, and takes a strip's height from the picture", function()
    local g = kit.start()
    g:eval("sheet = gfx.sheet('art/tiles.svg', { w = 1, h = 1, margin = 1, spacing = 1 })")
    assert.equal("rgb.", kit.picture(g, 4, 1, "for n = 1, sheet:count() do gfx.draw(sheet:frame(n), n - 1, 0) end"))
    assert.same({ 1, 4 }, { g:eval("gfx.sheet('art/tiles.svg', { w = 1 }):frame(4):size()") })
  end)

  it("cuts a sprite, and follows an edit to it", function()
    local g = kit.start({
      ["main.lua"] = [[
      local sheet = gfx.sheet(gfx.sprite({ "rg" }, { r = "red", g = "lime" }), { w = 1 })
      local map = gfx.tilemap({ "221" }, sheet)
      function _draw() map:draw(0, 0) gfx.draw(sheet:frame(1), 3, 0) end]],
    })
    assert.equal("ggrr", kit.picture(g, 4, 1))
    assert(g:edit("main.lua", '"red"', '"blue"'))
    assert.equal("ggbb", kit.picture(g, 4, 1))
  end)

  it("reads Aseprite's JSON, with trimmed frames, durations and each direction", function()
    local g = kit.start()
    g:eval("sheet = gfx.sheet('art/hero.json')")
    assert.equal("rrgg.. rrggwy", kit.picture(g, 6, 2, "for n = 1, 3 do gfx.draw(sheet:frame(n), n * 2 - 2, 0) end"))
    assert.same({ 0.6, 0.5, 0.8 }, g:eval("{ sheet:duration(), sheet:duration('back'), sheet:duration('bounce') }"))
    assert.same({ "1223331", "333223" }, { numbers(g, "nil", 7), numbers(g, "'back'", 6) })
    assert.same({ "122333221", "333221223" }, { numbers(g, "'bounce'", 9), numbers(g, "'rebound'", 9) })
    assert.equal("3332222", numbers(g, "'back'", 7, "{ loop = false }"))
  end)

  it("takes frames as an array, or as a hash in the file's order or sorted", function()
    local function frame(x, y) return ('{ "frame": { "x": %d, "y": %d, "w": 1, "h": 1 } }'):format(x, y) end
    for _, frames in ipairs({ "[%s, %s]", '{ "walk 0": %s, "idle 0": %s }' }) do
      local text = '{ "meta": { "image": "C:\\\\art\\\\tiles.svg" }, "frames": ' .. frames .. " }"
      local g = kit.start({
        ["art/a.json"] = text:format(frame(0, 0), frame(2, 0)),
        ["art/b.json"] = ('{ "meta": { "image": "tiles.svg" }, "frames": { "a 10": %s, "a 9": %s } }'):format(
          frame(2, 0),
          frame(0, 0)
        ),
      })
      local code = "for y, path in ipairs({ 'art/a.json', 'art/b.json' }) do for n = 1, 2 do "
      assert.equal("rg rg", kit.picture(g, 2, 2, code .. "gfx.draw(gfx.sheet(path):frame(n), n - 1, y - 1) end end"))
    end
  end)

  it("is swapped in place with the frames that a script holds, unless the save fails", function()
    local g = kit.start()
    g:eval("sheet = gfx.sheet('art/hero.json') held = sheet:frame(1)")
    assert(g:edit("art/tiles.svg", "#f00", "#fff"))
    assert.equal("w", kit.picture(g, 1, 1, "gfx.draw(held, 0, 0)"))
    assert.is_true(g:eval("held == sheet:frame(1)"))
    local blue =
      '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" fill="blue"/></svg>'
    assert.is_falsy(g:write({ ["art/tiles.svg"] = blue, ["main.lua"] = "error('no')" }))
    assert.equal("w", kit.picture(g, 1, 1))
  end)

  it("says what is wrong", function()
    local g = kit.start({
      ["art/turned.json"] = [[{ "meta": { "image": "tiles.svg" },
        "frames": [{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "rotated": true }] }]],
      ["art/past.json"] = [[{ "meta": { "image": "tiles.svg" },
        "frames": [{ "frame": { "x": 4, "y": 0, "w": 1, "h": 1 } }] }]],
      ["art/huge.svg"] = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300"/>',
    })
    for code, words in pairs({
      ["gfx.sheet('art/hero.json'):at(0, 'bounse')"] = 'no tag "bounse" (did you mean "bounce"?)',
      ["gfx.sheet('art/hero.json'):frame(0)"] = "expected a frame from 1 to 3, got 0",
      ["gfx.sheet('art/tiles.svg', { w = 8 })"] = "no frame of 8 x 4 fits in its 4 x 4 pixels",
      ["gfx.sheet('art/tiles.svg', { w = 2, tags = { run = { 1, 3 } } })"] = '"run" is frames 1 to 3, and there are 2',
      ["gfx.sheet('art/turned.json')"] = "art/turned.json: frame 1 is rotated",
      ["gfx.sheet('art/past.json')"] = "frame 1 lies outside tiles.svg",
      ["gfx.sheet('maps/cave.tmj')"] = "missing field `frames`",
      ["gfx.sheet('art/huge.svg', { w = 1, h = 1 })"] = "past the limit of 65536 frames",
    }) do
      kit.refuses(g, code, words)
    end
  end)
end)
