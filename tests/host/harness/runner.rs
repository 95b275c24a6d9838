//! What the runner makes of spec files, with several threads.

use std::time::Duration;

use hotcart::harness::spec::{self, Outcome, Progress, Selection, Settings, SpecFile, Verdict};

use crate::cart::{Folder, assert_has};

fn run_in(folder: &Folder, file: &str, settings: Settings) -> Vec<Outcome> {
    let (mut outcomes, mut finishes) = (Vec::new(), 0);
    spec::run(&[SpecFile::new(&folder.path(file))], &Settings { threads: 4, ..settings }, |progress| match progress {
        Progress::Ran(_, outcome) => outcomes.push(outcome),
        Progress::Finished(_) => finishes += 1,
    });
    assert_eq!(finishes, 1);
    outcomes
}

fn run(source: &str) -> Vec<Outcome> {
    run_in(&Folder::with(&[("a_spec.lua", source)]), "a_spec.lua", Settings::default())
}

/// A letter for each case: passed, failed or skipped.
fn letters(outcomes: &[Outcome]) -> String {
    let letter = |outcome: &Outcome| match outcome.verdict {
        Verdict::Passed => 'p',
        Verdict::Failed(_) => 'F',
        Verdict::Pending => 's',
    };
    outcomes.iter().map(letter).collect()
}

#[track_caller]
fn failure(outcome: &Outcome) -> String {
    match &outcome.verdict {
        Verdict::Failed(failure) => failure.to_string(),
        other => panic!("{} was {other:?}", outcome.case.name),
    }
}

#[test]
fn a_failure_shows_its_line_the_values_the_seed_and_the_tick() {
    let outcomes = run(r#"describe("A game", function()
        it("scores", function()
          local g = harness.start({ seed = 42, files = { ["main.lua"] = "score = 3 print('hello')" } })
          g:step(17)
          assert.equal(10, g:eval("score"))
        end)
    end)"#);
    assert_eq!((outcomes[0].case.name.as_str(), outcomes[0].case.line), ("A game scores", 2));
    for part in ["a_spec.lua:5: assert.equal", "expected: 10", "actual: 3", "seed 42, tick 17", "it printed: hello"] {
        assert_has(failure(&outcomes[0]), part);
    }
}

#[test]
fn hooks_and_blocks_that_fail_are_failures() {
    let outcomes = run(r#"
        describe("setup", function() setup(function() error("one") end) it("a", print) it("b", print) end)
        describe("before", function() before_each(function() error("two") end) it("c", print) end)
        describe("after", function() after_each(function() error("three") end) it("d", print) end)
        describe("teardown", function() teardown(function() error("four") end) it("e", print) end)
        describe("body", function() error("five") end)
        it("unwritten")
        pending("put off", error)
        it("put off part-way", function() pending("later") error("not reached") end)
        it("exits", os.exit)
        describe("unwritten", function() setup(error) it("f") end)
        describe("put off", function() after_each(error) it("g", function() pending("later") end) end)
        it("has a message for a count", function() local s = spy.new() s() assert.spy(s).was_not.called("why") end)
    "#);
    assert_eq!(letters(&outcomes), "FFFFpFFsssFFFF");
    for (position, message) in
        [(1, "one\nin setup"), (2, "two"), (3, "three"), (5, "four"), (6, "five"), (10, "os.exit")]
    {
        assert_has(failure(&outcomes[position]), message);
    }
    assert_has(failure(&run("it('x', function(")[0]), "a_spec.lua:1:");
}

#[test]
fn an_endless_spec_is_stopped_and_the_next_case_runs() {
    let source = r#"
        it("loops", function() while true do end end)
        it("hides", function() while true do pcall(function() while true do end end) end end)
        it("hides deeper", function()
          while true do coroutine.resume(coroutine.create(function() while true do end end)) end
        end)
        it("plays", function() harness.start({ files = { ["main.lua"] = "" } }):step(math.maxinteger) end)
        it("is fine", function() end)
    "#;
    let settings = Settings { timeout: Some(Duration::from_millis(500)), ..Settings::default() };
    let outcomes = run_in(&Folder::with(&[("a_spec.lua", source)]), "a_spec.lua", settings);
    assert_eq!(letters(&outcomes), "FFFFp");
    outcomes[..4].iter().for_each(|outcome| assert_has(failure(outcome), "stopped after running for 0.5 s"));
    assert_has(failure(&outcomes[0]), "a_spec.lua:2");
}

#[test]
fn cases_see_what_earlier_ones_left_however_they_share_it() {
    let game = "local g = harness.start({ files = { ['main.lua'] = '' } })";
    for (prelude, count) in [
        ("local n = 0", "n = n + 1 return n"),
        ("", "N = (N or 0) + 1 return N"),
        ("local log = { {} }", "table.insert(log[1], true) return #log[1]"),
        ("local n = 0 before_each(function() n = n + 1 end)", "return n"),
        ("local s = spy.new(print)", "s() return #s.calls"),
        ("local resume = coroutine.wrap(function() for n = 1, 9 do coroutine.yield(n) end end)", "return resume()"),
        (game, "g:step() return g:tick()"),
    ] {
        // The last case would pass if it ran alone, and must fail as it does in order.
        let outcomes = run(&format!(
            "{prelude} local function count() {count} end
             for n = 1, 5 do it('counts', function() assert.equal(n, count()) end) end
             it('expects to be first', function() assert.equal(1, count()) end)"
        ));
        assert_eq!(letters(&outcomes), "pppppF", "with {prelude:?} and {count:?}");
    }
}

#[test]
fn files_run_at_the_same_time() {
    // Each waits for the other's file, so neither would end if they ran in turn.
    let folder = Folder::with(&[]);
    for (own, other) in [("a", "b"), ("b", "a")] {
        let (mine, theirs) = (folder.path(own), folder.path(other));
        let source =
            format!("it('meets', function() io.open({mine:?}, 'w'):close() repeat until io.open({theirs:?}) end)");
        folder.write(&format!("{own}_spec.lua"), source);
    }
    let files = ["a_spec.lua", "b_spec.lua"].map(|file| SpecFile::new(&folder.path(file)));
    let mut outcomes = Vec::new();
    spec::run(&files, &Settings { threads: 2, ..Settings::default() }, |progress| {
        if let Progress::Ran(_, outcome) = progress {
            outcomes.push(outcome);
        }
    });
    assert_eq!(letters(&outcomes), "pp");
}

#[test]
fn what_a_spec_does_to_files_happens_once_and_in_order() {
    for hook in ["", "setup(function() note('s') end)"] {
        let folder = Folder::with(&[]);
        let source = format!(
            "local function note(text) local f = io.open({:?}, 'a') f:write(text) f:close() end {hook}
             for n = 1, 6 do it('writes', function() note(n) end) end",
            folder.path("log")
        );
        folder.write("a_spec.lua", source);
        assert_eq!(letters(&run_in(&folder, "a_spec.lua", Settings::default())), "pppppp");
        assert_eq!(folder.read("log"), if hook.is_empty() { "123456" } else { "s123456" });
    }
}

#[test]
fn a_filter_leaves_out_other_cases_and_their_setup() {
    let source = "describe('Bats', function() it('fly', print) end)
                  describe('Cats', function() setup(error) teardown(error) it('purr', error) end)";
    let settings = Settings { selection: Selection::Containing(vec!["bats f".into()]), ..Settings::default() };
    assert_eq!(letters(&run_in(&Folder::with(&[("a_spec.lua", source)]), "a_spec.lua", settings)), "p");
}

#[test]
fn a_spec_requires_from_its_folder_and_then_from_its_game() {
    let spec = "it('finds them', function()
        assert.same({ 'beside', 'game', 'own' }, { require('both'), require('rules.deep'), harness.start():eval('name') })
        assert.error_matches(function() require('rules.deap') end, 'did you mean')
    end)";
    let folder = Folder::with(&[
        ("scripts/pong/main.lua", "name = 'own'"),
        ("scripts/pong/both.lua", "return 'game'"),
        ("scripts/pong/rules/deep.lua", "return 'game'"),
        ("tests/pong/both.lua", "return 'beside'"),
        ("tests/pong/a_spec.lua", &format!("\u{feff}{}", spec.replace('\n', "\r\n"))),
    ]);
    assert_eq!(run_in(&folder, "tests/pong/a_spec.lua", Settings::default())[0].verdict, Verdict::Passed);
}

#[test]
fn a_game_in_memory_has_the_library_of_the_specs_project() {
    let spec = "it('finds it', function()
        local g = harness.start({ files = { ['main.lua'] = 'word = require(\"lib.mine\")' } })
        assert.same({ 'mine', 'mine' }, { g:eval('word'), (require('lib.mine')) })
    end)";
    let folder = Folder::with(&[("scripts/lib/mine.lua", "return 'mine'"), ("tests/lib/a_spec.lua", spec)]);
    assert_eq!(run_in(&folder, "tests/lib/a_spec.lua", Settings::default())[0].verdict, Verdict::Passed);
}
