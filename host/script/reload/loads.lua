-- The record of each load: first `main.lua` with the mods, then in a live run `_init`, then each module first required
-- during play. It holds what a reload needs to run that load again in the world that it first saw, and to tell what an
-- edit changed.
local env = require("api.sandbox")
local native = require("native")
local packs = require("reload.packs")
local sources = require("api.sources")
local timers = require("api.timers")
local usage = require("reload.usage")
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
---@field module? string The module that was required; nil for the files and for `_init`.
---@field is_init? boolean Its `before` is that of the files, and its `after` has all of theirs.
---@field paths table<string, string> The files that it ran, each with its chunk's name.
---@field read table<string, boolean> The other files that it read.
---@field ran Stamps
---@field names? Names Those in the code that it ran, once they have been asked for.
---@field has_doubts? boolean Whether its last patch left something alone. Only the record of `_init` then has that.
---@field is_stale? boolean Whether its worlds may hold code that has been replaced. See `records`.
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

--- Where stamps went before it.
---@type Stamps
local outer_stamps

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

--- The same, with the timers that play has made.
---@param of Load[]
---@return any[]
function loads.live_roots(of)
  local roots = loads.roots(of)
  roots[#roots + 1] = timers.held.active
  return roots
end

---@param roots any[]
---@param previous World
---@return World
local function snapshot(roots, previous) return (native.is_live() and packs or world).snapshot(roots, previous) end

--- What a reload says of a load that it is repeating.
---@class Rerun
---@field logs userdata[] The host calls that have been made before.
---@field is_same_code boolean Whether only comments and layout have changed since.
---@field last_timer integer The last one that is not the reload's own.

--- Whether the load that is under way is being repeated.
local is_rerun = false

--- Starts recording.
---@param module string?
---@param before World
---@param rerun? Rerun
---@return Load
function loads.open(module, before, rerun)
  local load = { module = module, paths = {}, read = {}, ran = {}, locals = {}, timers = {}, before = before }
  usage.take_reads(usage.read_in_play)
  current, outer_stamps, is_rerun = load, usage.divert(load.ran), rerun ~= nil
  native.open_log(rerun and rerun.logs or {}, rerun and rerun.is_same_code)
  timers.observe({
    last_protected = rerun and rerun.last_timer,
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
---@param files? Load For `_init`: the load that it followed.
function loads.finish(load, succeeded, files)
  current, load.log = nil, native.close_log()
  usage.divert(outer_stamps)
  usage.take_reads(load.read)
  timers.observe(nil)
  for _, timer in ipairs(load.timers) do
    if not timers.held.of_handle[timer.handle].fire then timer.call = timer.call .. " ended" end
  end
  if not succeeded then return end
  -- A module is only run again in a world whose packs have been expanded.
  local take = load.module and is_rerun and world.snapshot or snapshot
  load.after = take(loads.roots({ load, files }), files and files.after or load.before)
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
  loads.finish(load, succeeded, load.is_init and loads.all[1] or nil)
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

---@return Load
function loads.open_init()
  local load = loads.open(nil, loads.all[1].before)
  load.is_init = true
  return load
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
  local before = snapshot(loads.roots({}), loads.all[#loads.all].after)
  native.pause_limits(false)
  return setmetatable(loads.open(module, before), Late)
end

---@param path string
local function set_path(path)
  current_path = path
  native.log_file(path)
end

--- Notes that the game has looked at a file other than by running it as a module.
---@param path string
---@param only_in_load? boolean
function loads.note_read(path, only_in_load)
  if current or not only_in_load then (current and current.read or usage.read_in_play)[path] = true end
end

--- Notes that a file is running. Close the result when it ends.
---@param source Source
---@return { keep: fun(name: string, closure: function) }
function loads.open_file(source)
  local load, path, outer_path, count = current, source.path, current_path, 0
  set_path(path)
  if load then load.paths[path] = "@" .. source.name end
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
