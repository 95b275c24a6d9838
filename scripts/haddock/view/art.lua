-- The pictures. Sheets are loaded at each size that is drawn often, which keeps their lines crisp and drawing quick.
local field = require("rules.field")
local tuning = require("tuning")

local art = {}

---Square frames, counted along each row in turn.
---@class haddock.Sheet
---@field image Image
---@field size integer the side of a frame
---@field feet number how far down a frame its figure stands, as a share of the side
---@field frames Box[]
---@field width? integer of a lone picture, which stands for every frame

-- Figures are drawn in frames of 220, and are this much of that at the front of the grounds.
local PLAY_SCALE, PAGE_SCALE, CLOSE_SCALE = 0.8, 1.1, 1.6
local LAYOUTS = {
  captain = { columns = 7, rows = 2 },
  ["captain-poses"] = { columns = 6 },
  reporter = { columns = 7 },
  dog = { columns = 6, side = 110 },
  monster = { columns = 2 },
}
local ENEMY_LAYOUT = { columns = 5 }
local NARROWEST_SHEET = 2.5 -- times its height; an enemy's picture that is narrower is a single frame
local LONE_HEIGHT = 170

-- The frames of each sheet, by name. A cycle is given by its first frame.
art.CAPTAIN = { stand = 1, walk = 2, attack = 6, drunk_offset = 7 }
art.POSE = { stand = 1, roar = 2, dance = 3, sad = 5, asleep = 6 }
art.REPORTER = { stand = 1, point = 2, alarm = 3, dance = 5, tied = 7 }
art.DOG = { wag = 1, bark = 3, dance = 4, sad = 6 }
art.ENEMY = { walk = 1, hurt = 5 }

---An enemy who is one picture, fitted to the height that the others are drawn at.
---@param path string
---@param scale number
---@return haddock.Sheet
local function lone_picture(path, scale)
  local image = gfx.image(path, { height = math.floor(LONE_HEIGHT * scale + 0.5) })
  local width, height = image:size()
  return { image = image, size = height, width = width, feet = 1, frames = {} }
end

---@param name string
---@param scale number
---@return haddock.Sheet
local function sheet(name, scale)
  local layout, path = LAYOUTS[name] or ENEMY_LAYOUT, name .. (data.exists(name .. ".png") and ".png" or ".svg")
  if layout == ENEMY_LAYOUT then
    local width, height = gfx.image(path, { height = 20 }):size()
    if width < NARROWEST_SHEET * height then return lone_picture(path, scale) end
  end
  local columns, rows, size = layout.columns, layout.rows or 1, math.floor((layout.side or 220) * scale + 0.5)
  local frames = {}
  for index = 0, columns * rows - 1 do
    frames[index + 1] = { x = index % columns * size, y = index // columns * size, w = size, h = size }
  end
  local image = gfx.image(path, { width = columns * size, height = rows * size })
  return { image = image, size = size, feet = 208 / 220, frames = frames }
end

---@param scale number
---@param names string[]
---@return table<string, haddock.Sheet>
local function sheets(scale, names)
  local loaded = {}
  for _, name in ipairs(names) do
    loaded[name] = sheet(name, scale)
  end
  return loaded
end

-- Pictures are made in the order in which they are loaded, so those of the title come first.
---@type table<string, Image>
art.things = {}
for name in ("grounds tartan crown plinth whisky water heart heart-lost impact star shadow glow"):gmatch("%S+") do
  art.things[name] = gfx.image(name .. ".svg")
end
for _, treasure in ipairs(tuning.treasure.kinds) do
  art.things[treasure.kind] = gfx.image(treasure.kind .. ".svg")
end
for name, width in pairs({ crown = 108, plinth = 112, whisky = 44, water = 44 }) do
  art.things["large-" .. name] = gfx.image(name .. ".svg", { width = width })
end

art.page = sheets(PAGE_SCALE, { "captain", "captain-poses", "reporter", "dog", "gorilla", "forger", "doctor" })
art.play = sheets(PLAY_SCALE, { "captain", "reporter", "dog", "monster" })
art.close = sheets(CLOSE_SCALE, { "captain-poses", "reporter", "dog", "monster" })

---The gang's sheets, at the size of each lane.
---@type table<string, haddock.Sheet>[]
local gang = {}
for index, lane in ipairs(tuning.lanes) do
  local kinds = {}
  for _, member in ipairs(tuning.gang) do
    kinds[#kinds + 1] = member.kind
  end
  gang[index] = sheets(PLAY_SCALE * field.scale((lane.back + lane.front) / 2), kinds)
end

---The sheet for an enemy. One whose kind or lane a mod has added was not loaded with the rest.
---@param enemy haddock.Enemy
---@return haddock.Sheet
function art.enemy(enemy)
  local loaded, lane = gang[enemy.lane], tuning.lanes[enemy.lane]
  local y = lane and (lane.back + lane.front) / 2 or enemy.y
  return loaded and loaded[enemy.kind] or sheet(enemy.kind, PLAY_SCALE * field.scale(y))
end

---Draws one frame with its feet at `x, y`.
---@param from haddock.Sheet
---@param frame integer
---@param x number
---@param y number
---@param options? DrawOptions
---@param scale? number
function art.figure(from, frame, x, y, options, scale)
  local size = math.floor(from.size * (scale or 1) + 0.5)
  options = options or {}
  options.src, options.w, options.h = from.frames[frame], from.width and from.width * (scale or 1) or size, size
  -- With no frames to walk through, it hops.
  if from.width then y = y - 5 * (frame % 2) end
  gfx.draw(from.image, x - options.w / 2, y - size * from.feet, options)
end

---Draws a picture with its middle at `x, y`.
---@param name string
---@param x number
---@param y number
---@param options? DrawOptions
---@param scale? number
function art.thing(name, x, y, options, scale)
  local image = art.things[name] or gfx.image(name .. ".svg") -- a treasure that a mod has added
  local width, height = image:size()
  options = options or {}
  options.w, options.h = math.ceil(width * (scale or 1)), math.ceil(height * (scale or 1))
  gfx.draw(image, x - options.w / 2, y - options.h / 2, options)
end

---The frame that a cycle has reached.
---@param first integer
---@param count integer
---@param ticks_each number
---@param ticks? number how long it has run; the game's own clock by default
---@return integer
function art.cycle(first, count, ticks_each, ticks)
  return first + math.floor((ticks or timer.tick()) / ticks_each) % count
end

return art
