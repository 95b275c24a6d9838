-- Falling confetti. It keeps no state, so `_draw` can call it with just the time since the win.
local confetti = {}

local PIECES = 80
local MARGIN = 16
local FALL_TICKS = 300

---Draws confetti that began to fall from above the screen `age` ticks ago.
---@param age number
---@param colors Color[]
---@param endless? boolean Whether it keeps falling. Otherwise it has all left the screen within five seconds.
function confetti.draw(age, colors, endless)
  if age > FALL_TICKS and not endless then return end
  local width, height = gfx.size()
  local scatter = rng.new(1) -- the same numbers on every frame, so each piece keeps its course
  for piece = 1, PIECES do
    local fallen = height * (age * scatter:float(0.006, 0.01) - scatter:float(0, 0.7))
    local x = scatter:float(0, width) + 16 * math.sin(age / 12 + piece)
    if fallen > 0 then
      local y = (endless and fallen % (height + MARGIN) or fallen) - MARGIN
      gfx.rect_fill(x, y, 10, 2 + 9 * math.abs(math.sin(age / 8 + piece)), colors[piece % #colors + 1])
    end
  end
end

return confetti
