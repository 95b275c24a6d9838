//! The heap's limit, and what happens when memory is refused.

use crate::{Lua, MIB, Setup};

const FULL: &str = "the Lua heap would pass its limit of 4 MiB";

fn small() -> Lua {
    Lua::with(Setup { heap_bytes: 4 * MIB, stress: None, ..Setup::default() })
}

#[test]
fn a_full_heap_names_the_line_and_the_vm_goes_on() {
    let mut lua = small();
    for filler in [
        "t[#t + 1] = 1",
        "t = { t }",
        "t[1] = (t[1] or 'x') .. (t[1] or 'x')",
        "t[1] = ('x'):rep(8 << 20)",
        "coroutine.wrap(function() t[#t + 1] = ('x'):rep(99) .. #t end)()",
    ] {
        let error = lua.error_of(&format!("local t = {{}}\nwhile true do {filler} end"));
        assert_eq!(error, format!("script.lua:2: {FULL}"), "{filler}");
        assert_eq!(lua.run("return #('x'):rep(1 << 20)"), "1048576", "{filler}");
    }
}

#[test]
fn memory_freed_in_one_size_serves_another_within_the_limit() {
    let mut lua = small();
    for size in (48..200).step_by(24).chain([600, 5000, 100_000]) {
        lua.run(&format!(
            "local held, pad = {{}}, ('x'):rep({size})
             for i = 1, (2 << 20) // ({size} + 56) do held[i] = pad .. i end"
        ));
        assert!(lua.vm.snapshot().bytes() <= 4 * MIB, "at size {size}");
    }
}

#[test]
fn survivors_that_pin_freed_memory_meet_the_limit() {
    let mut lua = small();
    let code = "local kept = {} for size = 48, 250, 8 do
                  local held, pad = {}, ('x'):rep(size)
                  for i = 1, (1 << 20) // size do held[i] = pad .. i end
                  for i = 1, #held, 100 do kept[#kept + 1] = held[i] end
                end";
    assert!(lua.error_of(code).ends_with(FULL));
    // Reporting the error is the host's work, and may take one more chunk.
    assert!(lua.vm.snapshot().bytes() <= 4 * MIB + (64 << 10));
}

#[test]
fn what_rust_pushes_meets_the_limit_with_no_jump_over_its_frames() {
    let mut lua = small();
    assert_eq!(lua.error_of("filler(5 << 20)"), format!("script.lua:1: filler: {FULL}"));
    assert_eq!(lua.error_of("count_to(1 << 19)"), format!("script.lua:1: count_to: {FULL}"));
    for call in ["echo({ 1, { 2 } })", "filler(99)", "thing()", "pairs({ a = 1, b = 2 })", "text(#kept)"] {
        let error = lua.error_of(&format!("local kept = {{}} while true do kept = {{ kept, ({call}) }} end"));
        assert!(error.ends_with(FULL), "{call}: {error}");
    }
    assert_eq!(lua.run("return #filler(1 << 20)"), "1048576");
}

#[test]
fn garbage_does_not_count_against_the_limit() {
    assert_eq!(
        small().run("local n = 0 for _ = 1, 50 do n = n + #filler(1 << 20) + #count_to(50000) end return n"),
        "54928800"
    );
}
