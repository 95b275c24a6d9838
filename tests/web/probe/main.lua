-- Writes all that it is told on the screen, where a test can read it.
local saved = save.load()
local score, jumps, steps, notches, typed = saved.score or 0, 0, 0, 0, ""
local tune = audio.song({ tracks = { "c4 e4 g4 e4 a4 - g4 - c4 e4 g4 e4 a4 - g4 - c4 e4 g4 e4" } })
local blip = audio.synth({ pitch = 660, envelope = { decay = 0.3 } })

local function overflow() return (("x"):gsub(".", overflow)) end

local ON_KEY = {
  f2 = function() audio.music(tune) end,
  f3 = function() audio.play(blip) end,
  f4 = function() error("the probe was told to fail") end,
  f6 = function()
    while true do
      pcall(overflow)
    end
  end,
  f7 = game.quit,
  f10 = function() input.cursor(false) end,
}

function _update()
  local x, y = input.mouse()
  if input.pressed("mouse:left") and x >= 200 and x < 240 and y >= 100 and y < 140 then
    score = score + 1
    save.store({ score = score })
  end
  if input.pressed("jump") then
    jumps = jumps + 1
    input.rumble(0.5, 0.25)
  end
  steps = steps + (input.pressed("right") and 1 or 0) - (input.pressed("left") and 1 or 0)
  notches = notches + select(2, input.wheel())
  typed = typed .. input.typed()
  for key, act in pairs(ON_KEY) do
    if input.pressed("key:" .. key) then act() end
  end
end

function _draw()
  gfx.clear("black")
  gfx.rect(200, 100, 40, 40, "red")
  for x = 0, 318, 2 do
    gfx.rect(x, 170, 1, 10, "white")
  end
  local facts = "tick=%d score=%d jumps=%d steps=%d notches=%d pads=%d stick=%.1f typed=%s."
  local text = facts:format(timer.tick(), score, jumps, steps, notches, input.pads(), input.axis("left_y"), typed)
  gfx.text(text, 4, 4, "white", { size = 10, width = 312 })
end
