//! Draws the part of a map that is in view.

use std::ops::Range;

use super::{Backdrop, Cells, Content, Edits, Layer, Layout, NUMBER, Sprite, Tile, Tiles};
use crate::machine::geom::Rect;
use crate::machine::gfx::{Color, DrawOptions, Gfx, Image};
use crate::machine::limits::MAP_OVERDRAW;

/// What a map is drawn from.
pub struct Scene<'a> {
    pub tiles: &'a Tiles,
    pub edits: &'a Edits,
    pub time_ms: u64,
    pub has_parallax: bool,
}

impl Scene<'_> {
    /// Draws the visible ones of `layers`, with the map's point 0, 0 at `x, y`.
    pub fn draw(&self, gfx: &mut Gfx, layers: &[&Layer], x: f64, y: f64) -> Result<(), String> {
        let view = gfx.visible();
        if view.w <= 0.0 || view.h <= 0.0 {
            return Ok(());
        }
        let (centre, mut views_covered) = ((view.x + view.w / 2.0 - x, view.y + view.h / 2.0 - y), 0.0);
        for layer in layers.iter().filter(|layer| layer.is_visible) {
            let (parallax, origin) =
                (if self.has_parallax { layer.parallax } else { (0.0, 0.0) }, layer.parallax_origin);
            let shift = ((centre.0 - origin.0) * parallax.0, (centre.1 - origin.1) * parallax.1);
            gfx.push()?;
            gfx.translate(x + layer.offset.0 + shift.0, y + layer.offset.1 + shift.1);
            gfx.snap_to_pixel();
            let look = DrawOptions { alpha: layer.opacity, tint: layer.tint, ..DrawOptions::default() };
            let (view, is_plain) = (gfx.visible(), layer.opacity >= 1.0 && layer.tint == Color::WHITE);
            let drawn =
                Painter { scene: self, gfx, view, look, is_plain, views_covered: &mut views_covered }.layer(layer);
            gfx.pop().and(drawn)?;
        }
        Ok(())
    }
}

/// Draws one layer, in that layer's own pixels.
struct Painter<'a> {
    scene: &'a Scene<'a>,
    gfx: &'a mut Gfx,
    view: Rect,
    look: DrawOptions,
    is_plain: bool,
    views_covered: &'a mut f64,
}

/// The steps of `size` that reach into the span from `start` to `end`, among `all`.
fn steps(start: f64, end: f64, size: f64, all: Range<i64>) -> Range<i64> {
    ((start / size).floor() as i64).max(all.start)..((end / size).ceil() as i64).min(all.end)
}

fn in_order(steps: Range<i64>, is_backward: bool) -> impl Iterator<Item = i64> {
    let (first, end) = (steps.start, steps.end);
    steps.map(move |step| if is_backward { end - 1 - (step - first) } else { step })
}

/// Where a tile's `image` goes when it is scaled to `rect`.
fn fitted(tile: &Tile, image: &Image, rect: Rect) -> Rect {
    let (width, height) = (f64::from(image.size().0), f64::from(image.size().1));
    let (across, down) = (rect.w / width, rect.h / height);
    let (across, down) = if tile.keeps_shape { (across.min(down), across.min(down)) } else { (across, down) };
    let (w, h) = (width * across, height * down);
    Rect::new(
        rect.x + (rect.w - w) / 2.0 + tile.offset.0 * across,
        rect.y + (rect.h - h) / 2.0 + tile.offset.1 * down,
        w,
        h,
    )
}

impl Painter<'_> {
    fn layer(&mut self, layer: &Layer) -> Result<(), String> {
        match &layer.content {
            Content::Cells(grid) => self.grid(self.scene.edits.cells(layer, grid)),
            Content::Objects(_, sprites) => sprites.iter().try_for_each(|sprite| self.sprite(sprite)),
            Content::Backdrop(backdrop) => self.backdrop(backdrop),
        }
    }

    fn grid(&mut self, cells: Cells) -> Result<(), String> {
        let (grid, view) = (cells.grid, self.view);
        let reach = self.scene.tiles.reach() + grid.piece_reach;
        let (left, right) = (view.x - reach, view.x + view.w + reach);
        let (top, bottom) = (view.y - reach, view.y + view.h + reach);
        match grid.layout {
            Layout::Orthogonal { from_right, from_bottom } => {
                let columns = steps(left, right, grid.cell.0, grid.columns.clone());
                let rows = steps(top, bottom, grid.cell.1, grid.rows.clone());
                let has_pieces = !grid.pieces.is_empty();
                if has_pieces {
                    self.pieces(cells, &columns, rows.clone())?;
                }
                if grid.tile_base.is_none() || has_pieces && !cells.has_edits() {
                    return Ok(());
                }
                for row in in_order(rows, from_bottom) {
                    for column in in_order(columns.clone(), from_right) {
                        if !has_pieces || cells.has_changed(column, row) {
                            self.cell(cells, column, row)?;
                        }
                    }
                }
            }
            // The cells whose column and row have the same sum lie side by side on the screen.
            Layout::Isometric { origin_x } => {
                let (columns, rows, (width, height)) = (&grid.columns, &grid.rows, grid.cell);
                for sum in steps(top - height, bottom, height / 2.0, columns.start + rows.start..columns.end + rows.end)
                {
                    let start_x = origin_x - (sum + 1) as f64 * width / 2.0;
                    let on_line = columns.start.max(sum - rows.end + 1)..columns.end.min(sum - rows.start + 1);
                    for column in steps(left - start_x, right - start_x, width, on_line) {
                        self.cell(cells, column, sum - column)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A tile stands on the bottom left corner of its cell.
    #[inline]
    fn cell(&mut self, cells: Cells, column: i64, row: i64) -> Result<(), String> {
        let (grid, value) = (cells.grid, cells.get(column, row));
        if value == 0 {
            return Ok(());
        }
        let number = (value & NUMBER) + grid.tile_base.unwrap_or(0);
        let Some(tile) = self.scene.tiles.shown(number, self.scene.time_ms) else { return Ok(()) };
        let (image, (x, y)) = (tile.image(value, self.gfx.ledger())?, grid.corner(column, row));
        if tile.fills_cell {
            return self.stretched(image, fitted(tile, image, Rect::new(x, y, grid.cell.0, grid.cell.1)), 0.0, 1.0);
        }
        self.upright(image, x + tile.offset.0, y + grid.cell.1 - f64::from(image.size().1) + tile.offset.1, 1.0)
    }

    fn pieces(&mut self, cells: Cells, columns: &Range<i64>, rows: Range<i64>) -> Result<(), String> {
        let all = &cells.grid.pieces;
        let mut pieces = Vec::new();
        for row in rows {
            let first = all.partition_point(|piece| (piece.row, piece.column) < (row, columns.start));
            let in_view = all[first..].iter().take_while(|piece| piece.row == row && piece.column < columns.end);
            pieces.extend(in_view.filter(|piece| !cells.has_changed(piece.column, row)));
        }
        pieces.sort_by_key(|piece| piece.order);
        for piece in pieces {
            if let Some(tile) = self.scene.tiles.get(piece.tile & NUMBER) {
                self.upright(
                    tile.image(piece.tile, self.gfx.ledger())?,
                    piece.position.0,
                    piece.position.1,
                    piece.opacity,
                )?;
            }
        }
        Ok(())
    }

    fn sprite(&mut self, sprite: &Sprite) -> Result<(), String> {
        let (Rect { w, h, .. }, (x, y)) = (sprite.rect, sprite.pivot);
        let Some(tile) = self.scene.tiles.shown(sprite.tile & NUMBER, self.scene.time_ms) else { return Ok(()) };
        let offset =
            tile.offset.0.abs() * w / f64::from(tile.part.w) + tile.offset.1.abs() * h / f64::from(tile.part.h);
        let reach = w + h + offset;
        if !self.view.overlaps(&Rect::new(x - reach, y - reach, 2.0 * reach, 2.0 * reach)) {
            return Ok(());
        }
        let image = tile.image(sprite.tile, self.gfx.ledger())?;
        let mut rect = fitted(tile, image, sprite.rect);
        if sprite.angle != 0.0 {
            // An image turns about its centre, so that goes where turning about the pivot takes it.
            let (sine, cosine) = libm::sincos(sprite.angle);
            let (across, down) = (rect.x + rect.w / 2.0 - x, rect.y + rect.h / 2.0 - y);
            rect.x = x + across * cosine - down * sine - rect.w / 2.0;
            rect.y = y + across * sine + down * cosine - rect.h / 2.0;
        }
        self.stretched(image, rect, sprite.angle, sprite.opacity)
    }

    fn backdrop(&mut self, Backdrop { image, rect, repeats, clip }: &Backdrop) -> Result<(), String> {
        if let Some(clip) = *clip {
            self.gfx.clip(clip);
        }
        let copies = |repeats: bool| if repeats { i64::MIN..i64::MAX } else { 0..1 };
        let (left, top) = (self.view.x - rect.x, self.view.y - rect.y);
        let columns = steps(left, left + self.view.w, rect.w, copies(repeats.0));
        for row in steps(top, top + self.view.h, rect.h, copies(repeats.1)).take_while(|_| !columns.is_empty()) {
            for column in columns.clone() {
                let (x, y) = (rect.x + column as f64 * rect.w, rect.y + row as f64 * rect.h);
                self.stretched(image, Rect { x, y, ..*rect }, 0.0, 1.0)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn upright(&mut self, image: &Image, x: f64, y: f64, opacity: f64) -> Result<(), String> {
        let (width, height) = image.size();
        let rect = Rect::new(x, y, width.into(), height.into());
        if !self.view.overlaps(&rect) {
            return Ok(());
        }
        if self.is_plain && opacity >= 1.0 {
            self.gfx.draw(image, x, y);
        } else {
            self.gfx.draw_with(image, x, y, &DrawOptions { alpha: self.look.alpha * opacity, ..self.look });
        }
        self.count(rect)
    }

    /// Each edge goes to the nearest pixel, so that pictures which meet in the editor meet here.
    fn stretched(&mut self, image: &Image, rect: Rect, angle: f64, opacity: f64) -> Result<(), String> {
        let [left, top, right, bottom] =
            [rect.x, rect.y, rect.x + rect.w, rect.y + rect.h].map(|edge| (edge + 0.5).floor());
        let (width, height, alpha) = (Some(right - left), Some(bottom - top), self.look.alpha * opacity);
        self.gfx.draw_with(image, left, top, &DrawOptions { width, height, angle, alpha, ..self.look });
        if angle != 0.0 || self.view.overlaps(&rect) { self.count(rect) } else { self.count(Rect::default()) }
    }

    /// The time budget cannot stop a call, so this does.
    #[inline]
    fn count(&mut self, rect: Rect) -> Result<(), String> {
        const LEAST_SHARE: f64 = 1e-4;
        let share = rect.w.min(self.view.w) * rect.h.min(self.view.h) / (self.view.w * self.view.h);
        *self.views_covered += share.max(LEAST_SHARE);
        if *self.views_covered > MAP_OVERDRAW as f64 {
            return Err(format!("the map's tiles would pass the limit of covering the screen {MAP_OVERDRAW} times"));
        }
        Ok(())
    }
}
