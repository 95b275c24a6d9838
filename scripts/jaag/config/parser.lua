-- Reads JSON, or the JavaScript object literal in `let game_config = {...}`, without running any of it.
-- Every step either moves on through the text or fails, so no input can make it hang.
local arithmetic = require("config.arithmetic")
local scanner = require("config.scanner")
local tree = require("config.tree")
local tuning = require("tuning")

local parser = {}

local match, skip, tidy, QUOTES = string.match, scanner.skip, tree.tidy, scanner.QUOTES
local OPEN_MAP, CLOSE_MAP, OPEN_LIST, CLOSE_LIST, COMMA, SEMICOLON = string.byte("{}[],;", 1, -1)
local WORDS = { ["true"] = true, ["false"] = false, null = tree.NULL, undefined = tree.NULL }
local DECLARATIONS = { let = true, const = true, var = true }

---The key being read, which an error's path is made from.
---@class jaag.Cursor
---@field node? jaag.Node
---@field key? string|integer

---@param text string
---@param at integer
---@param first? integer the byte at `at`
---@return any
---@return integer
local function read_scalar(text, at, first)
  if QUOTES[first] then return scanner.string(text, at) end
  -- Most values in a big level are plain whole numbers, and need none of the arithmetic.
  local digits, after = match(text, "^(%d+) ?()[,}]", at)
  if digits and #digits < 16 then return tonumber(digits), after end
  local word, after_word = scanner.name(text, at)
  if WORDS[word] ~= nil then return WORDS[word], after_word end
  local number, after_number = arithmetic.read(text, at)
  if number - number ~= 0 then scanner.fail(at, "this comes to no finite number; is it divided by zero?") end
  return tidy(number), after_number
end

---@param text string
---@param at integer
---@param first? integer
---@param cursor jaag.Cursor
---@return string key
---@return integer after_colon
local function read_key(text, at, first, cursor)
  local key, after = match(text, "^([%a_][%w_]*) ?: ?()", at)
  if key then return key, after end
  if QUOTES[first] then
    key, after = scanner.string(text, at)
  else
    key, after = scanner.name(text, at)
  end
  if not key then
    local number
    number, after = arithmetic.literal(text, at)
    if not number then scanner.expected(text, at, 'a key or "}"') end
    key = tostring(tidy(number --[[@as number]]))
  end
  cursor.key = key
  return key, scanner.take(text, after, ":")
end

---Reads the map or list that opens at `start`.
---@param text string
---@param start integer
---@param is_list boolean
---@param cursor jaag.Cursor
---@param depth integer
---@return jaag.Node
---@return integer
local function read_node(text, start, is_list, cursor, depth)
  if depth > tuning.most_nesting then scanner.fail(start, "nested more than " .. tuning.most_nesting .. " deep") end
  local node = tree.node(cursor.node, cursor.key, is_list or nil)
  local values, count, close = node.values, 0, is_list and CLOSE_LIST or CLOSE_MAP
  cursor.node, cursor.key = node, nil
  local at, first = skip(text, start + 1)
  if first == COMMA and not is_list then
    at, first = skip(text, at + 1)
  end
  while first ~= close do
    if not first then scanner.fail(start, ('this is never closed with "%c"'):format(close)) end
    local key_at = at
    local key = count // 2 + 1 ---@type string|integer
    if not is_list then
      key, at = read_key(text, at, first, cursor)
      cursor.key = key
      at, first = skip(text, at)
    end
    cursor.key = key
    local value
    if first == OPEN_MAP or first == OPEN_LIST then
      value, at = read_node(text, at, first == OPEN_LIST, cursor, depth + 1)
    else
      value, at = read_scalar(text, at, first)
    end
    if values[key] == nil then
      node[count + 1], node[count + 2], count = key, key_at, count + 2
    else
      node.repeated = node.repeated or { key = key, offset = key_at }
    end
    values[key] = value
    at, first = skip(text, at)
    if first == COMMA then
      cursor.key = nil
      at, first = skip(text, at + 1)
    elseif first and first ~= close then
      scanner.expected(text, at, ('"," or "%c" after this value'):format(close))
    else
      cursor.key = nil
    end
  end
  cursor.node, cursor.key = node.parent, node.name
  return node, at + 1
end

---@param text string
---@param cursor jaag.Cursor
---@return jaag.Node
local function read_file(text, cursor)
  local at, first = skip(text, 1)
  local word, after = scanner.name(text, at)
  if DECLARATIONS[word] then
    at = skip(text, after)
    word, after = scanner.name(text, at)
    if not word then scanner.expected(text, at, '"game_config"') end
    at, first = skip(text, scanner.take(text, after, "="))
  end
  if first ~= OPEN_MAP then scanner.expected(text, at, word and '"let game_config = {"' or '"{"') end
  local root
  root, at = read_node(text, at, false, cursor, 1)
  at, first = skip(text, at)
  if first == SEMICOLON then
    at, first = skip(text, at + 1)
  end
  if first then scanner.expected(text, at, 'nothing after the "}" that closes the config') end
  return root
end

---Raises a `jaag.Problem` if the text is not a config; see `report.try`.
---@param text string
---@return jaag.Node
function parser.parse(text)
  ---@type jaag.Cursor
  local cursor = {}
  local ok, result = pcall(read_file, text, cursor)
  if ok then return result end
  if type(result) == "table" then
    local problem = result --[[@as jaag.Problem]]
    problem.node, problem.key = cursor.node, cursor.key
  end
  error(result, 0)
end

return parser
