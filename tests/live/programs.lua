-- Random programs in the common styles of Lua, and the edits that add features to them.
local programs = {}

local CLASS_LIBRARY = [[
local Base = {}
Base.__index = Base
function Base:init() end
function Base:extend()
  local class = { super = self, __call = self.__call }
  class.__index = class
  return setmetatable(class, self)
end
function Base:__call(...)
  local object = setmetatable({}, self)
  object:init(...)
  return object
end
return Base]]

-- Each defines `make@(x)`. `@` makes names unique, FIELDS and SETS are the fields in a table and as statements, AGE is
-- the field that play changes, and WORD is what the object tells.
local STYLES = {
  [[
function make@(x) return { x = x, AGE = 0, FIELDS step = step@, tell = tell@ } end
function step@(it) it.AGE = it.AGE + 1 end
function tell@(it) return "WORD" .. it.AGE end]],
  [[
local Kind@ = {}
Kind@.__index = Kind@
function Kind@.new(x)
  local self = setmetatable({}, Kind@)
  self.x, self.AGE = x, 0
  SETS
  return self
end
function Kind@:step() self.AGE = self.AGE + 1 end
function Kind@:tell() return "WORD" .. self.AGE end
make@ = Kind@.new]],
  [[
local Parent@ = require("class"):extend()
function Parent@:init(x)
  self.x = x
  self.AGE = 0
  SETS
end
function Parent@:step() self.AGE = self.AGE + 1 end
local Child@ = Parent@:extend()
function Child@:init(x)
  Child@.super.init(self, x)
  self.is_child = true
end
function Child@:tell() return "WORD" .. self.AGE end
function make@(x) return Child@(x) end]],
  [[
function make@(x)
  local self, steps = { x = x, AGE = 0 }, 0
  SETS
  function self.step() self.AGE, steps = self.AGE + 1, steps + 1 end
  function self.tell() return "WORD" .. steps end
  return self
end]],
  [[
local scene@ = {}
function scene@:enter(x)
  self.x = x
  self.AGE = 0
  SETS
end
function scene@:step() self.AGE = self.AGE + 1 end
function scene@:tell() return "WORD" .. self.AGE end
function make@(x) scene@:enter(x) return scene@ end]],
}

local function pick(list) return list[math.random(#list)] end

local function next_id(program)
  program.last_id = program.last_id + 1
  return program.last_id
end

local function add_kind(program)
  local id = next_id(program)
  local kind = { id = id, style = math.random(#STYLES), file = pick({ "main", "a", "b" }), fields = {} }
  kind.age, kind.word, kind.is_of_play = "age" .. id, "word" .. id, math.random(2) == 1
  table.insert(program.kinds, math.random(#program.kinds + 1), kind)
  return kind
end

local function add_field(program, kind, value)
  table.insert(kind.fields, math.random(#kind.fields + 1), { name = "field" .. next_id(program), value = value })
end

local function any_value(program)
  local number = next_id(program)
  return pick({ number, '"text' .. number .. '"', "{ w = " .. number .. ", h = { 1 } }", "tuning.size + " .. number })
end

function programs.random()
  local program = { kinds = {}, last_id = 0, size = 1000, notes = 0 }
  for _ = 1, math.random(2, 4) do
    local kind = add_kind(program)
    for _ = 1, math.random(0, 3) do
      add_field(program, kind, any_value(program))
    end
  end
  return program
end

-- Each edit returns whether it may wait.
local EDITS = {
  function(program, kind) add_field(program, kind, any_value(program)) end,
  function(program, kind) (kind.fields[1] and pick(kind.fields) or {}).value = any_value(program) end,
  function(_, kind) table.remove(kind.fields) end,
  function(program, kind) kind.age = "age" .. next_id(program) end,
  function(program, kind) kind.word = "word" .. next_id(program) end,
  function(program) program.size = program.size + 1000 end,
  function(program) program.notes = program.notes + 1 end,
  function(_, kind) kind.file = pick({ "main", "a", "b" }) end,
  function(program, kind)
    add_field(program, kind, "x * 2")
    return kind.is_of_play
  end,
  function(program)
    local kind = add_kind(program)
    kind.is_new = true
    return kind.is_of_play
  end,
}

--- Makes a random edit, and returns whether it may wait.
function programs.edit(program)
  local kind, had_argument = pick(program.kinds), false
  for _, field in ipairs(kind.fields) do
    had_argument = had_argument or field.value == "x * 2"
  end
  return pick(EDITS)(program, kind) or had_argument and kind.is_of_play
end

function programs.files(program)
  local head = string.rep("-- a note\n", program.notes) .. 'local tuning = require("tuning")\n'
  local texts, made =
    { main = head .. 'require("a") require("b")\n', a = head, b = head }, { [true] = "", [false] = "" }
  for _, kind in ipairs(program.kinds) do
    local words = { FIELDS = "", SETS = "", AGE = kind.age, WORD = kind.word }
    for _, field in ipairs(kind.fields) do
      words.FIELDS = words.FIELDS .. field.name .. " = " .. field.value .. ", "
      words.SETS = words.SETS .. "self." .. field.name .. " = " .. field.value .. "\n"
    end
    texts[kind.file] = texts[kind.file] .. STYLES[kind.style]:gsub("@", kind.id):gsub("%u%u+", words) .. "\n"
    made[kind.is_of_play] = made[kind.is_of_play] .. ("  things.kind@ = { make@(1), make@(2) }\n"):gsub("@", kind.id)
  end
  return {
    ["class.lua"] = CLASS_LIBRARY,
    ["tuning.lua"] = "return { size = " .. program.size .. " }",
    ["a.lua"] = texts.a,
    ["b.lua"] = texts.b,
    ["main.lua"] = texts.main .. table.concat({
      "function _init()\n  things = {}\n" .. made[false] .. "end",
      "local function enter_level()\n" .. made[true] .. "end",
      "function _update()",
      "  if timer.tick() == 3 then enter_level() end",
      "  for _, list in pairs(things) do for _, it in ipairs(list) do it:step() it:tell() end end",
      "end",
    }, "\n"),
  }
end

local DESCRIBE = [[
local result = {}
for index, it in ipairs(things.kind%d) do
  result[index] = { told = it:tell() }
  for key, value in pairs(it) do result[index][key] = type(value) ~= "function" and value or nil end
end
return result]]

--- All that can be seen of the things that have been there from the start.
function programs.describe(program, g)
  local result = {}
  for _, kind in ipairs(program.kinds) do
    result[kind.id] = not kind.is_new and g:eval(DESCRIBE:format(kind.id)) or nil
  end
  return result
end

return programs
