//! Upright rectangles, and finding the ones that overlap.

use std::cmp::Ordering;

use super::limits::OVERLAPS;

/// A rectangle with its top left at `x, y`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The width.
    pub w: f64,
    /// The height.
    pub h: f64,
}

impl Rect {
    /// A rectangle from its top left and its size.
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    /// Whether each reaches past the other's near edges, so rectangles that only touch do not overlap.
    pub fn overlaps(&self, other: &Rect) -> bool {
        // `&` rather than `&&`: the outcomes are as good as random, so branches would mostly be mispredicted.
        (self.x < other.x + other.w)
            & (other.x < self.x + self.w)
            & (self.y < other.y + other.h)
            & (other.y < self.y + self.h)
    }
}

/// A rectangle in one of the horizontal bands that it touches.
struct Entry {
    band: i32,
    first_band: i32,
    index: u32,
    rect: Rect,
}

/// The indices of every overlapping pair, in order: one from `list` and one from `others`, or with no `others`,
/// two from `list` with the lower first.
///
/// The plane is cut into bands twice as tall as the average rectangle, and each band is swept from left to right,
/// so a rectangle meets only its neighbours. A pair that shares several bands is reported in the first.
pub fn overlapping_pairs(list: &[Rect], others: Option<&[Rect]>) -> Result<Vec<(u32, u32)>, String> {
    let all = || list.iter().chain(others.unwrap_or_default());
    let band_height = (2.0 * all().map(|rect| rect.h.max(0.0)).sum::<f64>() / all().count() as f64).max(1e-9);
    let mut pairs = Vec::new();
    let mut sweep = |entry: &Entry, later: &[Entry], order: fn(u32, u32) -> (u32, u32)| {
        let right = entry.rect.x + entry.rect.w;
        for other in later.iter().take_while(|other| other.band == entry.band && other.rect.x < right) {
            if entry.rect.overlaps(&other.rect) & (entry.first_band.max(other.first_band) == entry.band) {
                pairs.push(order(entry.index, other.index));
            }
        }
        if pairs.len() > OVERLAPS { Err(format!("more pairs overlap than the limit of {OVERLAPS}")) } else { Ok(()) }
    };
    let mut firsts = &entries(list, band_height)[..];
    if let Some(others) = others {
        let mut seconds = &entries(others, band_height)[..];
        while let ([first, later_firsts @ ..], [second, later_seconds @ ..]) = (firsts, seconds) {
            if sweep_order(first, second).is_le() {
                sweep(first, seconds, |i, j| (i, j))?;
                firsts = later_firsts;
            } else {
                sweep(second, firsts, |j, i| (i, j))?;
                seconds = later_seconds;
            }
        }
    } else {
        while let [first, later @ ..] = firsts {
            sweep(first, later, |i, j| (i.min(j), i.max(j)))?;
            firsts = later;
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}

fn sweep_order(a: &Entry, b: &Entry) -> Ordering {
    a.band.cmp(&b.band).then(a.rect.x.total_cmp(&b.rect.x))
}

fn entries(rects: &[Rect], band_height: f64) -> Vec<Entry> {
    let band = |y: f64| (y.min(f64::MAX) / band_height) as i32;
    let mut entries = Vec::with_capacity(2 * rects.len());
    for (&rect, index) in rects.iter().zip(0..) {
        let first_band = band(rect.y);
        let bands = first_band..=band(rect.y + rect.h.max(0.0));
        entries.extend(bands.map(|band| Entry { band, first_band, index, rect }));
    }
    entries.sort_unstable_by(sweep_order);
    entries
}
