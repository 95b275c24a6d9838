//! Notices when a game's files are saved.
//!
//! Editors save in many ways, and file events differ by system or never come. So an event is only a hint to look: a
//! thread compares the files with what the game has pinned, after a hint or at a slow beat. It reports a difference
//! once it has seen the same one twice, with a quiet period between.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::cart::{Cart, Edit};

/// How a [`Watcher`] paces itself.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Whether to ask the system for file events.
    pub events: bool,
    /// The time between looks when there is no event.
    pub poll: Duration,
    /// How long a changed file must stay the same.
    pub quiet: Duration,
    /// The same for a file that is empty or gone, which is most likely part-way through a save.
    pub quiet_when_empty: Duration,
}

impl Default for Pace {
    fn default() -> Pace {
        let milliseconds = Duration::from_millis;
        Pace { events: true, poll: milliseconds(500), quiet: milliseconds(20), quiet_when_empty: milliseconds(500) }
    }
}

/// Watches the files that one game has read. Dropping it ends its thread.
pub struct Watcher {
    followed: Option<Cart>,
    messages: Sender<Message>,
    reports: Receiver<Report>,
}

enum Message {
    Follow(Cart),
    /// Something happened in a watched folder. These paths were removed or renamed.
    Hint(Vec<PathBuf>),
    Stop,
}

struct Report {
    /// The pins that the edits differ from.
    cart: Cart,
    edits: Vec<Edit>,
}

impl Watcher {
    /// Starts the thread, which calls `wake` whenever [`Watcher::poll`] may have something to give.
    pub fn new(wake: impl Fn() + Send + 'static) -> Watcher {
        Watcher::with_pace(Pace::default(), wake)
    }

    /// As [`Watcher::new`], at another pace.
    pub fn with_pace(pace: Pace, wake: impl Fn() + Send + 'static) -> Watcher {
        let ((messages, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let hints = messages.clone();
        std::thread::spawn(move || {
            let events = Events::new(hints, pace.events);
            Scanner { events, cart: None, debouncer: Debouncer::new(pace) }.run(&inbox, |report| {
                outbox.send(report).ok();
                wake();
            });
        });
        Watcher { followed: None, messages, reports }
    }

    /// Follows `cart`, and gives all that differs from its pins, once for each save. It is cheap enough for each frame.
    /// An empty list means that edits which were never applied have been undone.
    pub fn poll(&mut self, cart: &Cart) -> Option<Vec<Edit>> {
        if !self.followed.as_ref().is_some_and(|followed| followed.is_same(cart)) {
            self.messages.send(Message::Follow(cart.clone())).ok();
            self.followed = Some(cart.clone());
        }
        let report = self.reports.try_iter().last().filter(|report| report.cart.has_layers_of(cart))?;
        let was_undone = report.edits.is_empty();
        let edits = unapplied(report.edits, cart);
        (was_undone || !edits.is_empty()).then_some(edits)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.messages.send(Message::Stop).ok();
    }
}

fn unapplied(mut edits: Vec<Edit>, cart: &Cart) -> Vec<Edit> {
    edits.retain(|edit| cart.pinned(&edit.path) != edit.bytes);
    edits
}

/// Decides when a difference on disk is a finished save.
#[doc(hidden)]
pub struct Debouncer {
    pace: Pace,
    /// What was last reported and has not been applied. Reporting it again would repeat a failed reload for ever.
    reported: Vec<Edit>,
    /// A difference that has been seen, and when it will have been quiet for long enough.
    pending: Option<(Vec<Edit>, Instant)>,
}

impl Debouncer {
    pub fn new(pace: Pace) -> Debouncer {
        Debouncer { pace, reported: Vec::new(), pending: None }
    }

    /// Compares the files with the cart's pins, starting at `began`, and gives the edits if it is time to report them.
    pub fn look(&mut self, cart: &Cart, began: Instant) -> Option<Vec<Edit>> {
        let edits = cart.scan();
        match self.pending.take() {
            _ if edits == self.reported => {}
            Some((seen, quiet_at)) if seen == edits && began >= quiet_at => {
                self.reported = seen;
                return Some(edits);
            }
            Some((seen, quiet_at)) if seen == edits => self.pending = Some((seen, quiet_at)),
            _ => {
                let is_empty = |edit: &Edit| edit.bytes.as_ref().is_none_or(|bytes| bytes.is_empty());
                let is_midway = edits.iter().any(|edit| is_empty(edit) && !self.reported.contains(edit));
                let quiet = if is_midway { self.pace.quiet_when_empty } else { self.pace.quiet };
                // Each look reaches a file about as long after it begins, so the time counts from there.
                self.pending = Some((edits, began + quiet));
            }
        }
        None
    }
}

/// The thread's state.
struct Scanner {
    events: Events,
    cart: Option<Cart>,
    debouncer: Debouncer,
}

impl Scanner {
    fn run(&mut self, inbox: &Receiver<Message>, report: impl Fn(Report)) {
        let pace = self.debouncer.pace;
        let (mut last_look, mut next_look) = (Instant::now(), Instant::now() + pace.poll);
        loop {
            // Checking the time first keeps a flood of events from putting off the look.
            let time_left = next_look.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match time_left.and_then(|time_left| inbox.recv_timeout(time_left)) {
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Message::Hint(gone)) => self.events.forget(&gone),
                Ok(Message::Follow(cart)) => self.follow(cart),
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(cart) = &self.cart
                        && let Some(edits) = self.debouncer.look(cart, Instant::now())
                    {
                        report(Report { cart: cart.clone(), edits });
                    }
                    last_look = Instant::now();
                    let poll = last_look + pace.poll;
                    next_look = self.debouncer.pending.as_ref().map_or(poll, |(_, quiet_at)| poll.min(*quiet_at));
                    // Finding the folders takes as long as a look, so it waits until no save is under way. A file may
                    // have been written in a new one before that was watched, so another look follows.
                    let folders = self.cart.as_ref().filter(|_| self.debouncer.pending.is_none()).map(Cart::folders);
                    match folders.filter(|folders| *folders != self.events.watched) {
                        Some(folders) => self.events.watch(folders),
                        None => continue,
                    }
                }
            }
            // A burst of events costs one look in each quarter of the quiet period.
            next_look = next_look.min(last_look + pace.quiet / 4);
        }
    }

    fn follow(&mut self, cart: Cart) {
        let is_same_game = self.cart.as_ref().is_some_and(|old| old.has_layers_of(&cart));
        let reported = std::mem::take(&mut self.debouncer.reported);
        self.debouncer.reported = if is_same_game { unapplied(reported, &cart) } else { Vec::new() };
        self.cart = Some(cart);
    }
}

/// The system's file events. Any failure here only leaves the work to the slow poll.
struct Events {
    source: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
}

impl Events {
    fn new(hints: Sender<Message>, wanted: bool) -> Events {
        let hint = move |event: notify::Result<notify::Event>| {
            let gone = match event.map(|event| (event.kind, event.paths)) {
                // Each look opens the files, and must not cause another.
                Ok((EventKind::Access(_), _)) => return,
                Ok((EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)), paths)) => paths,
                _ => Vec::new(),
            };
            hints.send(Message::Hint(gone)).ok();
        };
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        Events {
            source: wanted.then(|| RecommendedWatcher::new(hint, config).ok()).flatten(),
            watched: BTreeSet::new(),
        }
    }

    fn watch(&mut self, folders: BTreeSet<PathBuf>) {
        if let Some(source) = &mut self.source {
            for folder in self.watched.difference(&folders) {
                source.unwatch(folder).ok();
            }
            for folder in folders.difference(&self.watched) {
                source.watch(folder, RecursiveMode::NonRecursive).ok();
            }
        }
        self.watched = folders;
    }

    /// A folder that is replaced, as by a change of branch, has to be watched anew.
    fn forget(&mut self, gone: &[PathBuf]) {
        for folder in gone {
            self.watched.remove(folder);
        }
    }
}
