//! Every Lua spec of the project, with each case as a test of its own.

use std::collections::BTreeSet;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use hotcart::harness::spec::{self, Case, Outcome, Progress, Selection, Settings, SpecFile, Verdict};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let files =
        spec::find(&["examples", "scripts", "tests"].map(String::from)).expect("the tests run in the package's folder");
    assert!(!files.is_empty(), "no specs found");
    let trials = files.into_iter().flat_map(|file| trials(file, &arguments)).collect();
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// The cases of a file may share variables, so the first trial to be asked runs all of its file's that are wanted.
fn trials(file: SpecFile, arguments: &Arguments) -> Vec<Trial> {
    let cases = spec::list(&file, &Settings::default());
    let stem = file.path.with_extension("");
    let prefix = stem.iter().skip(1).map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("::");
    let name = |case: &Case| format!("{prefix}::{}", case.name);
    let is_wanted = |case: &&Case| !arguments.is_filtered_out(&Trial::test(name(case), || Ok(())));
    let wanted: BTreeSet<usize> = cases.iter().filter(is_wanted).map(|case| case.number).collect();
    let last = cases.iter().filter(is_wanted).rfind(|case| !case.pending).map(|case| case.number);

    let outcomes = Arc::new(LazyLock::new(move || {
        let mut outcomes = Vec::new();
        let settings = Settings { selection: Selection::Numbers(wanted), ..Settings::default() };
        spec::run(&[file], &settings, |progress| {
            if let Progress::Ran(_, outcome) = progress {
                outcomes.push(outcome);
            }
        });
        outcomes
    }));
    let trial = |case: &Case| {
        let (outcomes, number) = (outcomes.clone(), case.number);
        let run = move || completion(&outcomes, number, Some(number) == last);
        Trial::ignorable_test(name(case), run).with_ignored_flag(case.pending)
    };
    cases.iter().map(trial).collect()
}

/// A failed teardown is no case of its own, so the last case answers for it.
fn completion(outcomes: &[Outcome], number: usize, is_last: bool) -> Result<Completion, Failed> {
    let own = outcomes.iter().find(|outcome| outcome.case.number == number).ok_or("the case was never reached")?;
    let teardowns = outcomes.iter().filter(|outcome| is_last && outcome.case.number == 0);
    for outcome in [own].into_iter().chain(teardowns) {
        if let Verdict::Failed(failure) = &outcome.verdict {
            return Err(outcome.output.iter().fold(failure.to_string(), |report, line| report + "\n" + line).into());
        }
    }
    Ok(if own.verdict == Verdict::Pending { Completion::ignored() } else { Completion::Completed })
}
