-- The gang. A wave deals them random lanes. One who catches up with a slower one steps into the next lane to pass, or
-- waits behind him until he can, so enemies never cover one another.
local field = require("rules.field")
local tuning = require("tuning")

local enemies = {}

---@class haddock.Enemy: haddock.Body
---@field kind string
---@field lane integer the one that he is in, or is stepping into
---@field goal_y? number where he is stepping to
---@field speed number before the phase's factor, which is the same for all and so never changes who catches whom
---@field life integer
---@field full_life integer
---@field sent_tick integer on the round's clock
---@field hit_tick? integer

local SIDESTEP_SHARE = 1.5 -- of his speed along the lane
local FORESIGHT_TICKS = 60 -- he steps aside this long before he would catch up

---Whoever would be next in an enemy's way at a depth, and the room before him. One who is alongside leaves none.
---@param round haddock.Round
---@param enemy haddock.Enemy
---@param y number
---@return haddock.Enemy?
---@return number pixels
local function in_the_way(round, enemy, y)
  local list, nearest, room = round.enemies, nil, math.huge
  local top = y - (y == enemy.y and enemy.h or tuning.enemy.h * field.scale(y))
  for index = 1, #list do
    local other = list[index]
    if other ~= enemy and other.y > top and other.y - other.h < y then
      local apart, reach = enemy.x - other.x, (enemy.w + other.w) / 2
      if apart > -reach and apart - reach < room then
        nearest, room = other, apart - reach
      end
    end
  end
  return nearest, room
end

---Sets out for the neighbouring lane with the most room, if that has a body's length more than his own.
---@param round haddock.Round
---@param enemy haddock.Enemy
---@param room number in his own lane
local function look_to_pass(round, enemy, room)
  local from, most = enemy.lane, room + enemy.w
  for lane = from - 1, from + 1, 2 do
    local y = tuning.lanes[lane] and (tuning.lanes[lane].back + tuning.lanes[lane].front) / 2
    local there = y and select(2, in_the_way(round, enemy, y)) or 0
    if there > most then
      enemy.lane, enemy.goal_y, most = lane, y, there
    end
  end
end

---@param round haddock.Round
---@param enemy haddock.Enemy
---@param factor number the phase's
local function walk(round, enemy, factor)
  local ahead, room = in_the_way(round, enemy, enemy.y)
  enemy.x = enemy.x - math.min(enemy.speed * factor, math.max(0, room - 1))
  if enemy.goal_y then
    local from, step = enemy.y, enemy.speed * factor * SIDESTEP_SHARE
    field.set_depth(enemy, math.max(from - step, math.min(from + step, enemy.goal_y)), tuning.enemy)
    if select(2, in_the_way(round, enemy, enemy.y)) < 0.5 then field.set_depth(enemy, from, tuning.enemy) end
    if enemy.y == enemy.goal_y then enemy.goal_y = nil end
  elseif ahead and room < (enemy.speed - ahead.speed) * FORESIGHT_TICKS then
    look_to_pass(round, enemy, room)
  end
end

---Adds one enemy at the right-hand end of a lane, behind anyone who is still there.
---@param round haddock.Round
---@param member { kind: string, speed: number }
---@param lane integer
---@param life integer
---@return haddock.Enemy
function enemies.add(round, member, lane, life)
  local x = tuning.enemy.enters_x + rng.int(0, tuning.enemy.scatter_x)
  local enemy = field.body(x, rng.int(tuning.lanes[lane].back, tuning.lanes[lane].front), tuning.enemy)
  enemy.kind, enemy.speed, enemy.lane, enemy.life, enemy.full_life = member.kind, member.speed, lane, life, life
  enemy.sent_tick = round.ticks
  while select(2, in_the_way(round, enemy, enemy.y)) < 0 do
    enemy.x = enemy.x + enemy.w / 2
  end
  round.enemies[#round.enemies + 1] = enemy
  return enemy
end

---One member goes in each lane, and if the gang is larger than that, the rest follow them.
---@param round haddock.Round
---@param phase haddock.Phase
local function send_wave(round, phase)
  local lanes = {}
  for lane = 1, #tuning.lanes do
    lanes[lane] = lane
  end
  rng.shuffle(lanes)
  for index, member in ipairs(tuning.gang) do
    enemies.add(round, member, lanes[(index - 1) % #lanes + 1], rng.int(phase.fewest_hits, phase.most_hits))
  end
  round.waves = round.waves + 1
  field.report(round, "wave")
end

---Moves the gang, and sends a wave when one is due.
---@param round haddock.Round
---@param phase haddock.Phase
---@return haddock.Enemy? intruder one who has reached the reporter
function enemies.step(round, phase)
  local list, factor, line_x = round.enemies, phase.speed_factor, tuning.line_x
  local intruder
  for index = 1, #list do
    local enemy = list[index]
    walk(round, enemy, factor)
    if enemy.x - enemy.w / 2 <= line_x then intruder = enemy end
  end
  -- The first wave is an extra: the others keep time from the start of the clock, not from it.
  if round.ticks - round.last_wave_tick >= field.ticks(phase.wave_seconds) then
    round.last_wave_tick = round.ticks
    send_wave(round, phase)
  elseif round.waves == 0 and round.ticks >= field.ticks(tuning.first_wave_seconds) then
    send_wave(round, phase)
  end
  return intruder
end

return enemies
