//! The colours of newer CSS, which usvg would draw black: `color(display-p3 ...)`, `oklch()`, `var()` and the like.
//! They are rewritten in the file's text as sRGB.

use std::collections::BTreeMap;
use std::ops::Range;

use roxmltree::{Document, Node};

use super::losses;

const PROPERTIES: [&str; 6] = ["fill", "stroke", "stop-color", "flood-color", "lighting-color", "color"];
/// Variables that name variables.
const LONGEST_CHAIN: usize = 8;

/// The document's text with those colours replaced, if it has any.
pub fn rewrite(document: &Document) -> Option<String> {
    // An element that comes from an entity has its place in the DTD, where quotes cannot be written.
    let root = document.root_element();
    let elements = || root.descendants().filter(|node| node.is_element() && node.range().start >= root.range().start);
    let mut variables = Variables::default();
    for node in elements() {
        style_sheet(node).iter().map(String::as_str).chain(node.attribute("style")).for_each(|css| variables.read(css));
    }
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for node in elements() {
        if let Some(sheet) = style_sheet(node) {
            let css = variables.rewrite_css(&sheet, node);
            edits.extend(css.map(|css| (node.range(), format!("<style>{}</style>", escape(&css)))));
            continue;
        }
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value());
            let new = match name {
                "style" => variables.rewrite_css(value, node),
                _ if needs_rewriting(name, value) => variables.resolve(value, 0),
                _ => None,
            };
            edits.extend(new.map(|new| (attribute.range(), format!("{name}=\"{}\"", escape(&new)))));
        }
    }
    let (old, mut new, mut copied) = (document.input_text(), String::new(), 0);
    for (range, replacement) in &edits {
        if let Some(between) = old.get(copied..range.start) {
            new.extend([between, replacement]);
            copied = range.end;
        }
    }
    (!edits.is_empty()).then(|| new + &old[copied..])
}

/// The CSS of a `<style>`.
pub fn style_sheet(node: Node) -> Option<String> {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    (node.has_tag_name("style") && node.attribute("type").is_none_or(is_css))
        .then(|| node.children().filter(Node::is_text).filter_map(|child| child.text()).collect())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn needs_rewriting(name: &str, value: &str) -> bool {
    !name.starts_with("--") && value.contains("var(")
        || PROPERTIES.contains(&name) && svgtypes::Paint::from_str(value).is_err()
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

/// The pieces of CSS, each with the mark that ends it, and its name and value if it is a declaration.
fn pieces(css: &str) -> impl Iterator<Item = (&str, Option<(&str, &str)>)> {
    css.split_inclusive([';', '{', '}']).map(|piece| {
        let parts = piece.trim_end_matches([';', '}']).split_once(':').filter(|_| !piece.ends_with('{'));
        (piece, parts.map(|(name, value)| (name.trim(), value.trim().trim_end_matches("!important").trim_end())))
    })
}

/// The document's custom properties. Each has its first value everywhere, and a note of whether it has others.
#[derive(Default)]
struct Variables(BTreeMap<String, (String, bool)>);

impl Variables {
    fn read(&mut self, css: &str) {
        for (name, value) in pieces(&without_comments(css)).filter_map(|(_, declaration)| declaration) {
            if name.starts_with("--") {
                let (first, has_others) = self.0.entry(name.into()).or_insert_with(|| (value.into(), false));
                *has_others |= first != value;
            }
        }
    }

    /// The `style` of `node`, or its sheet, if any of it has to change.
    fn rewrite_css(&self, css: &str, node: Node) -> Option<String> {
        let (css, mut new, mut has_changed) = (without_comments(css), String::new(), false);
        let mut plain: Vec<&str> = PROPERTIES.into_iter().filter(|name| node.has_attribute(*name)).collect();
        for (piece, declaration) in pieces(&css) {
            match declaration {
                // usvg's CSS parser would stop at one of these.
                Some((name, _)) if name.starts_with("--") => {
                    has_changed = true;
                    new.extend(piece.ends_with('}').then_some('}'));
                }
                Some((name, value)) if needs_rewriting(name, value) => {
                    has_changed = true;
                    // An editor that writes a wide-gamut colour after a plain one has chosen that for sRGB screens.
                    let has_fallback = value.starts_with("color(") && plain.contains(&name);
                    match (!has_fallback).then(|| self.resolve(value, 0)) {
                        Some(Some(color)) => new += &piece.replacen(value, &color, 1),
                        unresolved => {
                            if unresolved.is_some() {
                                losses::note(format!("its {name:.40} of \"{value:.80}\" is not understood"));
                            }
                            new.extend(piece.ends_with('}').then_some('}'));
                        }
                    }
                }
                _ => {
                    let name = declaration.map(|(name, _)| name);
                    plain.extend(name.filter(|name| PROPERTIES.contains(name) && !plain.contains(name)));
                    new += piece;
                }
            }
            if piece.ends_with('}') {
                plain.clear();
            }
        }
        has_changed.then_some(new)
    }

    /// `value` in a form that usvg knows.
    fn resolve(&self, value: &str, depth: usize) -> Option<String> {
        const LONGEST_BYTES: usize = 256;
        let value = Some(value.trim()).filter(|value| value.len() <= LONGEST_BYTES && depth < LONGEST_CHAIN)?;
        if let Some((name, fallback)) = arguments_of("var(", value) {
            let known = self.0.get(name);
            if known.is_some_and(|(_, has_others)| *has_others) {
                losses::note(format!("{name} has several values, and only the first is used"));
            }
            return self.resolve(known.map(|(value, _)| value.as_str()).or(fallback)?, depth + 1);
        }
        if let Some((light, _)) = arguments_of("light-dark(", value) {
            return self.resolve(light, depth + 1);
        }
        if svgtypes::Paint::from_str(value).is_ok() || depth > 0 && !value.contains('(') {
            return Some(value.into());
        }
        let [red, green, blue, alpha] = csscolorparser::parse(value).ok()?.clamp().to_rgba8();
        Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
    }
}

/// The first argument of `call`, and the rest, if it starts with `opening`.
fn arguments_of<'a>(opening: &str, call: &'a str) -> Option<(&'a str, Option<&'a str>)> {
    let (inside, mut depth) = (call.strip_prefix(opening)?.strip_suffix(')')?, 0);
    let parts = inside.split_once(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    Some(parts.map_or((inside.trim(), None), |(first, rest)| (first.trim(), Some(rest))))
}
