-- Each instrument plays its own little figure, since a tune is easier to remember than a tone.

---One ringing partial of something struck.
---@param pitch Pitch
---@param decay number
---@param volume number
---@param delay? number
---@return Layer
local function ring(pitch, decay, volume, delay)
  return { pitch = pitch, envelope = { attack = 0.002, decay = decay }, volume = volume, delay = delay }
end

---@param pitch Pitch
---@param delay number
---@param duration number
---@return Layer
local function toot(pitch, delay, duration)
  return {
    wave = "saw",
    pitch = pitch,
    delay = delay,
    duration = duration,
    vibrato = { depth = 0.12 },
    envelope = { attack = 0.02 },
    filter = { cutoff = { 900, 4200, 3000 }, time = 0.1, resonance = 0.25 },
  }
end

---@param pitch Pitch
---@param delay number
---@return Layer
local function key(pitch, delay)
  return {
    harmonics = { 1, 0.6, 0.35, 0.2, 0.1 },
    pitch = pitch,
    delay = delay,
    detune = 0.03,
    fm = { ratio = 1, depth = 1.5, decay = 0.5 },
    envelope = { decay = 0.9 },
  }
end

---@type Synth[]
return {
  {
    name = "bell",
    reverb = 0.3,
    layers = {
      ring(262, 1.6, 0.5),
      ring(523, 1.6, 1),
      ring(526, 1.5, 0.4),
      ring(622, 1.3, 0.7),
      ring(1046, 1.1, 0.8),
      ring(1570, 0.7, 0.5),
      ring(2130, 0.4, 0.4),
      ring(2850, 0.2, 0.3),
    },
  },
  {
    name = "drum",
    wave = "noise",
    envelope = { decay = 0.09 },
    filter = { type = "bandpass", cutoff = 2600 },
    repeats = { count = 12, every = 0.05, volume = 1.07 },
    layers = {
      {
        wave = "triangle",
        pitch = { 230, 180 },
        envelope = { decay = 0.06 },
        volume = 0.5,
        repeats = { count = 12, every = 0.05, volume = 1.07 },
      },
      {
        harmonics = { 0.7, 0.6, 0.8, 0.8, 0.6, 0.4 },
        pitch = { 260, 140, 115 },
        delay = 0.68,
        noise = 0.12,
        envelope = { decay = 0.35 },
        volume = 2.2,
      },
    },
  },
  {
    name = "trumpet",
    reverb = 0.2,
    layers = {
      toot("g4", 0, 0.09),
      toot("c5", 0.13, 0.09),
      toot("e5", 0.26, 0.09),
      toot("g5", 0.39, 0.16),
      toot("e5", 0.62, 0.07),
      toot("g5", 0.73, 0.4),
    },
  },
  {
    name = "guitar",
    wave = "pluck",
    pitch = "e2",
    envelope = { decay = 1.4 },
    drive = 0.35,
    repeats = { count = 3, every = 0.07, transpose = 12 },
    layers = {
      {
        wave = "pluck",
        pitch = "b2",
        delay = 0.035,
        envelope = { decay = 1.4 },
        drive = 0.35,
        repeats = { count = 2, every = 0.07, transpose = 12 },
      },
    },
  },
  { name = "piano", layers = { key("g3", 0), key("g3", 0.17), key("g3", 0.34), key("eb3", 0.51), key("eb2", 0.51) } },
  {
    name = "harp",
    wave = "pluck",
    pitch = "c4",
    envelope = { decay = 0.7 },
    filter = { cutoff = 2500 },
    reverb = 0.4,
    repeats = { count = 13, every = 0.055, transpose = 2, volume = 1.04 },
  },
  {
    name = "xylophone",
    harmonics = { 1, 0, 0.5 },
    pitch = "c7",
    envelope = { attack = 0.001, decay = 0.16 },
    repeats = { count = 7, every = 0.11, transpose = -3 },
  },
  {
    name = "cymbal",
    wave = "metal",
    pitch = 430,
    noise = 0.45,
    envelope = { attack = 0.001, decay = 1.4 },
    filter = { type = "highpass", cutoff = { 2500, 6000 } },
  },
  {
    name = "gong",
    pitch = { 104, 98 },
    fm = { ratio = 1.41, depth = 5, decay = 3 },
    detune = 0.25,
    reverb = 0.4,
    envelope = { attack = 0.01, decay = 1.7 },
    layers = {
      {
        wave = "metal",
        pitch = 190,
        volume = 0.5,
        envelope = { attack = 0.25, decay = 1.4 },
        filter = { type = "bandpass", cutoff = { 500, 1400, 700 } },
      },
    },
  },
  {
    name = "whistle",
    pitch = 2700,
    noise = 0.15,
    vibrato = { rate = 36, depth = 1 },
    duration = 0.1,
    layers = { { pitch = 2700, noise = 0.15, vibrato = { rate = 36, depth = 1 }, delay = 0.2, duration = 0.55 } },
  },
  {
    name = "doorbell",
    layers = { ring("f#5", 0.9, 1), ring(2040, 0.2, 0.25), ring("d5", 1, 1, 0.45), ring(1620, 0.2, 0.25, 0.45) },
  },
}
