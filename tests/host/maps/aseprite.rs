//! Aseprite's own files, which are written here chunk by chunk.

use super::{shown, start, zlib};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

/// A frame or a chunk.
fn section(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &words(&[kind]), &body].concat()
}

/// A file of `width` x 1 pixels. Frame n lasts n times 100 ms, and index 1 is transparent.
fn file(width: u16, depth: u16, flags: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, width, 1, depth, flags, 0, 100, 0, 0, 0, 0, 1]);
    bytes.resize(128, 0);
    for (chunks, number) in frames.iter().zip(1..) {
        bytes.extend(section(0xf1fa, &[&words(&[chunks.len() as u16, number * 100, 0, 0, 0]), &chunks.concat()]));
    }
    bytes
}

#[derive(Clone, Copy)]
struct Layer {
    flags: u16,
    kind: u16,
    depth: u16,
    mode: u16,
    opacity: u16,
}

const PLAIN: Layer = Layer { flags: 1, kind: 0, depth: 0, mode: 0, opacity: 255 };

fn layer(name: &str, Layer { flags, kind, depth, mode, opacity }: Layer) -> Vec<u8> {
    section(0x2004, &[&words(&[flags, kind, depth, 0, 0, mode, opacity, 0]), &text(name), &[0; 4]])
}

fn cel_of_kind(layer: u16, x: i16, z_index: i16, kind: u16, rest: &[u8]) -> Vec<u8> {
    section(0x2005, &[&words(&[layer, x as u16, 0]), &[255], &words(&[kind, z_index as u16]), &[0; 5], rest])
}

fn cel<const BYTES: usize>(layer: u16, x: i16, pixels: &[[u8; BYTES]]) -> Vec<u8> {
    cel_of_kind(layer, x, 0, 2, &[words(&[pixels.len() as u16, 1]), zlib(pixels.as_flattened())].concat())
}

fn palette(colors: &[[u8; 4]]) -> Vec<u8> {
    let entries: Vec<_> = colors.iter().map(|color| [&[0, 0][..], color].concat()).collect();
    section(
        0x2019,
        &[&words(&[colors.len() as u16, 0, 0, 0, colors.len() as u16 - 1, 0, 0, 0, 0, 0]), &entries.concat()],
    )
}

/// Asserts the pixels of each frame.
#[track_caller]
fn check(bytes: &[u8], options: &str, frames: &[&[[u8; 4]]]) {
    let code = format!(
        "local sheet, seen = gfx.sheet('a.ase', {options}), {{}}
        for number = 1, sheet:count() do for x = 0, sheet:frame(1):size() - 1 do
          table.move({{ sheet:frame(number):get(x, 0) }}, 1, 4, #seen + 1, seen)
        end end
        return '[' .. table.concat(seen, ', ') .. ']'"
    );
    assert_eq!(shown(&mut start(&[("a.ase", bytes)]), &code), format!("\"{:?}\"", frames.concat().concat()));
}

/// Has a group, a hidden layer, a reference layer, a link, a raised cel, a tilemap and a tag.
pub fn sample() -> Vec<u8> {
    let tags = section(0x2018, &[&words(&[1, 0, 0, 0, 0, 1, 2]), &[1], &[0; 12], &text("back")]);
    let tiles = zlib([CLEAR, CLEAR, RED, BLUE].as_flattened());
    let tileset = section(
        0x2023,
        &[&words(&[0, 0, 2, 0, 2, 0, 2, 1]), &[0; 16], &text(""), &words(&[tiles.len() as u16, 0]), &tiles],
    );
    let masks = words(&[2, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
    let first = vec![
        layer("body", PLAIN),
        layer("clothes", Layer { kind: 1, flags: 0, ..PLAIN }),
        layer("hat", Layer { depth: 1, ..PLAIN }),
        layer("sketch", Layer { flags: 65, ..PLAIN }),
        layer("floor", Layer { kind: 2, ..PLAIN }),
        tags,
        tileset,
        cel(0, -1, &[BLUE, RED, RED]),
        cel(2, 1, &[GREEN]),
        cel(3, 0, &[BLUE; 4]),
    ];
    let second = vec![cel_of_kind(0, -1, 0, 1, &words(&[0]))];
    let floor = cel_of_kind(4, 0, 0, 3, &[masks, zlib(&words(&[1, 0, 1, 0x8000]))].concat());
    let third = vec![cel_of_kind(0, 0, 9, 0, &[&words(&[1, 1]), &GREEN[..]].concat()), floor];
    file(4, 32, 1, &[first, second, third])
}

#[test]
fn frames_have_the_visible_layers_or_the_chosen_ones() {
    let (body, empty) = (&[RED, RED, CLEAR, CLEAR][..], &[CLEAR; 4][..]);
    check(&sample(), "nil", &[body, body, &[GREEN, BLUE, BLUE, RED]]);
    check(&sample(), "{ layers = { 'clothes' } }", &[&[CLEAR, GREEN, CLEAR, CLEAR], empty, empty]);
    check(&sample(), "{ w = 2 }", &[&[RED, RED], &[CLEAR, CLEAR]]);
    let mut game = start(&[("a.ase", &sample())]);
    assert!(shown(&mut game, "gfx.sheet('a.ase', { layers = { 'hats' } })").contains("did you mean \"hat\""));
    let times = "local sheet = gfx.sheet('a.ase') return { sheet:tags(), sheet:duration('back'), select(2, sheet:at(0.3, 'back')) }";
    assert_eq!(shown(&mut game, times), "{ { \"back\" }, 0.5, 2 }");
}

#[test]
fn greyscale_and_indexed_pixels_become_colours() {
    check(
        &file(2, 16, 1, &[vec![layer("a", PLAIN), cel(0, 0, &[[90, 255], [90, 0]])]]),
        "nil",
        &[&[[90, 90, 90, 255], CLEAR]],
    );
    for (flags, second) in [(1, CLEAR), (9, GREEN)] {
        let first = vec![palette(&[RED, GREEN]), layer("a", Layer { flags, ..PLAIN }), cel(0, 0, &[[0], [1]])];
        let recolored = vec![palette(&[BLUE]), cel_of_kind(0, 0, 0, 1, &words(&[0]))];
        check(&file(2, 8, 1, &[first, recolored]), "nil", &[&[RED, second], &[BLUE, second]]);
    }
    let old_palette = section(0x0004, &[&words(&[1]), &[2, 1, 0, 0, 255]]);
    check(&file(1, 8, 1, &[vec![old_palette, layer("a", PLAIN), cel(0, 0, &[[2]])]]), "nil", &[&[BLUE]]);
}

#[test]
fn each_blend_mode_mixes_with_what_is_below_and_is_plain_over_nothing() {
    const ABOVE: [u8; 4] = [60, 150, 240, 255];
    let mixed = [
        [60, 150, 240],
        [47, 59, 28],
        [213, 191, 242],
        [171, 118, 56],
        [60, 100, 30],
        [200, 150, 240],
        [255, 243, 255],
        [21, 0, 16],
        [94, 127, 229],
        [177, 111, 78],
        [140, 50, 210],
        [166, 132, 214],
        [53, 138, 223],
        [204, 98, 24],
        [49, 139, 229],
        [210, 110, 40],
        [255, 250, 255],
        [140, 0, 0],
        [255, 170, 32],
    ];
    for ([red, green, blue], mode) in mixed.into_iter().zip(0..) {
        let chunks = vec![
            layer("a", PLAIN),
            layer("b", Layer { mode, ..PLAIN }),
            cel(0, 0, &[[200, 100, 30, 255]]),
            cel(1, 0, &[ABOVE; 2]),
        ];
        check(&file(2, 32, 1, &[chunks]), "nil", &[&[[red, green, blue, 255], ABOVE]]);
    }
}

#[test]
fn a_group_has_its_own_opacity_only_in_files_that_say_so() {
    let layers = [
        layer("a", PLAIN),
        layer("group", Layer { kind: 1, opacity: 51, ..PLAIN }),
        layer("b", Layer { depth: 1, ..PLAIN }),
    ];
    let chunks = [[&layers[..], &[cel(0, 0, &[RED]), cel(2, 0, &[BLUE])]].concat()];
    check(&file(1, 32, 1, &chunks), "nil", &[&[BLUE]]);
    check(&file(1, 32, 3, &chunks), "nil", &[&[[204, 0, 51, 255]]]);
}

#[test]
fn what_is_unknown_or_too_large_is_refused_by_name() {
    let huge = cel_of_kind(0, 0, 0, 2, &words(&[60_000, 60_000]));
    for (bytes, words) in [
        (
            file(1, 32, 1, &[vec![layer("glow", Layer { mode: 19, ..PLAIN })]]),
            "the layer \"glow\" has a kind or a blend mode",
        ),
        (file(1, 24, 1, &[]), "a colour depth of 24 bits"),
        (file(9000, 32, 1, &[vec![]]), "past the limit of 8192 a side"),
        (file(1, 32, 1, &[vec![layer("a", PLAIN), huge]]), "past the limit of 67108864 pixels in a cel"),
        (sample()[..300].to_vec(), "a.ase: the Aseprite file is damaged: it is cut short"),
    ] {
        let message = shown(&mut start(&[("a.ase", &bytes)]), "gfx.sheet('a.ase')");
        assert!(message.contains(words), "{message}");
    }
}
