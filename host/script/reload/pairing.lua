-- Decides which object of a new run is the new version of which object of the old record.
--
-- Following the same key from two versions of one object gives a candidate pair, and a vote for it. A
-- candidate's share is its votes over all the references to either object. Candidates are accepted one to one,
-- the largest share first, so `state = menu` edited to `state = over` repoints `state` and does not turn
-- `menu` into `over`.
local align = require("reload.align")
local doubts = require("reload.doubts")
local native = require("native")
local packs = require("reload.packs")
local queue = require("reload.queue")
local signatures = require("reload.signatures")
local sources = require("api.sources")
local world = require("reload.world")

local kind_of, next, type, rawequal = world.kind_of, next, type, rawequal

---@class Candidate
---@field new any
---@field old any
---@field number integer
---@field votes integer
---@field share? number
---@field rivals? table<any, Candidate> On a new object's first candidate: its others, by the old object.
---@field guesses? integer On that one too: how many it has in all.
---@field is_accepted? boolean
---@field is_reshaped? boolean Whether the two are tables with different keys.
---@field parent? Candidate How it was first reached, for naming it.
---@field key? any
---@field name? string
---@field children? Candidate[]
---@field origins? table<integer, integer> If both are lists: see `align.origins`.
---@field has_object_keys? boolean
---@field is_doubted? boolean See `doubts`.
---@field differences? integer If both are packed: see `packs.compare`.

--- An object is explored in this many pairs before any is accepted. Two rings of unequal length would
--- otherwise give every pair.
local MOST_GUESSES = 8
local ALIKE_DEPTH = 3

---@class Pairing
---@field before World
---@field old_world World
---@field new_world World
---@field old_of table<any, any>
---@field new_of table<any, any>
---@field accepted Candidate[]
---@field reshaped Candidate[] Those of them that are reshaped.
---@field packed Candidate[] The candidates of which either side is packed.
---@field has_expanded? boolean Whether packs had to be expanded.
---@field private is_live boolean
---@field private are_named_apart fun(new: any, old: any): boolean
---@field sign_old Signer
---@field sign_new Signer
---@field private candidates table<any, Candidate> The first for each new object.
---@field private references table<any, integer>
---@field private unexplored Candidate[]
---@field private offered Candidate[]
---@field private sure Candidate[]
---@field private doubtful Candidate[]
---@field private count integer
---@field private allowance Allowance
local Pairing = {}
Pairing.__index = Pairing

---@param before World What was there before the load. These objects are only ever themselves.
---@param old_world World
---@param new_world World
---@param old_locals Variable[]
---@param new_locals Variable[]
---@return Pairing
function Pairing.new(before, old_world, new_world, old_locals, new_locals)
  local signer = signatures.signer(
    function(object) return (before[object] or old_world[object] and new_world[object]) ~= nil end
  )
  local old, new = { world = old_world, locals = old_locals }, { world = new_world, locals = new_locals }
  local references = {}
  for snapshot, other in next, { [old_world] = new_world, [new_world] = old_world } do
    for object, slots in next, snapshot do
      if slots ~= other[object] then native.count_objects(slots, references) end
    end
  end
  return setmetatable({
    before = before,
    old_world = old_world,
    new_world = new_world,
    old_of = {},
    new_of = {},
    accepted = {},
    reshaped = {},
    packed = {},
    is_live = native.is_live(),
    are_named_apart = signatures.named_apart(old, new),
    candidates = {},
    references = references,
    unexplored = {},
    offered = {},
    sure = {},
    doubtful = {},
    count = 0,
    sign_old = signer(old, new),
    sign_new = signer(new, old),
    allowance = align.allowance(),
  }, Pairing)
end

--- Whether only the new run has this object.
---@param value any
---@return boolean
function Pairing:is_new(value)
  return self.new_world[value] ~= nil and not self.old_world[value] and not self.before[value]
end

--- Whether only the old record has it.
---@param value any
---@return boolean
function Pairing:is_old(value)
  return self.old_world[value] ~= nil and not self.new_world[value] and not self.before[value]
end

---@private
---@param new any
---@param old any
---@return Candidate
function Pairing:candidate(new, old)
  local first = self.candidates[new]
  local candidate = first and (rawequal(first.old, old) and first or first.rivals and first.rivals[old])
  if candidate then return candidate end
  self.count = self.count + 1
  -- The fields that nearly all will get are there from the start, so that the table is not made again.
  candidate = { new = new, old = old, number = self.count, votes = 0, children = nil, is_accepted = nil }
  if first then
    first.rivals, first.guesses = first.rivals or {}, (first.guesses or 1) + 1
    first.rivals[old] = candidate
  else
    self.candidates[new] = candidate
  end
  if not first or first.guesses <= MOST_GUESSES then self.unexplored[#self.unexplored + 1] = candidate end
  return candidate
end

--- Votes for a pair, if the two could be versions of one object.
---@private
---@param new any
---@param old any
---@param into Candidate[]
---@param parent? Candidate
---@param key? any
function Pairing:vote(new, old, into, parent, key)
  if not (self:is_new(new) and self:is_old(old)) or type(new) ~= type(old) then return end
  -- A slot pairs different functions only within a file, or a mod's wrapper would take the place of what it wraps.
  local new_kind, old_kind = kind_of(new), kind_of(old)
  if new_kind ~= old_kind then
    local are_code = world.is_code(new_kind) and world.is_code(old_kind)
    local has_moved = into == self.offered or self.is_live and are_code and sources.code_of(new) == sources.code_of(old)
    if not (are_code and has_moved) then return end
  end
  if type(new) == "userdata" then
    local changeable = self.new_world[new].fingerprint ~= nil
    if native.kind(new) ~= native.kind(old) or changeable ~= (self.old_world[old].fingerprint ~= nil) then return end
  end
  -- A class that is put between two others takes the place of the base in more slots than the base keeps.
  if type(new) == "table" and (key == "super" or self.new_world[new].__index) and self.are_named_apart(new, old) then
    return
  end
  local candidate = self:candidate(new, old)
  if candidate.votes == 0 and not candidate.children then
    candidate.parent, candidate.key = parent, key
  end
  candidate.votes = candidate.votes + 1
  into[#into + 1] = candidate
end

--- Puts a pair forward that no slot leads to.
---@param new any
---@param old any
---@param parent? Candidate The table that holds it, for naming it.
---@param name? any
function Pairing:offer(new, old, parent, name)
  local count = #self.offered
  self:vote(new, old, self.offered, parent, name)
  if #self.offered > count and not parent then self.offered[#self.offered].name = name end
end

--- Accepts a pair that is known from elsewhere.
---@param new any
---@param old any
---@param name? string
function Pairing:force(new, old, name)
  if self.old_of[new] or self.new_of[old] then return end
  local candidate = self:candidate(new, old)
  candidate.name, self.old_of[new], self.new_of[old] = name, old, new
  self.sure[#self.sure + 1] = candidate
end

---@private
---@param old_items any[]
---@param old_length integer
---@param new_items any[]
---@param new_length integer
---@return table<integer, integer> origins
---@return table<integer, integer> identities
---@return boolean is_doubted
function Pairing:align(old_items, old_length, new_items, new_length)
  local old = { items = old_items, length = old_length, world = self.old_world, sign = self.sign_old }
  local new = { items = new_items, length = new_length, world = self.new_world, sign = self.sign_new }
  local origins = align.origins(old, new, self.allowance)
  local identities = align.identities(old, new, origins)
  return origins, identities, self.is_live and old_length ~= new_length and doubts.has_tie(old, new, identities)
end

--- Whether two values are sure to line up item for item, which is far quicker to tell than how they do.
---@private
---@param old any
---@param new any
---@param depth integer
---@return boolean
function Pairing:is_written_alike(old, new, depth)
  local old_slots, new_slots = self.old_world[old], self.new_world[new]
  if rawequal(old, new) and depth < ALIKE_DEPTH or not (old_slots and new_slots) then return world.same(old, new) end
  if type(old) ~= "table" or type(new) ~= "table" then
    return type(old) == "function" and type(new) == "function" and sources.code_of(old) == sources.code_of(new)
  end
  if native.same_slots(old_slots, new_slots) then return true end
  if depth == 0 then return false end
  for key, value in next, new_slots do
    if not rawequal(key, world.META) and not self:is_written_alike(old_slots[key], value, depth - 1) then
      return false
    end
  end
  for key in next, old_slots do
    if new_slots[key] == nil then return false end
  end
  return true
end

--- The same as `explore`, for what is not a table. Its few slots have plain names, and most lead to no new pair.
---@private
---@param candidate Candidate
---@param old_slots Slots
---@param new_slots Slots
function Pairing:explore_names(candidate, old_slots, new_slots)
  local new_world, old_of, names = self.new_world, self.old_of, nil
  for name, value in next, new_slots do
    if not old_of[value] and new_world[value] then
      names = names or {}
      names[#names + 1] = name
    end
  end
  if not names then return end
  if names[2] then table.sort(names) end
  for _, name in ipairs(names) do
    self:vote(new_slots[name], old_slots[name], candidate.children, candidate, name)
  end
end

--- The same, for a packed table. What two equal packs refer to is in the same order.
---@private
---@param candidate Candidate
---@param old_slots Slots
---@param new_slots Slots
function Pairing:explore_packs(candidate, old_slots, new_slots)
  self.packed[#self.packed + 1], candidate.differences = candidate, packs.compare(old_slots, new_slots)
  for index, other in ipairs(candidate.differences and new_slots or {}) do
    self:vote(other, old_slots[index], candidate.children)
  end
end

--- Votes for the pairs that a candidate's slots lead to.
---@private
---@param candidate Candidate
function Pairing:explore(candidate)
  if candidate.children then return end
  local new_world, old_of = self.new_world, self.old_of
  local old_slots, new_slots, children, keys = self.old_world[candidate.old], new_world[candidate.new], {}, nil
  candidate.children = children
  if type(candidate.new) ~= "table" then return self:explore_names(candidate, old_slots, new_slots) end
  if old_slots[world.PACK] or new_slots[world.PACK] then return self:explore_packs(candidate, old_slots, new_slots) end
  local surplus = 0
  for _ in next, old_slots do
    surplus = surplus + 1
  end
  for key, value in next, new_slots do
    if old_slots[key] == nil then candidate.is_reshaped = true end
    surplus = surplus - 1
    if new_world[key] and self:is_new(key) then
      candidate.has_object_keys = true
    elseif new_world[value] and not old_of[value] and not rawequal(value, old_slots[key]) then
      keys = keys or {}
      keys[key] = true
    end
  end
  if surplus ~= 0 then candidate.is_reshaped = true end
  local identities
  if (old_slots[1] ~= nil or new_slots[1] ~= nil) and (keys or not native.same_slots(old_slots, new_slots)) then
    local old_length, new_length = align.length(old_slots), align.length(new_slots)
    if old_length and new_length and not self:is_written_alike(candidate.old, candidate.new, ALIKE_DEPTH) then
      candidate.origins, identities, candidate.is_doubted = self:align(old_slots, old_length, new_slots, new_length)
    end
  end
  if not keys or candidate.is_doubted then return end
  for key in native.pairs(keys) do
    local old_key = key
    if identities and math.type(key) == "integer" and key > 0 then old_key = identities[key] end
    self:vote(new_slots[key], old_slots[old_key], children, candidate, key)
  end
end

--- Accepts candidates until none is left.
---@private
function Pairing:accept_candidates()
  local explored, taken, offered, old_of, new_of = 0, 0, self.offered, self.old_of, self.new_of
  while true do
    while explored < #self.unexplored do
      explored = explored + 1
      self:explore(self.unexplored[explored])
    end
    for index = 1, #offered do
      local offer = offered[index]
      local references = (self.references[offer.new] or 0) + (self.references[offer.old] or 0) - offer.votes
      if offer.votes >= references then
        self.sure[#self.sure + 1] = offer
      elseif not offer.share then
        offer.share = offer.votes / references
        queue.push(self.doubtful, offer)
      end
      offered[index] = nil
    end
    ---@type Candidate?
    local candidate = self.sure[taken + 1]
    if candidate then
      taken = taken + 1
    else
      candidate = queue.pop(self.doubtful)
    end
    if not candidate then break end
    local new, old = candidate.new, candidate.old
    local partner = old_of[new]
    if not candidate.is_accepted and (not partner and not new_of[old] or rawequal(partner, old)) then
      old_of[new], new_of[old] = old, new
      self.accepted[#self.accepted + 1], candidate.is_accepted = candidate, true
      self:explore(candidate)
      if candidate.is_reshaped then self.reshaped[#self.reshaped + 1] = candidate end
      for index = 1, #candidate.children do
        offered[index] = candidate.children[index]
      end
    end
  end
  self.unexplored, self.sure = {}, {}
end

--- Offers the values under keys that have been paired, or else the keys that are left, in creation order.
---@private
---@param candidate Candidate
---@param done table<any, boolean> The keys of this table that have been offered.
function Pairing:offer_object_keys(candidate, done)
  local old_slots, new_slots = self.old_world[candidate.old], self.new_world[candidate.new]
  local old_keys, new_keys = {}, {}
  for key, value in native.pairs(new_slots) do
    if self:is_new(key) and not self.old_of[key] then
      new_keys[#new_keys + 1] = key
    elseif self:is_new(key) and not done[key] then
      done[key] = true
      self:offer(value, old_slots[self.old_of[key]], candidate, key)
    end
  end
  if #self.offered > 0 or done[world.META] then return end
  done[world.META] = true
  for key in native.pairs(old_slots) do
    if self:is_old(key) and not self.new_of[key] then old_keys[#old_keys + 1] = key end
  end
  local _, identities = self:align(old_keys, #old_keys, new_keys, #new_keys)
  for index, key in ipairs(new_keys) do
    self:offer(key, old_keys[identities[index] or 0])
  end
end

--- Offers the functions that no slot has paired but whose code is unchanged, such as one that a mod now
--- wraps, or one in a file that has been renamed.
---@private
function Pairing:offer_unchanged_functions()
  local by_code = {}
  for side, snapshot in next, { old = self.old_world, new = self.new_world } do
    local partners = side == "old" and self.new_of or self.old_of
    for object in next, snapshot do
      local is_left = not partners[object] and type(object) == "function"
      if is_left and (self:is_new(object) or self:is_old(object)) and sources.code_of(object) then
        local code = sources.code_of(object) --[[@as string]]
        by_code[code] = by_code[code] or {}
        by_code[code][side] = by_code[code][side] == nil and object
      end
    end
  end
  for _, sides in native.pairs(by_code) do
    self:offer(sides.new, sides.old)
  end
end

--- Pairs everything that can be reached from what has been forced and offered.
function Pairing:finish()
  local done, tried_functions = {}, false
  repeat
    self:accept_candidates()
    for _, candidate in ipairs(self.reshaped) do
      if candidate.has_object_keys then
        done[candidate] = done[candidate] or {}
        self:offer_object_keys(candidate, done[candidate])
      end
    end
    if #self.offered == 0 and not tried_functions then
      tried_functions = true
      self:offer_unchanged_functions()
    end
  until #self.offered == 0
end

return Pairing
