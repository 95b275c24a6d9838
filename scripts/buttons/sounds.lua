-- Every sound is made here, by the synth. Change a pitch or a note and save to hear it.
local sounds = {}

---The sound for each event in rules.lua.
---@type table<string, Sound>
sounds.effects = {
  start = audio.synth({
    name = "whistle",
    pitch = 2300,
    duration = 0.3,
    vibrato = { rate = 32, depth = 1 },
    volume = 0.5,
  }),
  pick = audio.synth({
    name = "pick",
    pitch = 900,
    slide = 5,
    envelope = { decay = 0.08 },
    fm = { ratio = 2.7 },
    volume = 0.6,
  }),
  turn_back = audio.synth({
    name = "turn back",
    pitch = 620,
    slide = -5,
    envelope = { decay = 0.06 },
    fm = { ratio = 2.7 },
    repeats = { count = 2, every = 0.07 },
    volume = 0.45,
  }),
  match = audio.synth({
    name = "match",
    pitch = "f5",
    delay = 0.08,
    envelope = { decay = 0.4 },
    fm = { ratio = 4, depth = 1.2, decay = 0.2 },
    repeats = { count = 2, every = 0.1, transpose = 7 },
    reverb = 0.2,
  }),
  mismatch = audio.synth({
    name = "mismatch",
    wave = "square",
    pitch = "c3",
    delay = 0.12,
    duration = 0.12,
    filter = { cutoff = 700 },
    repeats = { count = 2, every = 0.17, transpose = -3 },
    volume = 0.6,
  }),
  refused = audio.synth({ name = "not yet", pitch = 440, envelope = { decay = 0.07 }, volume = 0.4 }),
  hurry = audio.synth({ name = "hurry", wave = "triangle", pitch = "c6", envelope = { decay = 0.1 }, volume = 0.6 }),
  won = audio.song({
    name = "victory",
    tempo = 150,
    steps = 3,
    volume = 1.6,
    tracks = {
      { instrument = "brass", notes = ".:2 c5 c5 c5 f5:2 c5 a5:2 f5 f5+a5+c6:7" },
      { instrument = "bass", notes = ".:5 f2:3 c3:3 f2:7" },
      { volume = 0.6, notes = ".:2 snare snare snare kick:3 kick:3 kick+crash clap? clap clap? clap clap? clap?" },
    },
  }),
  lost = audio.song({
    name = "defeat",
    tempo = 100,
    volume = 1.5,
    tracks = { { instrument = "brass", notes = "c4 b3 bb3 a3:4" }, { instrument = "bass", notes = "c3 b2 bb2 a2:4" } },
  }),
}

-- A march in 6/8: the piano hums it in the hall, and the band plays it against the clock.
local TUNE = [[
  c5:2 a4 f4:2 a4 | c5:2 f5 c5:3 | d5:2 bb4 f5:2 d5 | c5:5 .
  bb4:2 c5 bb4:2 g4 | a4:2 c5 f5:3 | g5:2 f5 d5:2 b4 | c5:5 .
  c5:2 a4 f4:2 a4 | c5:2 f5 a5:3 | bb5:2 a5 g5:2 f5 | d5:5 .
  c5:2 f5 a5:2 f5 | g5:2 e5 c5:2 e5 | f5:2 c5 a4:2 c5 | f5:3 .:3
]]
local BASS = [[
  [f2:3 c3:3]*2 bb2:3 d3:3 f2:3 a2:3 g2:3 c3:3 f2:3 a2:3 g2:3 b2:3 c3:3 c2:3
  [f2:3 c3:3]*2 g2:3 d3:3 bb2:3 b2:3 c3:3 a2:3 c3:3 c2:3 f2:3 c3:3 f2:3 .:3
]]
local CHORDS = ([[
  [.:2 I]*4 [.:2 IV]*2 [.:2 I]*2 [.:2 V]*2 [.:2 I]*2 [.:2 II]*2 [.:2 V]*2
  [.:2 I]*4 [.:2 IV]*3 .:2 II [.:2 I]*2 [.:2 V]*2 [.:2 I]*2 .:6
]]):gsub("%u+", { I = "a3+c4+f4", II = "b3+d4+f4", IV = "bb3+d4+f4", V = "bb3+c4+e4" })

sounds.waiting_music = audio.song({
  name = "hall",
  tempo = 84,
  steps = 3,
  volume = 0.6,
  reverb = 0.3,
  tracks = {
    { instrument = "piano", notes = TUNE },
    { instrument = "piano", notes = CHORDS, volume = 0.4 },
    { instrument = "piano", notes = BASS, volume = 0.6 },
  },
})

sounds.playing_music = audio.song({
  name = "march",
  tempo = 128,
  steps = 3,
  volume = 0.85,
  tracks = {
    { instrument = "brass", notes = TUNE, gate = 0.75 },
    { instrument = "bell", notes = TUNE, volume = 0.25, transpose = 12, pan = 0.4 },
    { instrument = "brass", notes = CHORDS, volume = 0.4, gate = 0.6, pan = -0.3 },
    { instrument = "bass", notes = BASS, gate = 0.5 },
    { notes = "kick . snare? kick . snare? kick snare? snare? snare . snare?", volume = 0.5 },
  },
})

function sounds.play_waiting_music() audio.music(sounds.waiting_music, { fade = 4 }) end

---Plays this tick's events.
---@param round buttons.Round
function sounds.play(round)
  for index = 1, #round.events do
    local event = round.events[index]
    if event == "start" then
      audio.music(sounds.playing_music)
    elseif event == "won" or event == "lost" then
      audio.music(nil, { fade = 0.1 })
      sounds.play_waiting_music()
    elseif event == "match" then
      input.rumble(0.4, 0.1)
    end
    if sounds.effects[event] then audio.play(sounds.effects[event]) end
  end
end

return sounds
