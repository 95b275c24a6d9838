-- Every number of the rules. Distances are pixels, and speeds are pixels a tick (60 ticks make a second).
-- A place is where a figure's feet are. A size is as at the front of the grounds, and shrinks further back.

---A stretch of a game, which lasts until the next one starts.
---@class haddock.Phase
---@field starts_seconds number
---@field wave_seconds number the wait between waves
---@field speed_factor number multiplies the speed of every enemy
---@field fewest_hits integer an enemy's life is chosen between this...
---@field most_hits integer ...and this

---@class haddock.Difficulty
---@field reach number how far the captain may stick out past an enemy and still hit, as a share of his own size
---@field whisky_seconds number the wait between bottles of whisky
---@field phases haddock.Phase[]

return {
  grounds = { left = 50, right = 1230, back = 345, front = 710, scale_at_back = 0.8 },
  -- An enemy that touches this line has reached the reporter, whichever lane it is in.
  line_x = 200,
  reporter = { x = 62, y = 548 },
  dog = { x = 96, y = 592 },
  crown = { x = 148, y = 540, w = 60, h = 96 },

  captain = { x = 480, y = 540, w = 100, h = 150, speed = 5, hearts = 3, drunk_seconds = 8 },
  -- Water must hit his body, and not his cap or the air between his fists.
  captain_body = { w = 50, h = 115 },

  enemy = { w = 130, h = 136, enters_x = 1350, scatter_x = 30 },
  -- One of each comes in every wave.
  gang = { { kind = "gorilla", speed = 1 }, { kind = "forger", speed = 2 }, { kind = "doctor", speed = 3 } },
  -- Enemies pass each other only in lanes that are further apart than they are tall.
  lanes = { { back = 358, front = 386 }, { back = 518, front = 550 }, { back = 686, front = 708 } },
  first_wave_seconds = 1,

  -- A bottle flies `lift` above its shadow, and is announced at the edge of the screen before it comes into view.
  bottle = { w = 40, h = 20, lift = 50, slowest = 4, fastest = 8, enters_x = 1310, warning_seconds = 0.5 },
  water_seconds = 2,

  monster = { w = 150, h = 120, every_seconds = 15, speed = 2.5, enters_x = 1370, wander = 70, wander_seconds = 4 },

  classic = { win_seconds = 30, points_a_second = 2 },
  treasure = {
    win_worth = 1000,
    -- A hunt is longer than a classic game, so each phase lasts this many times as long.
    phase_stretch = 5,
    wave_seconds = 5,
    wave_size = 5,
    lasts_seconds = 8,
    w = 44,
    h = 44,
    kinds = {
      { kind = "coin", worth = 10, odds = 4 },
      { kind = "bone", worth = 25, odds = 3 },
      { kind = "ring", worth = 50, odds = 2 },
      { kind = "necklace", worth = 100, odds = 1 },
    },
  },

  ---@type table<string, haddock.Difficulty>
  difficulties = {
    easy = {
      reach = 0.5,
      whisky_seconds = 10,
      phases = { { starts_seconds = 0, wave_seconds = 4, speed_factor = 1, fewest_hits = 3, most_hits = 3 } },
    },
    medium = {
      reach = 0.4,
      whisky_seconds = 16,
      phases = {
        { starts_seconds = 0, wave_seconds = 4, speed_factor = 1.05, fewest_hits = 3, most_hits = 3 },
        { starts_seconds = 10, wave_seconds = 3.6, speed_factor = 1.15, fewest_hits = 3, most_hits = 3 },
        { starts_seconds = 20, wave_seconds = 3, speed_factor = 1.3, fewest_hits = 3, most_hits = 4 },
      },
    },
    hard = {
      reach = 0.3,
      whisky_seconds = 20,
      phases = {
        { starts_seconds = 0, wave_seconds = 3.9, speed_factor = 1.1, fewest_hits = 1, most_hits = 4 },
        { starts_seconds = 10, wave_seconds = 3.4, speed_factor = 1.25, fewest_hits = 1, most_hits = 5 },
        { starts_seconds = 20, wave_seconds = 2.8, speed_factor = 1.45, fewest_hits = 3, most_hits = 5 },
      },
    },
  },
}
