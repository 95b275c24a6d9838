-- Not part of the library's API.
local defaults = require("lib.theme")

---A view of a game's theme that falls back on the defaults. Nothing is copied, so an edit to either shows at once.
---@param own? lib.Theme
---@return table
return function(own)
  if not own then return defaults end
  return setmetatable({}, {
    __index = function(_, key)
      local value = own[key]
      if value == nil then return defaults[key] end
      return value
    end,
  })
end
