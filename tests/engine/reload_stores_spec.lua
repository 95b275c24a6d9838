local support = require("support")
local start, comment = support.start, support.comment

describe("a store that an edit causes", function()
  local DEFAULTS = [[
    local saved = save.load()
    saved.best, saved.sound = saved.best or 0, saved.sound or { volume = 5, muted = false }
    save.store(saved)
    function _update()
      saved.best, saved.sound.muted = 70, true
      if timer.tick() == 1 then save.store(saved) end
    end]]
  local g
  before_each(function()
    g = start(DEFAULTS)
    g:step()
  end)

  it("changes what was edited, and keeps what play has stored", function()
    assert(g:edit("main.lua", "volume = 5", "volume = 6"))
    assert.same({ best = 70, sound = { volume = 6, muted = true } }, g:saved())
    assert(g:edit("main.lua", "volume = 6", "pitch = 2"))
    assert.same({ best = 70, sound = { pitch = 2, muted = true } }, g:saved())
  end)

  it("does not write a default over what play has stored", function()
    assert(g:edit("main.lua", "or 0", "or 10"))
    assert.equal(70, g:saved().best)
  end)

  it("keeps it when the store is taken out and put back", function()
    assert(g:edit("main.lua", "save.store(saved)\n", "--gone\n"))
    assert(g:edit("main.lua", "--gone", "saved.seen = true save.store(saved)"))
    assert.same({ best = 70, seen = true, sound = { volume = 5, muted = true } }, g:saved())
  end)

  it("keeps it when the store is new", function()
    g = start("local saved = save.load() --here\nfunction _update() save.store({ best = 70 }) end")
    g:step()
    assert(g:edit("main.lua", "--here", "saved.best, saved.runs = saved.best or 0, 1 save.store(saved)"))
    assert.same({ best = 70, runs = 1 }, g:saved())
  end)

  it("keeps it in a module that was first required during play", function()
    g = start({
      ["main.lua"] = "function _update() require('late').best = timer.tick() save.store(require('late')) end",
      ["late.lua"] = "local saved = save.load() saved.volume = 5 save.store(saved) return saved",
    })
    g:step(9)
    assert(g:edit("late.lua", "5", "6"))
    assert.same({ best = 9, volume = 6 }, g:saved())
  end)

  it("is what a save.load added below it gives", function()
    assert(g:edit("main.lua", "function _update", "again = save.load().best function _update"))
    assert.equal(70, g:eval("again"))
  end)

  it("is none, for a comment or an edit that fails", function()
    local before = g:saved()
    comment(g, "local saved")
    assert.is_falsy(g:edit("main.lua", "save.store(saved)\n", "saved.x = 1 save.store(saved) error()\n"))
    assert.same(before, g:saved())
  end)
end)
