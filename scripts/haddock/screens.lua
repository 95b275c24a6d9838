-- The screens by name, so that two of them can lead to each other without requiring each other.
local scenes = require("lib.scenes")

local screens = {}

---Filled in by main.lua.
---@type table<string, table>
screens.all = {}

---@param name string
---@param ... any passed to the screen's `enter`
function screens.show(name, ...) scenes.switch(screens.all[name], ...) end

---A button's `on_press` that leads to a screen.
---@param name string
---@return fun()
function screens.link(name)
  return function() screens.show(name) end
end

return screens
