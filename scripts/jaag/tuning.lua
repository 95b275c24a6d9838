-- The engine's own numbers. Everything about one game is in its config instead.
return {
  screen_width = 1280,
  screen_height = 720,
  -- What `CONSTANTS.NAME` means in a config.
  constants = { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 720, SMB_BLOCK = 30 },
  -- The first of these that exists is played. The sample has a name of its own so that any mod's config beats it.
  config_paths = { "game_config.js", "config/game_config.js", "game_config.json", "sample_config.js" },

  -- What a config gets for the keys that it leaves out.
  defaults = {
    frame_rate = 5,
    x_interval = 2,
    keycodes = { left = 37, right = 39, jump = 38, duck = 40, shoot = 32 },
    jump = { start_vel = 5, delta_factor = 0.965, vel_cap = 0.5 },
    jet = { start_vel = 5 },
    apex = { frame_count = 0 },
    fall = { start_vel = 0.5, delta_factor = 1.07, vel_cap = 4 },
    hero = { width = 30, height = 60, lives = 1 },
    shot = { width = 14, height = 8, color = "orange", reload_ms = 250, least_pixels_per_ms = 0.9, times_walk = 2.5 },
    patrol = { distance = 120, speed = 60 },
    frame_ms = 120,
    animation = { speed_ms = 400, ease = "swing" },
  },

  -- Things fall and patrol while they are within this distance of the screen.
  awake_margin_pixels = 256,
  -- The list of those things is made again each time the screen has scrolled this far.
  awake_stride_pixels = 128,
  -- How far something moves before its neighbours are looked up again.
  zone_margin_pixels = 56,
  -- A landing after a shorter drop than this raises no dust and makes no sound.
  thud_drop_pixels = 24,

  most_nesting = 128,
  most_warnings = 50,
  most_stacked_jumps = 100,
  most_coordinate_pixels = 1e9,
  most_mover_pixels = 1e5,
  most_step_pixels = 1e4,

  -- A browser's page is white where a level draws nothing.
  page_color = 0xffffff,
  controls_hint_ms = 6000,
  level_title_ms = 2600,
  level_fade_ms = 450,
}
