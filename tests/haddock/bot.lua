-- A player for the specs. It looks at the game every few ticks, as a person glances at the screen, and then does
-- nothing but hold arrow keys and tap Space: at most one punch for each look.
local bot = {}

bot.LOOK_TICKS = 8

local SPEED, LINE_X, BACK, FRONT, LEFT, RIGHT = 5, 265, 345, 710, 50, 1230
local SIDESTEP_TICKS, PLANNED_ENEMIES, SPARE_TICKS, ENGAGED_TICKS = 24, 5, 60, 16
local WHISKY_WORTH, DETOUR_TICKS, NEVER = 1000, 32, 9999

-- Rows of numbers are much quicker to copy out of the game than the round itself. Each is x, y and speed, and then
-- the blows that an enemy needs or what a prize is worth.
bot.LOOK = [[
  local round = screens.all.play.round
  local captain = round.captain
  local factor = require("tuning").difficulties[round.difficulty].phases[round.phase].speed_factor
  local in_range = require("rules.captain").in_range
  local enemies, waters, prizes, can_hit = {}, {}, {}, false
  for i, e in ipairs(round.enemies) do
    enemies[i] = { e.x, e.y, e.speed * factor, captain.drunk_ticks > 40 and 1 or e.life }
    can_hit = can_hit or in_range(round, e)
  end
  for i, t in ipairs(round.treasures) do prizes[i] = { t.x, t.y, 0, t.worth } end
  for _, b in ipairs(round.bottles) do
    if b.kind == "water" then waters[#waters + 1] = { b.x, b.y, b.speed }
    elseif b.x > captain.x - 40 then prizes[#prizes + 1] = { b.x, b.ground_y, b.speed, 1000 } end
  end
  local m = round.monster
  if m and m.has_heart and captain.hearts < 3 then prizes[#prizes + 1] = { m.x, m.y, 2.5, 200 } end
  return round.ending or false, captain.x, captain.y, can_hit, enemies, waters, prizes
]]

---Ticks until he can meet something that is moving left, if he sets out from `x, y` after `delay` ticks.
local function meeting(x, y, thing, delay)
  local speed = thing[3]
  local across, along = thing[1] - speed * delay - x, thing[2] - y
  local closing = SPEED * SPEED - speed * speed
  if closing < 1 then
    local ticks = math.max((math.abs(along) - 40) / SPEED, across / (SPEED + speed), 0)
    return speed * ticks < across + 40 and ticks or NEVER
  end
  local lead = across * speed
  return (math.sqrt(lead * lead + closing * (across * across + along * along)) - lead) / closing
end

local function deadline(enemy) return (enemy[1] - LINE_X) / enemy[3] end

local function by_deadline(a, b) return deadline(a) < deadline(b) end

---The ticks that he would have to spare, if he dealt with `first` and then with the most urgent enemies in turn.
local function spare_ticks(x, y, first, blows, enemies, drunk)
  local ticks = meeting(x, y, first, 0) + blows * bot.LOOK_TICKS
  local spare = blows > 0 and deadline(first) - ticks or math.huge
  x, y = first[1] - first[3] * ticks, first[2]
  for index = 1, math.min(#enemies, PLANNED_ENEMIES) do
    local enemy = enemies[index]
    if enemy ~= first then
      ticks = ticks + meeting(x, y, enemy, ticks) + (drunk and 2 or enemy[4] + 1) * bot.LOOK_TICKS
      x, y, spare = enemy[1] - enemy[3] * ticks, enemy[2], math.min(spare, deadline(enemy) - ticks)
    end
  end
  return spare
end

---Where to head: for whatever pays best for the walk, unless that would leave too little time for the rest.
local function goal(x, y, enemies, prizes)
  table.sort(enemies, by_deadline)
  local target, target_ticks, best = nil, 0, -math.huge
  local function consider(thing, worth, blows)
    local ticks = meeting(x, y, thing, 0)
    local appeal = worth / (ticks + 10)
    -- Walking away from a fight wastes the walk to it.
    local engaged = blows > 0 and ticks < ENGAGED_TICKS
    if engaged then appeal = appeal * 10 end
    if appeal <= best or thing[3] > 0 and blows == 0 and ticks > DETOUR_TICKS then return end
    local shortfall = SPARE_TICKS - spare_ticks(x, y, thing, blows, enemies, worth >= WHISKY_WORTH)
    if shortfall > ((engaged or worth >= WHISKY_WORTH) and SPARE_TICKS or 0) then appeal = -shortfall - ticks / 2 end
    if appeal > best then
      target, target_ticks, best = thing, ticks, appeal
    end
  end
  for _, enemy in ipairs(enemies) do
    consider(enemy, 40 + 20 * enemy[3], enemy[4])
  end
  for _, prize in ipairs(prizes) do
    if best > 0 or prize[4] >= WHISKY_WORTH then consider(prize, prize[4], 0) end
  end
  if not target then return 900, 530 end
  return target[1] - target[3] * math.max(target_ticks, bot.LOOK_TICKS), target[2] + 5
end

local function clamp(value, low, high) return value < low and low or value > high and high or value end

---Whether a bottle of water would hit him on a walk that lasts from tick `from` to tick `to`.
local function soaked(x, y, step_x, step_y, from, to, waters)
  for _, water in ipairs(waters) do
    if water[1] > x - 100 and water[1] < x + 350 then
      for ticks = 2, to - from, 2 do
        local below = clamp(y + step_y * ticks, BACK, FRONT) - water[2]
        local across = water[1] - water[3] * (from + ticks) - clamp(x + step_x * ticks, LEFT, RIGHT)
        if below > -22 and below < 116 and across > -46 and across < 52 then return true end
      end
    end
  end
  return false
end

---How bad a step is: worst if water hits him during it, and bad if he could not sidestep afterwards.
local function danger(x, y, step_x, step_y, waters)
  local look = bot.LOOK_TICKS
  if soaked(x, y, step_x, step_y, 0, look, waters) then return 2000 end
  x, y = clamp(x + step_x * look, LEFT, RIGHT), clamp(y + step_y * look, BACK, FRONT)
  for dy = -1, 1 do
    if not soaked(x, y, 0, dy * SPEED, look, look + SIDESTEP_TICKS, waters) then return 0 end
  end
  return 1000
end

---The direction to walk in until the next look.
function bot.steer(x, y, enemies, waters, prizes)
  local goal_x, goal_y = goal(x, y, enemies, prizes)
  local best_dx, best_dy, lowest = 0, 0, math.huge
  for dx = -1, 1 do
    for dy = -1, 1 do
      local speed = dx * dy ~= 0 and SPEED * math.sqrt(0.5) or SPEED
      local across, along = x + dx * speed * bot.LOOK_TICKS - goal_x, y + dy * speed * bot.LOOK_TICKS - goal_y
      local cost = math.sqrt(across * across + along * along)
      if cost < lowest then cost = cost + danger(x, y, dx * speed, dy * speed, waters) end
      if cost < lowest then
        best_dx, best_dy, lowest = dx, dy, cost
      end
    end
  end
  return best_dx, best_dy
end

local function lean(g, was, now, negative, positive)
  if was == now then return end
  if was ~= 0 then g:release(was < 0 and negative or positive) end
  if now ~= 0 then g:hold(now < 0 and negative or positive) end
end

---Compiles the look inside the game, which saves compiling it at each glance. Returns `look` for `bot.play`.
function bot.install_look(g)
  g:eval("function bot_look() " .. bot.LOOK .. " end")
  return "bot_look()"
end

---Plays a round that has started, until it ends or `seconds` have passed. Returns its ending, or false.
function bot.play(g, seconds, look)
  local dx, dy, outcome = 0, 0, false
  for _ = 1, seconds * 60 // bot.LOOK_TICKS do
    local ending, x, y, can_hit, enemies, waters, prizes = g:eval(look or bot.LOOK)
    outcome = ending
    if ending then break end
    local new_dx, new_dy = bot.steer(x, y, enemies, waters, prizes)
    lean(g, dx, new_dx, "key:left", "key:right")
    lean(g, dy, new_dy, "key:up", "key:down")
    dx, dy = new_dx, new_dy
    if can_hit then g:press("key:space") end
    g:step(can_hit and bot.LOOK_TICKS - 1 or bot.LOOK_TICKS)
  end
  lean(g, dx, 0, "key:left", "key:right")
  lean(g, dy, 0, "key:up", "key:down")
  return outcome
end

return bot
