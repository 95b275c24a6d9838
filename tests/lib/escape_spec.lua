describe("Esc", function()
  for _, case in ipairs({
    { "whack", "About", "Axure HQ" },
    { "buttons", "About", "2004" },
    { "henry", "About", "MIT licence" },
    { "scripts/launcher", "Make your own", "hotcart new mygame --from" },
  }) do
    local game, button, text = table.unpack(case)
    it("closes the dialog in " .. game, function()
      local g = harness.start(game)
      g:click(button)
      assert.truthy(g:sees(text))
      g:press("key:escape")
      assert.falsy(g:sees(text))
    end)
  end
end)
