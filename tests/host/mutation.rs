//! Damaged files, for any reader: it may take or refuse each, but must not panic or hang.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hotcart::cart::Cart;
use hotcart::harness::{Harness, Options};
use hotcart::machine::rng::Rng;
use hotcart::session::Config;
use hotcart::session::replay::{Playback, Replay};

use crate::cart::Folder;

const NUMBERS: [&str; 12] = [
    "0",
    "-1",
    "1",
    "255",
    "65536",
    "2147483647",
    "4294967295",
    "4294967296",
    "18446744073709551615",
    "1e300",
    "0.5",
    "",
];

/// `original` with one to three changes, of the kinds that disks, merges and people make.
pub fn damaged(original: &[u8], seed: u64) -> Vec<u8> {
    let (mut rng, mut bytes) = (Rng::new(seed), original.to_vec());
    let mut below = |count: usize| rng.int(0, count.max(1) as i64 - 1) as usize;
    for _ in 0..=below(3) {
        let at = below(bytes.len());
        let span = at..bytes.len().min(at + 1 + below(16));
        let run = |wanted: fn(&u8) -> bool| {
            let start = at + bytes[at..].iter().take_while(|byte| !wanted(byte)).count();
            start..start + bytes[start..].iter().take_while(|byte| wanted(byte)).count()
        };
        let (line, number) = (run(|byte| *byte != b'\n'), run(u8::is_ascii_digit));
        let (range, new) = match below(10) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (span, Vec::new()),
            2 => (line, Vec::new()),
            3 => (line.end..line.end, bytes[span].to_vec()),
            4 | 5 => (at..bytes.len().min(at + 1), vec![below(256) as u8]),
            6 => (span.clone(), vec![[0, 0xff, 0x7f][below(3)]; span.len()]),
            _ => (number, NUMBERS[below(NUMBERS.len())].into()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Gives `read` the file and then `rounds` damaged copies. It returns whether it took one.
#[track_caller]
pub fn survives(original: &[u8], rounds: u64, read: impl Fn(&[u8]) -> bool) {
    assert!(read(original), "the file is refused before it is damaged");
    let is_refused = |&seed: &u64| {
        let taken = catch_unwind(AssertUnwindSafe(|| read(&damaged(original, seed))));
        !taken.unwrap_or_else(|_| panic!("the reader panicked on damaged(file, {seed})"))
    };
    assert!((0..rounds).filter(is_refused).count() > 0, "no damage was noticed");
}

const GAME: &str = "local x = 0
function _update() x = x + rng.int(1, 6) + (input.held('right') and 1 or 0) save.store({ x = x }) end
function _draw() gfx.text(os.date() .. x, 1, 1, 'white') end";

#[test]
fn a_damaged_replay_is_refused_or_played() {
    let text = format!(
        "hotcart replay 1\ngame \"\"\nseed 7\nset \"a\" \"b\"\nstart 1700000000 3600\nsave {{best=120,list={{1,2.5}}}}\n\
         file \"main.lua\" lines 1 0\n+ {:?}\nfile \"game.toml\" lines 1 0\n+ \"width = 32\\n\"\n+ \"height = 16\\n\"\n\
         file \"a.bin\" base64 /wAB\n1 down key:right\n2 mouse 10 20\n3 eval \"x = 5\"\n4 reload\n\
         file \"main.lua\" lines 1 1\n+ \"local x = 1\\n\"\n5 up key:right\nend 6\n",
        GAME
    );
    survives(text.as_bytes(), 600, |bytes| {
        let Ok(replay) = String::from_utf8_lossy(bytes).parse::<Replay>() else { return false };
        assert!(replay.to_string().parse::<Replay>().is_ok(), "what was read cannot be read once it is written");
        // Only a game that is wholly inside the replay is played, so that no damaged name leads to the disk.
        if replay.game.is_empty() && replay.mods.is_empty() {
            let (cart, ticks) = (replay.cart().unwrap(), replay.ticks.min(8));
            let mut playback = Playback::start(replay, cart, Config::default());
            playback.seek(ticks, u64::MAX).ok();
            playback.session_mut().draw().ok();
        }
        true
    });
}

#[test]
fn a_damaged_bundle_is_refused_or_played() {
    let files = [("game/main.lua", "require('rules')"), ("game/rules.lua", "n = 1"), ("fast/mod.lua", "n = 2")];
    let folder = Folder::with(&files);
    let (bundle, _) = folder.open("game", &["fast"]).bundle(&|path| !path.starts_with("lib")).unwrap();
    survives(&bundle, 600, |bytes| {
        folder.write("export", bytes);
        let Ok(Some(cart)) = Cart::bundled_in(&folder.path("export")) else { return false };
        cart.save_id();
        Harness::from_cart(cart, &Options::default()).is_ok_and(|mut game| game.step(1).is_ok())
    });
}
