//! Results as JUnit XML, which most CI systems can show.

use super::{Outcome, SpecFile, Verdict};

/// The whole document, with a `testsuite` for each file.
pub fn junit(results: &[(SpecFile, Vec<Outcome>)]) -> String {
    let all: Vec<_> = results.iter().flat_map(|(_, outcomes)| outcomes).collect();
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hotcart\" {}>\n", totals(&all));
    for (file, outcomes) in results {
        let path = escape(&file.path.to_string_lossy());
        xml += &format!("  <testsuite name=\"{path}\" {}>\n", totals(&outcomes.iter().collect::<Vec<_>>()));
        for Outcome { case, verdict, duration, output } in outcomes {
            let (name, line, seconds) = (escape(&case.name), case.line, duration.as_secs_f64());
            xml += &format!(
                "    <testcase name=\"{name}\" classname=\"{path}\" file=\"{path}\" line=\"{line}\" time=\"{seconds:.3}\">"
            );
            match verdict {
                Verdict::Passed => {}
                Verdict::Pending => xml += "<skipped/>",
                Verdict::Failed(failure) => {
                    let summary = escape(failure.message.lines().next().unwrap_or_default());
                    xml += &format!("<failure message=\"{summary}\">{}</failure>", escape(&failure.to_string()));
                }
            }
            if !output.is_empty() {
                xml += &format!("<system-out>{}</system-out>", escape(&output.join("\n")));
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn totals(outcomes: &[&Outcome]) -> String {
    let failures = outcomes.iter().filter(|outcome| matches!(outcome.verdict, Verdict::Failed(_))).count();
    let skipped = outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Pending).count();
    let seconds = outcomes.iter().map(|outcome| outcome.duration).sum::<std::time::Duration>().as_secs_f64();
    let tests = outcomes.len();
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"0\" skipped=\"{skipped}\" time=\"{seconds:.3}\"")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' | '\t' => escaped.push(letter),
            // XML cannot hold these, even escaped.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}
