-- The sound effects and the tune, all from the synthesiser.
local sounds = {}

---@param name string
---@param description Synth
local function effect(name, description)
  description.name = name
  sounds[name] = audio.synth(description)
end

effect("start", { wave = "triangle", pitch = "d5", steps = { 0, 7 }, duration = 0.16, volume = 0.7 })
effect("jump", { wave = "square", duty = 0.25, pitch = "d4", slide = 14, duration = 0.11, volume = 0.5 })
effect("land", { wave = "noise", envelope = { decay = 0.07 }, filter = { cutoff = { 900, 200 } }, volume = 0.4 })
effect("spark", { wave = "triangle", pitch = "a5", steps = { 0, 7, 12 }, duration = 0.15, volume = 0.7 })
effect("hurt", { wave = "saw", pitch = "a4", slide = -20, noise = 0.3, duration = 0.25 })
effect("stomp", { wave = "square", pitch = { 500, 120, 320 }, duration = 0.14, volume = 0.7 })
effect("splash", { wave = "noise", envelope = { decay = 0.5 }, filter = { cutoff = { 5000, 400 } } })
effect("lamp", { pitch = "d5", fm = { ratio = 3.5, decay = 0.6 }, envelope = { decay = 1.2 }, reverb = 0.3 })
effect("boing", { pitch = "c3", slide = 22, vibrato = { rate = 22, depth = 2 }, duration = 0.3 })
effect("beacon", { wave = "triangle", pitch = "d5", steps = { 0, 4, 7, 12, 7, 12, 16, 16 }, duration = 1, echo = {} })
effect("out", { wave = "triangle", pitch = "a4", steps = { 0, -4, -7, -12, -12 }, duration = 0.9, delay = 0.2 })

local MELODY = [[
  a4 - d5 e5 f5 - e5 d5 | f5 - d5 - bb4:3 . | a4 - c5 f5 a5 - g5 f5 | g5:3 e5 c5:3 . |
  a4 - d5 e5 f5 - g5 a5 | bb5 - a5 g5 f5 - d5 - | g5 - f5 e5 c#5 - e5 - | d5:6 . .
]]
local CHORDS = "d3+f3+a3:8 d3+f3+bb3:8 c3+f3+a3:8 c3+e3+g3:8 d3+f3+a3:8 d3+f3+bb3:8 c#3+e3+a3:8 d3+f3+a3:8"
local BASS = "[d2 . a2 .]*2 [bb1 . f2 .]*2 [f2 . c3 .]*2 [c2 . g2 .]*2 "
  .. "[d2 . a2 .]*2 [bb1 . f2 .]*2 [a1 . e2 .]*2 [d2 . a2 .]*2"

sounds.tune = audio.song({
  name = "tune",
  tempo = 120,
  intro = 16,
  tracks = {
    { instrument = "music_box", notes = "d5 f5 a5 d6 e6 - a5 - | bb5 a5 g5 e5 c#5:4 .:64" },
    { instrument = "flute", notes = MELODY, start = 16 },
    { instrument = "pad", notes = CHORDS, volume = 0.45, start = 16 },
    { instrument = "bass", notes = BASS, volume = 0.8, start = 16 },
    { notes = "kick shaker? rim shaker? kick kick? rim shaker?", volume = 0.5, start = 16 },
  },
})

return sounds
