-- Works out `+ - * /` with parentheses, for the numbers in a config and the targets of its animations.
local report = require("config.report")
local scanner = require("config.scanner")
local tuning = require("tuning")

local arithmetic = {}

local match, skip = string.match, scanner.skip
local PLUS, MINUS, STAR, SLASH, OPEN, DOLLAR = string.byte("+-*/($", 1, -1)

---Reads a term that starts with `$`, and gives its value and the offset after it.
---@alias jaag.Dollar fun(text: string, at: integer): number, integer

---@param text string
---@param at integer
---@return number?
---@return integer
function arithmetic.literal(text, at)
  local digits, after = match(text, "^(0[xX]%x+)()", at)
  if digits then return tonumber(digits .. "p0"), after end
  digits, after = match(text, "^(%d*%.?%d*)()", at)
  if not tonumber(digits) then return nil, at end
  after = match(text, "^[eE][-+]?%d+()", after) or after
  -- Floats throughout, as in JavaScript: integers would wrap round.
  return tonumber(text:sub(at, after - 1)) + 0.0, after
end

---@param text string
---@param at integer
---@return number
---@return integer
local function constant(text, at)
  local name, after = scanner.name(text, at)
  if not name then scanner.expected(text, at, "a value") end
  ---@cast name -nil
  if name ~= "CONSTANTS" then
    local mend = tuning.constants[name] and "write CONSTANTS." .. name or "put text in quotes"
    scanner.fail(at, ("%s means nothing here, as a config is never run; %s"):format(report.quote(name), mend))
  end
  at = skip(text, scanner.take(text, after, "."))
  name, after = scanner.name(text, at)
  if not name then scanner.expected(text, at, "the name of a constant") end
  ---@cast name -nil
  if not tuning.constants[name] then
    scanner.fail(at, "no constant " .. report.quote(name) .. report.hint(name, report.names(tuning.constants)))
  end
  return tuning.constants[name] + 0.0, after
end

local sum

---@param text string
---@param at integer
---@param dollar? jaag.Dollar
---@param depth integer
---@return number
---@return integer
local function factor(text, at, dollar, depth)
  if depth > tuning.most_nesting then scanner.fail(at, "nested more than " .. tuning.most_nesting .. " deep") end
  local first, value
  at, first = skip(text, at)
  if first == MINUS or first == PLUS then
    value, at = factor(text, at + 1, dollar, depth + 1)
    return first == MINUS and -value or value, at
  elseif first == OPEN then
    value, at = sum(text, at + 1, dollar, depth + 1)
    return value, scanner.take(text, at, ")")
  elseif first == DOLLAR and dollar then
    return dollar(text, at)
  elseif scanner.QUOTES[first] then
    scanner.fail(at, "arithmetic works on numbers, not on text")
  end
  value, at = arithmetic.literal(text, at)
  if value then return value, at end
  return constant(text, at)
end

---@param text string
---@param start integer
---@param dollar? jaag.Dollar
---@param depth integer
---@return number
---@return integer
function sum(text, start, dollar, depth)
  local total = 0.0
  local term, after = factor(text, start, dollar, depth)
  while true do
    local at, sign = skip(text, after)
    if sign ~= STAR and sign ~= SLASH and sign ~= PLUS and sign ~= MINUS then return total + term, at end
    local value
    value, after = factor(text, at + 1, dollar, depth)
    if sign == STAR then
      term = term * value
    elseif sign == SLASH then
      term = term / value
    else
      total, term = total + term, sign == PLUS and value or -value
    end
  end
end

---Reads one sum. The result may be infinite, or not a number.
---@param text string
---@param at integer
---@param dollar? jaag.Dollar
---@return number value
---@return integer after
function arithmetic.read(text, at, dollar) return sum(text, at, dollar, 1) end

return arithmetic
