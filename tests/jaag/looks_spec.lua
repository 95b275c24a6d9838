local support = require("support")

local start, color_at, picture = support.start, support.color_at, support.picture

local function box(more) return "box: { left: 100, bottom: 200, width: 100, height: 50, " .. more .. " }" end

describe("an object", function()
  it("takes any CSS colour, and is invisible without one", function()
    local colors = { ["#0f0"] = 0x00ff00, ["rgb(1, 2, 3)"] = 0x010203, ["hsl(240, 100%, 50%)"] = 0xff, Gold = 0xffd700 }
    colors[""], colors.none, colors.transparent = support.SKY, support.SKY, support.SKY
    for name, color in pairs(colors) do
      assert.equal(color, color_at(start({ arena = box("color: '" .. name .. "'") }), 100, 200))
    end
  end)

  it(
    "warns of a colour that is none",
    function()
      assert.matches(
        'box.color: "gren" is left out: it is not a CSS colour',
        start({ arena = box("color: 'gren'") }):output()[1]
      )
    end
  )

  it("has its border inside its box, with the words in any order", function()
    for _, border in ipairs({ "solid 5px black", "rgb(0 0 0) 5px solid" }) do
      local g = start({ arena = box("color: 'red', border: '" .. border .. "'") })
      assert.same({ support.SKY, 0, 0xff0000 }, { color_at(g, 99, 220), color_at(g, 104, 220), color_at(g, 105, 220) })
    end
    local g = start({ arena = box("color: 'red', border: 'dashed 4px black'") })
    assert.same({ 0, 0xff0000, 0 }, { color_at(g, 131, 249), color_at(g, 135, 249), color_at(g, 140, 249) })
  end)

  it("stretches its picture over its colour, however the path is written", function()
    for _, path in ipairs({ "a.svg", "media/a.svg", "./media/a.svg", "../media/a.svg" }) do
      local g = start(
        { arena = box("color: 'red', image: '" .. path .. "'") },
        { ["media/a.svg"] = picture("#0000ff80") }
      )
      assert.same({ 0x7f0080, 0x7f0080 }, { color_at(g, 100, 200), color_at(g, 199, 249) })
    end
  end)

  it("gets a placeholder and one warning for a URL, a missing file or a damaged one", function()
    for _, path in ipairs({ "https://example.invalid/a.png", "absent.png", "damaged.png" }) do
      local image = "image: '" .. path .. "'"
      local g = start({ arena = box(image) .. ", twin: { " .. image .. " }" }, { ["media/damaged.png"] = "no picture" })
      g:wait(0.1)
      assert.are_not.equal(support.SKY, color_at(g, 150, 225))
      local output = g:output()
      assert.equal(1, #output)
      assert.matches("gets a placeholder", output[1])
    end
  end)

  it("is drawn in the order listed, with the arena in front", function()
    local g = start({
      background = box("color: 'red'"),
      arena = "a: { left: 150, width: 9, height: 300, color: 'blue' }, "
        .. "b: { left: 155, width: 9, height: 300, color: 'lime' }",
    })
    assert.same({ 0xff0000, 0xff, 0xff00 }, { color_at(g, 149, 220), color_at(g, 154, 220), color_at(g, 155, 220) })
  end)
end)

describe("the hero", function()
  local FILES =
    { ["media/s.svg"] = picture("red"), ["media/l.svg"] = picture("lime"), ["media/r.svg"] = picture("blue") }

  it("shows the picture for the way he walks, whose size leaves his box alone", function()
    local images = "still: { filepath: 's.svg', width: 90, height: 90 }, left: { filepath: 'l.svg' }, right: 'r.svg'"
    local g = start({ hero = "images: {" .. images .. "}", arena = "wall: { left: 700, width: 9, height: 99 }" }, FILES)
    assert.equal(0xff0000, color_at(g, 571, 148))
    g:press("key:left")
    assert.equal(0x00ff00, color_at(g, 615, 90))
    support.hold(g, "key:right", 1)
    assert.equal(0x0000ff, color_at(g, 615, 90))
    assert.equal(670, support.hero(g, "left"))
  end)

  it(
    "may have one image",
    function() assert.equal(0xff0000, color_at(start({ hero = "image: 's.svg'" }, FILES), 600, 119)) end
  )
end)
