describe("The launcher", function()
  ---Starts it again with a stand-in for the host's table. `games` is Lua source, so that it can make pictures.
  local function with(games, options)
    local g = harness.start(nil, options)
    g:eval(([[
      function painted(w, h, color)
        local canvas = gfx.canvas(w, h)
        gfx.target(canvas)
        gfx.clear(color)
        gfx.circle_fill(w / 2, h / 2, math.min(w, h) / 4, "white")
        gfx.target()
        return canvas
      end
      function numbered(count)
        local games = {}
        for n = 1, count do
          games[n] = { name = "game" .. n, title = ("Game %%02d"):format(n), description = "About " .. n }
        end
        return games
      end
      launcher = { games = function() return %s end, start = function(name) started = name end }
      _init()
    ]]):format(games))
    g:step(15)
    return g
  end

  local MIXED = [[{
    { name = "wide", title = "Wide", description = "Has a picture.", picture = painted(640, 360, 0x2060c0) },
    { name = "tall", title = ("A long title "):rep(9), description = ("Zoë goes on. "):rep(99),
      picture = painted(90, 200, 0x208050) },
    { name = "bare", title = "bare", description = "" },
    { name = "broken", title = "Broken", description = "", problem = "broken/game.toml:2: unknown key" },
    { name = "five", title = "Five", description = "The fifth." },
    { name = "six", title = "Six", description = "The sixth." },
  }]]

  it("shows each game's title, description and picture", function()
    local g = with(MIXED)
    assert.truthy(g:sees("Wide"))
    assert.truthy(g:sees("Has a picture."))
    assert.equal(0x2060c0, g:pixel(100, 110))
    assert(g:matches("shelf"))
  end)

  it("cuts long text short", function()
    local g = with(MIXED)
    assert.truthy(g:sees("…"))
    assert.falsy(g:sees(("A long title "):rep(4)))
  end)

  it("starts a game that is clicked", function()
    local g = with("numbered(5)")
    g:click("Game 05")
    assert.equal("game5", g:eval("started"))
  end)

  for _, device in ipairs({ { "key", "key:enter" }, { "pad", "pad:south" } }) do
    it("starts a game with the " .. device[1] .. " directions and " .. device[2], function()
      local g = with("numbered(5)")
      g:press(device[1] .. ":right")
      g:press(device[1] .. ":down")
      g:press(device[2])
      assert.equal("game5", g:eval("started"))
    end)
  end

  it("comes back to the game that was played last", function()
    local first = with("numbered(20)")
    first:press("next_page")
    first:click("Game 09")
    local g = with("numbered(20)", { save = first:saved() })
    g:press("confirm")
    assert.equal("game9", g:eval("started"))
  end)

  it("starts at the first game if that one has gone", function()
    local g = with("numbered(2)", { save = { last = "game9" } })
    g:press("confirm")
    assert.equal("game1", g:eval("started"))
  end)

  it("turns pages by click, wheel, key and pad, and stops at each end", function()
    local g = with("numbered(20)")
    g:press("key:page_up")
    assert.truthy(g:sees("20 games · page 1 of 4"))
    g:click("▶")
    g:press("mouse:wheel_down")
    assert.truthy(g:sees("Game 13"))
    g:press("pad:right_shoulder")
    g:press("key:page_down")
    assert.truthy(g:sees("page 4 of 4"))
    g:press("left")
    g:press("confirm")
    assert.truthy(g:sees("page 3 of 4"))
  end)

  it("says what is wrong with a game, and starts it only if asked again", function()
    local g = with(MIXED)
    g:click("Broken")
    g:step(15)
    assert.is_nil(g:eval("started"))
    assert(g:matches("problem"))
    g:click("Close")
    g:click("Broken")
    g:click("Start anyway")
    assert.equal("broken", g:eval("started"))
  end)

  it("with no games, says so and shows how to make one", function()
    local g = with("{}")
    assert.truthy(g:sees("No games found"))
    g:press("confirm")
    assert.truthy(g:sees("hotcart new mygame --from"))
    assert.is_nil(g:eval("started"))
  end)

  it("lists and starts the real games through the host's own table", function()
    local g = harness.start()
    for _ = 1, g:eval("#launcher.games()") do
      if not g:sees("Whack-Emoji") then g:press("next_page") end
    end
    g:click("Whack-Emoji")
    assert.equal("whack", g:launched())
  end)

  it("has a way out", function()
    local g = with("numbered(1)")
    g:click("Quit")
    assert.truthy(g:has_quit())
  end)
end)
