-- Sets up the globals that a spec file sees, apart from `describe` and its kin.
local fingerprint = require("hotcart.fingerprint")
local native = require("hotcart.native")

-- Whatever reaches outside the Lua state waits until this run of the file is known to be the real one.
for library, names in pairs({
  [io] = "close input lines open output popen read tmpfile write",
  [os] = "execute remove rename setlocale tmpname",
  [_G] = "dofile loadfile",
}) do
  for name in names:gmatch("%S+") do
    local original = library[name]
    library[name] = function(...)
      native.before_effect()
      return original(...)
    end
  end
end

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

-- The generator's state is hidden, so its history stands for it: a fingerprint looks into these two replacements.
fingerprint.ignore_members(math, "math")
local random, randomseed, history = math.random, math.randomseed, { draws = 0 }
randomseed(0)
function math.random(...)
  history.draws = (history.draws * 31 + 1 + (tonumber((select(-1, 0, ...))) or 0)) % 1000000007
  return random(...)
end
function math.randomseed(...)
  history = { draws = 0, randomseed(...) }
  return history[1], history[2]
end

unpack, loadstring = table.unpack, load
package.path = "./src/?.lua;./src/?/init.lua;" .. package.path
table.insert(package.searchers, 2, function(name)
  local source, file = native.find_module(name)
  if not source then return file end
  local chunk, message = load(source, "@" .. file, "t")
  return chunk or error(message, 0), file
end)

for _, name in ipairs({ "coroutine", "debug", "io", "os", "package", "string", "table", "utf8", "_G" }) do
  fingerprint.ignore_members(_G[name], name)
end
fingerprint.ignore_members(package.searchers, "searchers")
fingerprint.ignore_members(package.preload, "preload")
fingerprint.ignore_members(getmetatable(""), "string metatable")
fingerprint.ignore_members(native.methods, "game")
fingerprint.ignore(native, "native")
fingerprint.ignore(native.null, "null")

harness = require("hotcart.harness")
spy, stub, mock = require("luassert.spy"), require("luassert.stub"), require("luassert.mock")
match, assert = require("luassert.match"), require("luassert")
-- luacheck: pop
