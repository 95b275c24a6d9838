-- The last page: a win, a sober game over or a drunk one, with the score and the best.
local comic = require("view.comic")
local finales = require("view.finales")
local menu = require("lib.menu")
local music = require("music")
local names = require("names")
local rating = require("rules.rating")
local records = require("rules.records")
local scenes = require("lib.scenes")
local screens = require("screens")

---@class haddock.EndingScreen
---@field round haddock.Round
---@field is_record boolean
local ending = {}

-- The punch button also presses buttons, and a player may still be hammering it.
local DEAF_SECONDS = 0.4

local again = comic.next_button(
  "PLAY AGAIN",
  function() screens.show("play", ending.round.mode, ending.round.difficulty) end
)
local buttons =
  menu.new({ theme = comic.theme, again, comic.side_button("CHANGE GAME", screens.link("choose"), "cancel") })

---@param round haddock.Round
---@return string
local function epilogue(round)
  if round.ending == "win" then
    return round.mode == "treasure" and "The crown is safe, and the wallet is bursting. Strike up the pipes!"
      or "The crown is safe in {castle}. Strike up the pipes!"
  end
  local kind = round.intruder and round.intruder.kind
  local cause = kind and (names[kind] or ("The " .. kind)) .. " reached {reporter}, and the crown is gone."
    or "Too much water for {captain}, and the crown is gone."
  return round.ending == "drunk" and "Perhaps it's the whisky... " .. cause or cause
end

---@param round haddock.Round
---@param is_record boolean
function ending:enter(round, is_record)
  self.round, self.is_record, buttons.focus = round, is_record, again
  audio.music(music.endings[round.ending], { loop = false })
end

function ending:update()
  if scenes.age(self) >= DEAF_SECONDS then buttons:update() end
end

function ending:draw()
  local round = self.round
  comic.page(round.ending == "win" and "YOU WIN!" or "GAME OVER")
  comic.panel({ x = 58, y = 108, w = 1164, h = 420 }, 30, 10, finales[round.ending])
  comic.box(58, 525, 1164, 56, comic.YELLOW)
  comic.text(epilogue(round), 640, 539, 22, { font = "bold", align = "center" })
  local rated = rating.of(round)
  local headline, best = "Score " .. round.score, records.best(round.mode, round.difficulty)
  local summary = ("%s, %s  ·  %d s  ·  %d knocked out"):format(
    round.mode,
    round.difficulty,
    round.ticks // 60,
    round.knockouts
  )
  local parts = "Win for a rating"
  if rated then
    summary = headline .. "  ·  " .. summary
    headline, best = "Rating " .. rated.total, records.best_rating(round.mode, round.difficulty)
    parts = ("knockouts %d  +  hearts %d  +  time %d"):format(rated.knockouts, rated.hearts, rated.time)
  end
  headline = headline .. (self.is_record and "     New best " or "     Best ") .. best
  comic.text(headline, 640, 590, 32, { font = "bold", align = "center" })
  comic.text(parts, 640, 634, 19, { font = "bold", align = "center" })
  comic.text(summary, 640, 662, 17, { align = "center" })
  buttons:draw()
end

return ending
