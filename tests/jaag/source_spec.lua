local support = require("support")

-- A copy of the original project has its config in front/config, and its pictures in front/media.
describe("finding the game", function()
  local CONFIG = support.config({ hero = "image: 'me/still.svg'" })

  it("plays a whole copy of the original project, with its media", function()
    local g = harness.start({
      files = {
        ["package.json"] = "{}",
        ["node_modules/x/game_config.js"] = "",
        ["old/game_config.js"] = "",
        ["front/config/game_config.js"] = CONFIG,
        ["front/media/me/still.svg"] = support.picture("lime"),
      },
    })
    assert.equal(0x00ff00, support.color_at(g, 615, 90))
    assert.same({}, g:output())
  end)

  it("finds the media of another config in it", function()
    local g = harness.start({
      set = { config = "front/config/more/two.js" },
      files = { ["front/config/more/two.js"] = CONFIG, ["front/media/me/still.svg"] = support.picture("lime") },
    })
    assert.equal(0x00ff00, support.color_at(g, 615, 90))
  end)

  it("gives the command for the folder above, if config/ alone has left the media behind", function()
    local g = harness.start({ files = { ["game_config.js"] = CONFIG } })
    for _, case in ipairs({
      { "clone/front/config/", "--mod clone/front" },
      { "config", "--mod ." },
      { "my games\\front\\config", '--mod "my games/front"' },
      { "front/config/more", "--mod front --set config=config/more/game_config.js" },
      { ".", "--mod .." },
    }) do
      local given, command = table.unpack(case)
      g:eval(("function game.mods() return { %q } end; stage_rules.refresh(stage)"):format(given))
      assert.equal("run: hotcart jaag " .. command, table.remove(g:output()):match("run: .*"))
    end
    assert(g:matches("advice"))
    g:eval("function game.mods() return { 'mygame' } end; stage_rules.refresh(stage)")
    assert.falsy(g:sees("hotcart jaag"))
  end)

  it("says so if it plays the sample while a mod has a config of another name", function()
    local g = harness.start({ mods = { "quick" }, files = { ["levels/cave.js"] = CONFIG, ["a.json"] = "{}" } })
    assert.matches("this is the sample.*quick %-%-set config=levels/cave.js$", g:output()[1])
    assert.truthy(g:sees("To play levels/cave.js"))
  end)

  it("warns of a level with no way to win", function()
    local in_background = "flag: { width: 9, height: 9, on_intersect: { win: true } }"
    local output = support.start({ goal = "", background = in_background }):output()
    assert.equal(1, #output)
    assert.matches("game_config.js:%d+:%d+: levels.one: cannot be won", output[1])
  end)
end)
