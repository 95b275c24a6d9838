-- The host's versions of Lua's own functions. Each is a wrapper that returns true and then the results, or false and
-- then arguments, with which Lua's function finishes the call. So a wrapper need not check its arguments: it passes on
-- those that it does not like, and the error is Lua's own.
local native = require("native")

local stock = {}

--- The functions that `stock.wrap` has made.
---@type table<function, boolean>
stock.is_wrapped = {}

---@param original function It must have no upvalues.
---@param wrapper fun(...): boolean, ...
---@return function
function stock.wrap(original, wrapper)
  assert(not debug.getupvalue(original, 1))
  local wrapped = native.wrap_stock(original, wrapper)
  stock.is_wrapped[wrapped] = true
  return wrapped
end

--- Has `original` raise the error whenever `binding` refuses its arguments, which `original` must then refuse too.
---@param binding function
---@param original function?
function stock.explain_with(binding, original)
  if not original then return end
  -- `math.random` keeps its state in an upvalue, and looks for it in the frame that it runs in.
  debug.setupvalue(binding, 1, ({ debug.getupvalue(original, 1) })[2])
  debug.setupvalue(binding, 2, original)
end

--- Lua names a function in an error by searching the loaded modules. From here on it finds only what scripts can.
---@param env table
function stock.name_as_scripts_do(env)
  local names, modules = { _G = env }, package.loaded
  for name in string.gmatch("coroutine debug math os string table utf8", "%S+") do
    names[name] = native.copy(env[name])
  end
  -- It is a global too, and which of two names Lua finds differs between runs.
  names.table.unpack = nil
  debug.getregistry()._LOADED = names
  rawset(_G, "require", function(name)
    modules[name] = modules[name] or package.preload[name](name)
    return modules[name]
  end)
end

return stock
