//! Damaged maps and sheets give an error or a picture, and never a panic or a hang.

use hotcart::machine::rng::Rng;

use super::{aseprite, gif, packed_map, shown, start};

const ROUNDS: usize = 150;

/// Loads a file and uses all of it. Says whether it loaded.
const USE: &str = r#"
function try(path, level)
  local ok, problem = pcall(function()
    if not path:find("^art") then
      local map = gfx.tilemap(path, { level = level })
      map:draw(0, 0, nil, { parallax = true })
      map:objects()
      for _, layer in ipairs(map:layers()) do
        local _, problem = pcall(map.move, map, layer, { x = 0, y = 0, w = 1, h = 1 }, 1e9, 1e9)
        assert(not tostring(problem):find("bug in hotcart"), problem)
      end
      return
    end
    local sheet = gfx.sheet(path)
    for _, tag in ipairs(sheet:tags()) do gfx.draw(sheet:at(0.25, tag), 0, 0) end
  end)
  assert(ok or not problem:find("bug in hotcart"), problem)
  return ok
end"#;

/// Changes a byte, swaps a number for an awkward one, or cuts or repeats a stretch.
fn mutated(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const NUMBERS: [&str; 10] = ["0", "-1", "1", "3", "0.5", "1e-300", "65535", "999999999", "4294967295", "1e300"];
    let mut pick = |count: usize| rng.int(0, count as i64 - 1) as usize;
    let (mut bytes, at) = (bytes.to_vec(), pick(bytes.len()));
    let (end, is_text) = ((at + 1 + pick(40)).min(bytes.len()), str::from_utf8(&bytes).is_ok());
    match (pick(8), bytes[at..].iter().position(u8::is_ascii_digit)) {
        (0, _) => drop(bytes.drain(at..end)),
        (1, _) => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        (2, _) => bytes[at] ^= 1 << pick(8),
        (_, Some(digit)) if is_text => {
            drop(bytes.splice(at + digit..=at + digit, NUMBERS[pick(NUMBERS.len())].bytes()))
        }
        _ => bytes[at] = [0, 1, 2, 3, 0x7f, 0x80, 0xff][pick(7)],
    }
    bytes
}

#[test]
fn no_damaged_map_or_sheet_panics_or_hangs() {
    let made = [("art/a.ase", aseprite::sample()), ("art/a.gif", gif()), ("a.tmx", packed_map("zstd", &[1, 2, 3]))];
    let whole = start(&made.each_ref().map(|(path, bytes)| (*path, &bytes[..]))).cart().clone();
    for (damaged, arguments) in [
        ("art/a.ase", "'art/a.ase'"),
        ("art/a.gif", "'art/a.gif'"),
        ("art/hero.json", "'art/hero.json'"),
        ("a.tmx", "'a.tmx'"),
        ("maps/cave.tmx", "'maps/cave.tmx'"),
        ("maps/cave.tmj", "'maps/cave.tmj'"),
        ("maps/sets/tiles.tsx", "'maps/cave.tmx'"),
        ("maps/sets/lamp.tx", "'maps/cave.tmx'"),
        ("maps/world.ldtk", "'maps/world.ldtk'"),
        ("maps/world/Start.ldtkl", "'maps/world.ldtk', 2"),
    ] {
        let (bytes, mut rng, mut loaded) = (whole.clone().read(damaged).unwrap().bytes, Rng::new(1), 0);
        let mut game = start(&[("main.lua", USE.as_bytes())]);
        for round in 0..ROUNDS {
            *game.cart_mut() = whole.clone().with_files([(damaged, mutated(&bytes, &mut rng))]);
            let outcome = shown(&mut game, &format!("try({arguments})"));
            assert!(outcome == "true" || outcome == "false", "{damaged}, round {round}: {outcome}");
            loaded += usize::from(outcome == "true");
        }
        assert!(0 < loaded && loaded < ROUNDS, "{damaged} loaded {loaded} times");
    }
}
