---Makes a class. Calling it makes an instance, and passes the arguments to its `init`.
---@param parent? table
---@return any
local function class(parent)
  local new = {}
  new.__index = new
  return setmetatable(new, {
    __index = parent,
    __call = function(self, ...)
      local instance = setmetatable({}, self)
      instance:init(...)
      return instance
    end,
  })
end

return class
