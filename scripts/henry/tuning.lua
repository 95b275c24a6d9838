-- Change something here and save. It shows at once, but a round that has started keeps its board.
return {
  -- A row of text for each row of cells: "." is open, "#" is blocked, and "1" or "2" starts lit for that player.
  boards = {
    { name = "4 x 4", rows = { "....", "....", "....", "...." } },
    { name = "3 x 3", rows = { "...", "...", "..." } },
    { name = "2 x 2", rows = { "..", ".." } },
    { name = "Head start", rows = { "1..2", "....", "....", "2..1" } },
    { name = "Doughnut", rows = { "....", ".##.", ".##.", "...." } },
    { name = "Race", rows = { "11..", "#...", "...#", "..22" } },
  },

  -- `memory` is how many unlit cells a robot can keep in mind. It forgets the one that it heard longest ago.
  robots = {
    { name = "Goldfish", memory = 1 },
    { name = "Parrot", memory = 5 },
    { name = "Elephant", memory = math.huge },
  },

  robot_pause_seconds = 0.5, -- the quiet that the robot leaves before each press
  blink_seconds = 0.25, -- a winning line is on for this long, then off for as long
}
