-- Every number worth playing with. Lengths are pixels, and speeds are pixels a second.
return {
  run_speed = 90,
  acceleration = 700,
  gravity = 800,
  jump_speed = 270,
  hop_gravity = 2000, -- while rising with the button let go
  stomp_bounce = 200,
  mushroom_bounce = 400,
  fall_speed = 300,
  late_jump_seconds = 0.1, -- a jump still works this long after leaving a ledge
  early_jump_seconds = 0.12, -- and when pressed this long before landing

  hearts = 3,
  safe_seconds = 1.4, -- after a hit
  snail_speed = 22,

  night = 0x7478b8, -- the light where there is no lamp
  hero_glow = 64,
  lamp_glow = 64,
}
