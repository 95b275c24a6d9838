-- The colours of everything that the engine draws over a level.
return {
  ink = 0x2a1f3d,
  glass = gfx.rgba(30, 22, 50, 175),
  paper = 0xfff6e3,
  paper_shade = 0xe6d3b0,
  muted = 0x7a6a80,
  red = 0xe8483f,
  deep_red = 0xa82c33,
  blue = 0x3c7fd0,
  gold = 0xffc93c,
}
