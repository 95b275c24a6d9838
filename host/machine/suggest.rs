//! "Did you mean": finds the known name nearest to a mistyped one.

/// The name in `known` that `wrong` most likely stands for, if any is close.
pub fn nearest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    // The distance is quadratic in the length, and a script chooses that.
    const LONGEST_NAME: usize = 256;
    if wrong.len() > LONGEST_NAME {
        return None;
    }
    let folded = wrong.to_lowercase();
    let allowed = (folded.chars().count() + 1) / 3;
    known
        .into_iter()
        .filter(|name| name.as_ref() != wrong && name.as_ref().len() <= LONGEST_NAME)
        .map(|name| (strsim::osa_distance(&folded, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed.min(4))
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| name)
}

/// ` (did you mean "name"?)` to end a message with, or nothing if no name is close.
pub fn hint<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    nearest(wrong, known).map_or_else(String::new, |name| format!(" (did you mean \"{}\"?)", name.as_ref()))
}
