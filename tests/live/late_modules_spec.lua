-- A module that is first required during play is run again only if it can have used what a save changes.
local support = require("support")

describe("A module that play has required", function()
  for what, case in pairs({
    ["a field of another"] = { "return { speed = 1 }", "{ tuning.speed }" },
    ["the whole of another"] = { "return { 1 }", "{ table.unpack(tuning) }" },
    ["a method of another"] = { "return { n = 1, get = function(self) return self.n end }", "{ tuning:get() }" },
    ["a number that another returns"] = { "return 1", "setmetatable({}, { __index = function() return tuning end })" },
  }) do
    it("follows an edit to " .. what, function()
      local g, save = support.play({
        ["main.lua"] = 'require("data.tuning") function _update() late = require("late") end',
        ["data/tuning.lua"] = case[1],
        ["late.lua"] = 'local tuning = require("data.tuning") return ' .. case[2],
      })
      support.applied(save("1", "2"))
      assert.equal(2, g:eval("late[1]"))
    end)
  end
end)
