---@meta

---Reads the game's files. A path is relative to the game, with `/` between folders, and is looked up in the mods, the
---game's folder and its assets, in that order. Text may be UTF-8, UTF-16 with a byte order mark, or Windows-1252.
data = {}

---An element of an XML file.
---@class XmlNode
---@field tag string The element's name, without its namespace prefix.
---@field attrs table<string, string> Its attributes.
---@field children XmlNode[] The elements directly inside it, in order.
---@field text string The text directly inside it, without white space at either end.

---What JSON's `null` becomes, so that it can stand in a list or under a key.
---@type lightuserdata
data.null = nil

---Returns a file's text as UTF-8, with `\n` at the ends of lines.
---@param path string
---@return string
function data.text(path) end

---Returns what a JSON file holds. Arrays count from 1, and a number with no point or exponent is an integer.
---@param path string
---@return any
function data.json(path) end

---Returns a TOML file as a table. Dates and times become strings.
---@param path string
---@return table
function data.toml(path) end

---Returns the root element of an XML file.
---@param path string
---@return XmlNode
function data.xml(path) end

---Says whether there is a file or folder with exactly this name.
---@param path string
---@return boolean
function data.exists(path) end

---Returns the sorted names of the files and folders in a folder, from all layers. A missing folder gives an empty list.
---@param folder? string The game's own folder if left out.
---@return string[]
function data.list(folder) end
