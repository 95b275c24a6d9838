-- The parts of `package` through which a game or a library changes how `require` finds modules.
local native = require("native")
local sources = require("api.sources")

local searchers = {}

local exists = native.bindings["data.exists"]

--- Fills in `package`.
---@param package table
---@param search_files function The searcher for the game's Lua files.
function searchers.install(package, search_files)
  local preload = package.preload
  local function search_preload(name)
    if preload[name] ~= nil then return preload[name], ":preload:" end
    return "no field package.preload['" .. tostring(name) .. "']"
  end
  searchers.preload = search_preload
  package.config, package.cpath, package.searchers = "/\n;\n?\n!\n-\n", "", { search_preload, search_files }

  function package.loadlib() return nil, "a game cannot load native libraries", "absent" end

  function package.searchpath(name, path, separator, replacement)
    for place, value in ipairs({ name or false, path or false, separator or ".", replacement or "/" }) do
      if type(value) ~= "string" then
        local got = type((select(place, name, path, separator, replacement)))
        sources.fail("bad argument #" .. place .. " to 'searchpath' (string expected, got " .. got .. ")")
      end
    end
    if separator ~= "" then
      name = string.gsub(name, string.gsub(separator or ".", "%W", "%%%0"), function() return replacement or "/" end)
    end
    local tried = {}
    for template in string.gmatch(path, "[^;]+") do
      local file = string.gsub(template, "%?", function() return name end)
      if utf8.len(file) and exists(file) then return file end
      tried[#tried + 1] = "no file '" .. file .. "'"
    end
    return nil, table.concat(tried, "\n\t")
  end
end

--- Asks each searcher in turn, and raises an error if none has the module.
---@param package table
---@param name string
---@return function loader
---@return any detail Its second argument.
function searchers.find(package, name)
  local list, problems = rawget(package, "searchers"), {}
  if type(list) ~= "table" then sources.fail("'package.searchers' must be a table") end
  for index = 1, rawlen(list) do
    local searcher = rawget(list, index)
    local loader, detail = searcher(name)
    if type(loader) == "function" then return loader, detail end
    if type(loader) == "string" and searcher ~= searchers.preload then problems[#problems + 1] = loader end
  end
  return sources.fail("require: module '" .. name .. "' not found: " .. table.concat(problems, "\n\t"))
end

return searchers
