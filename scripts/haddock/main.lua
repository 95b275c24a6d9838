-- Captain Haddock Adventures in Scotland. The rules are in rules/, the numbers in tuning.lua, the drawing in view/,
-- and each screen, with its input, in screens/.
local invariant = require("rules.invariant")
local scenes = require("lib.scenes")
local screens = require("screens")

for _, name in ipairs({ "story", "credits", "help", "choose", "play", "ending" }) do
  screens.all[name] = require("screens." .. name)
end

function _init() screens.show("story") end

---@param dt number
function _update(dt) scenes.update(dt) end

function _draw() scenes.draw() end

function _invariant()
  local round = screens.all.play.round
  if round then invariant(round) end
end
