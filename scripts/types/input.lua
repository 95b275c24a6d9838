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
---After `mouse:` comes `left`, `right`, `middle`, `back`, `forward`, `wheel_up` or `wheel_down`.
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

---Whether a control went down in this tick. Keys do not repeat.
---@param control Control
---@param player? integer
---@return boolean
function input.pressed(control, player) end

---Whether a control came up in this tick. A tap within one tick is pressed, held and released at once.
---@param control Control
---@param player? integer
---@return boolean
function input.released(control, player) end

---A stick's position from -1 to 1, right and down positive, or a trigger's from 0 to 1. It is exactly 0 at rest.
---Without `player`, the one that is pushed furthest.
---@param name Axis
---@param player? integer
---@return number
function input.axis(name, player) end

---The pointer's position in the game's pixels. It is off the screen when the pointer is over the bars around it.
---@return integer x
---@return integer y
function input.mouse() end

---The text typed in this tick, as UTF-8 in the player's own layout; usually `""`.
---@return string
function input.typed() end

---Shakes a player's pad, or every pad, at a strength from 0 to 1.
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
