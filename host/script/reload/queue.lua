-- A priority queue of candidates: the largest share first, and then the earliest.
local queue = {}

---@param a Candidate
---@param b Candidate
---@return boolean
local function outranks(a, b) return a.share > b.share or a.share == b.share and a.number < b.number end

---@param heap Candidate[]
---@param candidate Candidate
function queue.push(heap, candidate)
  local at = #heap + 1
  while at > 1 and outranks(candidate, heap[at // 2]) do
    heap[at], at = heap[at // 2], at // 2
  end
  heap[at] = candidate
end

---@param heap Candidate[]
---@return Candidate?
function queue.pop(heap)
  local first, last, at = heap[1], table.remove(heap), 1
  local count = #heap
  while at * 2 <= count do
    local child = at * 2
    if child < count and outranks(heap[child + 1], heap[child]) then child = child + 1 end
    if not outranks(heap[child], last) then break end
    heap[at], at = heap[child], child
  end
  if count > 0 then heap[at] = last end
  return first
end

return queue
