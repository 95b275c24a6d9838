//! Scrolling tile layers. `peers/with_pyxel.py` draws the same cells with Pyxel.

use base64::Engine;
use hotcart::cart::Cart;
use hotcart::session::Config;

use crate::measure::{ms, report, start, typical};

const GAME: &str = r#"
local map, x = gfx.tilemap("map.tmx"), 0
function _update() x = (x + 3) % 900 end
function _draw()
  for layer = 1, 3 do map:draw(-x * layer // 3, -x * layer // 5, "layer" .. layer) end
end"#;

/// Four solid tiles, and then four discs.
fn tileset() -> String {
    let solid = r#"<rect width="64" height="16" fill="teal"/>"#;
    let discs: String =
        (4..8).map(|tile| format!(r#"<circle cx="{}" cy="8" r="8" fill="tan"/>"#, tile * 16 + 8)).collect();
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="128" height="16">{solid}{discs}</svg>"#)
}

/// A layer of solid tiles under two of discs. No cell is empty.
fn map(side: u32) -> String {
    let layer = |number: u32| {
        let tile = |index: u32| (index % side + index / side * number) % 4 + if number == 1 { 1 } else { 5 };
        let cells: Vec<u8> = (0..side * side).flat_map(|index| tile(index).to_le_bytes()).collect();
        let data = base64::prelude::BASE64_STANDARD.encode(cells);
        format!(r#"<layer name="layer{number}"><data encoding="base64">{data}</data></layer>"#)
    };
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.svg"/></tileset>{}</map>"#,
        (1..=3).map(layer).collect::<String>()
    )
}

/// The seconds to update and draw, on a map of that many tiles each way.
pub fn frame(side: u32) -> Result<f64, String> {
    let cart = Cart::from_files([("main.lua", GAME.into()), ("tiles.svg", tileset()), ("map.tmx", map(side))]);
    let mut session = start(cart, Config::default())?;
    typical(|| session.step(&[]).and_then(|()| session.draw()))
}

/// The target is the same time on the large map as on the small one.
pub fn layers() -> Result<(), String> {
    let (small, large) = (frame(100)?, frame(1000)?);
    report("3 scrolling layers of 16 x 16 tiles, 100 x 100", ms(small));
    report("the same on a map of 1000 x 1000", format_args!("{} ({:.2}x)", ms(large), large / small));
    Ok(())
}
