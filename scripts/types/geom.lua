---@meta

---Collisions between upright rectangles.
---@class geom
geom = {}

---Any table with these four numbers.
---@class Box
---@field x number The left edge.
---@field y number The top edge.
---@field w number
---@field h number

---Whether two boxes overlap. Boxes that only touch do not.
---@param a Box
---@param b Box
---@return boolean
function geom.overlap(a, b) end

---Calls `fn(a, b, i, j)` for each overlapping pair, in order of `i` and then `j`: `a` is `list[i]`, and `b` is
---`others[j]`, or `list[j]` with `j > i` if there is no `others`. The pairs are found before the first call, so
---`fn` may move boxes and change the lists.
---@param list Box[]
---@param others Box[]
---@param fn fun(a: any, b: any, i: integer, j: integer)
---@overload fun(list: Box[], fn: fun(a: any, b: any, i: integer, j: integer))
function geom.each_overlap(list, others, fn) end
