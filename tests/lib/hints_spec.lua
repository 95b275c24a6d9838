local function wasd(g)
  for action, key in pairs({ up = "w", left = "a", down = "s", right = "d" }) do
    g:send(("bind %s key:%s"):format(action, key))
  end
end

describe("the hints of", function()
  for _, case in ipairs({
    { "whack", {}, "confirm", "%s + %s" },
    { "buttons", { "Start Game" }, "confirm", "%s and %s" },
    { "henry", {}, "confirm", "%s and %s" },
    { "haddock", { "GAME RULES", "START GAME" }, "attack", "%s or the pointer      Punch: %s" },
    { "scripts/launcher", {}, "confirm", "%s and press %s" },
  }) do
    local game, way_in, action, hint = table.unpack(case)
    it(game .. " follow the device and rebinding", function()
      local g = harness.start(game)
      for _, label in ipairs(way_in) do
        g:click(label)
      end
      assert.truthy(g:sees(hint:format("Arrows", "Space")))
      g:press("pad:north")
      assert.truthy(g:sees(hint:format("D-pad", "A")))
      wasd(g)
      g:send(("bind %s key:j"):format(action))
      g:press("key:q")
      assert.truthy(g:sees(hint:format("W A S D", "J")))
    end)
  end
end)
