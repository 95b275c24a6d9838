-- Reads the objects of a level, and the hero.
local fields = require("config.fields")
local report = require("config.report")
local tree = require("config.tree")
local tuning = require("tuning")

local objects = {}

---@class jaag.Picture
---@field filepath? string
---@field width? number
---@field height? number
---@field frames? integer
---@field frame_ms? integer

---@class jaag.Trigger
---@field play_sound? string|true
---@field win? boolean
---@field lose? boolean
---@field destroy? boolean
---@field checkpoint? boolean
---@field points? integer
---@field bounce? number

---An object as its config describes it, with `in_relation` added into `left` and `bottom`.
---@class jaag.Object
---@field id string
---@field order integer of drawing
---@field solid? boolean
---@field left number
---@field bottom number
---@field width number
---@field height number
---@field in_relation? string
---@field color? string
---@field border? { style: string, width: number, color: string }
---@field image? string
---@field tile? { width?: number, height?: number }
---@field frames? integer
---@field frame_ms? integer
---@field text? { value?: string, size?: number, color?: string }
---@field static_position? boolean
---@field parallax? number its share of the scrolling, unless it is solid; 0 if it is fixed on the screen
---@field moves? boolean through the level, as a solid object that is fixed on the screen does
---@field has_gravity? boolean
---@field moveable? boolean
---@field shootable? boolean
---@field patrol? { distance: number, speed: number, vertical?: boolean }
---@field on_intersect? jaag.Trigger

---@class jaag.HeroObject: jaag.Object
---@field lives integer
---@field mirror? boolean
---@field images? table<string, jaag.Picture>

local BORDER_STYLES = { solid = true, dashed = true, dotted = true, double = true, none = true, hidden = true }
local BORDERS_DRAWN_SOLID = { groove = true, ridge = true, inset = true, outset = true }
local BORDER_WIDTHS = { thin = 1, medium = 3, thick = 5 }

---CSS's shorthand: a style, a width and a colour in any order.
---@type jaag.Reader
local function read_border(value, node, key, reading)
  local text = fields.text(value, node, key, reading)
  if not text then return nil end
  local style, width, color = "none", BORDER_WIDTHS.medium, {}
  local inside_parentheses = false
  for word in text:lower():gmatch("[^%s;]+") do
    local pixels = not inside_parentheses and (BORDER_WIDTHS[word] or fields.to_number(word))
    if pixels then
      width = fields.size(pixels, node, key, reading)
    elseif BORDER_STYLES[word] or BORDERS_DRAWN_SOLID[word] then
      style = BORDER_STYLES[word] and word or "solid"
    else
      color[#color + 1] = word
      inside_parentheses = (inside_parentheses or word:find("(", 1, true) ~= nil) and not word:find(")", 1, true)
    end
  end
  if style == "none" or style == "hidden" or width == 0 then return nil end
  local name = fields.color(#color > 0 and table.concat(color, " ") or "black", node, key, reading)
  return name and { style = style, width = width, color = name }
end

local read_patrol = fields.map({
  distance = fields.number(-tuning.most_mover_pixels, tuning.most_mover_pixels),
  speed = fields.number(0, tuning.most_step_pixels),
  vertical = fields.boolean,
})
local read_text = fields.map({ value = fields.text, size = fields.number(4, 400), color = fields.color })
local tile_side = fields.number(4, tuning.most_coordinate_pixels)
local frame_count = fields.whole(1, 64)

---@type jaag.Schema
local OBJECT = {
  left = fields.coordinate,
  bottom = fields.coordinate,
  width = fields.size,
  height = fields.size,
  in_relation = fields.text,
  color = fields.color,
  border = read_border,
  image = fields.image,
  tile = fields.map({ width = tile_side, height = tile_side }),
  frames = frame_count,
  frame_ms = fields.interval,
  static_position = fields.boolean,
  parallax = fields.number(0, 10),
  has_gravity = fields.boolean,
  moveable = fields.boolean,
  movable = "moveable",
  shootable = fields.boolean,
  on_intersect = fields.map({
    play_sound = function(value, ...) return value == true or fields.sound(value, ...) end,
    win = fields.boolean,
    lose = fields.boolean,
    destroy = fields.boolean,
    checkpoint = fields.boolean,
    points = fields.whole(0, 1000000),
    bounce = fields.number(0, 10),
  }),
  text = function(value, node, key, reading)
    if tree.is_node(value) then return read_text(value, node, key, reading) end
    return { value = fields.text(value, node, key, reading) }
  end,
  patrol = function(...)
    local patrol = read_patrol(...)
    return patrol and fields.merged(tuning.defaults.patrol, patrol)
  end,
  -- `getConfig` gives these, and older configs have them written in. The engine alone decides them.
  jumping = function() end,
  falling = function() end,
  -- Existing configs carry an empty one of these on some objects.
  objects = function(value, node, key, reading)
    if tree.is_node(value) and #value == 0 then return nil end
    report.warn(reading.warnings, node, key, "objects do not nest; list these in the level, with in_relation")
  end,
}

local read_picture_map = fields.map({
  filepath = fields.image,
  width = fields.size,
  height = fields.size,
  frames = frame_count,
  frame_ms = fields.interval,
})

---@type jaag.Reader
local function read_picture(value, ...)
  if type(value) == "string" then return { filepath = fields.image(value, ...) } end
  return read_picture_map(value, ...)
end

local hero_side = fields.number(1, tuning.most_step_pixels)
local HERO = fields.merged(OBJECT, {
  width = hero_side,
  height = hero_side,
  mirror = fields.boolean,
  lives = fields.whole(-1, 1000000),
  images = fields.map({
    still = read_picture,
    left = read_picture,
    right = read_picture,
    jump = read_picture,
    duck = read_picture,
    jet = read_picture,
    glide = read_picture,
  }),
})

---The keys that say where the hero starts, which a level may give for itself.
objects.HERO_START = { left = fields.coordinate, bottom = fields.coordinate, in_relation = fields.text }

---@param node jaag.Node
---@param reading jaag.Reading
---@return jaag.HeroObject
function objects.read_hero(node, reading)
  local hero = fields.merged(tuning.defaults.hero, { id = "hero", left = 0, bottom = 0, has_gravity = true })
  return fields.read(node, HERO, reading, hero)
end

---Adds the place of the object that `in_relation` names.
---@param object { left: number, bottom: number, in_relation?: string }
---@param node jaag.Node
---@param level jaag.Level with the objects read so far
function objects.relate(object, node, level)
  local id = object.in_relation
  if not id then return end
  local other = level.by_id[id]
  if not other then
    local message = ("no object %s is listed earlier in level %s"):format(report.quote(id), report.quote(level.id))
    local hint = id == "hero" and "; the hero counts as last" or report.hint(id, report.names(level.by_id))
    report.fail(node, "in_relation", message .. hint)
  end
  object.left, object.bottom = object.left + other.left, object.bottom + other.bottom
end

---@param node jaag.Node
---@param solid boolean
---@param reading jaag.Reading
---@return jaag.Object
local function read_object(node, solid, reading)
  local object = fields.read(node, OBJECT, reading, { id = node.name, left = 0, bottom = 0, width = 0, height = 0 })
  if solid then
    object.solid = object.width > 0 and object.height > 0
    if object.parallax then report.warn(reading.warnings, node, "parallax", "ignored, as it is for backgrounds") end
    object.parallax = nil
  elseif object.patrol then
    report.warn(reading.warnings, node, "patrol", "ignored, as it is for the arena")
  end
  if not object.solid then
    object.has_gravity, object.moveable, object.patrol = nil, nil, nil
    if object.static_position then object.parallax = 0 end
  elseif object.has_gravity or object.moveable or object.patrol or object.static_position then
    object.moves = true
    if math.max(object.width, object.height) > tuning.most_mover_pixels then
      report.fail(node, nil, ("an object that moves may be at most %d pixels a side"):format(tuning.most_mover_pixels))
    end
  end
  return object
end

---Fails if a map of ids gave one twice.
---@param node jaag.Node
---@param what string
function objects.refuse_repeats(node, what)
  if not node.repeated then return end
  local message = ("another %s already has this id; rename one of them"):format(what)
  error({ node = node, key = node.repeated.key, offset = node.repeated.offset, message = message }, 0)
end

local LAYERS = { background = fields.node, arena = fields.node }

---Reads `levels.ID.objects` into `level.objects`, in drawing order, and `level.by_id`.
---@param node jaag.Node
---@param level jaag.Level
---@param reading jaag.Reading
function objects.read_layers(node, level, reading)
  local layers = fields.read(node, LAYERS, reading)
  local lists = { background = level.objects, arena = {} }
  for _, name in ipairs(tree.keys(node)) do
    local layer, list = layers[name], lists[name]
    if layer then objects.refuse_repeats(layer, "object in this level") end
    for _, id in ipairs(layer and tree.keys(layer) or {}) do
      if level.by_id[id] or id == "hero" then
        local owner = id == "hero" and "the hero" or "another object in this level"
        report.fail(layer, id, owner .. " already has this id; rename one of them")
      end
      local value = layer.values[id]
      if value ~= tree.NULL then
        local object = read_object(fields.node(value, layer, id, reading), name == "arena", reading)
        objects.relate(object, value, level)
        level.by_id[id], list[#list + 1] = object, object
      end
    end
  end
  table.move(lists.arena, 1, #lists.arena, #level.objects + 1, level.objects)
  for order, object in ipairs(level.objects) do
    object.order = order
  end
end

return objects
