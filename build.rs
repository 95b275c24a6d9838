//! Lists the shipped games' files, so that the binary carries them.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut folders = vec!["scripts".to_string(), "assets".to_string()];
    // Only the games' specs are watched, so that editing a Rust test does not rebuild the library.
    folders.extend(names_in("scripts")?.iter().map(|name| format!("tests/{name}")));

    let mut table = String::from("&[\n");
    for folder in folders.iter().filter(|folder| Path::new(folder).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        list(folder, &mut table)?;
    }
    table.push(']');
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("built_in.rs"), table)
}

fn list(folder: &str, table: &mut String) -> io::Result<()> {
    const LEFT_OUT: [&str; 3] = ["~", ".actual.png", ".diff.png"];
    for name in names_in(folder)? {
        let path = format!("{folder}/{name}");
        if Path::new(&path).is_dir() {
            list(&path, table)?;
        } else if !LEFT_OUT.iter().any(|ending| name.ends_with(ending)) {
            let bytes = format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
            writeln!(table, "({path:?}, {bytes}),").expect("a String takes any text");
        }
    }
    Ok(())
}

fn names_in(folder: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(entry?.file_name().into_string().ok().filter(|name| !name.starts_with('.')));
    }
    names.sort();
    Ok(names)
}
