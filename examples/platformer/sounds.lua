-- The sound effects and the tune, all from the synthesiser.
local sounds = {}

---@param name string
---@param description Synth
local function effect(name, description)
  description.name = name
  sounds[name] = audio.synth(description)
end

effect("jump", { wave = "square", duty = 0.25, pitch = "d4", slide = 14, duration = 0.11, volume = 0.5 })
effect("land", { wave = "noise", envelope = { decay = 0.07 }, filter = { cutoff = { 900, 200 } }, volume = 0.4 })
effect("spark", { wave = "triangle", pitch = "a5", steps = { 0, 7, 12 }, duration = 0.15, volume = 0.7 })

return sounds
