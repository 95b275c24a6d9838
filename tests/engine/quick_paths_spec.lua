-- The standard functions that have a quicker way for common calls must give the same results by it.
local support = require("support")

--- What `code` returns, as the body of a function in a game's file.
local function result_of(code) return support.start("function run() " .. code .. " end"):eval("run()") end

describe("next, when it only tests for emptiness", function()
  it("tells an empty table from any other", function()
    local code = [[
      local next, answers = next, {}
      for _, t in ipairs({ {}, { 1 }, { a = 1, b = 2 }, { [{}] = 1 }, { [false] = 1, [true] = 1, [{}] = 1 } }) do
        local is_true = false
        if next(t) then is_true = true end
        answers[#answers + 1] = { next(t) == nil, next(t) ~= nil, not next(t), is_true }
      end
      return answers]]
    local empty, full = { true, false, true, false }, { false, true, false, true }
    assert.same({ empty, full, full, full, { false, true, true, false } }, result_of(code))
  end)

  it("still gives the first key wherever the key is used", function()
    local code = [[
      local t, steps = { [7] = 1, [2] = 1, b = 1 }, 0
      for _ = 1, t and next(t) do steps = steps + 1 end
      return { next(t) or 0, t and next(t), next(t) == 2, steps }]]
    assert.same({ 2, 2, true, 2 }, result_of(code))
  end)

  it("passes nothing more to a function of the game's that is called next", function()
    for _, declaration in ipairs({ "local function next(...) %s end", "local next = function(...) %s end" }) do
      local code = declaration:format("count = select('#', ...)") .. " local t if not next(t) then return count end"
      assert.equal(1, result_of(code))
    end
  end)

  it("has Lua's error for what is not a table", function()
    local message = result_of("local t = 1 return select(2, pcall(function() return next(t) == nil end))")
    assert.matches("main.lua:1: bad argument #1 to 'next' (table expected, got number)", message, 1, true)
  end)
end)

describe("table.sort with no comparator", function()
  it("gives the order that a comparator gives, equal numbers of two types included", function()
    local code = [[
      local pool = { 1, 1.0, -0.0, 0, 0.5, math.huge, -math.huge, math.maxinteger, 2.0 ^ 63, math.mininteger }
      local words = { "", "a", "a\0", "a\0b", "B", "\255", "10", "9", string.rep("a", 300) }
      for round = 1, 200 do
        local plain, compared, from = {}, {}, round % 2 == 0 and pool or words
        for index = 1, rng.int(0, 20) do plain[index] = rng.pick(from) compared[index] = plain[index] end
        table.sort(plain)
        table.sort(compared, function(a, b) return a < b end)
        if table.concat(plain, " ") ~= table.concat(compared, " ") then return table.concat(plain, " ") end
      end
      return "the same"]]
    assert.equal("the same", result_of(code))
  end)

  it(
    "refuses a list of numbers and strings",
    function() assert.matches("attempt to compare", result_of("return select(2, pcall(table.sort, { 2, '1', 3 }))")) end
  )
end)
