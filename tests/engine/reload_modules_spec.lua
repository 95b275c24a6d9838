local support = require("support")
local start, comment = support.start, support.comment

describe("reloading modules", function()
  it("adds one, and removes it", function()
    local g = start({ ["main.lua"] = "n = 1", ["extra.lua"] = "timer.every(0, function() n = n + 1 end)" })
    assert(g:edit("main.lua", "n = 1", "n = 1 require('extra')"))
    g:step(2)
    assert(g:edit("main.lua", " require('extra')", ""))
    g:step(2)
    assert.same({ 3, "nil" }, g:eval("{ n, type(package.loaded.extra) }"))
  end)

  local BANK = "local gold = 0 return { add = function() gold = gold + 1 return gold end }"

  it("keeps one that only a function requires any more, until that stops too", function()
    local main = "local bank = require('bank')\nfunction _update() gold = require('bank').add() end"
    local g = start({ ["main.lua"] = main, ["bank.lua"] = BANK })
    g:step(50)
    assert(g:edit("main.lua", "local bank = require('bank')", ""))
    g:step()
    assert(g:edit("bank.lua", "+ 1", "+ 10"))
    g:step()
    assert.equal(61, g:eval("gold"))
    assert(g:edit("main.lua", "gold = require('bank').add()", ""))
    assert.is_nil(g:eval("package.loaded.bank"))
  end)

  it("removes one that a condition has turned off", function()
    local g = start({ ["main.lua"] = "if true then require('bank') end", ["bank.lua"] = BANK })
    assert(g:edit("main.lua", "true", "false"))
    assert.is_nil(g:eval("package.loaded.bank"))
  end)

  it("removes one that only does things as it loads, though a function could load it again", function()
    local g = start({
      ["main.lua"] = "require('title') function back() package.loaded.title = nil require('title') end",
      ["title.lua"] = "scene = 'title'",
      ["play.lua"] = "scene = 'play'",
    })
    assert(g:edit("main.lua", "'title'", "'play'"))
    assert.equal("play", g:eval("scene"))
  end)

  it("goes on editing what was required by a module that failed", function()
    local g = start({
      ["main.lua"] = "function _init() pcall(require, 'boss') end function _update() gold = require('bank').add() end",
      ["boss.lua"] = "require('bank') error('no')",
      ["bank.lua"] = BANK,
    })
    g:step(2)
    assert(g:edit("bank.lua", "+ 1", "+ 10"))
    g:step()
    assert.equal(12, g:eval("gold"))
  end)

  it("makes an edit once in one that was required twice", function()
    local g = start({
      ["main.lua"] = "foes = {} function _init() for _ = 1, 2 do package.loaded.level = nil require('level') end end",
      ["level.lua"] = "require('bank')",
      ["bank.lua"] = BANK,
    })
    assert(g:edit("level.lua", "')", "') table.insert(foes, 'bat')"))
    assert.same({ "bat" }, g:eval("foes"))
  end)

  describe("first required during play", function()
    local g
    before_each(function()
      g = start({
        ["main.lua"] = [[
          tuning = { speed = 2 }
          level, registry = 1, {}
          function _update()
            level = level + 1
            if level == 3 then boss = require("boss") end
            if boss then boss.hit() end
          end]],
        ["boss.lua"] = [[
          local boss = { hp = level * 100, speed = tuning.speed, luck = rng.int(1, 1000000) }
          local hits = 0
          registry[#registry + 1] = "boss"
          print("boss loaded")
          function boss.hit() hits, boss.hp = hits + 1, boss.hp - 1 end
          return boss]],
      })
      g:step(5)
      g:output()
    end)

    it("runs again in the world that it first saw", function()
      local luck = g:eval("boss.luck")
      comment(g, "local boss", "boss.lua")
      comment(g, "tuning = ")
      assert.same({ 296, luck, { "boss" } }, g:eval("{ boss.hp, boss.luck, registry }"))
      assert.same({}, g:output())
    end)

    it("takes an edit and keeps its state", function()
      assert(g:edit("boss.lua", "boss.hp - 1", "boss.hp - 50"))
      g:step()
      assert.same({ 246, 5 }, g:eval("{ boss.hp, hits }", "boss"))
    end)

    it("sees an edit to what it read", function()
      assert(g:edit("main.lua", "speed = 2", "speed = 6"))
      assert.same({ 6, 296 }, g:eval("{ boss.speed, boss.hp }"))
    end)

    it("can use what an earlier save added", function()
      assert(g:edit("main.lua", "tuning = ", "function helper() return { 7 } end tuning = "))
      assert(g:edit("boss.lua", "return boss", "boss.gift = helper() return boss"))
      assert.same({ 7 }, g:eval("boss.gift"))
    end)

    it("changes nothing anywhere if it fails", function()
      assert.is_false(g:edit("boss.lua", "return boss", "tuning.speed = 0 error()"))
      assert.is_false(g:edit("main.lua", "speed = 2", "speed = 9"))
      assert.equal(2, g:eval("tuning.speed"))
    end)

    it("keeps its state once it is required as the game loads", function()
      local luck = g:eval("boss.luck")
      assert(g:edit("main.lua", "function _update", "require('boss') function _update"))
      g:step()
      assert.same({ luck, {} }, { g:eval("boss.luck"), g:output() })
      assert.equal(5, g:eval("hits", "boss"))
      assert.is_true(g:eval("boss == require('boss')"))
    end)
  end)

  it("gives a late subclass that copied its parent the parent's new method", function()
    local g = start({
      ["main.lua"] = "Base = { speak = function() return 'old' end } function _init() rex = require('dog') end",
      ["dog.lua"] = "local dog = {} for k, v in pairs(Base) do dog[k] = v end return dog",
    })
    assert(g:edit("main.lua", "'old'", "'new'"))
    comment(g, "local dog", "dog.lua")
    assert.equal("new", g:eval("rex.speak()"))
  end)

  it("merges data that was read as a file loaded", function()
    local g = start({
      ["main.lua"] = "hero = data.json('hero.json') function _update() hero.x = hero.x + hero.speed end",
      ["hero.json"] = '{ "x": 0, "speed": 1 }',
    })
    g:step(3)
    assert(g:edit("hero.json", '"speed": 1', '"speed": 10'))
    g:step()
    assert.equal(13, g:eval("hero.x"))
  end)

  it("takes a new size and new actions from game.toml, and refuses a broken one", function()
    local g = start({ ["main.lua"] = "", ["game.toml"] = "width = 100\n" })
    assert(g:write("game.toml", 'width = 200\n[actions]\njump = ["key:j"]\n'))
    g:hold("key:j")
    g:step()
    assert.same({ 200, true }, g:eval("{ (gfx.size()), input.held('jump') }"))
    local ok, message = g:edit("game.toml", "width = 200", "widht = 300")
    assert.is_false(ok)
    assert.matches("game%.toml:1.*width", message)
    assert.equal(200, g:eval("(gfx.size())"))
  end)
end)
