//! The log of host calls that files make as they load.
//!
//! A reload runs every file again. A call that matches a logged one by file, function, arguments and
//! occurrence does nothing and returns the logged result, so that `rng.int(1, 6)` is the same number
//! and `audio.play(jingle)` is not heard twice.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::api::{Args, Handle, Host, Outcome, Reply};

/// The calls of one load. Each key has the replies to its occurrences, in order.
#[derive(Default)]
pub struct Log(BTreeMap<String, Calls>);

#[derive(Default)]
struct Calls {
    replies: Vec<Reply>,
    /// The key names these by address, which must not be given to another handle meanwhile.
    _arguments: Vec<Rc<dyn Handle>>,
}

impl Handle for Log {
    fn kind(&self) -> &'static str {
        "log"
    }
}

impl Log {
    /// The handles returned by calls that `newer` no longer makes.
    pub fn handles_missing_from(&self, newer: &Log) -> Vec<Rc<dyn Handle>> {
        let dropped = self.0.iter().flat_map(|(key, calls)| calls.replies.iter().skip(newer.replies(key).len()));
        dropped
            .filter_map(|reply| if let Reply::Handle(handle) = reply { Some(handle.clone()) } else { None })
            .collect()
    }

    fn replies(&self, key: &str) -> &[Reply] {
        self.0.get(key).map_or(&[], |calls| &calls.replies)
    }
}

/// A log that is being written.
#[derive(Default)]
pub struct Journal {
    /// The logs of the load that is being repeated, and then of the later ones, whose modules it may now require.
    previous: Vec<Rc<Log>>,
    log: Log,
    /// The file that is loading.
    pub file: String,
}

impl Journal {
    pub fn new(previous: Vec<Rc<Log>>) -> Journal {
        Journal { previous, ..Journal::default() }
    }

    pub fn close(self) -> Log {
        self.log
    }
}

/// Makes a call while a file is loading.
#[cold]
pub fn call(host: &mut Host, name: &str, args: &Args, run: fn(&mut Host, &Args) -> Outcome) -> Outcome {
    let Some(mut journal) = host.journal.take() else { return run(host, args) };
    let (arguments, handles) = args.identity();
    let key = format!("{} {name}({arguments})", journal.file);
    let occurrence = journal.log.replies(&key).len();
    let logged = journal.previous.iter().find_map(|previous| previous.replies(&key).get(occurrence).cloned());
    let outcome = logged.map_or_else(|| run(host, args), Ok);
    if let Ok(reply) = &outcome {
        let calls = journal.log.0.entry(key).or_insert_with(|| Calls { replies: Vec::new(), _arguments: handles });
        calls.replies.push(reply.clone());
    }
    host.journal = Some(journal);
    outcome
}
