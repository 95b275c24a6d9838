-- Sound effects. Each event that the rules report has a sound of the same name.
local sounds = {}

---@param name string
---@param description Synth
local function define(name, description)
  description.name = name
  sounds[name] = audio.synth(description)
end

define("focus", { wave = "triangle", pitch = "e5", envelope = { decay = 0.06 }, volume = 0.35 })
define("press", { wave = "pluck", pitch = "a4", steps = { 0, 7 }, duration = 0.16, volume = 0.6 })

define("crown", {
  pitch = "a5",
  fm = { ratio = 3.5, depth = 1.2, decay = 0.3 },
  envelope = { decay = 0.5 },
  repeats = { count = 3, every = 0.09, transpose = 5 },
  reverb = 0.3,
})
define("wave", {
  wave = "saw",
  pitch = "a2",
  steps = { 0, 1 },
  duration = 0.3,
  detune = 0.15,
  filter = { cutoff = 700 },
  volume = 0.4,
})
define("phase", { wave = "saw", pitch = "e4", steps = { 0, 0, 5, 8 }, duration = 0.6, filter = { cutoff = 1800 } })

define("miss", {
  wave = "noise",
  envelope = { attack = 0.03, decay = 0.1 },
  filter = { type = "bandpass", cutoff = { 700, 2400 } },
  volume = 0.35,
})
define("hit", {
  layers = {
    { pitch = 190, slide = -16, envelope = { decay = 0.14 }, drive = 0.5 },
    { wave = "noise", envelope = { decay = 0.06 }, filter = { cutoff = 2600 }, volume = 0.7 },
  },
})
define("smash", {
  layers = {
    { pitch = 140, slide = -18, envelope = { decay = 0.25 }, drive = 0.7 },
    { pitch = 930, fm = { ratio = 2.7, depth = 2, decay = 0.1 }, envelope = { decay = 0.3 }, volume = 0.5 },
    { wave = "noise", envelope = { decay = 0.12 }, volume = 0.5 },
  },
})
define(
  "knockout",
  { pitch = { 500, 1500, 400 }, duration = 0.35, delay = 0.05, vibrato = { rate = 22 }, volume = 0.45 }
)

define("water", { pitch = 1500, slide = -7, envelope = { attack = 0.05, decay = 0.3 }, volume = 0.22 })
define("splash", {
  layers = {
    { wave = "noise", envelope = { decay = 0.5 }, filter = { type = "bandpass", cutoff = { 3500, 600 } } },
    { pitch = 300, slide = 14, envelope = { decay = 0.07 }, repeats = { count = 4, every = 0.07, transpose = 3 } },
  },
})
define("whisky", {
  pitch = "e7",
  fm = { ratio = 1.4, depth = 1 },
  envelope = { decay = 0.18 },
  repeats = { count = 2, every = 0.11, transpose = 2 },
  volume = 0.5,
})
define("drink", {
  layers = {
    { pitch = 170, slide = 9, envelope = { decay = 0.1 }, repeats = { count = 4, every = 0.11, transpose = 1.5 } },
    { wave = "triangle", pitch = { 420, 900 }, duration = 0.06, delay = 0.58 },
  },
})
define("sober", { wave = "triangle", pitch = "a4", slide = -9, duration = 0.35, volume = 0.5 })

define("monster", {
  pitch = { 200, 330, 260 },
  harmonics = { 1, 0.5, 0.2 },
  duration = 0.8,
  envelope = { attack = 0.15, release = 0.2 },
  vibrato = { rate = 5, depth = 0.4 },
  reverb = 0.5,
  volume = 0.7,
})
define("heal", { wave = "triangle", pitch = "d5", steps = { 0, 4, 7, 12, 16 }, duration = 0.4, reverb = 0.3 })

define("treasure", {
  pitch = "a6",
  envelope = { decay = 0.12 },
  repeats = { count = 5, every = 0.05, transpose = 2 },
  volume = 0.35,
})
define("collect", { wave = "square", pitch = "e5", steps = { 0, 5, 12, 12 }, envelope = { decay = 0.3 }, volume = 0.5 })
define("vanish", { pitch = 700, slide = -10, envelope = { decay = 0.12 }, volume = 0.15 })

define("win", {
  wave = "saw",
  pitch = "a4",
  steps = { 0, 4, 7, 12, 7, 12, 12, 12 },
  duration = 0.9,
  filter = { cutoff = 2600 },
  reverb = 0.3,
})
-- The pipes running out of breath.
define("lose", {
  wave = "saw",
  pitch = { "e4", "d#4", "a2" },
  duration = 1,
  detune = 0.3,
  filter = { cutoff = { 2400, 400 } },
})

return sounds
