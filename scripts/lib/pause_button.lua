-- A button that opens the pause menu, for a player with only a mouse or a finger. It is no part of any menu, so it
-- never takes the focus from the game: the keyboard has Esc, and a pad has Start.
--
--   local pause = pause_button.new(540, 8)
--   function _update() if not pause:update() then play() end end
--   function _draw() draw() pause:draw() end
local pause_button = {}

pause_button.WIDTH, pause_button.HEIGHT = 92, 32
local REACH_PIXELS = 6 -- a finger may miss by this much

---@class lib.PauseButton
---@field x number
---@field y number
local PauseButton = {}
PauseButton.__index = PauseButton

---@param self lib.PauseButton
---@return boolean
local function is_under_pointer(self)
  local x, y = input.mouse()
  x, y = x - self.x, y - self.y
  return x >= -REACH_PIXELS
    and x < pause_button.WIDTH + REACH_PIXELS
    and y >= -REACH_PIXELS
    and y < pause_button.HEIGHT + REACH_PIXELS
end

---Pauses the game if the button has been clicked.
---@return boolean clicked so that the game can ignore that click
function PauseButton:update()
  local clicked = input.pressed("mouse:left") and is_under_pointer(self)
  if clicked then game.pause() end
  return clicked
end

function PauseButton:draw()
  local x, y = self.x, self.y
  local face = gfx.rgba(24, 18, 40, is_under_pointer(self) and 255 or 200)
  gfx.rect_fill(x, y, pause_button.WIDTH, pause_button.HEIGHT, face, 10)
  gfx.rect_fill(x + 12, y + 10, 4, 12, 0xffffff)
  gfx.rect_fill(x + 19, y + 10, 4, 12, 0xffffff)
  gfx.text("Pause", x + 30, y + 7, 0xffffff, { size = 15, font = "bold" })
end

---@param x number of its top left corner
---@param y number
---@return lib.PauseButton
function pause_button.new(x, y)
  if type(x) ~= "number" or type(y) ~= "number" then error("pause_button.new: expected x and y", 2) end
  return setmetatable({ x = x, y = y }, PauseButton)
end

return pause_button
