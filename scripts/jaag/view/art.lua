-- Gets a level ready to draw: its pictures at the sizes shown, and an index of what each camera position can see.
local grid = require("rules.grid")
local tuning = require("tuning")

local art = {}

---@class jaag.Sprite
---@field image? Image none for a placeholder
---@field frames integer side by side in `image`
---@field frame_ms integer
---@field frame_width number in `image`
---@field frame_height number

---@class jaag.Art
---@field sprites table<table, jaag.Sprite> by the object, hero's picture or gun that shows them
---@field scenery jaag.Grid the objects that never move, by the range of camera positions from which they are seen
---@field points_sprite? jaag.Sprite
---@field points_in_game integer

-- Past these, a picture is stretched as it is drawn, which is slower but takes no more memory.
local MOST_SIDE_PIXELS, MOST_SIZED_PIXELS, MOST_SIZES = 4096, 32e6, 400
local ANYWHERE = 1e12
local POINTS_ICON_PIXELS = 28

---A function that loads sprites, sharing those that are alike.
---@param media jaag.Media
---@return fun(name: string, width: number, height: number, look: { frames?: integer, frame_ms?: integer }): jaag.Sprite
local function sprite_loader(media)
  local made, pixels, sizes = {}, 0, 0
  return function(name, width, height, look)
    local frames, frame_ms = look.frames or 1, look.frame_ms or tuning.defaults.frame_ms
    width = math.max(1, math.min(math.floor(width + 0.5), MOST_SIDE_PIXELS // frames))
    height = math.max(1, math.min(math.floor(height + 0.5), MOST_SIDE_PIXELS))
    local key = ("%d %d %d %d "):format(width, height, frames, frame_ms) .. name
    if made[key] then return made[key] end
    local sprite, path = { frames = frames, frame_ms = frame_ms }, media.image[name]
    if path then
      pixels, sizes = pixels + width * frames * height, sizes + 1
      local size = pixels <= MOST_SIZED_PIXELS and sizes <= MOST_SIZES and { width = width * frames, height = height }
        or nil
      local loaded, image = pcall(gfx.image, path, size)
      sprite.image = loaded and image or gfx.image(path)
      local sheet_width, sheet_height = sprite.image:size()
      sprite.frame_width, sprite.frame_height = math.max(1, sheet_width // frames), sheet_height
    end
    made[key] = sprite
    return sprite
  end
end

---@param object jaag.Object
---@return boolean
local function is_scenery(object)
  local shows = object.color or object.image or object.border or object.text
  local on_screen = object.bottom <= tuning.screen_height and object.bottom + object.height >= 0
  return shows ~= nil and on_screen and not object.moves
end

---@param object jaag.Object
---@return jaag.Edges
local function seen_from(object)
  local scroll = object.parallax or 1
  if scroll < 1e-6 then return { left = -ANYWHERE, right = ANYWHERE, bottom = 0, top = 0 } end
  -- Text with no width to wrap in reaches beyond its box.
  local reach = object.text and tuning.screen_width or 1
  local left, right = object.left - tuning.screen_width - reach, object.left + object.width + reach
  return { left = left / scroll, right = right / scroll, bottom = 0, top = 0 }
end

---@param design jaag.Design
---@return integer
local function count_points(design)
  local points = 0
  for number = design.first.number, #design.levels do
    for _, object in ipairs(design.levels[number].objects) do
      points = points + (object.solid and object.on_intersect and object.on_intersect.points or 0)
    end
  end
  return points
end

---@param level jaag.Level
---@param design jaag.Design
---@param media jaag.Media
---@return jaag.Art
function art.prepare(level, design, media)
  local load, sprites, scenery = sprite_loader(media), {}, grid.new()
  local hero, gun = design.hero, level.movement.shoot
  if hero.image then sprites[hero] = load(hero.image, hero.width, hero.height, hero) end
  for _, picture in pairs(hero.images or {}) do
    local width, height = picture.width or hero.width, picture.height or hero.height
    if picture.filepath then sprites[picture] = load(picture.filepath, width, height, picture) end
  end
  if gun.image then sprites[gun] = load(gun.image, gun.width, gun.height, {}) end
  for _, object in ipairs(level.objects) do
    if object.image then
      local tile = object.tile or object
      sprites[object] = load(object.image, tile.width or object.width, tile.height or object.height, object)
    end
    if is_scenery(object) then grid.add(scenery, object, seen_from(object)) end
  end
  local icon = design.points_image and load(design.points_image, POINTS_ICON_PIXELS, POINTS_ICON_PIXELS, {})
  return { sprites = sprites, scenery = scenery, points_sprite = icon, points_in_game = count_points(design) }
end

return art
