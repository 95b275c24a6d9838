//! Every function of the API, called with the worst arguments.

use std::time::Duration;

use hotcart::machine::value::Value;
use hotcart::session::Config;

use super::{owners, start_with_handles};

/// `try(fn)` calls one function with each odd value in each place, among several ordinary sets of arguments.
const GAME: &str = r#"
local image, sound = image_handle, sound_handle
local cycle = {} cycle[1], cycle.x = cycle, cycle
local odd = table.pack(nil, 0 / 0, 1 / 0, -1 / 0, 1e300, -1e300, 1e9, -1e9, math.maxinteger, math.mininteger, 0, -1, 1e-300,
  "", "\xff\xfe", "a\0b", ("é"):rep(3000), true, type, {}, cycle, data.null, coroutine.create(type), image, sound)
local FIELDS = [[w h x y src angle alpha tint origin flash swap blend size width height align font volume pitch pan loop bus fade name wave
  slide duration attack decay layers tempo tracks year month day]]
for index = 2, 16 do
  local value = odd[index]
  table.insert(odd, odd.n + 1, { value, 1, 2, value, value, 5 })
  table.insert(odd, odd.n + 2, { { x = value, y = value, w = value, h = 1 }, { x = 0, y = 0, w = 1, h = value } })
  odd.n = odd.n + 2
end
local ordinary = {
  { 5, 5, 20, 20, 0xffffff, 2 }, { "hello", 5, 5, 0xffffff, {} }, { image, 1, 1, {} }, { sound, {} }, { "left", 1 },
  { 1, type }, { { x = 1 }, 1, { x = 2 } }, { { 1, 1, 9, 1, 5, 9 }, 0xffffff, 2 }, { { "x" }, { x = 1 } }, { "dot.svg", {} },
  { { { x = 0, y = 0, w = 1, h = 1 } }, type }, { "tiles", 1, 1, 1 }, { 0, 0, "tiles" },
  { "tiles", { x = 0, y = 1, w = 1, h = 1 }, 1, -1 },
}
function try(fn)
  if type(fn) ~= "function" then return end
  local function call(arguments, place, value)
    local copy = table.move(arguments, 1, 7, 1, {})
    copy[place] = value
    local ok, problem = pcall(fn, table.unpack(copy, 1, math.max(#arguments, place)))
    assert(ok or type(problem) == "string" and not problem:find("bug in hotcart"), problem)
  end
  for _, arguments in ipairs(ordinary) do
    for place = 1, #arguments + 1 do
      for index = 1, odd.n do call(arguments, place, odd[index]) end
      if type(arguments[place]) == "table" then
        for field in FIELDS:gmatch("%a+") do
          for index = 2, 15 do call(arguments, place, { name = "n", [field] = odd[index] }) end
        end
      end
    end
  end
end
"#;

#[test]
fn no_argument_panics_or_hangs_the_host() {
    const GLOBALS: &str = "print warn tostring pairs next setmetatable require dofile load xpcall collectgarbage";
    let start = || start_with_handles(GAME, Config { budget: Duration::from_secs(60), ..Config::default() });
    let (mut session, globals) = (start(), GLOBALS.split(' ').map(String::from));
    let names: Vec<String> =
        owners().iter().flat_map(|owner| session.completions(owner, None)).chain(globals).collect();
    assert!(names.len() > 110, "{names:?}");
    for name in names {
        let function = if name.contains(':') { format!("function(...) return {name}(...) end") } else { name.clone() };
        let mut session = start();
        assert_eq!(session.eval(&format!("try({function})"), None), Ok(Vec::<Value>::new()), "{name}");
        // What the calls left behind may be an error of the script's, but never the host's.
        let outcome = session.step(&[]).and_then(|()| session.draw());
        assert!(
            outcome.as_ref().err().is_none_or(|fault| !fault.overran && !fault.message.contains("bug in")),
            "{name}"
        );
    }
}
