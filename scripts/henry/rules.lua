-- The game itself. It draws nothing, reads no input and knows sounds only by name.
local rules = {}

---@alias henry.Mode "practice"|"friend"|"robot"

---@class henry.Board
---@field name string
---@field rows string[]

---@class henry.Cell
---@field blocked boolean
---@field owner? integer the player whose light it shows
---@field sound? string

---@class henry.Round
---@field mode henry.Mode
---@field size integer cells along a side
---@field cells henry.Cell[] in reading order
---@field lines integer[][] the rows, columns and diagonals
---@field phase "waiting"|"playing"|"won"|"drawn"
---@field queue string[] the unmatched sounds; Henry plays the first
---@field asked boolean whether Henry has been pressed in this turn
---@field player integer whose turn it is, or who won
---@field turns integer guesses so far
---@field line? integer[] the winning cells; none after a win by the tie-break
---@field tie_break? boolean whether the most cells win, once no line can
---@field began_closed boolean whether no line was possible from the start, so that it is played to the last cell

---@param size integer
---@return integer[][]
local function lines_of(size)
  local lines = {}
  local function add(first, stride)
    local line = {}
    for step = 1, size do
      line[step] = first + (step - 1) * stride
    end
    lines[#lines + 1] = line
  end
  for index = 1, size do
    add((index - 1) * size + 1, 1)
    add(index, size)
  end
  add(1, size + 1)
  add(size, size - 1)
  return lines
end

---The first full line of one player's cells.
---@param round henry.Round
---@return integer[]?
local function full_line(round)
  for _, line in ipairs(round.lines) do
    local owner = round.cells[line[1]].owner
    for _, index in ipairs(line) do
      if round.cells[index].owner ~= owner then owner = nil end
    end
    if owner then return line end
  end
end

---Whether some line is still free of blocked cells, and of one player's.
---@param round henry.Round
---@return boolean
local function any_line_possible(round)
  for _, line in ipairs(round.lines) do
    local owners, blocked = {}, false
    for _, index in ipairs(line) do
      owners[round.cells[index].owner or 0], blocked = true, blocked or round.cells[index].blocked
    end
    if not blocked and not (owners[1] and owners[2]) then return true end
  end
  return false
end

---The player with more cells, if either has.
---@param round henry.Round
---@return integer?
local function leader(round)
  local counts = { [0] = 0, 0, 0 }
  for _, cell in ipairs(round.cells) do
    counts[cell.owner or 0] = counts[cell.owner or 0] + 1
  end
  if counts[1] ~= counts[2] then return counts[1] > counts[2] and 1 or 2 end
end

---How the round stands on its board, and who has won it. A tie-break that is level goes on to the next match.
---@param round henry.Round
---@return "playing"|"won"|"drawn" phase
---@return integer? winner
local function outcome(round)
  local line, is_full = full_line(round), #round.queue == 0
  if line then return "won", round.cells[line[1]].owner end
  if not is_full and (round.began_closed or any_line_possible(round)) then return "playing" end
  if not round.tie_break or round.mode == "practice" then return "drawn" end
  if leader(round) then return "won", leader(round) end
  return is_full and "drawn" or "playing"
end

---A board that is laid out, with no sounds dealt yet.
---@param mode henry.Mode
---@param board henry.Board
---@return henry.Round
function rules.new(mode, board)
  local size, cells = #board.rows, {}
  for number, row in ipairs(board.rows) do
    if #row ~= size or row:find("[^.#12]") then
      error(('row %d of the board "%s" must be %d of ".", "#", "1" and "2"'):format(number, board.name, size), 0)
    end
    for mark in row:gmatch(".") do
      local lit = mark == "1" or (mark == "2" and mode ~= "practice")
      cells[#cells + 1] = { blocked = mark == "#", owner = lit and tonumber(mark) or nil }
    end
  end
  ---@type henry.Round
  local round = {
    mode = mode,
    size = size,
    cells = cells,
    lines = lines_of(size),
    phase = "waiting",
    queue = {},
    asked = false,
    player = 1,
    turns = 0,
    began_closed = false,
  }
  round.began_closed = not any_line_possible(round)
  if #rules.open_cells(round) == 0 or full_line(round) then
    error(('the board "%s" needs an open cell, and no line that is already won'):format(board.name), 0)
  end
  return round
end

---The cells that can still be guessed.
---@param round henry.Round
---@return integer[]
function rules.open_cells(round)
  local open = {}
  for index, cell in ipairs(round.cells) do
    if not cell.blocked and not cell.owner then open[#open + 1] = index end
  end
  return open
end

---Deals each cell a different sound, and shuffles the order in which Henry will ask for them.
---@param round henry.Round
---@param names string[] the pool
function rules.start(round, names)
  local deck = { table.unpack(names) }
  rng.shuffle(deck)
  for _, cell in ipairs(round.cells) do
    if not cell.blocked then
      cell.sound = table.remove(deck) or error(("the board has more cells than the %d sounds"):format(#names), 0)
      if not cell.owner then table.insert(round.queue, cell.sound) end
    end
  end
  rng.shuffle(round.queue)
  round.phase = "playing"
end

---Presses Henry, who repeats himself until there is a guess.
---@param round henry.Round
---@return string? sound
function rules.ask(round)
  if round.phase ~= "playing" then return nil end
  round.asked = true
  return round.queue[1]
end

---Presses a cell. Only "match" and "miss" cost a turn.
---@param round henry.Round
---@param index integer
---@return "match"|"miss"|"lit"|"early"|"ignored"
function rules.guess(round, index)
  local cell = round.cells[index]
  if not cell.sound then return "ignored" end
  if cell.owner then return "lit" end
  if round.phase ~= "playing" then return "ignored" end
  if not round.asked then return "early" end

  local wanted = table.remove(round.queue, 1)
  round.asked, round.turns = false, round.turns + 1
  if cell.sound == wanted then
    cell.owner = round.player
    round.line = full_line(round)
  else
    local waiting = #round.queue
    table.insert(round.queue, waiting == 0 and 1 or rng.int(2, waiting + 1), wanted)
  end

  local phase, winner = outcome(round)
  round.phase, round.player = phase, winner or round.player
  if phase == "playing" and round.mode ~= "practice" then round.player = 3 - round.player end
  return cell.owner and "match" or "miss"
end

---@param round henry.Round
---@return boolean
function rules.is_robots_turn(round) return round.mode == "robot" and round.phase == "playing" and round.player == 2 end

---Raises an error if the round is in a state that the rules cannot reach.
---@param round henry.Round
function rules.check(round)
  local queued, dealt = {}, {}
  for _, sound in ipairs(round.queue) do
    queued[sound] = true
  end
  for _, cell in ipairs(round.cells) do
    assert((cell.sound == nil) == (cell.blocked or round.phase == "waiting"), "a cell has no sound, or should not")
    assert(cell.owner ~= 2 or round.mode ~= "practice", "player 2 has a cell in practice")
    if cell.sound then
      assert(not dealt[cell.sound], "two cells have one sound")
      assert((cell.owner == nil) == (queued[cell.sound] == true), "the queue is not the unmatched sounds")
      dealt[cell.sound] = true
    end
  end
  assert(round.phase == "waiting" or #round.queue == #rules.open_cells(round), "a sound is queued twice")
  assert(round.phase == "waiting" or round.phase == outcome(round), "the phase is not what the board says")
end

return rules
