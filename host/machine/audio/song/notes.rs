//! Parses a track's notes: words between spaces, with `[groups]` and `*repeats`.

use super::instruments::DRUMS;
use crate::machine::audio::fields::shortened;
use crate::machine::audio::pitch::parse_note;
use crate::machine::suggest::hint;

/// Notes, drums, rests and holds, once repeats are written out: in a track, and again in a whole song.
pub const MOST_NOTES: usize = 100_000;
const MOST_IN_A_CHORD: usize = 12;
const LONGEST_STEPS: f64 = 10_000.0;
const SHORTEST_STEPS: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Note(u8),
    /// An index into [`DRUMS`].
    Drum(u8),
}

/// A tone at its place in a track.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub tone: Tone,
    pub start_steps: f64,
    pub length_steps: f64,
    pub volume: f32,
}

/// A track's notes in order of their starts.
#[derive(Debug, Default)]
pub struct Pattern {
    pub hits: Vec<Hit>,
    pub length_steps: f64,
}

/// One tone of a word, a rest or a hold, before it has a place.
#[derive(Clone, Copy)]
enum Mark {
    Tone { tone: Tone, steps: f64, volume: f32, joins_chord: bool },
    Rest(f64),
    Hold(f64),
}

/// The pattern in `text`, or what is wrong with it and in which word.
pub fn parse(text: &str) -> Result<Pattern, String> {
    let mut reader = Reader::default();
    let words = text.split(|letter: char| letter.is_whitespace() || letter == '|').filter(|word| !word.is_empty());
    for (word, number) in words.zip(1_usize..) {
        reader.read(word).map_err(|problem| format!("word {number}, \"{}\": {problem}", shortened(word)))?;
    }
    if !reader.open_groups.is_empty() {
        return Err("a \"[\" is never closed with \"]\"".into());
    }
    if reader.marks.is_empty() {
        return Err("there are no notes (write them like \"c4 e4 g4 .\")".into());
    }
    Ok(place(&reader.marks))
}

#[derive(Default)]
struct Reader {
    marks: Vec<Mark>,
    /// Where in `marks` each unclosed group begins.
    open_groups: Vec<usize>,
    /// Where the word or group that a `*` would repeat begins.
    last_item: Option<usize>,
}

impl Reader {
    fn read(&mut self, mut rest: &str) -> Result<(), String> {
        while let Some(first) = rest.chars().next() {
            let after_first = &rest[first.len_utf8()..];
            let (body, after_body) =
                after_first.split_at(after_first.find(['[', ']', '*']).unwrap_or(after_first.len()));
            rest = match first {
                '[' if self.open_groups.len() >= crate::machine::limits::NESTING => {
                    return Err(format!("groups nest past the limit of {}", self.open_groups.len()));
                }
                '[' => {
                    self.open_groups.push(self.marks.len());
                    self.last_item = None;
                    after_first
                }
                ']' => {
                    self.last_item = Some(self.open_groups.pop().ok_or("this \"]\" has no \"[\" before it")?);
                    after_first
                }
                '*' => {
                    self.repeat(body)?;
                    after_body
                }
                _ => {
                    self.last_item = Some(self.marks.len());
                    self.read_sound(&rest[..rest.len() - after_body.len()])?;
                    after_body
                }
            };
        }
        Ok(())
    }

    fn repeat(&mut self, count: &str) -> Result<(), String> {
        let start = self.last_item.ok_or("\"*\" must follow a note or a group, as in \"[c4 e4]*2\"")?;
        let count = count.parse::<u32>().ok().filter(|&count| count > 0);
        let count = count.ok_or("\"*\" must be followed by a whole number of times, as in \"*4\"")? as usize;
        let item = start..self.marks.len();
        self.make_room(item.len().saturating_mul(count - 1))?;
        if !item.is_empty() {
            (1..count).for_each(|_| self.marks.extend_from_within(item.clone()));
        }
        Ok(())
    }

    /// Reads a word such as `c4+e4!:2`.
    fn read_sound(&mut self, word: &str) -> Result<(), String> {
        let (tones, length) = word.split_once(':').map_or((word, None), |(tones, length)| (tones, Some(length)));
        let steps = length.map_or(Ok(1.0), |length| parse_steps(length.trim_end_matches(['!', '?'])))?;
        let tones = tones.trim_end_matches(['!', '?']);
        let count = tones.split('+').count();
        if count > MOST_IN_A_CHORD {
            return Err(format!("a chord has at most {MOST_IN_A_CHORD} notes"));
        }
        self.make_room(count)?;
        match tones {
            "." => self.marks.push(Mark::Rest(steps)),
            "-" if self.marks.is_empty() => return Err("there is nothing before it to hold".into()),
            "-" => self.marks.push(Mark::Hold(steps)),
            _ => {
                let accent = word.bytes().fold(1.0_f32, |volume, mark| match mark {
                    b'!' => (volume * 1.4).min(4.0),
                    b'?' => volume * 0.55,
                    _ => volume,
                });
                for (index, name) in tones.split('+').enumerate() {
                    let tone = parse_tone(name)?;
                    // A chord is as loud as one note.
                    let volume = if matches!(tone, Tone::Note(_)) { accent / (count as f32).sqrt() } else { accent };
                    self.marks.push(Mark::Tone { tone, steps, volume, joins_chord: index > 0 });
                }
            }
        }
        Ok(())
    }

    fn make_room(&self, more: usize) -> Result<(), String> {
        let fits = self.marks.len().saturating_add(more) <= MOST_NOTES;
        if fits { Ok(()) } else { Err(format!("the track passes the limit of {MOST_NOTES} notes")) }
    }
}

fn parse_tone(name: &str) -> Result<Tone, String> {
    let drum = || DRUMS.iter().position(|(drum, _)| *drum == name).map(|index| Tone::Drum(index as u8));
    parse_note(name).map(Tone::Note).or_else(drum).ok_or_else(|| {
        let with_octave = format!("{name}4");
        let advice = match parse_note(&with_octave) {
            Some(_) => format!(" (a note needs its octave, as in \"{with_octave}\")"),
            None => hint(name, DRUMS.iter().map(|(drum, _)| *drum)),
        };
        format!("not a note such as \"c#4\", a drum, \".\" or \"-\"{advice}")
    })
}

fn parse_steps(text: &str) -> Result<f64, String> {
    let (over, under) = text.split_once('/').unwrap_or((text, "1"));
    let steps = over.parse::<f64>().ok().zip(under.parse::<f64>().ok()).map(|(over, under)| over / under);
    steps.filter(|steps| (SHORTEST_STEPS..=LONGEST_STEPS).contains(steps)).ok_or_else(|| {
        format!("the length must be {SHORTEST_STEPS} to {LONGEST_STEPS} steps, written like \":2\" or \":2/3\"")
    })
}

fn place(marks: &[Mark]) -> Pattern {
    let mut pattern = Pattern::default();
    // The hits that a hold would lengthen begin here.
    let mut sounding = 0;
    let mut start_steps = 0.0;
    for mark in marks {
        match *mark {
            Mark::Tone { tone, steps, volume, joins_chord } => {
                if !joins_chord {
                    (sounding, start_steps) = (pattern.hits.len(), pattern.length_steps);
                    pattern.length_steps += steps;
                }
                pattern.hits.push(Hit { tone, start_steps, length_steps: steps, volume });
            }
            Mark::Rest(steps) => {
                sounding = pattern.hits.len();
                pattern.length_steps += steps;
            }
            Mark::Hold(steps) => {
                pattern.hits[sounding..].iter_mut().for_each(|hit| hit.length_steps += steps);
                pattern.length_steps += steps;
            }
        }
    }
    pattern
}
