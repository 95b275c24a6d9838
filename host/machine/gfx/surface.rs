//! A bitmap behind a clip: the only place where target pixels are addressed.

use super::area::Area;
use super::bitmap::Bitmap;
use super::blend::{Block, OPAQUE, Trace, Walk, over};
use super::mask::Mask;
use super::simd::Blender;

/// Where a drawing call puts its pixels. Every method but `trace` clips what it is given.
pub struct Surface<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    clip: Area,
    pub blender: Blender,
}

impl<'a> Surface<'a> {
    #[inline]
    pub fn new(bitmap: &'a mut Bitmap, clip: Area, blender: Blender) -> Self {
        let (stride, clip) = (bitmap.width() as usize, clip.intersect(bitmap.area()));
        Self { pixels: bitmap.pixels_mut(), stride, clip, blender }
    }

    /// The pixels that may change, all of them inside the bitmap.
    #[inline]
    pub fn clip(&self) -> Area {
        self.clip
    }

    /// The visible part of `area`, the pixels from its top left on, and its shape among them.
    #[inline(always)]
    fn block(&mut self, area: Area) -> Option<(Area, &mut [u32], Block)> {
        let area = area.intersect(self.clip);
        if area.is_empty() {
            return None;
        }
        let block = Block { width: area.width() as usize, height: area.height() as usize, stride: self.stride };
        Some((area, &mut self.pixels[area.top as usize * self.stride + area.left as usize..], block))
    }

    /// Lays `pixel` over the one at `x, y`.
    #[inline(always)]
    pub fn plot(&mut self, x: i64, y: i64, pixel: u32) {
        if self.clip.contains(x, y) {
            let below = &mut self.pixels[y as usize * self.stride + x as usize];
            *below = over(pixel, *below);
        }
    }

    /// Draws these `steps` of a thin line, which run down if it is `steep` and otherwise across.
    /// All their pixels must be inside the clip.
    #[inline]
    pub fn trace(&mut self, steps: (usize, usize), walk: Walk<40>, steep: bool, pixel: u32) {
        let strides = if steep { (self.stride, 1) } else { (1, self.stride) };
        self.blender.trace(self.pixels, Trace { steps, walk, strides }, pixel);
    }

    /// Sets `area` to `pixel`, without blending.
    #[inline]
    pub fn replace(&mut self, area: Area, pixel: u32) {
        let blender = self.blender;
        if let Some((_, target, block)) = self.block(area) {
            blender.fill(target, block, pixel);
        }
    }

    /// Lays `pixel` over `area`.
    #[inline(always)]
    pub fn fill(&mut self, area: Area, pixel: u32) {
        let blender = self.blender;
        match self.block(area) {
            Some((_, [below, ..], Block { width: 1, height: 1, .. })) => *below = over(pixel, *below),
            Some((_, target, block)) if pixel >= OPAQUE => blender.fill(target, block, pixel),
            Some((_, target, block)) if pixel != 0 => blender.blend_fill(target, block, pixel),
            _ => {}
        }
    }

    /// Lays `pixel` through `mask`, whose origin goes at `x, y`.
    #[inline]
    pub fn stamp(&mut self, mask: &Mask, x: i64, y: i64, pixel: u32) {
        let (blender, whole) = (self.blender, mask.area().moved(x, y));
        if let Some((area, target, block)) = self.block(whole) {
            let first = (area.top - whole.top) * whole.width() + area.left - whole.left;
            blender.stamp(target, block, &mask.bytes()[first as usize..], whole.width() as usize, pixel);
        }
    }

    /// Lays `source`, which has `stride` pixels a row and starts at the top left of `whole`, over `whole`.
    #[inline]
    pub fn blit(&mut self, whole: Area, source: &[u32], stride: usize) {
        let blender = self.blender;
        if let Some((area, target, block)) = self.block(whole) {
            let first = (area.top - whole.top) as usize * stride + (area.left - whole.left) as usize;
            blender.blit(target, block, &source[first..], stride);
        }
    }

    /// Lays one row of pixels down, starting at `x, y`.
    #[inline]
    pub fn blit_row(&mut self, x: i64, y: i64, row: &[u32]) {
        self.blit(Area::new(x, y, row.len() as i64, 1), row, row.len());
    }
}
