-- A spatial hash in tiers, each with cells eight times as wide as the last. An item goes in the tier where it covers
-- only a few cells, so a floor a million pixels long costs no more than a coin.
local grid = {}

---Edges in the level's pixels, y up.
---@class jaag.Edges
---@field left number
---@field right number
---@field bottom number
---@field top number

---@class jaag.Tier
---@field size number
---@field lowest_row number
---@field highest_row number
---@field cells table<number, any[]>

---@class jaag.Grid
---@field [integer] jaag.Tier
---@field by_size table<number, jaag.Tier>
---@field searches integer

local SMALLEST_CELL_PIXELS, TIER_RATIO, MOST_CELLS_ACROSS = 128, 8, 4
local ROWS_IN_A_COLUMN = 1 << 26

---@return jaag.Grid
function grid.new() return { by_size = {}, searches = 0 } end

---@param self jaag.Grid
---@param box jaag.Edges
---@return jaag.Tier
local function tier_for(self, box)
  local size, span = SMALLEST_CELL_PIXELS, math.max(box.right - box.left, box.top - box.bottom)
  while span > size * MOST_CELLS_ACROSS do
    size = size * TIER_RATIO
  end
  local tier = self.by_size[size]
  if not tier then
    tier = { size = size, lowest_row = math.huge, highest_row = -math.huge, cells = {} }
    self.by_size[size], self[#self + 1] = tier, tier
  end
  return tier
end

---@param self jaag.Grid
---@param item any
---@param box jaag.Edges
function grid.add(self, item, box)
  local tier = tier_for(self, box)
  local size, cells = tier.size, tier.cells
  local lowest, highest = box.bottom // size, box.top // size
  if lowest < tier.lowest_row then tier.lowest_row = lowest end
  if highest > tier.highest_row then tier.highest_row = highest end
  for column = box.left // size, box.right // size do
    for key = column * ROWS_IN_A_COLUMN + lowest, column * ROWS_IN_A_COLUMN + highest do
      local cell = cells[key]
      if cell then
        cell[#cell + 1] = item
      else
        cells[key] = { item }
      end
    end
  end
end

---@param self jaag.Grid
---@param item any
---@param box jaag.Edges as it was added
function grid.remove(self, item, box)
  local tier = tier_for(self, box)
  local size, cells = tier.size, tier.cells
  local lowest, highest = box.bottom // size, box.top // size
  for column = box.left // size, box.right // size do
    for key = column * ROWS_IN_A_COLUMN + lowest, column * ROWS_IN_A_COLUMN + highest do
      local cell = cells[key]
      local last = #cell
      for index = 1, last do
        if cell[index] == item then
          cell[index] = cell[last]
          cell[last] = nil
          break
        end
      end
    end
  end
end

---Puts the bodies whose zones meet `box` into `found`, after its first `count` entries.
---@param self jaag.Grid
---@param box jaag.Edges
---@param found jaag.Body[]
---@param count integer
---@return integer count
function grid.search(self, box, found, count)
  local left, right, bottom, top = box.left, box.right, box.bottom, box.top
  local search = self.searches + 1
  self.searches = search
  for number = 1, #self do
    local tier = self[number]
    local size, cells = tier.size, tier.cells
    local lowest, highest = bottom // size, top // size
    if lowest < tier.lowest_row then lowest = tier.lowest_row end
    if highest > tier.highest_row then highest = tier.highest_row end
    for column = left // size, right // size do
      for key = column * ROWS_IN_A_COLUMN + lowest, column * ROWS_IN_A_COLUMN + highest do
        local cell = cells[key]
        for index = 1, cell and #cell or 0 do
          local body = cell[index]
          local zone = body.zone
          if zone.left <= right and zone.right >= left and zone.bottom <= top and zone.top >= bottom then
            if body.last_search ~= search then
              body.last_search, count = search, count + 1
              found[count] = body
            end
          end
        end
      end
    end
  end
  return count
end

---The items that may cover the point `x, 0`, each once. Unlike `search`, it changes nothing, so the view may call it.
---@param self jaag.Grid
---@param x number
---@return any[]
function grid.along(self, x)
  local found = {}
  for _, tier in ipairs(self) do
    local cell = tier.cells[x // tier.size * ROWS_IN_A_COLUMN]
    if cell then table.move(cell, 1, #cell, #found + 1, found) end
  end
  return found
end

return grid
