local player = require("player")

describe("A set of campaign buttons", function()
  local PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="20"><rect width="99" height="20"/></svg>'

  ---Options for a game whose data.xml lists these pictures. Some are tall and some wide; "gone.svg" is missing.
  local function listing(names)
    local files, images = {}, {}
    for index, name in ipairs(names) do
      images[index] = ("<image><file>%s</file><visible>true</visible></image>"):format(name)
      if name ~= "gone.svg" then files[name] = PICTURE:format(10 + index) end
    end
    files["data.xml"] = "<data><images>" .. table.concat(images) .. "</images></data>"
    return { files = files }
  end

  local function sized(count)
    local names = {}
    for index = 1, count do
      names[index] = (index + 1) // 2 .. ".svg"
    end
    return listing(names)
  end

  local function assert_refused(options, words)
    local started, message = pcall(harness.start, nil, options)
    assert.falsy(started)
    assert(tostring(message):find("data.xml: " .. words, 1, true), message)
  end

  it("fits any even count from 2 to 36 on the board, large enough and with no overlap", function()
    local g = harness.start()
    for count = 2, 36, 2 do
      local boxes = g:eval(("require('layout').boxes(%d)"):format(count))
      assert.equal(count, #boxes)
      for index, a in ipairs(boxes) do
        assert(a.w >= 60 and a.x >= 282 and a.x + a.w <= 942 and a.y >= 38 and a.y + a.h <= 462, count)
        for other = 1, index - 1 do
          local b = boxes[other]
          assert(math.abs(a.x - b.x) >= a.w or math.abs(a.y - b.y) >= a.h, count)
        end
      end
    end
  end)

  for _, count in ipairs({ 2, 14, 36 }) do
    it("of " .. count .. " starts face down, whatever <visible> says, and can be won", function()
      local g = player.start(sized(count))
      assert.equal("down", g:eval("round.pins[1].state"))
      player.solve(g)
      g:step(30)
      assert.truthy(g:sees(("%d of %d"):format(count // 2, count // 2)))
      assert.truthy(g:sees("You win"))
    end)
  end

  it("may have <images> as its root, and a caption", function()
    local image = "<image><file>back.svg</file><caption>Tin for mayor</caption></image>"
    local other = "<image><file>logo.svg</file><caption>Tin for mayor</caption></image>"
    local g = player.start({ files = { ["data.xml"] = "<images>" .. (image .. other):rep(2) .. "</images>" } })
    for _, index in ipairs(player.pairs(g)[1]) do
      player.pick(g, index)
    end
    assert.truthy(g:sees("Tin for mayor"))
  end)

  it("keeps a long caption of many lines inside its strip", function()
    local image = "<image><file>%s</file><caption>" .. ("Tin for mayor!\n"):rep(20) .. "</caption></image>"
    local images = image:format("back.svg") .. image:format("logo.svg")
    local g = player.start({ files = { ["data.xml"] = "<images>" .. images:rep(2) .. "</images>" } })
    for _, index in ipairs(player.pairs(g)[1]) do
      player.pick(g, index)
    end
    local caption
    for _, label in ipairs(g:labels()) do
      if label.text:find("Tin for mayor") then caption = label end
    end
    assert.truthy(caption.x >= 282 and caption.x + caption.w <= 942 and caption.y + caption.h <= 528)
    assert.matches("…$", caption.text)
  end)

  local ONE_PAIR = "<images>" .. ("<image><file>back.svg</file></image>"):rep(2) .. "</images>"

  it("shows at once when edited before the start", function()
    local g = harness.start()
    assert(g:write("data.xml", ONE_PAIR))
    assert.truthy(g:sees("0 of 1"))
  end)

  it("waits for the next game when edited in play", function()
    local g = player.start()
    assert(g:write("data.xml", ONE_PAIR))
    player.solve(g)
    assert.truthy(g:sees("6 of 6"))
    g:click("Start Another Game")
    assert.truthy(g:sees("0 of 1"))
  end)

  it(
    "is refused with an odd count",
    function()
      assert_refused(listing({ "a.svg", "a.svg", "b.svg" }), '3 images is an odd count: "b.svg" is listed once')
    end
  )

  it("is refused with an unpaired picture", function()
    assert_refused(listing({ "a.svg", "a.svg", "b.svg", "c.svg" }), '"b.svg" is listed once')
    assert_refused(listing({ "a.svg", "a.svg", "a.svg", "a.svg" }), '"a.svg" is listed 4 times')
  end)

  it(
    "is refused with a missing file",
    function() assert_refused(listing({ "gone.svg", "gone.svg" }), 'cannot show "gone.svg": no file') end
  )

  it("is refused with too few or too many", function()
    assert_refused(sized(0), "a set has 2 to 36 images, and this one has 0")
    assert_refused(sized(38), "a set has 2 to 36 images, and this one has 38")
  end)

  it("is refused in the wrong shape", function()
    assert_refused({ files = { ["data.xml"] = "<data><image/></data>" } }, "<data> has no <images>")
    assert_refused({ files = { ["data.xml"] = "<images><image/></images>" } }, "<image> number 1 needs a <file>")
  end)
end)
