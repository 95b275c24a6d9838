//! Pictures, sprites, canvases and fonts in a script, and what a reload does to them.

use hotcart::harness::{Harness, Options};
use hotcart::machine::gfx::{Bitmap, Color, Gfx, Image};

use crate::gfx::{assert_fails, check, drawing, sketch};

fn square(color: &str, side: u32) -> Vec<u8> {
    let size = format!(r#"width="{side}" height="{side}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="{color}"/></svg>"#).into()
}

fn start(source: &str, files: &[(&str, &[u8])]) -> Harness {
    let files = files.iter().map(|&(path, bytes)| (path.into(), bytes.into())).collect();
    Harness::from_source(source, &Options { files, ..Options::default() }).unwrap()
}

#[test]
fn each_option_of_draw_does_what_it_says() {
    for (options, want) in [
        ("nil", "###... #..... ...... ......"),
        ("{flip_x = true}", "###... ..#... ...... ......"),
        ("{flip_y = true, tint = false}", "#..... ###... ...... ......"),
        ("{w = 6}", "###### ###### ##.... ##...."),
        ("{w = 3, h = 4}", "###... ###... #..... #....."),
        ("{src = {x = 1, y = 0, w = 2, h = 2}}", "##.... ...... ...... ......"),
        ("{src = {x = -1, y = 1, w = 3, h = 2}, h = 4}", "..##.. ..##.. ...... ......"),
        ("{src = {x = 0, y = 0, w = 2, h = 2}, angle = math.pi / 2}", "##.... .#.... ...... ......"),
        ("{alpha = 0.5}", "+++... +..... ...... ......"),
        ("{w = 0}", "...... ...... ...... ......"),
    ] {
        let body = format!("gfx.draw(gfx.sprite({{'www', 'w. '}}, {{w = 'white'}}), 0, 0, {options})");
        assert_eq!(sketch(&mut drawing(&body), 6, 4), want, "{options}");
    }
    let mut tinted = drawing("gfx.draw(gfx.sprite('1', {'yellow'}), 0, 0, {tint = 0x80ffff})");
    assert_eq!(tinted.pixel(0, 0).unwrap(), 0x80ff00);
}

#[test]
fn smooth_scaling_blends_when_enlarging_and_averages_when_shrinking() {
    let source = "
        local stripes = gfx.canvas(64, 64)
        gfx.target(stripes) for x = 0, 63, 4 do gfx.line(x, 0, x, 63, 'white') end gfx.target()
        function _draw()
          gfx.draw(stripes, 0, 0, {src = {x = 0, y = 0, w = 2, h = 1}, w = 4, h = 1})
          gfx.draw(stripes, 0, 10, {w = 8})
        end
        function whiten() gfx.target(stripes) gfx.clear('white') gfx.target() end";
    let mut game = start(source, &[("game.toml", b"scaling = 'smooth'")]);
    assert_eq!(sketch(&mut game, 4, 1), "#++.");
    assert_eq!(game.pixel(3, 13).unwrap(), 0x404040);
    check(&mut game, "whiten()");
    assert_eq!(game.pixel(3, 13).unwrap(), 0xffffff);
}

#[test]
fn a_canvas_has_its_own_origin_keeps_alpha_and_can_be_drawn_on_itself() {
    let mut game = drawing(
        "canvas = gfx.canvas(4, 2)
         gfx.translate(1, 1)
         gfx.target(canvas)
         gfx.pixel(0, 0, 'white') gfx.draw(canvas, 2, 0) gfx.pixel(3, 1, '#ff000080')
         gfx.target()
         gfx.draw(canvas, 0, 0)",
    );
    assert_eq!(sketch(&mut game, 5, 3), "..... .#.#. ....+");
    check(
        &mut game,
        "local function at(x, y) return table.concat({canvas:get(x, y)}, ' ') end
         assert(at(3, 1) == '255 0 0 128' and at(1, 0) == '0 0 0 0' and at(-0.5, 0) == '0 0 0 0' and at(1e18, 0) == '0 0 0 0')
         gfx.target(canvas) gfx.clear() assert(at(0, 0) == '0 0 0 0')",
    );
}

#[test]
fn the_same_arguments_give_the_same_object() {
    check(
        &mut start("", &[("a.svg", &square("red", 4)), ("a.ttf", dejavu::serif::regular())]),
        "assert(gfx.image('a.svg') == gfx.image('a.svg', {}) and gfx.font('a.ttf') == gfx.font('a.ttf'))
         assert(gfx.image('a.svg', {width = 8}) == gfx.image('a.svg', {width = 8.0}))
         assert(select(2, gfx.image('a.svg', {width = 8}):size()) == 8 and gfx.image('a.svg'):size() == 4)
         local kept = gfx.sprite({'a', 'b'}, {a = 1, b = 2})
         for color = 3, 3000 do assert(gfx.sprite({'a', 'b'}, {a = 1, b = color}) ~= kept) end
         assert(gfx.sprite(' a\\n b', {b = 2, a = 1}) == kept and gfx.canvas(1, 1) ~= gfx.canvas(1, 1))",
    );
}

#[test]
fn a_bad_image_says_what_is_wrong() {
    let game = &mut start("", &[("hero.svg", &square("red", 4)), ("notes.png", b"words")]);
    for (code, want) in [
        ("gfx.image('Hero.svg')", "gfx.image: no file \"Hero.svg\" (did you mean \"hero.svg\"?)"),
        ("gfx.image('notes.png')", "notes.png: the file is not a PNG"),
        ("gfx.font('notes.png')", "notes.png: the file is not a TrueType"),
        ("gfx.image('hero.svg', {w = 3})", "no option \"w\" (there are width, height)"),
        ("gfx.image('hero.svg', {width = 1e9})", "past the limit of 8192 a side"),
        ("gfx.canvas(8193, 1)", "8193 x 1 pixels is past the limit"),
        ("gfx.canvas(0, 1)", "each side must be at least 1"),
        ("local all = {} for i = 1, 5 do all[i] = gfx.canvas(8192, 8192) end", "limit of 1024 MiB"),
        ("gfx.sprite({}, {})", "at least one row"),
        ("gfx.sprite({'ab'}, {ab = 0})", "the key \"ab\" is not one character"),
        ("gfx.sprite({'a'}, {a = true})", "(palette.a): expected a colour"),
        ("gfx.sprite(('.'):rep(9000), {})", "past the limit of 8192"),
        ("gfx.draw('hero.svg', 0, 0)", "expected an image (from gfx.image"),
        ("gfx.draw(gfx.canvas(1, 1), 0, 0, {src = {0, 0, 1, 1}})", "(options.src): its x must be a finite number"),
        ("gfx.target(gfx.image('hero.svg'))", "only a canvas can be drawn on"),
    ] {
        assert_fails(game, code, want);
    }
    check(game, "for _ = 1, 20 do gfx.canvas(8192, 8192) end");
}

#[test]
fn an_edited_picture_is_swapped_in_place_at_every_size() {
    let source = "function _init() own, small = gfx.image('a.svg'), gfx.image('a.svg', {width = 1}) end
                  function _draw() gfx.draw(own, 0, 0) gfx.draw(small, 4, 0) end";
    let mut game = start(source, &[("a.svg", &square("red", 2))]);
    assert_eq!(sketch(&mut game, 6, 3), "++..+. ++.... ......");
    game.write("a.svg", square("white", 3)).unwrap();
    assert_eq!(sketch(&mut game, 6, 3), "###.#. ###... ###...");
    check(&mut game, "assert(own == gfx.image('a.svg') and own:size() == 3)");
}

#[test]
fn a_reload_that_fails_leaves_every_picture_as_it_was() {
    let source = "local a = gfx.image('a.svg') assert(a:size() < 5, 'too big') function _draw() gfx.draw(a, 0, 0) end";
    let mut game = start(source, &[("a.svg", &square("red", 2))]);
    assert!(game.write("a.svg", "<svg").unwrap_err().to_string().contains("a.svg: the SVG is not valid"));
    assert!(game.write("a.svg", square("blue", 9)).unwrap_err().to_string().contains("too big"));
    assert_eq!(game.pixel(0, 0).unwrap(), 0xff0000);
    game.write("a.svg", square("lime", 2)).unwrap();
    assert_eq!(game.pixel(0, 0).unwrap(), 0x00ff00);
}

#[test]
fn an_edited_font_is_swapped_in_place() {
    let source = "function _init() own = gfx.font('a.ttf') end function _draw() gfx.text('Wig', 0, 0, 'white', {font = own}) end";
    let built_in =
        |name| drawing(&format!("gfx.text('Wig', 0, 0, 'white', {{font = '{name}'}})")).screen().unwrap().clone();
    let mut game = start(source, &[("a.ttf", dejavu::sans::bold())]);
    assert_eq!(*game.screen().unwrap(), built_in("bold"));
    game.write("a.ttf", dejavu::sans_mono::regular()).unwrap();
    assert_eq!(*game.screen().unwrap(), built_in("mono"));
    check(
        &mut game,
        "assert(gfx.measure('אב', {font = own}) == gfx.measure('אב'), 'gaps are filled from the built-in font')",
    );
}

#[test]
fn a_canvas_keeps_what_play_drew_until_what_its_file_paints_changes() {
    let source = "local canvas = gfx.canvas(4, 1) -- note
                  gfx.target(canvas) gfx.draw(gfx.image('a.svg'), 0, 0) gfx.target()
                  function _update() gfx.target(canvas) gfx.pixel(3, 0, 'white') gfx.target() end
                  function _draw() gfx.draw(canvas, 0, 0) end";
    let mut game = start(source, &[("a.svg", &square("red", 1))]);
    game.step(1).unwrap();
    game.edit("main.lua", "note", "remark").unwrap();
    assert_eq!(sketch(&mut game, 4, 1), "+..#");
    game.write("a.svg", square("white", 2)).unwrap();
    assert_eq!(sketch(&mut game, 4, 1), "##..");
}

#[test]
fn slow_pixels_are_made_once_and_ahead_of_need_only_when_frames_are_drawn() {
    let (made, report) = std::sync::mpsc::channel();
    let image = Image::lazy((1, 1), Default::default(), move || {
        made.send(()).unwrap();
        Bitmap::filled(1, 1, Color::WHITE)
    });
    let mut gfx = Gfx::new(1, 1, false, Default::default());
    gfx.make_soon(&image);
    gfx.begin_frame();
    assert!(image.size() == (1, 1) && report.try_recv().is_err());
    gfx.begin_frame();
    report.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    gfx.draw(&image, 0.0, 0.0);
    assert_eq!(gfx.screen().rgb(0, 0), 0xffffff);
}
