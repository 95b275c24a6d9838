-- A browser's key codes and standard gamepad indices, in the host's names.
local codes = {}

-- stylua: ignore
---@type table<integer, string>
codes.KEYS = {
  [8] = "backspace", [9] = "tab", [13] = "enter", [16] = "left_shift", [17] = "left_ctrl", [18] = "left_alt",
  [19] = "pause", [20] = "caps_lock", [32] = "space", [33] = "page_up", [34] = "page_down", [35] = "end",
  [36] = "home", [37] = "left", [38] = "up", [39] = "right", [40] = "down", [44] = "print_screen", [45] = "insert",
  [46] = "delete", [59] = "semicolon", [61] = "equals", [91] = "left_meta", [92] = "right_meta", [93] = "menu",
  [106] = "numpad_multiply", [107] = "numpad_add", [109] = "numpad_subtract", [110] = "numpad_decimal",
  [111] = "numpad_divide", [115] = "f4", [121] = "f10", [123] = "f12", [144] = "num_lock", [145] = "scroll_lock",
  [173] = "minus", [186] = "semicolon", [187] = "equals", [188] = "comma", [189] = "minus", [190] = "period",
  [191] = "slash", [192] = "backquote", [219] = "left_bracket", [220] = "backslash", [221] = "right_bracket",
  [222] = "quote", [224] = "left_meta", [226] = "intl_backslash",
}
for digit = 0, 9 do
  codes.KEYS[48 + digit], codes.KEYS[96 + digit] = tostring(digit), "numpad_" .. digit
end
for code = 65, 90 do
  codes.KEYS[code] = string.char(code):lower()
end

-- stylua: ignore
---@type table<integer, string>
codes.BUTTONS = {
  [0] = "south", "east", "west", "north", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger",
  "select", [10] = "left_stick", [11] = "right_stick", [12] = "up", [13] = "down", [14] = "left", [15] = "right",
  [16] = "guide",
}

---Why a game cannot have these.
codes.RESERVED_KEYS = { [27] = "is Esc, which pauses" }
for _, number in ipairs({ 1, 2, 3, 5, 6, 7, 8, 9, 11 }) do
  codes.RESERVED_KEYS[111 + number] = ("is F%d, which hotcart uses"):format(number)
end
codes.RESERVED_BUTTONS = { [9] = "is Start, which pauses" }

---For an action whose config gives no button.
codes.DEFAULT_BUTTONS = {
  left = { "left" },
  right = { "right" },
  jump = { "south", "up" },
  duck = { "down" },
  jet = { "north", "right_trigger", "right_shoulder" },
  shoot = { "west", "east" },
}

return codes
