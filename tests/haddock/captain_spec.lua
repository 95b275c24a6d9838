local drive = require("drive")
local get, set = drive.get, drive.set

describe("the crown", function()
  it("starts the clock and the waves, which wait for it", function()
    local g = drive.waiting()
    g:wait(16)
    assert.same({ 0, 0, 0, 0 }, get(g, "{ round.ticks, round.score, #round.enemies, #round.bottles }"))
    drive.touch_crown(g)
    assert.truthy(drive.has(g:heard(), "crown"))
    g:wait(1)
    assert.same({ 60, 3 }, get(g, "{ round.ticks, #round.enemies }"))
  end)
end)

describe("walking", function()
  local function moved(g)
    local x, y = get(g, "captain.x, captain.y")
    g:step(4)
    local new_x, new_y = get(g, "captain.x, captain.y")
    return (new_x - x) / 4, (new_y - y) / 4
  end

  it("is at 5 with the arrows, the d-pad or the stick", function()
    local g = drive.quiet()
    for way, wanted in pairs({ left = { -5, 0 }, right = { 5, 0 }, up = { 0, -5 }, down = { 0, 5 } }) do
      for _, device in ipairs({ "key:", "pad:" }) do
        g:hold(device .. way)
        assert.same(wanted, { moved(g) })
        g:release(device .. way)
      end
    end
    g:axis("left_x", 1)
    assert.same({ 5, 0 }, { moved(g) })
  end)

  it("goes to the pointer once that moves, no faster than with keys, and stops there", function()
    local g = drive.quiet()
    assert.same({ 0, 0 }, { moved(g) })
    g:move(900, 330)
    local dx, dy = moved(g)
    assert.near(5, math.sqrt(dx * dx + dy * dy), 1e-9)
    g:wait(2)
    assert.near(900, get(g, "captain.x"), 1)
    assert.near(330, get(g, "captain.y - captain.h / 2"), 12)
    assert.equal(0, get(g, "captain.walked_ticks"))
  end)

  it("stands still at the edge for a pointer that is beyond it, and leaves the pointer for a key", function()
    local g = drive.quiet()
    g:move(700, 100)
    g:wait(2)
    assert.same({ 345, 0 }, get(g, "{ captain.y, captain.walked_ticks }"))
    g:press("key:down")
    g:wait(1)
    assert.equal(350, get(g, "captain.y"))
  end)

  it("is no faster on a diagonal", function()
    local g = drive.quiet()
    g:hold("key:right")
    g:hold("key:up")
    local dx, dy = moved(g)
    assert.near(5, math.sqrt(dx * dx + dy * dy), 1e-9)
  end)

  it("stays in the grounds, and he is smaller at the back", function()
    local g = drive.quiet()
    g:hold("key:right")
    g:hold("key:down")
    g:wait(4)
    assert.same({ 1230, 710, 150 }, get(g, "{ captain.x, captain.y, captain.h }"))
    g:release("key:right")
    g:release("key:down")
    g:hold("key:left")
    g:hold("key:up")
    g:wait(7)
    assert.same({ 50, 345, 120 }, get(g, "{ captain.x, captain.y, captain.h }"))
  end)

  it("turns him the way he goes, and runs through four frames", function()
    local g = drive.quiet()
    g:press("key:right")
    g:press("key:up")
    assert.equal(1, get(g, "captain.facing"))
    g:hold("key:left")
    local frames = {}
    for _ = 1, 24 do
      g:step()
      frames[get(g, "require('view.world').captain_frame(round)")] = true
    end
    g:release("key:left")
    g:press("key:down")
    assert.equal(-1, get(g, "captain.facing"))
    assert.same({ [2] = true, [3] = true, [4] = true, [5] = true }, frames)
  end)
end)

describe("attacking", function()
  it("kills in three hits, from Space or the south button, with sound and rumble", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3)
    g:press("key:space")
    assert.same({ "hit" }, g:heard())
    assert.equal(1, #g:rumbled())
    g:press("pad:south")
    assert.equal(1, get(g, "round.enemies[1].life"))
    g:press("key:space")
    assert.same({ 0, 1 }, get(g, "{ #round.enemies, round.knockouts }"))
    assert.truthy(drive.has(g:heard(), "knockout"))
  end)

  for _, control in ipairs({ "key:space", "mouse:left" }) do
    it("repeats every 9 ticks while " .. control .. " is held", function()
      local g = drive.quiet()
      g:hold(control)
      g:step(9)
      assert.equal(1, get(g, "captain.attacks"))
      g:step(10)
      assert.equal(3, get(g, "captain.attacks"))
      g:release(control)
      g:wait(1)
      assert.equal(3, get(g, "captain.attacks"))
    end)
  end

  it("does not start with the press that started the game", function()
    local g = harness.start()
    g:press("key:space")
    g:hold("key:space")
    g:wait(1)
    assert.equal(0, get(g, "captain.attacks"))
  end)

  it("hits every enemy in range, and no other", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3, 590)
    drive.place_enemy(g, 3, 690)
    drive.place_enemy(g, 3, 900)
    -- Narrow enough to stand side by side within his reach.
    set(g, "for _, enemy in ipairs(round.enemies) do enemy.w = 98 end; tuning.difficulties.easy.reach = 0.6")
    g:press("key:space")
    assert.same({ 2, 2, 3 }, get(g, "{ round.enemies[1].life, round.enemies[2].life, round.enemies[3].life }"))
  end)

  for difficulty, reach in pairs({ easy = 0.5, medium = 0.4, hard = 0.3 }) do
    it(("on %s lets him stick out by %s of his size on each side, and no more"):format(difficulty, reach), function()
      local g = drive.quiet("classic", difficulty)
      drive.place_enemy(g, 100)
      local sides = {
        "enemy.x = captain.x - captain.w / 2 + %f * captain.w + enemy.w / 2",
        "enemy.x = captain.x + captain.w / 2 - %f * captain.w - enemy.w / 2",
        "enemy.y = captain.y - captain.h + %f * captain.h + enemy.h",
        "enemy.y = captain.y - %f * captain.h",
      }
      for _, side in ipairs(sides) do
        for sound, share in pairs({ hit = reach - 0.005, miss = reach + 0.005 }) do
          set(g, "local enemy = round.enemies[1]; enemy.x, enemy.y = captain.x, captain.y;" .. side:format(share))
          g:press("key:space")
          assert.same({ sound }, g:heard())
        end
      end
    end)
  end
end)

describe("whisky", function()
  it("has not been drunk when the game starts", function()
    local g = drive.quiet()
    assert.equal(0, get(g, "captain.drunk_ticks"))
    drive.place_enemy(g, 3)
    g:press("key:space")
    assert.equal(2, get(g, "round.enemies[1].life"))
  end)

  it("makes him drunk for 8 s, with a tune and frames of its own", function()
    local g = drive.quiet()
    drive.pelt(g, "whisky")
    assert.same({ 0, 3 }, get(g, "{ #round.bottles, captain.hearts }"))
    g:step(479)
    assert.truthy(drive.has(g:playing(), "tipsy"))
    assert.equal(8, get(g, "require('view.world').captain_frame(round)"))
    g:step()
    assert.equal(0, get(g, "captain.drunk_ticks"))
    assert.truthy(drive.has(g:heard(), "sober"))
    assert.truthy(drive.has(g:playing(), "jig"))
  end)

  it("starts its time again with another bottle", function()
    local g = drive.quiet()
    drive.pelt(g, "whisky")
    g:wait(5)
    drive.pelt(g, "whisky")
    assert.equal(480, get(g, "captain.drunk_ticks"))
  end)

  it("kills with one hit, whatever life is left", function()
    local g = drive.quiet()
    drive.pelt(g, "whisky")
    for life = 1, 5 do
      drive.place_enemy(g, life)
      g:press("key:space")
      assert.equal(0, get(g, "#round.enemies"))
    end
  end)

  it("kills an enemy who has already taken a sober hit", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3)
    g:press("key:space")
    drive.pelt(g, "whisky")
    g:press("key:space")
    assert.equal(0, get(g, "#round.enemies"))
  end)
end)
