-- The other player in "Versus robot". It is never given the round, so it knows only what it has been told it heard.
local robot = {}

---@class henry.Level
---@field name string
---@field memory number how many cells it can keep in mind

---@class henry.Robot
---@field level henry.Level
---@field heard { cell: integer, sound: string }[] the latest last

---@param level henry.Level
---@return henry.Robot
function robot.new(level) return { level = level, heard = {} } end

---Tells it that a guess, its own or not, played `sound`. A cell that has lit is not worth remembering.
---@param self henry.Robot
---@param cell integer
---@param sound string
---@param lit boolean
function robot.hear(self, cell, sound, lit)
  for index = #self.heard, 1, -1 do
    if self.heard[index].cell == cell then table.remove(self.heard, index) end
  end
  if not lit then table.insert(self.heard, { cell = cell, sound = sound }) end
  while self.heard[1] and #self.heard > self.level.memory do
    table.remove(self.heard, 1)
  end
end

---The cell that it remembers making `sound`, or else one that it does not know to be wrong.
---@param self henry.Robot
---@param sound string what Henry played
---@param open integer[] the unlit cells
---@return integer
function robot.choose(self, sound, open)
  local wrong, possible = {}, {}
  for _, memory in ipairs(self.heard) do
    if memory.sound == sound then return memory.cell end
    wrong[memory.cell] = true
  end
  for _, cell in ipairs(open) do
    if not wrong[cell] then possible[#possible + 1] = cell end
  end
  return rng.pick(possible)
end

return robot
