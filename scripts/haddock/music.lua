-- Tunes for pipes and a small band, in the pipes' own scale (A, with a G natural).
local music = {}

---A reedy chanter. The tipsy one cannot hold a note.
---@param wobble number semitones
---@return Synth
local function chanter(wobble)
  return {
    wave = "square",
    duty = 0.28,
    detune = 0.06,
    envelope = { attack = 0.012, release = 0.02 },
    filter = { cutoff = 2600, resonance = 0.2 },
    vibrato = { rate = 3.5, depth = wobble },
  }
end

---@type Synth
local DRONE = { wave = "saw", detune = 0.05, envelope = { attack = 0.1, release = 0.1 }, filter = { cutoff = 650 } }

local JIG_FIRST = [[
  a4:2 c#5 e5 c#5 e5 | f#5 e5 c#5 e5:2 a5 | g5:2 d5 b4 d5 g5 | f#5 d5 b4 g4:2 b4 |
  a4:2 c#5 e5 c#5 e5 | f#5 e5 f#5 a5:2 f#5 | g5 f#5 e5 d5 b4 g4 | b4 a4 g4 a4:3 |
]]
local JIG_SECOND = [[
  a5:2 e5 a5 g5 e5 | f#5:2 d5 f#5 g5 a5 | g5:2 d5 g5 f#5 d5 | b4 c#5 d5 e5:3 |
  a5:2 e5 a5 g5 e5 | f#5 a5 f#5 d5:2 f#5 | e5 c#5 e5 d5 b4 g4 | b4 c#5 b4 a4:3 |
]]
local JIG_BASS = [[
  [a2:2 . e2:2 .]*2 [g2:2 . d2:2 .]*2 a2:2 . e2:2 . d2:2 . a2:2 . g2:2 . d2:2 . e2:2 . a2:2 . |
  a2:2 . e2:2 . d2:2 . a2:2 . g2:2 . d2:2 . g2:2 . e2:2 . a2:2 . e2:2 . d2:2 . a2:2 . a2:2 . g2:2 . e2:2 . a2:2 . |
]]

-- Each strain of the air is eight bars, with its harp part.
local AIR_FIRST = [[
  e5:0.5 a4:1.5 c#5 e5 f#5:2 | e5:3 c#5 a4:2 | b4:0.5 d5:1.5 g5:3 f#5 | e5:5 . |
  f#5:0.5 a5:1.5 f#5 e5 d5:2 | e5:3 c#5 a4:2 | g4:0.5 b4:1.5 d5:2 c#5 b4 | a4:5 . |
]]
local AIR_SECOND = [[
  a5:3 g5 f#5 e5 | f#5:0.5 d5:1.5 f#5:2 a5:2 | g5:3 f#5 e5 d5 | b4:5 . |
  c#5:0.5 e5:1.5 a5:3 g5 | f#5:2 e5 d5 f#5:2 | g5:0.5 d5:1.5 b4:2 c#5 d5 | e5:5 . |
]]
local AIR_THIRD = [[
  d5:3 e5 f#5:2 | b4:0.5 d5:1.5 b4:2 a4:2 | g4:3 a4 b4 d5 | c#5:2 e5:3 . |
  f#5:3 e5 d5:2 | g5:0.5 f#5:1.5 e5:2 d5:2 | b4:2 g4:2 a4 b4 | a4:5 . |
]]
local HARP = ([[
  A A G A D A G Z | A D G G A D G A | A A G A D A G Z | D G G A D G G Z | A A G A D A G Z
]]):gsub("%u", {
  A = "a2 e3 a3 c#4 a3 e3",
  D = "d3 a3 d4 f#4 d4 a3",
  G = "g2 d3 g3 b3 g3 d3",
  Z = "a2 e3 a3 c#4 e4 .",
})

---A slow air, for the pages before the game. The strings take the tune from the flute in the middle.
music.air = audio.song({
  name = "air",
  tempo = 92,
  reverb = 0.35,
  volume = 0.5,
  tracks = {
    { instrument = "flute", notes = AIR_FIRST .. AIR_SECOND .. ".:48 " .. AIR_THIRD .. ".:48" },
    { instrument = "strings", volume = 0.7, pan = 0.3, transpose = -12, notes = ".:96 " .. AIR_FIRST .. ".:96" },
    { instrument = "music_box", volume = 0.6, pan = 0.2, notes = ".:192 " .. AIR_FIRST },
    { instrument = "pluck", volume = 0.55, pan = -0.3, notes = HARP },
    { instrument = DRONE, volume = 0.2, gate = 1, notes = "a2+e3:48" },
  },
})

---A jig, for the fight.
music.jig = audio.song({
  name = "jig",
  tempo = 122,
  steps = 3,
  tracks = {
    { instrument = chanter(0.03), volume = 0.8, notes = JIG_FIRST .. JIG_SECOND },
    { instrument = DRONE, volume = 0.3, gate = 1, notes = "a2+e3:96" },
    { instrument = "bass", volume = 0.8, notes = JIG_BASS },
    { volume = 0.45, notes = "[kick . snare? snare . snare?]*3 kick snare? snare? snare snare? snare" },
  },
})

---The same jig after a bottle.
music.tipsy = audio.song({
  name = "tipsy",
  tempo = 138,
  steps = 3,
  tracks = {
    { instrument = chanter(0.7), volume = 0.8, notes = JIG_SECOND .. JIG_FIRST },
    { instrument = "brass", volume = 0.5, gate = 0.5, notes = "a2:2 e3 e2:2 e3" },
    { volume = 0.5, notes = "kick . hat clap . hat kick . hat clap tom tom" },
  },
})

---The tunes of the endings, which play once and come to rest.
music.endings = {
  win = audio.song({
    name = "reel",
    tempo = 112,
    steps = 4,
    tracks = {
      {
        instrument = chanter(0.03),
        notes = [[
          [a4 c#5 e5 a5 e5:2 c#5 e5 | f#5 d5 f#5 a5 e5:2 c#5 a4 | g4 b4 d5 g5 d5:2 b4 d5 | e5 f#5 e5 d5 c#5:2 a4:2]*2 |
          e5 f#5 g5 e5 f#5 g5 a5:2 | e5:2 g5:2 a5:8
        ]],
      },
      {
        instrument = "bass",
        gate = 0.6,
        notes = "[a2:2 e2:2 a2:2 e2:2 d2:4 a2:4 g2:2 d2:2 g2:2 d2:2 e2:4 a2:4]*2 g2:8 e2:4 a2:8",
      },
      { volume = 0.5, notes = "[kick hat? snare hat?]*18 snare*4 kick+crash:8" },
    },
  }),
  sober = audio.song({
    name = "lament",
    tempo = 76,
    reverb = 0.4,
    tracks = {
      { instrument = "flute", notes = "e5:0.5 a5:1.5 g5 e5 d5:3 c5 | b4:0.5 d5:1.5 c5 g4 a4:6" },
      { instrument = "strings", volume = 0.5, notes = "a3+c4+e4:4 f3+a3+d4:4 g3+b3+d4:4 a2+e3+c4:6" },
    },
  }),
  drunk = audio.song({
    name = "lullaby",
    tempo = 84,
    steps = 3,
    tracks = {
      { instrument = chanter(0.9), notes = "a4:2 c#5 e5:2 . a5!:0.5 .:1.5 f5 e5:2 c5 | b4:2 bb4 a4:2 g4 a3:6" },
      { instrument = "brass", volume = 0.5, gate = 0.6, notes = "a2:3 e2:3 .:3 a2:3 g2:3 e2:3 a1:6" },
    },
  }),
}

return music
