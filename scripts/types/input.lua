---@meta

---An action's name, or a raw control.
---
---The default actions are `left`, `right`, `up`, `down` (arrows, d-pad, left stick), `confirm` (Space, Enter, south)
---and `cancel` (Backspace, east). `[actions]` in game.toml and `input.bind` add to them.
---
---Keys are named by their place on a US keyboard, whatever the layout. After `key:` comes `a` to `z`, `0` to `9`,
---`f1` to `f12`, `left`, `right`, `up`, `down`, `space`, `enter`, `escape`, `tab`, `backspace`, `delete`, `insert`,
---`home`, `end`, `page_up`, `page_down`, `left_shift`, `right_shift`, `left_ctrl`, `right_ctrl`, `left_alt`,
---`right_alt`, `left_meta`, `right_meta`, `minus`, `equals`, `left_bracket`, `right_bracket`, `backslash`,
---`semicolon`, `quote`, `backquote`, `comma`, `period`, `slash`, `intl_backslash`, `caps_lock`, `num_lock`,
---`scroll_lock`, `print_screen`, `pause`, `menu`, `numpad_0` to `numpad_9`, `numpad_add`, `numpad_subtract`,
---`numpad_multiply`, `numpad_divide`, `numpad_decimal` or `numpad_enter`.
---
---After `mouse:` comes `left`, `right`, `middle`, `back`, `forward`, `wheel_up`, `wheel_down`, `wheel_left` or
---`wheel_right`.
---
---After `pad:` comes `south`, `east`, `west`, `north`, the d-pad's `left`, `right`, `up` or `down`, `left_shoulder`,
---`right_shoulder`, `left_trigger`, `right_trigger`, `select`, `start`, `guide`, `left_stick` or `right_stick` (pressed
---in), or a stick's direction: `left_stick_left`, `left_stick_right`, `left_stick_up`, `left_stick_down`, and the same
---for `right_stick`.
---@alias Control string

---@alias Axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"

---The keyboard, the mouse and up to four pads, latched once a tick. Where `player` (1 to 4) is left out, any player
---counts. The keyboard and mouse are player 1's; `[player2.actions]` in game.toml gives keys to another.
input = {}

---Whether a control is down. A tap within one tick is held for that tick.
---@param control Control
---@param player? integer
---@return boolean
function input.held(control, player) end

---Whether a control went down in this tick. A held key does not repeat here.
---@param control Control
---@param player? integer
---@return boolean
function input.pressed(control, player) end

---Whether a control came up in this tick. A tap within one tick is pressed, held and released at once.
---@param control Control
---@param player? integer
---@return boolean
function input.released(control, player) end

---Whether a control went down in this tick, or repeats as a held key does: after 0.4 s, and then 20 times a second.
---@param control Control
---@param player? integer
---@return boolean
function input.repeated(control, player) end

---What to call a control on screen: `"Space"`, `"←"`, `"Left click"`, or for a pad `"A"`, `"RB"`, `"D-pad ←"`.
---
---An action is named by its first control on the device that the player last used, after any rebinding. If it has none
---there, it is named by its first on another, and with none at all it is `""`. The keyboard and the mouse count as one
---device. Without `player`, it is for whoever pressed something last.
---@param control Control
---@param player? integer
---@return string
function input.hint(control, player) end

---A stick's position from -1 to 1, right and down positive, or a trigger's from 0 to 1. It is exactly 0 at rest.
---Without `player`, the one that is pushed furthest.
---@param name Axis
---@param player? integer
---@return number
function input.axis(name, player) end

---The pointer's position in the game's pixels. It is off the screen when the pointer is over the bars around it.
---On a touch screen, the first finger is the pointer and its left button.
---@return integer x
---@return integer y
function input.mouse() end

---Whether the player moved the pointer in this tick. Finding it over the window at the start, or elsewhere after a
---pause, is no move.
---@return boolean
function input.mouse_moved() end

---The notches that the wheel turned in this tick, right and up positive.
---@return integer x
---@return integer y
function input.wheel() end

---Shows or hides the system's pointer if `visible` is given, and returns whether it is shown. It always shows over the
---pause menu and the window's other screens.
---@param visible? boolean
---@return boolean
function input.cursor(visible) end

---Until the next tick, Esc comes to the game as `key:escape` and does not open the pause menu. Call it from `_update`
---in each tick while something is open that Esc should close, as `lib.dialog` does.
function input.capture_escape() end

---The text typed in this tick, as UTF-8 in the player's own layout; usually `""`.
---@return string
function input.typed() end

---Shakes a player's pad, or every pad, at a strength from 0 to 1. The time goes in steps of 0.05 s from 0.1 s, and 0
---stops it.
---@param strength number
---@param seconds number
---@param player? integer
function input.rumble(strength, seconds, player) end

---How many players have a pad. A pad joins at its first button press.
---@return integer
function input.pads() end

---Makes an action or replaces its raw controls, as `[actions]` does, or with `player` as `[player2.actions]` does.
---What the player chose in the pause menu still comes first.
---@param action string
---@param controls string|string[]
---@param player? integer
function input.bind(action, controls, player) end

---Keeps what the player rebinds from now on apart, under this name and these mods. It is for a game that plays other
---games, each with controls of its own. With no name, the game's usual rebinding comes back.
---@param name? string
function input.profile(name) end
