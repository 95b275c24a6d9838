//! The snapshots that a run keeps, and visits to its past.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};
use std::time::Duration;

use hotcart::cart::Cart;
use hotcart::cart::picture::encode_png;
use hotcart::machine::gfx::{Bitmap, Color};
use hotcart::machine::input::Event;
use hotcart::machine::limits::MIB;
use hotcart::machine::rng::Rng;
use hotcart::machine::value::Value;
use hotcart::platform::{Clock, Platform, Workers};
use hotcart::session::{Run, RunOptions};

use super::eval;

/// A system on which each look at the clock takes a set time, and so each tick does, and compressing takes none.
pub struct Metronome {
    looks: AtomicU64,
    /// The look at which the machine stands still, for as long as 500 looks take.
    pause_at: AtomicU64,
    step: Duration,
    owner: ThreadId,
}

impl Metronome {
    pub fn platform(step: Duration) -> (Platform, Arc<Metronome>) {
        let it =
            Arc::new(Metronome { looks: 0.into(), pause_at: u64::MAX.into(), step, owner: thread::current().id() });
        (Platform { clock: it.clone(), workers: it.clone(), ..Platform::default() }, it)
    }
}

impl Clock for Metronome {
    fn now(&self) -> Duration {
        // The watchdog's thread sees time stand still.
        if thread::current().id() != self.owner {
            return Duration::ZERO;
        }
        let look = self.looks.fetch_add(1, Ordering::Relaxed);
        self.step * (look + if look >= self.pause_at.load(Ordering::Relaxed) { 500 } else { 0 }) as u32
    }
}

impl Workers for Metronome {
    fn start(&self, name: &str, delay: Duration, work: Box<dyn FnOnce() + Send>) {
        if name == "snapshot" { work() } else { Platform::default().workers.start(name, delay, work) }
    }

    fn are_threads(&self) -> bool {
        true
    }
}

const GAME: &str = "local STEP = 1
sum, trail = 0, {}
timer.spawn(function() while true do timer.wait(0.25) sum = sum + rng.int(1, 9) end end)
function _update()
  sum = (sum * 31 + input.mouse() + STEP) % 1000003
  trail[timer.tick() % 50 + 1] = { sum }
end";

fn start(cart: Cart, tick_time: Duration, history_bytes: usize) -> (Run, Arc<Metronome>) {
    let (mut options, (platform, metronome)) = (RunOptions::default(), Metronome::platform(tick_time));
    (options.live, options.platform, options.history_bytes) = (true, platform, history_bytes);
    options.budget = Duration::from_secs(3600);
    (Run::new(cart, options), metronome)
}

fn state(run: &mut Run) -> Value {
    eval(run.session_mut(), "{ sum, STEP, trail[1] }")
}

/// Plays with input on every tick, and now and then a console line or an edit. Gives the state after each tick.
fn play(run: &mut Run, ticks: u64) -> Vec<Value> {
    let mut states = vec![state(run)];
    for tick in 1..=ticks {
        run.step(vec![Event::Mouse(tick as i32 % 300, 7)]);
        run.take_effects();
        if tick % 700 == 0 {
            eval(run.session_mut(), "sum = sum + 1");
        }
        if tick % 1900 == 0 {
            run.session_mut().cart_mut().write("main.lua", GAME.replace("STEP = 1", &format!("STEP = {tick}")));
            run.reload(&run.session().cart().scan(), Duration::MAX).unwrap();
        }
        states.push(state(run));
    }
    states
}

/// How many ticks a seek plays, from the two looks at the clock that each takes.
fn ticks_played(run: &mut Run, metronome: &Metronome, tick: u64) -> u64 {
    let before = metronome.looks.load(Ordering::Relaxed);
    run.seek(tick).unwrap();
    (metronome.looks.load(Ordering::Relaxed) - before) / 2
}

#[test]
fn any_tick_comes_back_exactly_in_any_order_and_the_present_is_untouched() {
    let (mut run, _) = start(Cart::from_files([("main.lua", GAME)]), Duration::from_millis(1), 64 * MIB);
    let (states, mut rng) = (play(&mut run, 4000), Rng::new(3));
    let record = run.session().record();
    for tick in [0, 700, 699, 1900, 1899, 3999].into_iter().chain((0..40).map(|_| rng.int(0, 3990) as u64)) {
        run.seek(tick).unwrap();
        assert_eq!(state(&mut run), states[tick as usize], "at tick {tick}");
        run.play_recorded_tick().unwrap();
        assert_eq!(state(&mut run), states[tick as usize + 1], "after tick {tick}");
        eval(run.session_mut(), "sum = -1 save.store({ 1 })");
        assert!(run.take_effects().stored.is_none());
    }
    assert_eq!(run.session().record(), record);
    run.return_to_present();
    assert_eq!((state(&mut run), run.session().record()), (states[4000].clone(), record));
}

#[test]
fn a_change_in_the_past_holds_if_play_goes_on_from_there_and_is_recorded() {
    let (mut run, _) = start(Cart::from_files([("main.lua", GAME)]), Duration::from_millis(1), 64 * MIB);
    play(&mut run, 600);
    run.seek(200).unwrap();
    eval(run.session_mut(), "sum = 5");
    (0..100).for_each(|_| run.play_recorded_tick().unwrap());
    run.play_on().unwrap();
    let at_300 = state(&mut run);
    (0..400).for_each(|_| run.step(Vec::new()));
    assert!(run.session().record().to_string().contains("200 eval \"sum = 5\""));
    run.seek(300).unwrap();
    assert_eq!(state(&mut run), at_300);
}

#[test]
fn at_2_ms_a_tick_a_near_seek_takes_100_ms_and_a_far_one_2_s_within_a_budget_that_needs_compression() {
    const TICKS: u64 = 9000;
    let cart = Cart::from_files([("main.lua", GAME)]);
    let mut sample = start(cart.clone(), Duration::ZERO, MIB).0;
    play(&mut sample, 2000);
    // The last minute alone has 129 snapshots.
    let budget = 24 * sample.session().snapshot().bytes();
    let (mut run, metronome) = start(cart, Duration::from_millis(2), budget);
    let states = play(&mut run, TICKS);
    assert!((budget / 2..budget + MIB).contains(&run.session().history_bytes()));
    for tick in (1..TICKS).step_by(397).chain([TICKS - 1]) {
        let most = if TICKS - tick < 3600 { 50 } else { 1000 };
        let played = ticks_played(&mut run, &metronome, tick);
        assert!(played < most, "{played} ticks were played to reach {tick}");
        assert_eq!(state(&mut run), states[tick as usize]);
        run.return_to_present();
    }
    // Any 900 ticks have one of the snapshots that are far apart.
    run.seek(1500).unwrap();
    for tick in (600..1500).rev().step_by(20) {
        eval(run.session_mut(), "sum = -1");
        while run.prepare_step_back() {}
        assert_eq!(eval(run.session_mut(), "sum"), (-1).into());
        assert!(ticks_played(&mut run, &metronome, tick) < 50, "a step back to {tick}");
        assert_eq!(state(&mut run), states[tick as usize]);
    }
}

#[test]
fn a_pause_of_the_machine_during_a_snapshot_does_not_put_off_the_next_ones() {
    // There is a snapshot in any 60 looks.
    for look in 0..60 {
        let (mut run, metronome) = start(Cart::from_files([("main.lua", GAME)]), Duration::from_millis(2), 64 * MIB);
        (0..60).for_each(|_| run.step(Vec::new()));
        metronome.pause_at.store(metronome.looks.load(Ordering::Relaxed) + look, Ordering::Relaxed);
        (0..140).for_each(|_| run.step(Vec::new()));
        let played = ticks_played(&mut run, &metronome, 199);
        assert!(played < 50, "{played} ticks were played after a pause at look {look}");
    }
}

#[test]
fn a_budget_too_small_for_any_snapshot_but_the_first_still_reaches_every_tick() {
    let (mut run, _) = start(Cart::from_files([("main.lua", GAME)]), Duration::from_millis(2), 1);
    let first_bytes = run.session().history_bytes();
    let states = play(&mut run, 300);
    assert!(run.session().history_bytes() < 2 * first_bytes);
    run.seek(299).unwrap();
    assert_eq!(state(&mut run), states[299]);
}

#[test]
fn a_large_heap_is_copied_seldom_during_play() {
    let source = "local world = ('x'):rep(20 << 20) function _update() return world end";
    let (mut run, _) = start(Cart::from_files([("main.lua", source)]), Duration::from_millis(2), 256 * MIB);
    let first_bytes = run.session().history_bytes();
    (0..900).for_each(|_| run.step(Vec::new()));
    assert!((first_bytes + 20 * MIB..first_bytes * 5 / 2).contains(&run.session().history_bytes()));
}

#[test]
fn canvases_that_only_snapshots_hold_count_against_the_budget() {
    let source = "local page = gfx.canvas(512, 512)
        function _update() gfx.target(page) gfx.rect_fill(timer.tick() % 512, 0, 1, 1, 'red') gfx.target() end";
    let (mut run, _) = start(Cart::from_files([("main.lua", source)]), Duration::from_millis(2), 12 * MIB);
    (0..1000).for_each(|_| run.step(Vec::new()));
    assert!((8 * MIB..14 * MIB).contains(&run.session().history_bytes()), "{}", run.session().history_bytes());
}

#[test]
fn a_picture_that_play_loaded_is_not_decoded_again_on_the_way_back_past_it() {
    let source = "function _update() if timer.tick() == 5 then art = gfx.image('art.png') end end";
    let art = encode_png(&Bitmap::filled(1024, 1024, Color::TRANSPARENT));
    let (mut run, _) =
        start(Cart::from_files([("main.lua", source.as_bytes()), ("art.png", &art)]), Duration::ZERO, 64 * MIB);
    (0..20).for_each(|_| run.step(Vec::new()));
    let before = run.session().history_bytes();
    // Only the present has the picture at tick 4. At tick 5 the past has it too, and not a copy.
    run.seek(4).unwrap();
    assert!(run.session().history_bytes() >= before + 4 * MIB - MIB / 2);
    run.seek(5).unwrap();
    assert!(run.session().history_bytes() < before + MIB);
}
