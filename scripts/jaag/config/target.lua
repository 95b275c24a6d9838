-- Works out an animation's target, such as "$('#flag').position().top - 20".
local arithmetic = require("config.arithmetic")
local fields = require("config.fields")
local scanner = require("config.scanner")

local target = {}

---Gives an object's "left" or "top" on the screen, or its "width" or "height".
---@alias jaag.Measure fun(id: string, what: string): number

local SIZES = { width = "width", height = "height", outerWidth = "width", outerHeight = "height" }

---@param text string
---@param at integer
---@return string?
---@return integer
local function member(text, at)
  at = scanner.skip(text, scanner.take(text, at, "."))
  local name, after = scanner.name(text, at)
  return name, name and after or at
end

---@param text string
---@param start integer of the `$`
---@param measure jaag.Measure
---@return number
---@return integer
local function read_measure(text, start, measure)
  local at, first = scanner.skip(text, scanner.take(text, start + 1, "("))
  if not scanner.QUOTES[first] then scanner.expected(text, at, "'#ID'") end
  local selector, after = scanner.string(text, at)
  if selector:sub(1, 1) ~= "#" then scanner.fail(at, "an id starts with #, as in $('#hero')") end
  local method, what
  method, at = member(text, scanner.take(text, after, ")"))
  if not SIZES[method] and method ~= "position" and method ~= "offset" then
    scanner.fail(at, "after $('#ID') comes .position(), .width() or .height()")
  end
  at = scanner.take(text, scanner.take(text, at, "("), ")")
  if SIZES[method] then return measure(selector:sub(2), SIZES[method]), at end
  what, at = member(text, at)
  if what ~= "left" and what ~= "top" then scanner.fail(at, "after .position() comes .left or .top") end
  return measure(selector:sub(2), what --[[@as string]]), at
end

---Raises a `jaag.Problem` if `value` is no target.
---@param value number|string
---@param present number the property's value now, which "+=20" and "-=20" count from
---@param measure jaag.Measure
---@return number
function target.evaluate(value, present, measure)
  local plain = fields.to_number(value)
  if plain then return plain end
  local text = (value --[[@as string]]):gsub("(%d)px", "%1")
  local sign, start = text:match("^%s*([-+])=()")
  local number, after = arithmetic.read(text, start or 1, function(_, at) return read_measure(text, at, measure) end)
  if not text:find("^;?%s*$", after) then scanner.expected(text, after, "+, -, * or /") end
  if not sign then return number end
  return sign == "+" and present + number or present - number
end

return target
