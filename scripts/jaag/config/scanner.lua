-- The small pieces of JavaScript that a config is made of: gaps, names and strings. Each function takes the text and
-- an offset, and gives the offset after what it read.
local report = require("config.report")

local scanner = {}

local byte, find, match, sub = string.byte, string.find, string.match, string.sub
local SLASH, STAR, BACKSLASH, DOLLAR, NEWLINE = byte("/*\\$\n", 1, -1)
local NO_BREAK_SPACE, BYTE_ORDER_MARK = "\u{a0}", "\u{feff}"

---@param offset integer
---@param message string
function scanner.fail(offset, message) error({ offset = offset, message = message }, 0) end

---Fails, saying what should have been at `at` and what is there.
---@param text string
---@param at integer
---@param wanted string
function scanner.expected(text, at, wanted)
  local found = match(text, "^[%w_$]+", at) or match(text, "^.[\x80-\xbf]*", at)
  scanner.fail(at, ("expected %s, found %s"):format(wanted, found and report.quote(found) or "the end"))
end

---Passes white space and comments.
---@param text string
---@param at integer
---@return integer at
---@return integer? first the byte there
function scanner.skip(text, at)
  while true do
    local first = byte(text, at)
    if not first or (first > 32 and first < 128 and first ~= SLASH) then return at, first end
    if first == SLASH and byte(text, at + 1) == SLASH then
      at = find(text, "\n", at, true) or #text + 1
    elseif first == SLASH and byte(text, at + 1) == STAR then
      local close = find(text, "*/", at + 2, true)
      if not close then scanner.fail(at, "this comment is never closed with */") end
      at = close + 2
    else
      local after = match(text, "^%s+()", at)
        or match(text, "^" .. NO_BREAK_SPACE .. "()", at)
        or match(text, "^" .. BYTE_ORDER_MARK .. "()", at)
      if not after then return at, first end
      at = after
    end
  end
end

---Passes `symbol`, which must be the next thing.
---@param text string
---@param at integer
---@param symbol string
---@return integer
function scanner.take(text, at, symbol)
  at = scanner.skip(text, at)
  if sub(text, at, at + #symbol - 1) ~= symbol then scanner.expected(text, at, '"' .. symbol .. '"') end
  return at + #symbol
end

---@param text string
---@param at integer
---@return string? name
---@return integer after
function scanner.name(text, at) return match(text, "^([%a_$\x80-\xff][%w_$\x80-\xff]*)()", at) end

local ESCAPES = { n = "\n", t = "\t", r = "\r", b = "\b", f = "\f", v = "\v", ["0"] = "\0", ["\n"] = "" }

---@param text string
---@param at integer of the backslash
---@return string
---@return integer
local function escape(text, at)
  local letter = sub(text, at + 1, at + 1)
  if letter ~= "u" and letter ~= "x" then return ESCAPES[letter] or letter, at + 2 end
  local digits, after = match(text, letter == "x" and "^(%x%x)()" or "^(%x%x%x%x)()", at + 2)
  if not digits and letter == "u" then
    digits, after = match(text, "^{(%x%x?%x?%x?%x?%x?)}()", at + 2)
  end
  if not digits then scanner.fail(at, "this escape needs hex digits, as in \\u00e9; write \\\\ for a backslash") end
  local code = tonumber(digits, 16)
  local low, after_low = match(text, "^\\u([dD][c-fC-F]%x%x)()", after)
  if low and code >= 0xd800 and code <= 0xdbff then
    code, after = 0x10000 + (code - 0xd800) * 0x400 + tonumber(low, 16) - 0xdc00, after_low
  end
  if code > 0x10ffff or (code >= 0xd800 and code <= 0xdfff) then code = 0xfffd end
  return utf8.char(code), after
end

---For each quote mark, the bytes that interrupt a string.
scanner.QUOTES = { [byte('"')] = '["\\\n]', [byte("'")] = "['\\\n]", [byte("`")] = "[`\\$]" }

---@param text string
---@param start integer of the opening quote mark
---@return string
---@return integer
function scanner.string(text, start)
  local stops, at, pieces = scanner.QUOTES[byte(text, start)], start + 1, nil
  while true do
    local stop = find(text, stops, at)
    local found = stop and byte(text, stop)
    if not stop or found == NEWLINE then
      scanner.fail(start, "this string is never closed with " .. sub(text, start, start))
    end
    ---@cast stop -nil
    local piece = sub(text, at, stop - 1)
    if found ~= BACKSLASH and found ~= DOLLAR then
      return pieces and table.concat(pieces) .. piece or piece, stop + 1
    end
    pieces = pieces or {}
    pieces[#pieces + 1] = piece
    if found == BACKSLASH then
      pieces[#pieces + 1], at = escape(text, stop)
    elseif sub(text, stop + 1, stop + 1) == "{" then
      scanner.fail(stop, "a config is never run, so ${...} has no value; write the text out")
    else
      pieces[#pieces + 1], at = "$", stop + 1
    end
  end
end

return scanner
