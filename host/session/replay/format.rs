//! The text of a replay, which docs/replays.md describes.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::{Action, Entry, Files, Replay};
use crate::cart::{Edit, save};
use crate::machine::suggest;
use crate::machine::value::Value;
use crate::session::StartTime;

const SIGNATURE: &str = "hotcart replay";
const LATEST_VERSION: u64 = 2;
/// About 2.3 years, which keeps a damaged count from playing for ever.
const MOST_TICKS: u64 = u32::MAX as u64;

type Content = Option<Arc<[u8]>>;

fn quote(text: &str) -> serde_json::Value {
    text.into()
}

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // A run that needs nothing of version 2 stays readable by every release.
        let is_version_2 = self.live || self.entries.iter().any(|entry| entry.action == Action::CatchUp);
        writeln!(out, "{SIGNATURE} {}\ngame {}", if is_version_2 { 2 } else { 1 }, quote(&self.game))?;
        for folder in &self.mods {
            writeln!(out, "mod {}", quote(&folder.to_string_lossy()))?;
        }
        if self.live {
            writeln!(out, "live")?;
        }
        writeln!(out, "seed {}", self.seed)?;
        for (key, value) in &self.options {
            writeln!(out, "set {} {}", quote(key), quote(value))?;
        }
        writeln!(out, "start {} {}", self.start_time.unix_seconds, self.start_time.utc_offset_seconds)?;
        writeln!(out, "save {}", save::encode(&self.save))?;
        let (mut lines, mut files) = (String::new(), self.files.clone());
        self.files.iter().for_each(|(path, content)| write_file(&mut lines, path, &None, content));
        self.entries.iter().for_each(|entry| write_entry(&mut lines, entry, &mut files));
        writeln!(out, "{lines}end {}", self.ticks)
    }
}

/// Appends an entry's lines. `files` has what each edited file holds so far, and is kept up to date.
pub fn write_entry(out: &mut String, Entry { tick, action }: &Entry, files: &mut Files) {
    _ = match action {
        Action::Input(event) => writeln!(out, "{tick} {event}"),
        Action::Eval { code, module: None } => writeln!(out, "{tick} eval {}", quote(code)),
        Action::Eval { code, module: Some(module) } => writeln!(out, "{tick} eval {} {}", quote(code), quote(module)),
        Action::Check { random, sounds } => writeln!(out, "{tick} check {random:08x} {sounds:08x}"),
        Action::Picture(checksum) => writeln!(out, "{tick} picture {checksum:08x}"),
        Action::Draw => writeln!(out, "{tick} draw"),
        Action::Invariant => writeln!(out, "{tick} invariant"),
        Action::CatchUp => writeln!(out, "{tick} catch_up"),
        Action::Reload(_) => writeln!(out, "{tick} reload"),
    };
    if let Action::Reload(edits) = action {
        for Edit { path, bytes } in edits {
            write_file(out, path, &files.insert(path.clone(), bytes.clone()).flatten(), bytes);
        }
    }
}

fn text_lines(content: &Content) -> Option<Vec<&str>> {
    Some(std::str::from_utf8(content.as_deref()?).ok()?.split_inclusive('\n').collect())
}

/// Text is written as the one stretch of lines that differs from `before`.
fn write_file(out: &mut String, path: &str, before: &Content, content: &Content) {
    let path = quote(path);
    _ = match (content, text_lines(content)) {
        (None, _) => writeln!(out, "file {path} missing"),
        (Some(bytes), None) => writeln!(out, "file {path} base64 {}", BASE64.encode(bytes)),
        (_, Some(new)) => {
            let old = text_lines(before).unwrap_or_default();
            let first = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
            let last =
                old[first..].iter().rev().zip(new[first..].iter().rev()).take_while(|(old, new)| old == new).count();
            _ = writeln!(out, "file {path} lines {} {}", first + 1, old.len() - first - last);
            new[first..new.len() - last].iter().try_for_each(|line| writeln!(out, "+ {}", quote(line)))
        }
    };
}

/// Reads the lines of [`write_entry`], and keeps `files` up to date in the same way.
pub fn read_entries(text: &str, files: &mut Files) -> Result<Vec<Entry>, String> {
    let mut reader = Reader::new(text, std::mem::take(files));
    while let Some(line) = reader.next_line() {
        reader.line(line)?;
    }
    *files = reader.files;
    Ok(reader.replay.entries)
}

impl FromStr for Replay {
    type Err = String;

    fn from_str(text: &str) -> Result<Replay, String> {
        let mut reader = Reader::new(text.trim_start_matches('\u{feff}'), Files::new());
        let version = reader.next_line().and_then(|line| line.strip_prefix(SIGNATURE)?.trim().parse::<u64>().ok());
        match version {
            Some(1..=LATEST_VERSION) => {}
            None | Some(0) => {
                return Err(format!("this is not a replay: it does not start with \"{SIGNATURE}\" and a version"));
            }
            Some(later) => return Err(format!("this replay has format version {later}, which needs a later hotcart")),
        }
        while let Some(line) = reader.next_line() {
            let outcome = if reader.ended { Err("this comes after the end".into()) } else { reader.line(line) };
            outcome.map_err(|problem| format!("line {}: {problem}", reader.line_number))?;
        }
        match ["game", "seed", "start", "save"].into_iter().find(|word| !reader.seen.contains(word)) {
            _ if !reader.ended => Err("the replay has been cut short: it has no \"end\" line".into()),
            Some(word) => Err(format!("the replay has no \"{word}\" line")),
            None => Ok(reader.replay),
        }
    }
}

struct Reader<'a> {
    lines: std::iter::Peekable<std::str::Lines<'a>>,
    line_number: usize,
    replay: Replay,
    /// What each edited file holds so far.
    files: Files,
    seen: Vec<&'a str>,
    ended: bool,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, files: Files) -> Reader<'a> {
        let replay = Replay {
            game: String::new(),
            mods: Vec::new(),
            live: false,
            seed: 0,
            options: Default::default(),
            start_time: StartTime::default(),
            save: Value::EMPTY,
            files: Files::new(),
            entries: Vec::new(),
            ticks: 0,
        };
        Reader { lines: text.lines().peekable(), line_number: 0, replay, files, seen: Vec::new(), ended: false }
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Option<&'a str> {
        let mut lines = self.lines.by_ref().inspect(|_| self.line_number += 1).map(str::trim);
        lines.find(|line| !line.is_empty() && !line.starts_with('#'))
    }

    fn line(&mut self, line: &'a str) -> Result<(), String> {
        const WORDS: [&str; 9] = ["game", "mod", "live", "seed", "set", "start", "save", "file", "end"];
        let mut rest = Fields(line);
        let word = rest.word();
        match word {
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => return self.entry(Fields(line)),
            "game" => self.replay.game = rest.text()?,
            "mod" => self.replay.mods.push(rest.text()?.into()),
            "live" => self.replay.live = true,
            "seed" => self.replay.seed = rest.number()?,
            "set" => _ = self.replay.options.insert(rest.text()?, rest.text()?),
            "start" => {
                self.replay.start_time = StartTime { unix_seconds: rest.number()?, utc_offset_seconds: rest.number()? }
            }
            "save" => self.replay.save = save::decode(std::mem::take(&mut rest.0).trim())?,
            "file" => self.file(&mut rest)?,
            "end" => (self.replay.ticks, self.ended) = (self.tick(&mut rest)?, true),
            _ => return Err(format!("unknown word \"{word:.40}\"{}", suggest::hint(word, WORDS))),
        }
        self.seen.push(word);
        rest.finish()
    }

    fn tick(&self, rest: &mut Fields) -> Result<u64, String> {
        let (tick, latest) = (rest.number()?, self.replay.entries.last().map_or(0, |entry| entry.tick));
        match tick {
            _ if tick < latest => Err(format!("tick {tick} comes after tick {latest}")),
            _ if tick > MOST_TICKS => Err(format!("tick {tick} is past the limit of {MOST_TICKS}")),
            _ => Ok(tick),
        }
    }

    fn entry(&mut self, mut rest: Fields) -> Result<(), String> {
        let tick = self.tick(&mut rest)?;
        let whole = rest.0;
        let action = match rest.word() {
            "eval" => {
                Action::Eval { code: rest.text()?, module: (!rest.0.is_empty()).then(|| rest.text()).transpose()? }
            }
            "reload" => Action::Reload(Vec::new()),
            "check" => Action::Check { random: rest.checksum()?, sounds: rest.checksum()? },
            "picture" => Action::Picture(rest.checksum()?),
            "catch_up" => Action::CatchUp,
            "draw" => Action::Draw,
            "invariant" => Action::Invariant,
            _ => {
                let is_late = |last: &Entry| last.tick == tick && !matches!(last.action, Action::Input(_));
                if tick == 0 || self.replay.entries.last().is_some_and(is_late) {
                    return Err(format!("this input comes too late for tick {tick}"));
                }
                rest.0 = "";
                Action::Input(whole.parse()?)
            }
        };
        self.replay.entries.push(Entry { tick, action });
        rest.finish()
    }

    /// A file at the start, or one of the reload above it.
    fn file(&mut self, rest: &mut Fields) -> Result<(), String> {
        let path = rest.text()?;
        let bytes: Content = match rest.word() {
            "missing" => None,
            "base64" => Some(BASE64.decode(rest.word()).map_err(|_| "the base64 is damaged")?.into()),
            "lines" => {
                let (first, removed) = (rest.number::<usize>()?.wrapping_sub(1), rest.number::<usize>()?);
                let old = self.files.get(&path).and_then(text_lines).unwrap_or_default();
                let kept = old.split_at_checked(first).and_then(|(head, tail)| Some((head, tail.get(removed..)?)));
                let (head, tail) = kept.ok_or_else(|| format!("{path} does not have those lines"))?;
                let mut text = head.concat();
                while let Some(line) = self.lines.next_if(|line| line.starts_with('+')) {
                    self.line_number += 1;
                    let mut added = Fields(line[1..].trim());
                    text += &added.text()?;
                    added.finish()?;
                }
                Some((text + &tail.concat()).into_bytes().into())
            }
            other => return Err(format!("expected missing, base64 or lines, got \"{other:.40}\"")),
        };
        self.files.insert(path.clone(), bytes.clone());
        match self.replay.entries.last_mut() {
            None => _ = self.replay.files.insert(path, bytes),
            Some(Entry { action: Action::Reload(edits), .. }) => edits.push(Edit { path, bytes }),
            Some(_) => return Err("a file must follow a reload".into()),
        }
        Ok(())
    }
}

/// What is left of a line.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn word(&mut self) -> &'a str {
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        word
    }

    fn number<T: FromStr>(&mut self) -> Result<T, String> {
        let word = self.word();
        word.parse().map_err(|_| format!("expected a whole number, got \"{word:.40}\""))
    }

    fn checksum(&mut self) -> Result<u32, String> {
        let word = self.word();
        let checksum = u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8);
        checksum.ok_or_else(|| format!("expected eight hexadecimal digits, got \"{word:.40}\""))
    }

    fn text(&mut self) -> Result<String, String> {
        let mut strings = serde_json::Deserializer::from_str(self.0).into_iter::<String>();
        let text = strings
            .next()
            .and_then(Result::ok)
            .ok_or_else(|| format!("expected quoted text, got \"{:.40}\"", self.0))?;
        self.0 = self.0[strings.byte_offset()..].trim_start();
        Ok(text)
    }

    fn finish(self) -> Result<(), String> {
        if self.0.is_empty() { Ok(()) } else { Err(format!("unexpected \"{:.40}\"", self.0)) }
    }
}
