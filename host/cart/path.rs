//! The paths that scripts name. They mean the same on every system, and cannot leave the game.

const LONGEST_BYTES: usize = 1024;

/// `path` with `/` between its parts, none of which is `.`, `..` or empty. The game's own folder is the empty string.
pub fn normalise(path: &str) -> Result<String, String> {
    if path.len() > LONGEST_BYTES {
        return Err(format!("a path may be at most {LONGEST_BYTES} bytes long"));
    }
    if is_absolute(path) {
        return Err(format!("{path:?} is an absolute path; name files from the game's folder, as in \"art/hero.png\""));
    }
    if path.contains(char::is_control) {
        return Err(format!("{path:?} has a control character in it"));
    }
    // This goes by the text alone, so `..` after a link does not lead to where the link does.
    let mut kept = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
        if part != ".." {
            kept.push(part);
        } else if kept.pop().is_none() {
            return Err(format!(
                "{path:?} has \"..\" that leads out of the game, which reads only the files in its own folders"
            ));
        }
    }
    // Taking parts away can leave a drive's letter at the start.
    let normal = kept.join("/");
    if is_absolute(&normal) { normalise(&normal) } else { Ok(normal) }
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..])
}

/// The folders and the file that make up a path.
pub fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|part| !part.is_empty())
}

/// `name` inside `folder`.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_string() } else { format!("{folder}/{name}") }
}

/// The rest of `path`, if it is `folder` or lies inside it.
pub fn inside<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Whether a name is hidden, or one that an editor or a file manager leaves beside people's work.
pub fn is_litter(name: &str) -> bool {
    const ENDINGS: [&str; 6] = ["~", ".swp", ".tmp", "___jb_tmp___", "___jb_old___", ".crswap"];
    // Vim makes "4913" to learn whether it may write in a folder.
    const NAMES: [&str; 3] = ["4913", "Thumbs.db", "desktop.ini"];
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || NAMES.contains(&name)
}
