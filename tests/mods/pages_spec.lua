-- Plays the complete mod on each game's page of the manual, as far as what it adds.
local DOCS = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "../../docs/games/"

local function start(game, options)
  local file = assert(io.open(DOCS .. game .. ".md"))
  local section = assert(file:read("a"):match("## A complete mod(.*)"))
  file:close()
  options = options or {}
  options.mods, options.files = { "page" }, {}
  for code in section:gmatch("```%l+\n(.-)```") do
    options.files[code:match("^<!%-%- (%S+) %-%->") or code:match("^// (%S+)\n") or "page/mod.lua"] = code
  end
  return harness.start(game, options)
end

describe("The mod on the page of", function()
  it("Whack-Emoji adds an emoji and a mode", function()
    local g = start("whack")
    g:click("Mode: Classic")
    g:click("Mode: Frenzy")
    assert.truthy(g:sees("Mode: Blitz"))
    g:click("Start Game")
    g:wait_for("round.squares[round.emoji].face == 'alien'", 50)
    g:step(15)
    local x, y = g:eval("require('layout').corner(round.emoji)")
    assert.equal(0x32cd32, g:pixel(x + 64, y + 45))
    g:press("key:" .. g:eval("round.emoji"))
    g:wait(60)
    assert.same({ best_blitz = 10 }, g:saved())
  end)

  it("Campaign Button Memory adds a candidate and a race", function()
    local g = start("buttons")
    g:click("Mode: Classic")
    for race = 1, 6 do
      g:click(race == 1 and "Start Game" or "Next Race")
      g:eval([[
        for a, first in ipairs(round.pins) do
          for b, second in ipairs(round.pins) do
            if a < b and first.file == second.file then rules.pick(round, a) rules.pick(round, b) end
          end
        end]])
      g:wait(1)
    end
    assert.truthy(g:sees("13 of 13") and g:sees("You are the Astronaut!"))
  end)

  it("Henry adds a sound, its picture and a board", function()
    local g = start("henry", { save = { board = "5 x 5", pictures = true } })
    g:click("Start")
    g:eval('toy.round.cells[1].sound, toy.round.queue[1] = "kazoo", "kazoo"; _invariant = nil')
    g:click("HENRY")
    assert.same({ "kazoo", 24 }, { table.remove(g:heard()), g:eval("#toy.round.queue") })
    assert.equal(0xff6347, g:pixel(810, 130))
  end)

  it("Captain Haddock adds an enemy and a treasure", function()
    local g = start("haddock", { save = { mode = "treasure" }, seed = 2 })
    g:click("GAME RULES")
    g:click("START GAME")
    g:move(150, 480)
    g:wait(7)
    assert.equal("piper", g:eval("screens.all.play.round.enemies[4].kind"))
    assert(g:matches("piper"))
  end)

  it("Captain Haddock has room for its treasure on the choice of game", function()
    local g = start("haddock")
    g:click("GAME RULES")
    g:click("CHANGE GAME")
    assert.truthy(g:sees("200"))
    assert(g:matches("five-treasures"))
  end)

  it("JaaG adds a level, with a picture", function()
    local g = start("jaag")
    assert.same({ "starlight", "encore" }, { g:eval("stage.run.design.levels[3].id, stage.run.design.levels[4].id") })
    g:eval("setConfig('encore', 'playing_level')")
    g:wait(1)
    assert.equal(0xff69b4, g:pixel(930, 640))
    g:hold("key:right")
    g:wait_for(function() return g:sees("You win") end, 5)
    assert.same({}, g:output())
  end)
end)
