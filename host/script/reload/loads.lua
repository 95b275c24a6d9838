-- The record of each load: first `main.lua` with the mods, then each module first required during play.
-- It holds what a reload needs to run that load again in the world that it first saw, and to tell what an
-- edit changed.
local env = require("api.sandbox")
local native = require("native")
local sources = require("api.sources")
local timers = require("api.timers")
local world = require("reload.world")

local loads = {}

---@class Variable A file-level local.
---@field path string
---@field name string
---@field position integer Its place among the file's locals.
---@field cell Cell

---@class LoadTimer
---@field call string The file, function and arguments.
---@field code string|false
---@field handle table
---@field run function

---@class Load
---@field module? string The module that was required; nil for the first load.
---@field paths table<string, boolean> The files that it ran.
---@field locals Variable[]
---@field timers LoadTimer[]
---@field before World
---@field after World
---@field tombstones? Tombstones
---@field log userdata Its host calls.
---@field succeeded? boolean
---@field lazy? table<string, boolean> See `lazy`.

---@type Load[]
loads.all = {}

--- The load that is under way, and its file.
---@type Load?, string
local current, current_path = nil, ""

--- `package.loaded`.
---@type table
loads.modules = {}

--- Where everything that a game can reach starts from.
---@param of Load[] The loads whose locals and timers count.
---@return any[]
function loads.roots(of)
  ---@type any[]
  local roots = { env, loads.modules, getmetatable(""), timers.Handle, timers.Group }
  for _, load in ipairs(of) do
    for _, variable in ipairs(load.locals) do
      roots[#roots + 1] = variable.cell
    end
    for _, timer in ipairs(load.timers) do
      table.move({ timer.handle, timer.run }, 1, 2, #roots + 1, roots)
    end
  end
  return roots
end

--- Starts recording.
---@param module string?
---@param before World
---@param logs? userdata[] For a reload: the host calls that have been made before.
---@param is_same_code? boolean Whether only comments and layout have changed since.
---@return Load
function loads.open(module, before, logs, is_same_code)
  local load = { module = module, paths = {}, locals = {}, timers = {}, before = before }
  current = load
  native.open_log(logs or {}, is_same_code)
  timers.observe({
    rerun = logs ~= nil,
    made = function(handle, call, run)
      call = current_path .. " " .. call
      load.timers[#load.timers + 1] = { call = call, code = sources.code_of(run), handle = handle, run = run }
    end,
  })
  return load
end

--- Stops recording.
---@param load Load
---@param succeeded? boolean
function loads.finish(load, succeeded)
  current, load.log = nil, native.close_log()
  timers.observe(nil)
  for _, timer in ipairs(load.timers) do
    if not timers.held.of_handle[timer.handle].fire then timer.call = timer.call .. " ended" end
  end
  if succeeded then load.after = world.snapshot(loads.roots({ load }), load.before) end
end

--- Takes back the modules and timers of a load that failed. With no record, no edit would ever reach them.
---@param load Load
local function forget(load)
  for name in next, loads.modules do
    if load.before[loads.modules][name] == nil then rawset(loads.modules, name, nil) end
  end
  for _, timer in ipairs(load.timers) do
    timers.stop(timers.held.of_handle[timer.handle])
  end
end

--- Stops recording, and keeps the record of a load that succeeded.
---@param load Load
---@param succeeded? boolean
function loads.close(load, succeeded)
  loads.finish(load, succeeded)
  if not succeeded then return load.module and forget(load) end
  -- A game may clear `package.loaded` and require a module over and over.
  for index = #loads.all, 2, -1 do
    if loads.all[index].module == load.module then table.remove(loads.all, index) end
  end
  loads.all[#loads.all + 1] = load
end

---@param modules table `package.loaded`.
---@return Load
function loads.open_first(modules)
  loads.modules = modules
  local pristine = world.snapshot(loads.roots({}))
  world.omit_built_ins(pristine)
  return loads.open(nil, pristine)
end

local Late = {
  __close = function(load)
    native.pause_limits(true)
    loads.close(load, load.succeeded)
    native.pause_limits(false)
  end,
}

--- Starts recording a module first required during play, unless a load is under way. Close the result.
---@param module string
---@return Load?
function loads.open_late(module)
  if current or #loads.all == 0 then return nil end
  native.pause_limits(true)
  local before = world.snapshot(loads.roots({}), loads.all[#loads.all].after)
  native.pause_limits(false)
  return setmetatable(loads.open(module, before), Late)
end

---@param path string
local function set_path(path)
  current_path = path
  native.log_file(path)
end

--- Notes that a file is running. Close the result when it ends.
---@param path string
---@return { keep: fun(name: string, closure: function) }
function loads.open_file(path)
  local load, outer_path, count = current, current_path, 0
  set_path(path)
  if load then load.paths[path] = true end
  local function keep(name, closure)
    if not load then return end
    -- Lua folds a `<const>` number or string into the code, so it has no variable to share.
    local constant = closure()
    if not debug.getupvalue(closure, 1) then closure = function() return constant end end
    count = count + 1
    load.locals[#load.locals + 1] = { path = path, name = name, position = count, cell = world.cell_of(closure, 1) }
  end
  return setmetatable({ keep = keep }, {
    __close = function() set_path(outer_path) end,
  })
end

return loads
