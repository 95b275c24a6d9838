//! F2.

use hotcart::machine::value::Value;
use hotcart::shell::console::pretty;

use super::{Cart, Desk, Effect, Event, GAME, Shell, patient};

fn open() -> Desk {
    let mut desk = Desk::new(GAME);
    desk.run(7);
    desk.tap("f2");
    desk
}

/// The line being typed, which is drawn last.
fn line(desk: &Desk) -> String {
    desk.shell.overlay_labels().last().unwrap().text.clone()
}

#[test]
fn it_reads_and_sets_locals_while_the_game_runs() {
    let mut desk = open();
    desk.enter("x * 100, 'a'");
    desk.sees("\"a\"\n700\n> x * 100, 'a'");
    desk.enter("x = 50");
    desk.run(1);
    assert_eq!(desk.game_text(), "x 51 jumps 0");
    assert!(desk.shell.game().session().record().to_string().contains("x = 50"));
}

#[test]
fn an_error_is_shown_and_does_not_stop_the_game() {
    let mut desk = open();
    desk.enter("error('oh dear')");
    desk.sees("oh dear");
    desk.run(1);
    assert_eq!(desk.tick(), 8);
}

#[test]
fn it_shows_what_the_game_printed_before_it_was_opened_and_prints_come_before_results() {
    let mut desk = Desk::new("print('hello') warn('careful') function f() print('inside') return 5 end");
    desk.tap("f2");
    desk.enter("f()");
    desk.sees("5\ninside\n> f()\n");
    desk.sees("careful\nhello");
    assert_eq!(desk.printed(), ["hello", "inside"]);
}

#[test]
fn the_history_goes_back_and_returns_to_the_unfinished_line() {
    let mut desk = open();
    ["1", "2", "2"].into_iter().for_each(|code| desk.enter(code));
    desk.send(Event::Text("draft".into()));
    let lines = ["up", "up", "up", "down", "down"].map(|key| {
        desk.tap(key);
        line(&desk)
    });
    assert_eq!(lines, ["2", "1", "1", "2", "draft"]);
}

#[test]
fn the_line_is_edited_by_characters_and_words() {
    let mut desk = open();
    desk.send(Event::Text("zoë two three".into()));
    desk.hold("left_ctrl");
    desk.tap("left backspace");
    desk.send(Event::Text("a".into()));
    desk.release("left_ctrl");
    desk.tap("left backspace home delete end");
    desk.send(Event::Text("!".into()));
    assert_eq!(line(&desk), "o three!");
}

#[test]
fn tab_completes_as_far_as_it_can_and_then_lists() {
    let mut desk = open();
    desk.send(Event::Text("print(JU".into()));
    desk.tap("tab");
    desk.send(Event::Text(" .. gfx.circ".into()));
    desk.tap("tab tab");
    assert_eq!(line(&desk), "print(JUMP .. gfx.circle");
    desk.sees("circle  circle_fill");
}

#[test]
fn it_reaches_the_locals_of_another_module() {
    let files =
        [("main.lua", "require('enemy')"), ("enemy.lua", "local speed = 41 return function() return speed end")];
    let mut desk = Desk::around(Shell::play(Cart::from_files(files), patient()));
    desk.tap("f2");
    desk.enter(":in enemy");
    desk.send(Event::Text("spe".into()));
    desk.tap("tab");
    desk.enter(" + 1");
    desk.sees("42\nenemy> speed + 1");
    desk.enter(":clear");
    assert!(!desk.text().contains("42"));
}

#[test]
fn the_log_scrolls_back_and_stops_at_its_start() {
    let mut desk = open();
    desk.enter("for n = 1, 30 do print('line ' .. n) end");
    assert!(!desk.text().contains("> for"));
    desk.tap("page_up page_up page_up page_up");
    desk.sees("line 1\n> for");
    desk.tap("page_down page_down");
    desk.sees("line 30");
}

#[test]
fn it_opens_over_the_pause_menu_and_leaves_the_game_paused() {
    let mut desk = open();
    desk.tap("f2 escape f2");
    desk.enter("x = x * 100");
    desk.run(5);
    assert_eq!(desk.game_text(), "x 700 jumps 0");
    desk.tap("escape");
    desk.run(5);
    desk.sees("Resume");
    desk.tap("escape");
    desk.run(1);
    assert_eq!(desk.game_text(), "x 701 jumps 0");
}

#[test]
fn it_pastes_several_lines_and_copies_the_line_or_the_answer() {
    let mut desk = open();
    let with_ctrl = |desk: &mut Desk, key| {
        desk.hold("left_ctrl");
        desk.tap(key);
        desk.release("left_ctrl");
        desk.shell.take_effects().pop()
    };
    assert!(matches!(with_ctrl(&mut desk, "v"), Some(Effect::Paste)));
    desk.send(Event::Paste("local a = 2 -- two\r\n\treturn a * x, a\u{1b}\n".into()));
    desk.sees("-- two↵  return a * x, a");
    assert!(matches!(with_ctrl(&mut desk, "c"), Some(Effect::Copy(text)) if text.ends_with("two\n  return a * x, a")));
    desk.tap("enter");
    assert!(matches!(with_ctrl(&mut desk, "c"), Some(Effect::Copy(text)) if text == "14\n2"));
    desk.send(Event::Paste("x".repeat(100_000)));
    desk.sees("not pasted: it is over 64 KiB");
    desk.enter(":copy");
    assert!(matches!(desk.shell.take_effects().pop(), Some(Effect::Copy(text)) if text.starts_with("> local a")));
}

#[test]
fn tables_are_laid_out_to_the_width_and_cut_short() {
    let position = Value::record([("x", 1.into()), ("y", 2.5.into())]);
    let value = Value::record([("at", position), ("no name", true.into()), ("path", Value::list(100..110))]);
    assert_eq!(pretty::lines(&value, 200).len(), 1);
    let expected = "{\n  at = { x = 1, y = 2.5 },\n  [\"no name\"] = true,\n  path = {\n    100, 101, 102, 103, 104,\n    105, 106, 107, 108, 109,\n  },\n}";
    assert_eq!(pretty::lines(&value, 30).join("\n"), expected);
    assert!(pretty::lines(&Value::list(0..100_000), 80).contains(&"  … 99940 more".into()));
}
