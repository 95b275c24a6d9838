-- A player for the specs. It looks at the game every few ticks, as a person glances at the screen, and its hands
-- answer a quarter of a second later. It does nothing but hold the arrow keys and Space.
local bot = {}

local LOOK_TICKS, LATE_TICKS, PUNCH_TICKS = 8, 15, 9
local SPEED, LINE_X, BACK, FRONT, LEFT, RIGHT = 5, 265, 345, 710, 50, 1230
local SIDESTEP_TICKS, SPARE_TICKS, NEVER = 24, 60, 9999
local WHISKY_WORTH = 150

-- Rows of numbers are much quicker to copy out of the game than the round itself. Each is x, y, speed and the blows
-- that it needs. A prize goes on with how many ticks of detour it is worth, and how many it will last.
local LOOK = [[
  local round = screens.all.play.round
  local captain = round.captain
  local factor = require("tuning").difficulties[round.difficulty].phases[round.phase].speed_factor
  local enemies, waters, prizes = {}, {}, {}
  for i, e in ipairs(round.enemies) do
    enemies[i] = { e.x, e.goal_y or e.y, e.speed * factor, captain.drunk_ticks > 40 and 1 or e.life }
  end
  for i, t in ipairs(round.treasures) do
    prizes[i] = { t.x, t.y, 0, 0, 0.7 * t.worth, t.vanishes_tick - round.ticks }
  end
  for _, b in ipairs(round.bottles) do
    if b.kind == "water" then waters[#waters + 1] = { b.x, b.y, b.speed }
    elseif b.x > captain.x - 40 then prizes[#prizes + 1] = { b.x, b.ground_y, b.speed, 0, WHISKY_WORTH, NEVER } end
  end
  local m = round.monster
  if m and m.has_heart and captain.hearts < 3 then prizes[#prizes + 1] = { m.x, m.y, 2.5, 0, 80, NEVER } end
  return round.ending or false, captain.x, captain.y, enemies, waters, prizes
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

local function by_deadline(a, b) return (a[1] - LINE_X) / a[3] < (b[1] - LINE_X) / b[3] end

---What it costs to visit `route` in order, in ticks: the time taken, and far more for cutting an enemy fine.
local function cost_of(x, y, route)
  local ticks, cost, drunk = 0, 0, false
  for index = 1, #route do
    local thing = route[index]
    local blows, worth = thing[4], thing[5]
    ticks = ticks + meeting(x, y, thing, ticks) + (drunk and blows > 0 and 1 or blows) * PUNCH_TICKS
    x, y = thing[1] - thing[3] * ticks, thing[2]
    if blows > 0 then
      local late = SPARE_TICKS - (x - LINE_X) / thing[3]
      if late > 0 then cost = cost + 4 * late end
    elseif x > LEFT and ticks < thing[6] then
      cost, drunk = cost - worth, drunk or worth == WHISKY_WORTH
    end
  end
  -- The next wave will come from the right.
  return cost + ticks + (RIGHT - x) / SPEED / 2
end

---Puts a thing at the cheapest of the first `last` places in `route`, if that beats `limit`. Returns the new cost.
local function insert_best(x, y, route, thing, limit, last)
  local best
  for place = 1, last do
    table.insert(route, place, thing)
    local cost = cost_of(x, y, route)
    table.remove(route, place)
    if cost < limit then
      best, limit = place, cost
    end
  end
  if best then table.insert(route, best, thing) end
  return limit
end

---Where to head: for the first stop on a route through every enemy, and through each prize that repays the detour.
local function goal(x, y, enemies, prizes)
  table.sort(enemies, by_deadline)
  local route = {}
  local cost = cost_of(x, y, route)
  for _, enemy in ipairs(enemies) do
    cost = insert_best(x, y, route, enemy, math.huge, #route + 1)
  end
  for _, prize in ipairs(prizes) do
    cost = insert_best(x, y, route, prize, cost, math.min(#route + 1, 2))
  end
  local target = route[1]
  if not target then return 900, 530 end
  return target[1] - target[3] * math.max(meeting(x, y, target, 0), LOOK_TICKS), target[2] + 5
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
  local look = LOOK_TICKS
  if soaked(x, y, step_x, step_y, 0, look, waters) then return 2000 end
  x, y = clamp(x + step_x * look, LEFT, RIGHT), clamp(y + step_y * look, BACK, FRONT)
  for dy = -1, 1 do
    if not soaked(x, y, 0, dy * SPEED, look, look + SIDESTEP_TICKS, waters) then return 0 end
  end
  return 1000
end

---The direction to walk in until the next look.
local function steer(x, y, enemies, waters, prizes)
  local goal_x, goal_y = goal(x, y, enemies, prizes)
  local best_dx, best_dy, lowest = 0, 0, math.huge
  for dx = -1, 1 do
    for dy = -1, 1 do
      local speed = dx * dy ~= 0 and SPEED * math.sqrt(0.5) or SPEED
      local across, along = x + dx * speed * LOOK_TICKS - goal_x, y + dy * speed * LOOK_TICKS - goal_y
      local cost = math.sqrt(across * across + along * along)
      if cost < lowest then cost = cost + danger(x, y, dx * speed, dy * speed, waters) end
      if cost < lowest then
        best_dx, best_dy, lowest = dx, dy, cost
      end
    end
  end
  return best_dx, best_dy
end

local function walked(x, y, dx, dy, ticks)
  local distance = ticks * (dx * dy ~= 0 and SPEED * math.sqrt(0.5) or SPEED)
  return clamp(x + dx * distance, LEFT, RIGHT), clamp(y + dy * distance, BACK, FRONT)
end

local function lean(g, was, now, negative, positive)
  if was == now then return end
  if was ~= 0 then g:release(was < 0 and negative or positive) end
  if now ~= 0 then g:hold(now < 0 and negative or positive) end
end

---Plays a round that has started, until it ends or `seconds` have passed. Returns its ending, or false.
function bot.play(g, seconds)
  -- The look is compiled once, inside the game, rather than at each glance.
  g:eval(("local WHISKY_WORTH, NEVER = %d, %d function bot_look() %s end"):format(WHISKY_WORTH, NEVER, LOOK))
  local dx, dy, outcome = 0, 0, false
  -- A look is taken one tick into each step, and answered at the start of the step after next.
  local answers = { { 0, 0 }, { 0, 0 } }
  g:hold("key:space")
  for _ = 1, seconds * 60 // LOOK_TICKS do
    local new_dx, new_dy = table.unpack(table.remove(answers, 1))
    lean(g, dx, new_dx, "key:left", "key:right")
    lean(g, dy, new_dy, "key:up", "key:down")
    dx, dy = new_dx, new_dy
    g:step()
    local ending, x, y, enemies, waters, prizes = g:eval("bot_look()")
    outcome = ending
    if ending then break end
    -- It expects what it has seen to keep moving, and knows what its own hands are about to do.
    for _, things in ipairs({ enemies, waters, prizes }) do
      for _, thing in ipairs(things) do
        thing[1] = thing[1] - thing[3] * LATE_TICKS
      end
    end
    x, y = walked(x, y, dx, dy, LOOK_TICKS - 1)
    x, y = walked(x, y, answers[1][1], answers[1][2], LOOK_TICKS)
    answers[2] = { steer(x, y, enemies, waters, prizes) }
    g:step(LOOK_TICKS - 1)
  end
  g:release("key:space")
  lean(g, dx, 0, "key:left", "key:right")
  lean(g, dy, 0, "key:up", "key:down")
  return outcome
end

return bot
