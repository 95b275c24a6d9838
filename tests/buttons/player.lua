-- A player who can see through tin, for the specs. Picks are real clicks.
local player = {}

function player.start(options)
  local g = harness.start(nil, options)
  g:click("Start Game")
  return g
end

function player.pick(g, index)
  g:click(
    g:eval(("board[%d].x + board[1].w // 2"):format(index)),
    g:eval(("board[%d].y + board[1].h // 2"):format(index))
  )
end

---Where each pair lies, as `{ { 1, 7 }, { 2, 4 }, ... }`.
function player.pairs(g)
  local found, by_file = {}, {}
  for index, pin in ipairs(g:eval("round.pins")) do
    if not by_file[pin.file] then
      by_file[pin.file] = {}
      found[#found + 1] = by_file[pin.file]
    end
    table.insert(by_file[pin.file], index)
  end
  return found
end

---Finds every pair, with the very last click on the round's tick `last_tick`.
function player.solve(g, last_tick)
  local found = player.pairs(g)
  for number, pair in ipairs(found) do
    player.pick(g, pair[1])
    if number == #found and last_tick then g:step(last_tick - 1 - g:eval("round.tick")) end
    player.pick(g, pair[2])
  end
end

---Takes a turn on two that differ, and waits for them to turn back.
function player.blunder(g)
  local found = player.pairs(g)
  player.pick(g, found[1][1])
  player.pick(g, found[2][1])
  g:step(90)
end

return player
