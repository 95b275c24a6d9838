-- The text behind running code: which file a function came from, and what its tokens were.
local native = require("native")

local sources = {}

--- The version of each file that was last loaded, by chunk name.
---@type table<string, Source>
sources.loaded = {}

---@type table<function, string|false>
local codes = setmetatable({}, { __mode = "k" })

--- Whether a chunk name is that of C code or of the host's own Lua.
---@param chunk string
---@return boolean
function sources.is_host(chunk) return chunk == "=[C]" or string.sub(chunk, 1, 6) == "=[host" end

--- The tokens on lines `first` to `last` of a chunk.
---@param chunk string
---@param first integer
---@param last integer
---@param versions? table<string, Source> By default, those last loaded.
---@return string?
function sources.code_between(chunk, first, last, versions)
  local source = (versions or sources.loaded)[chunk]
  if not (source and source.starts[first] and source.starts[last + 1]) then return nil end
  return string.sub(source.code, source.starts[first], source.starts[last + 1] - 1)
end

--- The tokens of a function, as they were when this was first asked.
---@param fn function
---@param versions? table<string, Source>
---@return string|false
function sources.code_of(fn, versions)
  local code = codes[fn]
  if code == nil then
    local chunk, first, last = native.span(fn)
    code = sources.code_between(chunk, first, last, versions) or false
    codes[fn] = code
  end
  return code
end

--- For a function that has outlived a reload, the version of the file that it came from.
---@type table<function, Source>
local versions_of = setmetatable({}, { __mode = "k" })

---@param fn function
---@param versions table<string, Source>
function sources.remember_version(fn, versions) versions_of[fn] = versions_of[fn] or versions[native.span(fn)] end

--- The text that a function came from, if its file has been edited since.
---@param fn function
---@return Source?
function sources.outdated_version(fn)
  local version = versions_of[fn]
  return version and version.text ~= sources.loaded["@" .. version.name].text and version or nil
end

--- The innermost frame that is a script's own.
---@param thread thread
---@return debuginfo? frame
---@return integer level As the caller would count it.
function sources.script_frame(thread)
  for level = 0, 64 do
    local frame = debug.getinfo(thread, level, "Slf")
    if not frame then break end
    if not sources.is_host(frame.source) then return frame, thread == coroutine.running() and level - 1 or level end
  end
  return nil, 0
end

--- Raises an error at the line of the script that called into the host.
---@param message string
---@return any never It does not return.
function sources.fail(message)
  local frame = sources.script_frame((coroutine.running()))
  error(frame and frame.short_src .. ":" .. frame.currentline .. ": " .. message or message, 0)
end

return sources
