-- The look of a comic album: paper, panels, captions, speech balloons, lettering and buttons.
local art = require("view.art")
local names = require("names")
local sounds = require("sounds")

local comic = {}

local INK, PAPER, YELLOW, RED, WHITE = 0x1d1a22, 0xfbf1d8, 0xffdf5e, 0xc9333a, 0xffffff
comic.INK, comic.PAPER, comic.YELLOW, comic.WHITE = INK, PAPER, YELLOW, WHITE

local BORDER = 3
-- Lettering is outlined by stamping it in ink at each of these offsets: x, y, x, y...
local THIN_OUTLINE = { -2, 0, 2, 0, -1, -2, 1, -2, -1, 2, 1, 2 }
local THICK_OUTLINE = { -3, -1, -2, -2, -1, -3, 1, -3, 2, -2, 3, -1, 3, 1, 2, 3, 1, 4, -1, 4, -2, 3, -3, 1 }

---Replaces each `{key}` with its entry in names.lua, or in `values`.
---@param text string
---@param values? table<string, string|number>
---@return string
function comic.fill(text, values)
  return (text:gsub("{([%w_]+)}", function(key) return names[key] or values and values[key] end))
end

---Plain text in ink.
---@param text string
---@param x number
---@param y number
---@param size number
---@param options? TextOptions
function comic.text(text, x, y, size, options)
  options = options or {}
  options.size = size
  gfx.text(comic.fill(text), x, y, INK, options)
end

---Bold lettering with an outline, centred on `x`.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color Color
function comic.shout(text, x, y, size, color)
  local style, outline = { size = size, font = "bold", align = "center" }, size > 40 and THICK_OUTLINE or THIN_OUTLINE
  for index = 1, #outline, 2 do
    gfx.text(text, x + outline[index], y + outline[index + 1], INK, style)
  end
  gfx.text(text, x, y, color, style)
end

---A filled box with an inked border.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color Color
---@param radius? number
function comic.box(x, y, w, h, color, radius)
  gfx.rect_fill(x, y, w, h, INK, radius)
  gfx.rect_fill(x + BORDER, y + BORDER, w - 2 * BORDER, h - 2 * BORDER, color, radius and math.max(0, radius - BORDER))
end

---A sheet of paper on a tartan cloth, with a heading.
---@param heading string
function comic.page(heading)
  local width, height = gfx.size()
  for y = 0, height - 1, 160 do
    for x = 0, width - 1, 160 do
      gfx.draw(art.things.tartan, x, y)
    end
  end
  comic.box(28, 18, width - 56, height - 36, PAPER)
  comic.shout(heading, width / 2, 30, 54, RED)
end

---A framed view of the grounds from `from_x, from_y`. `contents` draws in it, counting from its top left.
---@param box Box
---@param from_x number
---@param from_y number
---@param contents fun()
function comic.panel(box, from_x, from_y, contents)
  gfx.push()
  gfx.clip(box.x, box.y, box.w, box.h)
  gfx.translate(box.x, box.y)
  gfx.draw(art.things.grounds, -from_x, -from_y)
  contents()
  gfx.pop()
  gfx.rect(box.x, box.y, box.w, box.h, INK, 0, BORDER)
end

---The narrator's yellow box, as high as its text needs.
---@param text string
---@param x number
---@param y number
---@param width number
function comic.caption(text, x, y, width)
  local _, height = gfx.measure(comic.fill(text), { size = 18, width = width - 24 })
  comic.box(x, y, width, height + 20, YELLOW)
  comic.text(text, x + 12, y + 10, 18, { width = width - 24 })
end

---A speech balloon whose tail points down at `x, y`.
---@param text string
---@param x number
---@param y number
---@param shift? number how far to the right of the tail its middle is
---@return Box covered
function comic.balloon(text, x, y, shift)
  local style = { size = 17, font = "bold", align = "center" }
  local width, height = gfx.measure(comic.fill(text), style)
  width, height = width + 26, height + 16
  local left = math.max(6, math.min(gfx.size() - 6 - width, x + (shift or 0) - width / 2))
  local bottom = y - 14
  comic.box(left, bottom - height, width, height, WHITE, 11)
  gfx.polygon_fill({ x - 7, bottom - 1, x + 13, bottom - 1, x - 3, y + 3 }, INK)
  gfx.polygon_fill({ x - 4, bottom - 4, x + 11, bottom - 4, x - 1, y - 4 }, WHITE)
  gfx.text(comic.fill(text), left + width / 2, bottom - height + 8, INK, style)
  return { x = left, y = bottom - height, w = width, h = height }
end

---A button's raised face. Focus is shown by a thick ring as well as by colour.
---@param button Box
---@param look lib.Look
---@param color Color
---@return number sink how far its contents have been pushed in
function comic.button_face(button, look, color)
  local sink = math.floor(4 * look.press)
  local x, y, w, h = button.x, button.y, button.w, button.h
  if look.focused then gfx.rect(x - 8, y - 8, w + 16, h + 16, RED, 18, 5) end
  gfx.rect_fill(x, y + 4, w, h - 4, INK, 11)
  comic.box(x, y + sink, w, h - 4, color, 11)
  return sink
end

---@type lib.Theme
comic.theme = {
  move_sound = sounds.focus,
  press_sound = sounds.press,
  draw_button = function(button, look)
    local sink = comic.button_face(button, look, look.focused and YELLOW or WHITE)
    local style = { font = "bold", align = "center" }
    comic.text(look.label, button.x + button.w / 2, button.y + sink + button.h / 2 - 16, 24, style)
  end,
}

---The main button of a page, at the foot on the right.
---@param label string
---@param on_press fun()
---@return lib.Button
function comic.next_button(label, on_press)
  return { label = label, on_press = on_press, x = 956, y = 626, w = 264, h = 56 }
end

---The lesser button of a page, at the foot on the left.
---@param label string
---@param on_press fun()
---@param shortcut? string
---@return lib.Button
function comic.side_button(label, on_press, shortcut)
  return { label = label, on_press = on_press, shortcut = shortcut, x = 60, y = 626, w = 264, h = 56 }
end

return comic
