---@meta

---Drawing. Pixels count from the top left. Positions may be fractions, and are floored once they have been
---transformed; radii, line widths and text sizes keep their fractions.
---@class gfx
gfx = {}

---`0xRRGGBB`, any CSS colour (`"tomato"`, `"#ff000080"`, `"hsl(200 80% 50%)"`), or the result of `gfx.rgba`.
---@alias Color integer|string

---How what is drawn combines with what is there. `"alpha"` covers it; `"add"` and `"screen"` lighten it; `"multiply"`
---darkens it; `"erase"` makes it transparent; `"replace"` takes its place, alpha and all.
---@alias BlendMode "alpha"|"add"|"multiply"|"screen"|"erase"|"replace"

---A picture, a sprite or a canvas.
---@class Image
local Image = {}

---The width and height in pixels.
---@return integer width
---@return integer height
function Image:size() end

---The pixel at `x, y`, each part from 0 to 255. Outside the image all four are 0.
---@param x number
---@param y number
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Image:get(x, y) end

---A typeface from `gfx.font`, good for any size.
---@class Font

---@class TextOptions
---@field size? number The em size in pixels, as in CSS, from 1 to 2048; default 16, or 8 for `"pixel"`.
---@field align? "left"|"center"|"right" Where lines sit between `x` and `x + width`, or around `x` with no `width`.
---@field width? number Wraps lines at this many pixels, between words where it can.
---@field font? Font|"sans"|"bold"|"mono"|"pixel" A font from `gfx.font`, or a built-in one; default `"sans"`.

---@class FontOptions
---@field weight? number For a variable font: 400 is regular, which is the default, and 700 is bold.
---@field axes? table<string, number> A variable font's other axes, by their OpenType tags: `{ wdth = 75 }`.
---@field features? table<string, boolean|integer> OpenType features to turn on or off: `{ tnum = true, liga = false }`.

---@class ImageOptions
---@field width? number Given alone, the height keeps the picture's proportions.
---@field height? number Given alone, the width keeps the picture's proportions.

---@class DrawOptions
---@field w? number The width to draw at. Given alone, the height keeps the proportions.
---@field h? number The height to draw at. Given alone, the width keeps the proportions.
---@field src? Box The part of the image to draw, such as one frame of a sheet.
---@field flip_x? boolean Mirrors left and right.
---@field flip_y? boolean Mirrors top and bottom.
---@field angle? number Radians clockwise about the `origin`, or else the centre.
---@field origin? { x: number, y: number } The point of the image, or of its `src`, that lands on the position.
---@field alpha? number Opacity from 0 to 1.
---@field tint? Color Multiplies each pixel, so white changes nothing.
---@field flash? Color|false Fills the image's shape, as strongly as this colour is opaque.
---@field swap? table<Color, Color> Replaces exact colours: `{ [0xff0000] = "blue" }`.
---@field blend? BlendMode The mode for this call alone.

---The size of the screen, as set in `game.toml`.
---@return integer width
---@return integer height
function gfx.size() end

---A colour from its parts, each clamped to 0-255.
---@param r number
---@param g number
---@param b number
---@param a? number Default 255, which is opaque.
---@return integer color
function gfx.rgba(r, g, b, a) end

---`color` with its opacity multiplied by `alpha`, from 0 to 1.
---@param color Color
---@param alpha number
---@return integer color
function gfx.fade(color, alpha) end

---The colour `amount` of the way from `from` (0) to `to` (1).
---@param from Color
---@param to Color
---@param amount number
---@return integer color
function gfx.mix(from, to, amount) end

---Replaces everything inside the clip with `color`, without blending.
---@param color? Color Default transparent, which is black on the screen.
function gfx.clear(color) end

---Draws one pixel.
---@param x number
---@param y number
---@param color Color
function gfx.pixel(x, y, color) end

---Draws a line that covers both end pixels. One wider than a pixel has round ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color Color
---@param width? number Default 1.
function gfx.line(x1, y1, x2, y2, color, width) end

---Outlines a rectangle, just inside the area that `gfx.rect_fill` covers.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color Color
---@param radius? number Rounds the corners.
---@param width? number Of the outline; default 1.
function gfx.rect(x, y, w, h, color, radius, width) end

---Fills `w` by `h` pixels with their top left at `x, y`. A size of 0 or less draws nothing.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color Color
---@param radius? number Rounds the corners.
function gfx.rect_fill(x, y, w, h, color, radius) end

---Outlines a circle, just inside the area that `gfx.circle_fill` covers.
---@param x number
---@param y number
---@param r number
---@param color Color
---@param width? number Of the outline; default 1.
function gfx.circle(x, y, r, color, width) end

---Fills a circle that reaches from `x - r` to `x + r`.
---@param x number
---@param y number
---@param r number
---@param color Color
function gfx.circle_fill(x, y, r, color) end

---Outlines an ellipse, just inside the area that `gfx.ellipse_fill` covers.
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param color Color
---@param width? number Of the outline; default 1.
function gfx.ellipse(x, y, rx, ry, color, width) end

---Fills an ellipse around `x, y`.
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param color Color
function gfx.ellipse_fill(x, y, rx, ry, color) end

---Joins the points with lines, and the last to the first.
---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param color Color
---@param width? number Default 1.
function gfx.polygon(points, color, width) end

---Fills a polygon, which may be concave or cross itself (the non-zero rule).
---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param color Color
function gfx.polygon_fill(points, color) end

---Fills a rectangle whose first row is `top` and whose last is `bottom`. Either may be translucent.
---@param x number
---@param y number
---@param w number
---@param h number
---@param top Color
---@param bottom Color
function gfx.gradient(x, y, w, h, top, bottom) end

---Draws UTF-8 text with the top of its first line at `y`; `"\n"` starts a new line.
---With no `width`, `align` puts the left end, the middle or the right end of each line at `x`.
---@param text string|number
---@param x number
---@param y number
---@param color Color
---@param options? TextOptions
function gfx.text(text, x, y, color, options) end

---The room that `gfx.text` would take: the widest line, and the height of all the lines.
---@param text string|number
---@param options? TextOptions
---@return integer width
---@return integer height
function gfx.measure(text, options) end

---Loads a TrueType or OpenType font. Characters that it lacks come from the built-in font.
---@param path string
---@param options? FontOptions
---@return Font
function gfx.font(path, options) end

---Loads a PNG, JPEG, GIF, WebP, BMP, TGA or SVG, at its own size or another. The same arguments give the same image.
---@param path string
---@param options? ImageOptions
---@return Image
function gfx.image(path, options) end

---Makes an image from pixel art, one character a pixel: `gfx.sprite({ ".r.", "rwr" }, { r = "red", w = 0xffffff })`.
---Rows are equally long. `.` and space are transparent unless the palette names them. In one long string, each line
---is a row, and indentation and blank lines are dropped. The same arguments give the same image.
---@param rows string[]|string
---@param palette table<string|integer, Color> The colour of each character.
---@return Image
function gfx.sprite(rows, palette) end

---Makes a transparent image to draw on, through `gfx.target`.
---@param w number
---@param h number
---@return Image
function gfx.canvas(w, h) end

---Draws an image with its top left, or its `origin`, at `x, y`. The game's `scaling` decides whether scaling and
---turning are smooth.
---@param image Image
---@param x number
---@param y number
---@param options? DrawOptions
function gfx.draw(image, x, y, options) end

---Remembers the transform, the clip, the target, the blend mode and anti-aliasing, for `gfx.pop`.
function gfx.push() end

---Goes back to what the matching `gfx.push` remembered.
function gfx.pop() end

---Moves everything drawn from now on, within the transform so far.
---@param x number
---@param y number
function gfx.translate(x, y) end

---Stretches everything drawn from now on, away from the point `0, 0`. A factor below 0 mirrors it.
---@param x number
---@param y? number Default `x`.
function gfx.scale(x, y) end

---Turns everything drawn from now on about the point `0, 0`.
---@param angle number Radians clockwise.
function gfx.rotate(angle) end

---Sets how everything drawn from now on combines with what is there.
---@param mode? BlendMode Default `"alpha"`.
function gfx.blend(mode) end

---Gives shapes and text smooth edges, or hard ones. Each frame starts as `antialias` in `game.toml` says, or else on.
---@param on boolean
function gfx.antialias(on) end

---Confines drawing to a rectangle, within the clip so far. `gfx.pop` undoes it. The rectangle is transformed, and if
---that turns it, the clip is the upright box around it.
---@param x number
---@param y number
---@param w number
---@param h number
function gfx.clip(x, y, w, h) end

---Sends drawing to a canvas, starting with no transform or clip, or back to the screen as it was left.
---@param canvas? Image
function gfx.target(canvas) end
