local support = require("support")
local play, applied, waits = support.play, support.applied, support.waits

-- Each run of `_init` then gives `runs` another value, as the size of the heap is no logged call.
local function count_runs(files)
  files["main.lua"] = files["main.lua"]:gsub("function _init%(%)", "%0 runs = collectgarbage('count')")
  return files
end

describe("_init is merged as a load is:", function()
  it("an edited value changes, and the rest stays as play has it", function()
    local g, save = play([[
      function _init() player = { x = 0, speed = 2 } end
      function _update() player.x = player.x + player.speed end]])
    applied(save("speed = 2", "speed = 5, lives = 3"))
    assert.same({ x = 40, speed = 5, lives = 3 }, g:eval("player"))
  end)

  it("what it sets wins over an edit to the file's own first value", function()
    local g, save = play([[
      local score = 0
      function _init() score = 10 end
      function _update() score = score + 1 end]])
    applied(save("score = 0", "score = 1"))
    assert.equal(30, g:eval("score"))
  end)

  it("a variable keeps its value as it moves from the file into _init", function()
    local g, save = play([[
      foes = { { hp = 9 } }
      function _init() end
      function _update() foes[1].hp = 1 end]])
    applied(save("foes = { { hp = 9 } }", "", "_init()", "_init() foes = { { hp = 9 } }"))
    assert.equal(1, g:eval("foes[1].hp"))
  end)

  it("a game that had none gets one", function()
    local g, save = play("function _update() end")
    applied(save("function _update", "function _init() lives = 3 end function _update"))
    assert.equal(3, g:eval("lives"))
  end)

  it("a value that it derives follows, through a function and a module", function()
    local g, save = play({
      ["tuning.lua"] = "return { board = { side = 3 }, other = 1 }",
      ["board.lua"] = "return function(size) return size.side ^ 2 end",
      ["main.lua"] = [[
        local tuning, area = require("tuning"), require("board")
        function _init() cells = area(tuning.board) end]],
    })
    applied(save("side = 3", "side = 4"))
    assert.equal(16, g:eval("cells"))
    applied(save("^ 2", "^ 3"))
    assert.equal(64, g:eval("cells"))
  end)

  it("a module that it requires, and a chunk that it runs, take edits", function()
    local g, save = play({
      ["hud.lua"] = "local count = 0 return { add = function() count = count + 1 return count end }",
      ["level.lua"] = "return { name = 'cave' }",
      ["main.lua"] = [[
        function _init() hud, level = require("hud"), dofile("level.lua") end
        function _update() total = hud.add() end]],
    })
    applied(save("count + 1", "count + 100", "'cave'", "'pit'"))
    g:step()
    assert.same({ 120, "pit" }, g:eval("{ total, level.name }"))
  end)

  it("an error in it changes nothing", function()
    local g = play("speed = 1 function _init() hero = { x = 0 } timer.every(1, print) end")
    local ok, problem =
      g:write("main.lua", "speed = 2 function _init() hero = { x = 1 } timer.after(0, error) oops() end")
    assert.is_falsy(ok)
    assert.matches("oops", problem)
    g:step()
    assert.same({ 1, 0 }, g:eval("{ speed, hero.x }"))
  end)

  it("its timer.clear leaves the timers of play alone", function()
    local g, save = play([[
      function _init() timer.clear() beats = 0 end
      function _update() if timer.tick() == 1 then timer.every(1 / 60, function() beats = beats + 1 end) end end]])
    applied(save("beats = 0", "beats = 0 lives = 1"))
    g:step(5)
    assert.equal(24, g:eval("beats"))
  end)

  it("a store that it makes leaves the player's best score", function()
    local g, save = play([[
      function _init()
        saved = save.load()
        saved.best, saved.volume = saved.best or 0, saved.volume or 5
        save.store(saved)
      end
      function _update() if timer.tick() == 10 then saved.best = 70 save.store(saved) end end]])
    save("or 5", "or 6")
    g:step()
    assert.same({ best = 70, volume = 6 }, g:saved())
  end)

  it("one more spawn does not roll the others again, nor does moving them into a function", function()
    local g, save = play([[
      local function spawn() return { x = rng.int(1, 1e9) } end
      function _init()
        a = spawn()
        b = spawn()
      end]])
    local before = g:eval("{ a.x, b.x }")
    applied(save("a = spawn()", "z = spawn()\na = spawn()"))
    assert.same(before, g:eval("{ a.x, b.x }"))
    applied(save("function _init()", "function _init()\nfill()\nend\nfunction fill()"))
    assert.same(before, g:eval("{ a.x, b.x }"))
  end)

  it("and waits where play has run it again", function()
    local _, save = play([[
      function _init() player = { x = 0 } end
      function _update() if timer.tick() == 5 then _init() end end]])
    waits("_init%(%) ran earlier", save("x = 0", "x = 0, y = 0"))
  end)
end)

describe("_init is not run", function()
  local FILES = count_runs({
    ["tuning.lua"] = "return { lives = 3, speed = 2 }",
    ["dot.svg"] = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>',
    ["main.lua"] = [[
      local tuning = require("tuning")
      local function move(hero) hero.x = hero.x + tuning.speed end
      function _init() hero = { x = 0, lives = tuning.lives, move = move } end
      function _update() hero:move() gfx.image("dot.svg") end]],
  })

  it("for a value, a function or a picture that it did not use", function()
    local g, save = play(FILES)
    local runs = g:eval("runs")
    applied(save("speed = 2", "speed = 3"))
    applied(save("hero.x + tuning", "hero.x - tuning"))
    applied(save('width="2"', 'width="3"'))
    g:step()
    assert.same({ runs, 37 }, g:eval("{ runs, hero.x }"))
  end)

  it("until one that it did use, and its record has kept up", function()
    local g, save = play(FILES)
    local runs = g:eval("runs")
    applied(save("speed = 2", "speed = 3"))
    applied(save("hero.x + tuning", "hero.x - tuning"))
    g:eval("tuning.speed = 10")
    applied(save("lives = 3", "lives = 4"))
    g:step()
    assert.are_not.equal(runs, g:eval("runs"))
    assert.same({ 4, 30 }, g:eval("{ hero.lives, hero.x }"))
  end)
end)

describe("A module first required during play", function()
  local FILES = {
    ["tuning.lua"] = "return { price = 3, speed = 2, twice = function(n) return n * 2 end }",
    ["shop.lua"] = "local tuning = require('tuning') return { cost = tuning.twice(tuning.price), sold = 0 }",
    ["main.lua"] = [[
      local tuning = require("tuning")
      function _update() shop = require("shop") shop.sold = shop.sold + tuning.speed end]],
  }

  it("follows the values and the functions that it used, after saves that passed it over", function()
    local g, save = play(FILES)
    applied(save("speed = 2", "speed = 5"))
    applied(save("price = 3", "price = 4"))
    applied(save("speed = 5", "speed = 6"))
    applied(save("n * 2", "n * 10"))
    g:step()
    assert.same({ cost = 40, sold = 46 }, g:eval("shop"))
  end)

  it("keeps its state when _init comes to require it", function()
    local g, save = play(FILES)
    applied(save("function _update", "function _init() early = require('shop') end function _update"))
    assert.same({ 40, true }, g:eval("{ early.sold, early == shop }"))
  end)
end)
