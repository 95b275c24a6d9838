---@meta

---One table that is kept from one run of the game to the next. A modded game has a save of its own.
save = {}

---Returns a copy of the table that was last stored, or an empty table at first.
---@return table
function save.load() end

---Replaces the save with a copy of a table of booleans, numbers, strings and tables. It never waits for the disk.
---@param value table
function save.store(value) end
