-- The look of menus and dialogs. A game passes its own table as `theme`; what it leaves out comes from here.

---How a button stands at this moment, for whatever draws it.
---@class lib.Look
---@field label string the button's label, or ""
---@field focused boolean under the mouse, or chosen with the arrows
---@field enabled boolean
---@field selected boolean
---@field press number 1 on the tick of a press, fading to 0
---@field theme lib.Theme the menu's theme with the defaults filled in

---@class lib.Theme
---@field font? Font|"sans"|"bold"|"mono"|"pixel" of labels and titles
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

local EDGE_PIXELS = 4
local DISABLED_FACE, DISABLED_EDGE, DISABLED_TEXT = 0x77777f, 0x55555c, 0xc4c4ca

---A raised key that sinks when pressed, and stays down with a tick mark while selected.
function theme.draw_button(button, look)
  local own = look.theme
  local x, y, w, h = button.x, button.y, button.w, button.h
  local radius = own.radius or 0
  local face, edge, ink = look.focused and own.button_focused or own.button, own.button_edge, own.button_text
  if not look.enabled then
    face, edge, ink = DISABLED_FACE, DISABLED_EDGE, DISABLED_TEXT
  end
  ---@cast face -nil
  ---@cast edge -nil
  ---@cast ink -nil
  local sink = math.floor((EDGE_PIXELS - 1) * (look.selected and 1 or look.press) + 0.5)
  if look.focused then gfx.rect_fill(x - 2, y + sink - 2, w + 4, h - sink + 4, own.ring or ink, radius + 2) end
  gfx.rect_fill(x, y + sink, w, h - sink, edge, radius)
  gfx.rect_fill(x, y + sink, w, h - EDGE_PIXELS, face, radius)
  local label = look.selected and "✓ " .. look.label or look.label
  local style = { size = own.text_size, font = own.font, align = "center" }
  local _, text_height = gfx.measure(label, style)
  gfx.text(label, x + w / 2, y + sink + (h - EDGE_PIXELS - text_height) / 2, ink, style)
end

---A rounded card with a border.
function theme.draw_panel(box, own)
  local radius = (own.radius or 0) * 1.5
  gfx.rect_fill(box.x - 3, box.y - 3, box.w + 6, box.h + 6, own.panel_edge or 0, radius + 3)
  gfx.rect_fill(box.x, box.y, box.w, box.h, own.panel or 0, radius)
end

return theme
