-- Plays Henry with the mouse, for the specs. It looks at the round to decide, and never changes it.
local player = {}

local BOARDS = { "4 x 4", "3 x 3", "2 x 2", "Head start", "Doughnut", "Race" }

---Starts the game and chooses `options.mode` and `options.board` by their labels. The rest goes to the harness.
function player.open(options)
  options = options or {}
  local g = harness.start(nil, { seed = options.seed, save = options.save })
  if options.mode then g:click(options.mode) end
  for _, name in ipairs(BOARDS) do
    if name == (options.board or BOARDS[1]) then break end
    g:click("Board: ")
  end
  return g
end

function player.start(options)
  local g = player.open(options)
  g:click(830, 430)
  g:heard()
  return g
end

function player.toy(g, path) return g:eval("toy." .. path) end

function player.round(g) return g:eval("toy.round") end

function player.henry(g) g:click(480, 120) end

function player.cell(g, index)
  local size = g:eval("toy.round.size")
  g:click(326 + ((index - 1) % size + 0.5) * 312 // size, 196 + ((index - 1) // size + 0.5) * 312 // size)
end

---The cell that has Henry's next sound, and an unlit one that does not, if there is any.
function player.answers(g)
  local round, right, wrong = player.round(g), nil, nil
  for index, cell in ipairs(round.cells) do
    if cell.sound == round.queue[1] then
      right = index
    elseif cell.sound and not cell.owner then
      wrong = index
    end
  end
  return right, wrong
end

---Takes a turn, and gives the cell that was pressed.
function player.turn(g, matching)
  local right, wrong = player.answers(g)
  local index = matching and right or wrong or right
  player.henry(g)
  player.cell(g, index)
  return index
end

function player.wait_for_robot(g) g:wait_for("not rules.is_robots_turn(toy.round)", 10) end

---Plays to the end, matching a cell only for the player whom `owners` gives it to.
function player.aim_for(g, owners)
  for _ = 1, 300 do
    if player.toy(g, "round.phase") ~= "playing" then return end
    player.turn(g, owners[player.answers(g)] == player.toy(g, "round.player"))
  end
  error("the round did not end")
end

return player
