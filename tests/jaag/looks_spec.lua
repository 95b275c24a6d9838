local support = require("support")

local start, color_at, picture = support.start, support.color_at, support.picture

-- Red on the left, and blue on the right.
local HALVES = picture("red"):gsub("</svg>", '<rect x="4" width="4" height="8" fill="blue"/>%0')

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

  it("repeats a tile, and shows each of a strip's frames in turn", function()
    local files = { ["media/h.svg"] = HALVES }
    local g = start({ arena = box("image: 'h.svg', tile: { width: 20 }") }, files)
    assert.same({ 0xff0000, 0xff, 0xff0000 }, { color_at(g, 105, 220), color_at(g, 115, 220), color_at(g, 125, 220) })
    g = start({ arena = box("image: 'h.svg', frames: 2, frame_ms: 500") }, files)
    for _, color in ipairs({ 0xff0000, 0xff, 0xff0000 }) do
      assert.equal(color, color_at(g, 190, 220))
      g:wait(0.5)
    end
  end)

  it("is flipped while it patrols to the left", function()
    for distance, color in pairs({ [9] = 0xff0000, [-9] = 0xff }) do
      local g = start(
        { arena = box("image: 'h.svg', patrol: { distance: " .. distance .. " }") },
        { ["media/h.svg"] = HALVES }
      )
      assert.equal(color, color_at(g, 110, 220))
    end
  end)

  it("is drawn on white", function()
    local g = start()
    g:eval("setConfig(nil, 'levels', 'one', 'objects', 'background', 'sky')")
    assert.equal(0xffffff, color_at(g, 5, 400))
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

  it("is flipped while he faces left, with mirror", function()
    for mirror, color in pairs({ ["true"] = 0xff, ["false"] = 0xff0000 }) do
      local g = start({ hero = "image: 'h.svg', mirror: " .. mirror }, { ["media/h.svg"] = HALVES })
      g:press("key:left")
      assert.equal(color, color_at(g, 605, 90))
    end
  end)

  it(
    "may have one image",
    function() assert.equal(0xff0000, color_at(start({ hero = "image: 's.svg'" }, FILES), 600, 119)) end
  )
end)
