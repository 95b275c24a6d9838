-- Every sound is made here, by the synth. Change a pitch or a note and save to hear it.
local sounds = {}

---The sound for each event in rules.lua.
---@type table<string, Sound>
sounds.effects = {
  start = audio.synth({ name = "start", wave = "triangle", pitch = "c5", steps = { 0, 4, 7, 12 }, duration = 0.3 }),
  pop = audio.synth({ name = "pop", pitch = 280, slide = 17, envelope = { decay = 0.12 }, volume = 0.5 }),
  hit = audio.synth({
    name = "bam",
    layers = {
      { pitch = 190, slide = -16, envelope = { decay = 0.16 }, drive = 0.5 },
      { wave = "noise", envelope = { decay = 0.05 }, filter = { cutoff = 2800 }, volume = 0.6 },
      {
        pitch = "c6",
        steps = { 0, 7, 7 },
        delay = 0.04,
        envelope = { decay = 0.32 },
        fm = { depth = 1 },
        volume = 0.5,
      },
    },
  }),
  missed = audio.synth({
    name = "oops",
    wave = "saw",
    pitch = { 220, 208, 130 },
    duration = 0.3,
    vibrato = { rate = 14, depth = 0.7 },
    filter = { cutoff = { 1400, 350 }, resonance = 0.5 },
    volume = 0.8,
  }),
  multiplier = audio.synth({
    name = "multiplier",
    wave = "square",
    pitch = "g5",
    steps = { 0, 5, 9, 12 },
    delay = 0.1,
    duration = 0.24,
    volume = 0.5,
  }),
  hurry = audio.synth({ name = "hurry", pitch = "a5", envelope = { decay = 0.09 }, fm = { ratio = 3 }, volume = 0.6 }),
  over = audio.synth({
    name = "time up",
    pitch = "g5",
    envelope = { decay = 0.5 },
    fm = { ratio = 3.5, depth = 2, decay = 0.3 },
    repeats = { count = 3, every = 0.13 },
    reverb = 0.25,
  }),
  best = audio.song({
    name = "fanfare",
    tempo = 170,
    steps = 3,
    volume = 1.6,
    tracks = {
      { instrument = "brass", notes = ".:4 g4 c5 e5 g5:2 e5 e5+g5+c6:6" },
      { volume = 0.5, notes = ".:7 snare? snare? snare crash:6" },
    },
  }),
}

-- One fairground tune in two moods: a music box while the emoji sleep, and the whole band during play.
local TUNE = [[
  e5 g5 e5 c5 g4 . c5 e5 | d#5 e5 g5 e5 c5:3 . | d5 f5 d5 b4 g4 . b4 d5 | c#5 d5 f5 d5 b4:3 .
  e5 g5 e5 c5 g4 . c5 e5 | f5 a5 c6 a5 f5:3 .  | e5 g5 e5 c5 d5 f5 d5 b4 | c5 . g4 . c5:2 . .
  a5:2 . a5 g#5 a5 c6 a5 | g5:2 . g5 f#5 g5 c6 g5 | f5 . d5 . b4 d5 g5 f5 | e5 f5 f#5 g5 e5:3 .
  a5:2 . a5 g#5 a5 c6 a5 | g5 e5 g5 c6 a5:3 .  | f5 a5 f5 d5 b4 d5 g5 b4 | c5 e5 g5 . c6 . . .
]]
local BASS = [[
  [c3 . g2 .]*4 [b2 . g2 .]*4 [c3 . g2 .]*2 [f2 . c3 .]*2 c3 . g2 . b2 . g2 . c3 . g2 . c3 . . .
  [f2 . c3 .]*2 [c3 . g2 .]*2 [b2 . g2 .]*2 [c3 . g2 .]*2
  [f2 . c3 .]*2 c3 . g2 . a2 . c#3 . d3 . a2 . g2 . b2 . c3 . g2 . c3 . . .
]]
local CHORDS = ([[
  [. I]*8 [. V]*8 [. I]*4 [. IV]*4 [. I]*2 [. V]*2 [. I]*3 . .
  [. IV]*4 [. I]*4 [. V]*4 [. I]*4 [. IV]*4 [. I]*2 [. VI]*2 [. II]*2 [. V]*2 [. I]*3 . .
]]):gsub("%u+", { I = "e4+g4+c4", II = "d4+f4+a4", IV = "c4+f4+a4", V = "b3+f4+g4", VI = "c#4+e4+a4" })

sounds.waiting_music = audio.song({
  name = "lullaby",
  tempo = 84,
  reverb = 0.35,
  volume = 0.6,
  tracks = {
    { instrument = "music_box", notes = TUNE },
    { instrument = "keys", notes = BASS, volume = 0.45, transpose = 12 },
  },
})

-- Sixteen bars at this tempo take 30 seconds, so the tune ends, for the second time, just as the game does.
sounds.playing_music = audio.song({
  name = "polka",
  tempo = 128,
  tracks = {
    { instrument = "flute", notes = TUNE, gate = 0.7 },
    { instrument = "marimba", notes = TUNE, volume = 0.5, pan = -0.3 },
    { instrument = "organ", notes = CHORDS, volume = 0.4, gate = 0.4, pan = 0.3 },
    { instrument = "bass", notes = BASS, volume = 0.9 },
    { notes = "[kick hat? snare? hat?]*3 kick hat? snare? snare?:0.5 snare?:0.5", volume = 0.5 },
  },
})

function sounds.play_waiting_music() audio.music(sounds.waiting_music, { fade = 1.5 }) end

-- Hits in a row climb a major scale, in semitones.
local STREAK_SCALE = { 0, 2, 4, 5, 7, 9, 11, 12 }

---Plays this tick's events.
---@param round whack.Round
function sounds.play(round)
  for index = 1, #round.events do
    local event = round.events[index]
    local options = {} ---@type PlayOptions
    if event == "start" then
      audio.music(sounds.playing_music)
    elseif event == "over" then
      sounds.play_waiting_music()
    elseif event == "pop" and round.emoji then
      options.pan = ((round.emoji - 1) % 3 - 1) * 0.6
    elseif event == "hit" then
      options.pitch = 2 ^ ((STREAK_SCALE[math.min(round.streak, #STREAK_SCALE)] or 0) / 12)
      input.rumble(0.6, 0.1)
    end
    if sounds.effects[event] then audio.play(sounds.effects[event], options) end
  end
end

return sounds
