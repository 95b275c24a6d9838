-- The title, the game itself and its two endings, as scenes.
local Level = require("level")
local hud = require("hud")
local scenes = require("lib.scenes")
local sounds = require("sounds")

local title, play, lost = {}, {}, {}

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

return { title = title, play = play }
