-- The title, the game itself and its two endings, as scenes.
local Level = require("level")
local hud = require("hud")
local scenes = require("lib.scenes")
local sounds = require("sounds")

local title, play, lost, won = {}, {}, {}, {}

function title:enter() self.level = Level() end

function title:leave() self.level.timers:clear() end

function title:update()
  if input.pressed("confirm") then scenes.switch(play) end
end

function title:draw()
  self.level:draw()
  hud.text("WICK", 160, 20, hud.GOLD, 32)
  hud.text("Carry your flame to the beacon", 160, 62)
  hud.text("Press " .. input.hint("confirm") .. " to play", 160, 150, hud.GOLD)
end

function play:enter() self.level = Level() end

---@param dt number
function play:update(dt)
  self.level:update(dt)
  if self.level.hero.hearts <= 0 then scenes.push(lost) end
  if self.level.phase == "won" then scenes.push(won, self.level) end
end

function play:leave() self.level.timers:clear() end

function play:draw()
  self.level:draw()
  hud.draw(self.level)
end

function lost:enter()
  audio.play(sounds.out)
end

function lost:update()
  if input.pressed("confirm") then scenes.switch(play) end
end

function lost:draw() hud.panel("Snuffed out", { input.hint("confirm") .. " to try again" }) end

---@param level Level
function won:enter(level)
  self.level = level
  self.best = math.max(level.sparks, save.load().best or 0)
  save.store({ best = self.best })
end

---@param dt number
function won:update(dt)
  self.level:update(dt)
  if input.pressed("confirm") then scenes.switch(play) end
end

function won:draw()
  hud.panel("Good morning!", {
    ("%d of %d sparks in %s"):format(self.level.sparks, self.level.all_sparks, hud.clock(self.level.seconds)),
    "Most sparks: " .. self.best,
    input.hint("confirm") .. " to play again",
  })
end

return { title = title, play = play }
