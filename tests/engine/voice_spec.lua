local function start(source) return harness.start({ files = { ["main.lua"] = source } }) end

local HUM = "hum = audio.song({ name = 'hum', tracks = { 'c4:8' } }) "

local function last_tick(g)
  g:wait_for("not voice:playing()")
  return g:tick()
end

describe("voice:set", function()
  it("moves the end of a voice with its pitch", function()
    for changes, tick in pairs({ ["pitch = 2"] = 90, ["pitch = 0.5"] = 180, ["pitch = 3, fade = 0.5"] = 91 }) do
      local g = start(HUM .. "voice = audio.play(hum)")
      g:wait(1)
      g:eval("voice:set({ " .. changes .. " })")
      assert.equal(tick, last_tick(g), changes)
    end
  end)

  it("does not save a voice that is fading out, or bring back one that has ended", function()
    local g = start(HUM .. "voice = audio.play(hum) voice:stop(0.5) voice:set({ pitch = 0.1, volume = 1 })")
    assert.equal(30, last_tick(g))
    g:eval("voice:set({ pitch = 0.01 })")
    assert.same({}, g:playing())
  end)

  it("names a wrong change", function()
    local g = start(HUM .. "voice = audio.play(hum)")
    assert.error_matches(function() g:eval("voice:set({ pich = 2 })") end, 'no option "pich" %(did you mean "pitch"')
    assert.error_matches(function() g:eval("voice:set({ pitch = 0 })") end, "a speed above 0")
  end)
end)

describe("audio.music", function()
  it("gives a voice, which plays on when the call is edited", function()
    local g = start(HUM .. "voice = audio.music(hum, { volume = 0.5 })")
    g:heard()
    assert(g:edit("main.lua", "0.5", "0.6"))
    assert.same({ true, {} }, { g:eval("voice:playing()"), g:heard() })
    g:eval("voice:stop()")
    assert.same({}, g:playing())
  end)

  it("starts again after its voice was told to stop, or to loop elsewhere", function()
    local g = start(HUM .. "audio.music(hum):stop(1) audio.music(hum) audio.music(hum, { loop_from = 1 })")
    assert.same({ "hum", "hum", "hum" }, g:heard())
  end)
end)

describe("A loop point", function()
  it("makes a sound loop, unless loop is false", function()
    local g = start(HUM .. "a, b = audio.play(hum, { loop_to = 1 }), audio.play(hum, { loop_from = 1, loop = false })")
    g:wait(3)
    assert.same({ true, false }, g:eval("{ a:playing(), b:playing() }"))
  end)

  it("must leave something to play", function()
    local g = start(HUM)
    for code, message in pairs({
      ["audio.play(hum, { loop_from = 2.5 })"] = "before the sound's end, at 2.000",
      ["audio.music(hum, { loop_from = 1, loop_to = 0.5 })"] = "loop_to %(0.5%) must come after loop_from %(1%)",
      ["audio.song({ intro = 2, tracks = { 'c4 e4' } })"] = "an intro of 2 steps leaves nothing to loop in a song of 2",
    }) do
      assert.error_matches(function() g:eval(code) end, message)
    end
  end)
end)
