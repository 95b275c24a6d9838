//! The shell, driven as the window drives it.
//!
//! `HOTCART_UPDATE=1 cargo test --test host shell::` writes the golden pictures anew.

mod captures;
mod catch_up;
mod console;
mod editing;
mod errors;
mod input;
mod looks;
mod menu;
mod past;
mod profiler;
mod requests;
mod timeline;
mod viewport;

use std::time::Duration;

use hotcart::cart::{Cart, Edit};
use hotcart::machine::gfx::Bitmap;
use hotcart::machine::input::Player;
use hotcart::shell::Setup;
use hotcart::shell::{Effect, Event, Options, Pace, Shell};

/// A ball that moves a pixel a tick, jumps on `confirm`, and prints what it is doing.
const GAME: &str = r#"local JUMP = 40
local x, height, jumps = 0, 0, 0
local beep = audio.synth({ name = "beep" })
function _update()
  x = x + 1
  height = math.max(height - 2, 0)
  if input.pressed("confirm") then
    height, jumps = JUMP, jumps + 1
    audio.play(beep)
  end
end
function _draw()
  gfx.clear(0x2b6cb0)
  gfx.rect_fill(0, 140, 320, 40, 0x38a169)
  gfx.circle_fill(20 + x % 280, 124 - height, 16, 0xf6e05e)
  gfx.text(("x %d jumps %d"):format(x, jumps), 8, 6, "white", { size = 12 })
end
"#;
const MANIFEST: &str = "title = \"Bounce\"\nid = \"bounce\"\nwidth = 320\nheight = 180\n";

/// Options whose time limits a slow machine cannot reach.
fn patient() -> Options {
    let setup = Setup { budget: Duration::from_secs(60), ..Setup::default() };
    Options { setup, ..Options::default() }
}

/// A shell, and a player at it. Like the window, it asks for a frame after everything that happens.
struct Desk {
    shell: Shell,
    source: String,
}

impl Desk {
    fn new(source: &str) -> Desk {
        Desk::with(source, patient())
    }

    fn with(source: &str, options: Options) -> Desk {
        let mut shell = Shell::play(Cart::from_files([("main.lua", source), ("game.toml", MANIFEST)]), options);
        shell.resize((640, 360));
        shell.frame();
        Desk { shell, source: source.into() }
    }

    fn around(shell: Shell) -> Desk {
        Desk { shell, source: String::new() }
    }

    fn send(&mut self, event: Event) {
        self.shell.handle(event);
        self.shell.frame();
    }

    fn hold(&mut self, name: &str) {
        self.send(Event::Down(button(name), Player::ONE));
    }

    fn release(&mut self, name: &str) {
        self.send(Event::Up(button(name), Player::ONE));
    }

    /// Taps each of the buttons in `names`. One without a device is a key.
    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.hold(name);
            self.release(name);
        }
    }

    fn enter(&mut self, line: &str) {
        self.send(Event::Text(line.into()));
        self.tap("enter");
    }

    /// Puts the pointer on a text of the shell's.
    #[track_caller]
    fn point_at(&mut self, text: &str) -> (f64, f64) {
        let labels = self.shell.overlay_labels();
        let label =
            labels.iter().find(|label| label.text == text).unwrap_or_else(|| panic!("no {text:?} in {labels:?}"));
        let (x, y) = (f64::from(label.x + label.width / 2), f64::from(label.y + label.height / 2));
        self.send(Event::Pointer(x, y));
        (x, y)
    }

    #[track_caller]
    fn click(&mut self, text: &str) {
        self.point_at(text);
        self.tap("mouse:left");
    }

    fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.shell.tick();
            self.shell.frame();
        }
    }

    /// Ticks until there is nothing left to do.
    fn rest(&mut self) {
        self.run_until(|desk| desk.shell.pace() == Pace::Idle);
    }

    #[track_caller]
    fn run_until(&mut self, mut is_done: impl FnMut(&mut Desk) -> bool) {
        for _ in 0..1_000_000 {
            if is_done(self) {
                return;
            }
            self.run(1);
        }
        panic!("it never happened; the shell shows:\n{}", self.text());
    }

    /// Saves `main.lua` with one change.
    #[track_caller]
    fn edit(&mut self, old: &str, new: &str) {
        assert!(self.source.contains(old), "no {old:?} in the source");
        self.source = self.source.replace(old, new);
        self.shell.reload(&[Edit { path: "main.lua".into(), bytes: Some(self.source.as_bytes().into()) }]);
        self.shell.frame();
    }

    fn tick(&self) -> u64 {
        self.shell.game().session().tick()
    }

    fn picture(&mut self) -> Bitmap {
        self.shell.frame().picture.clone()
    }

    /// The game's own text.
    fn game_text(&self) -> String {
        self.shell.game().session().labels().iter().map(|label| label.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// The shell's text, a label to a line.
    fn text(&self) -> String {
        self.shell.overlay_labels().iter().map(|label| label.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
    }

    /// What has gone to stdout since effects were last taken.
    fn printed(&mut self) -> Vec<String> {
        let effects = self.shell.take_effects().into_iter();
        effects.filter_map(|effect| if let Effect::Print(line) = effect { Some(line) } else { None }).collect()
    }

    /// The same for stderr.
    fn warned(&mut self) -> Vec<String> {
        let effects = self.shell.take_effects().into_iter();
        effects.filter_map(|effect| if let Effect::Warn(line) = effect { Some(line) } else { None }).collect()
    }
}

fn button(name: &str) -> hotcart::machine::input::Button {
    if name.contains(':') { name.parse() } else { format!("key:{name}").parse() }.unwrap()
}
