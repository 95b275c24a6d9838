local drive = require("drive")
local get, set = drive.get, drive.set

local function count(values)
  local total = 0
  for _ in pairs(values) do
    total = total + 1
  end
  return total
end

---Steps to the tick before each of `ticks` and then onto it, where alone `sound` must be heard.
local function heard_only_at(g, sound, ticks, each)
  for _, tick in ipairs(ticks) do
    g:step(tick - 1 - get(g, "round.ticks"))
    assert.falsy(drive.has(g:heard(), sound))
    g:step()
    assert.truthy(drive.has(g:heard(), sound))
    if each then each() end
  end
end

describe("enemies", function()
  it("come in threes after 1 s, and then at each multiple of 4 s", function()
    local g = drive.only("enemies")
    heard_only_at(g, "wave", { 60, 240, 480, 720, 960 }, function()
      assert.equal(3, get(g, "#round.enemies"))
      set(g, "round.enemies = {}")
    end)
  end)

  it("enter from beyond the right edge at speeds 1, 2 and 3, with three lives", function()
    local g = drive.only("enemies")
    g:wait(1)
    local before = get(g, "round.enemies")
    g:step(10)
    for index, enemy in ipairs(get(g, "round.enemies")) do
      assert.truthy(before[index].x - enemy.w / 2 > 1280)
      assert.same({ 10 * index, 3 }, { before[index].x - enemy.x, enemy.life })
    end
  end)

  it("take random places, in separate lanes", function()
    local depths, lanes = {}, {}
    for _, wave in ipairs(drive.watch_waves(drive.only("enemies"), 29)) do
      assert.equal(3, count({ [wave[1].lane] = true, [wave[2].lane] = true, [wave[3].lane] = true }))
      depths[wave[1].y], lanes[wave[1].lane] = true, true
    end
    assert.truthy(count(depths) > 4 and count(lanes) > 1)
  end)

  it("never cover one another, even when only those at the line are knocked out", function()
    local g = drive.only("enemies", "treasure", "hard")
    set(g, "tuning.treasure.win_worth = math.huge")
    for _ = 1, 600 do
      g:step(10)
      local covered = set(
        g,
        [[
          local enemies, covered = round.enemies, 0
          for a = #enemies, 1, -1 do
            for b = 1, a - 1 do
              if require("rules.field").touching(enemies[a], enemies[b]) then covered = covered + 1 end
            end
            if enemies[a].x < 305 then table.remove(enemies, a) end
          end
          return covered
        ]]
      )
      assert.equal(0, covered)
    end
    assert.truthy(get(g, "round.waves > 25 and not round.ending"))
  end)

  it("change lanes from wave to wave, even while the slow ones are left standing", function()
    local g, kept, last = drive.only("enemies"), 0, nil
    set(g, "tuning.classic.win_seconds = 1000")
    g:wait(4)
    for _ = 1, 60 do
      local lane = get(g, "round.enemies[#round.enemies - 2].lane")
      kept, last = kept + (lane == last and 1 or 0), lane
      set(g, "round.enemies = { round.enemies[#round.enemies - 2] }")
      g:wait(4)
    end
    assert.near(20, kept, 10)
  end)

  local ADD = "require('rules.enemies').add(round, { kind = 'doctor', speed = %d }, %d, 3).x = %d;"

  it("step aside to pass a slower one, without losing speed", function()
    local g = drive.quiet()
    set(g, ADD:format(1, 1, 1000) .. ADD:format(3, 1, 1300))
    g:step(200)
    assert.same({ 800, 700, 2 }, get(g, "{ round.enemies[1].x, round.enemies[2].x, round.enemies[2].lane }"))
  end)

  it("wait behind a slower one while there is no way past", function()
    local g = drive.quiet()
    set(g, ADD:format(1, 1, 1000) .. ADD:format(1, 2, 1000) .. ADD:format(3, 1, 1300))
    g:step(200)
    assert.near(910, get(g, "round.enemies[3].x"), 10)
    set(g, "table.remove(round.enemies, 2)")
    g:step(150)
    assert.truthy(get(g, "round.enemies[2].x < round.enemies[1].x"))
  end)

  for name, lane in pairs({ ["no new lane"] = "", ["a lane between two"] = "{ back = 430, front = 470 }" }) do
    it("keep the invariant with two more in the gang and " .. name, function()
      local g = drive.only("enemies")
      set(g, ("tuning.classic.win_seconds = 1000; tuning.lanes[4] = (%s)"):format(lane == "" and "nil" or lane))
      set(g, "tuning.gang[4], tuning.gang[5] = { kind = 'forger', speed = 2.5 }, { kind = 'doctor', speed = 4 }")
      for _ = 1, 300 do
        g:step(10)
        set(
          g,
          "for i = #round.enemies, 1, -1 do if round.enemies[i].x < 320 then table.remove(round.enemies, i) end end"
        )
      end
      assert.truthy(get(g, "round.waves == 13 and #round.enemies < 20"))
    end)
  end

  it("are harmless to touch", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3)
    g:wait(2)
    assert.truthy(get(g, "captain.hearts == 3 and not round.ending"))
  end)

  it("end the game on reaching the line in front of the reporter", function()
    local g = drive.quiet()
    drive.place_enemy(g, 3, "tuning.line_x + enemy.w / 2 + 1.5")
    set(g, "round.enemies[1].speed = 1")
    g:step()
    assert.falsy(get(g, "round.ending"))
    g:step()
    assert.equal("sober", get(g, "round.ending"))
  end)
end)

describe("bottles", function()
  it("of water come every 2 s, at random heights and speeds, smaller than he is", function()
    local g, heights, speeds = drive.only("water"), {}, {}
    heard_only_at(g, "water", { 120, 240, 360, 480, 600 }, function()
      local bottle = get(g, "table.remove(round.bottles)")
      heights[bottle.y], speeds[bottle.speed] = true, true
      assert.truthy(bottle.x > 1280 and bottle.w < 80 and bottle.h < 120)
    end)
    assert.truthy(count(heights) > 3 and count(speeds) > 3)
  end)

  it("of whisky come every 10 s, and fly right across if he lets them", function()
    local g = drive.only("whisky")
    heard_only_at(g, "whisky", { 600, 1200 }, function()
      set(g, "captain.y = round.bottles[1].ground_y > 530 and 345 or 710")
      g:wait(2)
      assert.truthy(get(g, "round.bottles[1].x < 1280"))
    end)
    g:wait(5)
    assert.same({ 0, 0 }, get(g, "{ #round.bottles, captain.drunk_ticks }"))
  end)

  it("of water must hit his body, while whisky is caught by the top of his cap", function()
    local g = drive.quiet()
    for _, kind in ipairs({ "water", "whisky" }) do
      local code =
        "local b = require('rules.bottles').throw(round, %q); b.x, b.y = captain.x, captain.y - captain.h + 5"
      set(g, code:format(kind))
    end
    g:step()
    assert.same({ 3, 480 }, get(g, "{ captain.hearts, captain.drunk_ticks }"))
  end)

  it("of water cost a heart each, and the third ends the game", function()
    local g = drive.quiet()
    for hearts = 2, 0, -1 do
      assert.falsy(get(g, "round.ending"))
      drive.pelt(g, "water")
      g:step(5)
      assert.equal(hearts, get(g, "captain.hearts"))
      assert.truthy(drive.has(g:heard(), "splash") and #g:rumbled() > 0)
    end
    assert.equal("sober", get(g, "round.ending"))
  end)
end)

describe("the monster", function()
  local function meet(g)
    set(g, "require('rules.monster').arrive(round); round.monster.x, captain.y = captain.x, round.monster.path_y")
    g:step(5)
  end

  it("wanders through every 15 s", function()
    local g = drive.only("monster")
    set(g, "tuning.classic.win_seconds = 100")
    heard_only_at(g, "monster", { 900, 1800 }, function()
      local before = get(g, "round.monster")
      g:wait(1)
      local after = get(g, "round.monster")
      assert.truthy(after.x < before.x and after.y ~= before.y)
      g:wait(10)
      assert.falsy(get(g, "round.monster"))
    end)
  end)

  it("gives back one heart on each visit", function()
    local g = drive.quiet()
    set(g, "captain.hearts = 1")
    meet(g)
    assert.equal(2, get(g, "captain.hearts"))
    assert.truthy(drive.has(g:heard(), "heal"))
    meet(g)
    assert.equal(3, get(g, "captain.hearts"))
  end)

  it("gives nothing until he touches her", function()
    local g = drive.quiet()
    set(g, "captain.hearts = 1; require('rules.monster').arrive(round)")
    g:wait(2)
    assert.equal(1, get(g, "captain.hearts"))
  end)

  it("gives no fourth heart", function()
    local g = drive.quiet()
    meet(g)
    assert.equal(3, get(g, "captain.hearts"))
  end)
end)

describe("classic mode", function()
  it("scores 2 a second, and is won at 30 s", function()
    local g = drive.quiet()
    g:wait(7)
    assert.equal(14, get(g, "round.score"))
    g:step(23 * 60 - 1)
    assert.falsy(get(g, "round.ending"))
    g:step()
    assert.equal("win", get(g, "round.ending"))
    g:wait(1)
    assert.equal(60, get(g, "round.score"))
  end)

  it("is lost when the last heart goes on the winning tick", function()
    local g = drive.quiet()
    set(g, "captain.hearts = 1")
    g:step(1799)
    drive.pelt(g, "water")
    assert.same({ 1800, "sober" }, get(g, "{ round.ticks, round.ending }"))
  end)

  it("is lost when an enemy arrives on the winning tick", function()
    local g = drive.quiet()
    g:step(1799)
    drive.place_enemy(g, 3, 210)
    g:step()
    assert.same({ 1800, "sober" }, get(g, "{ round.ticks, round.ending }"))
  end)
end)

describe("treasure mode", function()
  local function pick_up(g)
    set(g, "captain.x, captain.y = 50, 345")
    g:wait_for("#screens.all.play.round.treasures > 0", 6)
    local piece = get(g, "round.treasures[1]")
    set(
      g,
      "round.treasures = { round.treasures[1] }; captain.x, captain.y = round.treasures[1].x, round.treasures[1].y"
    )
    g:step()
    return piece
  end

  it("scatters waves at random places, which last for a time", function()
    local g = drive.quiet("treasure")
    set(g, "captain.x = 50")
    g:step()
    local places = {}
    for _, piece in ipairs(get(g, "round.treasures")) do
      places[piece.y] = true
    end
    assert.truthy(count(places) >= 4)
    g:step(479)
    assert.equal(10, get(g, "#round.treasures"))
    g:step()
    assert.same({ 5, 0 }, get(g, "{ #round.treasures, round.score }"))
  end)

  it("adds each kind's own worth to the wallet, with no time limit, until 1,000 wins", function()
    local g, wallet, worths = drive.quiet("treasure"), 0, {}
    while wallet < 1000 do
      assert.falsy(get(g, "round.ending"))
      local piece = pick_up(g)
      wallet, worths[piece.kind] = wallet + piece.worth, piece.worth
      assert.equal(wallet, get(g, "round.score"))
    end
    assert.same({ coin = 10, bone = 25, ring = 50, necklace = 100 }, worths)
    assert.truthy(get(g, "round.ending == 'win' and round.ticks > 1800"))
  end)

  it("is won at exactly 1,000", function()
    local g = drive.quiet("treasure")
    for score = 999, 1000 do
      set(g, "captain.x, round.score = 50, " .. score)
      g:step()
      assert.equal(score == 1000, get(g, "round.ending == 'win'"))
    end
  end)

  it("is lost when an enemy arrives as the wallet fills", function()
    local g = drive.quiet("treasure")
    set(g, "round.score = 1000")
    drive.place_enemy(g, 3, 210)
    g:step()
    assert.equal("sober", get(g, "round.ending"))
  end)

  it("still has enemies and bottles", function()
    local g = drive.started("treasure")
    g:wait(2)
    assert.same({ 3, 1 }, get(g, "{ #round.enemies, #round.bottles }"))
  end)
end)

describe("difficulty", function()
  ---Thirty seconds of waves, the speed of the slowest enemy early and late, and the wait for the first whisky.
  local function measure(difficulty)
    local g = drive.only("enemies", "classic", difficulty)
    set(g, "tuning.classic.win_seconds = 200")
    local function speed()
      drive.place_enemy(g, 3, 1000)
      set(g, "round.enemies[1].speed = 1")
      g:step()
      return 1000 - get(g, "table.remove(round.enemies, 1).x")
    end
    local measured = { early_speed = speed(), waves = drive.watch_waves(g, 30), late_speed = speed() }
    g = drive.only("whisky", "classic", difficulty)
    g:wait_for("#screens.all.play.round.bottles > 0", 30)
    measured.whisky_ticks = get(g, "round.ticks")
    return measured
  end

  local easy, medium, hard
  setup(function()
    easy, medium, hard = measure("easy"), measure("medium"), measure("hard")
  end)

  it("brings faster enemies, more waves and less whisky", function()
    assert.truthy(easy.early_speed < medium.early_speed and medium.early_speed < hard.early_speed)
    assert.truthy(#easy.waves < #medium.waves and medium.waves[9].tick > hard.waves[9].tick)
    -- So a classic game has two bottles on easy, and one on the others.
    assert.same({ 600, 960, 1200 }, { easy.whisky_ticks, medium.whisky_ticks, hard.whisky_ticks })
  end)

  it("has phases that shorten waits, raise speed and lengthen lives, except on easy", function()
    assert.same({ 1, 1, 3 }, { easy.early_speed, easy.late_speed, easy.waves[8][1].life })
    for _, harder in ipairs({ medium, hard }) do
      local waves = harder.waves
      assert.truthy(waves[9].tick - waves[8].tick <= waves[3].tick - waves[2].tick - 60)
      assert.truthy(harder.late_speed > 1.2 * harder.early_speed)
    end
    for member = 1, 3 do
      assert.equal(3, medium.waves[1][member].life)
      assert.truthy(hard.waves[8][member].life >= 3 and hard.waves[9][member].life >= 3)
    end
    local most = 0
    for number = 7, 9 do
      for _, enemy in ipairs(medium.waves[number]) do
        most = math.max(most, enemy.life)
      end
    end
    assert.equal(4, most)
  end)

  it("gives enemies on hard from 1 to 5 hits", function()
    local g, lives = drive.only("enemies", "treasure", "hard"), {}
    for _, wave in ipairs(drive.watch_waves(g, 60)) do
      for _, enemy in ipairs(wave) do
        lives[enemy.life] = true
      end
    end
    assert.same({ true, true, true, true, true }, lives)
  end)
end)
