use hotcart::cart::{File, data};
use hotcart::machine::limits::NESTING;
use hotcart::machine::value::Value;

use super::{as_people_save, assert_has, file};

type Read = fn(&File) -> Result<Value, String>;

fn shown(read: Read, bytes: impl AsRef<[u8]>) -> String {
    read(&file("f", bytes)).map_or_else(|error| error, |value| value.to_string())
}

#[track_caller]
fn assert_reads(read: Read, text: &str, expected: &str) {
    assert_eq!(shown(read, text), expected);
    for (form, bytes) in as_people_save(text) {
        assert_eq!(shown(read, bytes), expected, "{form}");
    }
}

#[test]
fn json_reads_the_same_however_it_is_saved() {
    let text = "{\"b\": [1, 1.0, null, 1e2],\n \"a\": 0, \"a\": \"Zoë €\",\n \"big\": 18446744073709551615}\n";
    let expected = "{ a = \"Zoë €\", b = { 1, 1.0, data.null, 100.0 }, big = 1.8446744073709552e19 }";
    assert_reads(data::json, text, expected);
    assert_reads(data::json, "[\n\"é\",\n]", "f:3: trailing comma at column 1");
    assert_has(shown(data::json, "{\n // no\n}"), "f:2: key must be a string at column 2 (JSON has no comments)");
    assert_has(shown(data::json, "{“a”: 1}"), "curly quote");
    assert_has(shown(data::json, "[-Infinity]"), "no NaN or Infinity");
    assert_has(shown(data::json, "```json\n[]\n```"), "Markdown");
    assert_has(shown(data::json, " \n"), "f is empty");
}

#[test]
fn toml_reads_the_same_however_it_is_saved() {
    let text = "n = [0xff, -1_000, 1_0.5, -inf]\nday = 2024-02-01\n[t]\ns = \"\"\"\nZoë\n€\"\"\"\n";
    assert_reads(data::toml, text, "{ day = \"2024-02-01\", n = { 255, -1000, 10.5, -1/0 }, t = { s = \"Zoë\\n€\" } }");
    assert_reads(data::toml, "a = 'é'\n\na = 2\n", "f:3: duplicate key");
    assert_has(shown(data::toml, "```toml\na = 1\n```"), "Markdown");
    assert_has(shown(data::toml, "\na = 99999999999999999999"), "f:2: 99999999999999999999 is too large");
}

#[test]
fn xml_reads_the_same_however_it_is_saved() {
    let text = "\n<?xml version=\"1.0\" encoding=\"windows-1252\"?>\n<!DOCTYPE a>\n<a xmlns=\"urn:a\" n=\"é\">\n<!-- c -->\n\
                <b>\n x &amp; <![CDATA[<y>]]>\n</b></a>\n";
    let child = "{ attrs = {}, children = {}, tag = \"b\", text = \"x & <y>\" }";
    let expected = format!("{{ attrs = {{ n = \"é\" }}, children = {{ {child} }}, tag = \"a\", text = \"\" }}");
    assert_reads(data::xml, text, &expected);
    assert_reads(data::xml, "\n<a>\né & b</a>", "f:3: a bare \"&\"; write it as \"&amp;\"");
    assert_has(shown(data::xml, "<a>\n<b>\n</a>"), "f:3: expected 'b' tag");
}

#[test]
fn lua_keeps_its_lines_however_it_is_saved() {
    for (form, bytes) in as_people_save("#!/usr/bin/env hotcart\nprint('Zoë')\n") {
        assert_eq!(file("f", bytes).lua().unwrap(), "\nprint('Zoë')\n", "{form}");
    }
}

#[test]
fn text_that_would_be_misread_is_an_error_that_names_the_encoding() {
    let cases: [(&[u8], &str); 5] = [
        (b"a\0b\0", "f seems to be in UTF-16 with no byte order mark"),
        (b"\xff\xfe\0\0a\0\0\0", "f is in UTF-32"),
        (b"\xff\xfea\0b", "f is marked as UTF-16LE"),
        (b"\xc3\xa9\n\xe9", "f is in Windows-1252 or mixes UTF-8 with another encoding, at line 2"),
        (b"\x1bLuaT\0", "f is Lua bytecode"),
    ];
    for (bytes, expected) in cases {
        assert_has(file("f", bytes).text().unwrap_err(), expected);
    }
}

#[test]
fn nesting_stops_at_the_limit() {
    for (read, open, close) in [(data::json as Read, "[", "]"), (data::xml, "<a>", "</a>")] {
        let nested = |depth: usize| read(&file("f", open.repeat(depth) + &close.repeat(depth)));
        assert!(nested(NESTING).is_ok());
        assert_has(nested(NESTING + 1).unwrap_err(), "limit of 128");
        assert_has(nested(100_000).unwrap_err(), "limit of 128");
    }
    assert_has(shown(data::toml, format!("a = {}", "[".repeat(100_000))), "f:1: ");
}
