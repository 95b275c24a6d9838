local start = require("support").start

describe("a handle that only weak tables hold", function()
  for kind, use in pairs({
    ["gfx.canvas(4, 4)"] = "gfx.draw(handle, 0, 0, OPTIONS)",
    ["rng.new(1)"] = "handle:pick(OPTIONS.list)",
  }) do
    it("is whole or gone, whenever the collector runs: " .. kind, function()
      local g = start(([[
        local OPTIONS = setmetatable({ src = { x = 0, y = 0, w = 4, h = 4 } }, { __index = { list = { 1 } } })
        local ballast = {}
        for i = 1, 50000 do ballast[i] = {} end
        function _draw()
          local keys, values = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
          local function fill() local made = %s keys[made], values[1] = true, made end
          fill()
          while values[1] do collectgarbage("step") end
          local handle = next(keys)
          -- So much is allocated that the next call to allocate finishes the cycle.
          local list = {}
          for i = 1, 1 << 20 do list[i] = i end
          local ok, problem = pcall(function() %s end)
          assert(ok or problem:find("expected") or problem:find("nil value"), problem)
          gfx.clear("red")
        end]]):format(kind, use))
      assert.equal(0xff0000, g:pixel(9, 9))
    end)
  end
end)
