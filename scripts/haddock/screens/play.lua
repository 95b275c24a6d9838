-- The game itself: input goes to the rules, and what they report becomes sound, rumble and flourishes.
local effects = require("view.effects")
local hud = require("view.hud")
local music = require("music")
local records = require("rules.records")
local rules = require("rules.round")
local screens = require("screens")
local sounds = require("sounds")
local steering = require("steering")
local world = require("view.world")

---@class haddock.Play
---@field round haddock.Round
---@field recent haddock.Event[] still being drawn, oldest first
---@field steering haddock.Steering
---@field ended_ticks integer
---@field is_record boolean
local play = {}

-- Long enough to see how the game ended, and to stop punching before there is a button to press.
local CURTAIN_TICKS = 90
local RUMBLES = {
  hit = { strength = 0.35, seconds = 0.08 },
  smash = { strength = 0.7, seconds = 0.15 },
  drink = { strength = 0.25, seconds = 0.4 },
  splash = { strength = 0.9, seconds = 0.3 },
  lose = { strength = 1, seconds = 0.6 },
}
local TUNES = { crown = music.jig, drink = music.tipsy, sober = music.jig }

---@param mode haddock.Mode
---@param difficulty string
function play:enter(mode, difficulty)
  self.round, self.recent, self.ended_ticks, self.is_record = rules.new(mode, difficulty), {}, 0, false
  self.steering = steering.new()
  audio.music(music.air, { fade = 0.5 })
end

---@param event haddock.Event
function play:react(event)
  self.recent[#self.recent + 1] = event
  local name, rumble = event.name, RUMBLES[event.name]
  audio.play(sounds[name], { pan = math.min(1, event.x / 640 - 1) * 0.5 })
  if rumble then input.rumble(rumble.strength, rumble.seconds) end
  if TUNES[name] then audio.music(TUNES[name], { fade = 0.3 }) end
  if name == "win" or name == "lose" then
    audio.music(nil, { fade = 0.5 })
    self.is_record = records.submit(self.round)
  end
end

function play:update()
  local round = self.round
  local dx, dy = steering.walk(self.steering, round.captain)
  rules.step(round, dx, dy, steering.punch(self.steering))
  for index = 1, #round.events do
    self:react(round.events[index])
  end
  while self.recent[1] and round.age_ticks - self.recent[1].tick >= effects.LONGEST_TICKS do
    table.remove(self.recent, 1)
  end
  if not round.ending then return end
  self.ended_ticks = self.ended_ticks + 1
  if self.ended_ticks >= CURTAIN_TICKS then screens.show("ending", round, self.is_record) end
end

function play:draw()
  world.draw(self.round, self.ended_ticks, effects.shake(self.recent, self.round))
  effects.draw(self.recent, self.round)
  hud.draw(self.round)
end

return play
