local design = require("config.design")
local parser = require("config.parser")
local report = require("config.report")
local support = require("support")
local tree = require("config.tree")

local function parse(text) return report.try({ path = "c.js", text = text }, parser.parse, text) end
local function value(text)
  local root, failure = parse(text)
  return tree.plain(assert(root, failure and failure.text))
end
local function failure(text) return select(2, parse(text)).text end

describe("the parser", function()
  it("reads JSON and each kind of declaration", function()
    for _, text in ipairs({
      '{"a": 1}',
      "let game_config = {a:1}",
      "const game_config={a:1};",
      "var c = {a:1} ; // end",
    }) do
      assert.same({ a = 1 }, value(text))
    end
  end)

  it("passes comments anywhere, but not inside strings", function()
    local text = "// one\n{ /* two */ a /**/ : // three\n 'http://x/*y*/', b: 6 /* four */ / 2 // five\n }"
    assert.same({ a = "http://x/*y*/", b = 3 }, value(text))
  end)

  it("reads bare, quoted and numeric keys, and keeps their order", function()
    local root = parse([[{ z: 1, 'a b': 2, "m": 3, `t`: 4, 2: 5, $x_1: 6, été: 7, 1: 8 }]])
    assert.same({ "z", "a b", "m", "t", "2", "$x_1", "été", "1" }, tree.keys(root))
  end)

  it("reads all three quote marks, and escapes", function()
    local text = [[{ a: "it's\n", b: 'say "\x41"', c: `$5
more`, d: "\u00e9\ud83d\ude00\u{41}\\\/" }]]
    assert.same({ a = "it's\n", b = 'say "A"', c = "$5\nmore", d = "é😀A\\/" }, value(text))
  end)

  it(
    "reads numbers as JavaScript writes them",
    function()
      assert.same({ n = { 0.875, 5, -2, 3, 1500, 0.02, 255, 1e20 } }, value("{n:[.875,5.,-2,+3,1.5e3,2E-2,0xFF,1e20]}"))
    end
  )

  it(
    "reads trailing and line-leading commas, lists and null",
    function()
      assert.same({ a = { 1, { true, false } }, c = {} }, value("{ a: [1, [true, false,],]\n , b: null\n , c: {}, }"))
    end
  )

  it("works out arithmetic over numbers and the constants", function()
    local sums = "2 + 3 * 4, (2 + 3) * 4, 10 - 4 - 3, 24 / 4 / 2, 0 -CONSTANTS.WINDOW_WIDTH, - -2, 7/2"
    assert.same({ 14, 20, 3, 3, -1280, 2, 3.5 }, value("{ n: [" .. sums .. "] }").n)
    assert.equal(24, value("{ n: CONSTANTS.WINDOW_HEIGHT / CONSTANTS . SMB_BLOCK }").n)
  end)

  it("places an error by file, line, column and path", function()
    assert.equal(
      'c.js:3:10: a.b: expected "," or "}" after this value, found "c"',
      failure("{\n  a: {\n    b: 1 c: 2 }}")
    )
    assert.equal('c.js:1:14: é[2].x: expected a value, found "}"', failure("{é: [1, { x: }]}"))
  end)

  it("says what is wrong, and runs nothing", function()
    for text, message in pairs({
      [""] = 'expected "{", found the end',
      ["{ a: alert(1) }"] = "never run",
      ["{ a: `${1}` }"] = "never run",
      ["{ a: SMB_BLOCK }"] = "write CONSTANTS.SMB_BLOCK",
      ["{ a: CONSTANTS.SMB_BLOK }"] = 'did you mean "SMB_BLOCK"',
      ["{ a: 1 / 0 }"] = "no finite number",
      ["{ a: 1 + 'x' }"] = "not on text",
      ["{ a: (1 }"] = 'expected ")"',
      ["{ a: 'x\n' }"] = "string is never closed",
      ["{ a: '\\u12' }"] = "hex digits",
      ["{ /* a: 1 }"] = "comment is never closed",
      ["{ a: [1, 2"] = '1:6: a: this is never closed with "]"',
      ["{ a: 1,, }"] = "expected a key",
      ["{ a 1 }"] = 'a: expected ":"',
      ["{} {}"] = "expected nothing after",
      ["{ a: " .. ("["):rep(100000)] = "nested more than 128",
      ["{ a: " .. ("(-"):rep(100000)] = "nested more than 128",
    }) do
      assert.truthy(failure(text):find(message, 1, true), failure(text))
    end
  end)

  it("answers damaged text with a value or a placed error", function()
    local whole = support.config({
      arena = "box: { in_relation: 'floor', left: (2 + CONSTANTS.SMB_BLOCK) * .5, border: `solid 1px red` }, /* c */",
      level = [[win: { box: { keyframes: "0% {top: 1} to {left: $('#box').width()}" },
        hero: { animate: { top: "2" } } }]],
    })
    local scraps =
      { "{", "}", "[", "]", "(", ")", "'", '"', "`", "\\", "/*", "//", ",", ":", "-", ".", "\n", "\0", "\xff" }
    local seed, outcomes = 7, { played = 0, refused = 0 }
    local function random(most)
      seed = (seed * 1103515245 + 12345) % 2147483648
      return seed // 65536 % most + 1
    end
    for _ = 1, 600 do
      local text = whole
      for _ = 1, random(3) do
        local at, other = random(#text + 1), random(#text + 1)
        local put = ({ "", scraps[random(#scraps)], text:sub(other, other + random(20)) })[random(3)]
        text = text:sub(1, at - 1) .. put .. (random(20) == 1 and "" or text:sub(at + random(4) - 1))
      end
      local read, problem = report.try(
        { path = "c.js", text = text },
        function() return design.read(parser.parse(text)) end
      )
      if not read then
        assert.matches("^c%.js:%d+:%d+: .", problem.text)
        assert.truthy(problem.line <= select(2, text:gsub("\n", "")) + 1)
      end
      local outcome = read and "played" or "refused"
      outcomes[outcome] = outcomes[outcome] + 1
    end
    assert.truthy(outcomes.played > 40 and outcomes.refused > 40)
  end)
end)
