-- The launcher's colours and sounds.
local style = {
  night = 0x1b1626,
  ember = 0x34192b,
  shell = 0x332b45,
  shell_focused = 0x463a5e,
  groove = 0x221c30,
  flame = 0xff8a3d,
  text = 0xfff4e6,
  quiet = 0xc0b5d4,
  warning = 0xffc23d,
}

---@type lib.Theme
style.menu = {
  text_size = 18,
  title_size = 28,
  radius = 10,
  button = style.shell_focused,
  button_focused = 0x5d4d7d,
  button_edge = style.groove,
  button_text = style.text,
  ring = style.flame,
  panel = 0x2a2339,
  panel_edge = style.flame,
  panel_text = style.text,
  move_sound = audio.synth({ name = "move", pitch = "e5", envelope = { decay = 0.06 }, volume = 0.3 }),
  press_sound = audio.synth({
    name = "press",
    wave = "triangle",
    pitch = "e5",
    steps = { 0, 7 },
    envelope = { decay = 0.18 },
    volume = 0.5,
  }),
}

return style
