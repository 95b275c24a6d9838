local drive = require("drive")
local get, set = drive.get, drive.set

describe("the pages", function()
  it("lead by mouse from the story, through the rules and the choice, to the grounds", function()
    local g = harness.start()
    assert.truthy(g:sees("Captain Haddock, Tintin and Snowy") and g:sees("Edinburgh Castle") and g:sees("Black Island"))
    g:matches("story")
    g:click("GAME RULES")
    assert.truthy(g:sees("START GAME") and g:sees("CLASSIC, EASY"))
    g:matches("rules")
    g:click("CHANGE GAME")
    g:click("TREASURE")
    g:click("MEDIUM")
    g:move("START GAME")
    g:step(12)
    g:matches("choose")
    g:click("START GAME")
    assert.same({ "treasure", "medium" }, get(g, "{ round.mode, round.difficulty }"))
    assert.truthy(g:sees("Touch the crown"))
    g:matches("waiting")
  end)

  it("start the original game from the rules, or the one that was chosen last", function()
    local function started_from(save)
      local g = harness.start(nil, { save = save })
      g:click("GAME RULES")
      g:click("START GAME")
      return get(g, "{ round.mode, round.difficulty }")
    end
    assert.same({ "classic", "easy" }, started_from({}))
    assert.same({ "treasure", "hard" }, started_from(drive.waiting("treasure", "hard"):saved()))
    assert.same({ "classic", "easy" }, started_from({ mode = 3, difficulty = "brutal" }))
  end)

  it("can be worked with a pad alone", function()
    local g = harness.start()
    for button in ("south east south left south up south up south down down south"):gmatch("%S+") do
      g:press("pad:" .. button)
    end
    assert.same({ "treasure", "hard" }, get(g, "{ round.mode, round.difficulty }"))
  end)

  it("credit the characters and the idea", function()
    local g = harness.start()
    g:click("CREDITS")
    assert.truthy(g:sees("The characters are Hergé's") and g:sees("giuroperto/captain-haddock-scotland"))
    g:matches("credits")
    g:click("BACK")
    assert.truthy(g:sees("Adventures in Scotland"))
  end)

  it("take every name from names.lua", function()
    local g = harness.start()
    assert(g:edit("names.lua", '"Tintin"', '"Morag"'))
    for _, button in ipairs({ "GAME RULES", "CHANGE GAME", "START GAME" }) do
      assert.truthy(g:sees("Morag"))
      assert.falsy(g:sees("Tintin"))
      g:click(button)
    end
  end)
end)

describe("the grounds", function()
  it("look right in a busy moment", function()
    local g = drive.started("treasure", "hard", { seed = 3 })
    set(g, "captain.x, captain.y = 50, 345")
    g:step(200)
    set(g, "require('rules.monster').arrive(round); require('rules.bottles').throw(round, 'whisky')")
    g:step(180)
    set(g, "captain.x, captain.y, captain.facing = round.enemies[2].x - 30, round.enemies[2].y + 4, 1")
    drive.pelt(g, "whisky")
    set(g, "captain.hearts = 2")
    g:press("key:space")
    g:step(8)
    g:matches("busy")
  end)

  it("announce a new phase, a gift of a heart and the last bottle of water", function()
    local g = drive.quiet("classic", "medium")
    g:wait(10)
    assert.truthy(g:sees("FASTER AND TOUGHER!"))
    drive.pelt(g, "water")
    set(g, "require('rules.monster').arrive(round); round.monster.x, captain.y = captain.x, round.monster.path_y")
    g:step(2)
    assert.truthy(g:sees("Bless you, Nessie!"))
    set(g, "captain.hearts = 1")
    drive.pelt(g, "water")
    assert.truthy(g:sees("SOAKED!"))
  end)

  it("show a treasure and an enemy that a mod adds", function()
    local svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="8"><path d="M0 0H40V8H0" fill="%s"/></svg>'
    local g = drive.quiet(
      "treasure",
      "easy",
      { files = { ["gem.svg"] = svg:format("lime"), ["spy.svg"] = svg:format("blue") } }
    )
    set(g, "captain.x = 50; tuning.treasure.kinds = { { kind = 'gem', worth = 5, odds = 1 } }")
    g:wait(1)
    local gem = get(g, "round.treasures[1]")
    assert.equal(0x00ff00, g:pixel(gem.x // 1, gem.y - 31))
    set(g, "require('rules.enemies').add(round, { kind = 'spy', speed = 0 }, 3, 3).x = 1000; round.treasures = {}")
    assert.equal(0x0000ff, g:pixel(1000, 650))
  end)

  it("show an enemy who is a single picture whole, in its own proportions", function()
    local halves = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="40">'
      .. '<path d="M0 0H10V40H0" fill="red"/><path d="M10 0H20V40H10" fill="blue"/></svg>'
    local g = drive.quiet("classic", "easy", { files = { ["spy.svg"] = halves } })
    set(g, "require('rules.enemies').add(round, { kind = 'spy', speed = 0 }, 3, 3).x = 1000")
    assert.same({ 0xff0000, 0x0000ff }, { g:pixel(975, 640), g:pixel(1025, 640) })
    assert.not_equal(0x0000ff, g:pixel(1045, 640))
    set(g, "round.enemies[1].x = 210")
    drive.to_ending(g)
    assert.truthy(g:sees("The spy reached Tintin"))
  end)

  it("show a ring under an enemy in range, and his life over his head", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3, 900)
    local enemy = get(g, "round.enemies[1]")
    local function ringed() return g:pixel(enemy.x + 60, enemy.y - 2) == 0xffdf5e end
    local bar_y = (enemy.y - enemy.h - 9) // 1
    local function lit(segment) return g:pixel(enemy.x + 16 * (segment - 2), bar_y) == 0xff5a4d end
    assert.same({ false, true, true }, { ringed(), lit(2), lit(3) })
    set(g, "captain.x = 880")
    g:press("key:space")
    g:wait(1)
    assert.same({ true, true, false }, { ringed(), lit(2), lit(3) })
  end)

  it("draw whoever is nearer over whoever is further", function()
    local g = drive.quiet()
    local jumper = g:pixel(648, 470)
    drive.place_enemy(g, 3)
    set(g, "round.enemies[1].y = captain.y - 2")
    assert.equal(jumper, g:pixel(648, 470))
    set(g, "round.enemies[1].y = captain.y + 2")
    assert.not_equal(jumper, g:pixel(648, 470))
  end)
end)

describe("a sheet", function()
  it("keeps each figure inside its frame, so that none is cut or shows in the next", function()
    local spills = harness.start():eval([[
      local art, spills = require("view.art"), {}
      for _, sheets in ipairs({ art.play, art.page }) do
        for name, sheet in pairs(sheets) do
          for number, frame in ipairs(sheet.frames) do
            for y = frame.y, frame.y + frame.h - 1 do
              if select(4, sheet.image:get(frame.x, y)) > 0 then spills[name] = number end
            end
          end
        end
      end
      return spills
    ]])
    assert.same({}, spills)
  end)
end)

describe("an ending", function()
  it("shows a win, and saves the best", function()
    local g = drive.quiet()
    drive.to_ending(g)
    assert.truthy(g:sees("YOU WIN!") and g:sees("Score 60") and g:sees("New best 900"))
    assert.same({ classic_easy = 60, rating_classic_easy = 900 }, g:saved())
    g:matches("win")
  end)

  it("rates a classic win by knockouts, hearts and how soon enemies fell, with a record of its own", function()
    local function won_with(best)
      local g = drive.quiet("classic", "easy", { save = { classic_easy = 60, rating_classic_easy = best } })
      drive.place_enemy(g, 1)
      drive.place_enemy(g, 1, 1000)
      drive.pelt(g, "water")
      g:step(119)
      g:press("key:space")
      drive.to_ending(g)
      assert.truthy(g:sees("knockouts 500  +  hearts 600  +  time 2000"))
      return g:saved().rating_classic_easy, g:sees("New best")
    end
    assert.same({ 3100, true }, { won_with(3099) })
    assert.same({ 3100, false }, { won_with(3100) })
  end)

  it("rates a treasure hunt by how soon the wallet was full", function()
    local g = drive.quiet("treasure")
    set(g, "captain.x = 50")
    g:wait(40)
    set(g, "round.score = 1000")
    drive.to_ending(g)
    assert.truthy(g:sees("time 1499"))
  end)

  it("shows a sober loss, and keeps a better best", function()
    local g = drive.quiet("classic", "easy", { save = { classic_easy = 44, classic_hard = 2 } })
    g:wait(6)
    drive.place_enemy(g, 3, 210)
    drive.to_ending(g)
    assert.truthy(g:sees("Score 12") and g:sees("Best 44") and g:sees("Puschov reached Tintin"))
    assert.same({ classic_easy = 44, classic_hard = 2 }, g:saved())
    g:matches("sober")
  end)

  it("saves a loss's score too, and plays the same mode and difficulty again", function()
    local g = drive.quiet("treasure", "medium")
    set(g, "captain.x, round.score = 50, 35")
    drive.drown(g)
    assert.same({ treasure_medium = 35, mode = "treasure", difficulty = "medium" }, g:saved())
    g:click("PLAY AGAIN")
    assert.same({ "treasure", "medium", 0 }, get(g, "{ round.mode, round.difficulty, round.score }"))
  end)

  it("has the picture of the latest game: drunk, then sober, then drunk", function()
    local g, skies = drive.quiet(), {}
    for game, drunk in ipairs({ true, false, true }) do
      if drunk then drive.pelt(g, "whisky") end
      drive.drown(g)
      assert.equal(drunk, g:sees("Perhaps it's the whisky"))
      if game == 1 then g:matches("drunk") end
      skies[game] = g:pixel(70, 120)
      g:click("PLAY AGAIN")
      drive.touch_crown(g)
    end
    assert.equal(skies[1], skies[3])
    assert.not_equal(skies[1], skies[2])
  end)

  it("restarts with no drunkenness, and with no timer left to cut the next bottle short", function()
    local g = drive.quiet()
    drive.pelt(g, "whisky")
    drive.drown(g)
    g:press("key:space")
    assert.same({ 0, 3, 0, false }, get(g, "{ captain.drunk_ticks, captain.hearts, round.score, round.started }"))
    drive.touch_crown(g)
    drive.pelt(g, "whisky")
    g:step(479)
    assert.equal(1, get(g, "captain.drunk_ticks"))
  end)

  it("is not skipped by a player who is still punching", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3, 210)
    for _ = 1, 100 do
      g:press("key:space")
    end
    assert.truthy(g:sees("GAME OVER"))
  end)

  it("ignores a best that is not a score", function()
    local g = drive.quiet("classic", "easy", { save = { classic_easy = "lots" } })
    assert.truthy(g:sees("Best 0"))
  end)
end)

describe("the music", function()
  it(
    "of the pages runs for over a minute before it repeats",
    function() assert.truthy(harness.start():eval('require("music").air:duration()') > 60) end
  )

  it("loops through play, and gives way to an ending that plays once", function()
    local g = drive.quiet()
    g:wait(29)
    assert.same({ "jig" }, g:playing())
    g:wait(4)
    assert.same({ "reel" }, g:playing())
    g:wait(20)
    assert.same({}, g:playing())
  end)
end)
