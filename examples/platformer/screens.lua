-- The title, the game itself and its two endings, as scenes.
local Level = require("level")
local hud = require("hud")
local scenes = require("lib.scenes")
local sounds = require("sounds")

local title, play, lost, won = {}, {}, {}, {}

local function start()
  audio.play(sounds.start)
  scenes.switch(play)
end

---Waits a moment first, so that a late jump does not skip the ending.
local function offer_another_go()
  if scenes.age() > 0.5 and input.pressed("confirm") then start() end
end

function title:enter()
  self.level = Level()
  self.level.phase = "title"
end

function title:leave() self.level.timers:clear() end

---@param dt number
function title:update(dt)
  self.level:update(dt)
  if input.pressed("confirm") then start() end
end

function title:draw()
  self.level:draw()
  hud.text("WICK", 160, 16, hud.GOLD, 32)
  hud.text("Carry your flame to the beacon", 160, 58)
  hud.text("Press " .. input.hint("confirm") .. " to play", 160, 82, hud.GOLD)
  hud.text(hud.controls(), 160, 164)
end

function play:enter() self.level = Level() end

---@param dt number
function play:update(dt)
  self.level:update(dt)
  if self.level.phase == "lost" then scenes.push(lost, self.level) end
  if self.level.phase == "won" then scenes.push(won, self.level) end
end

function play:leave() self.level.timers:clear() end

function play:draw()
  self.level:draw()
  hud.draw(self.level)
end

---@param level Level
function lost:enter(level)
  self.level = level
  level.timers:clear()
  audio.play(sounds.out)
end

---@param dt number
function lost:update(dt)
  self.level:update(dt)
  offer_another_go()
end

function lost.draw() hud.panel(160, "Snuffed out", { input.hint("confirm") .. " to try again" }) end

---@param level Level
function won:enter(level)
  self.level = level
  self.best = math.max(level.sparks, save.load().best or 0)
  save.store({ best = self.best })
end

---@param dt number
function won:update(dt)
  self.level:update(dt)
  offer_another_go()
end

function won:draw()
  hud.panel(100, "Good morning!", {
    ("%d of %d sparks in %s"):format(self.level.sparks, self.level.all_sparks, hud.clock(self.level.seconds)),
    "Most sparks: " .. self.best,
    input.hint("confirm") .. " to play again",
  })
end

return { title = title, play = play }
