-- A game as a cartridge: its picture for a label, then its title and description.
local style = require("style")

local card = { WIDTH = 364, HEIGHT = 292 }

---What is printed on a cartridge, already cut to fit.
---@class launcher.Label
---@field picture Image
---@field title string
---@field title_style TextOptions
---@field text string
---@field warning boolean

local PICTURE_WIDTH, PICTURE_HEIGHT, MARGIN = 336, 189, 14
local LARGEST_TITLE, SMALLEST_TITLE = 21, 14
local TEXT = { size = 14, width = PICTURE_WIDTH }
local LONGEST_TEXT = 240 -- characters; more than could ever fit

local no_picture = gfx.image("no_picture.svg")
local problem_picture = gfx.image("problem.svg")

---The start of some text, with an ellipsis if there was more.
---@param text string
---@param characters integer
---@return string
function card.shortened(text, characters)
  local cut = utf8.offset(text, characters + 1)
  if not cut or cut > #text then return text end
  return text:sub(1, cut - 1):gsub(" +$", "") .. "…"
end

---As much of some text as fits in a number of lines.
---@param text string
---@param options TextOptions
---@param lines integer
---@return string
local function fitted(text, options, lines)
  text = text:gsub("[ \t\r\n]+", " ")
  local _, room = gfx.measure(("x\n"):rep(lines - 1) .. "x", options)
  for characters = math.min(#text, LONGEST_TEXT), 1, -1 do
    local candidate = card.shortened(text, characters)
    local _, height = gfx.measure(candidate, options)
    if height <= room then return candidate end
  end
  return ""
end

---The game's picture, scaled once to cover the label. Without one it gets a colour of its own, from its name.
---@param entry LauncherGame
---@return Image
local function thumbnail(entry)
  local canvas = gfx.canvas(PICTURE_WIDTH, PICTURE_HEIGHT)
  gfx.push()
  gfx.target(canvas)
  gfx.clear(style.night)
  if entry.picture then
    local w, h = entry.picture:size()
    local scale = math.max(PICTURE_WIDTH / w, PICTURE_HEIGHT / h)
    w, h = math.ceil(w * scale), math.ceil(h * scale)
    gfx.draw(entry.picture, (PICTURE_WIDTH - w) / 2, (PICTURE_HEIGHT - h) / 2, { w = w, h = h })
  elseif entry.problem then
    gfx.draw(problem_picture, 0, 0)
  else
    local hue = 0
    for index = 1, #entry.name do
      hue = (hue * 31 + entry.name:byte(index) * 47) % 360
    end
    gfx.draw(no_picture, 0, 0, { tint = ("hsl(%d 55%% 60%%)"):format(hue) })
  end
  gfx.pop()
  return canvas
end

---A long title is set smaller before it is cut.
---@param title string
---@return TextOptions
local function title_style(title)
  local size = LARGEST_TITLE
  while size > SMALLEST_TITLE and gfx.measure(title, { size = size, font = "bold" }) > PICTURE_WIDTH do
    size = size - 1
  end
  return { size = size, font = "bold", width = PICTURE_WIDTH }
end

---@param entry LauncherGame
---@return launcher.Label
function card.label(entry)
  local text = entry.problem and "Needs mending: " .. entry.problem or entry.description or ""
  local title = entry.title ~= "" and entry.title or entry.name
  local options = title_style(title)
  return {
    picture = thumbnail(entry),
    title = fitted(title, options, 1),
    title_style = options,
    text = fitted(text ~= "" and text or "hotcart run " .. entry.name, TEXT, 3),
    warning = entry.problem ~= nil,
  }
end

---@param button lib.Button with a `printed` label and the `shown_tick` of its page
---@param look lib.Look
function card.draw(button, look)
  local label = button.printed ---@type launcher.Label
  local arriving = math.max(0, 1 - (timer.tick() - button.shown_tick) / 12)
  local x, y = button.x, button.y + 14 * arriving ^ 2 + 4 * look.press
  gfx.rect_fill(x + 30, button.y + card.HEIGHT - 12, card.WIDTH - 60, 18, 0x120e1a, 4)
  for pin = 0, 17 do
    gfx.rect_fill(x + 41 + pin * 16, button.y + card.HEIGHT - 8, 10, 12, look.focused and style.warning or 0x7a6238)
  end
  if look.focused then
    y = y - 4
    gfx.rect_fill(x - 4, y - 4, card.WIDTH + 8, card.HEIGHT + 4, style.flame, 16)
  end
  gfx.rect_fill(x, y, card.WIDTH, card.HEIGHT - 4, look.focused and style.shell_focused or style.shell, 12)
  gfx.draw(label.picture, x + MARGIN, y + 12)
  gfx.text(label.title, x + MARGIN, y + 226 - label.title_style.size, style.text, label.title_style)
  gfx.text(label.text, x + MARGIN, y + 232, label.warning and style.warning or style.quiet, TEXT)
end

return card
