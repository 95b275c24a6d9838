---@meta

---Sounds from files, from a synthesiser and from notes written as text.
audio = {}

---Hertz (1 to 20000), or a note: a letter, then `#` or `b` if wanted, then the octave. `"a4"` is 440 Hz.
---@alias Pitch number|string

---`noise` is brighter the higher its pitch, and white without one. `pluck` is a string, and `metal` a cymbal's clang.
---@alias Wave "sine"|"triangle"|"square"|"saw"|"noise"|"pluck"|"metal"

---@alias Bus "master"|"music"|"effects"

---How a layer's level moves. Times are seconds.
---@class Envelope
---@field attack? number The rise from silence. Default 0.004.
---@field decay? number The fall from full level to `sustain`, fast and then slow, like something struck. Default none.
---@field sustain? number The level after the decay, 0 to 1. Default 0.
---@field release? number The fade that follows `duration`. Default 0.03.

---A regular wobble.
---@class Wobble
---@field rate? number Times a second. Default 6.
---@field depth? number Semitones each way for vibrato, and 0 to 1 for tremolo. Default 0.5.

---Frequency modulation. Whole ratios sound like reeds and keys, and others like bells and metal.
---@class Modulation
---@field ratio? number The modulator's pitch over the layer's. Default 2.
---@field depth? number 0 is none, 2 is bright and 10 is harsh. Default 2.
---@field decay? number Seconds over which the depth dies away. Default never.

---@class Filter
---@field type? "lowpass"|"highpass"|"bandpass" Default `lowpass`.
---@field cutoff Pitch|Pitch[] A list sweeps through its pitches.
---@field time? number Seconds that the sweep takes. Default `duration`.
---@field resonance? number 0 to 1: a ring at the cutoff. Default 0.

---@class Repeats
---@field count integer How many times the layer sounds in all, up to 256.
---@field every? number Seconds from one start to the next. Default `duration`.
---@field transpose? number Semitones added each time. Default 0.
---@field volume? number What the level is multiplied by each time. Default 1.
---@field spacing? number What `every` is multiplied by each time: 0.8 bounces like a ball. Default 1.

---@class Echo
---@field delay? number Seconds between echoes, up to 2. Default 0.2.
---@field feedback? number Each echo's level over the one before, 0 to 0.9. Default 0.35.

---One oscillator and what shapes it.
---@class Layer
---@field wave? Wave Default `sine`.
---@field pitch? Pitch|Pitch[] A list glides through its pitches over `duration`. Default 440, or the song's note.
---@field slide? number Semitones that the pitch moves over `duration`: -12 falls an octave.
---@field steps? number[] Semitones added in turn, in jumps that share `duration`: `{ 0, 4, 7, 12 }` is an arpeggio.
---@field transpose? number Semitones added throughout.
---@field duration? number Seconds before the release. Default attack plus decay, or else 0.25; in a song, the note's.
---@field delay? number Seconds of silence first.
---@field volume? number The level, 0 to 4. Default 1.
---@field envelope? Envelope
---@field duty? number The share of a square wave that is high, 0.02 to 0.98. Default 0.5.
---@field harmonics? number[] For a sine: the levels of 1, 2, 3... times the pitch, up to 16 of them.
---@field detune? number Adds a second oscillator this many semitones away: 0.1 is a chorus.
---@field noise? number The share of white noise, 0 to 1.
---@field fm? Modulation
---@field vibrato? Wobble
---@field tremolo? Wobble
---@field drive? number Distortion, 0 to 1.
---@field filter? Filter
---@field repeats? Repeats

---A sound of up to 30 seconds. The table is itself the first layer, unless it has `layers` and no field of a layer but
---`volume`. Every sound is brought to one standard loudness, which its own `volume` then multiplies.
---@class Synth: Layer
---@field name? string What `g:heard()` calls it. Default `synth`.
---@field layers? Layer[] Up to 16 more layers, which sound together and inherit nothing.
---@field echo? Echo
---@field reverb? number The sound of a room, 0 to 1.
---@field normalize? boolean `false` keeps the layers' own levels. Default `true`.

---@alias InstrumentName
---| "piano"
---| "keys"
---| "organ"
---| "bell"
---| "marimba"
---| "music_box"
---| "pluck"
---| "bass"
---| "synth_bass"
---| "lead"
---| "chip"
---| "flute"
---| "brass"
---| "strings"
---| "pad"

---One part of a song. `notes` is words between spaces, each one step long:
---
---| Word | Plays |
---|---|
---| `c4` `f#3` `bb5` | a note |
---| `c4+e4+g4` | a chord |
---| `kick` `snare` `hat` `open` `clap` `tom` `rim` `shaker` `crash` | a drum, in any track; `kick+hat` is both |
---| `.` | a rest |
---| `-` | the word before, held one more step |
---| `c4:3` `.:8` `e4:0.5` `g4:2/3` | that many steps |
---| `c4!` `c4?` `c4!:2` | louder, softer |
---| `[c4 e4]*4` `hat*8` | repeats, which may nest |
---| `\|` | nothing: a bar line for the reader |
---@class Track
---@field notes string A track shorter than the longest repeats until the song ends.
---@field instrument? InstrumentName|Synth Default `piano`. Layers with no `pitch` play the note.
---@field volume? number Instruments are alike in loudness at 1, the default.
---@field pan? number -1 is left and 1 is right.
---@field transpose? number Semitones added to every note.
---@field gate? number The share of its length that a note is held: 0.3 is staccato. Default 0.9.
---@field start? number Steps of silence before the track first comes in.
---@field echo? Echo

---Music of up to 10 minutes. Looped, its last notes ring on over its first, so there is no seam.
---@class Song
---@field name? string What `g:heard()` calls it. Default `song`.
---@field tempo? number Beats a minute. Default 120.
---@field steps? number Steps in a beat. Default 2, which makes a step an eighth note.
---@field swing? number How late every second step is, 0 to 0.5 of a step: 0.33 is a shuffle.
---@field intro? number Steps at the start that a loop plays only once. Default 0.
---@field tracks (Track|string)[] Up to 16. A string is a track's `notes`.
---@field volume? number Multiplies the standard loudness of music, which is below that of effects. Default 1.
---@field reverb? number The sound of a room, 0 to 1. Default 0.15.

---@class PlayOptions
---@field volume? number 0 to 4. Default 1.
---@field pitch? number Speed: 2 is an octave higher and half as long. Default 1.
---@field pan? number -1 is left and 1 is right.
---@field loop? boolean Plays until it is stopped. Default `false`, unless `loop_from` or `loop_to` is given.
---@field loop_from? number Seconds into the sound at which each repeat starts. Default: its own mark, or 0.
---@field loop_to? number Seconds into the sound at which it goes back. Default: its own mark, or its end.
---@field bus? Bus Default `effects`.
---@field fade? number Seconds over which it fades in. Default 0.

---@class MusicOptions
---@field fade? number Seconds over which the old music fades out and the new fades in. Default 0.
---@field volume? number 0 to 4. Default 1.
---@field loop? boolean Default `true`.
---@field loop_from? number Seconds into the sound at which each repeat starts. Default: its own mark, or 0.
---@field loop_to? number Seconds into the sound at which it goes back. Default: its own mark, or its end.

---What is left out stays as it is.
---@class VoiceChanges
---@field volume? number 0 to 4.
---@field pitch? number Speed, from 0.01 to 64.
---@field pan? number -1 is left and 1 is right.
---@field fade? number Seconds over which these move to their new values. Default 0.

---@class Sound
local Sound = {}

---The sound's length in seconds, without the tail of its echo or reverb.
---@return number
function Sound:duration() end

---One playing of a sound.
---@class Voice
local Voice = {}

---Changes the voice as it plays, with no click. It does nothing to one that has ended.
---@param changes VoiceChanges
function Voice:set(changes) end

---Stops the voice, at once or fading over `fade` seconds.
---@param fade? number
function Voice:stop(fade) end

---Whether the voice still sounds, counted in ticks and so the same with or without a speaker.
---@return boolean
function Voice:playing() end

---Loads a WAV, Ogg Vorbis, MP3 or FLAC file, whose path is also the sound's name.
---@param path string
---@return Sound
function audio.sound(path) end

---Makes a sound from a description; the same description gives the same sound.
---
---```lua
---local coin = audio.synth({ name = "coin", wave = "square", pitch = "b5", steps = { 0, 5, 5, 5 }, duration = 0.3 })
---local boom = audio.synth({
---  name = "boom",
---  reverb = 0.3,
---  layers = {
---    { wave = "noise", envelope = { decay = 0.9 }, filter = { cutoff = { 3000, 100 } } },
---    { pitch = 110, slide = -18, envelope = { decay = 0.5 }, drive = 0.4 },
---  },
---})
---```
---@param description Synth
---@return Sound
function audio.synth(description) end

---Makes music from notes written as text; the same description gives the same sound.
---
---```lua
---local theme = audio.song({
---  name = "theme",
---  tempo = 112,
---  tracks = {
---    { instrument = "flute", notes = "e5 - g5 a5 g5:3 . | e5 d5 c5 d5 e5:4 | a5 - g5 e5 d5:3 . | e5 d5 b4 d5 c5:4" },
---    { instrument = "pad", volume = 0.5, notes = "c4+e4+g4:8 a3+c4+e4:8 f3+a3+d4:8 g3+b3+d4:4 g3+c4+e4:4" },
---    { instrument = "bass", notes = "[c2 . g2 .]*2 [a1 . e2 .]*2 [d2 . a2 .]*2 g1 . d2 . c2:4" },
---    { volume = 0.6, notes = "kick hat snare hat? kick kick+hat snare open" },
---  },
---})
---```
---@param description Song
---@return Sound
function audio.song(description) end

---Starts a sound over whatever is playing; past 64 voices, the oldest effect gives way.
---@param sound Sound
---@param options? PlayOptions
---@return Voice
function audio.play(sound, options) end

---Loops a sound as the music in place of the last, or with no sound stops it; what is already the music plays on.
---@param sound? Sound
---@param options? MusicOptions
---@return Voice voice The music's voice, if there is a sound.
function audio.music(sound, options) end

---Sets a bus's level, 0 to 4, if one is given, and returns the level.
---@param bus Bus
---@param level? number
---@return number
function audio.volume(bus, level) end
