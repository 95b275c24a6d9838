-- The sounds that Start deals from. To add one, describe it in a file in pool/ and draw assets/henry/sounds/NAME.svg.
local pool = {
  names = {}, ---@type string[]
  sounds = {}, ---@type table<string, Sound>
  pictures = {}, ---@type table<string, Image>
  descriptions = {}, ---@type Synth[]
}

---Puts a sound in the pool. Without a picture, only its name is shown.
---@param description Synth
function pool.add(description)
  local name = description.name or error("a sound in the pool needs a name", 2)
  local picture = "sounds/" .. name .. ".svg"
  if pool.sounds[name] then error(('the pool has two sounds named "%s"'):format(name), 2) end
  table.insert(pool.names, name)
  table.insert(pool.descriptions, description)
  pool.sounds[name] = audio.synth(description)
  pool.pictures[name] = data.exists(picture) and gfx.image(picture, { width = 112 }) or nil
end

for _, family in ipairs({ "creatures", "instruments", "machines", "things" }) do
  for _, description in ipairs(require("pool." .. family)) do
    pool.add(description)
  end
end

return pool
