//! The same frames in hotcart and in other engines, whose programs are in `peers/`. `./dev bench peers` installs them.

use std::process::Command;

use crate::measure::{ms, printed_seconds};
use crate::{maps, scripts};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");

/// Each peer's name, and the program and the file that run its workloads.
const PEERS: [(&str, &str, &str); 3] =
    [("pygame-ce", "python3", "with_pygame.py"), ("Pyxel", "python3", "with_pyxel.py"), ("LÖVE", "love", "love")];

const WORKLOADS: [(&str, &str); 7] = [
    ("sprites", "5,000 moving 16 x 16 sprites"),
    ("shapes", "2,000 rectangles, 500 circles, 500 lines"),
    ("text", "200 lines of text"),
    ("lights", "200 added lights of 64 x 64, and a multiplied overlay"),
    ("spinning", "1,000 turned and scaled 32 x 32 sprites"),
    ("maps", "3 scrolling layers of 16 x 16 tiles"),
    ("rules", "300 bodies tested pair by pair in script"),
];

/// Prints a Markdown table. In brackets is how many times as long as hotcart a peer takes.
///
/// The targets, against the best peer without a GPU: 4 for sprites, 3 for shapes, 2 for lights and maps, and 1 for spinning.
pub fn table() -> Result<(), String> {
    println!("| Work | hotcart | {} |\n|---|---|---|---|---|", PEERS.map(|peer| peer.0).join(" | "));
    for (work, what) in WORKLOADS {
        let own = if work == "maps" { maps::frame(100)? } else { scripts::frame(work, "")? };
        let mut cells = vec![what.to_owned(), ms(own)];
        for (_, program, file) in PEERS {
            let mut command = Command::new(program);
            command.arg(format!("{FOLDER}/{file}")).arg(work).env("PYTHONDONTWRITEBYTECODE", "1");
            let seconds = printed_seconds(&mut command)?;
            cells.push(seconds.map_or(String::new(), |seconds| format!("{} ({:.1}x)", ms(seconds), seconds / own)));
        }
        println!("| {} |", cells.join(" | "));
    }
    Ok(())
}
