---@meta

---A game that the launcher can offer.
---@class LauncherGame
---@field name string What `hotcart run` calls it.
---@field title string
---@field description string
---@field picture? Image
---@field problem? string Why it is unlikely to start, such as a mistake in its game.toml.

---Lists and starts games. Only the launcher is given this table; in any other game it is nil.
launcher = {}

---The games in the present folder and those built in.
---@return LauncherGame[]
function launcher.games() end

---Leaves the launcher for a game, at the end of this tick. Quitting that game comes back.
---@param name string
function launcher.start(name) end
