-- Finds the colours, pictures and sounds that a config names. Whatever is wrong with one is a warning, never an error.
local report = require("config.report")

local media = {}

---By the name that the config gives. False is something that could not be had.
---@class jaag.Media
---@field color table<string, integer|false>
---@field image table<string, string|false> the path
---@field sound table<string, Sound|false>

local SOUND_ENDINGS = { "", ".wav", ".ogg", ".mp3", ".flac", ".toml" }

---@param path string
---@return boolean
local function exists(path)
  local ok, found = pcall(data.exists, path)
  return ok and found
end

---Configs name their files from wherever their web page was, so only the part below media/ is trusted.
---@param name string
---@param endings string[]
---@return string
local function find(name, endings)
  name = name:match("^url%([\"']?(.-)[\"']?%)$") or name
  if name:find("^%a[%w+.-]*://") or name:find("^//") or name:find("^data:") then
    error("it is a URL, and nothing is downloaded; put the file in media/", 0)
  end
  local path = name:gsub("\\", "/"):gsub("^[./]*/", "")
  local in_media = "media/" .. (("/" .. path):match("/media/(.*)") or path)
  for _, candidate in ipairs({ in_media, path }) do
    for _, ending in ipairs(endings) do
      if exists(candidate .. ending) then return candidate .. ending end
    end
  end
  error("there is no file " .. report.quote(in_media), 0)
end

---@type table<string, fun(name: string): any>
local LOADERS = {
  color = function(name)
    local ok, color = pcall(gfx.fade, name, 1)
    return ok and color or error("it is not a CSS colour", 0)
  end,
  image = function(name)
    local path = find(name, { "" })
    gfx.image(path)
    return path
  end,
  sound = function(name)
    local path = find(name, SOUND_ENDINGS)
    if not path:find("%.toml$") then return audio.sound(path) end
    local recipe = data.toml(path)
    recipe.name = recipe.name or path
    return recipe.tracks and audio.song(recipe) or audio.synth(recipe)
  end,
}

local INSTEAD = { color = "is left out", image = "gets a placeholder", sound = "stays silent" }

---@param uses jaag.Use[]
---@return jaag.Media
---@return jaag.Warnings
function media.load(uses)
  local loaded, warnings = { color = {}, image = {}, sound = {} }, {}
  for _, use in ipairs(uses) do
    local ok, result = pcall(LOADERS[use.kind], use.name)
    loaded[use.kind][use.name] = ok and result
    if not ok then
      local reason = tostring(result):gsub("^%S*media%.lua:%d+: [%w.]+: ", "")
      report.warn(warnings, use.node, use.key, ("%s %s: %s"):format(report.quote(use.name), INSTEAD[use.kind], reason))
    end
  end
  return loaded, warnings
end

return media
