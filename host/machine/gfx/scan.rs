//! Turns any shape into anti-aliased runs of pixels.
//!
//! A shape only has to say where a horizontal line is inside it. Each row of pixels is crossed by eight such
//! lines, whose ends are kept to 1/256 of a pixel. The ends are added up as changes in coverage, so the work
//! for a row depends on its edges and not on its width, and the inside comes out as one run.
//!
//! With anti-aliasing off there is one line, through the centres of the pixels, and its ends are kept to whole pixels.

use super::area::{Area, ceil, floor};
use super::transform::Point;

const LINES: i32 = 8;
const STEPS: i32 = 256;

/// Adds up the coverage of one row at a time.
#[derive(Default)]
pub struct Scanner {
    pub antialias: bool,
    /// For each pixel, the spans that start in it less those that end, and the same sum of how far into it they do.
    cells: Vec<(i32, i32)>,
    /// One bit for each of `cells` that may not be zero.
    touched: Vec<u64>,
    left: i64,
    width: i64,
}

/// A piece of an outline: an edge of a polygon, or one stroke of a thick line.
pub trait Piece {
    /// The top and the bottom.
    fn heights(&self) -> (f64, f64);
    /// Adds each `x` where the line at `y` enters (1) or leaves (-1) the shape through this piece.
    fn cross(&self, y: f64, crossings: &mut Vec<(f64, i32)>);
}

/// One side of a polygon.
pub struct Edge {
    top: Point,
    bottom: f64,
    slope: f64,
    turn: i32,
}

impl Edge {
    pub fn new(from: Point, to: Point) -> Self {
        let (top, bottom, turn) = if from.1 < to.1 { (from, to, 1) } else { (to, from, -1) };
        Self { top, bottom: bottom.1, slope: (bottom.0 - top.0) / (bottom.1 - top.1), turn }
    }

    #[inline]
    pub fn at(&self, y: f64) -> Option<f64> {
        (self.top.1 <= y && y < self.bottom).then_some(self.top.0 + (y - self.top.1) * self.slope)
    }
}

impl Piece for Edge {
    fn heights(&self) -> (f64, f64) {
        (self.top.1, self.bottom)
    }

    #[inline]
    fn cross(&self, y: f64, crossings: &mut Vec<(f64, i32)>) {
        crossings.extend(self.at(y).map(|x| (x, self.turn)));
    }
}

impl Scanner {
    /// Marks the present line as inside the shape from `from` to `to`. Spans on one line must not overlap.
    #[inline(always)]
    pub fn span(&mut self, from: f64, to: f64) {
        if from < to && self.antialias {
            self.change(from, 1);
            self.change(to, -1);
        } else if from < to {
            self.change(ceil(from - 0.5) as f64, LINES);
            self.change(ceil(to - 0.5) as f64, -LINES);
        }
    }

    #[inline(always)]
    fn change(&mut self, x: f64, lines: i32) {
        let steps = i64::from(STEPS);
        // Rounding comes before clipping, so that the clip cannot change a pixel.
        let rounded = (x * f64::from(STEPS) + 0.5f64.copysign(x)) as i64;
        let at = (rounded.max(self.left * steps).min((self.left + self.width) * steps) - self.left * steps) as usize;
        let (column, fraction) = (at / STEPS as usize, (at % STEPS as usize) as i32);
        let cell = &mut self.cells[column];
        *cell = (cell.0 + lines, cell.1 + lines * fraction);
        self.touched[column / 64] |= 1 << (column % 64);
    }

    /// Scans the top row of `rows`, and reports its runs as if every row of `rows` were the same.
    /// `spans` calls [`span`](Self::span) for the line at the height that it is given.
    pub fn scan(&mut self, rows: Area, mut spans: impl FnMut(&mut Self, f64), run: &mut impl FnMut(Area, u8)) {
        if rows.is_empty() {
            return;
        }
        (self.left, self.width) = (rows.left, rows.width());
        let words = (self.width as usize + 1).div_ceil(64);
        if self.touched.len() < words {
            self.touched.resize(words, 0);
            self.cells.resize(words * 64, (0, 0));
        }
        let (lines, spacing) = if self.antialias { (LINES, 1.0 / f64::from(LINES)) } else { (1, 1.0) };
        for line in 0..lines {
            spans(self, rows.top as f64 + (f64::from(line) + 0.5) * spacing);
        }
        let mut report = |left: i64, right: i64, covered: i32| {
            if covered > 0 && left < right {
                let coverage = (covered * 255 + LINES * STEPS / 2) / (LINES * STEPS);
                run(Area { left, right, ..rows }, coverage.min(255) as u8);
            }
        };
        let (mut start, mut inside) = (rows.left, 0);
        for word in 0..words {
            let mut bits = std::mem::take(&mut self.touched[word]);
            while bits != 0 {
                let column = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let (x, (started, short)) = (rows.left + column as i64, std::mem::take(&mut self.cells[column]));
                report(start, x, inside * STEPS);
                (start, inside) = (x, inside + started);
                if short != 0 {
                    report(x, x + 1, inside * STEPS - short);
                    start += 1;
                }
            }
        }
    }

    /// Reports the runs inside `clip` of the shape that `pieces` bound, by the non-zero rule.
    pub fn fill<P: Piece>(&mut self, pieces: &mut [P], clip: Area, run: &mut impl FnMut(Area, u8)) {
        pieces.sort_unstable_by(|a, b| a.heights().0.total_cmp(&b.heights().0));
        let Some(first) = pieces.first() else { return };
        let mut waiting = pieces.iter().peekable();
        let (mut active, mut crossings) = (Vec::<&P>::new(), Vec::new());
        for y in floor(first.heights().0).max(clip.top)..clip.bottom {
            active.extend(std::iter::from_fn(|| waiting.next_if(|piece| floor(piece.heights().0) <= y)));
            active.retain(|piece| ceil(piece.heights().1) > y);
            if active.is_empty() && waiting.peek().is_none() {
                break;
            }
            let spans = |scanner: &mut Self, y: f64| {
                crossings.clear();
                active.iter().for_each(|piece| piece.cross(y, &mut crossings));
                crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                let (mut start, mut winding) = (0.0, 0);
                for &(x, turn) in &crossings {
                    if winding == 0 {
                        start = x;
                    }
                    winding += turn;
                    if winding == 0 {
                        scanner.span(start, x);
                    }
                }
            };
            self.scan(Area { top: y, bottom: y + 1, ..clip }, spans, run);
        }
    }
}
