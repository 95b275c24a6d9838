//! Compiles Lua, and packs the fonts and the shipped games' files so that the binary carries them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed=HOTCART_WITHOUT_LUA");
    if env::var_os("HOTCART_WITHOUT_LUA").is_some() {
        // A type check for another system may have no C compiler for it. It links nothing, so an empty library will do.
        println!("cargo::rustc-link-search=native={}", out.display());
        fs::write(out.join("liblua5.4.a"), "!<arch>\n")?;
    } else {
        compile_lua(&out)?;
    }
    deflate_fonts(&out)?;
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    println!("cargo::rustc-env=HOTCART_TARGET={target}");
    if target.ends_with("linux-gnu") {
        // A program at a fixed address needs no table of relocations, which would be 0.6 MB of each export.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let mut folders = vec!["scripts".to_string(), "assets".to_string(), "examples".to_string()];
    // Only the games' specs are watched, so that editing a Rust test does not rebuild the library.
    folders.extend(names_in("scripts")?.iter().map(|name| format!("tests/{name}")));
    if env::var_os("CARGO_FEATURE_RUNTIME").is_some() {
        folders.clear();
    }

    let mut archive = Vec::new();
    for folder in folders.iter().filter(|folder| Path::new(folder).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        pack(folder, &mut archive)?;
    }
    fs::write(out.join("built_in"), archive)
}

/// Lua checks each use of its C API in the dev profile.
fn compile_lua(out: &Path) -> io::Result<()> {
    const CONFIG: &str = "host/script/vm/config.h";
    const KEYS: &str = "host/script/vm/keys.h";
    println!("cargo::rerun-if-changed={CONFIG}\ncargo::rerun-if-changed={KEYS}");
    println!("cargo::rerun-if-env-changed=CFLAGS");
    println!("cargo::rustc-link-search=native={}", out.join("lib").display());
    let flags = format!("{} -DLUA_USER_H=<{CONFIG}> -I.", env::var("CFLAGS").unwrap_or_default());
    // An edit to a game runs this script again, and Lua takes seconds to compile.
    let (stamp, recipe) =
        (out.join("lua.stamp"), [flags.clone(), fs::read_to_string(CONFIG)?, fs::read_to_string(KEYS)?].concat());
    if fs::read_to_string(&stamp).is_ok_and(|built| built == recipe) {
        return Ok(());
    }
    #[allow(unsafe_code)]
    // SAFETY: this script has no other thread. The variable is the only way to give lua-src a flag.
    unsafe {
        env::set_var("CFLAGS", flags)
    };
    let is_checked = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    // The interpreter's loop is about a tenth slower at level 3.
    lua_src::Build::new().opt_level("2").debug(is_checked).build(lua_src::Lua54);
    fs::write(stamp, recipe)
}

/// Writes the files that `host/machine/gfx/dejavu.rs` reads. They take seconds, so they are made only once.
fn deflate_fonts(out: &Path) -> io::Result<()> {
    let fonts =
        [("sans", dejavu::sans::regular()), ("bold", dejavu::sans::bold()), ("mono", dejavu::sans_mono::regular())];
    for (name, bytes) in fonts {
        let path = out.join(format!("{name}.deflated"));
        if !path.exists() {
            fs::write(path, miniz_oxide::deflate::compress_to_vec(bytes, 6))?;
        }
    }
    Ok(())
}

/// Adds each file as `host/cart/built_in.rs` reads it.
fn pack(folder: &str, archive: &mut Vec<u8>) -> io::Result<()> {
    const LEFT_OUT: [&str; 3] = ["~", ".actual.png", ".diff.png"];
    for name in names_in(folder)? {
        let path = format!("{folder}/{name}");
        if Path::new(&path).is_dir() {
            pack(&path, archive)?;
        } else if !LEFT_OUT.iter().any(|ending| name.ends_with(ending)) {
            for piece in [path.as_bytes(), &fs::read(&path)?] {
                archive.extend((piece.len() as u64).to_le_bytes());
                archive.extend(piece);
            }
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
