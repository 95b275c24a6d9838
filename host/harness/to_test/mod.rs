//! Turns a replay into a spec that a person can read.
//!
//! Each line is performed on a [`Harness`] as it is written, so the spec does what was seen here.

mod opening;
mod simplify;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::monkey::{Kind, Problem};
use super::{Error, Harness, Options, Result, looks, write_file};
use crate::cart::{Cart, Edit};
use crate::machine::TICK_RATE;
use crate::machine::input::{Axis, Button, Control, Event, Player};
use crate::machine::value::Value;
use crate::session::Config;
use crate::session::replay::{Action, Replay, Stop};
use opening::{literal, opening, options_of};

/// How many pieces of the final text the spec checks. The picture checks the rest.
const MOST_TEXTS: usize = 12;

/// Writes a spec that plays `replay` and then checks the final text and picture, and that picture as its golden.
///
/// If the run ends in an error, so does the spec, and the error is returned inside `Ok`. If the game no longer does what
/// was recorded, nothing is written. `config` gives what a replay does not hold, such as the budget.
pub fn to_test(replay: &Replay, spec: &Path, config: &Config) -> std::result::Result<Option<Error>, String> {
    let cart = replay.cart()?;
    let recorded_picture = match simplify::ending(&cart, replay, config) {
        Err(difference @ Stop::Differs { .. }) => return Err(format!("{difference}, so no spec was written")),
        ending => ending.ok().map(|(picture, _)| picture),
    };
    let replay = &simplify::simplify(&cart, replay, config);
    let options = Options { budget: config.budget, on_stuck: config.on_stuck.clone(), ..options_of(replay) };
    let mut writer = Writer::new(&cart, &options, false);
    let ended = writer.play(replay).and_then(|()| {
        let picture = writer.game.screen().inspect_err(|_| writer.lines.push("g:draw()".into()))?;
        if recorded_picture.is_some_and(|recorded| picture.pixels() != recorded) {
            let causes = "a file was added during it, or _draw changes the game";
            return Err(format!("a spec would not end as the run did, so none was written; perhaps {causes}").into());
        }
        let mut texts: Vec<String> = Vec::new();
        for label in writer.game.labels()? {
            if !label.text.trim().is_empty() && !texts.contains(&label.text) {
                texts.push(label.text.clone());
            }
        }
        // Dialogs and scores are drawn last.
        let texts = texts.iter().skip(texts.len().saturating_sub(MOST_TEXTS));
        writer.lines.extend(texts.map(|text| format!("assert.is_true(g:sees({}))", quote(text))));
        writer.lines.push(format!("assert(g:matches({}))", quote(&name_of(spec))));
        writer.game.screenshot(&golden_of(spec))
    });
    let error = match ended {
        Err(Error::Test(problem)) => return Err(problem),
        ended => ended.err(),
    };
    let folder = spec.parent().unwrap_or(Path::new(""));
    write_file(spec, writer.finish(replay, &options, folder, "plays as it was recorded").as_bytes())?;
    Ok(error)
}

/// The picture that [`to_test`] writes for `spec`.
pub fn golden_of(spec: &Path) -> PathBuf {
    spec.with_file_name("goldens").join(format!("{}.png", name_of(spec)))
}

fn name_of(spec: &Path) -> String {
    spec.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches("_spec").into()
}

/// The source of a spec, to be put in `folder`, that fails for as long as the game has this problem.
pub(super) fn for_problem(
    cart: &Cart,
    replay: &Replay,
    problem: &Problem,
    (budget, folder): (Duration, &Path),
    draws_each_tick: bool,
) -> String {
    let options = Options { budget, ..options_of(replay) };
    let mut writer = Writer::new(cart, &options, draws_each_tick);
    // The last step is meant to fail.
    let _ = writer.play(replay);
    if problem.in_draw && writer.lines.last().is_none_or(|line| line != "g:draw()") {
        writer.lines.push("g:draw()".into());
    }
    let what = if problem.kind == Kind::Overrun { "overruns its budget" } else { &problem.message };
    writer.finish(replay, &options, folder, &format!("no longer fails: {what}"))
}

fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

/// `"left"` or `"left", 2`.
fn arguments(first: String, player: Player) -> String {
    if player == Player::ONE { first } else { format!("{first}, {}", player.number()) }
}

struct Writer {
    game: Harness,
    lines: Vec<String>,
    /// The last tick that the lines have played.
    tick: u64,
    draws_each_tick: bool,
}

impl Writer {
    fn new(cart: &Cart, options: &Options, draws_each_tick: bool) -> Writer {
        Writer { game: Harness::load(cart.clone(), options), lines: Vec::new(), tick: 0, draws_each_tick }
    }

    fn finish(&self, replay: &Replay, options: &Options, folder: &Path, title: &str) -> String {
        let start = opening(self.game.session().cart(), replay, options, folder);
        let body: String = self.lines.iter().map(|line| format!("    {line}\n")).collect();
        let (game, title) = (quote(&self.game.session().manifest().title), quote(title));
        let binding = if body.is_empty() { "" } else { "local g = " };
        // A save is written as a game would write it.
        let null = if start.contains("data.null") { "local data = { null = harness.null }\n\n" } else { "" };
        format!(
            "{null}describe({game}, function()\n  it({title}, function()\n    {binding}{start}\n{body}  end)\nend)\n"
        )
    }

    fn play(&mut self, replay: &Replay) -> Result {
        self.game.standing_fault()?;
        let is_input = |action: &Action| matches!(action, Action::Input(_));
        let groups = replay.entries.chunk_by(|a, b| a.tick == b.tick && is_input(&a.action) && is_input(&b.action));
        let mends = |action: &Action| matches!(action, Action::Reload(_) | Action::CatchUp);
        let is_mended_at = |tick| replay.entries.iter().any(|entry| entry.tick == tick && mends(&entry.action));
        for group in groups {
            let tick = group[0].tick;
            let played = match &group[0].action {
                Action::Input(_) => {
                    let events = group.iter().filter_map(|entry| match &entry.action {
                        Action::Input(event) => Some(event.clone()),
                        _ => None,
                    });
                    self.advance_to(tick - 1).and_then(|()| self.input(&events.collect::<Vec<_>>()))
                }
                Action::Eval { .. } | Action::Reload(_) | Action::CatchUp => self.advance_to(tick),
                Action::Check { .. } | Action::Picture(_) | Action::Draw | Action::Invariant => continue,
            };
            match (played, self.lines.last_mut()) {
                // The player met this error too, and mended it.
                (Err(Error::Game(_)), Some(line)) if self.game.tick() == tick && is_mended_at(tick) => {
                    *line = format!("assert.has_error(function() {line} end)");
                }
                (played, _) => played?,
            }
            match &group[0].action {
                Action::Eval { code, module } => self.eval(code, module.as_deref()),
                Action::Reload(edits) => self.reload(edits)?,
                // After an error the spec's game has caught up by itself, as the player's did.
                Action::CatchUp if !self.game.run.can_undo_catch_up() => {
                    self.lines.push("g:catch_up()".into());
                    self.game.catch_up()?;
                }
                _ => {}
            }
        }
        self.advance_to(replay.ticks)
    }

    fn advance_to(&mut self, tick: u64) -> Result {
        let ticks = tick.saturating_sub(self.tick);
        self.tick += ticks;
        let line = match ticks {
            0 => return Ok(()),
            _ if self.draws_each_tick => format!("for _ = 1, {ticks} do g:draw() g:step() end"),
            1 => "g:step()".into(),
            // Twentieths of a second are exact in decimals.
            _ if ticks.is_multiple_of(3) => format!("g:wait({})", ticks as f64 / TICK_RATE as f64),
            _ => format!("g:step({ticks})"),
        };
        self.lines.push(line);
        self.game.step(ticks)
    }

    /// Writes the next tick's events. If they end with a tap, that plays the tick.
    fn input(&mut self, events: &[Event]) -> Result {
        let (earlier, tap) = match events {
            [earlier @ .., Event::Down(control, player), last] if *last == Event::Up(control.clone(), *player) => {
                (earlier, Some((control, *player)))
            }
            _ => (events, None),
        };
        let is_click = tap.is_some_and(|(control, _)| *control == Control::Button(Button::MOUSE_LEFT));
        let (earlier, click) = match earlier {
            [earlier @ .., Event::Mouse(x, y)] if is_click => (earlier, Some((*x, *y))),
            _ => (earlier, None),
        };
        earlier.iter().try_for_each(|event| self.event(event))?;
        let Some((control, player)) = tap else { return Ok(()) };
        self.tick += 1;
        if self.draws_each_tick {
            self.lines.push("g:draw()".into());
        }
        let Some((x, y)) = click else {
            self.lines.push(format!("g:press({})", arguments(quote(&control.to_string()), player)));
            return self.game.press(&control.to_string(), Some(player));
        };
        let labels = self.game.labels().unwrap_or_default();
        let leads_here = |text: &&String| looks::find_label(labels, text).map(looks::centre) == Some((x, y));
        let label = labels.iter().rev().map(|label| &label.text).find(leads_here);
        self.lines.push(label.map_or(format!("g:click({x}, {y})"), |text| format!("g:click({})", quote(text))));
        self.game.click(x, y)
    }

    fn event(&mut self, event: &Event) -> Result {
        let named = |control: &Control, player| arguments(quote(&control.to_string()), player);
        self.lines.push(match event {
            Event::Down(control, player) => format!("g:hold({})", named(control, *player)),
            Event::Up(control, player) => format!("g:release({})", named(control, *player)),
            Event::Mouse(x, y) => format!("g:move({x}, {y})"),
            Event::Text(text) => format!("g:type({})", quote(text)),
            Event::Axis(axis, value, player) if axis.quantise(f64::from(*value) / f64::from(Axis::FULL)) == *value => {
                let position = f64::from(*value) / f64::from(Axis::FULL);
                format!("g:axis({})", arguments(format!("{}, {position}", quote(axis.name())), *player))
            }
            _ => format!("g:send({})", quote(&event.to_string())),
        });
        match event {
            Event::Down(control, player) => self.game.hold(&control.to_string(), Some(*player))?,
            Event::Up(control, player) => self.game.release(&control.to_string(), Some(*player))?,
            _ => self.game.send(event.clone()),
        }
        Ok(())
    }

    fn eval(&mut self, code: &str, module: Option<&str>) {
        let arguments = [code].into_iter().chain(module).map(quote).collect::<Vec<_>>().join(", ");
        self.lines.push(match self.game.eval_in(code, module) {
            Ok(_) => format!("g:eval({arguments})"),
            Err(_) => format!("pcall(g.eval, g, {arguments})"),
        });
    }

    fn reload(&mut self, edits: &[Edit]) -> Result {
        let mut files = Vec::new();
        // A folder's list follows from its files.
        for Edit { path, bytes } in edits.iter().filter(|edit| !edit.path.ends_with('/')) {
            let deleted = || format!("{path} was deleted during the run, which a spec cannot do");
            files.push((path, bytes.as_ref().ok_or_else(deleted)?));
        }
        let call = match files[..] {
            [] => return Ok(()),
            [(path, bytes)] => {
                match changed_stretch(&self.game.session().cart().pinned(path).unwrap_or_default(), bytes) {
                    Some((old, new)) => format!("g:edit({}, {}, {})", quote(path), quote(old), quote(new)),
                    None => format!("g:write({}, {})", quote(path), literal(bytes)),
                }
            }
            _ => {
                let fields = files.iter().map(|(path, bytes)| format!("[{}] = {}", quote(path), literal(bytes)));
                format!("g:write({{ {} }})", fields.collect::<Vec<_>>().join(", "))
            }
        };
        self.lines.push(format!("assert({call})"));
        self.game.write_all(files).map(drop)
    }
}

/// The few lines that differ between two texts, if replacing the first occurrence of the old ones makes the change.
fn changed_stretch<'a>(before: &'a [u8], after: &'a [u8]) -> Option<(&'a str, &'a str)> {
    const LONGEST: usize = 200;
    let (before, after) = (str::from_utf8(before).ok()?, str::from_utf8(after).ok()?);
    let common = |pairs: &mut dyn Iterator<Item = (&str, &str)>| -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
    };
    let head = common(&mut before.split_inclusive('\n').zip(after.split_inclusive('\n')));
    let (old, new) = (&before[head..], &after[head..]);
    let tail = common(&mut old.split_inclusive('\n').rev().zip(new.split_inclusive('\n').rev()));
    let (old, new) = (old[..old.len() - tail].trim(), new[..new.len() - tail].trim());
    let is_exact = !old.is_empty() && !before.contains(['\r', '\u{feff}']) && before.replacen(old, new, 1) == after;
    (is_exact && old.len().max(new.len()) <= LONGEST).then_some((old, new))
}
