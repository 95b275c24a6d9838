//! Streams and disks that take no more.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use super::{HOTCART, command, finish, hotcart};
use crate::cart::Folder;

const CHATTY: [(&str, &str); 2] =
    [("chatty/main.lua", "function _update() print('hi') warn('ho') end"), ("chatty/a_spec.lua", "it('a', print)")];

#[test]
fn a_full_stream_is_a_message_and_a_failure() {
    let (folder, full) = (Folder::with(&CHATTY), || File::create("/dev/full").unwrap());
    for args in ["list", "--help", "completions bash", "new pong", "test chatty", "chatty --headless --ticks 2"] {
        let said = finish(command(HOTCART, &folder, args).stdout(full())).fails(1);
        assert!(said.contains("error: cannot write to the standard output: No space left"), "{args}: {said}");
    }
    finish(command(HOTCART, &folder, "chatty --headless --ticks 2").stderr(full())).fails(1);
    finish(command(HOTCART, &folder, "absent --headless --ticks 2").stderr(full())).fails(2);
}

#[test]
fn sigterm_ends_a_run_whose_pipe_nobody_reads_and_its_replay_is_written() {
    let folder = Folder::with(&[("loud/main.lua", "function _update() print(('x'):rep(1 << 21)) end")]);
    let mut run = command(HOTCART, &folder, "loud --headless --ticks 100000 --record run.replay");
    let mut child = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // One line is more than a pipe holds, so from its first byte on the run is stuck in a write.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(folder.read("run.replay").ends_with("end 1\n"));
}

/// Runs hotcart where no file can grow past 512 bytes or so.
fn on_full_disk(folder: &Folder, args: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {args}");
    finish(command("sh", folder, "-c").args([&script, HOTCART])).fails(1)
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with(&[("game/main.lua", "function _draw() gfx.text(rng.float(), 9, 9, 'red') end")]);
    for flag in ["record", "screenshot", "wav", "gif"] {
        folder.write("out/file", "the old one");
        let said =
            on_full_disk(&folder, &format!("game --headless --ticks 2 --set a={} --{flag} out/file", "b".repeat(2000)));
        assert!(said.contains("cannot write out/file"), "{said}");
        assert_eq!(folder.read("out/file"), "the old one", "{flag}");
        assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1, "{flag}");
    }
    assert!(on_full_disk(&folder, "new games/pong").contains("cannot write games/pong/"));
    assert!(!folder.path("games").exists());
}

#[test]
fn a_capture_goes_through_a_link_or_to_a_device() {
    let folder = Folder::with(&[("game/main.lua", ""), ("real.replay", "")]);
    std::os::unix::fs::symlink("real.replay", folder.path("link.replay")).unwrap();
    hotcart(&folder, "game --headless --ticks 1 --record link.replay").succeeds();
    assert!(folder.path("link.replay").is_symlink() && folder.read("real.replay").starts_with("hotcart replay"));
    assert!(
        hotcart(&folder, "game --headless --ticks 1 --record /dev/stdout").succeeds().starts_with("hotcart replay")
    );
}

#[test]
fn a_line_break_in_a_files_name_stays_on_its_line_of_lcov() {
    let files = [
        ("game/main.lua", "n = 1"),
        ("game/a\nSF:b.lua", "n = 2"),
        ("game/a_spec.lua", "it('a', function() harness.start() end)"),
    ];
    let folder = Folder::with(&files);
    hotcart(&folder, "test game --coverage").succeeds();
    let lcov = folder.read("lcov.info");
    assert_eq!(
        lcov.lines().filter(|line| line.starts_with("SF:")).collect::<Vec<_>>(),
        ["SF:game/a\\nSF:b.lua", "SF:game/main.lua"]
    );
}
