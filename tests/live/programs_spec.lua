local programs = require("programs")

describe("After each edit of a random program, the merged game is the same as one that has caught up:", function()
  for seed = 1, tonumber(os.getenv("PROGRAMS")) or 40 do
    it("seed " .. seed, function()
      math.randomseed(seed)
      local program = programs.random()
      local merged = harness.start({ files = programs.files(program), live = true })
      local oracle = harness.start({ files = programs.files(program), live = true })
      for _ = 1, 8 do
        local ticks, may_wait = math.random(5, 9), programs.edit(program)
        for _, g in ipairs({ merged, oracle }) do
          g:step(ticks)
          assert(g:write(programs.files(program)))
        end
        oracle:catch_up()
        local report = merged:reloaded() or ""
        if report:find("Shift+F5", 1, true) then
          assert.is_true(may_wait, report)
          merged:catch_up()
        end
        assert.same(programs.describe(program, oracle), programs.describe(program, merged), report)
      end
    end)
  end
end)
