-- A mod of Whack-Emoji that shows one of its own files beside the game, and marks each line that a save changes.
-- The README's animation is a replay of it: see demo_spec.lua.
require("tweaks")

local LEFT, WIDTH, LINE_HEIGHT = 960, 440, 36
local MARK_SECONDS = 2

---@type string[]
local lines = {}
---@type table<integer, number> When each line was last changed.
local changed_at = {}

local function read_lines()
  local number = 0
  for line in data.text("tweaks.lua"):gmatch("(.-)\n") do
    number = number + 1
    if lines[number] and lines[number] ~= line then changed_at[number] = timer.now() end
    lines[number] = line
  end
end

local init, draw = _init, _draw
_reload = read_lines

function _init()
  init()
  read_lines()
end

function _draw()
  draw()
  gfx.rect_fill(LEFT, 0, WIDTH, 540, 0x14161f)
  gfx.rect_fill(LEFT, 0, WIDTH, 52, 0x232738)
  gfx.text("tweaks.lua", LEFT + 20, 14, 0xe6e9f5, { size = 20, font = "bold" })
  for number, line in ipairs(lines) do
    local y = 50 + number * LINE_HEIGHT
    local marked = changed_at[number] and timer.now() - changed_at[number] < MARK_SECONDS
    if marked then
      gfx.rect_fill(LEFT, y - 6, WIDTH, LINE_HEIGHT, 0x1f6b45)
      gfx.text("saved", LEFT + WIDTH - 20, 14, 0x6ff2a8, { size = 20, font = "bold", align = "right" })
    end
    gfx.text(line, LEFT + 16, y, line:find("^local") and 0x7d86a8 or 0xffffff, { size = 19, font = "mono" })
  end
  local note = "The score and the clock play on through every save."
  gfx.text(note, LEFT + 20, 464, 0xaab2d5, { size = 19, width = WIDTH - 40 })
end
