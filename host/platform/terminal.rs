//! The standard output and error. Commands print only with the `println!` and `eprintln!` here.
//!
//! Nearly all that is printed has words from a game's files in it, so only a [`Style`] may send a terminal a code.
//! A write that fails never panics: it is kept for [`failure`].

use std::cell::Cell;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// How long a process that has been told to stop waits for a stream that takes nothing.
const PATIENCE: Duration = Duration::from_millis(500);

static FAILURE: OnceLock<String> = OnceLock::new();
static IS_STOPPING: AtomicBool = AtomicBool::new(false);
/// For each [`Stream`], its thread, until that has been given up on.
static WRITERS: OnceLock<[Mutex<Option<Writer>>; 2]> = OnceLock::new();

thread_local! {
    static IS_IN_STYLE: Cell<bool> = const { Cell::new(false) };
}

macro_rules! print_line {
    () => { $crate::platform::terminal::Stream::Out.print_line(format_args!("")) };
    ($($part:tt)+) => { $crate::platform::terminal::Stream::Out.print_line(format_args!($($part)+)) };
}

macro_rules! print_error_line {
    ($($part:tt)+) => { $crate::platform::terminal::Stream::Error.print_line(format_args!($($part)+)) };
}

pub(crate) use {print_error_line as eprintln, print_line as println};

/// A colour or a weight, as in `println!("{BOLD}text{BOLD:#}")`. One that is first put in a `String` has no effect.
#[derive(Clone, Copy)]
pub struct Style(pub anstyle::Style);

impl Display for Style {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        IS_IN_STYLE.set(true);
        let written = self.0.fmt(out);
        IS_IN_STYLE.set(false);
        written
    }
}

#[derive(Clone, Copy)]
pub enum Stream {
    Out,
    Error,
}

impl Stream {
    pub fn print_line(self, parts: fmt::Arguments) {
        let mut line = Line(String::new());
        fmt::write(&mut line, parts).ok();
        line.0.push('\n');
        let Some(writers) = WRITERS.get() else { return self.write(&line.0) };
        let mut writer = writers[self as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if writer.as_ref().is_some_and(|writer| !writer.write(line.0)) {
            *writer = None;
        }
    }

    /// `anstream` drops the styles where they are not wanted. A closed pipe only means that its reader has seen enough.
    fn write(self, text: &str) {
        let (name, written) = match self {
            Stream::Out => ("output", anstream::stdout().write_all(text.as_bytes())),
            Stream::Error => ("error", anstream::stderr().write_all(text.as_bytes())),
        };
        if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            FAILURE.get_or_init(|| format!("cannot write to the standard {name}: {error}"));
        }
    }
}

/// Why the first write that failed did so.
pub fn failure() -> Option<String> {
    FAILURE.get().cloned()
}

/// A line that is being put together.
struct Line(String);

impl fmt::Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if IS_IN_STYLE.get() {
            self.0 += text;
            return Ok(());
        }
        let mut rest = text;
        while let Some((plain, special)) = rest.find(is_terminal_code).map(|at| rest.split_at(at)) {
            self.0 += plain;
            // Logging libraries colour their lines, which read better without the codes than with them spelt out.
            let is_parameter = |letter: char| letter.is_ascii_digit() || letter == ';';
            let after_colour =
                special.strip_prefix("\x1b[").and_then(|code| code.trim_start_matches(is_parameter).strip_prefix('m'));
            let at_line_end = special.strip_prefix('\r').filter(|after| after.starts_with('\n'));
            rest = after_colour.or(at_line_end).unwrap_or_else(|| {
                let mut letters = special.chars();
                self.0.extend(letters.next().into_iter().flat_map(char::escape_default));
                letters.as_str()
            });
        }
        self.0 += rest;
        Ok(())
    }
}

fn is_terminal_code(letter: char) -> bool {
    letter.is_control() && letter != '\n' && letter != '\t'
}

/// A name that must keep to its line, with each control character spelt out.
pub fn on_one_line(name: &str) -> String {
    name.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

/// Hands all later writes to threads, so that after [`stop_waiting`] a pipe that nobody reads cannot hold up the end.
pub fn write_on_threads() {
    WRITERS.get_or_init(|| [Stream::Out, Stream::Error].map(|stream| Mutex::new(Some(Writer::start(stream)))));
}

/// Notes that the process has been told to stop.
pub fn stop_waiting() {
    IS_STOPPING.store(true, Ordering::Relaxed);
}

struct Writer {
    texts: Sender<String>,
    written: Receiver<()>,
}

impl Writer {
    fn start(stream: Stream) -> Writer {
        let ((texts, waiting), (done, written)) = (mpsc::channel::<String>(), mpsc::channel());
        std::thread::spawn(move || waiting.iter().map(|text| stream.write(&text)).try_for_each(|()| done.send(())));
        Writer { texts, written }
    }

    /// Waits until `text` is written. It returns false if it gave up.
    fn write(&self, text: String) -> bool {
        self.texts.send(text).ok();
        loop {
            let was_stopping = IS_STOPPING.load(Ordering::Relaxed);
            match self.written.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if !was_stopping => {}
                outcome => return outcome.is_ok(),
            }
        }
    }
}
