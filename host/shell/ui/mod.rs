//! What the shell's screens are drawn with.
//!
//! They are drawn at the window's resolution, over a scaled copy of the game, so they are as sharp and as roomy over
//! a 64 x 64 game as over a large one. Lengths are in ems, and the em grows more slowly than the window, so a small
//! window stays legible and a large one shows more.

mod area;
pub mod theme;

pub use area::Area;

use super::Frame;
use super::scale::{fitted, scale_into};
use super::viewport::{Size, Viewport};
pub use crate::machine::gfx::Align;
use crate::machine::gfx::{Bitmap, Color, Gfx, Label, Rect, TextStyle, Typeface};
use crate::machine::limits::Ledger;

/// Above this, the overlay is drawn with larger pixels, so that a toast over a 4K game costs no frames.
const MOST_PIXELS: u64 = 2560 * 1440;
/// More characters than any line has room for.
const LONGEST_LINE: usize = 400;

/// How a line of text looks.
#[derive(Clone, Copy)]
pub struct Style {
    ems: f64,
    face: Typeface<'static>,
    color: Color,
    align: Align,
}

impl Style {
    /// Most text.
    pub const BODY: Style = Style { ems: 1.0, face: Typeface::Sans, color: theme::TEXT, align: Align::Left };
    /// Text that matters.
    pub const BOLD: Style = Style { face: Typeface::Bold, ..Style::BODY };
    /// The heading of a screen.
    pub const TITLE: Style = Style { ems: 1.35, ..Style::BOLD };
    /// Hints.
    pub const SMALL: Style = Style { ems: 0.85, color: theme::DIM, ..Style::BODY };
    /// Lua.
    pub const CODE: Style = Style { face: Typeface::Mono, ..Style::BODY };

    /// The same in another colour.
    pub fn colored(self, color: Color) -> Style {
        Style { color, ..self }
    }

    /// The same at another side of its area.
    pub fn aligned(self, align: Align) -> Style {
        Style { align, ..self }
    }
}

/// The overlay's picture, and the means to draw on it.
pub struct Ui {
    gfx: Gfx,
    em: f64,
    /// In the window's pixels.
    pub least_em: f64,
    /// Window pixels to a side of one of the overlay's.
    density: u32,
}

impl Default for Ui {
    /// It takes no memory until an overlay is first shown.
    fn default() -> Ui {
        Ui { gfx: Gfx::new(1, 1, true, Ledger::default()), em: 8.0, least_em: 0.0, density: 1 }
    }
}

impl Ui {
    /// Starts an overlay for `window`, on a copy of `game` or else on black, and returns its whole area.
    pub fn begin(&mut self, window: Size, game: Option<Frame>) -> Area {
        let is_enough = |density: &u32| u64::from(window.0 / density) * u64::from(window.1 / density) <= MOST_PIXELS;
        self.density = (1..).find(is_enough).unwrap_or(1);
        self.gfx.configure(window.0 / self.density, window.1 / self.density, true);
        let (width, height) = self.gfx.size();
        self.em = f64::from(5 + height.min(width * 9 / 16) / 60).max(8.0).max(self.least_em / f64::from(self.density));

        self.gfx.begin_frame();
        if let Some(game) = game {
            let mut place = game.viewport.shrunk(self.density);
            if place.x + place.width > width || place.y + place.height > height {
                place = Viewport::fit(place.source, (width, height), place.smooth);
            }
            scale_into(game.picture.pixels(), place, self.gfx.screen_pixels_mut(), width);
        }
        Area { x: 0, y: 0, width: width as i32, height: height as i32 }
    }

    /// What has been drawn, placed in `window`.
    pub fn frame(&self, window: Size) -> Frame<'_> {
        Frame { picture: self.picture(), viewport: Viewport::fit(self.gfx.size(), window, false) }
    }

    /// What has been drawn.
    pub fn picture(&self) -> &Bitmap {
        self.gfx.screen()
    }

    /// The text that has been drawn.
    pub fn labels(&self) -> &[Label] {
        self.gfx.labels()
    }

    /// A point of the window in the overlay's pixels.
    pub fn point(&self, (x, y): (f64, f64)) -> (i32, i32) {
        ((x / f64::from(self.density)) as i32, (y / f64::from(self.density)) as i32)
    }

    /// `ems` in pixels, and at least one.
    pub fn em(&self, ems: f64) -> i32 {
        ((self.em * ems).round() as i32).max(1)
    }

    /// The width of an edge.
    pub fn hairline(&self) -> i32 {
        self.em(0.07)
    }

    /// From one line of text to the next.
    pub fn line_height(&self, style: Style) -> i32 {
        (self.text_style(style).size * 1.35).round() as i32
    }

    /// Fills `area`, with corners of `radius`.
    pub fn fill(&mut self, area: Area, color: Color, radius: i32) {
        self.gfx.rect_fill(rect(area), color, radius.into());
    }

    /// Draws the edge of `area`.
    pub fn outline(&mut self, area: Area, color: Color, radius: i32) {
        self.gfx.rect(rect(area), color, radius.into(), self.hairline().into());
    }

    /// Draws `picture` as large as it goes in `area`, on black. An area that is not wholly in the window is left out.
    pub fn show(&mut self, picture: &Bitmap, area: Area, smooth: bool) {
        let (width, height) = self.gfx.size();
        let is_inside = area.x >= 0 && area.y >= 0 && area.right() <= width as i32 && area.bottom() <= height as i32;
        if !is_inside || area.width <= 0 || area.height <= 0 {
            return;
        }
        let size = (area.width as u32, area.height as u32);
        let fitted = fitted(picture, size, smooth);
        let rows = self.gfx.screen_pixels_mut().chunks_exact_mut(width as usize).skip(area.y as usize);
        for (row, line) in rows.zip(fitted.pixels().chunks_exact(size.0 as usize)) {
            row[area.x as usize..area.right() as usize].copy_from_slice(line);
        }
    }

    /// A card.
    pub fn panel(&mut self, area: Area) {
        self.fill(area, theme::PANEL, self.em(0.45));
        self.outline(area, theme::LINE, self.em(0.45));
    }

    /// A key of the keyboard with `name` on it.
    pub fn key_cap(&mut self, name: &str, area: Area) {
        self.fill(area, theme::LINE, self.em(0.3));
        self.label(name, area, Style::SMALL.colored(theme::TEXT).aligned(Align::Center));
    }

    /// A row of keys, each with what it does. Those at the end that do not fit are left out.
    pub fn hints(&mut self, hints: &[(&str, &str)], mut area: Area) {
        for (key, meaning) in hints {
            let cap_width = if key.is_empty() { 0 } else { self.width_of(key, Style::SMALL) + self.em(0.7) };
            let (gap, text_width) = (cap_width.min(self.em(0.35)), self.width_of(meaning, Style::SMALL));
            if cap_width + gap + text_width > area.width {
                return;
            }
            let (cap, rest) = area.split_left(cap_width);
            self.key_cap(key, cap.centred(cap_width, self.em(1.4)));
            self.label(meaning, rest.split_left(gap).1, Style::SMALL);
            area = rest.split_left(gap + text_width + self.em(0.9)).1;
        }
    }

    /// One line of text, in the middle of the height of `area`. One that is too long ends in an ellipsis.
    pub fn label(&mut self, text: &str, area: Area, style: Style) {
        let mut line: String = printable(text).take(LONGEST_LINE).collect();
        if self.width_of(&line, style) > area.width {
            let room = area.width - self.width_of("…", style);
            line.truncate(self.fitting(&line, style, room));
            line.push('…');
        }
        let text_style = self.text_style(style);
        let (width, height) = self.gfx.measure(&line, &text_style).unwrap_or_default();
        let (spare_width, spare_height) = (area.width - width as i32, area.height - height as i32);
        let indent = match style.align {
            Align::Left => 0,
            Align::Center => spare_width / 2,
            Align::Right => spare_width,
        };
        let (x, y) = (area.x + indent, area.y + (spare_height + 1) / 2);
        // Drawing fails only past the limits on a text's length and size, which a line here is far from.
        self.gfx.text(&line, x.into(), y.into(), style.color, &text_style).ok();
    }

    /// The width of one line of text.
    pub fn width_of(&mut self, text: &str, style: Style) -> i32 {
        self.gfx.measure(text, &self.text_style(style)).map_or(i32::MAX / 2, |(width, _)| width as i32)
    }

    /// `text` broken at spaces into at most `most_lines` lines of `width`. The last ends in an ellipsis if more was left.
    pub fn wrap(&mut self, text: &str, style: Style, width: i32, most_lines: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for paragraph in text.lines() {
            let paragraph: String = printable(paragraph).take(LONGEST_LINE * (most_lines + 1)).collect();
            let mut rest = paragraph.trim();
            while !rest.is_empty() {
                if lines.len() == most_lines {
                    let room = width - self.width_of(" …", style);
                    if let Some(last) = lines.last_mut() {
                        last.truncate(self.fitting(last, style, room));
                        last.push_str(" …");
                    }
                    return lines;
                }
                let fits = self.fitting(rest, style, width).max(rest.ceil_char_boundary(1));
                let is_between_words = fits == rest.len() || rest[fits..].starts_with(' ');
                let end = rest[..fits].rfind(' ').filter(|_| !is_between_words).unwrap_or(fits);
                lines.push(rest[..end].into());
                rest = rest[end..].trim_start();
            }
        }
        lines
    }

    /// The length of the longest start of `text` that is no wider than `width`.
    fn fitting(&mut self, text: &str, style: Style, width: i32) -> usize {
        let ends: Vec<usize> =
            text.char_indices().take(LONGEST_LINE).map(|(start, letter)| start + letter.len_utf8()).collect();
        let count = ends.partition_point(|&end| self.width_of(&text[..end], style) <= width);
        count.checked_sub(1).map_or(0, |last| ends[last])
    }

    fn text_style(&self, style: Style) -> TextStyle<'static> {
        const SMALLEST_PIXELS: f64 = 8.0;
        TextStyle { size: (self.em * style.ems).round().max(SMALLEST_PIXELS), font: style.face, ..TextStyle::default() }
    }
}

/// Tabs become two spaces, and other control characters one.
fn printable(text: &str) -> impl Iterator<Item = char> {
    let shown = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().flat_map(move |letter| std::iter::repeat_n(shown(letter), if letter == '\t' { 2 } else { 1 }))
}

fn rect(area: Area) -> Rect {
    Rect { x: area.x.into(), y: area.y.into(), w: area.width.max(0).into(), h: area.height.max(0).into() }
}
