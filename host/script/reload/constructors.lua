-- Takes an edit of a constructor's fields to the live objects that it made, which carry its mark.
--
--   added     set where the object has no such field
--   changed   set where the object still has the old value; removing a field is a change to nil
--   renamed   keeps its value
--
-- What needs the constructor's arguments waits, as does a change from a value that came from a call.
local env = require("api.sandbox")
local faults = require("api.faults")
local loads = require("reload.loads")
local native = require("native")
local parts = require("reload.parts")
local replace = require("reload.replace")
local sources = require("api.sources")
local usage = require("reload.usage")
local waits = require("reload.waits")
local world = require("reload.world")

local constructors = {}

--- What to do to one field of some objects.
---@class FieldEdit
---@field old? Field
---@field new? Field
---@field objects table[]
---@field values? any[] For each object: its value under the old name, or else the value that the old code gives.
---@field serial? integer Those values that are younger than this were made for that object alone.

--- Whether one constructor calls another, so that it has the last word.
---@param outer Part
---@param inner Part
---@return boolean
local function calls(outer, inner)
  local names, name = outer.constructor.rest_names, inner.name or ""
  return names[string.match(name, "[%w_]*$")] or names[string.match(name, "^[%w_]*")] or false
end

--- The fields that an object gets from all its constructors, by name.
---@param makers Part[]
---@return table<string, Field>
local function fields_of(makers)
  local fields = {}
  for _, part in ipairs(makers) do
    for _, field in ipairs(part.constructor and part.constructor.fields or {}) do
      local other = fields[field.name]
      if other and other.part ~= part and calls(part, other.part) == calls(other.part, part) then
        -- It is unclear which of the two an object gets, so an edit to either waits.
        fields[field.name] =
          world.with(world.with(field, "needs_arguments", true), "code", other.code * 31 ~ field.code)
      elseif not other or other.part == part or calls(part, other.part) then
        fields[field.name] = field
      end
    end
  end
  return fields
end

---@param name string
---@param versions table<string, Source>
---@return integer
local function count_mentions(name, versions)
  local count = 0
  for _, source in next, versions do
    count = count + select(2, string.gsub(source.code, "%f[%w_]" .. name .. "%f[^%w_]", ""))
  end
  return count
end

--- A field is renamed if it has the same value, and its uses have gone over to the new name.
---@param old Field
---@param new Field
---@param save Save
---@return boolean
local function is_renamed(old, new, save)
  if old.code ~= new.code then return false end
  local left = count_mentions(old.name, sources.loaded)
  local lost = count_mentions(old.name, save.old_sources) - left
  local gained = count_mentions(new.name, sources.loaded) - count_mentions(new.name, save.old_sources)
  return left == 0 and gained > 1 or lost == gained and (lost > 1 or left == 0)
end

--- The edits to the fields of objects that have one list of marks.
---@param marks integer[]
---@param known table<integer, PartEdit>
---@param save Save
---@return { old?: Field, new?: Field }[]
local function compare(marks, known, save)
  local old_makers, new_makers, edits = {}, {}, {}
  for _, id in ipairs(marks) do
    if known[id] then
      table.insert(old_makers, known[id].old)
      table.insert(new_makers, known[id].new)
    end
  end
  local olds, news = fields_of(old_makers), fields_of(new_makers)
  for name, new in native.pairs(news) do
    local old = olds[name]
    for old_name, gone in native.pairs(old and {} or olds) do
      if not old and not news[old_name] and is_renamed(gone, new, save) then
        old, olds[old_name] = gone, nil
      end
    end
    if not old or old.name ~= name or old.code ~= new.code or waits.value_read(old.names, save) then
      edits[#edits + 1] = { old = old, new = new }
    end
  end
  for name, old in native.pairs(olds) do
    edits[#edits + 1] = not news[name] and { old = old } or nil
  end
  return edits
end

--- A field's value as a function of the object, unless it needs a variable that is out of reach.
---@param field Field
---@param of Load[]
---@return (fun(object: table): any)?
local function compile(field, of)
  local part, names = field.part, { "__ran" }
  local cells, upvalues = parts.variables(part, of), parts.maker(part).upvalues
  if field.needs_arguments then return nil end
  for _, name in ipairs(field.variables) do
    if upvalues[name] and not cells[name] then return nil end
    names[#names + 1] = cells[name] and name or nil
  end
  local start = "local " .. table.concat(names, ",") .. "=... return function(" .. part.constructor.object .. ")return "
  local chunk =
    load(start .. string.rep("\n", field.line - 1) .. field.expression .. " end", "@" .. part.source.name, "t", env)
  if not chunk then return nil end
  local evaluate = chunk(usage.ran)
  for index = 1, select(4, native.span(evaluate)) do
    local cell = cells[debug.getupvalue(evaluate, index)]
    if cell then debug.upvaluejoin(evaluate, index, cell, 1) end
  end
  return evaluate
end

---@param edit FieldEdit
---@return boolean
local function is_rename(edit) return edit.old ~= nil and edit.new ~= nil and edit.old.name ~= edit.new.name end

--- Works out what must be known of the game as it was.
---@param edit FieldEdit
---@param save Save
local function read_old_values(edit, save)
  local old, values = assert(edit.old), {}
  local evaluate = is_rename(edit) and function(object) return rawget(object, old.name) end
    or not old.makes_calls and compile(old, save.old_loads)
  edit.serial = native.serial()
  edit.values = evaluate
      and not faults.protect(function()
        for index, object in ipairs(edit.objects) do
          values[index] = evaluate(object)
        end
      end)
      and values
    or nil
end

--- The constructors that a save has edited or whose values it has, and with them all that have run in play.
---@param save Save
---@return table<integer, PartEdit> known
---@return table<integer, boolean> edited
local function find_edited(save)
  local known, edited = {}, {}
  for id, edit in next, save.parts do
    if edit.old.constructor and edit.new and edit.new.constructor then
      known[id], edited[id] = edit, (edit.old.whole ~= edit.new.whole or id ~= edit.new.id) or nil
    end
  end
  if next(edited) == nil and not save.value_names[1] then return known, edited end
  for id, part in next, parts.where(save.old_sources, usage.ran_in_play) do
    if part.constructor and (known[id] or not save.parts[id]) then
      known[id] = known[id] or { old = part, new = part }
      edited[id] = edited[id] or waits.value_read(part.names, save) and true
    end
  end
  return known, edited
end

--- Whether a merged load has seen to an object, as it made it.
---@param object table
---@param id integer
---@param save Save
---@return boolean
local function is_merged(object, id, save)
  if not usage.ran_in_play(id) then return true end
  for _, load in ipairs(save.old_loads) do
    if usage.stamp(load.ran, id) and load.after[object] and not (load.module and load.before[object]) then
      return not save.doubted[object]
    end
  end
  return false
end

--- Finds what is to be done, before the running game has changed.
---@param save Save
---@return FieldEdit[]
function constructors.plan(save)
  local known, edited = find_edited(save)
  local edits, groups, has_objects = {}, {}, {}
  if next(edited) == nil then return edits end
  for object in next, (replace.everywhere(loads.live_roots(save.old_loads), {})) do
    local number = type(object) == "table" and native.marks(object) or 0
    if groups[number] == nil then
      groups[number] = false
      for _, id in ipairs(native.list_marks(number)) do
        groups[number] = groups[number] or edited[id] and {} or false
      end
    end
    if groups[number] then groups[number][object] = true end
  end
  -- The order of the lists' numbers depends on what has been drawn, and that of the objects does not.
  local by_first = {}
  for number, group in next, groups do
    local objects = group and native.sorted_keys(group)
    if objects then by_first[objects[1]] = { marks = native.list_marks(number), objects = objects } end
  end
  for _, group in native.pairs(by_first) do
    local function unmerged(id)
      local objects = {}
      for _, object in ipairs(group.objects) do
        objects[#objects + 1] = not is_merged(object, id, save) and object or nil
      end
      return objects
    end
    local old_ids = {}
    for _, id in ipairs(group.marks) do
      local edit = known[id]
      if edit then old_ids[edit.new.id] = id end
      if edited[id] then
        local old, new = assert(edit.old.constructor), assert(edit.new.constructor)
        if (old.rest ~= new.rest or waits.value_read(old.rest_names, save)) and unmerged(id)[1] then
          waits.add(
            "the objects that " .. parts.label(edit.new) .. " has made wait for the rest of its edit",
            edit.new.id
          )
          save.settled[id] = true
        end
        has_objects[id] = true
        for _, object in ipairs(id ~= edit.new.id and group.objects or {}) do
          native.mark(object, edit.new.id)
        end
      end
    end
    for _, edit in ipairs(compare(group.marks, known, save)) do
      ---@cast edit FieldEdit
      edit.objects = is_rename(edit) and group.objects
        or unmerged(edit.new and old_ids[edit.new.part.id] or edit.old.part.id)
      if edit.old and edit.objects[1] then read_old_values(edit, save) end
      edits[#edits + 1] = edit.objects[1] and edit or nil
    end
  end
  for id in next, edited do
    local old, new = assert(known[id].old.constructor), assert(known[id].new.constructor)
    save.settled[id] = save.settled[id] or old.rest == new.rest and (has_objects[id] or not new.may_be_old)
    for _, field in ipairs(new.fields) do
      save.defined[field.name] = true
    end
  end
  return edits
end

--- Changes a slot from `old` to `new` unless play has changed it. Tables that the constructor built are gone into.
---@param holder table
---@param key any
---@param old any
---@param get_new fun(): any
---@param serial integer
---@return boolean has_changed
local function update(holder, key, old, get_new, serial)
  local live, is_built = rawget(holder, key), (native.serial(old) or 0) > serial
  if not (is_built and type(live) == type(old) or world.same(live, old)) then return false end
  local new, has_changed = get_new(), false
  if not (is_built and type(new) == type(old) and (native.serial(new) or 0) > serial) then
    rawset(holder, key, new)
    return not world.same(live, new)
  end
  for _, side in ipairs(type(old) == "table" and { old, new } or {}) do
    for inner in native.pairs(side) do
      if side == old or rawget(old, inner) == nil then
        has_changed = update(live, inner, rawget(old, inner), function() return rawget(new, inner) end, serial)
          or has_changed
      end
    end
  end
  return has_changed
end

--- Makes one edit, and returns how many objects it changed, or nil if it cannot be made.
---@param edit FieldEdit
---@param save Save
---@param replacements table<any, any>
---@return integer?
local function apply(edit, save, replacements)
  local old, new, values, count = edit.old, edit.new, edit.values, 0
  local function value_of(index) return values and (replacements[values[index]] or values[index]) end
  if old and (is_rename(edit) or not new and count_mentions(old.name, sources.loaded) == 0) then
    for index, object in ipairs(edit.objects) do
      rawset(object, old.name, nil)
      if new then rawset(object, new.name, value_of(index)) end
    end
    return #edit.objects
  end
  local name, evaluate = assert(new or old).name, function(_) end ---@type string, function?
  if new then evaluate = compile(new, save.loads) end
  if not evaluate or old and not values then return nil end
  local fault = faults.protect(function()
    for index, object in ipairs(edit.objects) do
      local function get_new() return (evaluate(object)) end
      if update(object, name, value_of(index), get_new, edit.serial or math.maxinteger) then count = count + 1 end
    end
  end)
  return not (fault or new and new.is_used_again) and count or nil
end

--- Makes the edits, once the files' own have been merged.
---@param edits FieldEdit[]
---@param save Save
---@param replacements table<any, any>
---@return string[] lines For the report.
function constructors.apply(edits, save, replacements)
  local counts, lines = {}, {}
  -- A new field may be made from one that the constructor sets before it.
  local function line_of(edit) return (edit.new or edit.old).line end
  local places, is_reported = {}, {}
  for place, edit in ipairs(edits) do
    places[edit], is_reported[edit] = place, waits.has((edit.new or edit.old).part.id)
  end
  table.sort(
    edits,
    function(a, b) return line_of(a) < line_of(b) or line_of(a) == line_of(b) and places[a] < places[b] end
  )
  for _, edit in ipairs(edits) do
    local field = edit.new or edit.old --[[@as Field]]
    local count = apply(edit, save, replacements)
    local verb = is_rename(edit) and edit.old.name .. " renamed " .. field.name
      or field.name .. (not edit.old and " added" or not edit.new and " removed" or " changed")
    if not count and not is_reported[edit] then
      waits.add(
        "the objects that " .. parts.label(field.part) .. " has made wait for the edit to " .. field.name,
        field.part.id
      )
    elseif count and count > 0 then
      lines[#lines + 1], counts[verb] = not counts[verb] and verb or nil, (counts[verb] or 0) + count
    end
  end
  for index, verb in ipairs(lines) do
    lines[index] = string.format("%s in %d object%s", verb, counts[verb], counts[verb] == 1 and "" or "s")
  end
  return lines
end

return constructors
