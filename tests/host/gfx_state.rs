//! Blend modes, transforms, hard edges, the pixel font and the effects of `gfx.draw`, as a script uses them.

use std::collections::BTreeSet;

use hotcart::harness::{Harness, Options};
use hotcart::machine::gfx::Bitmap;

use crate::gfx::{assert_fails, check, drawing, sketch};

/// One call of each kind, in white, all of which cover the pixel at 12, 12.
const CALLS: [&str; 14] = [
    "gfx.pixel(12, 12, C)",
    "gfx.line(2, 12, 30, 12, C)",
    "gfx.line(2, 2, 30, 30, C, 5)",
    "gfx.rect(10, 10, 20, 15, C, 3, 4)",
    "gfx.rect_fill(3, 4, 20, 15, C)",
    "gfx.circle(20, 12, 10, C, 4)",
    "gfx.circle_fill(50, 12, 49, C)",
    "gfx.ellipse_fill(14, 12, 11, 6, C)",
    "gfx.polygon({12, 12, 30, 14, 20, 30}, C, 3)",
    "gfx.polygon_fill({2, 2, 30, 8, 9, 30}, C)",
    "gfx.gradient(3, 4, 20, 15, C, C)",
    "gfx.text('█', 4, 2, C, {size = 24})",
    "gfx.text('■', 10, 6, C, {font = 'pixel'})",
    "gfx.draw(gfx.sprite({'cc.', 'ccc'}, {c = C}), 4, 4, {w = 24})",
];

fn small(manifest: &str, body: &str) -> Harness {
    let files = [("game.toml".into(), format!("width = 100\nheight = 100\n{manifest}").into())].into();
    let source = format!("function _draw() local C = 'white' {body} end");
    Harness::from_source(&source, &Options { files, ..Options::default() }).unwrap()
}

fn screen(body: &str) -> Bitmap {
    small("", body).screen().unwrap().clone()
}

fn colors(bitmap: &Bitmap) -> Vec<u32> {
    bitmap.pixels().iter().map(|pixel| pixel & 0xff_ffff).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_call_follows_the_blend_mode_and_the_screen_stays_opaque() {
    let modes = [("add", 0xff80ff), ("multiply", 0x481020), ("screen", 0xc870ff), ("erase", 0), ("replace", 0x9040ff)];
    for (mode, want) in modes {
        let calls = CALLS.iter().zip(0..).map(|(call, index)| {
            let (x, y) = (index % 4 * 25, index / 4 * 25);
            format!("gfx.push() gfx.translate({x}, {y}) gfx.clip(0, 0, 25, 25) {call} gfx.pop()\n")
        });
        let drawn =
            screen(&format!("gfx.clear(0x804020) C = 0x9040ff gfx.blend('{mode}') {}", String::from_iter(calls)));
        for (call, index) in CALLS.iter().zip(0..) {
            assert_eq!(drawn.rgb(index % 4 * 25 + 12, index / 4 * 25 + 12), want, "{mode}: {call}");
        }
        assert!(drawn.pixels().iter().all(|pixel| pixel >> 24 == 0xff), "{mode}");
    }
}

#[test]
fn replace_sets_alpha_too_and_leaves_what_the_shape_does_not_cover() {
    check(
        &mut drawing(""),
        "local canvas = gfx.canvas(20, 20)
         local function alpha(x, y) return (select(4, canvas:get(x, y))) end
         gfx.target(canvas) gfx.clear('red') gfx.blend('replace')
         gfx.circle_fill(10, 10, 8, 'transparent')
         assert(alpha(10, 10) == 0 and alpha(2, 2) == 255 and alpha(4, 4) > 0 and alpha(4, 4) < 255)
         gfx.draw(gfx.sprite({'.b'}, {b = '#0000ff80'}), 0, 0)
         assert(alpha(0, 0) == 0 and alpha(1, 0) == 128)",
    );
}

#[test]
fn the_state_lasts_until_pop_or_the_next_frame_and_an_option_lasts_for_its_call() {
    let mut game = drawing(
        "local dot = gfx.sprite('d', {d = 0x404040})
         gfx.clear(0x101010)
         gfx.push() gfx.blend('add') gfx.scale(2) gfx.rotate(1) gfx.antialias(false) gfx.pop()
         gfx.draw(dot, 0, 0, {blend = 'add'}) gfx.draw(dot, 1, 0) gfx.line(2, 0, 2, 0, 0x303030, 0.5)
         gfx.blend('add') gfx.scale(9) gfx.target(gfx.canvas(1, 1)) gfx.target() gfx.pixel(1, 0, 0x010101)
         gfx.rotate(1) gfx.antialias(false)",
    );
    for _ in 0..2 {
        assert_eq!([0, 1, 2, 17].map(|x| game.pixel(x, 0).unwrap()), [0x505050, 0x404040, 0x202020, 0x111111]);
        game.step(1).unwrap();
    }
}

#[test]
fn a_transformed_call_covers_what_the_plain_one_would_if_the_picture_were_transformed() {
    // Each is the Lua, and the map from the screen back to the plain picture.
    type Back = fn(f64, f64) -> (f64, f64);
    fn turned(x: f64, y: f64) -> (f64, f64) {
        let ((sin, cos), x, y) = (0.6f64.sin_cos(), x - 40.0, y - 5.0);
        (x * cos + y * sin, y * cos - x * sin)
    }
    let transforms: [(&str, Back); 6] = [
        ("gfx.scale(3)", |x, y| (x / 3.0, y / 3.0)),
        ("gfx.scale(3, 2)", |x, y| (x / 3.0, y / 2.0)),
        ("gfx.translate(90, 80) gfx.scale(-2)", |x, y| ((90.0 - x) / 2.0, (80.0 - y) / 2.0)),
        ("gfx.translate(40, 5) gfx.rotate(0.6) gfx.scale(2)", |x, y| (turned(x, y).0 / 2.0, turned(x, y).1 / 2.0)),
        ("gfx.translate(40, 5) gfx.rotate(0.6) gfx.scale(-2, 3) gfx.translate(-30, 0)", |x, y| {
            (30.0 - turned(x, y).0 / 2.0, turned(x, y).1 / 3.0)
        }),
        ("gfx.scale(2, 3) gfx.translate(40, 5) gfx.rotate(0.6)", |x, y| turned(x / 2.0, y / 3.0)),
    ];
    for call in CALLS {
        let plain = screen(&format!("gfx.translate(10, 45) {call}"));
        for (transform, back) in transforms {
            let (drawn, mut lit) = (screen(&format!("{transform} {call}")), 0);
            for (x, y) in (0..100).flat_map(|x| (0..100).map(move |y| (x, y))) {
                let ((u, v), got) = (back(f64::from(x) + 0.5, f64::from(y) + 0.5), drawn.rgb(x, y) & 0xff);
                let at = |dx, dy| plain.rgb((u + dx + 10.0) as u32, (v + dy + 45.0) as u32) & 0xff;
                let near = [-0.6, 0.0, 0.6].map(|dx| [at(dx, -0.6), at(dx, 0.0), at(dx, 0.6)]);
                let is_wrong = near == [[0; 3]; 3] && got > 64 || near == [[255; 3]; 3] && got < 192;
                assert!(!is_wrong || u > 88.0 || v > 53.0, "{transform} {call}: {got} at {x}, {y}");
                lit += got;
            }
            assert!(lit > 900, "{transform} {call}");
        }
    }
}

#[test]
fn pixel_art_is_magnified_exactly() {
    let scene = "gfx.text('Éa1', 1, 1, C, {font = 'pixel'}) gfx.rect(2, 14, 9, 7, 'red') gfx.pixel(20, 3, 'lime')
                 gfx.draw(gfx.sprite({'ab', 'b.'}, {a = 'blue', b = C}), 20, 20, {flip_x = true})";
    let (plain, large) = (screen(scene), screen(&format!("gfx.translate(0.7, 0.2) gfx.scale(3) {scene}")));
    let turned = screen(&format!("gfx.translate(100, 0) gfx.rotate(math.pi / 2) {scene}"));
    for (x, y) in (0..100).flat_map(|x| (0..100).map(move |y| (x, y))) {
        assert_eq!((large.rgb(x, y), turned.rgb(99 - y, x)), (plain.rgb(x / 3, y / 3), plain.rgb(x, y)), "{x}, {y}");
    }
    assert!(screen(&format!("gfx.rotate(2) gfx.scale(5) gfx.scale(0.2) gfx.rotate(-2) {scene}")) == plain);
}

#[test]
fn tiles_neither_part_nor_overlap_at_any_zoom_or_angle() {
    for transform in ["gfx.scale(1.37)", "gfx.scale(0.7, 1.1)", "gfx.scale(10 / 3)", "gfx.rotate(0.3) gfx.scale(1.2)"] {
        let tiles = "local tile = gfx.sprite(('ttttt\\n'):rep(5), {t = 0x404040}) gfx.blend('add')
                     for x = -50.1, 160, 5 do for y = -50.3, 160, 5 do gfx.draw(tile, x, y) end end";
        assert_eq!(colors(&screen(&format!("{transform} {tiles}"))), [0x404040], "{transform}");
    }
}

#[test]
fn a_scale_of_nothing_draws_nothing_and_a_vast_one_costs_only_the_screen() {
    let all = CALLS.join(" ");
    for transform in ["gfx.scale(0)", "gfx.scale(1, 0)", "gfx.rotate(1) gfx.scale(0, 1)"] {
        assert_eq!(colors(&screen(&format!("gfx.translate(20, 20) {transform} {all}"))), [0], "{transform}");
    }
    for call in CALLS {
        let drawn = screen(&format!("gfx.rotate(0.5) gfx.scale(1e6) gfx.translate(-12.5, -12.5) {call}"));
        assert_eq!(colors(&drawn), [0xffffff], "{call}");
    }
}

#[test]
fn labels_and_clips_follow_the_transform_and_text_wraps_as_it_does_plainly() {
    let mut game = drawing(
        "gfx.translate(300, 100) gfx.scale(2) gfx.text('two words', 5, 0, 'white', {width = 60})
         gfx.rotate(math.pi / 2) gfx.clip(0, 0, 10, 50) gfx.text('cut short', 0, 0, 'white')",
    );
    let labels: Vec<_> = game.labels().unwrap().iter().map(|l| (l.x, l.y, l.width, l.height)).collect();
    assert_eq!(labels, [(310, 100, 96, 76), (262, 100, 38, 20)]);
}

#[test]
fn with_antialias_off_no_call_leaves_a_grey() {
    let all =
        format!("{} gfx.line(0, 50, 90, 67, C, 0.5) gfx.text('Ag', 50, 70, C)", CALLS.join(" gfx.translate(3, 3) "));
    for transform in ["", "gfx.scale(1.3)", "gfx.rotate(0.2)"] {
        assert_eq!(colors(&screen(&format!("gfx.antialias(false) {transform} {all}"))), [0, 0xffffff], "{transform}");
    }
    let mut game = small("antialias = false", &all);
    assert_eq!(colors(game.screen().unwrap()), [0, 0xffffff]);
    game.edit("game.toml", "false", "true").unwrap();
    assert!(colors(game.screen().unwrap()).len() > 20);
    let refusal = game.edit("game.toml", "true", "'no'").unwrap_err().to_string();
    assert!(refusal.contains("game.toml:3: antialias must be true or false"), "{refusal}");
}

#[test]
fn hard_shapes_are_as_a_pixel_artist_would_draw_them() {
    for (body, want) in [
        ("gfx.circle(3, 3, 3, C)", ".####. #....# #....# #....# #....# .####."),
        ("gfx.circle_fill(2, 2, 2, C) gfx.circle_fill(5, 5, 0.3, C)", ".##... ####.. ####.. .##... ...... .....#"),
        ("gfx.line(0, 0, 5, 2, C)", "##.... ..##.. ....## ...... ...... ......"),
        ("gfx.rect(0, 0, 6, 5, C, 2)", ".####. #....# #....# #....# .####. ......"),
    ] {
        assert_eq!(sketch(&mut small("antialias = false", body), 6, 6), want, "{body}");
    }
}

#[test]
fn the_pixel_font_has_a_crisp_glyph_of_its_own_for_all_of_latin_1() {
    check(
        &mut drawing(""),
        "local canvas, seen = gfx.canvas(10, 11), {}
         gfx.target(canvas)
         for code = 33, 255 do
           if code < 127 or code > 160 and code ~= 173 then
             local letter, picture = utf8.char(code), {}
             gfx.clear() gfx.text(letter, 0, 0, 'white', {font = 'pixel'})
             for at = 0, 109 do picture[at + 1] = select(4, canvas:get(at % 10, at // 10)) / 255 end
             picture = table.concat(picture, ' '):gsub('%.0', '')
             assert(picture:find('1') and not picture:find('%.') and not seen[picture], letter)
             seen[picture] = true
           end
         end
         assert(table.concat({gfx.measure('Hi\\nthere', {font = 'pixel'})}, ' ') == '24 22')",
    );
    let text = |size| format!("gfx.text('Añ→ 1', 0, 0, C, {{font = 'pixel', size = {size}}})");
    assert!(screen(&text(24)) == screen(&format!("gfx.scale(3) {}", text(8))));
}

#[test]
fn an_origin_lands_on_the_position_however_the_image_is_sized_mirrored_or_turned() {
    for (options, want) in [
        ("origin = {x = 2, y = 1}", "...... ###... #..... ...... ......"),
        ("origin = {1, 0}, w = 6", "...... ...... ###### ###### ##...."),
        ("origin = {0, 0}, flip_x = true", "...... ...... ##.... .#.... ......"),
        ("origin = {0, 0}, angle = math.pi / 2", "...... ...... ##.... .#.... .#...."),
        ("origin = {1, 1}, src = {x = 1, y = 0, w = 2, h = 2}", "...... .##... ...... ...... ......"),
    ] {
        let body = format!("gfx.draw(gfx.sprite({{'www', 'w..'}}, {{w = C}}), 2, 2, {{{options}}})");
        assert_eq!(sketch(&mut small("", &body), 6, 5), want, "{options}");
        let mirrored_twice = format!("gfx.scale(-1, 1) gfx.rotate(math.pi) gfx.scale(1, -1) {body}");
        assert_eq!(sketch(&mut small("", &mirrored_twice), 6, 5), want, "{options}");
        let (plain, large) = (screen(&body), screen(&format!("gfx.scale(2) {body}")));
        assert!((0..144).all(|at| large.rgb(at % 12, at / 12) == plain.rgb(at % 12 / 2, at / 24)), "{options}");
    }
}

#[test]
fn colours_are_swapped_then_tinted_then_flashed_then_faded() {
    for (options, want) in [
        ("flash = 'white'", [0xffffff, 0xffffff, 0x808080, 0]),
        ("flash = gfx.fade('lime', 0.2)", [0xcc3300, 0x0033cc, 0x661a00, 0]),
        ("flash = 'white', tint = 'black', alpha = 0.2", [0x333333, 0x333333, 0x1a1a1a, 0]),
        ("flash = false, swap = {}", [0xff0000, 0x0000ff, 0x800000, 0]),
        ("swap = {red = 'blue', [0x0000ff] = 'red'}", [0x0000ff, 0xff0000, 0x800000, 0]),
        ("swap = {red = 'transparent', blue = 'white'}, tint = 'lime'", [0, 0x00ff00, 0, 0]),
    ] {
        let sprite = "gfx.sprite('rbh.', {r = 'red', b = 'blue', h = '#ff000080'})";
        let drawn = screen(&format!("gfx.draw({sprite}, 0, 0, {{{options}}})"));
        assert_eq!([0, 1, 2, 3].map(|x| drawn.rgb(x, 0)), want, "{options}");
    }
}

#[test]
fn a_bad_mode_or_effect_says_what_would_do() {
    let game = &mut drawing("");
    for (code, want) in [
        ("gfx.blend('additive')", "expected \"alpha\", \"add\", "),
        ("gfx.antialias('off')", "expected true or false, got \"off\""),
        ("gfx.scale(0/0)", "expected a finite number"),
        (
            "gfx.draw(gfx.canvas(1, 1), 0, 0, {origin = 'center'})",
            "(options.origin): expected a table with the numbers x",
        ),
        ("gfx.draw(gfx.canvas(1, 1), 0, 0, {swap = {rde = 0, blue = {}}})", "(options.swap): \"rde\" is not a colour"),
    ] {
        assert_fails(game, code, want);
    }
}
