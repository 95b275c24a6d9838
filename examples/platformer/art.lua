-- The sprites, one character a pixel. Each sheet has its frames side by side.
local art = {}

-- stylua: ignore start
local PALETTE = {
  k = 0x2a1f3d, w = 0xfff4e0, s = 0xd8bfb8, p = 0xff9aa8, r = 0xe8485c, R = 0x9c2c54, b = 0x8a5240,
  o = 0xff8c38, y = 0xffdc68, c = 0xffd0a0, C = 0xf08858, d = 0xa8484c, g = 0xe4e890, G = 0x98a858,
  m = 0xdcc4f8, M = 0x9078b8,
}

---@param options SheetOptions
---@param rows string
---@return Sheet
local function sheet(options, rows) return gfx.sheet(gfx.sprite(rows, PALETTE), options) end

local POSES = { idle = { 1, 2 }, run = { 3, 6 }, jump = { 7 }, fall = { 8 }, hurt = { 9 } }

art.hero = sheet({ w = 12, tags = POSES }, [[
  .........................................k.......................k...........k...........k..................
  .....k.......................k........wwwwwwww.......k........wwwwwwww....wwwwwwww....wwwwwwww.......k......
  ..wwwwwwww.......k........wwwwwwww...swwwwwwwww...wwwwwwww...swwwwwwwww..swwwwwwwww..swwwwwwwww...wwwwwwww..
  .swwwwwwwww...wwwwwwww...swwwwwwwww..swwwwwwwww..swwwwwwwww..swwwwwwwww..swwwwwwwww..swwwwwwwww..swwwwwwwww.
  .swwwwwwwww..swwwwwwwww..swwwwwwwww..swswwkwwkw..swwwwwwwww..swswwkwwkw..swswwkwwkw..swswwkwwkw..swwwwwwwww.
  .swswwkwwkw..swwwwwwwww..swswwkwwkw..ssswwkwwkw..swswwkwwkw..ssswwkwwkw..ssswwkwwkw..ssswwkwwkw..swswkwwwwk.
  .ssswwkwwkw..swswwkwwkw..ssswwkwwkw..sswwpwwwwp..ssswwkwwkw..sswwpwwwwp..sswwpwwwwp..sswwpwwwwp..ssswwkwwkw.
  .sswwpwwwwp..ssswwkwwkw..sswwpwwwwp...sswwwwww...sswwpwwwwp...sswwwwww....sswwwwww..R.sswwwwww...sswwkwwwwk.
  ..sswwwwww...sswwpwwwwp...sswwwwww...Rrrrrrrrr....sswwwwww...Rrrrrrrrr....rrrrrrrr..RRrrrrrrrr....sswwwkww..
  ..rrrrrrrr....sswwwwww..R.rrrrrrrr..RR.srrrrrs..R.rrrrrrrr..RR.srrrrrs...RRsrrrrrs.....srrrrrs..R.rrrrrrrr..
  .RRsrrrrrs....rrrrrrrr...RRsrrrrrs.....swwwwws...RRsrrrrrs.....swwwwws...R.swwwwws.....swwwwws...RRsrrrrrs..
  .R.swwwwws...RRsrrrrrs.....swwwwws......bbbb.......swwwwws.....bb..bb......bb..bbb....bb....bb.....swwwwws..
  ...bb..bb......bb..bb.....bb....bbb.....bb.........bbb.bb.....bb....bb.....bb........bb......bb...bb....bb..
  ...bbb.bbb.....bbb.bbb...bb............................bbb.................b.....................bb......bb.
]])

art.flame = sheet({ w = 6 }, [[
  ..o......o........
  ..oo....oo.....o..
  .ooo....ooo..oooo.
  .oyyo..oyyo..oyyo.
  .oywo..owyo..oywo.
  ..yy....yy....yy..
]])

art.spark = sheet({ w = 7, seconds = 0.16 }, [[
  ...y.................
  ...y......o....o...o.
  ..ywy....ywy....yyy..
  yywwwyy.owwwo...ywy..
  ..ywy....ywy....yyy..
  ...y......o....o...o.
  ...y.................
]])

art.snail = sheet({ w = 14, seconds = 0.3 }, [[
  ...cccc....w.w..............
  ..cCCCCc...k.k...cccc...w.w.
  .cCccccCd..g.g..cCCCCc..k.k.
  .cCcddcCd..ggg.cCccccCd.g.g.
  .cCcCCcCd.gggg.cCcddcCd.ggg.
  .dCccdCCd.gggG.cCcCCcCdgggg.
  ..dCCCCdggggG..dCccdCCdgggG.
  .ggddddgggggG...dCCCCdgggG..
  gGGGGGGGGGGG...gGGGGGGGGGG..
]])

art.heart = sheet({ w = 7 }, [[
  .rr.rr..MM.MM.
  rwrrrrrM..M..M
  rrrrrrRM.....M
  .rrrrR..M...M.
  ..rrR....M.M..
  ...R......M...
]])

art.lamp = sheet({ w = 12 }, [[
  .....MM..........MM.....
  ....MMMM........MMMM....
  ..MMMMMMMM....MMMMMMMM..
  .kkkkkkkkkk..kkkkkkkkkk.
  ..M.s....M....MoyyyyoM..
  ..Ms.....M....MyywwyyM..
  ..M......M....MywwwwyM..
  ..M..ss..M....MoywwyoM..
  ..MMMMMMMM....MMMMMMMM..
  ....kkkk........kkkk....
]])

art.moth = sheet({ w = 14, seconds = 0.08 }, [[
  .mm..s..s..mm......s..s..........s..s.....
  mwmm..ss..mmwm......ss............ss......
  mmpmmMssMmmpmm....MMssMM.........MssM.....
  .mmmMrssrMmmm..mmmMrssrMmmm.....MrssrM....
  ..MMMMssMMMM..mmpmmMssMmmpmm...mmMssMmm...
  ..mmM.ss.Mmm..mwmmM.ss.Mmmwm..mpmMssMmpm..
  ...m......m....mm........mm...mwm....mwm..
  ...............................m......m...
]])

art.mushroom = sheet({ w = 16 }, [[
  .....rrrrrr.....
  ...rrwwrrrrrr...
  ..rrwwwrrrwwrr..
  .rrrrwrrrrwwrrr.
  rwrrrrrrrrrrrrwr
  RRrrrrwwrrrrrrRR
  .RRRRRRRRRRRRRR.
  ......swww......
  ......swww......
  .....sswwww.....
]])
-- stylua: ignore end

return art
