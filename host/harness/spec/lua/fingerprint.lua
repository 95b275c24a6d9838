-- Describes everything that the rest of a spec file could reach, so that two Lua states can be compared.
-- Equal descriptions mean that the remaining cases would do the same in either. See schedule.rs for why that matters.
local native = require("hotcart.native")
local values = require("hotcart.values")

local fingerprint = {}

local MOST_OBJECTS = 100000
-- Objects that are the same in every state, by name.
local fixed = {}

---Declares that `object` holds none of the spec's state.
---@param object any
---@param name string
function fingerprint.ignore(object, name) fixed[object] = name end

---Declares the same of each function and userdata in `library`.
---@param library table
---@param name string
function fingerprint.ignore_members(library, name)
  -- In order, since one function may have two names.
  for _, key in ipairs(values.keys(library)) do
    local member = library[key]
    if type(member) == "function" or type(member) == "userdata" then fixed[member] = name .. "." .. key end
  end
end

local function is_plain(value) return type(value) == "string" or type(value) == "number" or type(value) == "boolean" end

---@param roots table
---@return string? description Nil if something cannot be looked into, such as a coroutine or an open file.
function fingerprint.of(roots)
  local parts, numbers, queue, shared = {}, {}, {}, {}
  local function note(value)
    if value == nil or is_plain(value) then
      parts[#parts + 1] = ("%q"):format(value)
    elseif fixed[value] then
      parts[#parts + 1] = fixed[value]
    else
      if not numbers[value] then
        queue[#queue + 1] = value
        numbers[value] = #queue
      end
      parts[#parts + 1] = "#" .. numbers[value]
    end
  end

  note(roots)
  for number, object in ipairs(queue) do
    if number > MOST_OBJECTS then return nil end
    parts[#parts + 1] = type(object)
    if type(object) == "table" then
      -- Keys that are objects have no order that two states would agree on, so they give a false "different" at worst.
      for _, key in ipairs(values.keys(object)) do
        note(key)
        note(rawget(object, key))
      end
      note(debug.getmetatable(object))
    elseif type(object) == "function" and debug.getinfo(object, "S").what ~= "C" then
      note(string.dump(object))
      for index = 1, debug.getinfo(object, "u").nups do
        local variable = debug.upvalueid(object, index)
        shared[variable] = shared[variable] or #parts
        note(shared[variable])
        note((select(2, debug.getupvalue(object, index))))
      end
    else
      local history = type(object) == "userdata" and native.history(object)
      if not history then return nil end
      note(history)
    end
  end
  return table.concat(parts, " ")
end

fingerprint.ignore(fingerprint, "fingerprint")
return fingerprint
