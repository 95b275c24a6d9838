-- Start a game, change a number here and save. The game follows at once, and you keep your score.
return {
  game_seconds = 60,
  show_seconds = 0.75, -- how long an emoji stays up
  bam_seconds = 0.5,
  oops_seconds = 0.5,

  hit_points = 10,
  miss_points = -5,

  hurry_seconds = 10, -- the clock ticks aloud from here down
  results_seconds = 1, -- Space and the pad wait this long at the end, so that a late swing cannot skip the results

  -- Each is a picture in assets/whack/faces. Draw another and add its name.
  faces = { "grin", "cheeky", "cool", "smitten", "imp", "startled", "dapper", "giggle" },
}
