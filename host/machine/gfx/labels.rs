//! The record of what text is on the screen, which lets a test read it and click it.

use super::area::Area;
use crate::machine::limits::{LABEL_BYTES, LABELS};

/// One piece of text on the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// The text as it was given, before wrapping.
    pub text: String,
    /// The left edge of its visible part, in screen pixels.
    pub x: i32,
    /// The top edge of its visible part.
    pub y: i32,
    /// The width of its visible part.
    pub width: i32,
    /// The height of its visible part.
    pub height: i32,
}

/// A frame's labels. Those past `count` are kept for their strings, so that a steady game allocates nothing.
#[derive(Default)]
pub struct Labels {
    all: Vec<Label>,
    count: usize,
    bytes: usize,
}

impl Labels {
    pub fn as_slice(&self) -> &[Label] {
        &self.all[..self.count]
    }

    pub fn clear(&mut self) {
        (self.count, self.bytes) = (0, 0);
    }

    /// Forgets the labels that are wholly inside `area`.
    pub fn erase(&mut self, area: Area) {
        let count = self.count;
        self.clear();
        for index in 0..count {
            let label = &self.all[index];
            let own = Area::new(label.x.into(), label.y.into(), label.width.into(), label.height.into());
            if own.intersect(area) != own {
                self.bytes += label.text.len();
                self.all.swap(self.count, index);
                self.count += 1;
            }
        }
    }

    /// Records text that shows in `area`, unless the record is full.
    pub fn add(&mut self, text: &str, area: Area) {
        const KEPT_BYTES: usize = 256;
        if self.count >= LABELS || self.bytes + text.len() > LABEL_BYTES {
            return;
        }
        if self.count == self.all.len() {
            self.all.push(Label::default());
        }
        let label = &mut self.all[self.count];
        label.text.clear();
        label.text.shrink_to(text.len().max(KEPT_BYTES));
        label.text.push_str(text);
        (label.x, label.y) = (area.left as i32, area.top as i32);
        (label.width, label.height) = (area.width() as i32, area.height() as i32);
        self.count += 1;
        self.bytes += text.len();
    }
}
