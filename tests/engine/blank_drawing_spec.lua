local support = require("support")

describe("A call that can only draw nothing", function()
  local function warnings(source)
    local g = support.start("dot = gfx.sprite({ 'xx' }, { x = 'red' })\n" .. source)
    for _ = 1, 2 do
      g:step()
      g:pixel(0, 0)
    end
    return g:output(), g
  end
  local function in_draw(body) return "function _draw() " .. body .. " end" end

  it("is warned of once, with its line and what would mend it", function()
    for source, advice in pairs({
      ["function _update() gfx.circle_fill(5, 5, 5, 'red') gfx.draw(dot, 0, 0) end"] = "draw from there",
      ["gfx.clear('navy')"] = "cleared before each _draw",
      [in_draw("gfx.text('Hi', 0, 0, 0xff8000ff)")] = "0xff8000ff is transparent",
      [in_draw("gfx.pixel(0, 0, gfx.rgba(0, 0, 0, 0.5))")] = "go up to 255",
      [in_draw("gfx.pixel(0, 0, gfx.rgba(1, 0.5, 0, 1))")] = "go up to 255",
      [in_draw("gfx.draw(dot, 0, 0, { src = { x = 2, y = 0, w = 2, h = 1 } })")] = "outside the image of 2 x 1",
      [in_draw("gfx.draw(dot, 9, 0, { w = -2 })")] = "flip_x",
    }) do
      local said = warnings(source)
      assert.equal(1, #said, source)
      assert.matches("^main.lua:2: this draws nothing: .*" .. advice, said[1])
    end
  end)

  it("is warned of again after a save that leaves it there", function()
    local _, g = warnings("function _update() gfx.pixel(0, 0, 'red') end")
    assert(g:edit("main.lua", "0, 0", "1, 1"))
    g:step(2)
    assert.equal(1, #g:output())
  end)

  it("is not confused with the end of an animation, or with painting a canvas", function()
    local said = warnings([[
      gfx.target(gfx.canvas(4, 4)) gfx.clear("red") gfx.pixel(0, 0, "blue") gfx.target()
      function _draw()
        gfx.rect_fill(0, 0, -1, 0, gfx.fade("red", 0)) gfx.circle(0, 0, 0, gfx.rgba(9, 9, 9, 0.3721))
        gfx.text("", 0, 0, "#ff000000", { size = 0 }) gfx.draw(dot, 0, 0, { w = -0.1, alpha = 0 })
        gfx.draw(dot, 0, 0, { src = { x = 2, y = 0, w = 0, h = 1 } })
      end]])
    assert.same({}, said)
  end)
end)
