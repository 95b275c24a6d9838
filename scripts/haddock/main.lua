-- Captain Haddock Adventures in Scotland. The rules are in rules/, the numbers in tuning.lua, the drawing in view/,
-- and each screen, with its input, in screens/.
local invariant = require("rules.invariant")
local pause_button = require("lib.pause_button")
local scenes = require("lib.scenes")
local screens = require("screens")

for _, name in ipairs({ "story", "credits", "help", "choose", "play", "ending" }) do
  screens.all[name] = require("screens." .. name)
end

local on_pages, in_play = pause_button.new(1146, 32), pause_button.new(718, 26)

---@return lib.PauseButton
local function pause() return scenes.top() == screens.all.play and in_play or on_pages end

function _init() screens.show("story") end

---@param dt number
function _update(dt)
  if not pause():update() then scenes.update(dt) end
end

function _draw()
  scenes.draw()
  pause():draw()
end

function _invariant()
  local round = screens.all.play.round
  if round then invariant(round) end
end
