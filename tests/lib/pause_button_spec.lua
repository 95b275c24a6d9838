local PAUSES = "pauses = 0; function game.pause() pauses = pauses + 1 end"

describe("the Pause button", function()
  for game, way_in in pairs({
    whack = { "Start Game" },
    buttons = { "Start Game" },
    henry = { "Start" },
    haddock = { "GAME RULES", "START GAME" },
    jaag = {},
  }) do
    it("pauses " .. game .. " before and during play, and nothing else there does", function()
      local g = harness.start(game)
      g:eval(PAUSES)
      g:click("Pause")
      for _, label in ipairs(way_in) do
        g:click(label)
      end
      g:press("confirm")
      g:click(480, 300)
      assert.equal(1, g:eval("pauses"))
      g:click("Pause")
      assert.equal(2, g:eval("pauses"))
    end)
  end
end)
