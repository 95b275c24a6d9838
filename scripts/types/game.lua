---@meta

--- The run itself.
game = {}

--- The value of `--set KEY=VALUE`, converted to the type of `default`, or `default` if it was not set. A boolean is
--- `true`, `yes`, `on` or `1`, or their opposites.
---@generic T: string|number|boolean|nil
---@param key string
---@param default? T
---@return T
function game.option(key, default) end

--- The mods that are running, in order, each as it was named after `--mod`.
---@return string[]
function game.mods() end

--- Starts the game again from nothing once this tick ends, with the files that are running. The save is kept.
function game.restart() end

--- Opens the pause menu once this tick ends, as Esc does. In a replay or a run with `--ticks`, it does nothing.
function game.pause() end

--- Ends the game once this tick ends.
function game.quit() end
