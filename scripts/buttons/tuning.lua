-- Start a game, change a number here and save. The buttons themselves are listed in assets/buttons/data.xml.
return {
  game_seconds = 30,
  mismatch_seconds = 1.5, -- how long two that differ stay face up

  hurry_seconds = 5, -- the clock ticks aloud from here down
  results_seconds = 1, -- Space and the pad wait this long at the end, so that a late pick cannot skip the result
}
