-- Sets up the globals that a spec file sees, apart from `describe` and its kin.
local native = require("hotcart.native")

-- Replacing these is the purpose of this part.
---@diagnostic disable: duplicate-set-field
-- luacheck: push ignore 111 121 122
function os.exit() error("a spec may not call os.exit", 2) end

local tostring, concat, pack = tostring, table.concat, table.pack
function print(...)
  local parts = pack(...)
  for index = 1, parts.n do
    parts[index] = tostring(parts[index])
  end
  native.print(concat(parts, "\t"))
end

math.randomseed(0)
unpack, loadstring = table.unpack, load
package.path = "./src/?.lua;./src/?/init.lua;" .. package.path
table.insert(package.searchers, 2, function(name)
  local source, file = native.find_module(name)
  if not source then return file end
  local chunk, message = load(source, "@" .. file, "t")
  return chunk or error(message, 0), file
end)

harness = require("hotcart.harness")
spy, stub, mock = require("luassert.spy"), require("luassert.stub"), require("luassert.mock")
match, assert = require("luassert.match"), require("luassert")
-- luacheck: pop
