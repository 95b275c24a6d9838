-- `require`, `dofile` and `loadfile`, through the game's layers.
local env = require("api.sandbox")
local loads = require("reload.loads")
local native = require("native")
local parts = require("reload.parts")
local searchers = require("reload.searchers")
local sources = require("api.sources")
local usage = require("reload.usage")

local modules = {}

local loaded, preload = {}, {}
for _, name in ipairs({ "_G", "coroutine", "debug", "math", "os", "string", "table", "utf8" }) do
  loaded[name] = env[name]
end
local package = { loaded = loaded, preload = preload, path = "?.lua;?/init.lua" }
modules.loaded, env.package, loaded.package = loaded, package, package

--- The modules that are loading now.
---@type table<string, boolean>
local loading = {}

--- The version of each file that was last read, by path.
---@type table<string, Source>
local latest = {}

--- Reads a Lua file. One that has not changed gives the same table, and so need not be compiled again.
---@param path string
---@return Source? source
---@return string problem
---@return boolean exists Whether there is a file, though it cannot be read.
function modules.read(path)
  local known = latest[path]
  local source, problem, exists = native.read_source(path, known and known.name, known and known.text)
  latest[path] = source == true and known or source
  if not source then loads.note_read(path, true) end
  return latest[path], problem, exists
end

--- Compiles a file as it was written.
---@param source Source
---@param globals table
---@return function? chunk
---@return string? error
local function compile(source, globals)
  sources.loaded["@" .. source.name] = source
  loads.note_read(source.path)
  return load(source.text, "@" .. source.name, "t", globals)
end

--- Runs a file with its file-level locals captured.
---@param source Source
---@param ... any The chunk's arguments.
---@return any
local function run(source, ...)
  local chunk, problem =
    load(source.compiled or parts.instrument(source), "@" .. source.name, source.compiled and "b" or "t", env)
  sources.loaded["@" .. source.name] = source
  local file <close> = loads.open_file(source)
  if chunk then
    source.compiled = source.compiled or string.dump(chunk)
    rawset(env, "__keep", function()
      rawset(env, "__keep", nil)
      return file.keep, usage.ran
    end)
  else
    -- A syntax error reads better from the real text, and a file with 200 locals has no room for ours.
    chunk, problem = compile(source, env)
    usage.read_in_play[source.path] = chunk and true or usage.read_in_play[source.path]
  end
  return native.call_unyielding(chunk or error(problem, 0), ...)
end

--- Runs `main.lua` and the mods' scripts.
---@param paths string[]
function modules.run_files(paths)
  for _, path in ipairs(paths) do
    local source, problem = modules.read(path)
    run(source or error(problem, 0))
  end
end

---@param name string
---@return string path_or_problem
---@return Source?
---@return boolean? exists Whether there is a file, though it cannot be read.
local function find(name)
  local stem, first_problem = string.gsub(name, "%.", "/"), nil
  local templates = rawget(package, "path")
  for template in string.gmatch(type(templates) == "string" and templates or "?.lua", "[^;]+") do
    local path = string.gsub(template, "%?", function() return stem end)
    local source, problem, exists = modules.read(path)
    if source then return path, source end
    if exists then return problem, nil, true end
    first_problem = first_problem or problem
  end
  return first_problem or "package.path is empty"
end

--- Whether a module still has a file.
---@param name string
---@return boolean
function modules.exists(name)
  local _, source, exists = find(name)
  return source ~= nil or exists == true
end

searchers.install(package, function(name)
  local path, source, exists = find(name)
  if exists then sources.fail("require: " .. path) end
  if not source then return path end
  return function() return run(source, name, path) end, path
end)

---@param name string
---@return any module
function env.require(name)
  if type(name) ~= "string" or not utf8.len(name) then
    sources.fail("bad argument #1 to 'require' (string expected, got " .. type(name) .. ")")
  end
  if rawget(loaded, name) then return rawget(loaded, name) end
  if loading[name] then sources.fail("require: module '" .. name .. "' requires itself, by way of this file") end
  local loader, detail = searchers.find(package, name)
  -- Outside any load, this is a module first required during play.
  local late <close> = sources.is_host((native.span(loader))) and not preload[name] and loads.open_late(name) or nil
  loading[name] = true
  local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
  local module = loader(name, detail)
  if module ~= nil then rawset(loaded, name, module) end
  if rawget(loaded, name) == nil then rawset(loaded, name, true) end
  if late then late.succeeded = true end
  return rawget(loaded, name)
end
modules.require = env.require

---@param path string
---@param _ any The mode, which is always text.
---@param globals? table
---@return function? chunk
---@return string? error
local function loadfile(path, _, globals)
  if type(path) ~= "string" or not utf8.len(path) then
    sources.fail("bad argument #1 to 'loadfile' (a path expected, got " .. type(path) .. ")")
  end
  local source, problem = modules.read(path)
  if not source then return nil, problem end
  return compile(source, globals or env)
end
env.loadfile = loadfile

---@param path string
---@return any ...
function env.dofile(path)
  local chunk, problem = loadfile(path)
  return (chunk or error(problem, 0))()
end

return modules
