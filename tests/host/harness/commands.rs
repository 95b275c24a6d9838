//! `hotcart test`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use super::{command, expect};
use crate::cart::{Folder, assert_has};

const RULES: &str = "\
local rules = {}
function rules.sign(n)
  if n < 0 then
    print('negative')
    return -1
  end
  return 1
end
return rules
";

fn project(spec: &str) -> Folder {
    let main = "rules = require('rules')\nfunction _draw() gfx.rect_fill(2, 3, 4, 5, 'red') end\n";
    Folder::with(&[("scripts/pong/main.lua", main), ("scripts/pong/rules.lua", RULES), ("tests/pong/a_spec.lua", spec)])
}

#[test]
fn specs_are_found_by_game_by_folder_and_by_file() {
    let folder = project("it('one', function() harness.start() end)");
    folder.write("scripts/pong/b_spec.lua", "it('two', function() harness.start() end)");
    folder.write("tests/other/c_spec.lua", "it('three', function() harness.start('pong') end)");
    for (targets, count) in [("", 3), ("pong", 2), ("scripts/pong", 2), ("other", 1), ("tests/pong/a_spec.lua pong", 2)]
    {
        assert_has(expect(0, &folder, &format!("test {targets}")), &format!("{count} passed, 0 failed"));
    }
    assert_has(expect(0, &folder, "test --filter two --filter three"), "2 passed");
    assert_has(expect(2, &folder, "test pnog"), "did you mean \"pong\"");
}

#[test]
fn finding_no_specs_is_a_failure() {
    assert_has(expect(1, &Folder::with(&[("pong/main.lua", "")]), "test pong"), "no specs found");
    assert_has(expect(1, &project("-- none yet"), "test"), "no specs found");
    assert_has(expect(1, &project("it('one', print)"), "test --filter two"), "no specs found");
}

#[test]
fn a_golden_is_written_only_by_update_and_a_difference_is_shown() {
    let folder = project("it('looks right', function() assert(harness.start():matches('title')) end)");
    let exists = |name: &str| folder.path(&format!("tests/pong/goldens/{name}.png")).exists();
    assert_has(expect(1, &folder, "test"), "no golden picture");
    assert!(!exists("title") && exists("title.actual"));
    assert_has(expect(0, &folder, "test --update"), "wrote tests/pong/goldens/title.png");
    assert!(!expect(0, &folder, "test --update").contains("wrote"));

    let main = folder.read("scripts/pong/main.lua");
    folder.write("scripts/pong/main.lua", main.replace("4, 5", "6, 5"));
    assert_has(expect(1, &folder, "test"), "10 pixels, from 6, 3 to 7, 7");
    assert!(exists("title.actual") && exists("title.diff"));
    folder.write("scripts/pong/main.lua", main);
    expect(0, &folder, "test");
    assert!(!exists("title.actual") && !exists("title.diff"));
}

#[test]
fn coverage_names_the_missed_lines_and_writes_lcov() {
    let folder = project("it('signs', function() harness.start():eval('rules.sign(1)') end)");
    folder.write("scripts/pong/unused.lua", "print(1)\n");
    let squeeze = |text: String| text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let output = squeeze(expect(0, &folder, "test --coverage"));
    assert_has(&output, "scripts/pong/rules.lua 6/8 75.0% 4-5\n");
    assert_has(&output, "scripts/pong/unused.lua 0/1 0.0% 1\n");
    assert_has(folder.read("lcov.info"), "SF:scripts/pong/rules.lua\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\n");

    // A module that a spec requires counts, and one that stands in for the file does not.
    folder.write(
        "tests/pong/b_spec.lua",
        "it('x', function() harness.start({ files = { ['rules.lua'] = ('a=1\\n'):rep(9) } }) end)",
    );
    assert_has(squeeze(expect(0, &folder, "test --coverage")), "rules.lua 6/8");
    folder.write("tests/pong/c_spec.lua", "it('y', function() require('rules').sign(-1) end)");
    assert_has(squeeze(expect(0, &folder, "test --coverage")), "rules.lua 8/8 100.0%\n");
}

#[test]
fn junit_is_well_formed_whatever_a_case_says() {
    let folder = project(
        r#"it('a <b> & "c"', function() print("\0\255") end) it('fails', function() error("]]>\1") end) it('later')"#,
    );
    expect(1, &folder, "test --junit out/results.xml");
    let text = folder.read("out/results.xml");
    let document = roxmltree::Document::parse(&text).unwrap();
    let totals = ["tests", "failures", "skipped"].map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(totals, ["3", "1", "1"]);
    let named = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag)).unwrap();
    assert_eq!(named("testcase").attribute("name"), Some("a <b> & \"c\""));
    assert_has(named("failure").text().unwrap(), "a_spec.lua:1: ]]>");
}

#[test]
fn watch_runs_again_when_a_game_or_a_spec_is_saved() {
    struct Running(Child);
    impl Drop for Running {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).unwrap();
        }
    }
    let folder = project("it('signs', function() assert.equal(1, harness.start():eval('rules.sign(1)')) end)");
    let mut watch = command(&folder, "test pong --watch");
    let mut running = Running(watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let lines = BufReader::new(running.0.stdout.take().unwrap()).lines().map_while(Result::ok);
    let (sender, summaries) = std::sync::mpsc::channel();
    std::thread::spawn(move || lines.filter(|line| line.contains(" passed, ")).try_for_each(|line| sender.send(line)));
    let next_summary = || summaries.recv_timeout(std::time::Duration::from_secs(60)).unwrap();

    assert_has(next_summary(), "1 passed, 0 failed");
    folder.write("scripts/pong/rules.lua", RULES.replace("return 1", "return 22"));
    assert_has(next_summary(), "0 passed, 1 failed");
    folder.write("tests/pong/new_spec.lua", "it('is new', function() end)");
    assert_has(next_summary(), "1 passed, 1 failed");
}

#[test]
fn a_golden_replay_holds_the_run_and_notices_a_change() {
    let spec = "it('plays', function() local g = harness.start() g:press('up') g:eval('rules.sign(1)') g:wait(2)
                g:record('own.replay') assert(g:matches_replay('whole')) end)";
    let folder = project(spec);
    assert_has(expect(1, &folder, "test"), "hotcart test --update");
    assert_has(expect(0, &folder, "test --update"), "wrote tests/pong/whole.replay");
    expect(0, &folder, "test");
    let replay = folder.read("tests/pong/whole.replay");
    ["game \"pong\"", "1 down up", "120 picture"].iter().for_each(|part| assert_has(&replay, part));
    assert!(!replay.contains("eval"));
    expect(0, &folder, "replay own.replay --headless");

    folder.write("tests/pong/a_spec.lua", spec.replace("'up'", "'down'"));
    assert_has(expect(1, &folder, "test"), "another run");
    folder.write("tests/pong/a_spec.lua", spec);
    folder.write("scripts/pong/main.lua", folder.read("scripts/pong/main.lua").replace("red", "blue"));
    assert_has(expect(1, &folder, "test"), "second 1 (tick 60) differs from the replay in the picture");
}

#[test]
fn a_game_of_one_file_is_covered_alone_and_a_game_may_be_called_target() {
    let spec = "it('plays', function() harness.start('pong.lua'):step() end)";
    let folder =
        Folder::with(&[("target/pong.lua", "x = 1"), ("target/other.lua", "y = 1"), ("target/a_spec.lua", spec)]);
    let output = expect(0, &folder, "test --coverage");
    assert!(output.contains("pong.lua") && output.contains("1/1") && !output.contains("other.lua"), "{output}");
}

#[test]
fn a_case_may_play_ten_hours_of_game_time_and_no_more() {
    let folder = project(
        "it('six', function() harness.start():wait_for('timer.now() > 6 * 3600', 1e6) end)
         it('eleven', function() harness.start():wait(11 * 3600) end)",
    );
    let output = expect(1, &folder, "test --filter eleven");
    assert_has(output, "playing 10 hours of game time");
    expect(0, &folder, "test --filter six");
}

#[test]
fn a_game_that_cannot_be_stopped_ends_test_and_check_and_leaves_its_replay() {
    let stuck = "function _update() if timer.tick() == 3 then (('a'):rep(200)):find(('a*'):rep(60) .. 'b') end end";
    let spec = "it('plays', function() harness.start({ budget = 1 }):step(9) end)";
    for (arguments, replay) in
        [("test pong", "failures/stuck.replay"), ("check pong --runs 1 --budget 1", "failures/pong-stuck.replay")]
    {
        let folder = Folder::with(&[("pong/main.lua", stuck), ("pong/a_spec.lua", spec)]);
        assert_has(expect(1, &folder, arguments), "pong (seed 0) is still running 5 s after its budget, at tick 3");
        assert_eq!(folder.read(replay).parse::<hotcart::session::replay::Replay>().unwrap().ticks, 3);
    }
}
