-- The toy's own noises, which are short and soft so that nobody takes them for one from the pool.

---@param name string
---@param tempo number
---@param tracks Track[]
---@return Sound
local function jingle(name, tempo, tracks)
  return audio.song({ name = name, tempo = tempo, volume = 1.4, tracks = tracks })
end

local VERSE = "e5:3 g5 e5:2 | d5:3 c5 d5:2 | c5:2 a4:2 c5:2 | g4:6 | a4:3 c5 f5:2 | e5:3 d5 c5:2 | "
local BRIDGE = "a5:3 g5 f5:2 | g5:2 e5:2 c5:2 | f5:3 e5 d5:2 | e5:4 c5:2 | "
  .. "a5:3 b5 c6:2 | g5:2 e5:2 g5:2 | f#5:2 a5:2 d5:2 | g5:4 f5:2 | "
local VERSE_CHORDS = "c3 g3 e4 g3 c4 g3 | g2 d3 b3 d3 g3 d3 | a2 e3 c4 e3 a3 e3 | e2 b2 g3 b2 e3 b2 | "
  .. "f2 c3 a3 c3 f3 c3 | c3 g3 e4 g3 c4 g3 | "
local BRIDGE_CHORDS = "f2 c3 a3 c3 f3 c3 | c3 g3 e4 g3 c4 g3 | d3 a3 f4 a3 d4 a3 | a2 e3 c4 e3 a3 e3 | "
  .. "f2 c3 a3 c3 f3 c3 | c3 g3 e4 g3 c4 g3 | d3 a3 f#4 a3 c4 a3 | g2 d3 b3 d3 g3 d3 | "
local OPEN, OPEN_CHORDS = "d5:2 e5:2 f5:2 | d5:6 | ", "d3 a3 f4 a3 d4 a3 | g2 d3 b3 d3 g3 d3 | "
local CLOSE, CLOSE_CHORDS = "d5:2 g4:2 b4:2 | c5:6 | ", "g2 d3 b3 d3 f3 d3 | c3 g3 e4 g3 c3:2 | "

---@type table<string, Sound>
return {
  move = audio.synth({ name = "move", pitch = 900, envelope = { decay = 0.03 }, volume = 0.12 }),
  click = audio.synth({ name = "click", pitch = { 700, 420 }, noise = 0.1, envelope = { decay = 0.06 }, volume = 0.4 }),
  nudge = audio.synth({ name = "nudge", wave = "triangle", pitch = 150, envelope = { decay = 0.12 }, volume = 0.5 }),
  match = audio.synth({ name = "match", wave = "triangle", pitch = "c5", steps = { 0, 4, 7, 12 }, volume = 0.5 }),
  miss = audio.synth({ name = "miss", wave = "triangle", pitch = "g3", steps = { 0, -3 }, volume = 0.45 }),
  reset = audio.synth({ name = "reset", wave = "triangle", pitch = "c5", slide = -19, duration = 0.35, volume = 0.5 }),
  start = jingle("start", 320, { { instrument = "marimba", notes = "c5 e5 g5 c6+e5" } }),
  win = jingle("win", 200, {
    { instrument = "brass", notes = "g4 c5 e5 g5:2 e5 g5:2 a5 b5 c6:6" },
    { instrument = "piano", notes = "c3+g3+e4:6 f3+a3+c4:2 g3+b3+d4:2 c3+g3+e4:6" },
    { notes = "kick . snare kick . snare kick . snare snare kick+crash:6", volume = 0.6 },
  }),
  lose = jingle("lose", 130, { { instrument = "brass", notes = "g3 f#3 f3 e3:4" } }),
  draw = jingle("draw", 170, { { instrument = "marimba", notes = "c5 g4 c5 g4 d5+g4:3" } }),

  -- A waltz for while Henry sleeps.
  lullaby = audio.song({
    name = "lullaby",
    tempo = 100,
    volume = 0.6,
    reverb = 0.4,
    tracks = {
      { instrument = "music_box", pan = 0.2, notes = VERSE .. OPEN .. VERSE .. CLOSE .. BRIDGE .. VERSE .. CLOSE },
      { instrument = "flute", pan = -0.3, volume = 0.35, transpose = -12, notes = ".:96 " .. BRIDGE .. VERSE .. CLOSE },
      {
        instrument = "keys",
        pan = -0.2,
        volume = 0.45,
        gate = 1.6,
        notes = VERSE_CHORDS
          .. OPEN_CHORDS
          .. VERSE_CHORDS
          .. CLOSE_CHORDS
          .. BRIDGE_CHORDS
          .. VERSE_CHORDS
          .. CLOSE_CHORDS,
      },
    },
  }),
}
