//! Coverage that is worked out once and stamped many times: glyphs and small round shapes.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::area::Area;
use crate::machine::limits::MASK_CACHE_BYTES;

/// How much of each pixel a shape covers, from 0 to 255.
pub struct Mask {
    area: Area,
    bytes: Box<[u8]>,
}

impl Mask {
    /// An empty mask over `area`, which is measured from the shape's origin.
    pub fn new(area: Area) -> Self {
        // Lets the last row be read a whole vector at a time.
        const PADDING: usize = 8;
        Self { area, bytes: vec![0; (area.width() * area.height()) as usize + PADDING].into() }
    }

    #[inline]
    pub fn area(&self) -> Area {
        self.area
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Sets the coverage of `part`, which is inside the mask's area.
    pub fn set(&mut self, part: Area, coverage: u8) {
        let part = part.moved(-self.area.left, -self.area.top);
        for y in part.top..part.bottom {
            self.bytes[(y * self.area.width() + part.left) as usize..][..part.width() as usize].fill(coverage);
        }
    }
}

/// Masks by key. When full it starts again, which costs a game one slower frame.
#[derive(Default)]
pub struct MaskCache<Key> {
    masks: FxHashMap<Key, Mask>,
    bytes: usize,
}

impl<Key: Hash + Eq> MaskCache<Key> {
    #[inline]
    pub fn get(&mut self, key: Key, make: impl FnOnce() -> Mask) -> &Mask {
        if self.bytes > MASK_CACHE_BYTES {
            self.masks.clear();
            self.bytes = 0;
        }
        self.masks.entry(key).or_insert_with(|| {
            let mask = make();
            self.bytes += mask.bytes.len() + size_of::<(Key, Mask)>();
            mask
        })
    }
}
