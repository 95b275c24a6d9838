-- Turns the mouse, the keys and a pad into swings, and remembers where the mallet is for the view.
local keys = require("keys")
local layout = require("layout")

local mallet = {
  square = 5, ---@type integer? the square that it is aimed at, or nil while it follows the mouse
  x = 0, -- the mouse
  y = 0,
  on_numpad = false, -- whether the last key for a square was on the number pad
  swung_tick = -math.huge,
}

local CENTRE = 5
local SWING_TICKS = 12 -- it stays this long where it landed
local SQUARE_ACTIONS = {}
for index = 1, 9 do
  SQUARE_ACTIONS[index] = "square_" .. index
end

---Eight directions and the centre make nine squares, so any of them is one push away.
---@return integer
local function square_held()
  local column = (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0)
  local row = (input.held("down") and 1 or 0) - (input.held("up") and 1 or 0)
  return CENTRE + row * 3 + column
end

---@param swings integer[]
---@param square? integer
local function swing(swings, square)
  swings[#swings + 1] = square
  mallet.swung_tick = timer.tick()
end

---Reads this tick's input.
---@return integer[] swings the squares whacked
function mallet.update()
  local swings = {}

  local held = square_held()
  if held ~= CENTRE or (mallet.square and timer.tick() - mallet.swung_tick > SWING_TICKS) then mallet.square = held end

  local x, y = input.mouse()
  local clicked = input.pressed("mouse:left")
  if clicked or x ~= mallet.x or y ~= mallet.y then
    mallet.x, mallet.y, mallet.square = x, y, nil
  end
  if clicked then swing(swings, layout.square_at(x, y)) end

  if input.pressed("confirm") then
    mallet.square = held
    swing(swings, held)
  end
  for index = 1, #SQUARE_ACTIONS do
    if input.pressed(SQUARE_ACTIONS[index]) then
      mallet.square, mallet.on_numpad = index, input.pressed("key:numpad_" .. keys.numpad_digit(index))
      swing(swings, index)
    end
  end
  return swings
end

return mallet
