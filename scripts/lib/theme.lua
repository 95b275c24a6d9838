-- The look of menus and dialogs. A game passes its own table as `theme`; what it leaves out comes from here.

---How a button stands at this moment, for whatever draws it.
---@class lib.Look
---@field label string the button's label, or ""
---@field focused boolean under the mouse, or chosen with the arrows
---@field enabled boolean
---@field selected boolean
---@field press number 1 on the tick of a press, fading to 0
---@field well? Box the part of a toggle, slider or text field that shows its value
---@field share? number how far along a slider is, from 0 to 1
---@field caret? integer while a text field is being edited, the bytes before its caret
---@field theme lib.Theme the menu's theme with the defaults filled in

---@class lib.Theme
---@field compact? boolean thin edges and the pixel font; by default, on a screen up to 240 pixels high
---@field font? Font|"sans"|"bold"|"mono"|"pixel" of labels and titles
---@field text_font? Font|"sans"|"bold"|"mono"|"pixel" of a dialog's text
---@field text_size? number
---@field title_size? number of a dialog's title
---@field radius? number of corners
---@field button? Color a button's face
---@field button_focused? Color
---@field button_edge? Color the raised edge below the face
---@field button_text? Color
---@field ring? Color around the focused button
---@field panel? Color a dialog's background
---@field panel_edge? Color
---@field panel_text? Color
---@field shade? Color laid over the game behind a dialog
---@field move_sound? Sound played when the focus moves
---@field press_sound? Sound played when a button is pressed
---@field draw_button? fun(button: lib.Button, look: lib.Look)
---@field draw_toggle? fun(toggle: lib.Toggle, look: lib.Look)
---@field draw_slider? fun(slider: lib.Slider, look: lib.Look)
---@field draw_text_field? fun(field: lib.TextField, look: lib.Look)
---@field draw_panel? fun(box: Box, theme: lib.Theme)

---@type lib.Theme
local theme = {
  font = "bold",
  text_size = 14,
  title_size = 22,
  radius = 8,
  button = 0x3d4f8f,
  button_focused = 0x5069c4,
  button_edge = 0x222c55,
  button_text = 0xffffff,
  ring = 0xffffff,
  panel = 0x1b2140,
  panel_edge = 0x5069c4,
  panel_text = 0xf0f2ff,
  shade = gfx.rgba(0, 0, 0, 160),
}

local DISABLED_FACE, DISABLED_EDGE, DISABLED_TEXT = 0x77777f, 0x55555c, 0xc4c4ca
local PLACEHOLDER_TEXT = 0x9a9aa8

---The height of the raised edge below a button's face.
---@param own lib.Theme
---@return integer
local function edge_pixels(own) return own.compact and 2 or 4 end

---A raised key that sinks when pressed, and stays down with a tick mark while selected.
function theme.draw_button(button, look)
  local own = look.theme
  local x, y, w, h = button.x, button.y, button.w, button.h
  local radius, depth, ring = own.radius or 0, edge_pixels(own), own.compact and 1 or 2
  local face, edge, ink = look.focused and own.button_focused or own.button, own.button_edge, own.button_text
  if not look.enabled then
    face, edge, ink = DISABLED_FACE, DISABLED_EDGE, DISABLED_TEXT
  end
  ---@cast face -nil
  ---@cast edge -nil
  ---@cast ink -nil
  local sink = math.floor((depth - 1) * (look.selected and 1 or look.press) + 0.5)
  if look.focused then
    local outer_radius = own.compact and radius == 0 and 0 or radius + ring
    gfx.rect_fill(x - ring, y + sink - ring, w + 2 * ring, h - sink + 2 * ring, own.ring or ink, outer_radius)
  end
  gfx.rect_fill(x, y + sink, w, h - sink, edge, radius)
  gfx.rect_fill(x, y + sink, w, h - depth, face, radius)
  local label = look.selected and "✓ " .. look.label or look.label
  local style = { size = own.text_size, font = own.font, align = "center" }
  local _, text_height = gfx.measure(label, style)
  gfx.text(label, x + w / 2, y + sink + (h - depth - text_height) / 2, ink, style)
end

---Draws a blank button with a label at its left, on which a value can be shown.
---@param button lib.Button
---@param look lib.Look
---@return Box well
---@return Color ink
---@return Color shadow
---@return number text_y
---@return table style
local function draw_row(button, look)
  local own, well = look.theme, look.well --[[@as Box]]
  own.draw_button(
    button,
    { label = "", focused = look.focused, enabled = look.enabled, selected = false, press = 0, theme = own }
  )
  local ink = look.enabled and own.button_text or DISABLED_TEXT
  local style = { size = own.text_size, font = own.font }
  local text_y = well.y + (well.h - select(2, gfx.measure("A", style))) / 2
  if look.label ~= "" then gfx.text(look.label, 2 * button.x + button.w - well.x - well.w, text_y, ink, style) end
  return well, ink, look.enabled and own.button_edge or DISABLED_EDGE, text_y, style
end

---A switch whose knob is at the right, on a filled track, while it is on.
function theme.draw_toggle(toggle, look)
  local well, ink, shadow = draw_row(toggle, look)
  local gap = look.theme.compact and 1 or 2
  local height = math.min(well.h, (look.theme.text_size or 0) + gap * 2) // 1
  local x, y, knob = well.x + well.w - 2 * height, well.y + (well.h - height) // 2, height - 2 * gap
  local roundness = look.theme.radius == 0 and 0 or 0.5
  gfx.rect_fill(x, y, 2 * height, height, toggle.value and ink or shadow, height * roundness)
  gfx.rect_fill(
    x + gap + (toggle.value and height or 0),
    y + gap,
    knob,
    knob,
    toggle.value and shadow or ink,
    knob * roundness
  )
end

---A track that is filled as far as its knob.
function theme.draw_slider(slider, look)
  local well, ink, shadow = draw_row(slider, look)
  local half = look.theme.compact and 1 or 2
  local middle, filled = well.y + well.h // 2, math.floor(well.w * (look.share or 0) + 0.5)
  local radius, reach = math.min(look.theme.radius or 0, 2 * half), math.min(well.h // 2, 5 * half)
  gfx.rect_fill(well.x, middle - half, well.w, 2 * half, shadow)
  if filled > 0 then gfx.rect_fill(well.x, middle - half, filled, 2 * half, ink) end
  gfx.rect_fill(well.x + filled - 2 * half, middle - reach, 4 * half, 2 * reach, ink, radius)
end

---Sunken text, which slides left to keep its blinking caret in sight.
function theme.draw_text_field(field, look)
  local well, ink, shadow, text_y, style = draw_row(field, look)
  local margin = look.theme.compact and 2 or 5
  local caret_x = look.caret and gfx.measure(field.value:sub(1, look.caret), style) or 0
  local x = well.x + math.min(margin, well.w - margin - caret_x)
  gfx.rect_fill(well.x, well.y, well.w, well.h, shadow, (look.theme.radius or 0) / 2)
  gfx.push()
  gfx.clip(well.x + 1, well.y, well.w - 2, well.h)
  if field.value ~= "" then
    gfx.text(field.value, x, text_y, ink, style)
  elseif field.placeholder and not look.caret then
    gfx.text(field.placeholder, x, text_y, PLACEHOLDER_TEXT, style)
  end
  if look.caret and timer.tick() % 60 < 40 then
    gfx.rect_fill(x + caret_x, well.y + margin // 2, 1, well.h - margin // 2 * 2, ink)
  end
  gfx.pop()
end

---A rounded card with a border.
function theme.draw_panel(box, own)
  local radius, border = (own.radius or 0) * 1.5, own.compact and 1 or 3
  local outer_radius = own.compact and radius == 0 and 0 or radius + border
  gfx.rect_fill(
    box.x - border,
    box.y - border,
    box.w + 2 * border,
    box.h + 2 * border,
    own.panel_edge or 0,
    outer_radius
  )
  gfx.rect_fill(box.x, box.y, box.w, box.h, own.panel or 0, radius)
end

return theme
