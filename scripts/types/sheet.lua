---@meta

---The frames of an animation, from `gfx.sheet`. It keeps no time of its own, so any number of things can share one.
---@class Sheet
local Sheet = {}

---@class SheetOptions
---@field w? integer Cuts the picture into frames of this width, row by row. With only `h`, they are as wide as it.
---@field h? integer Their height. With only `w`, they are as high as the picture.
---@field margin? integer The pixels around the grid.
---@field spacing? integer The pixels between its frames.
---@field seconds? number How long each frame lasts; by default as the file says, or else 0.1.
---@field tags? table<string, table> Runs of frames: `{ idle = { 1 }, run = { 2, 5 }, bob = { 6, 8, "pingpong" } }`.
---@field layers? string[] The layers or groups of an Aseprite file to show, in place of its visible ones.

---Loads frames from an Aseprite file, Aseprite's JSON, an animated GIF or PNG, or any picture cut to a grid. The same
---arguments give the same sheet. A save swaps it in place, and each of its frames too.
---@param source string|Image A path; or a sprite or a canvas, as it is now.
---@param options? SheetOptions
---@return Sheet
function gfx.sheet(source, options) end

---How many frames there are.
---@return integer
function Sheet:count() end

---One frame, to give to `gfx.draw`.
---@param number integer From 1.
---@return Image
function Sheet:frame(number) end

---The names of its tags, each of which is a run of frames with a direction.
---@return string[]
function Sheet:tags() end

---The seconds of one loop, there and back if the tag is a ping-pong.
---@param tag? string By default, all the frames.
---@return number
function Sheet:duration(tag) end

---The frame that shows at a time. It loops, in the tag's direction.
---@param seconds number
---@param tag? string By default, all the frames.
---@param options? { loop: boolean } With `loop = false` it stays on the last frame.
---@return Image image
---@return integer number # The frame's number in the whole sheet.
function Sheet:at(seconds, tag, options) end
