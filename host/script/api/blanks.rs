//! Warnings for drawing calls that can only draw nothing. They are not errors, since the rest of the game still works.
//!
//! A size or an opacity of 0 is not among them: those are how an animation starts or ends.

use rustc_hash::FxHashSet;

use super::{Args, Host};
use crate::machine::gfx::{Blend, Color, DrawOptions, Rect};

#[derive(Clone, Copy)]
enum Blank {
    OutsideDraw,
    TransparentColor,
    UnitColor,
    SourceOutside,
    NegativeSize,
}

/// What has been said since the game's files last changed. It is no part of a snapshot.
#[derive(Default)]
pub struct Blanks {
    said: [bool; 5],
    /// The wholly transparent colours that the game has worked out, and so has not mistyped.
    faded: FxHashSet<Color>,
}

const MOST_FADED: usize = 4096;

impl Blanks {
    pub fn forget_warnings(&mut self) {
        self.said = Default::default();
    }

    /// Notes a colour that a function of `gfx` has made.
    #[inline]
    pub fn note_made(&mut self, color: Color) {
        if color.0 > Color::TRANSPARENT.0 && self.faded.len() < MOST_FADED {
            self.faded.insert(color);
        }
    }
}

impl Host {
    /// Each kind is said once, since the call is made in every frame.
    #[cold]
    fn warn_of(&mut self, args: &Args, blank: Blank, problem: std::fmt::Arguments) -> Result<(), String> {
        if std::mem::replace(&mut self.blanks.said[blank as usize], true) {
            return Ok(());
        }
        let mut place = String::new();
        args.callers(|file, line| {
            place = format!("{}:{line}: ", String::from_utf8_lossy(file));
            false
        });
        self.print(format!("{place}this draws nothing: {problem}"), true)
    }

    /// For every call that draws.
    #[inline(always)]
    pub(super) fn check_target(&mut self, args: &Args) -> Result<(), String> {
        if self.drawing_rng.is_some() || self.gfx.target().is_some() {
            return Ok(());
        }
        let problem = format_args!("the screen is cleared before each _draw (draw from there, or on a canvas)");
        self.warn_of(args, Blank::OutsideDraw, problem)
    }

    /// For a number that is the colour of a shape or text, and is transparent.
    pub(super) fn check_transparent(&mut self, args: &Args, color: Color) -> Result<(), String> {
        let faded = &self.blanks.faded;
        if faded.len() >= MOST_FADED || faded.contains(&color) || self.gfx.blend() == Blend::Replace {
            return Ok(());
        }
        let problem = format_args!(
            "the colour {:#x} is transparent, as its top byte is ff (write 0xRRGGBB, or \"#RRGGBBAA\" in quotes)",
            color.0
        );
        self.warn_of(args, Blank::TransparentColor, problem)
    }

    /// For the arguments of `gfx.rgba`, which other engines and CSS count up to 1.
    pub(super) fn check_parts(&mut self, args: &Args, [red, green, blue, alpha]: [f64; 4]) -> Result<(), String> {
        // A fade passes through these too, but seldom on a round number.
        let is_typed_fraction = (0.1..1.0).contains(&alpha) && (alpha * 100.0).round() / 100.0 == alpha;
        if !(is_typed_fraction || alpha == 1.0 && red.max(green).max(blue) == 1.0) {
            return Ok(());
        }
        let problem = format_args!("the parts of gfx.rgba go up to 255, so an alpha of {alpha} cannot be seen");
        self.warn_of(args, Blank::UnitColor, problem)
    }

    /// For the options of `gfx.draw`, on an image of this size.
    #[inline]
    pub(super) fn check_image(&mut self, args: &Args, size: (u32, u32), options: &DrawOptions) -> Result<(), String> {
        let (whole, (width, height)) = (Rect::new(0.0, 0.0, size.0.into(), size.1.into()), size);
        if let Some(Rect { x, y, .. }) =
            options.source.filter(|part| part.w.min(part.h) >= 1.0 && !part.overlaps(&whole))
        {
            let problem = format_args!("its src, at {x}, {y}, is outside the image of {width} x {height}");
            return self.warn_of(args, Blank::SourceOutside, problem);
        }
        // An ease may swing a little below 0.
        let part = options.source.unwrap_or(whole);
        if options.width.is_some_and(|w| w < -part.w / 2.0) || options.height.is_some_and(|h| h < -part.h / 2.0) {
            let problem = format_args!("its size is below 0 (mirror an image with flip_x or flip_y)");
            return self.warn_of(args, Blank::NegativeSize, problem);
        }
        Ok(())
    }
}
