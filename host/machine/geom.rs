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
/// Rectangles of very different sizes defeat that, so a sweep that meets too many in vain gives way to a [`Tree`].
pub fn overlapping_pairs(list: &[Rect], others: Option<&[Rect]>) -> Result<Vec<(u32, u32)>, String> {
    let mut pairs = sweep_bands(list, others).unwrap_or_else(|| search_tree(list, others));
    if pairs.len() > OVERLAPS {
        return Err(format!("more pairs overlap than the limit of {OVERLAPS}"));
    }
    pairs.sort_unstable();
    Ok(pairs)
}

/// Gives up if it has made many comparisons for each rectangle, or has found too many pairs.
fn sweep_bands(list: &[Rect], others: Option<&[Rect]>) -> Option<Vec<(u32, u32)>> {
    const COMPARISONS_EACH: usize = 32;
    let all = || list.iter().chain(others.unwrap_or_default());
    let band_height = (2.0 * all().map(|rect| rect.h.max(0.0)).sum::<f64>() / all().count() as f64).max(1e-9);
    let (mut pairs, mut comparisons, most) = (Vec::new(), 0, COMPARISONS_EACH * all().count());
    let mut sweep = |entry: &Entry, later: &[Entry], order: fn(u32, u32) -> (u32, u32)| {
        let right = entry.rect.x + entry.rect.w;
        for other in later.iter().take_while(|other| other.band == entry.band && other.rect.x < right) {
            comparisons += 1;
            if entry.rect.overlaps(&other.rect) & (entry.first_band.max(other.first_band) == entry.band) {
                pairs.push(order(entry.index, other.index));
            }
        }
        (pairs.len() <= OVERLAPS && comparisons <= most + 16 * pairs.len()).then_some(())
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
    Some(pairs)
}

/// Stops once it has found too many pairs.
fn search_tree(list: &[Rect], others: Option<&[Rect]>) -> Vec<(u32, u32)> {
    let edges = |rect: &Rect| [rect.x, rect.y, rect.x + rect.w, rect.y + rect.h];
    let mut items: Vec<_> = others.unwrap_or(list).iter().map(edges).zip(0..).collect();
    let (tree, mut pairs) = (Tree::new(&mut items, 0), Vec::new());
    for (rect, index) in list.iter().zip(0..) {
        tree.search(&edges(rect), &mut |other| {
            pairs.extend((others.is_some() || index < other).then_some((index, other)))
        });
        if pairs.len() > OVERLAPS {
            break;
        }
    }
    pairs
}

/// Left, top, right and bottom.
type Edges = [f64; 4];

/// Rectangles, halved again and again by each of their edges in turn.
struct Tree<'a> {
    bounds: Edges,
    halves: Option<Box<[Tree<'a>; 2]>>,
    items: &'a [(Edges, u32)],
}

impl<'a> Tree<'a> {
    fn new(items: &'a mut [(Edges, u32)], turn: usize) -> Tree<'a> {
        const LEAF_ITEMS: usize = 16;
        let nothing = [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY];
        let join = |a: Edges, (b, _): &(Edges, u32)| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let bounds = items.iter().fold(nothing, join);
        let varies = |edge: &usize| items.iter().any(|(edges, _)| edges[*edge] != items[0].0[*edge]);
        let edge = (turn..turn + 4).map(|edge| edge % 4).find(varies).filter(|_| items.len() > LEAF_ITEMS);
        let Some(edge) = edge else { return Tree { bounds, halves: None, items } };
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| a.0[edge].total_cmp(&b.0[edge]));
        let (low, high) = items.split_at_mut(middle);
        Tree { bounds, halves: Some(Box::new([Tree::new(low, edge + 1), Tree::new(high, edge + 1)])), items: &[] }
    }

    fn search(&self, a: &Edges, found: &mut impl FnMut(u32)) {
        let meets = |b: &Edges| (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3]);
        if meets(&self.bounds) {
            self.items.iter().filter(|(edges, _)| meets(edges)).for_each(|&(_, index)| found(index));
            self.halves.iter().flat_map(|halves| halves.iter()).for_each(|half| half.search(a, found));
        }
    }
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
