-- A parsed config. Lua's tables forget the order of their keys and where in the file each was, so maps and lists are
-- nodes that remember both.
local tree = {}

---The array part alternates each key with its offset in the text, which keeps a huge level to two tables an object.
---@class jaag.Node
---@field [integer] any
---@field values table<string|integer, any> by key; a list's keys count from 1
---@field parent? jaag.Node
---@field name? string|integer its key in `parent`
---@field is_list? boolean
---@field repeated? { key: string, offset: integer } the first key that the text gave twice

---What `null` parses to.
tree.NULL = {}

---@param parent? jaag.Node
---@param name? string|integer
---@param is_list? boolean
---@return jaag.Node
function tree.node(parent, name, is_list) return { values = {}, parent = parent, name = name, is_list = is_list } end

---@param value any
---@return boolean
function tree.is_node(value) return type(value) == "table" and value ~= tree.NULL end

---A whole number as an integer, so that it prints as 30 and not as 30.0.
---@param number number
---@return number
function tree.tidy(number) return math.tointeger(number) or number end

---The keys of a node, in order.
---@param node jaag.Node
---@return any[]
function tree.keys(node)
  local keys = {}
  for index = 1, #node, 2 do
    keys[#keys + 1] = node[index]
  end
  return keys
end

---Where a key is in the text, or false if a script put it there. A missing key is where its map is.
---@param node? jaag.Node
---@param key? string|integer
---@return integer|false
function tree.offset(node, key)
  if not node then return 1 end
  for index = 1, #node, 2 do
    if node[index] == key then return node[index + 1] end
  end
  return tree.offset(node.parent, node.name)
end

---A key's path from the top, such as `levels.dunes.objects`.
---@param node? jaag.Node
---@param key? string|integer
---@return string
function tree.path(node, key)
  if not node then return "" end
  local above = tree.path(node.parent, node.name)
  if key == nil then return above end
  if node.is_list then return ("%s[%s]"):format(above, key) end
  return above == "" and tostring(key) or above .. "." .. key
end

---Sets a key, which goes last if it is new. Nil removes it.
---@param node jaag.Node
---@param key string|integer
---@param value any
function tree.put(node, key, value)
  if node.values[key] == nil then
    if value ~= nil then table.move({ key, false }, 1, 2, #node + 1, node) end
  elseif value == nil then
    local index = 1
    while node[index] ~= key do
      index = index + 2
    end
    table.remove(node, index)
    table.remove(node, index)
  end
  node.values[key] = value
end

---The key that a step of a script's path means in `node`: `1` finds the map key "1".
---@param node jaag.Node
---@param step string|number
---@return string|integer
function tree.key(node, step) return node.is_list and math.tointeger(tonumber(step)) or tostring(step) end

---The value at a path, or nil.
---@param value any
---@param path (string|number)[]
---@return any
function tree.get(value, path)
  for _, step in ipairs(path) do
    if not tree.is_node(value) then return nil end
    value = value.values[tree.key(value, step)]
  end
  return value
end

---Whether two values say the same thing in the same order, wherever they were in their texts.
---@param a any
---@param b any
---@return boolean
function tree.same(a, b)
  if not (tree.is_node(a) and tree.is_node(b)) then return a == b end
  if #a ~= #b or a.is_list ~= b.is_list then return false end
  for index = 1, #a, 2 do
    local key = a[index]
    if key ~= b[index] then return false end
    local ours, theirs = a.values[key], b.values[key]
    if ours ~= theirs and not tree.same(ours, theirs) then return false end
  end
  return true
end

---A copy made of ordinary tables, without the nulls.
---@param value any
---@return any
function tree.plain(value)
  if value == tree.NULL then return nil end
  if type(value) ~= "table" then return value end
  local copy = {}
  for index = 1, #value, 2 do
    copy[value[index]] = tree.plain(value.values[value[index]])
  end
  return copy
end

---The reverse of `plain`. Raises a message for what no config could hold.
---@param value any
---@param parent? jaag.Node
---@param name string|integer
---@param depth_left integer
---@return any
function tree.from_plain(value, parent, name, depth_left)
  local kind = type(value)
  if kind == "nil" or kind == "number" or kind == "string" or kind == "boolean" then return value end
  if kind ~= "table" then error(("%s: a config cannot hold a %s"):format(tree.path(parent, name), kind), 0) end
  if depth_left == 0 then error("the value contains itself, or is nested too deeply", 0) end
  local node = tree.node(parent, name, value[1] ~= nil or nil)
  for step, item in pairs(value) do
    local key = tree.key(node, step)
    tree.put(node, key, tree.from_plain(item, node, key, depth_left - 1))
  end
  return node
end

return tree
