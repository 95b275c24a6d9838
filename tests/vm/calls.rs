//! Calls between Rust and Lua, and handles.

use crate::Lua;

#[test]
fn plain_data_comes_back_as_it_went() {
    let value = r#"{ 1, 2.0, "a\x00b", { {} }, [1.5] = false, key = -0.5, [true] = 9223372036854775807 }"#;
    let expected = r#"{ 1, [1.5] = false, 2.0, "a\x00b", { {} }, key = -0.5, [true] = 9223372036854775807 }"#;
    assert_eq!(Lua::new().run(&format!("return echo({value})")), expected);
}

#[test]
fn what_cannot_be_copied_is_described() {
    let copied = Lua::new().run("local t = { print, thing(), coroutine.running() } t[4] = t return t");
    assert_eq!(copied, "{ <function>, <thing>, <thread>, <cycle> }");
}

#[test]
fn an_error_names_the_line_the_function_and_the_argument() {
    let mut lua = Lua::new();
    let expected = r#"script.lua:2: x_of: bad argument #1 (point.x): expected a number, got "far""#;
    assert_eq!(lua.error_of("\nx_of({ x = 'far' })"), expected);
    assert_eq!(lua.error_of("x_of()"), "script.lua:1: x_of: bad argument #1 (point): expected a table, got nil");
    assert!(lua.error_of("local t = {} for _ = 1, 200 do t = { t } end echo(t)").ends_with("the limit of 128"));
}

#[test]
fn a_panic_is_an_error_and_the_vm_goes_on() {
    let mut lua = Lua::new();
    assert!(lua.error_of("panic()").contains("a bug in hotcart"));
    assert_eq!(lua.run("return text(1.5), text(7)"), r#""1.5", "7""#);
}

#[test]
fn reading_an_argument_runs_no_script() {
    let mut lua = Lua::new();
    assert_eq!(
        lua.run("return x_of(setmetatable({}, { __index = setmetatable({}, { __index = { x = 4 } }) }))"),
        "4.0"
    );
    assert!(lua.error_of("x_of(setmetatable({}, { __index = error }))").ends_with("got nil"));
    assert!(lua.error_of("local t = {} t.__index = t x_of(setmetatable(t, t))").ends_with("got nil"));
}

#[test]
fn a_wrapped_function_takes_and_gives_any_number_of_values() {
    let code = "local f = native.as_c_function(function(...) return select('#', ...), ... end)
                return f(), select('#', f(table.unpack(count_to(300))))";
    assert_eq!(Lua::new().run(code), "0, 301");
}

#[test]
fn an_index_is_one_userdata_for_as_long_as_lua_holds_it() {
    let mut lua = Lua::new();
    assert_eq!(
        lua.run("kept = thing(7) thing(8) return kept == thing(7), index_of(kept), index_of({})"),
        "true, 7, nil"
    );
    lua.vm.with_collector(|collector| {
        collector.has_run();
        collector.run();
        assert!(collector.has_run() && collector.holds(7) && !collector.holds(8));
    });
}

#[test]
fn a_handle_that_a_weak_table_can_reach_is_still_held() {
    let mut lua = Lua::new();
    lua.run("weak = setmetatable({}, { __mode = 'k' }) weak[thing(5)] = true");
    while lua.run("collectgarbage('step') return next(weak) ~= nil") == "true" {
        assert!(lua.vm.with_collector(|collector| collector.holds(5)) || lua.run("return next(weak)") == "nil");
    }
    assert!(!lua.vm.with_collector(|collector| collector.holds(5)));
}

#[test]
fn powers_are_correctly_rounded() {
    // The C library of Linux rounds the first three the other way. The results were worked out to 200 digits.
    let code = "return 86.2 ^ -1.1, 192.1 ^ 1.7, 196.2 ^ 0.3, 10 ^ -5 == 1e-5, (-8) ^ 3, 0 ^ 0, 2 ^ 1024";
    assert_eq!(
        Lua::new().run(code),
        "0.007429199273531811, 7620.729039785178, 4.873149117436246, true, -512.0, 1.0, 1/0"
    );
}

#[test]
fn nan_is_written_one_way() {
    let code = "local nan = 0 / 0 return tostring(nan), tostring(-nan), '' .. nan, table.concat({ -nan }),
                ('%5.1f|%-5g|%+E|%a'):format(nan, -nan, nan, -nan), ('%5.1f %d'):format(-1.25, 3)";
    assert_eq!(Lua::new().run(code), r#""nan", "nan", "nan", "nan", "  nan|nan  |nan|nan", " -1.2 3""#);
}
