-- Plays the sounds that a config gives to events. A config that names none is silent, as in the original engine.
local sounds = {}

-- For `play_sound: true`.
local CHIME =
  audio.synth({ name = "chime", pitch = "e6", fm = { ratio = 3 }, envelope = { decay = 0.35 }, volume = 0.6 })
local JET_EVERY_TICKS = 6
local RUMBLE_STRENGTH = { lose = 0.8, hit = 0.3, bounce = 0.25 }

---@param stage jaag.Stage
---@param name? string|true
local function play(stage, name)
  local sound = name == true and CHIME or stage.media.sound[name]
  if not sound then return end
  for index = #stage.voices, 1, -1 do
    if not stage.voices[index]:playing() then table.remove(stage.voices, index) end
  end
  table.insert(stage.voices, audio.play(sound))
end

---Stops every effect, so that a long one does not play on into the next game.
---@param stage jaag.Stage
function sounds.stop(stage)
  for _, voice in ipairs(stage.voices) do
    voice:stop()
  end
  stage.voices = {}
end

---@param stage jaag.Stage
---@param event jaag.Event
function sounds.hear(stage, event)
  play(stage, event.sound or stage.run.design.sounds[event.kind])
  if RUMBLE_STRENGTH[event.kind] then input.rumble(RUMBLE_STRENGTH[event.kind], 0.15) end
  if event.kind == "victory" or event.kind == "game_over" then sounds.music(stage) end
end

---Call on each tick that the jet burns.
---@param stage jaag.Stage
function sounds.jet(stage)
  if timer.tick() % JET_EVERY_TICKS == 0 then play(stage, stage.run.design.sounds.jet) end
end

---Starts the level's music, unless it is playing already, or fades it out when the game has ended.
---@param stage jaag.Stage
function sounds.music(stage)
  local song = not stage.run.result and stage.media.sound[stage.run.world.level.music]
  audio.music(song or nil, { fade = 0.5 })
end

return sounds
