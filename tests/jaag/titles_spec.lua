describe("a long title", function()
  local LONG = ("Zoë on the long and winding road "):rep(3)
  local CONFIG = [[{ title: "%s", hero: { left: 100, bottom: 50, width: 30, height: 60, color: "teal" },
    movement: { actions: { left: 37, right: 39, jump: 38, duck: 40, jet: 90, shoot: 32 } },
    levels: { one: { title: "%s", objects: { arena: {
      floor: { left: 0, width: 1280, height: 50, color: "sienna" },
      goal: { left: 300, bottom: 50, width: 200, height: 80, color: "white", border: "dashed 4px black",
              text: "Push the crate to the right", on_intersect: { win: true } } } } } } }]]

  local function label(g, piece)
    for _, found in ipairs(g:labels()) do
      if found.text:find(piece, 1, true) then return found end
    end
    error("no label has " .. piece)
  end

  it("is cut short of the controls, and of the edges of the ending's card", function()
    local g = harness.start({ files = { ["game_config.js"] = CONFIG:format(LONG, LONG) } })
    g:step()
    local shoot = label(g, "shoot")
    assert.is_true(label(g, "…").x > shoot.x + shoot.w + 20)
    g:hold("key:right")
    g:wait_for(function() return g:sees("You win") end, 5)
    g:wait(1)
    assert.is_true(label(g, "…").w < 560)
  end)

  it("leaves room for a pad's controls, whose names are longer", function()
    local g = harness.start({ files = { ["game_config.js"] = CONFIG:format(LONG, LONG) } })
    g:press("pad:left")
    assert.truthy(g:sees("D-pad ←"))
    local shoot = label(g, "shoot")
    assert.is_true(label(g, "…").x > shoot.x + shoot.w + 20)
  end)

  it("is shown whole where there is room, as the sample's longest is", function()
    local g = harness.start()
    g:eval("setConfig('starlight', 'playing_level')")
    for _, control in ipairs({ "key:left", "pad:left" }) do
      g:press(control)
      assert.truthy(g:sees("The Way to the Moon"))
    end
  end)
end)
