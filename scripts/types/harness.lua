---@meta

---Starts games for specs. Only `*_spec.lua` files have it; a game does not.
harness = {}

---What `g:eval` gives for a game's `data.null`.
---@type lightuserdata
harness.null = nil

---@class harness.Options
---@field seed? integer The seed; 0 by default.
---@field live? boolean Whether saves are taken as the window takes them; false by default.
---@field set? table<string, string|number|boolean> What `game.option` gives, as with `--set`.
---@field mods? string[] Mods' folders, in the order of `--mod`.
---@field save? table What `save.load` gives at first. The save stays in memory.
---@field budget? number The seconds that one callback may take; 2 by default.
---@field time? integer The Unix time at which the game starts, for `os.time` and `os.date`.
---@field utc_offset? integer The seconds by which its time zone is ahead of UTC.
---@field files? table<string, string> Paths and their text, as a top layer. With `main.lua`, it can be the whole game.

---Loads a game and runs its `_init`. Without `game` it is the spec's own, so that a copied game's specs test the copy.
---@param game? string
---@param options? harness.Options
---@return harness.Game
---@overload fun(options: harness.Options): harness.Game
function harness.start(game, options) end

---A game under test. Its errors, and a failed `_invariant`, are raised in the spec.
---@class harness.Game
local g = {}

---Advances by `ticks`, or by one.
---@param ticks? integer
function g:step(ticks) end

---Advances by the nearest whole number of ticks, and at least one.
---@param seconds number
function g:wait(seconds) end

---Advances until an expression in the game, or a function of the spec, gives a true value, and returns that.
---It is tried before the first tick too. Waiting longer than `seconds` (10 by default) is an error.
---@param condition string|fun(g: harness.Game): any
---@param seconds? number
---@return any
function g:wait_for(condition, seconds) end

---Taps a control within one tick, and advances that tick.
---@param control Control
---@param player? integer
function g:press(control, player) end

---Clicks a point or a label within one tick, and advances that tick. A label is text on the screen: an exact match
---first, then the last drawn that contains it.
---@param x number
---@param y number
---@overload fun(self: harness.Game, label: string)
function g:click(x, y) end

---Puts a control down from the next tick on.
---@param control Control
---@param player? integer
function g:hold(control, player) end

---Lets go of a control from the next tick on, or with no arguments of everything.
---@param control? Control
---@param player? integer
function g:release(control, player) end

---Moves the pointer to a point or a label for the next tick.
---@param x number
---@param y number
---@overload fun(self: harness.Game, label: string)
function g:move(x, y) end

---Turns the wheel by whole notches to the right and up, and advances one tick.
---@param x integer
---@param y integer
function g:wheel(x, y) end

---Sets a stick or a trigger from the next tick on. Within 0.15 of 0 is the dead zone, and reads as 0.
---@param name Axis
---@param value number
---@param player? integer
function g:axis(name, value, player) end

---Types text for the next tick's `input.typed`. It presses no keys.
---@param text string
function g:type(text) end

---Queues an input event as a replay spells it, such as `"pad off 2"`.
---@param event string
function g:send(event) end

---Runs an expression or statements in the game, and copies the results out. It sees and sets globals, and those
---file-level locals of `main.lua` or `module`.
---@param code string
---@param module? string
---@return any ...
function g:eval(code, module) end

---The latest tick at which an expression's value changed, or nil if it never has. `file` and `line` are missing if no
---line of the game made the change, as with a tween. The game stays where it is.
---@param expr string
---@param module? string
---@return { tick: integer, file: string?, line: integer?, from: any, to: any }?
function g:when(expr, module) end

---The locals of a frame of the error that has stopped the game, and its upvalues, or nil if it has no such frame.
---@param level? integer 1, the innermost, by default.
---@return table<string, any> locals
---@return table<string, any> upvalues
function g:locals(level) end

---Draws, and says whether `text` is part of some visible text, before wrapping.
---@param text string
---@return boolean
function g:sees(text) end

---Draws, and lists the visible text in the order drawn.
---@return { text: string, x: integer, y: integer, w: integer, h: integer }[]
function g:labels() end

---Draws, and gives a pixel's colour as `0xRRGGBB`.
---@param x number
---@param y number
---@return integer
function g:pixel(x, y) end

---Draws, and compares the screen with `goldens/NAME.png` beside the spec, which `hotcart test --update` writes.
---A difference is an error, and leaves the actual picture and a difference beside the golden one.
---@param name string
---@return true
function g:matches(name) end

---Draws, and raises an error that names the variable and the line if `_draw` changed the game.
function g:draw() end

---Draws, and writes the screen as a PNG.
---@param path string
function g:screenshot(path) end

---The names of the sounds started since the last call.
---@return string[]
function g:heard() end

---The lines printed or warned since the last call.
---@return string[]
function g:output() end

---The rumbles since the last call. `player` is nil for a rumble of every pad.
---@return { strength: number, seconds: number, player: integer? }[]
function g:rumbled() end

---The names of the sounds that are playing now.
---@return string[]
function g:playing() end

---Replaces the first `old` in a file, in memory, and reloads. It is plain text, and an error if it does not occur.
---As in an editor, a file that fails to load keeps its new text, and the game plays on with the old.
---@param path string
---@param old string
---@param new string
---@return boolean reloaded
---@return string? message
function g:edit(path, old, new) end

---Replaces or adds a file, in memory, and reloads. A table of paths and their text saves several files at once.
---@param path string
---@param text string
---@return boolean reloaded
---@return string? message
---@overload fun(self: harness.Game, files: table<string, string>): boolean, string?
function g:write(path, text) end

---The line that the window would show for the last reload that succeeded.
---@return string?
function g:reloaded() end

---Goes back to the end of `tick`, and drops what came after. The controls and the save go back too, and edits stay.
---The game must have been started with `live = true`.
---@param tick integer
function g:rewind(tick) end

---Does what Shift+F5 does: starts again on the present files, and plays the same input up to the present.
---Straight after that, it goes back to the game as it was.
---If the game fails on the way, this raises and changes nothing.
function g:catch_up() end

---The save.
---@return table
function g:saved() end

---Writes the run so far as a replay.
---@param path string
function g:record(path) end

---Requires that `NAME.replay` beside the spec holds this very run, and that it still plays to the same checksums.
---`hotcart test --update` writes it.
---@param name string
---@return true
function g:matches_replay(name) end

---The ticks since the game started or restarted.
---@return integer
function g:tick() end

---Starts the game again from cold, with the same seed and the present files and save, as `game.restart` does.
function g:restart() end

---Whether the game has called `game.quit`. It can still be looked at, but not advanced.
---@return boolean
function g:has_quit() end

---Whether the game has called `game.pause` since the last call. A spec has no pause menu, so play goes on.
---@return boolean
function g:paused() end

---The game that a launcher last asked to start.
---@return string?
function g:launched() end
