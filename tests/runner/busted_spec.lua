-- The parts of busted and luassert that a suite written for them relies on.
local function message_of(call) return select(2, pcall(call)) end

describe("assert", function()
  it("is still Lua's assert", function()
    assert.same({ 1, "two", 3 }, { assert(1, "two", 3) })
    assert.has_error(function() assert(false, "mine") end, "mine")
    assert.has_error(function() assert(nil, { code = 7 }) end, { code = 7 })
  end)

  it("takes luassert's spellings", function()
    assert.are.equal(1, 1.0)
    assert.are_not.equals(1, 2)
    assert.is_not_same({ 1 }, { 2 })
    assert.is.Not.Nil(false)
    assert.is_not_not_true(true)
    assert.True(true)
    assert.is_function(print)
    assert.has_no.errors(function() end)
    assert.does_not_match("^b", "abc")
    assert.is.unique({ 1, 2, {}, {} })
    assert.is_not.unique({ {}, {} }, true)
    assert.array({ 1, nil, 3 }).has.holes()
    assert.equal("12", assert.matches("(%d+)", "a12"))
    assert.matches("a.(", "a.(", 1, true)
  end)

  for _, case in ipairs({
    { "equal", 1, 2 },
    { "equal", {}, {} },
    { "not_equal", 1, 1 },
    { "same", { a = { 1 } }, { a = { 1, 2 } } },
    { "same", { 1, 2 }, { 1 } },
    { "near", 1, 1.5, 0.4 },
    { "near", 1, 0 / 0, 1 },
    { "truthy", false },
    { "falsy", 0 },
    { "is_true", 1 },
    { "is_false" },
    { "is_nil", false },
    { "is_string", 1 },
    { "matches", "^b", "abc" },
    { "has_error", function() end },
    { "has_error", function() error("one") end, "other" },
    { "has_no_error", function() error("one") end },
    { "error_matches", function() error("one") end, "^two" },
  }) do
    it(("fails %s on a %s"):format(case[1], type(case[2])), function()
      local ok, message = pcall(assert[case[1]], table.unpack(case, 2))
      if ok or not message:find("expected: .*actual: ") then error("it gave " .. tostring(message)) end
    end)
  end

  it("says where two tables first differ, and survives cycles", function()
    local a, b = { list = { 1, 2 } }, { list = { 1, 3 } }
    a.self, b.self = a, b
    assert.matches("at .list[2]: expected 2, actual 3", message_of(function() assert.same(a, b) end), 1, true)
    b.list[2] = 2
    assert.same(a, b)
  end)

  it("shows the caller's message and line", function()
    assert.matches("busted_spec.lua:%d+: the score\n", message_of(function() assert.equal(1, 2, "the score") end))
    assert.matches("the lives", message_of(function() assert.message("the lives").is_true(false) end))
  end)

  it("does not let a mistake pass for a negation", function()
    assert.matches("needs two values", message_of(function() assert.not_equal(1) end))
    assert.matches('did you mean "equal"', message_of(function() assert.eqaul(1, 1) end))
    assert.matches("not a whole assertion", message_of(function() assert.is_not(1) end))
  end)

  it("can be given new assertions", function()
    require("say"):set("assertion.even", "Expected %s to be even")
    assert:register("assertion", "even", function(_, given) return given[1] % 2 == 0 end, "assertion.even")
    assert.is_even(2)
    assert.is_not.even(3)
    assert.matches("Expected 3 to be even", message_of(function() assert.even(3) end))
  end)
end)

describe("a spy", function()
  it("calls through, and remembers arguments as they were", function()
    local greeter = { greet = function(who) return "hi " .. who.name end }
    local original, who = greeter.greet, { name = "Ann" }
    spy.on(greeter, "greet")
    assert.equal("hi Ann", greeter.greet(who))
    who.name = "Bo"
    assert.spy(greeter.greet).was.called(1)
    assert.spy(greeter.greet).was_called_with({ name = "Ann" })
    assert.spy(greeter.greet).was_not_called_with({ name = "Bo" })
    assert.spy(greeter.greet).was.called_with(match.is_ref(who))
    assert.spy(greeter.greet).returned_with("hi Ann")
    assert.spy(greeter.greet).was.called_at_most(1)
    assert.matches("expected: 2 calls", message_of(function() assert.spy(greeter.greet).was.called(2) end))
    greeter.greet:revert()
    assert.equal(original, greeter.greet)
  end)

  it("takes matchers", function()
    local s = spy.new(function() end)
    s(1, "two", nil, 4)
    assert.spy(s).was.called_with(match._, match.is_string(), nil, match.is_near(4.1, 0.2))
    assert.spy(s).was.called_with(match.any_of(match.is_table(), match.is_not_nil()), match.has_match("w"), nil, 4)
    assert.spy(s).was_not.called_with(match.is_string(), "two", nil, 4)
    assert.spy(s).was_not.called_with(1)
    s:clear()
    assert.spy(s).was_not_called()
  end)
end)

describe("a stub", function()
  it("answers in place of the function", function()
    local dice = { roll = function() error("the real one") end }
    stub(dice, "roll").returns(3).on_call_with(20).returns(17)
    assert.same({ 3, 17 }, { dice.roll(6), dice.roll(20) })
    assert.stub(dice.roll).was.called(2)
  end)

  it("is undone by a snapshot", function()
    local snapshot, original = assert:snapshot(), os.time
    stub(os, "time", 5)
    assert.equal(5, os.time())
    snapshot:revert()
    assert.equal(original, os.time)
  end)
end)

describe("a mock", function()
  it("covers every function of a table, until it is reverted", function()
    local door = { inner = { open = function() return "open" end } }
    assert.is_nil(mock(door, true).inner.open())
    assert.stub(door.inner.open).was.called()
    mock.revert(door)
    assert.equal("open", door.inner.open())
  end)
end)

describe("hooks", function()
  local log = {}
  local function note(word)
    return function() log[#log + 1] = word end
  end

  describe("around two cases", function()
    setup(note("setup"))
    teardown(note("teardown"))
    before_each(note("before"))
    after_each(note("after"))
    it("run for the first", function() assert.equal("before", log[#log]) end)
    describe("in an inner block", function()
      before_each(note("inner"))
      it("run from the outside in", function()
        finally(note("finally"))
        assert.same({ "before", "inner" }, { log[#log - 1], log[#log] })
      end)
    end)
    teardown(function() assert.same({ "setup", "teardown" }, { log[1], log[#log] }) end)
  end)
end)

describe("a block", function()
  local rows
  setup(function() rows = { "a" } end)
  describe("inside one with a setup", function()
    for _, row in ipairs(rows) do
      it("is defined after that setup, for row " .. row, function() assert.equal("a", row) end)
    end
  end)

  insulate("that is insulated", function()
    rawset(_G, "leaked", true)
    it("has its own globals", function() assert.is_true(rawget(_G, "leaked")) end)
  end)
  it("does not see an insulated block's globals", function() assert.is_nil(rawget(_G, "leaked")) end)
end)
