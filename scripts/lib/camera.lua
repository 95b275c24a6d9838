-- A view of a world that is larger than the screen.
--
--   local view = camera.new({ bounds = { x = 0, y = 0, w = 2000, h = 360 }, lag = 0.2 })
--   function _update() view:follow(hero) end
--   function _draw() view:draw(draw_world) end
local camera = {}

---@class lib.CameraOptions
---@field x? number the place in the world that is in the middle of the view; at first, the middle of the screen
---@field y? number
---@field zoom? number screen pixels for each of the world's; default 1
---@field angle? number radians by which the camera is turned clockwise, so the world seems turned the other way
---@field bounds? Box the part of the world that the view stays inside
---@field lag? number seconds in which `follow` makes up two thirds of the way; default 0
---@field deadzone? { w: number, h: number } how far, in the world, what it follows may roam before it moves
---@field viewport? Box its part of the screen; by default all of it

---@class lib.Camera: lib.CameraOptions
---@field x number
---@field y number
---@field zoom number
---@field angle number
---@field lag number
---@field package placed boolean whether it has been told where to be
---@field package shaking? { pixels: number, from: number, seconds: number }
local Camera = {}
Camera.__index = Camera

local TICK_SECONDS = 1 / 60
local KINDS = {
  x = "number",
  y = "number",
  zoom = "number",
  angle = "number",
  lag = "number",
  bounds = "table",
  deadzone = "table",
  viewport = "table",
}

---Makes a camera. Its options become its fields, which a game may change at any time.
---@param options? lib.CameraOptions
---@return lib.Camera
function camera.new(options)
  local width, height = gfx.size()
  local self = { x = width // 2, y = height // 2, zoom = 1, angle = 0, lag = 0, placed = false }
  for key, value in pairs(options or {}) do
    if not KINDS[key] then
      local known = "x, y, zoom, angle, bounds, lag, deadzone and viewport"
      error(("camera.new: no option %q (there are %s)"):format(tostring(key), known), 2)
    elseif type(value) ~= KINDS[key] then
      error(("camera.new: %s must be a %s, not a %s"):format(key, KINDS[key], type(value)), 2)
    end
    self[key], self.placed = value, self.placed or key == "x" or key == "y"
  end
  return setmetatable(self, Camera)
end

---@param self lib.Camera
---@return Box
local function viewport(self)
  local width, height = gfx.size()
  return self.viewport or { x = 0, y = 0, w = width, h = height }
end

---The middle nearest to `at` that keeps a view of `pixels` inside a span. A span that is too short is centred.
---@param at number
---@param pixels number
---@param zoom number
---@param start number
---@param length number
---@return number
local function confine(at, pixels, zoom, start, length)
  local least, most = start + pixels // 2 / zoom, start + length - (pixels - pixels // 2) / zoom
  return least > most and (least + most) / 2 or math.min(math.max(at, least), most)
end

---The middle of the view, held inside the bounds.
---@param self lib.Camera
---@return number x
---@return number y
local function middle(self)
  if self.zoom <= 0 then error(("the camera's zoom must be above 0, not %s"):format(self.zoom), 0) end
  local bounds, port = self.bounds, viewport(self)
  if not bounds then return self.x, self.y end
  return confine(self.x, port.w, self.zoom, bounds.x, bounds.w), confine(self.y, port.h, self.zoom, bounds.y, bounds.h)
end

---The middle of the viewport, and how far the world is scrolled. Both are whole pixels, so all of it moves as one.
---@param self lib.Camera
---@param parallax number
---@return number screen_x
---@return number screen_y
---@return number scroll_x
---@return number scroll_y
local function placement(self, parallax)
  local port, x, y = viewport(self), middle(self)
  local half_w, half_h = port.w // 2, port.h // 2
  local scroll_x = math.floor((x * self.zoom - half_w) * parallax + 1e-6) + half_w
  local scroll_y = math.floor((y * self.zoom - half_h) * parallax + 1e-6) + half_h
  return port.x + half_w, port.y + half_h, scroll_x, scroll_y
end

---@param name string
---@param x number|table
---@param y? number
---@return number x
---@return number y
local function point(name, x, y)
  if type(x) == "table" and x.x and x.y then return x.x + (x.w or 0) / 2, x.y + (x.h or 0) / 2 end
  if type(x) == "number" and type(y) == "number" then return x, y end
  error(("camera:%s: expected x and y, or a table that has them"):format(name), 3)
end

---Jumps to a place, or to the middle of a box.
---@param x number|{ x: number, y: number }
---@param y? number
function Camera:look_at(x, y)
  self.x, self.y = point("look_at", x, y)
  self.x, self.y = middle(self)
  self.placed = true
end

---Moves one tick's worth towards a place, or the middle of a box. A camera that has not been placed yet jumps there.
---@param x number|{ x: number, y: number }
---@param y? number
function Camera:follow(x, y)
  x, y = point("follow", x, y)
  if not self.placed then return self:look_at(x, y) end
  local zone = self.deadzone or {}
  local slack_x, slack_y = (zone.w or 0) / 2, (zone.h or 0) / 2
  local goal_x = math.min(math.max(self.x, x - slack_x), x + slack_x)
  local goal_y = math.min(math.max(self.y, y - slack_y), y + slack_y)
  local left = self.lag > 0 and math.exp(-TICK_SECONDS / self.lag) or 0
  self:look_at(goal_x + (self.x - goal_x) * left, goal_y + (self.y - goal_y) * left)
end

---How many pixels the shake reaches now.
---@param self lib.Camera
---@return number
local function shake_pixels(self)
  local shaking = self.shaking
  if not shaking then return 0 end
  return shaking.pixels * math.max(0, 1 - (timer.now() - shaking.from) / shaking.seconds)
end

---Shakes the picture by up to so many screen pixels, dying away. It takes none of the game's random numbers.
---@param pixels number
---@param seconds? number default 0.3
function Camera:shake(pixels, seconds)
  if type(pixels) ~= "number" then error("camera:shake: expected a number of pixels, got " .. type(pixels), 2) end
  if pixels >= shake_pixels(self) then
    self.shaking = { pixels = pixels, from = timer.now(), seconds = math.max(seconds or 0.3, TICK_SECONDS) }
  end
end

---Draws in the world's coordinates from now until `detach`.
---@param parallax? number how fast this layer scrolls: 1, the default, is with the world, and 0 is not at all
function Camera:attach(parallax)
  local screen_x, screen_y, scroll_x, scroll_y = placement(self, parallax or 1)
  local reach, tick = shake_pixels(self), timer.tick()
  gfx.push()
  if self.viewport then gfx.clip(self.viewport.x, self.viewport.y, self.viewport.w, self.viewport.h) end
  -- Two waves that never line up, so each tick is thrown a new way.
  local shake_x, shake_y = reach * math.sin(tick * 2.4), reach * math.cos(tick * 1.9)
  gfx.translate(screen_x + math.floor(shake_x + 0.5), screen_y + math.floor(shake_y + 0.5))
  gfx.rotate(-self.angle)
  gfx.translate(-scroll_x, -scroll_y)
  gfx.scale(self.zoom)
end

---Goes back to drawing as it was before `attach`.
function Camera:detach() gfx.pop() end -- luacheck: no self

---Calls `draw` between `attach` and `detach`.
---@param draw fun()
---@param parallax? number
function Camera:draw(draw, parallax)
  self:attach(parallax)
  draw()
  self:detach()
end

---@param x number
---@param y number
---@param angle number
---@return number x
---@return number y
local function turn(x, y, angle)
  local sin, cos = math.sin(angle), math.cos(angle)
  return x * cos - y * sin, x * sin + y * cos
end

---The place in the world that is at a place on the screen, leaving out the shake.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_world(x, y)
  local screen_x, screen_y, scroll_x, scroll_y = placement(self, 1)
  x, y = turn(x - screen_x, y - screen_y, self.angle)
  return (x + scroll_x) / self.zoom, (y + scroll_y) / self.zoom
end

---Where on the screen a place in the world is, leaving out the shake.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_screen(x, y)
  local screen_x, screen_y, scroll_x, scroll_y = placement(self, 1)
  x, y = turn(x * self.zoom - scroll_x, y * self.zoom - scroll_y, -self.angle)
  return x + screen_x, y + screen_y
end

---The mouse's place in the world.
---@return number x
---@return number y
function Camera:mouse() return self:to_world(input.mouse()) end

---The upright box around the part of the world that is in view.
---@return Box
function Camera:visible()
  local port = viewport(self)
  local x, y = self:to_world(port.x + port.w / 2, port.y + port.h / 2)
  local sin, cos = math.abs(math.sin(self.angle)), math.abs(math.cos(self.angle))
  local w, h = (port.w * cos + port.h * sin) / self.zoom, (port.w * sin + port.h * cos) / self.zoom
  return { x = x - w / 2, y = y - h / 2, w = w, h = h }
end

return camera
