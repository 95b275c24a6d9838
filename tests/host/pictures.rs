//! Picture files as people save them. Every file is made here.

use std::io::Cursor;

use base64::Engine;
use hotcart::cart::picture::{Size, decode, decode_png, encode_png};
use hotcart::machine::gfx::{Bitmap, Color};
use hotcart::machine::limits::{Ledger, MEDIA_BYTES};
use image::{ImageEncoder, ImageFormat, RgbImage, RgbaImage};

const WIDTH: usize = 11;
const HEIGHT: usize = 9;

pub fn load(bytes: impl AsRef<[u8]>, width: Option<f64>, height: Option<f64>) -> Result<Bitmap, String> {
    decode(bytes.as_ref(), Size { width, height }, false, &Ledger::default()).map(|image| image.bitmap().clone())
}

fn chunk(kind: &str, body: &[u8]) -> Vec<u8> {
    let named = [kind.as_bytes(), body].concat();
    let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let crc = !named.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    [&(body.len() as u32).to_be_bytes()[..], &named, &crc.to_be_bytes()].concat()
}

/// A PNG around unfiltered `rows`, stored without compression.
fn png(size: (u32, u32), depth: u8, kind: u8, interlaced: bool, extra: &[u8], rows: &[u8]) -> Vec<u8> {
    let header = [&size.0.to_be_bytes()[..], &size.1.to_be_bytes(), &[depth, kind, 0, 0, interlaced.into()]].concat();
    let (low, high) = rows.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % 65521;
        (low, (high + low) % 65521)
    });
    let (length, sum) = (rows.len() as u16, (high << 16 | low).to_be_bytes());
    let stream = [&[0x78, 1, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), rows, &sum].concat();
    [b"\x89PNG\r\n\x1a\n", &chunk("IHDR", &header)[..], extra, &chunk("IDAT", &stream), &chunk("IEND", &[])].concat()
}

/// The rows of a picture whose pixel at `x, y` has these `samples` of `depth` bits.
fn rows(depth: u8, interlaced: bool, samples: impl Fn(usize, usize) -> Vec<u16>) -> Vec<u8> {
    let adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)];
    let mut bytes = Vec::new();
    for &(left, top, across, down) in if interlaced { &adam7[..] } else { &[(0, 0, 1, 1)] } {
        for y in (top..HEIGHT).step_by(down) {
            let row = (left..WIDTH).step_by(across).flat_map(|x| samples(x, y));
            let bits: Vec<_> =
                row.flat_map(|sample| (0..depth).rev().map(move |bit| (sample >> bit) as u8 & 1)).collect();
            bytes.push(0);
            bytes.extend(
                bits.chunks(8).map(|bits| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>()),
            );
        }
    }
    bytes
}

#[test]
fn every_kind_of_png_gives_the_right_pixels() {
    const GREY: u8 = 0;
    const RGB: u8 = 2;
    const PALETTE: u8 = 3;
    const GREY_ALPHA: u8 = 4;
    const RGBA: u8 = 6;
    let kinds: [(u8, usize, &[u8]); 5] = [
        (GREY, 1, &[1, 2, 4, 8, 16]),
        (RGB, 3, &[8, 16]),
        (PALETTE, 1, &[1, 2, 4, 8]),
        (GREY_ALPHA, 2, &[8, 16]),
        (RGBA, 4, &[8, 16]),
    ];
    for (kind, count, depth) in
        kinds.iter().flat_map(|&(kind, count, depths)| depths.iter().map(move |&depth| (kind, count, depth)))
    {
        for (interlaced, keyed) in [(false, false), (true, false), (false, true), (true, true)] {
            let levels = 1 << depth.min(8);
            let level = |x: usize, y: usize, part: usize| ((x * 37 + y * 59 + part * 83) % levels) as u16;
            let samples =
                |x, y| (0..count).map(|part| level(x, y, part) * if depth == 16 { 257 } else { 1 }).collect::<Vec<_>>();
            let entry = |index: u8| [index, !index, index.wrapping_mul(7)];
            let mut extra = Vec::new();
            if kind == PALETTE {
                extra = chunk("PLTE", &(0..levels).flat_map(|index| entry(index as u8)).collect::<Vec<_>>());
            }
            // The colour of the first pixel is the one that tRNS hides.
            let keyed = keyed && kind < GREY_ALPHA;
            if keyed {
                let key: Vec<_> = samples(0, 0).iter().flat_map(|sample| sample.to_be_bytes()).collect();
                extra.extend(chunk("tRNS", if kind == PALETTE { &[0] } else { &key }));
            }
            let file =
                png((WIDTH as u32, HEIGHT as u32), depth, kind, interlaced, &extra, &rows(depth, interlaced, samples));
            let want = (0..WIDTH * HEIGHT).flat_map(|index| {
                let (x, y) = (index % WIDTH, index / WIDTH);
                let part = |part| (usize::from(level(x, y, part)) * 255 / (levels - 1)) as u8;
                let [red, green, blue] = match kind {
                    PALETTE => entry(level(x, y, 0) as u8),
                    GREY | GREY_ALPHA => [part(0); 3],
                    _ => [part(0), part(1), part(2)],
                };
                let solid = if keyed && samples(x, y) == samples(0, 0) { 0 } else { 255 };
                [red, green, blue, if kind >= GREY_ALPHA { part(count - 1) } else { solid }]
            });
            let want = Bitmap::from_rgba(WIDTH as u32, HEIGHT as u32, &want.collect::<Vec<_>>());
            assert_eq!(
                decode_png(&file),
                Ok(want),
                "kind {kind}, depth {depth}, interlaced {interlaced}, tRNS {keyed}"
            );
        }
    }
}

/// Red on the left and blue on the right.
pub fn flag() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, _| if x < 16 { [255, 0, 0] } else { [0, 0, 255] }.into())
}

pub fn saved(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn assert_near(got: Color, want: u32) {
    assert!(
        got.parts().iter().zip(Color(want).parts()).all(|(got, want)| got.abs_diff(want) < 8),
        "{got:x?} is not {want:x}"
    );
}

#[test]
fn a_jpeg_is_known_by_its_content_and_turned_the_way_its_camera_says() {
    let plain = load(saved(flag(), ImageFormat::Jpeg), None, None).unwrap();
    assert_near(plain.color(4, 8), 0xff0000);
    assert_near(plain.color(28, 8), 0x0000ff);

    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    let turn_clockwise = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.into()).unwrap();
    encoder.encode_image(&flag()).unwrap();
    let turned = load(file, Some(8.0), None).unwrap();
    assert_eq!((turned.width(), turned.height()), (8, 16));
    assert_near(turned.color(4, 2), 0xff0000);
    assert_near(turned.color(4, 14), 0x0000ff);
}

#[test]
fn a_webp_a_bmp_and_a_tga_are_known_by_their_content() {
    let clear = RgbaImage::from_raw(2, 1, vec![0, 255, 0, 255, 0, 0, 0, 0]).unwrap();
    for format in [ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Tga] {
        assert_eq!(load(saved(flag(), format), None, None), load(saved(flag(), ImageFormat::Png), None, None));
        assert_eq!(load(saved(clear.clone(), format), None, None).unwrap().pixels(), [0xff00ff00, 0], "{format:?}");
    }
    // Uncompressed, and with its rows from the bottom up. It starts as a Windows cursor does.
    let plain = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 255, 0, 0, 0, 0, 255];
    assert_eq!(load(plain, None, None).unwrap().pixels(), [0xffff0000, 0xff0000ff]);
}

#[test]
fn a_damaged_picture_is_refused_or_drawn() {
    use ImageFormat::*;
    let drawing = svg("<style>.a{fill:url(#g)}</style><linearGradient id='g'><stop offset='1'/></linearGradient>\
        <clipPath id='c'><circle r='9'/></clipPath><path class='a' clip-path='url(#c)' stroke='red' d='M0 0L9 9h-5z'/>");
    for file in [Png, Jpeg, Gif, WebP, Bmp, Tga].map(|format| saved(flag(), format)).into_iter().chain([drawing.into()])
    {
        // Little room, so that a damaged size is refused before it costs any time.
        let ledger = Ledger::default();
        let _nearly_all = ledger.lease(MEDIA_BYTES - 100_000).unwrap();
        crate::mutation::survives(&file, 100, |bytes| {
            decode(bytes, Size::default(), false, &ledger).is_ok_and(|image| !image.bitmap().pixels().is_empty())
        });
    }
}

#[test]
fn a_gif_keeps_its_transparency() {
    let picture = RgbaImage::from_raw(2, 1, vec![0, 255, 0, 255, 0, 0, 0, 0]).unwrap();
    assert_eq!(load(saved(picture, ImageFormat::Gif), None, None).unwrap().pixels(), [0xff00ff00, 0]);
}

#[test]
fn a_saved_png_reads_back_the_same() {
    for pixels in [vec![0xff123456, 0xfffedcba], vec![0x80402000, 0]] {
        let bitmap = Bitmap::from_pixels(2, 1, pixels);
        assert_eq!(decode_png(&encode_png(&bitmap)), Ok(bitmap));
    }
}

#[test]
fn resizing_keeps_pixel_art_sharp_and_hidden_colours_hidden() {
    let file = saved(RgbaImage::from_raw(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 0]).unwrap(), ImageFormat::Png);
    assert_eq!(load(&file, Some(4.0), Some(1.0)).unwrap().pixels(), [0xffff0000, 0xffff0000, 0, 0]);
    assert_eq!(load(&file, Some(1.0), None).unwrap().color(0, 0).parts(), [255, 0, 0, 128]);
}

pub fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{body}</svg>"#)
}

#[test]
fn an_svg_is_drawn_sharply_at_the_size_asked_for() {
    let file = svg(r#"<rect width="10" height="20" fill="teal"/>"#);
    for (width, height, want) in [
        (None, None, (40, 20)),
        (Some(400.0), None, (400, 200)),
        (None, Some(10.0), (20, 10)),
        (Some(8.0), Some(50.0), (8, 50)),
    ] {
        let bitmap = load(&file, width, height).unwrap();
        assert_eq!((bitmap.width(), bitmap.height()), want);
        assert_eq!(bitmap.color(want.0 / 4 - 1, want.1 - 1), Color(0x008080));
        assert_eq!(bitmap.color(want.0 / 4, 0), Color::TRANSPARENT);
    }
}

#[test]
fn svg_text_is_drawn_in_a_built_in_font_whatever_it_names() {
    let ink = |style: &str| {
        let bitmap = load(svg(&format!(r#"<text y="15" {style}>Hié</text>"#)), None, None).unwrap();
        bitmap.pixels().iter().map(|pixel| pixel >> 24).sum::<u32>()
    };
    assert!(ink("") > 5000);
    assert_eq!(ink(r#"font-family="No Such Font""#), ink(""));
    assert!(ink(r#"font-weight="bold""#) > ink(""));
}

#[test]
fn an_svg_may_have_a_byte_order_mark_or_be_in_utf16() {
    let file = svg(r#"<circle r="9"/>"#);
    let wide: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = load(&file, None, None).unwrap();
    assert_eq!(load(wide, None, None).as_ref(), Ok(&clean));
    assert_eq!(load(format!("\u{feff}{file}"), None, None), Ok(clean));
}

#[test]
fn an_svg_may_start_with_an_empty_line() {
    assert!(load(format!("\n<?xml version='1.0'?>{}", svg("")), None, None).is_ok());
}

#[test]
fn an_svg_pattern_is_drawn_unless_its_tile_is_past_the_limit() {
    let tiled = |scale: f32| {
        let tile = "<rect width='1e5' height='1e5' fill='teal'/>";
        let pattern =
            format!("<pattern id='p' width='1e5' height='1e5' patternUnits='userSpaceOnUse'>{tile}</pattern>");
        let filled = format!("<g transform='scale({scale})'><rect width='1e5' height='1e5' fill='url(#p)'/></g>");
        load(svg(&(pattern + &filled)), None, None)
    };
    assert_eq!(tiled(0.001).unwrap().rgb(5, 5), 0x008080);
    assert!(tiled(1.0).unwrap_err().contains("a tile past the limit of 8192"));
}

#[test]
fn an_svg_shows_a_picture_inside_it_but_not_one_on_disk() {
    let (folder, picture) = (tempfile::tempdir().unwrap(), saved(flag(), ImageFormat::Png));
    let path = folder.path().join("flag.png");
    std::fs::write(&path, &picture).unwrap();
    let shown =
        |href: &str| load(svg(&format!(r#"<image width="40" height="20" href="{href}"/>"#)), None, None).unwrap();
    let embedded = format!("data:image/png;base64,{}", base64::prelude::BASE64_STANDARD.encode(&picture));
    assert_eq!(shown(&embedded).color(5, 10), Color(0xff0000));
    assert!(shown(path.to_str().unwrap()).pixels().iter().all(|&pixel| pixel == 0));
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let whole = saved(flag(), ImageFormat::Png);
    let deep = svg(&("<g>".repeat(50_000) + &"</g>".repeat(50_000)));
    let cases: [(&[u8], &str); 11] = [
        (b"", "the file is empty"),
        (b"8BPS\0\x01", "the file is a Photoshop document"),
        (b"II*\0", "the file is TIFF"),
        (b"<html/>", "not an SVG"),
        (b"hello", "not a PNG, JPEG, GIF or SVG"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "the file is WEBP"),
        (&whole[..whole.len() / 2], "the PNG is damaged"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'>\n<g></svg>", "at 2:4"),
        (b"<svg xmlns='http://www.w3.org/2000/svg' width='0' height='0'/>", "has no size"),
        (deep.as_bytes(), "the SVG is not valid"),
        (&png((9000, 70000), 8, 6, false, &[], &[]), "9000 x 70000 pixels is past the limit of 8192 a side"),
    ];
    for (file, want) in cases {
        let problem = load(file, None, None).unwrap_err();
        assert!(problem.contains(want), "{problem:?} lacks {want:?}");
    }
    assert!(load(svg(""), Some(1e9), None).unwrap_err().contains("past the limit of 8192"));
    assert!(load(svg(""), Some(0.0), None).unwrap_err().contains("is empty"));
}

#[test]
fn a_picture_counts_against_the_ledger_before_it_is_decoded_and_until_it_is_dropped() {
    let ledger = Ledger::default();
    let image = decode(&saved(flag(), ImageFormat::Png), Size::default(), false, &ledger).unwrap();
    assert_eq!(ledger.used(), 32 * 16 * 4);
    drop(image);
    let _nearly_all = ledger.lease(MEDIA_BYTES - 100).unwrap();
    // This file has no pixels, so decoding it would give another error.
    let refused = decode(&png((100, 100), 8, 6, false, &[], &[]), Size::default(), false, &ledger);
    assert!(refused.unwrap_err().contains("limit of 1024 MiB"));
}
