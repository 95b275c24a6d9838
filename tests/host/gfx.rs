//! The `gfx` table's shapes, text and state, as a script uses them.

use hotcart::harness::{Harness, Options};

/// A game whose `_draw` is `body`.
pub fn drawing(body: &str) -> Harness {
    Harness::from_source(&format!("function _draw() {body} end"), &Options::default()).unwrap()
}

/// The top left of the screen, with `#` for white, `.` for black and `+` for anything else.
pub fn sketch(game: &mut Harness, width: u32, height: u32) -> String {
    let screen = game.screen().unwrap();
    let mark = |x, y| match screen.rgb(x, y) {
        0 => '.',
        0xffffff => '#',
        _ => '+',
    };
    (0..height).map(|y| (0..width).map(|x| mark(x, y)).collect::<String>()).collect::<Vec<_>>().join(" ")
}

/// Checks Lua statements that use `assert`.
#[track_caller]
pub fn check(game: &mut Harness, code: &str) {
    game.eval(code).unwrap_or_else(|error| panic!("{error}"));
}

#[track_caller]
pub fn assert_fails(game: &mut Harness, code: &str, want: &str) {
    let message = game.eval(code).expect_err(code).to_string();
    assert!(message.contains(want), "{code} gave {message:?}, which lacks {want:?}");
}

/// The left, top, right and bottom of all that is not black.
fn ink(body: &str) -> [u32; 4] {
    let mut game = drawing(body);
    let screen = game.screen().unwrap();
    let all = (0..screen.height()).flat_map(|y| (0..screen.width()).map(move |x| (x, y)));
    all.filter(|&(x, y)| screen.rgb(x, y) != 0)
        .fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        })
}

#[test]
fn each_shape_covers_the_pixels_that_it_should() {
    for (body, want) in [
        ("gfx.pixel(1.9, 2.1, W) gfx.pixel(-0.5, 0, W)", "..... ..... .#... ....."),
        ("gfx.rect_fill(1, 1, 3, 2, W) gfx.rect_fill(1, 1, -1, 3, W)", "..... .###. .###. ....."),
        ("gfx.rect(0, 0, 4, 4, W)", "####. #..#. #..#. ####."),
        ("gfx.rect(0, 0, 5, 5, W, 0, 2)", "##### ##### ##.## #####"),
        ("gfx.rect_fill(0, 0, 5, 4, W, 1)", "+###+ ##### ##### +###+"),
        ("gfx.line(3, 0, 1, 0, W) gfx.line(0, 1, 2, 3, W)", ".###. #.... .#... ..#.."),
        ("gfx.line(-9, 2, 9, 2, W, 2)", "..... ##### ##### ....."),
        ("gfx.circle_fill(2, 2, 2, W)", "++++. +##+. +##+. ++++."),
        ("gfx.polygon_fill({0, 0, 4, 0, 0, 4}, W)", "###+. ##+.. #+... +...."),
        ("gfx.polygon({0, 0, 3, 0, 0, 3}, W)", "####. #.#.. ##... #...."),
        ("gfx.gradient(1, 0, 2, 3, W, 0)", ".##.. .++.. ..... ....."),
        ("gfx.clip(1, 1, 9, 9) gfx.clip(0, 0, 3, 2) gfx.clear(W)", "..... .##.. ..... ....."),
        ("gfx.translate(0.6, 1) gfx.translate(0.6, 0) gfx.pixel(0.9, 0, W)", "..... ..#.. ..... ....."),
        (
            "gfx.push() gfx.translate(3, 2) gfx.clip(0, 0, 1, 1) gfx.clear(W) gfx.pop() gfx.pixel(0, 0, W)",
            "#.... ..... ...#. .....",
        ),
    ] {
        assert_eq!(sketch(&mut drawing(&format!("local W = 0xffffff {body}")), 5, 4), want, "{body}");
    }
}

#[test]
fn round_shapes_reach_their_radius_and_outlines_are_hollow() {
    for (body, want, centre) in [
        ("gfx.circle_fill(100, 90, 70, 'white')", [30, 20, 170, 160], 0xffffff),
        ("gfx.circle(100, 90, 10, 'white', 3)", [90, 80, 110, 100], 0),
        ("gfx.ellipse_fill(100, 90, 30, 10, 'white')", [70, 80, 130, 100], 0xffffff),
        ("gfx.ellipse(100, 90, 10, 60, 'white')", [90, 30, 110, 150], 0),
    ] {
        assert_eq!((ink(body), drawing(body).pixel(100, 90).unwrap()), (want, centre), "{body}");
    }
}

#[test]
fn enormous_shapes_are_clipped() {
    for body in [
        "gfx.circle_fill(0, 0, 1e9, 'red')",
        "gfx.circle(320, 1e9, 1e9, 'red', 200)",
        "gfx.rect_fill(-1e9, -1e9, 2e9, 2e9, 'red', 1e8)",
        "gfx.line(-1e9, 100 - 1e9, 1e9, 100 + 1e9, 'red')",
        "gfx.line(-1e9, 0, 1e9, 0, 'red', 1e9)",
        "gfx.polygon_fill({-1e9, -1e9, 1e9, -1e9, 0, 1e9}, 'red')",
        "gfx.gradient(-1e9, -1e9, 2e9, 2e9, 'red', 'red')",
        "gfx.draw(gfx.sprite({'r'}, {r = 'red'}), -1e9, -1e9, {w = 2e9, angle = 1})",
    ] {
        assert_eq!(drawing(body).pixel(50, 150).unwrap(), 0xff0000, "{body}");
    }
}

#[test]
fn colours_are_numbers_or_css_and_alpha_blends() {
    for (color, want) in [
        ("0x123456", 0x123456),
        ("'#123'", 0x112233),
        ("'112233'", 0x112233),
        ("'hsl(120 100% 25%)'", 0x008000),
        ("'transparent'", 0x0000ff),
        ("'#ff000080'", 0x80007f),
        ("gfx.rgba(300, -4, 16.5)", 0xff0010),
        ("gfx.rgba(255, 0, 0, 51)", 0x3300cc),
        ("gfx.fade('red', 0.2)", 0x3300cc),
        ("gfx.mix('red', 'lime', 0.2)", 0xcc3300),
        ("gfx.mix('transparent', 'red', 0.2)", 0x3300cc),
    ] {
        assert_eq!(
            drawing(&format!("gfx.clear('blue') gfx.pixel(0, 0, {color})")).pixel(0, 0).unwrap(),
            want,
            "{color}"
        );
    }
}

#[test]
fn each_frame_starts_black_with_nothing_left_over() {
    let mut game = drawing(
        "gfx.pixel(timer.tick(), 0, 'white') gfx.push() gfx.translate(1, 1) gfx.clip(0, 0, 0, 0) gfx.target(gfx.canvas(1, 1))",
    );
    assert_eq!(sketch(&mut game, 3, 2), "#.. ...");
    game.step(1).unwrap();
    assert_eq!(sketch(&mut game, 3, 2), ".#. ...");
    check(&mut game, "local w, h = gfx.size() assert(w == 640 and h == 360)");
}

#[test]
fn text_is_aligned_around_x_or_within_its_width() {
    let left = |options: &str| ink(&format!("gfx.text('HH', 200, 50, 'white', {{size = 20, {options}}})"))[0] as i32;
    let (plain, width) = (left(""), 31);
    check(&mut drawing(""), &format!("assert(gfx.measure('HH', {{size = 20}}) == {width})"));
    assert_eq!(left("align = 'right'"), plain - width);
    assert_eq!(left("align = 'center'"), plain - 16);
    assert_eq!(left("align = 'right', width = 100"), plain + 100 - width);
    assert_eq!(left("align = 'center', width = 101"), plain + 35);
}

#[test]
fn text_stays_inside_the_room_that_measure_gives() {
    let arguments = "'Éjà vu, Ωμέγα and Жук in a line that wraps', {size = 24, width = 150}";
    let size = drawing("").eval_in(&format!("gfx.measure({arguments})"), None).unwrap();
    let [width, height] = [0, 1].map(|index| size[index].to_string().parse::<u32>().unwrap());
    let [left, top, right, bottom] = ink(&format!("gfx.text({})", arguments.replace("', {", "', 10, 20, 'white', {")));
    assert!(width <= 150 && height > 29 && height % 29 == 0, "{width} x {height}");
    assert!(
        left >= 10 && top >= 20 && right.abs_diff(10 + width) <= 2 && (12 + height..=20 + height).contains(&bottom)
    );
}

#[test]
fn lines_break_at_newlines_spaces_hyphens_and_then_anywhere() {
    check(
        &mut drawing(""),
        r#"
        local function size(text, letters)
          local w, h = gfx.measure(text, { font = "mono", size = 10, width = letters and letters * 6.03 })
          return w // 6 .. "x" .. h // 12
        end
        for want, got in pairs({
          ["0x1"] = size(""), ["3x3"] = size("a\r\nbcd\n"), ["5x2"] = size("ab cd   ef", 6), ["4x3"] = size("a bcdefg", 4),
          ["5x1"] = size("a\tb"), ["3x2"] = size("ab-cd", 4), ["1x3"] = size("abc", 0), ["4x1"] = size(12.5),
        }) do assert(want == got, want .. " came out as " .. got) end
        local large = { size = 100 }
        assert(gfx.measure("AV", large) < gfx.measure("A", large) + gfx.measure("V", large) - 5, "kerning")
        assert(gfx.measure("bold", { font = "bold" }) > gfx.measure("bold"))
        assert(gfx.measure("a\xff") == gfx.measure("a\u{fffd}"))
        "#,
    );
}

#[test]
fn only_text_that_shows_on_the_screen_becomes_a_label() {
    let mut game = drawing(
        "gfx.text('cleared', 0, 0, 'white') gfx.clear()
         gfx.text('off', 700, 0, 'white') gfx.text('clear', 0, 0, 'transparent') gfx.text('tiny', 0, 0, 0, {size = 0})
         gfx.target(gfx.canvas(99, 99)) gfx.text('canvas', 0, 0, 'white') gfx.target()
         gfx.translate(100, 50) gfx.text('two words', 0, 0, 'white', {width = 60})
         gfx.clip(0, 0, 10, 5) gfx.text('cut short', 0, 0, 'white') gfx.text('clipped', 20, 0, 'white')",
    );
    let labels: Vec<_> =
        game.labels().unwrap().iter().map(|l| (l.text.as_str(), l.x, l.y, l.width, l.height)).collect();
    assert_eq!(labels, [("two words", 100, 50, 48, 38), ("cut short", 100, 50, 10, 5)]);
}

#[test]
fn text_is_the_same_after_the_glyph_cache_has_overflowed() {
    let mut game = drawing("gfx.text('Same', 0, 0, 'white')");
    let before = game.screen().unwrap().clone();
    for size in 2040..=2048 {
        check(&mut game, &format!("gfx.text('W', 0, -300, 'white', {{size = {size}}})"));
    }
    assert_eq!(*game.screen().unwrap(), before);
}

#[test]
fn a_bad_call_names_the_argument_and_what_would_mend_it() {
    let error = drawing("\ngfx.rect_fill(1, 2, nil, 4, 0)").screen().unwrap_err().to_string();
    assert!(error.contains("main.lua:2: gfx.rect_fill: bad argument #3 (w): expected a number, got nil"), "{error}");
    let game = &mut drawing("");
    for (code, want) in [
        ("gfx.clear('tomatoe')", "\"tomatoe\" is not a colour (did you mean \"tomato\"?)"),
        ("gfx.clear(-1)", "expected a colour"),
        ("gfx.circle(0, 0, 0/0, 0)", "#3 (r): expected a finite number"),
        ("gfx.polygon({1, 2, 3}, 0)", "got a list of 3 values"),
        ("gfx.polygon({{1, 2}, {3, 4}}, 0)", "(points[1]): expected a number, got a table"),
        ("gfx.polygon_fill({string.byte(('a'):rep(20002), 1, -1)}, 0)", "10001 points is past the limit of 10000"),
        ("gfx.text('a', 0, 0, 0, {size = 1e9})", "past the limit of 2048 pixels"),
        ("gfx.measure(('a'):rep(1 << 21))", "past the limit of 1048576"),
        ("gfx.text('a', 0, 0, 0, {sise = 9})", "no option \"sise\" (did you mean \"size\"?)"),
        ("gfx.text('a', 0, 0, 0, {align = 'middle'})", "(options.align): expected \"left\", \"center\" or \"right\""),
        ("gfx.text('a', 0, 0, 0, {font = 'Arial'})", "or the result of gfx.font"),
        ("gfx.pop()", "nothing to pop"),
        ("for _ = 1, 2000 do gfx.push() end", "is a gfx.pop missing?"),
    ] {
        assert_fails(game, code, want);
    }
}

#[test]
fn the_sheet_of_every_primitive_matches_its_picture() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/host/sheet");
    for scaling in ["pixel", "smooth"] {
        let files = [("game.toml".into(), format!("scaling = '{scaling}'").into())].into();
        let mut game = Harness::start(folder.to_str().unwrap(), &Options { files, ..Options::default() }).unwrap();
        game.matches(&folder.join(format!("{scaling}.png"))).unwrap_or_else(|error| panic!("{error}"));
    }
}
