-- Dust, sparks and rising numbers. Each is only a place and a start tick; its particles are worked out as it is drawn.
local palette = require("view.palette")
local tuning = require("tuning")

local effects = {}

---@class jaag.Effect: jaag.Event
---@field tick integer

local DUST = gfx.rgba(255, 255, 255, 180)
local MOST_EFFECTS = 32
local WORDS_TICKS, WORDS_RISE_PIXELS = 45, 44

-- `arc` is the share of a circle, centred on straight up, that the particles fly out over.
local BURSTS = {
  jump = { count = 4, ticks = 14, reach = 20, radius = 4, arc = 0.5, flat = true, color = DUST },
  land = { count = 6, ticks = 18, reach = 34, radius = 5, arc = 0.5, flat = true, color = DUST },
  bounce = { count = 7, ticks = 18, reach = 46, radius = 5, arc = 0.5, color = 0xffffff },
  collect = { count = 8, ticks = 20, reach = 36, radius = 4, arc = 1, color = 0xffe27a },
  checkpoint = { count = 14, ticks = 34, reach = 80, radius = 6, arc = 1, color = 0x9dffc8, words = "Checkpoint" },
  spark = { count = 5, ticks = 10, reach = 18, radius = 3, arc = 1, color = 0xfff2c0 },
  hit = { count = 12, ticks = 24, reach = 58, radius = 9, arc = 1, color = 0xfff4e0 },
  lose = { count = 10, ticks = 22, reach = 64, radius = 6, arc = 1, color = 0xff6b57 },
  respawn = { count = 12, ticks = 22, reach = 56, radius = 5, arc = 1, color = 0xffffff },
}

---@param list jaag.Effect[] oldest first
---@param event jaag.Event
function effects.add(list, event)
  if not BURSTS[event.kind] then return end
  local effect = event --[[@as jaag.Effect]]
  effect.tick = timer.tick()
  while list[1] and (#list >= MOST_EFFECTS or effect.tick - list[1].tick > WORDS_TICKS) do
    table.remove(list, 1)
  end
  list[#list + 1] = effect
end

---@param burst table
---@param x number
---@param y number
---@param progress number
---@param turn number makes one burst differ from the next
local function draw_burst(burst, x, y, progress, turn)
  local spread = burst.reach * (1 - (1 - progress) ^ 3)
  for index = 1, burst.count do
    local angle = ((index - 0.5) / burst.count - 0.5) * burst.arc * 2 * math.pi + (burst.arc == 1 and turn or 0)
    local reach = spread * (index % 2 == 0 and 0.7 or 1)
    local rise = math.cos(angle) * reach * (burst.flat and 0.35 or 1)
    gfx.circle_fill(x + math.sin(angle) * reach, y - rise, burst.radius * (1 - progress), burst.color)
  end
end

---@param list jaag.Effect[]
---@param camera number
function effects.draw(list, camera)
  for _, effect in ipairs(list) do
    local burst, age = BURSTS[effect.kind], timer.tick() - effect.tick
    local x, y = effect.x - camera, tuning.screen_height - effect.y
    if age < burst.ticks then draw_burst(burst, x, y, age / burst.ticks, effect.tick) end
    local words = burst.words or (effect.points or 0) > 0 and "+" .. effect.points
    if words and age < WORDS_TICKS then
      local progress, style = age / WORDS_TICKS, { size = 20, font = "bold", align = "center" }
      local top, alpha = y - 36 - WORDS_RISE_PIXELS * (1 - (1 - progress) ^ 2), math.min(1, 3 * (1 - progress))
      gfx.text(words, x + 1, top + 2, gfx.fade(palette.ink, alpha * 0.8), style)
      gfx.text(words, x, top, gfx.fade(0xffffff, alpha), style)
    end
  end
end

return effects
