//! Finds the runtime for a system, and checks that it is one.

use std::path::Path;
use std::{env, fmt, fs};

use crate::cart;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What an export is played on.
#[derive(Clone, PartialEq)]
pub enum System {
    Web,
    Windows,
    /// By Rust's name for it, such as `x86_64-unknown-linux-gnu`.
    Other(String),
}

impl System {
    pub fn this() -> System {
        System::of(env!("HOTCART_TARGET"))
    }

    fn of(target: &str) -> System {
        match target {
            _ if target.starts_with("wasm") => System::Web,
            _ if target.contains("windows") => System::Windows,
            _ => System::Other(target.into()),
        }
    }

    /// Its runtime's name for `./dev runtimes`, and the end of that file's name.
    fn runtime_names(&self) -> (&str, &str) {
        match self {
            System::Web => ("web", "web.wasm"),
            System::Windows => ("windows", "windows.exe"),
            System::Other(target) => ("native", target),
        }
    }

    pub fn how_to_install(&self) -> String {
        format!("install the runtime from hotcart's source with: ./dev runtimes {}", self.runtime_names().0)
    }
}

impl fmt::Display for System {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            System::Web => "browsers",
            System::Windows => "Windows",
            System::Other(target) if target.contains("linux") => "Linux",
            System::Other(target) if target.contains("darwin") => "macOS",
            System::Other(target) => target,
        })
    }
}

/// A player with no game.
pub struct Runtime {
    pub system: System,
    pub bytes: Vec<u8>,
}

impl Runtime {
    /// The runtime for `system` that is beside hotcart, or else in the data folder.
    pub fn installed(system: &System) -> Result<Option<Runtime>, String> {
        let name = format!("hotcart-runtime-{}", system.runtime_names().1);
        let beside = env::current_exe().map(|program| program.with_file_name(&name)).ok();
        let shared = cart::data_folder().map(|folder| folder.join("runtimes").join(&name)).ok();
        let path = [beside, shared].into_iter().flatten().find(|path| path.is_file());
        path.map(|path| Runtime::read(&path, Some(system))).transpose()
    }

    /// Reads a runtime of this version of hotcart, for the `wanted` system or else for any.
    pub fn read(path: &Path, wanted: Option<&System>) -> Result<Runtime, String> {
        let shown = path.display();
        let bytes = fs::read(path).map_err(|error| format!("cannot read {shown}: {error}"))?;
        let stamp = stamp_in(&bytes).ok_or(format!("{shown} is not a runtime; `./dev runtimes` builds those"))?;
        let (version, system) = (stamp.0, System::of(stamp.1));
        if cart::is_export(path) {
            Err(format!("{shown} is an exported game; give the runtime that it was made from"))
        } else if let Some(wanted) = wanted.filter(|wanted| **wanted != system) {
            Err(format!("{shown} is the runtime for {system}, not for {wanted}"))
        } else if version != VERSION {
            Err(format!("{shown} is from hotcart {version}, and this is {VERSION}; {}", system.how_to_install()))
        } else {
            Ok(Runtime { system, bytes })
        }
    }
}

/// The version and the target in the stamp that `host/runtime.rs` leaves.
fn stamp_in(bytes: &[u8]) -> Option<(&str, &str)> {
    const START: &[u8] = b"\0hotcart runtime ";
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
    memchr::memmem::find_iter(bytes, START).find_map(|at| {
        let stamp = std::ffi::CStr::from_bytes_until_nul(&bytes[at + START.len()..]).ok()?.to_str().ok()?;
        stamp.split_once(" for ").filter(|(version, target)| is_word(version) && is_word(target))
    })
}
