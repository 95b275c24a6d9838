-- The config being played: its file, with whatever `setConfig` has written over it.
local design = require("config.design")
local parser = require("config.parser")
local report = require("config.report")
local tree = require("config.tree")
local tuning = require("tuning")

local live = {}

---@alias jaag.Path (string|number)[]

---@class jaag.Write
---@field path jaag.Path
---@field value any
---@field replaced any what was there before

---@class jaag.Config
---@field source jaag.Source
---@field root jaag.Node
---@field design jaag.Design
---@field writes jaag.Write[] oldest first

---Puts a value at a path, making the maps on the way. Raises a message if that cannot be done.
---@param root jaag.Node
---@param path jaag.Path
---@param value any
---@return fun() undo
local function put(root, path, value)
  local node, depth = root, 1
  while depth < #path and tree.is_node(node.values[tree.key(node, path[depth])]) do
    node, depth = node.values[tree.key(node, path[depth])], depth + 1
  end
  for inner = #path, depth + 1, -1 do
    value = value ~= nil and { [tostring(path[inner])] = value } or nil
  end
  local key = tree.key(node, path[depth])
  local before = node.values[key]
  if depth < #path and before and before ~= tree.NULL then error(tree.path(node, key) .. " is not a map", 0) end
  local order = table.move(node, 1, #node, 1, {})
  tree.put(node, key, tree.from_plain(value, node, key, tuning.most_nesting - depth))
  return function()
    tree.put(node, key, before)
    table.move(order, 1, #order, 1, node)
  end
end

---Parses and checks a text. A script's writes to `previous` stay, except where the text itself has been edited.
---@param source jaag.Source
---@param previous? jaag.Config
---@return jaag.Config? config with `previous`'s very design, if it says the same
---@return jaag.Failure?
function live.load(source, previous)
  if previous and previous.source.path == source.path and previous.source.text == source.text then return previous end
  local root, failure = report.try(source, parser.parse, source.text)
  if not root then return nil, failure end
  local writes = {}
  for _, write in ipairs(previous and previous.writes or {}) do
    local unedited = tree.same(tree.get(root, write.path), write.replaced)
    if unedited and pcall(put, root, write.path, write.value) then writes[#writes + 1] = write end
  end
  local read
  read, failure = report.try(source, design.read, root)
  if not read then return nil, failure end
  if previous and tree.same(root, previous.root) then
    previous.design.warnings, previous.design.uses = read.warnings, read.uses
    read = previous.design
  end
  return { source = source, root = root, design = read, writes = writes }
end

---@param a jaag.Path
---@param b jaag.Path
---@return boolean
local function same_path(a, b) return table.concat(a, "\0") == table.concat(b, "\0") end

---Changes one value, or nothing if the config would be unplayable with it.
---@param config jaag.Config
---@param path jaag.Path
---@param value any
---@return string? problem
function live.write(config, path, value)
  local replaced = tree.get(config.root, path)
  local done, undo = pcall(put, config.root, path, value)
  if not done then return tostring(undo) end
  local read, failure = report.try(config.source, design.read, config.root)
  if not read then
    undo()
    return failure and failure.text
  end
  config.design = read
  for index, write in ipairs(config.writes) do
    if same_path(write.path, path) then
      replaced = table.remove(config.writes, index).replaced
      break
    end
  end
  table.insert(config.writes, { path = path, value = tree.plain(tree.get(config.root, path)), replaced = replaced })
end

return live
