-- The sounds that Start deals from. To add one, describe it in a file in pool/ and draw assets/henry/sounds/NAME.svg.
local pool = {
  names = {}, ---@type string[]
  sounds = {}, ---@type table<string, Sound>
  pictures = {}, ---@type table<string, Image>
  descriptions = {}, ---@type Synth[]
}

---A sound that is not made by the synth.
---@class henry.Recording
---@field name string
---@field file? string a WAV, Ogg Vorbis, MP3 or FLAC file
---@field sound? Sound or any sound that is already made, such as a song

---Puts a sound in the pool. Without a picture, only its name is shown.
---@param entry Synth|henry.Recording
function pool.add(entry)
  local name = type(entry) == "table" and entry.name
  if type(name) ~= "string" then
    error('a sound in the pool needs a name, as in { name = "moo", file = "moo.wav" }', 2)
  end
  if pool.sounds[name] then error(('the pool has two sounds named "%s"'):format(name), 2) end
  local picture = "sounds/" .. name .. ".svg"
  local recorded = entry.file and audio.sound(entry.file) or entry.sound
  if recorded and type(recorded) ~= "userdata" then
    error(('the sound of "%s" must come from audio.sound; for a path, write file = "..."'):format(name), 2)
  end
  pool.sounds[name] = recorded or audio.synth(entry --[[@as Synth]])
  pool.pictures[name] = data.exists(picture) and gfx.image(picture, { width = 112 }) or nil
  table.insert(pool.names, name)
  if not recorded then table.insert(pool.descriptions, entry) end
end

for _, family in ipairs({ "creatures", "instruments", "machines", "things" }) do
  for _, description in ipairs(require("pool." .. family)) do
    pool.add(description)
  end
end

return pool
