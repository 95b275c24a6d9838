//! Maps and sheets whose files are binary or packed. What a spec can express is under tests/engine.

mod aseprite;
mod mutation;

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use hotcart::cart::Cart;
use hotcart::session::{Config, Session};

use crate::script::eval;

/// The game in tests/engine/fixtures/kit, with `files` on top.
fn start(files: &[(&str, &[u8])]) -> Session {
    let cart = Cart::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/fixtures/kit"), &[]).unwrap();
    let cart = cart.with_files(files.iter().copied()).with_files([("game.toml", "width = 16\nheight = 8")]);
    Session::start(cart, Config::default())
}

/// What Lua would show for `code`, or its error.
fn shown(session: &mut Session, code: &str) -> String {
    session.eval(code, None).map_or_else(|problem| problem.to_string(), |values| values[0].to_string())
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A map of three cells, packed by `method`.
fn packed_map(method: &str, cells: &[u32]) -> Vec<u8> {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let packed = match method {
        "zlib" => zlib(&bytes),
        "zstd" => ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
        _ => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&bytes).unwrap();
            encoder.finish().unwrap()
        }
    };
    let data = base64::prelude::BASE64_STANDARD.encode(packed);
    let map = format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="maps/sets/tiles.tsx"/>
        <layer name="a"><data encoding="base64" compression="{method}">{data}</data></layer></map>"#
    );
    map.into_bytes()
}

/// Two pixels: both red for 50 ms, and then the second green, with no time given.
fn gif() -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[255, 0, 0, 0, 255, 0]).unwrap();
    let frame = gif::Frame { height: 1, dispose: gif::DisposalMethod::Keep, ..Default::default() };
    encoder.write_frame(&gif::Frame { width: 2, delay: 5, buffer: vec![0, 0].into(), ..frame.clone() }).unwrap();
    encoder.write_frame(&gif::Frame { width: 1, left: 1, buffer: vec![1].into(), ..frame }).unwrap();
    encoder.into_inner().unwrap()
}

#[test]
fn cells_are_unpacked_to_the_size_of_the_layer_and_no_further() {
    for method in ["zlib", "gzip", "zstd"] {
        let mut game = start(&[("a.tmx", &packed_map(method, &[1, 0, 3])), ("b.tmx", &packed_map(method, &[0; 5000]))]);
        eval(&mut game, "map = gfx.tilemap('a.tmx')");
        assert_eq!(shown(&mut game, "{ map:get('a', 0, 0), map:get('a', 1, 0), map:get('a', 2, 0) }"), "{ 1, 0, 3 }");
        assert!(shown(&mut game, "gfx.tilemap('b.tmx')").contains("does not hold 12 bytes"), "{method}");
    }
}

#[test]
fn a_gif_gives_whole_frames_and_their_times() {
    let mut game = start(&[("a.gif", &gif())]);
    eval(&mut game, "sheet = gfx.sheet('a.gif')");
    assert_eq!(shown(&mut game, "{ sheet:count(), sheet:duration() }"), "{ 2, 0.15 }");
    assert_eq!(shown(&mut game, "{ sheet:frame(2):get(0, 0) }"), "{ 255, 0, 0, 255 }");
    assert_eq!(shown(&mut game, "{ sheet:at(0.05):get(1, 0) }"), "{ 0, 255, 0, 255 }");
}

#[test]
fn a_snapshot_keeps_the_cells_and_the_files_of_its_time() {
    let mut game = start(&[]);
    eval(&mut game, "map = gfx.tilemap('maps/cave.tmx') map:set('ground', 0, 0, 5)");
    eval(&mut game, "held = gfx.sheet('art/hero.json'):frame(1)");
    let snapshot = game.snapshot();
    eval(&mut game, "map:set('ground', 0, 0, 6)");
    let map = std::fs::read_to_string(game.cart().folder().unwrap().join("maps/cave.tmx")).unwrap();
    crate::script::write(&mut game, "maps/cave.tmx", &map.replace("5,4,0,0", "7,4,0,0")).unwrap();
    crate::script::write(
        &mut game,
        "art/tiles.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#,
    )
    .unwrap();
    const STATE: &str = "{ map:get('ground', 0, 0), map:get('ground', 0, 1), (held:get(0, 0)) }";
    assert_eq!(shown(&mut game, STATE), "{ 6, 7, 0 }");
    assert!(game.restore(&snapshot).is_ok());
    assert_eq!(shown(&mut game, STATE), "{ 5, 5, 255 }");
}

#[test]
fn tiles_piled_past_reason_are_refused_and_not_drawn() {
    let map = format!(
        r#"<map orientation="orthogonal" width="60" height="60" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="64" tileheight="64"><image source="big.svg"/></tileset>
        <layer><data encoding="csv">{}</data></layer></map>"#,
        "1,".repeat(3600)
    );
    let picture = br#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"/>"#;
    let mut game = start(&[("a.tmx", map.as_bytes()), ("big.svg", picture)]);
    assert!(shown(&mut game, "gfx.tilemap('a.tmx'):draw(-50, 0)").contains("covering the screen 1000 times"));
}
