-- Treasure mode: waves of things to pick up before they vanish.
local field = require("rules.field")
local tuning = require("tuning")

local treasure = {}

---@class haddock.Treasure: haddock.Body
---@field kind string
---@field worth integer
---@field appeared_tick integer
---@field vanishes_tick integer

---@return { kind: string, worth: integer }
local function pick_kind()
  local tickets = {}
  for _, kind in ipairs(tuning.treasure.kinds) do
    for _ = 1, kind.odds do
      tickets[#tickets + 1] = kind
    end
  end
  return rng.pick(tickets)
end

---Each piece gets its own strip of the lawn, so that none hides another of its wave.
---@param round haddock.Round
local function scatter(round)
  local rules, grounds = tuning.treasure, tuning.grounds
  local strip = (grounds.right - tuning.line_x) / rules.wave_size
  for index = 1, rules.wave_size do
    local x = tuning.line_x + index * strip - rng.float() * math.max(0, strip - rules.w)
    local piece, kind = field.body(x, rng.int(grounds.back, grounds.front), rules), pick_kind()
    piece.kind, piece.worth = kind.kind, kind.worth
    piece.appeared_tick, piece.vanishes_tick = round.ticks, round.ticks + field.ticks(rules.lasts_seconds)
    round.treasures[#round.treasures + 1] = piece
  end
  field.report(round, "treasure")
end

---@param round haddock.Round
function treasure.step(round)
  local list = round.treasures
  for index = #list, 1, -1 do
    local piece = list[index]
    if field.touching(round.captain, piece) then
      round.score = round.score + piece.worth
      field.report(round, "collect", table.remove(list, index))
    elseif round.ticks >= piece.vanishes_tick then
      field.report(round, "vanish", table.remove(list, index))
    end
  end
  if (round.ticks - 1) % field.ticks(tuning.treasure.wave_seconds) == 0 then scatter(round) end
end

return treasure
