-- Puts what a reload changed, and what it could not, into words.
local env = require("api.sandbox")
local loads = require("reload.loads")
local native = require("native")
local sources = require("api.sources")
local usage = require("reload.usage")
local waits = require("reload.waits")
local world = require("reload.world")

local report = {}

local LONGEST_VALUE = 24
--- A toast has room for no more than this, so no time is spent on making later lines pretty.
local LINES_SHOWN = 8

--- The name of what `holder`, called `name`, keeps under `key`.
---@param name string
---@param holder any
---@param key any
---@return string
function report.child_name(name, holder, key)
  local kind = world.kind_of(holder)
  if world.is_code(kind) then return key end
  if kind ~= "table" then return name end
  if rawequal(key, world.META) then return "getmetatable(" .. name .. ")" end
  if type(key) == "string" and (name == "" or string.find(key, "^[%a_][%w_]*$")) then
    return name == "" and key or name .. "." .. key
  end
  return name .. "[" .. (world.IS_OBJECT[type(key)] and type(key) or native.show(key)) .. "]"
end

---@param pair Candidate
---@return string
local function name_of(pair)
  local unnamed = {}
  while not pair.name and pair.parent do
    unnamed[#unnamed + 1] = pair
    pair = pair.parent --[[@as Candidate]]
  end
  local name = pair.name or (world.is_code(world.kind_of(pair.new)) and "a function" or "a table")
  for index = #unnamed, 1, -1 do
    local child = unnamed[index]
    name = report.child_name(name, child.parent.new, child.key)
    if #name > 80 then name = "..." .. string.sub(name, -60) end
  end
  return name
end

--- Whether a file spells a number as a colour.
---@param value any
---@return boolean
local function is_colour(value)
  if math.type(value) ~= "integer" or value <= 0xff then return false end
  local lower, upper = string.format(" 0x%06x ", value), string.format(" 0x%06X ", value)
  for _, source in next, sources.loaded do
    if string.find(source.code, lower, 1, true) or string.find(source.code, upper, 1, true) then return true end
  end
  return false
end

---@param value any
---@param as_colour? boolean
---@return string
local function brief(value, as_colour)
  if as_colour and math.type(value) == "integer" then return string.format("0x%06x", value) end
  if type(value) == "table" then return "{...}" end
  if type(value) == "function" then return "function" end
  local text = native.show(value)
  if #text <= LONGEST_VALUE then return text end
  return string.sub(text, 1, utf8.offset(text, 0, LONGEST_VALUE) - 1) .. "..."
end

---@param pair Candidate
---@param change Change
---@param moved table<any, table<string, boolean>>
---@param lines string[]
local function describe(pair, change, moved, lines)
  local name, old_slots, new_slots, origins, kept = name_of(pair), change.old, change.new, change.origins, {}
  local is_cell = world.kind_of(pair.old) == "cell"
  local function add(key, old, new)
    if world.same(old, new) or moved[pair.old] and moved[pair.old][key] then return end
    local slot = report.child_name(name, pair.old, key)
    if type(old) == "function" and type(new) == "function" then
      lines[#lines + 1] = slot .. "()"
    elseif is_cell or old ~= nil and new ~= nil then
      local as_colour = #lines < LINES_SHOWN and is_colour(new)
      lines[#lines + 1] = slot .. " " .. brief(old, as_colour) .. " -> " .. brief(new, as_colour)
    else
      lines[#lines + 1] = slot .. (old == nil and " added" or " removed")
    end
  end
  for key, value in native.pairs(new_slots) do
    local old_key = key
    if origins and math.type(key) == "integer" and key > 0 then old_key = origins[key] end
    if old_key ~= nil then kept[old_key] = true end
    local is_item = change.places and math.type(key) == "integer" and key > 0
    if not is_item or change.places[key] then add(is_item and change.places[key] or key, old_slots[old_key], value) end
  end
  for key, value in native.pairs(old_slots) do
    if not kept[key] then add(key, value, nil) end
  end
end

--- Notes what has moved or come back, and the locals that were added, removed or renamed.
---@param edit Patch
---@param lines string[]
---@return table<any, table<string, boolean>> moved The keys of each table or cell that this has dealt with.
local function describe_places(edit, lines)
  local moved = {}
  local function note(place)
    local holder = edit.replacements[place.holder] or place.holder
    moved[holder] = world.with(moved[holder] or {}, place.key, true)
    return place.pair and report.child_name(name_of(place.pair), holder, place.key) or place.name
  end
  for _, move in ipairs(edit.moves) do
    local old, new = note(move.old), note(move.new)
    lines[#lines + 1] = old == new and new .. " moved" or old .. " renamed " .. new
  end
  for _, variable in ipairs(edit.locals) do
    local old, new = variable.old, variable.new
    if not moved[assert(old or new).cell] then
      lines[#lines + 1] = old and new and old.name .. " renamed " .. new.name
        or old and old.name .. " removed"
        or new and new.name .. " added"
    end
  end
  for _, tombstone in ipairs(edit.returned) do
    lines[#lines + 1] = tombstone.key .. " added"
  end
  return moved
end

---@param count integer
---@param what string
---@param places table<string, boolean>
---@return string
local function still_old(count, what, places)
  local sorted = native.sorted_keys(places)
  local where = sorted[1] .. (#sorted > 1 and ", ..." or "")
  return string.format("%d %s still on old code (%s)", count, what .. (count == 1 and " is" or "s are"), where)
end

--- Notes the closures and the unfinished tasks whose code is no longer in their file.
---@param held any[]
---@param current table<any, any> What the files have just made.
---@param waiting string[]
---@param old_sources table<string, Source> What closures made during play came from.
local function count_old_code(held, current, waiting, old_sources)
  local verdicts = {}
  ---@return string|false place
  local function stale(fn)
    local code = not current[fn] and world.is_code(world.kind_of(fn)) and sources.code_of(fn, old_sources)
    if not code then return false end
    sources.remember_version(fn, old_sources)
    if verdicts[code] == nil then
      local info = debug.getinfo(fn, "S")
      local is_current = sources.code_between(info.source, info.linedefined, info.lastlinedefined) == code
        or string.find(sources.loaded[info.source].code, code, 1, true)
      verdicts[code] = not is_current and info.short_src .. ":" .. info.linedefined
    end
    return verdicts[code]
  end
  local running, tasks, task_places, closures, closure_places = {}, 0, {}, 0, {}
  for _, object in ipairs(held) do
    if type(object) == "thread" and coroutine.status(object) == "suspended" then
      local place
      for level = 0, 200 do
        local frame = debug.getinfo(object, level, "f")
        if not frame then break end
        running[frame.func], place = true, place or stale(frame.func)
      end
      if place then
        tasks, task_places[place] = tasks + 1, true
      end
    end
  end
  for _, object in ipairs(held) do
    local place = type(object) == "function" and not running[object] and stale(object)
    if place then
      closures, closure_places[place] = closures + 1, true
    end
  end
  if closures > 0 then waiting[#waiting + 1] = still_old(closures, "closure", closure_places) end
  if tasks > 0 then waiting[#waiting + 1] = still_old(tasks, "task", task_places) end
end

--- Says so if a save seems to have done nothing because its file is not read as the game loads.
---@param changed_paths string[]
---@param waiting string[]
local function note_unused(changed_paths, waiting)
  for _, path in ipairs(rawget(env, "_reload") and {} or changed_paths) do
    local is_merged = false
    for _, load in ipairs(loads.all) do
      is_merged = is_merged or load.paths[path] ~= nil or load.read[path]
    end
    if usage.read_in_play[path] or not is_merged and string.find(path, "%.lua$") then
      table.insert(waiting, "what play has already read from " .. path .. " waits for F5")
    end
  end
end

--- Whether play has put another table where one was, and not just done with it.
---@param pair Candidate
---@param reached table<any, boolean>
---@return boolean
local function was_replaced(pair, reached)
  while pair.parent and not reached[pair.parent.old] do
    pair = pair.parent --[[@as Candidate]]
  end
  return not pair.parent or type(pair.key) ~= "number" and world.read(pair.parent.old)[pair.key] ~= nil
end

--- Whether a save edits a constructor that made an object, and that play has used too. `constructors` reports on that.
---@param object table
---@param save Save
---@return boolean
local function has_edited_maker(object, save)
  for _, id in ipairs(native.list_marks(native.marks(object))) do
    local edit = save.parts[id]
    if edit and edit.new and edit.new.whole ~= edit.old.whole and usage.ran_in_play(id) then return true end
  end
  return false
end

---@param lines string[]
---@return string[]
local function each_once(lines)
  local result, is_listed = {}, {}
  for _, line in ipairs(lines) do
    result[#result + 1], is_listed[line] = not is_listed[line] and line or nil, true
  end
  return result
end

--- What waits in a live run goes to `waits`, as `_reload` may yet see to it.
---@param save Save
---@param reached table<any, boolean> Everything that the game holds now.
---@param code any[] Its functions and coroutines.
---@return { changed: string[], waiting: string[] }
function report.of(save, reached, code)
  local changed, waiting, functions, current = {}, {}, {}, {}
  for _, edit in ipairs(save.patches) do
    local moved = describe_places(edit, changed)
    for _, pair in ipairs(edit.pairing.accepted) do
      local change = edit.changes[pair.old]
      current[pair.new] = true
      if (change or edit.repacked[pair.old]) and type(pair.old) == "table" and not reached[pair.old] then
        local line = name_of(pair) .. " was replaced during play, so its edit waits"
        if save.is_live and was_replaced(pair, reached) and not has_edited_maker(pair.old, save) then
          waits.add(line)
        end
        if not save.is_live then waiting[#waiting + 1] = line .. " for F5" end
      elseif pair.is_doubted then
        waits.add("it is unclear what has become of the items in " .. name_of(pair) .. ", so its edit waits")
      elseif change then
        describe(pair, change, moved, changed)
      elseif edit.repainted[pair.old] or edit.repacked[pair.old] then
        changed[#changed + 1] = name_of(pair)
      elseif world.is_code(world.kind_of(pair.old)) and sources.code_of(pair.old) ~= sources.code_of(pair.new) then
        local name = name_of(pair)
        if name == "_init" and not save.is_live then
          waiting[#waiting + 1] = "_init is not run again: F5 restarts"
        else
          functions[#functions + 1] = name == "a function" and name or name .. "()"
        end
      end
    end
  end
  changed = each_once(table.move(functions, 1, #functions, #changed + 1, changed))
  if not save.is_live then
    count_old_code(code, current, waiting, save.old_sources)
    if #changed == 0 then note_unused(save.changed_paths, waiting) end
  end
  return { changed = changed, waiting = each_once(waiting) }
end

return report
