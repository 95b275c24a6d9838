-- The config being played: its file, with whatever `setConfig` has written over it.
local design = require("config.design")
local parser = require("config.parser")
local report = require("config.report")
local tree = require("config.tree")
local tuning = require("tuning")

local live = {}

---@alias jaag.Path (string|number)[]

---What a mod set as it loaded. It counts as part of the file.
---@class jaag.Preset
---@field path jaag.Path
---@field value any

---What was set during play.
---@class jaag.Write: jaag.Preset
---@field replaced any what was there before

---@class jaag.Config
---@field source jaag.Source
---@field basis jaag.Node all besides the text that it was made from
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

---@param presets jaag.Preset[]
---@return jaag.Node
local function basis_of(presets)
  return tree.from_plain({ presets, tuning.constants, tuning.defaults }, nil, "basis", math.maxinteger)
end

---Whether the presets, the constants or the defaults have been edited since a config was loaded.
---@param config jaag.Config
---@param presets jaag.Preset[]
---@return boolean
function live.is_stale(config, presets) return not tree.same(config.basis, basis_of(presets)) end

---Parses and checks a text. A script's writes to `previous` stay, except where the text itself has been edited.
---@param source jaag.Source
---@param presets jaag.Preset[]
---@param previous? jaag.Config
---@return jaag.Config? config with `previous`'s very design, if it says the same
---@return jaag.Failure?
function live.load(source, presets, previous)
  local fresh = previous and not live.is_stale(previous, presets) and previous
  if fresh and fresh.source.path == source.path and fresh.source.text == source.text then return fresh end
  local root, failure = report.try(source, parser.parse, source.text)
  if not root then return nil, failure end
  for _, preset in ipairs(presets) do
    local done, problem = pcall(put, root, preset.path, preset.value)
    if not done then return nil, { text = "setConfig: " .. tostring(problem) } end
  end
  local writes = {}
  for _, write in ipairs(previous and previous.writes or {}) do
    local unedited = tree.same(tree.get(root, write.path), write.replaced)
    if unedited and pcall(put, root, write.path, write.value) then writes[#writes + 1] = write end
  end
  local read
  read, failure = report.try(source, design.read, root)
  if not read then
    -- If the file is good by itself, the fault is a mod's.
    if failure and presets[1] and live.load(source, {}) then failure = { text = "setConfig: " .. failure.text } end
    return nil, failure
  end
  if fresh and tree.same(root, fresh.root) then
    fresh.design.warnings, fresh.design.uses = read.warnings, read.uses
    read = fresh.design
  end
  return { source = source, basis = basis_of(presets), root = root, design = read, writes = writes }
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
