-- Finds the config that should be played, and notices when the command line has missed the game that was meant.
local tuning = require("tuning")

local source = {}

source.SAMPLE = "sample_config.js"
local MOST_FOLDERS, MOST_DEPTH = 200, 4
local SKIPPED = { node_modules = true, media = true }

---The JavaScript and JSON files in every layer, those nearest the top first.
---@return string[]
local function candidates()
  local found, folders = {}, { "" }
  for _, folder in ipairs(folders) do
    local listed, names = pcall(data.list, folder)
    for _, name in ipairs(listed and names or {}) do
      local path = folder == "" and name or folder .. "/" .. name
      local _, depth = path:gsub("/", "")
      if name:find("%.js$") or name:find("%.json$") then
        found[#found + 1] = path ~= source.SAMPLE and path or nil
      elseif not name:find("%.") and not SKIPPED[name] and depth < MOST_DEPTH and #folders < MOST_FOLDERS then
        folders[#folders + 1] = path
      end
    end
  end
  return found
end

---A config in a folder further down, as in a copy of the original project. One in a `config` folder comes first.
---@return string?
local function nested()
  local first
  for _, path in ipairs(candidates()) do
    if path:find("/config/game_config%.js$") then return path end
    if path:find("/game_config%.js$") or path:find("/game_config%.json$") then first = first or path end
  end
  return first
end

---@return jaag.Source
function source.find()
  local path = game.option("config", "")
  if path ~= "" and not data.exists(path) then
    error(("--set config=%s: no such file; give its path inside a --mod folder"):format(path), 0)
  end
  for _, candidate in ipairs(tuning.config_paths) do
    if path == "" and data.exists(candidate) then path = candidate == source.SAMPLE and nested() or candidate end
  end
  if path == "" then error("no game_config.js to play; give its folder with --mod", 0) end
  return { path = path, text = data.text(path) }
end

---@param word string
---@return string
local function quoted(word) return word:find("[^%w_./\\:=-]") and '"' .. word .. '"' or word end

---The command that is running, with another folder for its last mod or another config.
---@param folder? string
---@param config? string
---@return string
local function command(folder, config)
  local words, mods = { "hotcart jaag" }, game.mods()
  for index, mod in ipairs(mods) do
    words[#words + 1] = "--mod " .. quoted(index == #mods and folder or mod)
  end
  words[#words + 1] = config and "--set " .. quoted("config=" .. config)
  return table.concat(words, " ")
end

---@param path string
---@return boolean
local function is_config(path)
  local read, text = pcall(data.text, path)
  return read and text:find("%f[%w]hero[\"']?%s*:") ~= nil and text:find("%f[%w]levels[\"']?%s*:") ~= nil
end

---What to run instead, if this is probably not what the player meant to see.
---@param playing jaag.Source
---@param lacks_media boolean whether a file that the config names is missing
---@return string?
function source.advice(playing, lacks_media)
  local mod = table.remove(game.mods())
  if playing.path == source.SAMPLE and game.option("config", "") == "" then
    for _, path in ipairs(candidates()) do
      if is_config(path) then
        return ("There is no game_config.js, so this is the sample. To play %s, run: %s"):format(
          path,
          command(nil, path)
        )
      end
    end
  elseif lacks_media and mod then
    -- A game reads nothing outside its mods, so a media folder beside `config` is out of reach.
    local above, inside = (mod:gsub("\\", "/"):gsub("/+$", "") .. "/")
      :gsub("^config/", "./%0")
      :match("^(.*)/(config/.*)$")
    if not above and mod:find("^%.[/\\]?$") then
      return "Some media is missing. If media/ is beside this folder and not in it, run: " .. command("..")
    elseif above then
      local path = inside .. playing.path
      local instead = command(above, path ~= "config/game_config.js" and path or nil)
      return "Some media is missing. If media/ is beside config/, run: " .. instead
    end
  end
end

return source
