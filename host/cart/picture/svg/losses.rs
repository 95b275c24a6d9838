//! What an SVG holds that will not be drawn. usvg tells of most such things only through the `log` crate.

use std::cell::RefCell;

use roxmltree::{Document, Node};

const MOST_LOSSES: usize = 8;
/// Parts of usvg's messages about things that no browser draws either.
const HARMLESS: [&str; 6] =
    ["has an invalid '", "zero-sized", "less than 2 points", "invalid size", "lacks the", "@charset"];

thread_local! {
    /// The losses of the file that this thread is reading, if it is reading one.
    static LOSSES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs `read`, and returns each distinct loss that it noted.
pub fn collect<T>(read: impl FnOnce() -> T) -> (T, Vec<String>) {
    // A program that embeds hotcart may have a logger of its own, which then gets usvg's messages.
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    LOSSES.set(Some(Vec::new()));
    (read(), LOSSES.take().unwrap_or_default())
}

pub fn note(loss: String) {
    LOSSES.with_borrow_mut(|losses| {
        if let Some(losses) = losses.as_mut().filter(|losses| losses.len() < MOST_LOSSES && !losses.contains(&loss)) {
            losses.push(loss);
        }
    });
}

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, _: &log::Metadata) -> bool {
        LOSSES.with_borrow(Option::is_some)
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            if !HARMLESS.iter().any(|words| message.contains(words)) {
                note(format!("part of it is not drawn as written: {message:.160}"));
            }
        }
    }

    fn flush(&self) {}
}

/// Notes what usvg passes over with no message.
pub fn note_unsupported(document: &Document) {
    for node in document.descendants().filter(Node::is_element) {
        let name = node.tag_name().name();
        let is_in_switch = node.parent_element().is_some_and(|parent| parent.has_tag_name("switch"));
        let advice = match name {
            // Editors leave these behind empty, or give another form of the same thing after them.
            "foreignObject" | "flowRoot" if is_in_switch && node.next_sibling_element().is_some() => continue,
            "foreignObject" if !node.has_children() => continue,
            "flowRoot" if !node.descendants().any(|inner| inner.is_text() && inner.text().is_some_and(has_ink)) => {
                continue;
            }
            "foreignObject" | "flowRoot" => "convert it to plain text or to paths",
            "meshgradient" | "meshGradient" | "hatch" | "solidColor" | "solidcolor" => "use a gradient or a pattern",
            "animate" | "animateTransform" | "animateMotion" | "animateColor" | "set" => "an SVG is a still picture",
            "font" => "convert its text to paths",
            "use" if node.attributes().any(|link| link.name() == "href" && !link.value().trim().starts_with('#')) => {
                "it names another file, so copy that part in"
            }
            _ => continue,
        };
        note(format!("its <{name}> is not drawn; {advice}"));
    }
}

fn has_ink(text: &str) -> bool {
    !text.trim().is_empty()
}
