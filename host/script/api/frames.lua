-- The frames of the error that stopped the game, kept after Lua has unwound them.
local sources = require("api.sources")

local frames = {}

local MOST_FRAMES = 32
local DEEPEST_LEVEL = 200

---@class ErrorFrame
---@field func function
---@field chunk string
---@field file string
---@field line integer
---@field function_line integer
---@field names string[] Its locals, in the order that they were declared.
---@field locals table<string, Cell> Copies, since the variables themselves have gone.

--- Innermost first.
---@type ErrorFrame[]
frames.last = {}

--- The frames of each fault that has been described.
---@type table<Fault, ErrorFrame[]>
frames.of_fault = setmetatable({}, { __mode = "k" })

--- Whether a variable is the script's own, and not Lua's or one that loading has added.
---@param name string
---@return boolean
function frames.is_shown(name) return not (name == "_ENV" or string.find(name, "^__") or string.find(name, "^%(")) end

--- The script's own frames of `thread`.
---@param thread thread
---@return ErrorFrame[]
function frames.capture(thread)
  local found = {}
  for level = 0, DEEPEST_LEVEL do
    local info = debug.getinfo(thread, level, "Slf")
    if not info or #found == MOST_FRAMES then break end
    if not sources.is_host(info.source) then
      local names, locals = {}, {}
      for index = 1, 255 do
        local name, value = debug.getlocal(thread, level, index)
        if not name then break end
        if frames.is_shown(name) then
          if not locals[name] then names[#names + 1] = name end
          locals[name] = function() return value end
        end
      end
      found[#found + 1] = {
        func = info.func,
        chunk = info.source,
        file = string.match(info.source, "^@(.*)") or info.short_src,
        line = info.currentline,
        function_line = info.linedefined,
        names = names,
        locals = locals,
      }
    end
  end
  return found
end

return frames
