-- Not part of the library's API: the values of toggles, sliders and text fields, and how input changes them.
-- Each kind is the metatable of its buttons, since a button's own fields all belong to the game.
local widgets = {}

---@class lib.Toggle: lib.Button
---@field value? boolean
---@field on_change? fun(value: boolean, toggle: lib.Toggle)

---@class lib.Slider: lib.Button
---@field value? number by default `min`
---@field min? number 0 by default
---@field max? number 1 by default
---@field step? number a tenth of the range by default
---@field on_change? fun(value: number, slider: lib.Slider)

---@class lib.TextField: lib.Button
---@field value? string
---@field placeholder? string shown while it is empty
---@field max_length? integer in characters; 32 by default
---@field on_change? fun(value: string, field: lib.TextField) after each change
---@field on_submit? fun(value: string, field: lib.TextField) when the player ends with Enter or the pad's A

---A text field's state while it is being edited.
---@class lib.Edit
---@field field lib.TextField
---@field original string
---@field caret integer the characters before it

widgets.Toggle = { __name = "toggle" }
widgets.Slider = { __name = "slider" }
widgets.TextField = { __name = "text_field" }

local DEFAULT_MAX_LENGTH = 32
---What a pad can write.
local PAD_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-!?"

---Gives a widget a value, and tells the game if that is news.
---@param widget lib.Button
---@param value any
---@return boolean changed
function widgets.set(widget, value)
  if widget.value == value then return false end
  widget.value = value
  if widget.on_change then widget.on_change(value, widget) end
  return true
end

---The part that shows the value: the right of the face, or all of it where there is no label.
---@param widget lib.Button
---@param theme lib.Theme
---@return Box
function widgets.well(widget, theme)
  local side, top, bottom = 10, 5, 9
  if theme.compact then
    side, top, bottom = 4, 1, 3
  end
  local left = widget.label and widget.label ~= "" and widget.w * 0.45 // 1 or side
  return {
    x = widget.x + left,
    y = widget.y + top,
    w = math.max(widget.w - left - side, 1),
    h = widget.h - top - bottom,
  }
end

---@param slider lib.Slider
---@return number min
---@return number max
---@return number step
local function range(slider)
  local min, max = slider.min or 0, slider.max or 1
  return min, max, slider.step or (max - min) / 10
end

---How far along a slider is, from 0 to 1.
---@param slider lib.Slider
---@return number
function widgets.share(slider)
  local min, max = range(slider)
  return math.max(0, math.min(1, (slider.value - min) / (max - min)))
end

---Puts a slider on the step that is nearest to `share` of the way along, and then `steps` further.
---@param slider lib.Slider
---@param share number
---@param steps integer
---@return boolean changed
function widgets.slide(slider, share, steps)
  local min, max, step = range(slider)
  local value = min + (math.floor(share * (max - min) / step + 0.5) + steps) * step
  -- Three steps of 0.1 should be 0.3, and not 0.30000000000000004.
  value = tonumber(("%.12g"):format(value)) --[[@as number]]
  return widgets.set(slider, math.max(min, math.min(max, value)))
end

---@param text string
---@return string[]
local function characters(text)
  local list = {}
  for character in text:gmatch(utf8.charpattern) do
    list[#list + 1] = character
  end
  return list
end

---@param field lib.TextField
---@return lib.Edit
function widgets.begin_edit(field)
  local caret = #characters(field.value)
  return { field = field, original = field.value, caret = caret }
end

---@param edit lib.Edit
---@return integer
function widgets.bytes_before_caret(edit)
  local letters = characters(edit.field.value)
  return #table.concat(letters, "", 1, math.min(edit.caret, #letters))
end

---@param direction string
---@return boolean
local function pad_pushes(direction)
  return input.repeated("pad:" .. direction) or input.repeated("pad:left_stick_" .. direction)
end

---Applies this tick's typing. It reads raw controls, since a game's actions may be on letters, Space or Backspace.
---@param edit lib.Edit
function widgets.type(edit)
  local letters, most = characters(edit.field.value), edit.field.max_length or DEFAULT_MAX_LENGTH
  local caret = math.min(edit.caret, #letters)
  ---@param letter string
  local function insert(letter)
    if #letters >= most then return end
    caret = caret + 1
    table.insert(letters, caret, letter)
  end

  for _, letter in ipairs(characters((input.typed():gsub("[\0-\31]", "")))) do
    insert(letter)
  end
  if (input.repeated("key:backspace") or input.repeated("pad:west")) and caret > 0 then
    table.remove(letters, caret)
    caret = caret - 1
  end
  if input.repeated("key:delete") and caret < #letters then table.remove(letters, caret + 1) end
  if input.repeated("key:left") or pad_pushes("left") then caret = math.max(caret - 1, 0) end
  if input.repeated("key:right") then caret = math.min(caret + 1, #letters) end
  if input.pressed("key:home") then caret = 0 end
  if input.pressed("key:end") then caret = #letters end

  local turn = (pad_pushes("up") and 1 or 0) - (pad_pushes("down") and 1 or 0)
  if pad_pushes("right") and caret < #letters then
    caret = caret + 1
  elseif pad_pushes("right") or turn ~= 0 and caret == 0 then
    insert("A")
  elseif turn ~= 0 then
    local place = ((PAD_LETTERS:find(letters[caret], 1, true) or 1) - 1 + turn) % #PAD_LETTERS + 1
    letters[caret] = PAD_LETTERS:sub(place, place)
  end
  edit.caret = caret
  widgets.set(edit.field, table.concat(letters))
end

return widgets
