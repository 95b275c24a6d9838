//! The second page of F3, and `--profile`. The clock moves only when it is read, so time stands for work done.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};
use std::time::Duration;

use hotcart::platform::Clock;
use hotcart::session::{Run, RunOptions};
use hotcart::shell::capture::Captures;

use super::{Cart, Desk, MANIFEST, Options, Shell, patient};

const BUSY: &str = r#"local Swarm = {}
function Swarm:think(rounds)
  local sum = 0
  for round = 1, rounds do sum = sum + round % 7 end
  return sum
end
local function draw_dots()
  for x = 1, 550 do gfx.pixel(x % 300, 90 + x % 7, 0xf6e05e) end
end
function _update()
  Swarm:think(22000)
  for _ = 1, 29000 do end
end
function _draw()
  gfx.clear(0x2b6cb0)
  draw_dots()
  for _ = 1, 34500 do end
end
"#;

pub struct Looks {
    micros: AtomicU64,
    step_micros: AtomicU64,
    /// Other threads, such as the watchdog's, read it at moments of their own, and so do not move it.
    thread: ThreadId,
}

impl Looks {
    pub fn with_step(&self, micros: u64, work: impl FnOnce()) {
        let usual = self.step_micros.swap(micros, Ordering::Relaxed);
        work();
        self.step_micros.store(usual, Ordering::Relaxed);
    }
}

impl Clock for Looks {
    fn now(&self) -> Duration {
        let step = if thread::current().id() == self.thread { self.step_micros.load(Ordering::Relaxed) } else { 0 };
        Duration::from_micros(self.micros.fetch_add(step, Ordering::Relaxed))
    }
}

pub fn counted(source: &str, options: Options) -> (Desk, Arc<Looks>) {
    let clock = Arc::new(Looks { micros: 0.into(), step_micros: 20.into(), thread: thread::current().id() });
    let mut run_options = RunOptions::from(patient().setup);
    run_options.platform.clock = clock.clone();
    let run = Run::new(Cart::from_files([("main.lua", source), ("game.toml", MANIFEST)]), run_options);
    let mut desk = Desk::around(Shell::new(run, options));
    desk.shell.resize((1280, 720));
    desk.shell.frame();
    (desk, clock)
}

pub fn turn_page(desk: &mut Desk) {
    desk.hold("left_shift");
    desk.tap("f3");
    desk.release("left_shift");
}

pub fn busy() -> Desk {
    let (mut desk, _) = counted(BUSY, patient());
    turn_page(&mut desk);
    desk
}

#[test]
fn the_page_lists_functions_lines_and_host_calls_with_the_slowest_first() {
    let mut desk = busy();
    desk.run(2);
    desk.sees("Swarm:think  main.lua:2\n25\n");
    desk.sees("Lines\nmain.lua:4\n25\nmain.lua:8\n");
    desk.sees("Host calls\ngfx.pixel  ×550\n11\n");
    desk.sees("gfx.clear  ×1\n");
    turn_page(&mut desk);
    desk.sees("Lua memory");
}

#[test]
fn a_task_that_began_before_the_profile_is_in_it_and_an_endless_loop_is_still_stopped() {
    let task = "timer.spawn(function() while true do\nfor _ = 1, 9000 do end\ntimer.wait(0) end end)";
    let (mut desk, _) = counted(task, patient());
    desk.run(2);
    turn_page(&mut desk);
    desk.run(2);
    desk.sees("Lines\nmain.lua:2\n");

    let mut hasty = patient();
    hasty.setup.budget = Duration::from_millis(300);
    let mut desk = Desk::with("function _update() while true do rng.float() end end", hasty);
    turn_page(&mut desk);
    desk.run(1);
    desk.sees("The game took too long");
}

#[test]
fn the_file_has_whole_stacks_as_speedscope_reads_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("busy.json");
    let captures = Captures::default().with_profile(Some(path.clone())).unwrap();
    let (mut desk, _) = counted(BUSY, Options { captures, ..patient() });
    desk.run(2);
    desk.shell.finish().unwrap();

    let file: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let (profile, list) = (&file["profiles"][0], |value: &serde_json::Value| value.as_array().unwrap().clone());
    let name =
        |frame: &serde_json::Value| file["shared"]["frames"][frame.as_u64().unwrap() as usize]["name"].to_string();
    let stacks: Vec<String> = list(&profile["samples"]).iter().map(|it| list(it).iter().map(name).collect()).collect();
    let pixels = r#""_draw  main.lua:14""draw_dots  main.lua:7""main.lua:8""gfx.pixel (1650 calls)""#;
    assert!(stacks.contains(&pixels.into()), "{stacks:#?}");
    let weights: Vec<u64> = list(&profile["weights"]).iter().map(|weight| weight.as_u64().unwrap()).collect();
    assert_eq!((weights.len(), weights.iter().sum()), (stacks.len(), profile["endValue"].as_u64().unwrap()));
}
