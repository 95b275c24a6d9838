-- What a live save has had to leave as it was, in words. Catching up is what applies it.
local env = require("api.sandbox")
local native = require("native")
local parts = require("reload.parts")
local sources = require("api.sources")
local timers = require("api.timers")
local usage = require("reload.usage")

local waits = {}

---@class Wait
---@field text string
---@field id? integer It is over if `_reload` runs this part,
---@field path? string or reads this file.

---@type Wait[]
local pending = {}

--- What `_reload` has run since the save.
---@type Stamps
waits.ran_in_reload = {}

function waits.clear()
  pending, waits.ran_in_reload = {}, {}
end

---@param text string
---@param id? integer
---@param path? string
function waits.add(text, id, path) pending[#pending + 1] = { text = text, id = id, path = path } end

--- Whether the report says already that a part waits.
---@param id integer
---@return boolean
function waits.has(id)
  for _, wait in ipairs(pending) do
    if wait.id == id then return true end
  end
  return false
end

--- One of the values that a save has changed, if code with these names reads any.
---@param names Names
---@param save Save
---@return string?
function waits.value_read(names, save)
  for _, name in ipairs(save.value_names) do
    if names[name] then return name end
  end
  return nil
end

--- The functions that the host goes on calling: `_update`, and those of the timers.
---@return table<integer, boolean>
local function called_by_host()
  local ids = { [parts.id_of(rawget(env, "_update")) or 0] = true }
  for _, timer in next, timers.held.active do
    ids[timer.run and parts.id_of(timer.run) or 0] = true
  end
  return ids
end

--- Edited code that ran earlier, and is not running now.
---@param save Save
local function add_edited_parts(save)
  local called
  for id, edit in native.pairs(save.parts) do
    local old, new = edit.old, edit.new
    local parent = save.parts[old.parent]
    local is_edited = new and new.own ~= old.own or not new and not old.is_function and parent.new
    if is_edited and not save.settled[id] and usage.ran_earlier(id) then
      called = called or called_by_host()
      if not new or new.builds or not called[new.id] then
        waits.add(parts.label(new or old) .. " ran earlier, so its edit waits", new and new.id)
        save.settled[id] = true
      end
    end
  end
end

--- A new variable or field that only a branch sets. The branch may be one that play has already taken.
---@param save Save
local function add_new_names(save)
  for id, edit in native.pairs(save.parts) do
    local is_edited = edit.new and edit.new.whole ~= edit.old.whole and not save.settled[id] and usage.ran_in_play(id)
    for _, name in ipairs(is_edited and edit.new.sets or {}) do
      local is_new = not save.defined[name]
      for _, source in next, is_new and save.old_sources or {} do
        is_new = is_new and not string.find(source.code, " " .. name .. " ", 1, true)
      end
      if is_new then waits.add(name .. " is new, and waits for " .. parts.label(edit.new) .. " to set it") end
    end
  end
end

--- What play has built from a value that has now changed.
---@param save Save
local function add_changed_values(save)
  for id, part in native.pairs(save.value_names[1] and parts.where(sources.loaded, usage.ran_earlier) or {}) do
    local name = part.builds and not part.constructor and not save.settled[id] and waits.value_read(part.names, save)
    if name then waits.add("what " .. parts.label(part) .. " built from " .. name .. " waits", id) end
  end
end

--- Adds all that no other step of the merge has seen to.
---@param save Save
function waits.add_the_rest(save)
  add_edited_parts(save)
  add_new_names(save)
  add_changed_values(save)
  for _, path in ipairs(save.is_same_code and {} or save.changed_paths) do
    if usage.read_in_play[path] then waits.add("what play has read from " .. path .. " waits", nil, path) end
  end
end

--- What still waits after `_reload`, each thing once.
---@return string[]
function waits.take()
  for _, path in ipairs(native.take_outdated_maps()) do
    waits.add("what play has made of the objects in " .. path .. " waits")
  end
  local read_again, lines, is_listed = usage.take_reads(usage.read_in_play), {}, {}
  for _, wait in ipairs(pending) do
    if not (is_listed[wait.text] or read_again[wait.path] or wait.id and usage.stamp(waits.ran_in_reload, wait.id)) then
      lines[#lines + 1], is_listed[wait.text] = wait.text, true
    end
  end
  waits.clear()
  return lines
end

return waits
