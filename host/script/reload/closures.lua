-- Gives the closures that play has made their new bodies. Each keeps the variables that it had, and can use any
-- file-level local.
local env = require("api.sandbox")
local native = require("native")
local parts = require("reload.parts")
local sources = require("api.sources")
local waits = require("reload.waits")
local world = require("reload.world")

local closures = {}

local GLOBALS = world.cell_of(function() return env end, 1)

--- The name of each file-level local.
---@param of Load[]
---@return table<Cell, string>
local function name_variables(of)
  local names = {}
  for _, load in ipairs(of) do
    for _, variable in ipairs(load.locals) do
      names[variable.cell] = variable.name
    end
  end
  return names
end

--- Returns a function that makes the new version of a closure, or else names a variable that it lacks.
---@param save Save
---@return fun(fn: function, old: Part, new: Part): function?, string?
local function remaker(save)
  local old_names, new_names, scopes = name_variables(save.old_loads), name_variables(save.loads), {}
  return function(fn, old, new)
    local old_upvalues, maker, cells = parts.maker(old).upvalues, parts.maker(new), {}
    for index = 1, select(4, native.span(fn)) do
      cells[debug.getupvalue(fn, index)] = world.cell_of(fn, index)
    end
    scopes[new] = scopes[new] or parts.variables(new, save.loads)
    local result = maker.make()
    for index = 1, select(4, native.span(result)) do
      local name = debug.getupvalue(result, index)
      local cell, is_outermost = cells[name], maker.upvalues[name]
      -- A variable that has moved into a function or out of one, or has been deleted, is not the one that it had.
      if not cell or old_upvalues[name] == not is_outermost or old_names[cell] and new_names[cell] ~= name then
        cell = is_outermost and (scopes[new][name] or name == "_ENV" and GLOBALS)
      end
      if not cell then return nil, name end
      debug.upvaluejoin(result, index, cell, 1)
    end
    native.inherit_serial(result, fn)
    sources.code_of(result)
    return result
  end
end

--- A function that a task is part-way through has to finish as it began.
---@param thread thread
---@param save Save
---@param edit_of fun(fn: function): PartEdit?
local function check_task(thread, save, edit_of)
  for level = 0, 200 do
    local frame = debug.getinfo(thread, level, "f")
    if not frame then break end
    local edit = edit_of(frame.func)
    if edit then
      sources.remember_version(frame.func, save.old_sources)
      if not edit.new or edit.new.whole ~= edit.old.whole then
        waits.add("a task is part-way through " .. parts.label(edit.new or edit.old) .. ", so its edit waits")
        save.settled[edit.old.id] = true
      end
    elseif sources.outdated_version(frame.func) and not save.is_same_code then
      local id = parts.id_of(frame.func)
      if id and not parts.where(sources.loaded, function(other) return other == id end)[id] then
        waits.add("a task still runs code that an earlier save removed, so what replaced it waits")
      end
    end
  end
end

---@param held any[] The functions and coroutines that the game holds.
---@param save Save
---@return table<function, function> replacements
function closures.remake(held, save)
  local replacements, edited_kinds, remake = {}, {}, nil
  for _, edit in next, save.parts do
    edited_kinds[" @" .. edit.old.source.name] = true
  end
  local function edit_of(fn)
    if not edited_kinds[world.kind_of(fn)] or native.serial(fn) > save.serial then return nil end
    for _, patch in ipairs(save.patches) do
      if patch.adopted[fn] then return nil end
    end
    return save.parts[parts.id_of(fn)]
  end
  for _, object in ipairs(held) do
    local edit = edit_of(object)
    if edit and edit.new then
      remake = remake or remaker(save)
      local new, missing = remake(object, edit.old, edit.new)
      replacements[object] = new
      if missing then
        waits.add(parts.label(edit.new) .. " was made without the variable " .. missing .. ", so its edit waits")
        save.settled[edit.old.id] = true
      end
    elseif type(object) == "thread" and coroutine.status(object) == "suspended" then
      check_task(object, save, edit_of)
    end
    if edit and not replacements[object] then sources.remember_version(object, save.old_sources) end
  end
  return replacements
end

return closures
