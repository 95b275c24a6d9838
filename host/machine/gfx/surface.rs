//! A bitmap behind a clip: the only place where target pixels are addressed.

use super::area::Area;
use super::bitmap::Bitmap;
use super::blend::{Block, OPAQUE, Trace, Walk, over, scale};
use super::mask::Mask;
use super::modes::{Blend, Mixer, Paint};
use super::simd::Blender;

/// Where a drawing call puts its pixels. Every method but `trace` clips what it is given.
pub struct Surface<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    clip: Area,
    pub blender: Blender,
    mixer: Mixer,
}

impl<'a> Surface<'a> {
    #[inline]
    pub fn new(bitmap: &'a mut Bitmap, clip: Area, blender: Blender, mixer: Mixer) -> Self {
        let (stride, clip) = (bitmap.width() as usize, clip.intersect(bitmap.area()));
        Self { pixels: bitmap.pixels_mut(), stride, clip, blender, mixer }
    }

    /// The pixels that may change, all of them inside the bitmap.
    #[inline]
    pub fn clip(&self) -> Area {
        self.clip
    }

    #[inline]
    pub fn mode(&self) -> Blend {
        self.mixer.mode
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

    /// Combines `paint`, which starts at the top left of `whole`, with `whole`.
    #[inline(never)]
    fn combine(&mut self, whole: Area, paint: Paint) {
        let (blender, mixer) = (self.blender, self.mixer);
        if let Some((area, target, block)) = self.block(whole) {
            let paint = paint.starting_at((area.left - whole.left) as usize, (area.top - whole.top) as usize);
            blender.combine(target, block, paint, mixer);
        }
    }

    /// Lays `pixel` over `coverage` 255ths of the one at `x, y`.
    #[inline]
    pub fn plot(&mut self, x: i64, y: i64, pixel: u32, coverage: u8) {
        if self.clip.contains(x, y) {
            let below = &mut self.pixels[y as usize * self.stride + x as usize];
            *below = self.mixer.mix(pixel, coverage, *below);
        }
    }

    /// Draws these `steps` of a thin line, which run down if it is `steep` and otherwise across.
    /// All their pixels must be inside the clip, and the mode must be alpha.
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
        self.cover(area, pixel, u8::MAX);
    }

    /// Lays `pixel` over `coverage` 255ths of each pixel of `area`.
    #[inline(always)]
    pub fn cover(&mut self, area: Area, pixel: u32, coverage: u8) {
        if self.mode() != Blend::Alpha {
            return self.combine(area, Paint::Flat { pixel, coverage });
        }
        let (blender, pixel) = (self.blender, if coverage == u8::MAX { pixel } else { scale(pixel, coverage.into()) });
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
        if self.mode() != Blend::Alpha {
            self.combine(whole, Paint::Masked { pixel, mask: mask.bytes(), stride: whole.width() as usize });
        } else if let Some((area, target, block)) = self.block(whole) {
            let first = (area.top - whole.top) * whole.width() + area.left - whole.left;
            blender.stamp(target, block, &mask.bytes()[first as usize..], whole.width() as usize, pixel);
        }
    }

    /// Lays `source`, which has `stride` pixels a row and starts at the top left of `whole`, over `whole`.
    #[inline]
    pub fn blit(&mut self, whole: Area, source: &[u32], stride: usize) {
        let blender = self.blender;
        if self.mode() != Blend::Alpha {
            self.combine(whole, Paint::Pixels { pixels: source, stride });
        } else if let Some((area, target, block)) = self.block(whole) {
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
