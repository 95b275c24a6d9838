-- Runs one spec file as busted does: a block's body, then its setup, its children in order, and its teardown.
-- The host says which cases it wants.
local native = require("hotcart.native")

-- A spec may stub any global, so the runner keeps its own.
local error, ipairs, next, pcall, tostring, type, xpcall = error, ipairs, next, pcall, tostring, type, xpcall
local getinfo, gsub, rawset, sub = debug.getinfo, string.gsub, rawset, string.sub
local globals, loaded, show = _G, package.loaded, require("hotcart.values").show

---@class spec.Node
---@field kind "block"|"case"
---@field name string With the names of the blocks around it.
---@field line integer
---@field body? function A case without one is pending.
---@field scope? "insulate"|"expose"

local PENDING = {}
-- The blocks that are being run, outermost first, and the one whose body is running.
local open, defining = {}, nil
local finalizers
local case_count = 0

local function spec_frames(level)
  local frames = {}
  for depth = level, level + 200 do
    local frame = getinfo(depth, "Sl")
    if not frame then break end
    if sub(frame.source, 1, 1) == "@" then frames[#frames + 1] = { sub(frame.source, 2), frame.currentline } end
  end
  return frames
end

local function describe_error(raised)
  if type(raised) == "table" and raised[PENDING] then return raised end
  local from_host = type(raised) == "userdata"
  local ok, text = pcall(from_host and tostring or show, raised)
  local message = type(raised) == "string" and raised or ok and text or "an error that cannot be shown"
  return { message = message, frames = spec_frames(3), from_host = from_host }
end

---Calls `body`, and returns what went wrong, if anything.
local function attempt(body, stage)
  native.restart_clock()
  local ok, problem = xpcall(body, describe_error)
  if ok then return nil end
  if type(problem) ~= "table" then problem = { message = tostring(problem), frames = {} } end
  problem.stage, problem.game = stage, native.last_game()
  return problem
end

local function run_hooks(block, stage)
  for _, hook in ipairs(block[stage]) do
    local problem = attempt(hook, stage)
    if problem then return problem end
  end
end

local function add(node, name, what)
  if not defining then error(what .. " must be called in a describe block or at the top of the file", 3) end
  if node.body ~= nil and type(node.body) ~= "function" then error(what .. " takes a name and then a function", 3) end
  local frame = spec_frames(3)[1]
  node.name = defining.name == "" and tostring(name) or defining.name .. " " .. tostring(name)
  node.line = frame and frame[2] or 0
  defining.children[#defining.children + 1] = node
end

local api = {}

for word, scope in next, { describe = false, context = false, insulate = "insulate", expose = "expose" } do
  api[word] = function(name, body)
    if type(name) == "function" then
      name, body = "", name
    end
    add({ kind = body and "block" or "case", body = body, scope = scope }, name, word)
  end
end

for _, word in ipairs({ "it", "test", "spec" }) do
  api[word] = function(name, body) add({ kind = "case", body = body }, name, word) end
end

function api.pending(name)
  if not defining then error({ [PENDING] = true }) end
  add({ kind = "case" }, name, "pending")
end

for word, stage in
  next,
  {
    setup = "setup",
    strict_setup = "setup",
    lazy_setup = "lazy_setup",
    before_each = "before_each",
    teardown = "teardown",
    strict_teardown = "teardown",
    lazy_teardown = "lazy_teardown",
    after_each = "after_each",
  }
do
  api[word] = function(hook)
    if not defining then error(word .. " must be called in a describe block or at the top of the file", 2) end
    if type(hook) ~= "function" then error(word .. " takes a function", 2) end
    defining[stage][#defining[stage] + 1] = hook
  end
end

function api.finally(hook)
  if not finalizers then error("finally must be called inside a case", 2) end
  finalizers[#finalizers + 1] = hook
end

-- Cases run in the order written, which is one of the orders that this allows.
function api.randomize() end

local function report(index, node, problem)
  local pending = problem and problem[PENDING] or not (problem or node.body)
  native.report(index, node.name, node.line, pending, not pending and problem or nil)
end

---The first of two problems, unless that only puts the case off.
local function worse(first, second) return first and not first[PENDING] and first or second or first end

local function run_case(index, case)
  local problem, entered = nil, 0
  for _, block in ipairs(open) do
    if case.body and not block.begun and not problem then
      block.begun, block.broken = true, block.broken or run_hooks(block, "lazy_setup")
    end
    problem = problem or block.broken
  end
  while case.body and not problem and entered < #open do
    entered = entered + 1
    problem = run_hooks(open[entered], "before_each")
  end

  finalizers = {}
  problem = problem or case.body and attempt(case.body)
  for position = #finalizers, 1, -1 do
    problem = worse(problem, attempt(finalizers[position], "finally"))
  end
  finalizers = nil
  for depth = entered, 1, -1 do
    problem = worse(problem, run_hooks(open[depth], "after_each"))
  end
  report(index, case, problem)
end

local function copy(from)
  local to = {}
  for key, value in next, from do
    to[key] = value
  end
  return to
end

local function restore(live, saved)
  for key in next, live do
    rawset(live, key, saved[key])
  end
  for key, value in next, saved do
    rawset(live, key, value)
  end
end

---Whether a block's setup can be left out: it holds only cases, and none of them is wanted.
local function is_idle(block)
  for position, child in ipairs(block.children) do
    if child.kind == "block" or native.wants(case_count + position, child.name) then return false end
  end
  return #block.children > 0
end

local function run_block(node)
  local block = { name = node.name, children = {} }
  for _, stage in ipairs({ "setup", "lazy_setup", "before_each", "after_each", "teardown", "lazy_teardown" }) do
    block[stage] = {}
  end
  if node.scope == "insulate" then block.saved = { copy(globals), copy(loaded) } end
  defining = block
  local problem = attempt(node.body)
  defining = nil

  if problem then
    -- Which cases the block has is unknown, so no filter can excuse it.
    case_count = case_count + 1
    native.report(case_count, node.name, node.line, false, problem)
  else
    local idle = is_idle(block)
    local inherited = open[#open] and open[#open].broken
    block.broken = inherited or not idle and run_hooks(block, "setup") or nil
    open[#open + 1] = block
    for _, child in ipairs(block.children) do
      if child.kind == "block" then
        run_block(child)
      else
        case_count = case_count + 1
        if native.begin_case(case_count, child.name, child.line, not child.body) then run_case(case_count, child) end
      end
    end
    open[#open] = nil
    local late = block.begun and run_hooks(block, "lazy_teardown") or nil
    late = not idle and not inherited and run_hooks(block, "teardown") or late
    late = late or #block.children == 0 and not inherited and block.broken
    if late then native.report(0, gsub(node.name .. " (" .. late.stage .. ")", "^ ", ""), node.line, false, late) end
  end
  if block.saved then
    restore(globals, block.saved[1])
    restore(loaded, block.saved[2])
  end
end

for word, call in next, api do
  globals[word] = call
end
loaded.busted = setmetatable(api, { __index = globals })
loaded["busted.runner"] = function() end

---@param source string
---@param file string
return function(source, file)
  local chunk, message = load(source, "@" .. file, "t")
  run_block({ name = "", line = 0, body = chunk or function() error(message, 0) end })
end
