//! Data files that would cost far more than their size, and the names of the limits that they meet.

use hotcart::cart::{Cart, Manifest, data};
use hotcart::harness::{Harness, Options};

use super::file;

#[track_caller]
fn assert_refused<T>(outcome: Result<T, String>, want: &str) {
    let problem = outcome.map(drop).expect_err(want);
    assert!(problem.contains(want), "{problem:?} lacks {want:?}");
}

#[test]
fn xml_is_measured_before_it_is_parsed() {
    let with_entities = |entities: &str, body: &str| format!("<!DOCTYPE a [{entities}]><a>{body}</a>");
    let numbered =
        |count, pattern: &str| (0..count).map(|at: u32| pattern.replace('#', &at.to_string())).collect::<String>();
    let long = format!("<!ENTITY e '{}'><!ENTITY f '&e;&e;'>", "x".repeat(100_000));
    for (text, want) in [
        (with_entities(&long, &"&e;".repeat(999)), "d.xml: its entities expand past the limit of 64 MiB"),
        (with_entities(&long, &"<b c='&f;'/>".repeat(400)), "limit of 64 MiB"),
        (
            with_entities(&format!("<!ENTITY e ''><!ENTITY f '{}'>", "&e;".repeat(200)), &"&f;".repeat(1001)),
            "200000 times",
        ),
        (with_entities(&numbered(2000, "<!ENTITY e# ''>"), ""), "limit of 1024 entities"),
        (format!("<a {}/>", numbered(300, "b#='>' ")), "limit of 256 attributes"),
        (format!("<a>{}</a>", numbered(200, "<b xmlns:n#='c'/>")), "limit of 100 namespace prefixes"),
        (format!("<a>{}</a>", "<b/>".repeat(800_001)), "limit of 800000 nodes"),
    ] {
        assert_refused(data::xml(&file("d.xml", text)), want);
    }
    let ordinary = data::xml(&file("d.xml", with_entities("<!ENTITY e 'x'><!ENTITY f '&e;y'>", "&f;&amp;"))).unwrap();
    assert_eq!(ordinary.get("text"), Some(&"xy&".into()));
}

#[test]
fn toml_is_measured_before_it_is_parsed() {
    for (text, want) in [
        (format!("a = [{}]", "1,".repeat(500_000)), "d.toml: more than the limit of 500000 keys and values"),
        ("\n".repeat(9 << 20), "limit of 8 MiB"),
        (format!("a = {}{}", "[".repeat(90), "]".repeat(90)), "d.toml:1: nested deeper than TOML's limit of 80"),
        (format!("{}a = 1", "a.".repeat(90)), "TOML's limit of 80"),
    ] {
        assert_refused(data::toml(&file("d.toml", text)), want);
    }
    let huge = file("game.toml", "#".repeat(300 << 10));
    assert_refused(Manifest::parse(&huge, "pong"), "game.toml is larger than the limit of 256 KiB");
}

#[test]
fn data_exists_answers_for_as_many_paths_as_the_limit_says_and_then_names_it() {
    let cart = Cart::from_files([("main.lua", ""), ("last.txt", "")]);
    let options = Options { budget: std::time::Duration::from_secs(600), ..Options::default() };
    let mut game = Harness::from_cart(cart, &options).unwrap();
    game.eval("for n = 1, 99998 do data.exists('a' .. n) end").unwrap();
    assert_refused(
        game.eval("data.exists('last.txt')").map_err(|error| error.to_string()),
        "limit of 100000 different paths",
    );
}
