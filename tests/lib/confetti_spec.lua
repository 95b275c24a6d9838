local start = require("start")

describe("lib.confetti", function()
  local function pieces_at(age, endless)
    return start(""):eval(([[
      local count, height = 0, select(2, gfx.size())
      gfx.rect_fill = function(_, y) count = count + (y < height and 1 or 0) end
      require("lib.confetti").draw(%d, { "red" }, %s)
      return count]]):format(age, endless))
  end

  it("falls in from above, and has left the screen before it stops being drawn", function()
    assert.equal(0, pieces_at(0, false))
    assert.is_true(pieces_at(90, false) > 50)
    assert.equal(0, pieces_at(300, false))
  end)

  it("can fall for ever", function() assert.equal(80, pieces_at(5000, true)) end)
end)
