//! Drawing one glyph: from a mask, which is made once, or from its outline if it is very large.

use super::area::{Area, ceil, floor};
use super::face::{Face, GRID_SLACK_PIXELS};
use super::hinting;
use super::mask::{Mask, MaskCache};
use super::scan::{Edge, Scanner};
use super::shaping::{Item, SizedFaces};
use super::surface::Surface;
use super::transform::{Kind, Point, Transform, length};

/// Sizes, and the places of small glyphs, are rounded to this fraction of a pixel.
pub const QUARTERS: f64 = 4.0;
/// Above this size a glyph sits on a whole pixel, since nobody could tell and its masks are large.
const FINELY_PLACED_SIZE: f64 = 40.0;
/// Above this size a transformed glyph is not kept, since it may be far larger than the screen.
const KEPT_SIZE: f64 = 200.0;
/// No glyph strays further than this from its pen.
pub const REACH_EMS: f64 = 2.0;

/// The masks of the glyphs that have been drawn.
#[derive(Default)]
pub struct Glyphs {
    plain: MaskCache<(u64, u64)>,
    /// Those that are transformed, hard-edged or made of pixels.
    scanned: MaskCache<(u64, u64, [i16; 4])>,
}

/// How the glyphs of one call are drawn.
pub struct Pen<'a> {
    faces: SizedFaces<'a>,
    /// From the text's own pixels to the target's.
    transform: Transform,
    /// From ems to the target's pixels.
    em: Transform,
    drawn_size: f64,
    pixel: u32,
    antialias: bool,
}

/// How an outline is brought into line with the pixels.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Loose,
    /// It is made of pixels, and its edges that nearly meet the target's are moved there.
    Snapped,
    Hinted,
}

impl<'a> Pen<'a> {
    pub fn new(faces: SizedFaces<'a>, transform: Transform, pixel: u32, antialias: bool) -> Self {
        let em = Transform { offset: (0.0, 0.0), ..transform }.scaled(faces.size, faces.size);
        Self { faces, transform, em, drawn_size: length(em.across).max(length(em.down)), pixel, antialias }
    }

    #[inline]
    fn fit(&self, item: &Item) -> Fit {
        if self.transform.kind == Kind::Turned {
            Fit::Loose
        } else if item.face == 0 && (self.faces.is_on_grid || self.faces.faces[0].curves().is_none()) {
            Fit::Snapped
        } else if !self.antialias && self.transform.zoom().is_some() {
            Fit::Hinted
        } else {
            Fit::Loose
        }
    }

    /// Whether text would be under a pixel in size, one way or the other.
    pub fn is_too_small(&self) -> bool {
        self.em.determinant().abs() < self.drawn_size.max(1.0)
    }
}

impl Glyphs {
    /// Draws a glyph of the line whose baseline starts at `start`.
    #[inline]
    pub fn draw(&mut self, surface: &mut Surface, scanner: &mut Scanner, pen: &Pen, item: &Item, start: (i64, i64)) {
        let (along, below) = (item.x + f64::from(item.offset.0), f64::from(item.offset.1));
        if pen.transform.kind != Kind::Moved || pen.fit(item) != Fit::Loose {
            let at = pen.transform.apply((start.0 as f64 + along, start.1 as f64 + below));
            return self.draw_scanned(surface, scanner, pen, item, at);
        }
        let (face, size) = (pen.faces.faces[usize::from(item.face)], pen.faces.size);
        let quarters = to_quarters(along, size <= FINELY_PLACED_SIZE);
        let key = ((size * QUARTERS) as u64) << 32 | u64::from(item.glyph) << 2 | (quarters & 3) as u64;
        let mask =
            self.plain.get((face.id, key), || face.rasterise(item.glyph, size, (quarters & 3) as f64 / QUARTERS));
        let (x, y) = (pen.transform.offset.0 as i64 + start.0, pen.transform.offset.1 as i64 + start.1);
        surface.stamp(mask, x + (quarters >> 2), if below == 0.0 { y } else { y + floor(below + 0.5) }, pen.pixel);
    }

    fn draw_scanned(&mut self, surface: &mut Surface, scanner: &mut Scanner, pen: &Pen, item: &Item, at: Point) {
        let (face, glyph, fit) = (pen.faces.faces[usize::from(item.face)], item.glyph, pen.fit(item));
        let is_turned = pen.transform.kind == Kind::Turned;
        if pen.drawn_size > KEPT_SIZE {
            let offset = if is_turned { at } else { (floor(at.0 + 0.5) as f64, floor(at.1 + 0.5) as f64) };
            let mut edges = edges(face, glyph, &Transform { offset, ..pen.em }, pen.drawn_size, fit);
            let clip = surface.clip();
            return scanner.fill(&mut edges, clip, &mut |run, coverage| surface.cover(run, pen.pixel, coverage));
        }
        let is_fine = is_turned || pen.antialias && fit == Fit::Loose && pen.drawn_size <= FINELY_PLACED_SIZE;
        let (x, y) = (to_quarters(at.0, is_fine), to_quarters(at.1, is_turned));
        let Transform { across, down, .. } = pen.em;
        let parts = [across.0, across.1, down.0, down.1].map(|part| to_quarters(part, true) as i16);
        let key =
            u64::from(glyph) << 7 | (fit as u64) << 5 | u64::from(pen.antialias) << 4 | ((x & 3) << 2 | y & 3) as u64;
        let mask = self.scanned.get((face.id, key, parts), || {
            // Only what is in the key may shape the mask.
            let [a, b, c, d, x, y] = [parts[0], parts[1], parts[2], parts[3], x as i16 & 3, y as i16 & 3]
                .map(|part| f64::from(part) / QUARTERS);
            let size = length((a, b)).max(length((c, d)));
            let mut edges = edges(face, glyph, &Transform::new((a, b), (c, d), (x, y)), size, fit);
            let (reach, mut runs) = (ceil(2.0 * REACH_EMS * size), Vec::new());
            let room = Area::new(-reach, -reach, 2 * reach, 2 * reach);
            scanner.fill(&mut edges, room, &mut |run, coverage| runs.push((run, coverage)));
            let mut mask = Mask::new(runs.iter().map(|run| run.0).reduce(Area::union).unwrap_or(Area::new(0, 0, 0, 0)));
            runs.into_iter().for_each(|(run, coverage)| mask.set(run, coverage));
            mask
        });
        surface.stamp(mask, x >> 2, y >> 2, pen.pixel);
    }
}

/// The nearest quarter of a pixel, or the nearest whole one, in quarters.
#[inline]
fn to_quarters(at: f64, is_fine: bool) -> i64 {
    if is_fine { floor(at * QUARTERS + 0.5) } else { floor(at + 0.5) * QUARTERS as i64 }
}

/// The outline of a glyph whose em is `size` pixels, with its curves as enough straight lines to look smooth.
fn edges(face: &Face, glyph: u16, em: &Transform, size: f64, fit: Fit) -> Vec<Edge> {
    let (mut edges, curve_steps) = (Vec::new(), ceil(size.sqrt()).clamp(1, 64));
    let snap =
        |at: f64| if fit == Fit::Snapped && (at - at.round()).abs() <= GRID_SLACK_PIXELS { at.round() } else { at };
    let place = |point: Point| {
        let (x, y) = em.apply(point);
        (snap(x), snap(y))
    };
    let mut add = |controls: &[Point]| {
        let steps = if controls.len() == 2 { 1 } else { curve_steps };
        let mut from = place(controls[0]);
        for step in 1..=steps {
            let to = place(along_curve(controls, step as f64 / steps as f64));
            edges.extend((from.1 != to.1).then(|| Edge::new(from, to)));
            from = to;
        }
    };
    let hinted = face.curves().filter(|_| fit == Fit::Hinted && size <= KEPT_SIZE);
    match hinted.and_then(|font| hinting::fitted(font, glyph, size)) {
        Some(curves) => curves.iter().for_each(|controls| add(controls)),
        None => face.trace(glyph, &mut add),
    }
    edges
}

/// The point `share` of the way along a Bézier curve.
fn along_curve(controls: &[Point], share: f64) -> Point {
    let [_, rest @ ..] = controls else { unreachable!("a curve has points") };
    if rest.is_empty() {
        return controls[0];
    }
    let (from, to) = (along_curve(&controls[..rest.len()], share), along_curve(rest, share));
    (from.0 * (1.0 - share) + to.0 * share, from.1 * (1.0 - share) + to.1 * share)
}
