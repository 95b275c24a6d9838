//! Seeded comparisons of the renderer's fast paths with plain loops that work out one pixel at a time.

use hotcart::machine::geom::overlapping_pairs;
use hotcart::machine::gfx::{
    Bitmap, Blend, Color, DrawOptions, Effects, Gfx, Image, Rect, TextStyle, parse_sprite, sprite_rows,
};
use hotcart::machine::limits::Ledger;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

const WIDTH: u32 = 61;
const HEIGHT: u32 = 43;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn int(&mut self, low: i32, high: i32) -> i32 {
        low + (self.0.next_u32() % (high - low + 1) as u32) as i32
    }

    fn whole(&mut self, low: i32, high: i32) -> f64 {
        self.int(low, high).into()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.int(0, choices.len() as i32 - 1) as usize]
    }

    fn coin(&mut self) -> bool {
        self.pick(&[false, true])
    }

    fn color(&mut self) -> Color {
        let any = self.0.next_u32();
        self.pick(&[Color(any), Color(any & 0xff_ffff)])
    }

    fn point(&mut self) -> (f64, f64) {
        (self.whole(-30, 80), self.whole(-30, 60))
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.whole(-20, 55), self.whole(-20, 40), self.whole(0, 70), self.whole(0, 60))
    }

    /// Stretches of opaque, transparent and translucent pixels, so that every kind of run occurs.
    fn image(&mut self, width: u32, height: u32) -> Image {
        let mut pixels = Vec::new();
        while pixels.len() < (width * height) as usize {
            let (and, or) = self.pick(&[(0xff_ffff, 0), (0, 0xff00_0000), (!0, 0)]);
            pixels.extend((0..self.int(1, 40)).map(|_| Color(self.0.next_u32() & and | or).premultiplied()));
        }
        pixels.truncate((width * height) as usize);
        Image::new(Bitmap::from_pixels(width, height, pixels), Default::default())
    }

    fn any_image(&mut self) -> Image {
        let (width, height) = (self.int(1, 40), self.int(1, 24));
        self.image(width as u32, height as u32)
    }
}

fn channels(pixel: u32, each: impl Fn(usize, f64) -> f64) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| each(index, pixel.to_be_bytes()[index].into()).round() as u8))
}

fn channel(pixel: u32, index: usize) -> f64 {
    pixel.to_be_bytes()[index].into()
}

fn over(source: u32, below: u32) -> u32 {
    channels(below, |index, below| channel(source, index) + below * (255.0 - channel(source, 0)) / 255.0)
}

fn inside(rect: Rect, x: f64, y: f64) -> bool {
    rect.x <= x && x < rect.x + rect.w && rect.y <= y && y < rect.y + rect.h
}

/// Checks that `draw` lays `source(x, y)` over each pixel inside a random clip, to within `slack` in each
/// channel, and that SIMD makes no difference at all.
fn compare(seed: u64, smooth: bool, slack: f64, draw: impl Fn(&mut Gfx), source: impl Fn(f64, f64) -> u32) {
    let dice = &mut Dice::new(!seed);
    let (backdrop, narrow) = (dice.image(WIDTH, HEIGHT), dice.rect());
    let clip = dice.pick(&[narrow, Rect::new(0.0, 0.0, 99.0, 99.0)]);
    let new = || Gfx::new(WIDTH, HEIGHT, smooth, Ledger::default());
    let [(before, fast), (_, plain)] = [new(), new().without_simd()].map(|mut gfx| {
        gfx.draw(&backdrop, 0.0, 0.0);
        let before = gfx.screen().clone();
        gfx.clip(clip);
        draw(&mut gfx);
        (before, gfx.screen().clone())
    });
    assert!(fast == plain, "seed {seed}: SIMD changed the picture");
    for (index, (&below, &got)) in (0..).zip(before.pixels().iter().zip(fast.pixels())) {
        let (x, y) = (f64::from(index % WIDTH), f64::from(index / WIDTH));
        let (want, slack) = if inside(clip, x, y) { (over(source(x, y), below), slack) } else { (below, 0.0) };
        let near = (0..4).all(|index| (channel(want, index) - channel(got, index)).abs() <= slack);
        assert!(near, "seed {seed}: pixel {x}, {y} is {got:08x}, not {want:08x}");
    }
}

#[test]
fn premultiplying_rounds_every_product_to_the_nearest() {
    for (part, alpha) in (0..=255).flat_map(|part| (0..=255).map(move |alpha| (part, alpha))) {
        let want = channels(u32::from_be_bytes([255, part, !part, part]), |_, part| part * f64::from(alpha) / 255.0);
        assert_eq!(Color::rgba(part, !part, part, alpha).premultiplied(), want);
    }
}

#[test]
fn rectangles_equal_the_plain_loop() {
    for seed in 0..150 {
        let dice = &mut Dice::new(seed);
        let (rect, color, width) = (dice.rect(), dice.color(), dice.whole(1, 6));
        let filled = |x, y| if inside(rect, x, y) { color.premultiplied() } else { 0 };
        compare(seed, false, 0.0, |gfx| gfx.rect_fill(rect, color, 0.0), filled);
        let hole = Rect::new(rect.x + width, rect.y + width, rect.w - 2.0 * width, rect.h - 2.0 * width);
        let outlined = |x, y| if inside(hole, x, y) { 0 } else { filled(x, y) };
        compare(seed, false, 0.0, |gfx| gfx.rect(rect, color, 0.0, width), outlined);
    }
}

#[test]
fn images_equal_the_plain_loop() {
    for seed in 0..200 {
        let dice = &mut Dice::new(seed);
        let (image, (left, top)) = (dice.any_image(), dice.point());
        compare(seed, seed % 2 == 0, 0.0, |gfx| gfx.draw(&image, left, top), |x, y| texel(&image, x - left, y - top));
    }
}

fn texel(image: &Image, x: f64, y: f64) -> u32 {
    let (bitmap, (width, height)) = (image.bitmap(), image.size());
    let within = inside(Rect::new(0.0, 0.0, width.into(), height.into()), x, y);
    if within { bitmap.pixels()[y as usize * width as usize + x as usize] } else { 0 }
}

/// What `options` should put at `x, y` from the top left of where the image is drawn.
fn resampled(image: &Image, options: &DrawOptions, smooth: bool, x: f64, y: f64) -> u32 {
    let (part, w, h) = (options.source.unwrap(), options.width.unwrap(), options.height.unwrap());
    let (x, y, (sin, cos)) = (x + 0.5 - w / 2.0, y + 0.5 - h / 2.0, options.angle.sin_cos());
    let (x, y) = (x * cos + y * sin, y * cos - x * sin);
    let edge = |inward: f64| if smooth { (inward + 0.5).clamp(0.0, 1.0) } else { f64::from(inward > 0.0) };
    let coverage = edge(w / 2.0 - x.abs()) * edge(h / 2.0 - y.abs());
    let u = (if options.flip_x { -x } else { x } + w / 2.0) * part.w / w;
    let v = (if options.flip_y { -y } else { y } + h / 2.0) * part.h / h;
    let at = |u: f64, v: f64| texel(image, part.x + u.clamp(0.0, part.w - 1.0), part.y + v.clamp(0.0, part.h - 1.0));
    let (u, v) = if smooth { (u - 0.5, v - 0.5) } else { (u.floor(), v.floor()) };
    let (across, down, u, v) = (u - u.floor(), v - v.floor(), u.floor(), v.floor());
    let tint = options.tint.fade(options.alpha).premultiplied();
    channels(tint, |index, tint| {
        let row = |v| channel(at(u, v), index) * (1.0 - across) + channel(at(u + 1.0, v), index) * across;
        (row(v) * (1.0 - down) + row(v + 1.0) * down) * coverage * tint / 255.0
    })
}

#[test]
fn scaled_mirrored_tinted_and_turned_images_equal_the_plain_loop() {
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let (image, smooth, at) = (dice.image(30, 20), dice.coin(), dice.rect());
        let part = Rect::new(dice.whole(0, 9), dice.whole(0, 9), dice.whole(1, 21), dice.whole(1, 11));
        // Below half size a smooth image is averaged first, which has a test of its own.
        let mut side =
            |own: f64| if dice.coin() { own } else { dice.whole(if smooth { own as i32 / 2 + 1 } else { 1 }, 70) };
        let options = DrawOptions {
            width: Some(side(part.w)),
            height: Some(side(part.h)),
            source: Some(part),
            flip_x: dice.coin(),
            flip_y: dice.coin(),
            angle: if seed % 3 == 0 { dice.whole(-700, 700) / 100.0 + 0.001 } else { 0.0 },
            alpha: dice.pick(&[1.0, 1.0, 0.4]),
            tint: if dice.coin() { dice.color() } else { Color::WHITE },
        };
        // The reference filters in floating point, where the renderer rounds to a byte at each step.
        let slack = if smooth { 3.0 } else { 0.0 };
        let want = |x, y| resampled(&image, &options, smooth, x - at.x, y - at.y);
        compare(seed, smooth, slack, |gfx| gfx.draw_with(&image, at.x, at.y, &options), want);
    }
}

/// Compares with the share of 12 x 12 points in each pixel that `covers` accepts.
fn compare_shape(seed: u64, color: Color, draw: impl Fn(&mut Gfx), covers: impl Fn(f64, f64) -> bool) {
    compare(seed, false, 32.0, draw, |x, y| {
        let offset = |step: u32| (f64::from(step) + 0.5) / 12.0;
        let hits = (0..144).filter(|point| covers(x + offset(point % 12), y + offset(point / 12))).count();
        channels(color.premultiplied(), |_, part| part * hits as f64 / 144.0)
    });
}

#[test]
fn round_shapes_cover_what_their_equations_say() {
    for seed in 0..30 {
        let dice = &mut Dice::new(seed);
        let ((x, y), color, width) = (dice.point(), dice.color(), dice.pick(&[1.0, 2.5, 7.0, 1e3]));
        // Both sides of the size at which shapes stop being kept as masks.
        let radii = (dice.whole(4, 280) / 4.0, dice.whole(4, 160) / 4.0);
        let within = |by: f64, px: f64, py: f64| {
            by < radii.0.min(radii.1) && ((px - x) / (radii.0 - by)).powi(2) + ((py - y) / (radii.1 - by)).powi(2) < 1.0
        };
        let ring = |px, py| within(0.0, px, py) && !within(width, px, py);
        compare_shape(seed, color, |gfx| gfx.ellipse(x, y, radii, color, width), ring);

        let rect = Rect { w: dice.whole(20, 140), h: dice.whole(20, 50), ..dice.rect() };
        let radius = dice.whole(8, 10);
        let frame = |px: f64, py: f64| {
            let beyond = |at: f64, start: f64, side: f64| (at - start - side / 2.0).abs() - (side / 2.0 - radius);
            let (across, down) = (beyond(px, rect.x, rect.w).max(0.0), beyond(py, rect.y, rect.h).max(0.0));
            (radius - width..radius).contains(&(across * across + down * down).sqrt())
        };
        compare_shape(seed, color, |gfx| gfx.rect(rect, color, radius, width), frame);

        // One too large to be kept at all.
        let disc = |px: f64, py: f64| (px - x - 700.0).powi(2) + (py - y).powi(2) < 700.0 * 700.0;
        compare_shape(seed, color, |gfx| gfx.circle_fill(x + 700.0, y, 700.0, color), disc);
    }
}

#[test]
fn polygons_and_thick_lines_cover_what_their_points_say() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let (points, color) = ((0..dice.int(3, 6)).map(|_| dice.point()).collect::<Vec<_>>(), dice.color());
        let sides = || points.iter().zip(points.iter().cycle().skip(1));
        let wound = |x: f64, y: f64| {
            let crossed =
                sides().filter(|(a, b)| (a.1 < y) != (b.1 < y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0));
            crossed.map(|(a, b)| if a.1 < b.1 { 1 } else { -1 }).sum::<i32>() != 0
        };
        compare_shape(seed, color, |gfx| gfx.polygon_fill(&points, color), wound);

        let width = dice.pick(&[2.0, 3.0, 8.0]);
        let near_a_side = |x: f64, y: f64| {
            sides().any(|(a, b)| {
                let (x, y, dx, dy) = (x - a.0 - width % 2.0 / 2.0, y - a.1 - width % 2.0 / 2.0, b.0 - a.0, b.1 - a.1);
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
                (x - along * dx).powi(2) + (y - along * dy).powi(2) < width * width / 4.0
            })
        };
        compare_shape(seed, color, |gfx| gfx.polygon(&points, color, width), near_a_side);
    }
}

#[test]
fn thin_lines_share_each_step_between_the_two_nearest_pixels() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let (from, to, color) = (dice.point(), dice.point(), dice.color());
        let steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let turn = |(x, y): (f64, f64)| if steep { (y, x) } else { (x, y) };
        let want = |x, y| {
            let ((x, y), a, b) = (turn((x, y)), turn(from), turn(to));
            let off = if a == b { y - a.1 } else { y - a.1 - (x - a.0) / (b.0 - a.0) * (b.1 - a.1) };
            let share = if a.0.min(b.0) <= x && x <= a.0.max(b.0) { (1.0 - off.abs()).max(0.0) } else { 0.0 };
            channels(color.premultiplied(), |_, part| part * share)
        };
        compare(seed, false, 3.0, |gfx| gfx.line(from, to, color, 1.0), want);
    }
}

#[test]
fn a_glyph_or_a_small_circle_is_its_coverage_times_its_colour() {
    for seed in 0..60 {
        let dice = &mut Dice::new(seed);
        let ((x, y), color, size) = (dice.point(), dice.color(), dice.whole(6, 60));
        let letter = dice.pick(&["g", "W", "é", "Ж", "@"]);
        let draw = |gfx: &mut Gfx, color| match seed % 2 {
            0 => gfx.text(letter, x, y, color, &TextStyle { size, ..Default::default() }).unwrap(),
            _ => gfx.circle_fill(x, y, size / 2.0, color),
        };
        // White on black, well clear of every edge, shows the coverage itself.
        let mut white = Gfx::new(300, 300, false, Ledger::default()).without_simd();
        white.translate(100.0, 100.0);
        draw(&mut white, Color::WHITE);
        let coverage = |x: f64, y: f64| f64::from(white.screen().rgb(x as u32 + 100, y as u32 + 100) & 0xff);
        let want = |x, y| channels(color.premultiplied(), |_, part| part * coverage(x, y) / 255.0);
        compare(seed, false, 0.0, |gfx| draw(gfx, color), want);
    }
}

const MODES: [Blend; 6] = [Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Erase, Blend::Replace];

#[test]
fn each_blend_mode_equals_its_formula_with_and_without_simd() {
    for seed in 0..180 {
        let dice = &mut Dice::new(seed);
        let (mode, backdrop, image) = (MODES[seed as usize % 6], dice.image(WIDTH, HEIGHT), dice.any_image());
        let (rect, color, radius) = (dice.rect(), dice.color(), dice.pick(&[0.0, 9.0]));
        let (rect, is_image) = (Rect { w: rect.w * dice.pick(&[1.0, 3.0]), ..rect }, seed / 6 % 3 == 0);
        let paint = |mut gfx: Gfx, below: Option<&Image>, mode, color| {
            let canvas = Image::canvas(WIDTH.into(), HEIGHT.into(), &Ledger::default()).unwrap();
            gfx.set_target(Some(&canvas)).unwrap();
            gfx.draw(below.unwrap_or(&canvas), 0.0, 0.0);
            gfx.set_blend(mode);
            if is_image {
                gfx.draw(&image, rect.x, rect.y)
            } else {
                gfx.rect_fill(rect, color, radius)
            }
            canvas
        };
        let new = || Gfx::new(1, 1, false, Ledger::default());
        let [fast, plain] = [new(), new().without_simd()].map(|gfx| paint(gfx, Some(&backdrop), mode, color));
        assert!(*fast.bitmap() == *plain.bitmap(), "seed {seed}: SIMD changed the picture");
        let [alone, white] = [color, Color::WHITE].map(|color| paint(new(), None, Blend::Alpha, color));
        for (x, y) in (0..WIDTH * HEIGHT).map(|index| (f64::from(index % WIDTH), f64::from(index / WIDTH))) {
            let (source, size) = (texel(&alone, x, y), image.size());
            let is_in_image = inside(Rect { w: size.0.into(), h: size.1.into(), ..rect }, x, y);
            let coverage = if is_image { f64::from(is_in_image) } else { channel(texel(&white, x, y), 0) / 255.0 };
            let want = channels(texel(&backdrop, x, y), |index, below| {
                let (part, alpha) = (channel(source, index), channel(source, 0) / 255.0);
                match mode {
                    Blend::Alpha => part + below * (1.0 - alpha),
                    Blend::Add => part + below,
                    Blend::Multiply => below * (part / 255.0 + 1.0 - alpha),
                    Blend::Screen => part + below * (1.0 - part / 255.0),
                    Blend::Erase => below * (1.0 - alpha),
                    Blend::Replace => part + below * (1.0 - coverage),
                }
            });
            assert_eq!(texel(&fast, x, y), want, "seed {seed}: {mode:?} at {x}, {y}");
        }
    }
}

#[test]
fn simd_changes_nothing_under_any_transform_mode_or_edge() {
    for seed in 0..120 {
        let new = || Gfx::new(WIDTH, HEIGHT, seed % 2 == 0, Ledger::default());
        let [fast, plain] = [new(), new().without_simd()].map(|mut gfx| {
            let dice = &mut Dice::new(seed);
            gfx.draw(&dice.image(WIDTH, HEIGHT), 0.0, 0.0);
            gfx.set_blend(dice.pick(&MODES));
            gfx.set_antialias(dice.coin());
            gfx.translate(dice.whole(0, 200) / 7.0, dice.whole(0, 200) / 7.0);
            gfx.rotate(dice.pick(&[0.0, 0.0, 0.4, 2.0]));
            gfx.scale(dice.pick(&[1.0, 1.0, -1.5, 0.3]), dice.pick(&[1.0, 1.0, 1.5]));
            let options = DrawOptions { angle: dice.pick(&[0.0, 1.0]), tint: dice.color(), ..Default::default() };
            gfx.draw_with(&dice.any_image(), 0.0, 0.0, &options);
            gfx.line(dice.point(), dice.point(), dice.color(), dice.pick(&[1.0, 3.0]));
            gfx.circle(5.0, 5.0, dice.whole(1, 60), dice.color(), 4.0);
            gfx.text("Wig", -9.0, -9.0, dice.color(), &TextStyle::default()).unwrap();
            gfx.screen().clone()
        });
        assert!(fast == plain, "seed {seed}");
    }
}

#[test]
fn no_number_makes_drawing_panic_or_leave_the_clip() {
    let wild =
        [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e300, 1e9, -1e9, 1e-300, 0.0, -3.0, 0.5, 7.0, 30.0];
    for seed in 0..1200 {
        let dice = &mut Dice::new(seed);
        let (image, mut gfx) = (dice.any_image(), Gfx::new(WIDTH, HEIGHT, dice.coin(), Ledger::default()));
        gfx.clip(Rect::new(1.0, 1.0, 50.0, 40.0));
        let [a, b, c, d, e, f, g, h] = std::array::from_fn(|_| dice.pick(&wild));
        let (rect, color) = (Rect::new(a, b, c, d), Color::WHITE);
        if seed >= 600 {
            gfx.set_blend(dice.pick(&MODES));
            gfx.set_antialias(dice.coin());
            for _ in 0..dice.int(1, 2) {
                gfx.scale(dice.pick(&wild), dice.pick(&wild));
                gfx.rotate(dice.pick(&wild));
            }
            let mut effects = Effects::default();
            effects.origin = Some((g, h));
            gfx.draw_with_effects(&image, a, b, &DrawOptions { angle: c, ..Default::default() }, &effects);
        }
        gfx.pixel(a, b, color.fade(c).mix(color, d));
        gfx.rect_fill(rect, color, e);
        gfx.rect(rect, color, e, f);
        gfx.ellipse(a, b, (c, d), color, e);
        gfx.gradient(rect, color, Color::TRANSPARENT);
        gfx.line((a, b), (c, d), color, e);
        gfx.line((a, b), (c, d), color, 1.0);
        gfx.polygon(&[(a, b), (c, d), (e, f)], color, g);
        gfx.polygon_fill(&[(a, b), (c, d), (e, f)], color);
        let drawn = gfx.text("a\tb c", a, b, color, &TextStyle { size: c, width: Some(d), ..Default::default() });
        assert_eq!(drawn.is_err(), c > 2048.0);
        for source in [None, Some(Rect::new(h, g, f, e))] {
            let options = DrawOptions { width: Some(c), source, angle: e, ..Default::default() };
            gfx.draw_with(&image, a, b, &options);
            gfx.draw_with(&image, a, b, &DrawOptions { height: Some(d), flip_x: true, alpha: f, ..options });
        }
        gfx.translate(g, h);
        gfx.clip(rect);
        gfx.circle_fill(e, f, a, color);
        gfx.clear(color);
        let mut border = (0..WIDTH).flat_map(|x| [(x, 0), (x, 41), (0, x), (51, x)]);
        assert!(border.all(|(x, y)| gfx.screen().rgb(x, y) == 0), "seed {seed}");
    }
}

#[test]
fn sprite_text_gives_its_pixels_or_names_the_flaw() {
    let keys = ['.', 'a', 'Z', '#', '7', 'é', '█'];
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let palette: Vec<_> = keys[1..].iter().map(|&key| (key, dice.color())).collect();
        let (width, height) = (dice.int(1, 12), dice.int(2, 12));
        let mut rows: Vec<String> = (0..height).map(|_| (0..width).map(|_| dice.pick(&keys)).collect()).collect();
        let pixel = |key| palette.iter().find(|entry| entry.0 == key).map_or(0, |entry| entry.1.premultiplied());
        let want = Bitmap::from_pixels(width as u32, height as u32, rows.concat().chars().map(pixel).collect());
        let parse = |rows: &[String]| parse_sprite(rows, &palette, &Ledger::default());
        assert_eq!(*parse(&rows).unwrap().bitmap(), want, "seed {seed}");

        let long = format!("\n  {}\n\t", rows.join(dice.pick(&["\n", "\r\n    ", " \n\n\t"])));
        assert_eq!(sprite_rows(&long).collect::<Vec<_>>(), rows, "seed {seed}");

        let number = dice.int(2, height) as usize;
        rows[number - 1].pop();
        assert!(parse(&rows).unwrap_err().starts_with(&format!("row {number} has {} characters", width - 1)));
        rows[number - 1].push('?');
        assert_eq!(parse(&rows).unwrap_err(), format!("row {number}, column {width}: \"?\" is not in the palette"));
    }
}

#[test]
fn the_broad_phase_finds_the_same_pairs_as_trying_them_all() {
    let odd = [0.0, -0.0, -5.0, 0.25, 500.0, 1e300, -1e300, f64::MAX];
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let mut list = || -> Vec<Rect> {
            let count = dice.int(0, 60);
            let mut part =
                |low, high| if seed % 3 == 0 && dice.int(0, 30) == 0 { dice.pick(&odd) } else { dice.whole(low, high) };
            (0..count).map(|_| Rect::new(part(-60, 60), part(-60, 60), part(1, 25), part(1, 25))).collect()
        };
        let (list, others) = (list(), list());
        let tried = |others: &[Rect]| -> Vec<(u32, u32)> {
            let all = (0..list.len() as u32).flat_map(|i| (0..others.len() as u32).map(move |j| (i, j)));
            all.filter(|&(i, j)| list[i as usize].overlaps(&others[j as usize])).collect()
        };
        assert_eq!(overlapping_pairs(&list, Some(&others)).unwrap(), tried(&others), "seed {seed}");
        let within: Vec<_> = tried(&list).into_iter().filter(|(i, j)| i < j).collect();
        assert_eq!(overlapping_pairs(&list, None).unwrap(), within, "seed {seed}");
    }
}
