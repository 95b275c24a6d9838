-- Every button on the screen: where it is, what it says and what it does.
local cells = require("view.cells")
local controls = require("view.controls")
local dialog = require("lib.dialog")
local face = require("view.face")
local menu = require("lib.menu")
local style = require("view.style")
local toy = require("toy")
local view = require("view")

local ABOUT = "Henry was a memory game of sounds that Tiger Electronics sold in 1996. This one follows the proposal "
  .. "for a Henry simulator, with a face and noises of its own.\n\n"
  .. "•  Start hides a different sound under each button.\n"
  .. "•  Press Henry to hear one of them, as often as you like.\n"
  .. "•  You have one guess at which button makes that sound.\n"
  .. "•  The button plays its own. If they match, it lights up as yours.\n"
  .. "•  Right or wrong, the turn passes. A missed sound comes back later.\n"
  .. "•  Light a whole row, column or diagonal to win.\n"
  .. "•  Once no line is possible it is a draw, or with Tie-break the most cells win.\n\n"
  .. "Listen on every turn. The robot does, and it knows only what it has heard.\n\n"
  .. "Henry is part of hotcart, which is free software under the MIT licence."

local panel = {}

local buttons = menu.new({ theme = style.menu })

local laid_out_count, laid_out_size = 0, 0

---Fills the next place in the menu. The table that is there stays, so it keeps the focus through a new layout.
---@param fields lib.Button
---@return lib.Button
local function add(fields)
  laid_out_count = laid_out_count + 1
  local button = buttons[laid_out_count] or {}
  for key in pairs(button) do
    button[key] = nil
  end
  for key, value in pairs(fields) do
    button[key] = value
  end
  buttons[laid_out_count] = button
  return button
end

---Does something that resets the board, but asks first if that would throw a round away.
---@param label string for the button that goes ahead
---@param change fun()
local function ask_first(label, change)
  if toy.round.phase ~= "playing" then return change() end
  local function go_ahead()
    change()
    panel.follow_board()
  end
  dialog.open({
    title = "Give up this round?",
    buttons = { { label = "Keep playing" }, { label = label, on_press = go_ahead } },
    theme = style.menu,
  })
end

local function add_left_side()
  for row, choice in ipairs({
    { mode = "practice", label = "Practice", shape = "circle" },
    { mode = "friend", label = "Two players", shape = "triangle" },
    { mode = "robot", label = "Versus robot", shape = "square" },
  }) do
    add({
      label = choice.label,
      shape = choice.shape,
      x = 24,
      y = 70 + row * 48,
      w = 212,
      h = 46,
      selected = function() return toy.mode == choice.mode end,
      on_press = function()
        if toy.mode ~= choice.mode then ask_first("Change mode", function() toy.choose_mode(choice.mode) end) end
      end,
      draw = controls.draw_mode,
    })
  end
  add({
    label = function() return "Robot: " .. toy.level.name end,
    x = 24,
    y = 266,
    w = 212,
    h = 42,
    enabled = function() return toy.mode == "robot" end,
    on_press = function() ask_first("Change robot", toy.next_robot) end,
  })
  local function board_label() return "Board: " .. toy.board.name end
  local function next_board() ask_first("Change board", toy.next_board) end
  add({ label = board_label, x = 24, y = 310, w = 212, h = 42, on_press = next_board })
  add({
    label = function() return toy.tie_break and "Tie-break: on" or "Tie-break: off" end,
    x = 24,
    y = 354,
    w = 212,
    h = 42,
    enabled = function() return toy.mode ~= "practice" end,
    on_press = function() ask_first("Change tie-break", toy.toggle_tie_break) end,
  })
end

---@param henry lib.Button
local function add_right_side(henry)
  local width = 212 // #style.schemes
  for column, scheme in ipairs(style.schemes) do
    add({
      scheme = scheme,
      x = 724 + (column - 1) * width,
      y = 226,
      w = width,
      h = 62,
      selected = function() return style.scheme() == scheme end,
      on_press = function()
        toy.choose_scheme(scheme.name)
        view.paint_scenery()
      end,
      draw = controls.draw_scheme,
    })
  end
  local function pictures_label() return toy.pictures and "Pictures: on" or "Pictures: off" end
  add({ label = pictures_label, x = 724, y = 294, w = 212, h = 42, on_press = toy.toggle_pictures })
  local function about() dialog.open({ title = "About Henry", text = ABOUT, width = 680, theme = style.menu }) end
  add({ label = "About", x = 724, y = 344, w = 104, h = 42, on_press = about })
  add({ label = "Pause", x = 832, y = 344, w = 104, h = 42, on_press = function() game.pause() end })

  local START_LABELS = { waiting = "Start", playing = "Reset", won = "Play again", drawn = "Play again" }
  local start = add({
    label = function() return START_LABELS[toy.round.phase] end,
    x = 724,
    y = 400,
    w = 212,
    h = 66,
    silent = true,
    on_press = function()
      if toy.round.phase == "playing" then return ask_first("Give up", toy.start_or_reset) end
      toy.start_or_reset()
      buttons.focus = henry
    end,
    draw = controls.draw_start,
  })
  buttons.focus = buttons.focus or start
end

---@param size integer
local function add_cells(size)
  for index = 1, size * size do
    local button = add(cells.box(index, size) --[[@as lib.Button]])
    button.index, button.silent, button.draw = index, true, cells.draw
    button.on_press = function() toy.press_cell(index) end
  end
end

---Makes the buttons afresh for the present board.
function panel.lay_out()
  laid_out_count = 0
  local henry = add({ label = "HENRY", x = 412, y = 98, w = 136, h = 50, shortcut = "henry", silent = true })
  henry.on_press, henry.draw = toy.press_henry, face.draw_nose
  add_left_side()
  add_right_side(henry)
  laid_out_size = toy.round.size
  add_cells(laid_out_size)
  for index = #buttons, laid_out_count + 1, -1 do
    buttons[index] = nil
  end
end

function panel.follow_board()
  if toy.round.size ~= laid_out_size then panel.lay_out() end
end

function panel.update()
  buttons:update()
  panel.follow_board()
end

function panel.draw() buttons:draw() end

return panel
