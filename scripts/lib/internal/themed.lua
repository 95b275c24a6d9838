-- Not part of the library's API.
local defaults = require("lib.theme")

local SMALL_SCREEN_HEIGHT = 240
local PIXEL_TEXT = { font = "pixel", text_font = "pixel", text_size = 8, title_size = 16 }

---@param own lib.Theme
---@return boolean
local function is_compact(own)
  if own.compact ~= nil then return own.compact end
  return select(2, gfx.size()) <= SMALL_SCREEN_HEIGHT
end

---The pixel font is crisp only at its own sizes, so it does not stand in where a theme has chosen another.
---@param own lib.Theme
---@return boolean
local function has_pixel_text(own)
  if own.font then return own.font == "pixel" end
  return not (own.text_size or own.title_size) and is_compact(own)
end

---A view of a game's theme that falls back on the defaults. Nothing is copied, so an edit to either shows at once.
---@param own? lib.Theme
---@return table
return function(own)
  own = own or {}
  return setmetatable({}, {
    __index = function(_, key)
      local value = own[key]
      if value ~= nil then return value end
      if key == "compact" then return is_compact(own) end
      if key == "radius" and is_compact(own) then return 0 end
      if PIXEL_TEXT[key] and has_pixel_text(own) then return PIXEL_TEXT[key] end
      return defaults[key]
    end,
  })
end
