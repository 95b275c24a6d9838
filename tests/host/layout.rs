//! The rules of the source tree.

use std::fs;
use std::path::Path;

use hotcart::cart::built_in;

/// A module may use only those of a lower rank.
const RANKS: [&[&str]; 8] = [
    &["platform"],
    &["machine"],
    &["cart"],
    &["script"],
    &["session"],
    &["shell"],
    &["desktop", "harness", "web"],
    &["cli"],
];

/// One file under `host/`.
struct Source {
    path: String,
    module: String,
    text: String,
}

impl Source {
    /// The text with no comment lines.
    fn code(&self) -> String {
        self.text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    }
}

fn sources() -> Vec<Source> {
    let host = Path::new(env!("CARGO_MANIFEST_DIR")).join("host");
    let (mut places, mut sources) = (vec![host.clone()], Vec::new());
    while let Some(place) = places.pop() {
        if place.is_dir() {
            places.extend(fs::read_dir(place).unwrap().map(|entry| entry.unwrap().path()));
        } else if place.extension().is_some_and(|ending| ending == "rs" || ending == "lua") {
            let path = place.strip_prefix(&host).unwrap().to_string_lossy().replace('\\', "/");
            let module = path.split('/').next().unwrap().to_string();
            sources.push(Source { path, module, text: fs::read_to_string(place).unwrap() });
        }
    }
    assert!(sources.len() > RANKS.len());
    sources
}

fn rank(module: &str) -> Option<usize> {
    RANKS.iter().position(|modules| modules.contains(&module))
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The modules at the top of the crate that a file names, by `crate::` or by enough of `super::`.
fn modules_used(source: &Source) -> Vec<String> {
    let depth = source.path.matches('/').count() + usize::from(!source.path.ends_with("/mod.rs"));
    let code = source.code().replace(&"super::".repeat(depth), "crate::");
    names_after(&code, "crate::").filter(|name| rank(name).is_some()).map(String::from).collect()
}

#[test]
fn imports_point_down_only() {
    let mut downward = 0;
    for source in sources().iter().filter(|source| source.path.contains('/') && source.path.ends_with(".rs")) {
        let own = rank(&source.module).unwrap_or_else(|| panic!("host/{} is in no known layer", source.path));
        for used in modules_used(source).iter().filter(|used| **used != source.module) {
            assert!(rank(used) < Some(own), "host/{} uses {used}, which is not below it", source.path);
            downward += 1;
        }
    }
    assert!(downward > 0);
}

/// The first name after each `marker`, and each name in a group there.
fn names_after<'a>(code: &'a str, marker: &'a str) -> impl Iterator<Item = &'a str> {
    let first_name = |path: &'a str| path.trim_start().split(|letter| !is_in_name(letter)).next().unwrap();
    code.split(marker).skip(1).flat_map(move |rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').map(first_name).collect(),
        None => vec![first_name(rest)],
    })
}

#[test]
fn imports_inside_script_point_down_only() {
    const FOLDERS: [&str; 3] = ["vm", "api", "reload"];
    let mut downward = 0;
    for source in sources() {
        let Some((folder, file)) = source.path.strip_prefix("script/").and_then(|path| path.split_once('/')) else {
            continue;
        };
        let own = FOLDERS.iter().position(|name| *name == folder).expect("script has three folders");
        let way_up = "super::".repeat(file.matches('/').count() + 1 + usize::from(!source.path.ends_with("/mod.rs")));
        let code = source.code().replace(&way_up, "crate::script::");
        let required = names_after(&code, "require(\"").filter(|name| *name != "native");
        for used in names_after(&code, "crate::script::").chain(required).filter(|used| *used != folder) {
            assert!(FOLDERS[..own].contains(&used), "host/{} uses {used}, which is not below it", source.path);
            downward += 1;
        }
    }
    assert!(downward > 0);
}

#[test]
fn only_the_vm_and_the_simd_loops_are_unsafe() {
    for source in sources().iter().filter(|source| source.code().contains("unsafe")) {
        assert!(source.path.starts_with("script/vm/") || source.path == "machine/gfx/simd.rs", "host/{}", source.path);
    }
}

#[test]
fn time_and_threads_come_from_the_platform_up_to_the_shell() {
    // `--gif` has a thread of its own, and only the command line starts it.
    let is_portable = |source: &&Source| (rank("machine")..=rank("shell")).contains(&rank(&source.module));
    for source in sources().iter().filter(is_portable).filter(|source| source.path != "shell/capture/mod.rs") {
        for name in ["Instant", "SystemTime", "Local::now", "thread::"] {
            assert!(!source.code().contains(name), "host/{} uses {name}", source.path);
        }
    }
}

#[test]
fn devices_and_lua_stay_in_their_layers() {
    let homes: [(&[&str], &[&str]); 2] = [
        (&["cpal", "gilrs", "notify", "pixels", "softbuffer", "wgpu", "winit"], &["desktop"]),
        (&["mlua"], &["script", "harness"]),
    ];
    for source in sources() {
        let code = source.code();
        for (crates, _) in homes.iter().filter(|(_, modules)| !modules.contains(&source.module.as_str())) {
            for name in *crates {
                let starts_path = |at: usize| !code[..at].ends_with(|letter| is_in_name(letter) || letter == ':');
                let is_used = code.match_indices(&format!("{name}::")).any(|(at, _)| starts_path(at));
                assert!(!is_used, "host/{} uses the crate {name}", source.path);
            }
        }
    }
}

#[test]
fn the_machine_has_no_files() {
    for source in sources().iter().filter(|source| source.module == "machine") {
        assert!(!source.code().contains("fs::"), "host/{} uses files", source.path);
    }
}

#[test]
fn the_host_knows_no_game_by_name() {
    let games: Vec<_> = built_in::folders_with("scripts", "main.lua").filter(|name| *name != "launcher").collect();
    assert!(!games.is_empty());
    for source in sources() {
        let code = source.code().to_lowercase();
        // A game's name may be an ordinary word, so look for it as a whole string, in a path or in a command.
        for game in &games {
            for form in [format!("\"{game}\""), format!("{game}/"), format!("/{game}"), format!("hotcart {game}")] {
                assert!(!code.contains(&form), "host/{} has {form}", source.path);
            }
        }
    }
}
