-- Finds the colours, pictures and sounds that a config names. Whatever is wrong with one is a warning, never an error.
local report = require("config.report")

local media = {}

---By the name that the config gives. False is something that could not be had.
---@class jaag.Media
---@field color table<string, integer|false>
---@field image table<string, string|false> the path
---@field sound table<string, Sound|false>
---@field lacks_files boolean whether one of them was not found at all

local NO_FILE = "there is no file "
local SOUND_ENDINGS = { "", ".wav", ".ogg", ".mp3", ".flac", ".toml" }

---@param path string
---@return boolean
local function exists(path)
  local ok, found = pcall(data.exists, path)
  return ok and found
end

---The folders that a config's media may be in: its own, and each one above it. Each ends in a slash, or is empty.
---@param config_path string
---@return string[]
local function folders_around(config_path)
  local folders = { "" }
  for after in config_path:gmatch("/()") do
    table.insert(folders, 1, config_path:sub(1, after - 1))
  end
  return folders
end

---Configs name their files from wherever their web page was, so only the part below media/ is trusted.
---@param name string
---@param endings string[]
---@param folders string[]
---@return string
local function find(name, endings, folders)
  name = name:match("^url%([\"']?(.-)[\"']?%)$") or name
  if name:find("^%a[%w+.-]*://") or name:find("^//") or name:find("^data:") then
    error("it is a URL, and nothing is downloaded; put the file in media/", 0)
  end
  local path = name:gsub("\\", "/"):gsub("^[./]*/", "")
  local in_media = "media/" .. (("/" .. path):match("/media/(.*)") or path)
  for _, folder in ipairs(folders) do
    for _, candidate in ipairs({ folder .. in_media, folder .. path }) do
      for _, ending in ipairs(endings) do
        if exists(candidate .. ending) then return candidate .. ending end
      end
    end
  end
  error(NO_FILE .. report.quote(in_media), 0)
end

---@type table<string, fun(name: string, folders: string[]): any>
local LOADERS = {
  color = function(name)
    local ok, color = pcall(gfx.fade, name, 1)
    return ok and color or error("it is not a CSS colour", 0)
  end,
  image = function(name, folders)
    local path = find(name, { "" }, folders)
    gfx.image(path)
    return path
  end,
  sound = function(name, folders)
    local path = find(name, SOUND_ENDINGS, folders)
    if not path:find("%.toml$") then return audio.sound(path) end
    local recipe = data.toml(path)
    recipe.name = recipe.name or path
    return recipe.tracks and audio.song(recipe) or audio.synth(recipe)
  end,
}

local INSTEAD = { color = "is left out", image = "gets a placeholder", sound = "stays silent" }

---@param uses jaag.Use[]
---@param config_path string
---@return jaag.Media
---@return jaag.Warnings
function media.load(uses, config_path)
  local loaded, warnings = { color = {}, image = {}, sound = {}, lacks_files = false }, {}
  local folders = folders_around(config_path)
  for _, use in ipairs(uses) do
    local ok, result = pcall(LOADERS[use.kind], use.name, folders)
    loaded[use.kind][use.name] = ok and result
    if not ok then
      local reason = tostring(result):gsub("^%S*media%.lua:%d+: [%w.]+: ", "")
      loaded.lacks_files = loaded.lacks_files or reason:find(NO_FILE, 1, true) == 1
      report.warn(warnings, use.node, use.key, ("%s %s: %s"):format(report.quote(use.name), INSTEAD[use.kind], reason))
    end
  end
  return loaded, warnings
end

return media
