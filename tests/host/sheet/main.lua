-- Every kind of drawing on one screen, which must come out the same on every machine.
local hero = gfx.sprite(
  [[
  ..rrr...
  .rrrrrr.
  .wbwbw..
  .wwwww..
  ggggggg.
  g.ggg.g.
  ..g.g...
  .bb.bb..
]],
  { r = "tomato", w = "wheat", b = "royalblue", g = "seagreen" }
)
function _draw()
  gfx.gradient(0, 0, 640, 360, 0x101830, 0x403050)
  for i = 0, 23 do
    local a = i * math.pi / 12
    gfx.line(50, 50, 50 + 44 * math.cos(a), 50 + 44 * math.sin(a), "white")
  end
  for i = 0, 11 do
    local a = i * math.pi / 6
    gfx.line(
      150 + 15 * math.cos(a),
      50 + 15 * math.sin(a),
      150 + 40 * math.cos(a),
      50 + 40 * math.sin(a),
      "gold",
      1 + i * 0.6
    )
  end
  for r = 1, 8 do
    gfx.circle_fill(200 + r * r * 1.6 + r * 3, 16, r, "lime")
    gfx.circle(200 + r * r * 1.6 + r * 3, 40, r, "cyan")
  end
  gfx.circle(400, 60, 55, "white")
  gfx.circle(400, 60, 48, "orange", 6)
  gfx.circle_fill(400, 60, 36, "#ff00ff80")
  gfx.ellipse_fill(260, 80, 50, 14, "salmon")
  gfx.ellipse(260, 80, 58, 22, "white")
  gfx.rect_fill(470, 10, 150, 40, "steelblue", 12)
  gfx.rect(470, 10, 150, 40, "white", 12, 2)
  gfx.text("Start Game", 470, 20, "white", { width = 150, align = "center", font = "bold" })
  gfx.rect(470, 60, 60, 40, "white")
  gfx.rect(540, 60, 80, 40, "pink", 99, 3)
  local star = {}
  for i = 0, 4 do
    star[#star + 1] = 45 * math.sin(i * 4 * math.pi / 5)
    star[#star + 1] = -45 * math.cos(i * 4 * math.pi / 5)
  end
  gfx.push()
  gfx.translate(55, 160)
  gfx.polygon_fill(star, "gold")
  gfx.translate(100, 0)
  gfx.polygon(star, "white")
  gfx.translate(100, 0)
  gfx.polygon(star, "#00ffff80", 7)
  gfx.pop()
  gfx.draw(hero, 320, 130)
  gfx.draw(hero, 335, 130, { w = 48 })
  gfx.draw(hero, 390, 130, { w = 48, flip_x = true, tint = "cyan" })
  gfx.draw(hero, 450, 130, { w = 48, angle = 0.5 })
  gfx.draw(hero, 520, 130, { w = 48, alpha = 0.4, flip_y = true })
  local y = 205
  for _, s in ipairs({ 8, 10, 12, 16, 24 }) do
    gfx.text("The quick brown fox, Zoë ♥ Ж " .. s, 8, y, "white", { size = s })
    y = y + s * 1.25
  end
  gfx.text("BAM! AV", 8, 295, "gold", { size = 54, font = "bold" })
  gfx.rect_fill(430, 200, 200, 150, "ivory", 6)
  gfx.text(
    "Wrapped text, right-aligned in a well-made box.\nmono:\t{x = 1} ゲ",
    438,
    206,
    0x202020,
    { width = 184, align = "right", size = 14 }
  )
  gfx.text("local x = 10 -- mono", 438, 320, 0x202020, { font = "mono", size = 13 })
end
