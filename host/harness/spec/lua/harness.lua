-- `harness` and its games. The natives return `true, ...` or `false, message`, which becomes a plain string error here.
local native = require("hotcart.native")

local function checked(ok, ...)
  -- This is reached by a tail call, so level 2 is the spec.
  if not ok then error(..., 2) end
  return ...
end

local methods = {}

local function handle_of(game, name)
  local handle = type(game) == "table" and rawget(game, "handle")
  if not handle then error(("g:%s: call it with a colon, as g:%s(...)"):format(name, name), 3) end
  return handle
end

for name, method in pairs(native.methods) do
  methods[name] = function(game, ...) return checked(method(handle_of(game, name), ...)) end
end

function methods.wait_for(game, condition, seconds)
  local handle = handle_of(game, "wait_for")
  if type(condition) ~= "function" then return checked(native.methods.wait_for(handle, condition, seconds)) end
  local ok, ticks = native.patience_ticks(seconds)
  if not ok then error(ticks, 2) end
  for waited = 0, ticks do
    local result = condition(game)
    if result then return result end
    if waited == ticks then break end
    local stepped, message = native.methods.step(handle)
    if not stepped then error(message, 2) end
  end
  error(("g:wait_for: timed out: the condition was still false after %g s"):format(ticks / 60), 2)
end

local Game = {
  __index = methods,
  __name = "game",
  __tostring = function() return "<game>" end,
}

local harness = { null = native.null }

function harness.start(game, options)
  if type(game) == "table" and options == nil then
    game, options = nil, game
  end
  -- The collector cannot see how large a game is, so finished ones would pile up.
  collectgarbage()
  local ok, result = native.start(game, options)
  if not ok then error(result, 2) end
  return setmetatable({ handle = result }, Game)
end

return harness
