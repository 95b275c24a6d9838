-- The gang. A wave puts one of them in each lane. Lanes are dealt at random, except that nobody is put behind a
-- slower enemy that he would catch up with, so enemies keep their own speeds and still never cover one another.
local field = require("rules.field")
local tuning = require("tuning")

local enemies = {}

---@class haddock.Enemy: haddock.Body
---@field kind string
---@field lane integer
---@field speed number before the phase's factor, which is the same for all and so never changes who catches whom
---@field life integer
---@field full_life integer
---@field hit_tick? integer

---Whether a newcomer would stay clear of everyone in a lane for as long as they are in it.
---@param round haddock.Round
---@param speed number
---@param lane integer
---@return boolean
local function stays_clear(round, speed, lane)
  for _, ahead in ipairs(round.enemies) do
    if ahead.lane == lane and ahead.speed < speed then
      local ticks_left = (ahead.x - tuning.line_x) / ahead.speed
      if tuning.enemy.enters_x - speed * ticks_left < tuning.line_x + tuning.enemy.w then return false end
    end
  end
  return true
end

---A lane for each member of the gang. The last wave's lanes are always clear, so they serve when a new deal is not.
---@param round haddock.Round
---@return integer[]
local function deal_lanes(round)
  local lanes = {}
  for lane = 1, #tuning.lanes do
    lanes[lane] = lane
  end
  if #tuning.gang > #lanes then error("tuning.gang is longer than tuning.lanes: add a lane for each new member") end
  for _ = 1, #lanes do
    rng.shuffle(lanes)
    local clear = true
    for index, member in ipairs(tuning.gang) do
      clear = clear and stays_clear(round, member.speed, lanes[index])
    end
    if clear then return lanes end
  end
  return #round.last_lanes == #lanes and round.last_lanes or lanes
end

---Adds one enemy at the right-hand end of a lane.
---@param round haddock.Round
---@param member { kind: string, speed: number }
---@param lane integer
---@param life integer
---@return haddock.Enemy
function enemies.add(round, member, lane, life)
  local x = tuning.enemy.enters_x + rng.int(0, tuning.enemy.scatter_x)
  local enemy = field.body(x, rng.int(tuning.lanes[lane].back, tuning.lanes[lane].front), tuning.enemy)
  enemy.kind, enemy.speed, enemy.lane, enemy.life, enemy.full_life = member.kind, member.speed, lane, life, life
  round.enemies[#round.enemies + 1] = enemy
  return enemy
end

---@param round haddock.Round
---@param phase haddock.Phase
local function send_wave(round, phase)
  round.last_lanes = deal_lanes(round)
  for index, member in ipairs(tuning.gang) do
    enemies.add(round, member, round.last_lanes[index], rng.int(phase.fewest_hits, phase.most_hits))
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
    enemy.x = enemy.x - enemy.speed * factor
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
