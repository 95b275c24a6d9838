-- Draws everything around the pins, and changes nothing. Every animation is worked out from the tick.
local campaign = require("campaign")
local confetti = require("lib.confetti")
local hints = require("lib.hints")
local pins = require("view.pins")
local rules = require("rules")
local style = require("view.style")
local tuning = require("tuning")

local view = {}

local hall = gfx.image("hall.svg")
local logo = gfx.image("logo.svg", { width = 232 })

local POSTER_MIDDLE, BOARD_MIDDLE = 128, 612
local DETAIL_WIDTH, SMALLEST_DETAIL = 640, 11
local PLAY_AGAIN = 'Click "Start Another Game" to begin playing Campaign Button Memory'
local CONFETTI_COLORS = { style.red, style.paper, style.gold, 0x7fb2ff }

---A ring of marks that go out one by one around the seconds left.
---@param round buttons.Round
local function draw_clock(round)
  local ticks_left = rules.ticks_left(round)
  local hurry = round.phase ~= "won" and ticks_left <= tuning.hurry_seconds * 60
  local color = hurry and style.red or style.navy
  local lit = math.ceil(30 * ticks_left / rules.ticks(round.seconds or tuning.game_seconds))
  for mark = 1, 30 do
    local angle = (mark - 0.5) * math.pi / 15
    local x, y = POSTER_MIDDLE + 63 * math.sin(angle), 236 - 63 * math.cos(angle)
    gfx.circle_fill(x + 0.5, y + 0.5, 4.5, mark <= lit and style.red or style.faded)
  end
  local beat = hurry and round.phase == "playing" and 4 * ((ticks_left - 1) % 60 / 60) ^ 4 or 0
  gfx.circle_fill(POSTER_MIDDLE, 236, 52 + beat, color)
  style.text((ticks_left + 59) // 60, POSTER_MIDDLE, 199, 48, style.paper)
  style.text("SECONDS", POSTER_MIDDLE, 255, 12, style.paper)
end

---@param round buttons.Round
---@param record buttons.Record
---@param run? buttons.Campaign
local function draw_tallies(round, record, run)
  local rows = {
    { "Turns", round.turns },
    { "Pairs", ("%d of %d"):format(round.pairs_found, #round.pins // 2) },
    { "Fewest turns", record.turns or "–" },
    { "Best time", record.seconds and ("%.2f s"):format(record.seconds) or "–" },
  }
  if run then
    rows[1] = { campaign.race(run).office, ("%d of %d"):format(run.number, #campaign.races) }
    rows[3], rows[4] = { "Votes", run.votes }, { "Most votes", record.votes or "–" }
  end
  for index, row in ipairs(rows) do
    local y, size = 287 + index * 28, index <= 2 and 19 or 16
    gfx.rect_fill(22, y - 4, 212, 2, style.faded)
    gfx.text(row[1], 24, y + (20 - size) / 2, style.navy, { size = size })
    gfx.text(row[2], 232, y + (20 - size) / 2, style.navy, { size = size, font = "bold", align = "right" })
  end
end

---@param round buttons.Round
---@param record buttons.Record
---@param run? buttons.Campaign
function view.draw_behind(round, record, run)
  gfx.draw(hall, 0, 0)
  gfx.draw(logo, 12, 16)
  draw_clock(round)
  draw_tallies(round, record, run)
  if round.phase == "playing" then
    local help = ("Click a button, or use\n%s and %s."):format(hints.directions(), input.hint("confirm"))
    gfx.text(help, 22, 452, style.navy, { size = 16, width = 212, align = "center" })
  end
end

---What the strip says before and after a race of a campaign.
---@param round buttons.Round
---@param record buttons.Record
---@param run buttons.Campaign
---@return string headline
---@return string detail
local function campaign_news(round, record, run)
  local office, next_race = campaign.race(run).office, campaign.next_race(run, round)
  if round.phase == "ready" then return "Run for " .. office .. "!", "Each win leads to a larger board." end
  local votes = ("%s votes."):format(run.votes) .. (record.beaten and " A new record!" or "")
  if round.phase == "lost" then return "Time is up, with " .. votes, PLAY_AGAIN end
  if not next_race then return ("You are the %s!"):format(office), "Every race won, with " .. votes end
  local ahead = "Next, run for %s: %d pairs in %s seconds."
  return ("You are the %s!"):format(office), ahead:format(next_race.office, next_race.pairs, next_race.seconds)
end

---What the strip under the board says.
---@param round buttons.Round
---@param record buttons.Record
---@param captions table<string, string>
---@return string headline
---@return string? detail
local function news(round, record, captions)
  if round.phase == "ready" then
    return "Find every pair in time!", "Turn over two buttons at a time."
  elseif round.phase == "lost" then
    return "Sorry, time is up. Game over.", PLAY_AGAIN
  elseif round.phase == "won" then
    local detail = ("%d %s in %.2f seconds."):format(
      round.turns,
      round.turns == 1 and "turn" or "turns",
      round.ended / 60
    )
    return "You win by a landslide!", record.beaten and detail .. " A new record!" or detail
  elseif round.refused then
    return "Wait for those two to turn back."
  elseif round.second then
    return "No match. Remember where they are!"
  elseif round.first then
    return "Now find its twin."
  elseif round.last_pair and round.tick - round.last_pair.matched < 180 then
    return "A pair!", captions[round.last_pair.file]
  end
  return "Pick a button."
end

---The strip's second line. A mod's caption may be any length, so a long one is set smaller, and then cut.
---@param text string
---@param ink Color
local function draw_detail(text, ink)
  local options = { size = 16, align = "center" }
  local width = gfx.measure(text, options)
  while width > DETAIL_WIDTH do
    if options.size > SMALLEST_DETAIL then
      options.size = options.size - 1
    else
      local fitting = utf8.len(text) * DETAIL_WIDTH // width
      text = text:sub(1, utf8.offset(text, fitting) - 1) .. "…"
    end
    width = gfx.measure(text, options)
  end
  gfx.text(text, BOARD_MIDDLE, 504, ink, options)
end

---The first six candidates, on either side of the welcome.
---@param files string[]
local function draw_line_up(files)
  local places, seen, count = { 412, 812, 362, 862, 312, 912 }, {}, 0
  for _, file in ipairs(files) do
    if not seen[file] and count < #places then
      seen[file], count = true, count + 1
      pins.draw_picture(file, places[count], 500, 48, 1, 1)
    end
  end
end

---A sash across the board, which unrolls and later rolls up again to show the pins.
---@param text string
---@param age integer
---@param color Color
local function draw_sash(text, age, color)
  local height = 96 * math.min(style.clamp((age - 8) / 8), style.clamp((170 - age) / 8))
  gfx.push()
  gfx.clip(264, 250 - height / 2, 696, height)
  gfx.rect_fill(264, 202, 696, 96, style.paper)
  gfx.rect_fill(264, 208, 696, 84, color)
  style.text(text, BOARD_MIDDLE, 220, 50, style.paper)
  gfx.pop()
end

---@param round buttons.Round
---@param record buttons.Record
---@param candidates buttons.Set
---@param run? buttons.Campaign
function view.draw_in_front(round, record, candidates, run)
  local headline, detail = news(round, record, candidates.captions)
  if run and round.phase ~= "playing" then
    headline, detail = campaign_news(round, record, run)
  end
  local paper = round.phase == "won" and style.gold or round.phase == "lost" and style.red or style.paper
  local ink = round.phase == "lost" and 0xffffff or style.navy
  gfx.rect_fill(284, 475, 660, 56, style.shadow, 8)
  gfx.rect_fill(282, 472, 660, 56, paper, 8)
  style.text(headline, BOARD_MIDDLE, detail and 476 or 487, 22, ink)
  if detail then draw_detail(detail, ink) end

  if round.phase == "ready" then
    draw_line_up(candidates.files)
  elseif round.phase == "won" then
    confetti.draw(round.tick - round.ended, CONFETTI_COLORS)
    draw_sash("★ ELECTED! ★", round.tick - round.ended, style.red)
  elseif round.phase == "lost" then
    draw_sash("POLLS CLOSED", round.tick - round.ended, style.navy)
  end
end

return view
