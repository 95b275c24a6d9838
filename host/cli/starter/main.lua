-- Catch the falling stars. Start the game, change a number below and save: it changes as you play.
local tuning = {
  basket_width = 90, -- pixels
  basket_speed = 420, -- pixels a second
  fall_speed = 110, -- pixels a second, at the start
  speed_up = 4, -- added to that by each catch
  star_seconds = 0.9, -- between stars
  lives = 3,
}

local WIDTH, HEIGHT = gfx.size()
local BASKET_Y = HEIGHT - 52
local GOLD, CREAM = 0xffd75e, 0xfff4dc

local catch_sound = audio.synth({ name = "catch", wave = "triangle", pitch = "e5", steps = { 0, 7 }, duration = 0.12 })
local miss_sound = audio.synth({ name = "miss", wave = "saw", pitch = "a3", slide = -12, volume = 0.6 })

local phase = "title" -- then "play", then "over"
local basket = { x = WIDTH / 2, dip = 0 }
local stars = {}
local next_star_seconds = 0
local score, lives = 0, 0
local best = save.load().best or 0

local function start()
  phase, stars, score, lives, next_star_seconds = "play", {}, 0, tuning.lives, 0
end

local function drop_stars(dt)
  next_star_seconds = next_star_seconds - dt
  if next_star_seconds <= 0 then
    next_star_seconds = tuning.star_seconds
    stars[#stars + 1] = { x = rng.int(40, WIDTH - 40), y = -20 }
  end
end

local function catch()
  score = score + 1
  audio.play(catch_sound)
  basket.dip = 8
  timer.tween(basket, 0.25, { dip = 0 }, "back_out")
end

local function miss()
  lives = lives - 1
  audio.play(miss_sound)
  if lives <= 0 then
    phase, best = "over", math.max(best, score)
    save.store({ best = best })
  end
end

local function move_basket(dt)
  local direction = (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0)
  local half = tuning.basket_width / 2
  basket.x = math.max(half, math.min(WIDTH - half, basket.x + direction * tuning.basket_speed * dt))
end

function _update(dt)
  if phase ~= "play" then
    if input.pressed("confirm") then start() end
    return
  end
  move_basket(dt)
  drop_stars(dt)
  for index = #stars, 1, -1 do
    local star = stars[index]
    star.y = star.y + (tuning.fall_speed + score * tuning.speed_up) * dt
    if math.abs(star.y - BASKET_Y) < 14 and math.abs(star.x - basket.x) < tuning.basket_width / 2 + 8 then
      table.remove(stars, index)
      catch()
    elseif star.y > HEIGHT then
      table.remove(stars, index)
      miss()
    end
  end
end

local function draw_star(x, y, radius, angle)
  local points = {}
  for corner = 0, 9 do
    local reach = corner % 2 == 0 and radius or radius / 2
    points[#points + 1] = x + math.sin(angle + corner * math.pi / 5) * reach
    points[#points + 1] = y - math.cos(angle + corner * math.pi / 5) * reach
  end
  gfx.polygon_fill(points, GOLD)
end

local function draw_basket()
  local left, top, width = basket.x - tuning.basket_width / 2, BASKET_Y + basket.dip, tuning.basket_width
  gfx.polygon_fill({ left + 4, top, left + width - 4, top, left + width - 14, top + 30, left + 14, top + 30 }, 0xb9713c)
  gfx.line(left + 10, top + 17, left + width - 10, top + 17, 0x8f522b, 3)
  gfx.rect_fill(left, top - 3, width, 10, 0xe3a362, 5)
end

local function draw_message(heading, line)
  draw_star(WIDTH / 2, 80, 26, math.sin(timer.now() * 2) / 4)
  gfx.text(heading, WIDTH / 2, 118, CREAM, { size = 36, font = "bold", align = "center" })
  gfx.text(line, WIDTH / 2, 176, CREAM, { align = "center" })
  gfx.text("Press Space, or A on a pad, to play", WIDTH / 2, 208, GOLD, { align = "center" })
end

function _draw()
  gfx.gradient(0, 0, WIDTH, HEIGHT, 0x151a40, 0x5d3f7d)
  gfx.ellipse_fill(WIDTH * 0.2, HEIGHT + 20, 300, 90, 0x2b2b58)
  gfx.ellipse_fill(WIDTH * 0.8, HEIGHT + 30, 360, 85, 0x1d2145)
  draw_basket()
  if phase == "title" then
    draw_message("Star Catcher", "Move with the arrow keys or a pad")
  elseif phase == "over" then
    draw_message("Game over", ("You caught %d. Your best is %d."):format(score, best))
  else
    for _, star in ipairs(stars) do
      draw_star(star.x, star.y, 14, star.y / 60)
    end
    gfx.text("Score " .. score, 16, 12, CREAM, { size = 20, font = "bold" })
    gfx.text(("♥"):rep(lives), WIDTH - 16, 12, 0xff7d90, { size = 20, align = "right" })
  end
end
