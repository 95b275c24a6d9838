-- The title, the game itself and its two endings, as scenes.
local Level = require("level")
local hud = require("hud")
local scenes = require("lib.scenes")

local title, play = {}, {}

function title:enter() self.level = Level() end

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
end

function play:draw()
  self.level:draw()
  hud.draw(self.level)
end

return { title = title, play = play }
