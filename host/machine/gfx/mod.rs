//! The software renderer.
//!
//! Every shape is cut to the clip before anything loops, so its cost depends on the pixels touched and not on
//! its size. Blending is integer arithmetic, geometry uses only correctly rounded operations, and angles go
//! through `libm`, so a frame has the same pixels on every CPU.

mod area;
mod backlog;
mod bitmap;
mod blend;
mod blit;
mod color;
pub(crate) mod dejavu;
mod effects;
mod face;
mod font;
mod glyphs;
mod hinting;
mod hull;
mod image;
mod labels;
mod layout;
mod lines;
mod mask;
mod modes;
mod pixel_font;
pub(crate) mod quad;
mod resample;
mod scan;
mod shapes;
mod shaping;
mod simd;
mod sprite;
mod surface;
mod text;
mod transform;

pub use bitmap::{Bitmap, check_size};
pub use blit::DrawOptions;
pub use color::{Color, ColorCache};
pub use effects::Effects;
pub use font::{Font, FontOptions, Typeface};
pub use image::Image;
pub use labels::Label;
pub use modes::Blend;
pub use sprite::{parse_sprite, sprite_rows};
pub use text::{Align, TextStyle};

pub use super::geom::Rect;
use super::limits::{GFX_STACK, Ledger, SIDE_PIXELS};
use area::{Area, floor};
use blend::OPAQUE;
use labels::Labels;
use modes::Mixer;
use simd::Blender;
use surface::Surface;
use transform::{Kind, Transform};

/// A screen, and the state that drawing on it depends on.
pub struct Gfx {
    screen: Bitmap,
    smooth: bool,
    antialias_by_default: bool,
    sketching: bool,
    ledger: Ledger,
    blender: Blender,
    state: State,
    stack: Vec<State>,
    labels: Labels,
    backlog: backlog::Backlog,
    tools: Tools,
}

/// What [`Gfx::push`] remembers.
#[derive(Clone)]
struct State {
    view: View,
    /// The canvas being drawn on, and the screen's view to go back to.
    target: Option<(Image, View)>,
    blend: Blend,
    antialias: bool,
}

impl State {
    fn new(antialias: bool) -> Self {
        Self { view: View::default(), target: None, blend: Blend::Alpha, antialias }
    }
}

#[derive(Clone, Copy)]
struct View {
    transform: Transform,
    clip: Area,
}

impl Default for View {
    fn default() -> Self {
        Self { transform: Transform::IDENTITY, clip: Area::new(0, 0, SIDE_PIXELS.into(), SIDE_PIXELS.into()) }
    }
}

/// Caches and buffers that are kept between calls, and never change what is drawn.
#[derive(Default)]
struct Tools {
    scanner: scan::Scanner,
    stamps: mask::MaskCache<[u64; 6]>,
    outlines: mask::MaskCache<[u64; 6], mask::Runs>,
    glyphs: glyphs::Glyphs,
    faces: font::BuiltIns,
    layout: layout::Layout,
    rows: resample::Rows,
}

impl Gfx {
    /// A black screen. `smooth` says whether scaled and turned images are filtered; canvases count against `ledger`.
    pub fn new(width: u32, height: u32, smooth: bool, ledger: Ledger) -> Self {
        Self {
            screen: black_screen(width, height),
            smooth,
            antialias_by_default: true,
            sketching: false,
            ledger,
            blender: Blender::fastest(),
            state: State::new(true),
            stack: Vec::new(),
            labels: Labels::default(),
            backlog: backlog::Backlog::default(),
            tools: Tools::default(),
        }
    }

    /// Takes on a new size and scaling. A screen that changes size turns black.
    pub fn configure(&mut self, width: u32, height: u32, smooth: bool) {
        self.smooth = smooth;
        if (width, height) != self.size() {
            self.screen = black_screen(width, height);
            self.labels.clear();
        }
    }

    /// Sets whether each frame starts with anti-aliasing on, as it does at first.
    pub fn set_default_antialias(&mut self, on: bool) {
        (self.antialias_by_default, self.state.antialias) = (on, on);
    }

    /// Uses only the loops that every CPU has, which draw the same pixels more slowly.
    pub fn without_simd(mut self) -> Self {
        self.blender = Blender::portable();
        self
    }

    /// Starts a frame: a black screen with no labels, and the default state.
    pub fn begin_frame(&mut self) {
        self.reset_state();
        self.clear(Color::BLACK);
        if !self.sketching {
            self.backlog.begin_frame();
        }
    }

    /// While sketching, the screen's pixels are left as they are. Labels and canvases come out as ever.
    pub fn set_sketching(&mut self, sketching: bool) {
        self.sketching = sketching;
    }

    #[inline]
    fn skips_pixels(&self) -> bool {
        self.sketching && self.target().is_none()
    }

    /// Has a [lazy](Image::lazy) image made in the background: in a window at once, and otherwise once frames are drawn.
    pub fn make_soon(&mut self, image: &Image) {
        if image.deferred().strong_count() > 0 {
            self.backlog.add(image.deferred());
        }
    }

    pub(crate) fn use_platform(&mut self, platform: crate::platform::Platform) {
        self.backlog.platform = platform;
    }

    /// Goes back to the default state, and drops all that was pushed. The screen and its labels stay.
    pub fn reset_state(&mut self) {
        self.state = State::new(self.antialias_by_default);
        self.stack.clear();
    }

    /// The screen, which is always opaque.
    pub fn screen(&self) -> &Bitmap {
        &self.screen
    }

    /// The screen's pixels, to write directly. Keep them opaque.
    pub fn screen_pixels_mut(&mut self) -> &mut [u32] {
        self.screen.pixels_mut()
    }

    /// The screen's width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.screen.width(), self.screen.height())
    }

    /// Whether scaled and turned images are filtered.
    pub fn is_smooth(&self) -> bool {
        self.smooth
    }

    /// The ledger that images count against.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The text drawn on the screen in this frame, in the order drawn.
    pub fn labels(&self) -> &[Label] {
        self.labels.as_slice()
    }

    /// Remembers the transform, clip, target, blend mode and anti-aliasing.
    pub fn push(&mut self) -> Result<(), String> {
        if self.stack.len() >= GFX_STACK {
            return Err(format!("past the limit of {GFX_STACK} pushes (is a gfx.pop missing?)"));
        }
        self.stack.push(self.state.clone());
        Ok(())
    }

    /// Goes back to the state at the matching [`push`](Self::push).
    pub fn pop(&mut self) -> Result<(), String> {
        self.state = self.stack.pop().ok_or("nothing to pop (each gfx.pop needs a gfx.push before it)")?;
        Ok(())
    }

    /// Moves all that is drawn from now on.
    #[inline]
    pub fn translate(&mut self, x: f64, y: f64) {
        self.state.view.transform = self.transform().translated(x, y);
    }

    /// Moves the origin to a whole pixel, so that things at whole positions meet however their sums are rounded.
    pub(crate) fn snap_to_pixel(&mut self) {
        self.state.view.transform = self.transform().anchored((0.0, 0.0));
    }

    /// Stretches all that is drawn from now on, away from the origin. A factor below 0 mirrors it.
    pub fn scale(&mut self, x: f64, y: f64) {
        self.state.view.transform = self.transform().scaled(x, y);
    }

    /// Turns all that is drawn from now on, by radians clockwise about the origin.
    pub fn rotate(&mut self, angle: f64) {
        self.state.view.transform = self.transform().rotated(angle);
    }

    /// Sets how all that is drawn from now on combines with what is there, and returns the mode that it had.
    pub fn set_blend(&mut self, mode: Blend) -> Blend {
        std::mem::replace(&mut self.state.blend, mode)
    }

    /// The blend mode in force.
    pub fn blend(&self) -> Blend {
        self.state.blend
    }

    /// Off, a pixel is either covered by a shape or a glyph, or left alone.
    pub fn set_antialias(&mut self, on: bool) {
        self.state.antialias = on;
    }

    /// The upright box around all the positions that could show, in the coordinates that drawing calls take now.
    pub fn visible(&self) -> Rect {
        let clip = self.clip_area();
        let inverse = self.transform().inverse().filter(|_| !clip.is_empty());
        inverse.map_or(Rect::default(), |inverse| inverse.bounds(clip.to_rect()))
    }

    /// Narrows the clip to its intersection with the upright box around `rect`, as that is transformed.
    pub fn clip(&mut self, rect: Rect) {
        self.state.view.clip = self.state.view.clip.intersect(self.place_rect(rect));
    }

    /// Draws on `canvas` from now on, with no transform or clip, or on the screen again as it was left.
    pub fn set_target(&mut self, canvas: Option<&Image>) -> Result<(), String> {
        if canvas.is_some_and(|image| !image.is_canvas()) {
            return Err("only a canvas can be drawn on (make one with gfx.canvas, and draw this image on it)".into());
        }
        let screen_view = self.state.target.take().map_or(self.state.view, |(_, view)| view);
        self.state.view = if canvas.is_some() { View::default() } else { screen_view };
        self.state.target = canvas.map(|canvas| (canvas.clone(), screen_view));
        Ok(())
    }

    /// The canvas being drawn on, if it is not the screen.
    pub fn target(&self) -> Option<&Image> {
        self.state.target.as_ref().map(|(canvas, _)| canvas)
    }

    /// Replaces everything inside the clip, without blending. On the screen, `color` is shown over black.
    pub fn clear(&mut self, color: Color) {
        let mut pixel = color.premultiplied();
        if self.target().is_none() {
            pixel |= OPAQUE;
            self.labels.erase(self.state.view.clip);
        }
        self.paint(|surface, _| surface.replace(surface.clip(), pixel));
    }

    #[inline]
    fn transform(&self) -> &Transform {
        &self.state.view.transform
    }

    /// The target's pixel that a position falls in.
    #[inline]
    fn place(&self, x: f64, y: f64) -> (i64, i64) {
        match self.transform() {
            Transform { kind: Kind::Moved, offset, .. } => (floor(x + offset.0), floor(y + offset.1)),
            transform => transform.pixel((x, y)),
        }
    }

    /// Unless it is scaled or turned, the size is floored on its own, so that a moving rectangle keeps it.
    #[inline]
    fn place_rect(&self, rect: Rect) -> Area {
        if self.transform().kind != Kind::Moved {
            return self.transform().area(rect);
        }
        let (x, y) = self.place(rect.x, rect.y);
        Area::new(x, y, floor(rect.w), floor(rect.h))
    }

    /// The target's pixels that are inside the clip.
    fn clip_area(&self) -> Area {
        let (width, height) = self.target().map_or(self.size(), Image::size);
        self.state.view.clip.intersect(Area::new(0, 0, width.into(), height.into()))
    }

    /// Runs `draw` on the clipped target.
    #[inline(always)]
    fn paint<T>(&mut self, draw: impl FnOnce(&mut Surface, &mut Tools) -> T) -> T {
        let clip = if self.skips_pixels() { Area::new(0, 0, 0, 0) } else { self.state.view.clip };
        let mut canvas = self.state.target.as_ref().map(|(canvas, _)| canvas.bitmap_mut());
        let mixer = Mixer { mode: self.state.blend, forced_bits: if canvas.is_some() { 0 } else { OPAQUE } };
        let bitmap = canvas.as_deref_mut().unwrap_or(&mut self.screen);
        self.tools.scanner.antialias = self.state.antialias;
        draw(&mut Surface::new(bitmap, clip, self.blender, mixer), &mut self.tools)
    }
}

fn black_screen(width: u32, height: u32) -> Bitmap {
    Bitmap::filled(width.clamp(1, SIDE_PIXELS), height.clamp(1, SIDE_PIXELS), Color::BLACK)
}
