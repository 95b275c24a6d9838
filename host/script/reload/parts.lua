-- The parts of a live game's files: their functions, and the branches that build a table. See `outline.rs`.
local moves = require("reload.moves")
local native = require("native")
local sources = require("api.sources")

local parts = {}

--- The names that some code has, each with whether it reads it.
---@alias Names table<string, boolean>

---@class Part
---@field id integer The same in each version of its file.
---@field source Source
---@field parent? integer
---@field is_function boolean
---@field name? string
---@field line integer
---@field builds boolean Whether it has a table constructor or a loop.
---@field locals_before integer How many file-level locals it can see.
---@field own integer A hash of its code, without the parts inside it.
---@field whole integer A hash of all its code.
---@field names Names
---@field sets string[] The fields and outer variables that it assigns inside an `if`.
---@field constructor? Constructor

---@class Constructor
---@field object string The name that it has for what it makes.
---@field may_be_old boolean Whether that comes from a call, and so may be no new table.
---@field fields Field[]
---@field rest integer A hash of its other code.
---@field rest_names Names

---@class Field
---@field part Part
---@field name string
---@field line integer
---@field code integer A hash of its value, without the bodies of functions.
---@field expression string
---@field variables string[]
---@field names Names
---@field needs_arguments boolean Whether its value takes anything that only the running constructor has.
---@field makes_calls boolean
---@field is_used_again boolean Whether the constructor has the field anywhere else.

---@class Outline
---@field parts Part[]
---@field names Names Those outside all its parts.
---@field makers? table<integer, Maker>

---@class Maker
---@field chunk string
---@field make? fun(): function Gives a new closure, whose upvalues are still to be joined.
---@field upvalues table<string, boolean> For each, whether it is declared outside all functions.

--- A part before and after a save.
---@class PartEdit
---@field old Part
---@field new? Part

--- What a file that has no parts is taken for.
---@type Outline
local NOTHING = { parts = {}, names = {} }

local last_id = 0

--- The text to compile for a file. In a live run, this numbers its parts after the version that is running.
---@param source Source
---@return string
function parts.instrument(source)
  local old = sources.loaded["@" .. source.name]
  local text, ids
  text, ids, last_id =
    native.instrument(source.text, last_id, old and old.ids and old.text or "", old and old.ids or {})
  source.ids = ids
  return text
end

---@param source Source
---@return Outline
function parts.outline(source)
  if not (source.ids and source.compiled) then return NOTHING end
  if not source.outline then
    source.outline = native.describe(source.text, source.ids)
    for _, part in ipairs(source.outline.parts) do
      part.source = source
      for _, field in ipairs(part.constructor and part.constructor.fields or {}) do
        field.part = part
      end
    end
  end
  return source.outline
end

--- The parts for which `is_wanted` holds, by number. A file with none of them is not outlined.
---@param versions table<string, Source>
---@param is_wanted fun(id: integer): any
---@return table<integer, Part>
function parts.where(versions, is_wanted)
  local found = {}
  for _, source in next, versions do
    for index, id in ipairs(source.ids or {}) do
      found[id] = is_wanted(id) and parts.outline(source).parts[index] or nil
    end
  end
  return found
end

--- The number of a script's function.
---@param fn function
---@return integer?
function parts.id_of(fn)
  local ok, bytecode = pcall(string.dump, fn, true)
  return ok and math.tointeger(tonumber(string.match(bytecode, "__part(%d+)"))) or nil
end

---@param part Part A function.
---@return Maker
function parts.maker(part)
  local outline = parts.outline(part.source)
  outline.makers = outline.makers or native.closure_makers(part.source.compiled, "@" .. part.source.name)
  local maker = outline.makers[part.id]
  maker.make = maker.make or load(maker.chunk, nil, "b")
  return maker
end

--- The file-level locals that a part can see, by name.
---@param part Part
---@param of Load[]
---@return table<string, Cell>
function parts.variables(part, of)
  local cells = {}
  for _, load in ipairs(of) do
    for _, variable in ipairs(load.paths[part.source.path] and load.locals or {}) do
      if variable.path == part.source.path and variable.position <= part.locals_before then
        cells[variable.name] = variable.cell
      end
    end
  end
  return cells
end

--- A part as a report names it.
---@param part Part
---@return string
function parts.label(part)
  if part.name then return part.name .. "()" end
  return (part.is_function and "the function at " or "the branch at ") .. part.source.name .. ":" .. part.line
end

--- Each part of the files that have changed or gone, by its old number. One that has left its file is looked for among
--- those that have come to another.
---@param old_sources table<string, Source>
---@param gone table<string, boolean> The chunks that are no longer loaded.
---@return table<integer, PartEdit>
function parts.compare(old_sources, gone)
  local edits, left, come = {}, {}, {}
  for chunk, new_source in native.pairs(sources.loaded) do
    local old_source = old_sources[chunk]
    if old_source ~= new_source or gone[chunk] then
      local olds = old_source and parts.outline(old_source).parts or {}
      for _, old in ipairs(olds) do
        edits[old.id] = { old = old }
      end
      for _, new in ipairs(gone[chunk] and {} or parts.outline(new_source).parts) do
        if edits[new.id] then
          edits[new.id].new = new
        else
          come[#come + 1] = new
        end
      end
      for _, old in ipairs(olds) do
        left[#left + 1] = not edits[old.id].new and old or nil
      end
    end
  end
  local function by_code(part) return tostring(part.is_function) .. part.whole end
  local function by_both(part) return by_code(part) .. (part.name or "") end
  local function by_name(part) return part.name end
  for new, old in next, moves.match(left, come, { by_both, by_name, by_code }) do
    edits[old.id].new = new
  end
  return edits
end

return parts
