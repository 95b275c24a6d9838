//! Where a game's time goes: by function, by line and by host call.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::Script;
use super::vm::{Place, Samples};
use crate::platform::Clock;

/// What stands for time in which none of the game's code was running, as in a tween.
const HOST: &str = "(hotcart)";

/// Samples of a game's stack, added up.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    samples: Samples,
    /// By file and first line.
    function_names: BTreeMap<(String, u32), String>,
}

/// One function, line or host call of a [`Profile`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    pub name: String,
    pub time: Duration,
}

impl Script {
    pub(crate) fn start_profile(&mut self, clock: Arc<dyn Clock>) {
        self.vm.start_sampling(clock);
    }

    pub(crate) fn finish_profile(&mut self) -> Profile {
        let (samples, mut function_names) = (self.vm.stop_sampling(), BTreeMap::new());
        for Place { file, function_line, .. } in samples.times.keys().flat_map(|(places, _)| places) {
            let text = self.game.sources.get(file).map_or("", |source| &source.text);
            function_names.entry((file.clone(), *function_line)).or_insert_with(|| function_name(text, *function_line));
        }
        Profile { samples, function_names }
    }
}

/// What the function that starts on `line` of `source` is called there. Lua knows only what its caller called it.
pub(super) fn function_name(source: &str, line: u32) -> String {
    let Some(index) = line.checked_sub(1) else { return "file".into() };
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let is_in_name = |letter: char| is_in_word(letter) || ".:".contains(letter);
    let text = source.lines().nth(index as usize).unwrap_or_default();
    let sides = text.match_indices("function").map(|(at, word)| (&text[..at], &text[at + word.len()..]));
    let mut sides = sides.filter(|(before, after)| !before.ends_with(is_in_word) && !after.starts_with(is_in_word));
    let name = sides.next().and_then(|(before, after)| {
        let declared = after.trim_start().split(|letter| !is_in_name(letter)).next().filter(|name| !name.is_empty());
        declared.or_else(|| before.trim_end().strip_suffix('=')?.trim_end().rsplit(|letter| !is_in_name(letter)).next())
    });
    name.filter(|name| !name.is_empty()).unwrap_or("function").into()
}

impl Profile {
    pub fn add(&mut self, other: &Profile) {
        for (stack, time) in &other.samples.times {
            *self.samples.times.entry(stack.clone()).or_default() += *time;
        }
        for (name, count) in &other.samples.calls {
            *self.samples.calls.entry(name).or_default() += count;
        }
        self.function_names.extend(other.function_names.clone());
    }

    pub fn total(&self) -> Duration {
        self.samples.times.values().sum()
    }

    /// Each function with all that it calls, the slowest first.
    pub fn functions(&self) -> Vec<Cost> {
        self.costs(|places, _| places.iter().map(|place| self.function_label(place)).collect())
    }

    /// Each line with the host calls that it makes, the slowest first.
    pub fn lines(&self) -> Vec<Cost> {
        self.costs(|places, _| [places.last().map_or(HOST.into(), line_label)].into())
    }

    /// Each host function that was called, the slowest first, and how often it was.
    pub fn host_calls(&self) -> Vec<(Cost, u64)> {
        let mut calls: BTreeMap<&str, u64> = self.samples.calls.iter().map(|(name, count)| (*name, *count)).collect();
        let timed = self.costs(|_, binding| binding.map(String::from).into_iter().collect());
        let counted = |cost: Cost| calls.remove(&*cost.name).map(|count| (cost, count));
        let mut rows: Vec<_> = timed.into_iter().filter_map(counted).collect();
        rows.extend(calls.into_iter().map(|(name, count)| (Cost { name: name.into(), time: Duration::ZERO }, count)));
        rows
    }

    fn costs(&self, names_of: impl Fn(&[Place], Option<&str>) -> BTreeSet<String>) -> Vec<Cost> {
        let mut times = BTreeMap::<String, Duration>::new();
        for ((places, binding), time) in &self.samples.times {
            names_of(places, *binding).into_iter().for_each(|name| *times.entry(name).or_default() += *time);
        }
        let mut costs: Vec<Cost> = times.into_iter().map(|(name, time)| Cost { name, time }).collect();
        costs.sort_by_key(|cost| std::cmp::Reverse(cost.time));
        costs
    }

    fn function_label(&self, place: &Place) -> String {
        let name = self.function_names.get(&(place.file.clone(), place.function_line)).map_or("", String::as_str);
        format!("{name}  {}:{}", place.file, place.function_line.max(1))
    }

    /// A file for speedscope. Each stack has the functions, then the innermost one's line, then any host call.
    pub fn to_speedscope(&self, name: &str) -> String {
        let (mut frames, mut numbers) = (Vec::new(), BTreeMap::new());
        let mut number_of = |name: String, place: Option<(&str, u32)>| {
            *numbers.entry(name.clone()).or_insert_with(|| {
                frames.push(
                    place.map_or(json!({ "name": name }), |it| json!({ "name": name, "file": it.0, "line": it.1 })),
                );
                frames.len() - 1
            })
        };
        let call_label = |name: &str| format!("{name} ({} calls)", self.samples.calls.get(name).unwrap_or(&0));
        let (mut stacks, mut weights) = (Vec::new(), Vec::new());
        for ((places, binding), time) in &self.samples.times {
            let function =
                |place: &Place| number_of(self.function_label(place), Some((&place.file, place.function_line)));
            let mut stack: Vec<usize> = places.iter().map(function).collect();
            stack.push(match places.last() {
                Some(place) => number_of(line_label(place), Some((&place.file, place.line))),
                None => number_of(HOST.into(), None),
            });
            stack.extend(binding.map(|name| number_of(call_label(name), None)));
            stacks.push(stack);
            weights.push(time.as_nanos() as u64);
        }
        let profile = json!({
            "type": "sampled", "name": name, "unit": "nanoseconds", "startValue": 0,
            "endValue": weights.iter().sum::<u64>(), "samples": stacks, "weights": weights,
        });
        let calls: BTreeMap<_, _> = self.samples.calls.iter().collect();
        let file = json!({
            "$schema": "https://www.speedscope.app/file-format-schema.json", "exporter": "hotcart", "name": name,
            "shared": { "frames": frames }, "profiles": [profile], "hostCalls": calls,
        });
        file.to_string()
    }
}

fn line_label(place: &Place) -> String {
    format!("{}:{}", place.file, place.line)
}
