//! Scaling, and the mouse that has to agree with it.

use hotcart::shell::scale::scale_into;
use hotcart::shell::viewport::{Viewport, opening_size};

use super::{Desk, Event, GAME};

const BLACK: u32 = 0xff00_0000;

fn scaled(source: &[u32], viewport: Viewport, window: (u32, u32)) -> Vec<u32> {
    let mut pixels = vec![0x1234_5678; (window.0 * window.1) as usize];
    scale_into(source, viewport, &mut pixels, window.0);
    pixels
}

#[test]
fn pixel_art_grows_by_whole_factors_and_a_smooth_game_fills_the_window() {
    let place = |window, smooth| {
        let viewport = Viewport::fit((320, 180), window, smooth);
        (viewport.x, viewport.y, viewport.width, viewport.height, viewport.smooth)
    };
    assert_eq!(place((1000, 600), false), (20, 30, 960, 540, false));
    assert_eq!(place((1000, 600), true), (0, 18, 1000, 563, true));
    assert_eq!(place((160, 180), false), (0, 45, 160, 90, true));
}

#[test]
fn the_mouse_lands_on_the_pixel_that_is_drawn_there() {
    let source: Vec<u32> = (1..=40 * 30).map(|number| BLACK | number).collect();
    // A window of 100 x 50 logical pixels, at scale factors 1, 1.25 and 2.
    for window in [(100, 50), (125, 63), (200, 100)] {
        for fills in [false, true] {
            let viewport = Viewport { smooth: false, ..Viewport::fit((40, 30), window, fills) };
            for (index, drawn) in (0..).zip(scaled(&source, viewport, window)) {
                let (x, y) = viewport.pixel_at(f64::from(index % window.0) + 0.7, f64::from(index / window.0));
                let is_inside = (0..40).contains(&x) && (0..30).contains(&y);
                assert_eq!(drawn, if is_inside { source[(y * 40 + x) as usize] } else { BLACK }, "{viewport:?}");
            }
        }
    }
}

#[test]
fn smooth_scaling_blends_neighbours_and_keeps_flat_colours_exact() {
    let ramp = scaled(&[BLACK, BLACK | 0xc8_8040], Viewport::fit((2, 1), (4, 2), true), (4, 2));
    assert_eq!(ramp, [0, 0x32_2010, 0x96_6030, 0xc8_8040].map(|color| BLACK | color).repeat(2));
    let flat = scaled(&[0xff37_c1ff; 35], Viewport::fit((7, 5), (21, 15), true), (21, 15));
    assert!(flat.iter().all(|&pixel| pixel == 0xff37_c1ff));
}

#[test]
fn a_window_opens_at_a_whole_multiple_that_fits_the_monitor() {
    assert_eq!(opening_size((320, 180), Some((1920, 1080)), 1.0), (1280, 720));
    assert_eq!(opening_size((640, 360), Some((3840, 2160)), 2.0), (2560, 1440));
    assert_eq!(opening_size((320, 180), Some((1024, 768)), 1.0), (960, 540));
    assert_eq!(opening_size((8192, 8192), Some((1000, 1000)), 1.0), (900, 900));
}

#[test]
fn every_screen_survives_any_window_size_and_drawing_resumes() {
    for keys in ["f3", "escape", "escape up up enter", "f1", "f2", "f6 left i", "confirm"] {
        let mut desk = Desk::new(&GAME.replace("audio.play(beep)", "error('x')"));
        desk.run(20);
        desk.tap(&keys.replace("confirm", "space"));
        desk.run(1);
        desk.edit("local JUMP", "local local JUMP");
        let before = desk.text();
        for size in [(0, 0), (1, 1), (0, 300), (3, 2000), (2000, 3), (90, 40), (3841, 2161), (640, 360)] {
            desk.shell.resize(size);
            desk.shell.handle(Event::Pointer(-1e12, 1e12));
            let frame = desk.shell.frame();
            let (viewport, window) = (frame.viewport, (size.0.max(1), size.1.max(1)));
            assert!(viewport.x + viewport.width <= window.0 && viewport.y + viewport.height <= window.1);
            assert_eq!(viewport.source, (frame.picture.width(), frame.picture.height()));
        }
        assert_eq!(desk.text(), before);
    }
}
