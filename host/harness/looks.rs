//! The harness's eyes. Each call draws the game first, unless nothing has happened since the last.

use std::path::Path;

use super::{Drawn, Harness, Result, golden};
use crate::machine::gfx::{Bitmap, Label};
use crate::machine::suggest::hint;

impl Harness {
    fn draw(&mut self, wanted: Drawn) -> Result {
        if self.drawn < wanted {
            let drawn =
                if wanted == Drawn::Pixels { self.run.session_mut().draw() } else { self.run.session_mut().sketch() };
            self.take_effects();
            self.run.ignore_request();
            if self.catch_up_past_error() {
                return self.draw(wanted);
            }
            drawn?;
            self.drawn = wanted;
        }
        Ok(())
    }

    /// The picture on the screen.
    pub fn screen(&mut self) -> Result<&Bitmap> {
        self.draw(Drawn::Pixels)?;
        Ok(self.session().screen())
    }

    /// Draws, and names a variable that `_draw` changed, which it must never do.
    pub fn draw_changes(&mut self) -> Result<Option<String>> {
        let changed = self.run.session_mut().draw_changes();
        self.take_effects();
        self.run.ignore_request();
        if self.catch_up_past_error() {
            return self.draw_changes();
        }
        self.drawn = if changed.is_ok() { Drawn::Labels } else { Drawn::Nothing };
        Ok(changed?)
    }

    /// The text that is visible, in the order drawn.
    pub fn labels(&mut self) -> Result<&[Label]> {
        self.draw(Drawn::Labels)?;
        Ok(self.session().labels())
    }

    /// Whether `text` is part of some visible text, before wrapping.
    pub fn sees(&mut self, text: &str) -> Result<bool> {
        Ok(self.labels()?.iter().any(|label| label.text.contains(text)))
    }

    /// The colour of a pixel, as `0xRRGGBB`.
    pub fn pixel(&mut self, x: i32, y: i32) -> Result<u32> {
        let screen = self.screen()?;
        let (width, height) = (screen.width() as i32, screen.height() as i32);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return Err(format!("{x}, {y} is off the screen, which is {width} x {height}").into());
        }
        Ok(screen.rgb(x as _, y as _))
    }

    /// The point that [`Harness::click_label`] would click.
    pub fn locate(&mut self, text: &str) -> Result<(i32, i32)> {
        let labels = self.labels()?;
        find_label(labels, text).map(centre).ok_or_else(|| {
            let near = hint(text, labels.iter().map(|label| &label.text));
            format!("no {text:?} on the screen{near}, which shows {}", list_labels(labels)).into()
        })
    }

    /// Compares the screen with a PNG. If they differ, it writes `NAME.actual.png` and `NAME.diff.png` beside it.
    pub fn matches(&mut self, golden: &Path) -> Result {
        Ok(golden::compare(self.screen()?, golden)?)
    }

    /// Writes the screen as a PNG, unless the file shows the same already. Returns whether it wrote.
    pub fn screenshot(&mut self, file: &Path) -> Result<bool> {
        Ok(golden::update(self.screen()?, file)?)
    }
}

pub(super) fn find_label<'a>(labels: &'a [Label], text: &str) -> Option<&'a Label> {
    labels.iter().rfind(|label| label.text == text).or_else(|| labels.iter().rfind(|label| label.text.contains(text)))
}

pub(super) fn centre(label: &Label) -> (i32, i32) {
    (label.x + label.width / 2, label.y + label.height / 2)
}

/// What a screen says, for a message.
pub(super) fn list_labels(labels: &[Label]) -> String {
    const MOST: usize = 30;
    let mut texts: Vec<String> = labels.iter().map(|label| format!("{:?}", label.text)).collect();
    // Shadows and outlines draw the same text several times over.
    texts.dedup();
    match texts.len() {
        0 => "no text".into(),
        1..=MOST => texts.join(", "),
        count => format!("{} and {} more", texts[..MOST].join(", "), count - MOST),
    }
}
