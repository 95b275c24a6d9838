//! The error screen's frames, and the console in one.

use hotcart::session::Config;
use hotcart::session::replay::Playback;

use super::{Desk, Effect, Event, Options, patient};

const SHOP: &str = r#"local gold, bag = 100, {}
local stock = { { name = "rope", price = 5 }, { name = "lamp", price = 10, tags = { "light" } } }
local function buy(item, count)
  gold = gold - item.price * count
  bag[#bag + 1] = item.weight * count
end
function _update()
  for place, item in ipairs(stock) do
    local is_wanted = place == 2 and input.pressed("confirm")
    if is_wanted then buy(item, 3) end
  end
end
function _draw() gfx.text(gold .. " gold, weight " .. (bag[1] or 0), 8, 8, "white") end
"#;

fn broken(source: &str, options: Options) -> Desk {
    let mut desk = Desk::with(source, options);
    desk.run(20);
    desk.tap("space");
    desk.run(1);
    desk
}

pub fn broken_shop() -> Desk {
    broken(SHOP, patient())
}

#[test]
fn each_frame_shows_its_source_its_locals_and_its_upvalues() {
    let mut desk = broken_shop();
    desk.sees("▶\nbuy main.lua:5\n_update main.lua:10\n");
    desk.sees("count \n= 3\n↑gold \n= 70\n↑bag \n= {}");
    desk.tap("down down");
    desk.sees("▶ 10\n    if is_wanted");
    desk.sees("place \n= 2\nitem \n= { name = \"lamp\"");
    assert!(!desk.text().contains("for state") && !desk.text().contains("__"), "{}", desk.text());
}

#[test]
fn the_console_evaluates_in_the_chosen_frame() {
    let mut desk = broken_shop();
    desk.tap("f2");
    desk.send(Event::Text("item.pr".into()));
    desk.tap("tab");
    desk.enter(" * count + #stock");
    desk.sees("32\nbuy> item.price * count + #stock");
    for (line, answer) in [
        (":frame 2", "_update> "),
        ("place, count", "nil\n2\n"),
        (":locals", "local is_wanted = true"),
        (":frame 3", "from 1, the innermost, to 2"),
        (":in", "> "),
        ("place", "nil\n> place"),
    ] {
        desk.enter(line);
        desk.sees(answer);
    }
    assert_eq!(desk.tick(), 21);
}

#[test]
fn trying_again_runs_the_typed_lines_in_the_tick_before_and_the_record_has_them() {
    let mut desk = broken_shop();
    desk.tap("r");
    desk.run(1);
    desk.sees("↑gold \n= 70");
    desk.tap("f2");
    for line in ["item.weight = count + 1", "gold = 1000", "item.no.such = 1", ":retry"] {
        desk.enter(line);
    }
    desk.sees("again: local item, count = stock[2], 3; item.weight = count + 1");
    desk.run(1);
    assert_eq!((desk.tick(), desk.game_text()), (21, "970 gold, weight 12".into()));

    let session = desk.shell.game().session();
    let mut playback = Playback::start(session.record(), session.cart().clone(), Config::default());
    assert_eq!(playback.seek(21, 21), Ok(true));
    assert_eq!(playback.session_mut().eval("gold", None), Ok(vec![970.into()]));
}

#[test]
fn a_saved_fix_keeps_the_typed_lines_too_and_one_that_cannot_be_kept_says_so() {
    let mut desk = broken(&SHOP.replace("buy(item, 3)", "buy({ price = 1 }, 3)"), patient());
    desk.tap("f2");
    desk.enter("item.weight = 1");
    desk.enter("gold = 50");
    desk.edit("item.weight", "2");
    desk.run(1);
    desk.sees("not run again, since nothing leads to `item`");
    assert_eq!(desk.game_text(), "47 gold, weight 6");
}

#[test]
fn after_an_error_in_draw_it_is_only_drawn_again() {
    let source = "ticks = 0 function _update() ticks = timer.tick() if ticks == 21 then late = {} end end \
                  function _draw() local it = late gfx.text(ticks .. (it and it.name .. '!' or ''), 0, 0, 1) end";
    let mut desk = broken(source, patient());
    desk.tap("f2");
    desk.enter("it.name = 'a'");
    desk.tap("f2 r");
    assert_eq!(desk.game_text(), "21a!");
}

#[test]
fn when_reaches_into_the_tick_that_failed() {
    let mut desk = broken_shop();
    desk.tap("f2");
    desk.ask(":when gold");
    desk.sees("gold 100 -> 70 at tick 21");
    desk.sees("buy> ");
}

#[test]
fn an_error_in_a_task_or_an_endless_loop_has_frames_too() {
    let task = "timer.spawn(function() local step = 7 timer.wait(0.1) error('late') end)";
    broken(task, patient()).sees("step \n= 7");
    let mut hasty = patient();
    hasty.setup.budget = std::time::Duration::from_millis(300);
    let endless = "function _update() local wall = 9 while input.pressed('confirm') do end end";
    broken(endless, hasty).sees("wall \n= 9");
}

#[test]
fn a_player_sees_no_variables_and_can_copy_the_report() {
    let mut desk = broken(SHOP, Options { developer_keys: false, ..patient() });
    assert!(!desk.text().contains("= 70"));
    desk.hold("left_ctrl");
    desk.tap("c");
    assert!(matches!(desk.shell.take_effects().pop(), Some(Effect::Copy(text)) if text.contains(">    5 |")));
}

#[test]
fn a_global_that_is_set_elsewhere_is_not_taken_for_a_slip() {
    let source = "Level = {}\nfunction enter() level = Level end\nfunction _update() return level.size end";
    assert!(!broken(source, patient()).text().contains("did you mean"));
    broken(&source.replace("level = Level", ""), patient()).sees("did you mean \"Level\"");
}

#[test]
fn it_shows_what_a_save_has_left_waiting() {
    let source = "function _update() if not ready then ready = true timer.spawn(function() timer.wait(9) print(1) end) end \
                  assert(not input.pressed('confirm')) end";
    let mut desk = Desk::new(source);
    desk.run(2);
    desk.edit("print(1)", "print(2)");
    desk.tap("space");
    desk.run_until(|desk| desk.text().contains("The game stopped on an error"));
    desk.sees("A save left this waiting: ");
}
