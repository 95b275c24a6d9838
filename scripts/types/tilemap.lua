---@meta

---A level, from `gfx.tilemap`. Columns and rows count from 0, and tile 0 is empty.
---[Maps and sheets](maps.md) has examples.
---@class Tilemap
local Tilemap = {}

---An object from Tiled, or an entity from LDtk.
---@class MapObject: Box
---@field name string In LDtk, the entity's identifier.
---@field class string In LDtk, the same as `name`.
---@field properties table<string, any> Its custom properties or fields.
---@field id? integer|string What a property that refers to it holds: Tiled's id, or LDtk's iid.
---@field shape? "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile" From Tiled.
---@field angle? number From Tiled: radians clockwise about `x, y`.
---@field visible? boolean From Tiled.
---@field points? number[] Of a polygon or a polyline, as `{ x1, y1, x2, y2, ... }` on the map. The box is around them.
---@field tile? integer Of a tile object.
---@field text? string Of a text object.
---@field tags? string[] From LDtk.

---One level of an LDtk project, with its place in its world.
---@class MapLevel: Box
---@field name string
---@field id string Its iid.
---@field world string Empty unless the project has several.

---@class MoveOptions
---@field one_way? integer[] Tiles that stop only a box that comes down on them.
---@field ignore? integer[] Tiles that stop nothing.

---Makes a map from a Tiled file (`.tmx`, `.tmj`, `.json`), or from a level of an LDtk project, which is chosen by name,
---iid or number. Each call gives a new map. A save swaps it in place, and keeps the cells that play has set.
---
---It can also be made from rows of text and a sheet. A digit is that frame, and `.` and space are empty. That map has
---the layers `"tiles"` and `"objects"`.
---@param source string|string[] A path; or a list of rows, or one string of several lines.
---@param options? { level: string|integer }|Sheet The level, by default the first; or the sheet for rows.
---@param legend? table<string, integer|string> For rows: each character's frame, or the name of an object to put there.
---@return Tilemap
function gfx.tilemap(source, options, legend) end

---The width and height in pixels.
---@return integer width
---@return integer height
function Tilemap:size() end

---The box that it covers, which starts at 0, 0 unless the map is infinite.
---@return Box
function Tilemap:bounds() end

---The size of a cell in pixels.
---@param layer? string In LDtk, each layer can have its own.
---@return integer width
---@return integer height
function Tilemap:tile_size(layer) end

---The names of the layers, back to front. A group is not listed, but what is in it is.
---@return string[]
function Tilemap:layers() end

---All the levels of the LDtk project that it is from. Other maps have none.
---@return MapLevel[]
function Tilemap:levels() end

---The background colour that was chosen in the editor, for `gfx.clear`.
---@return integer?
function Tilemap:background() end

---The custom properties of the map, or of one layer.
---@param layer? string
---@return table<string, any>
function Tilemap:properties(layer) end

---Draws the visible tile layers, image layers and tile objects, with the map's point 0, 0 at `x, y`.
---It costs what is on the screen.
---@param x number
---@param y number
---@param layer? string Only this layer or group.
---@param options? { parallax: boolean } With `parallax`, each layer scrolls by the factor that it has in the editor.
function Tilemap:draw(x, y, layer, options) end

---The tile in a cell, or the value of an LDtk IntGrid. Outside the layer it is 0.
---@param layer string
---@param column number
---@param row number
---@return integer
function Tilemap:get(layer, column, row) end

---Changes a cell of this map. The file stays as it is.
---@param layer string
---@param column number
---@param row number
---@param tile integer As `get` gives it.
function Tilemap:set(layer, column, row, tile) end

---The cell at a point of the map.
---@param layer string
---@param x number
---@param y number
---@return integer column
---@return integer row
function Tilemap:cell(layer, x, y) end

---What the tileset says about the tile in a cell, or nil if there is no tile.
---@param layer string
---@param column number
---@param row number
---@return { class: string, properties: table<string, any> }?
function Tilemap:tile(layer, column, row) end

---The objects, as new tables, in the order of the file.
---@param layer? string Only those of this layer or group.
---@return MapObject[]
function Tilemap:objects(layer) end

---Slides a box along x and then along y, until it meets a tile of the layer, however far it goes. It does not
---change `box`. A tile that the box is in already does not stop it, and nor does the edge of the map.
---@param layer string
---@param box Box
---@param dx number
---@param dy number
---@param options? MoveOptions
---@return number x
---@return number y
---@return { left: boolean, right: boolean, up: boolean, down: boolean } sides # The sides of the box that were stopped.
function Tilemap:move(layer, box, dx, dy, options) end
