//! Coverage that is worked out once and stamped many times: glyphs and round shapes.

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

/// The coverage of a large shape, as blocks that are each evenly covered.
pub type Runs = Vec<(Area, u8)>;

/// Something whose memory counts against a cache.
pub trait Weighed {
    fn weight_bytes(&self) -> usize;
}

impl Weighed for Mask {
    fn weight_bytes(&self) -> usize {
        self.bytes.len()
    }
}

impl Weighed for Runs {
    fn weight_bytes(&self) -> usize {
        self.capacity() * size_of::<(Area, u8)>()
    }
}

/// Coverage by key. When full it starts again, which costs a game one slower frame.
pub struct MaskCache<Key, Coverage = Mask> {
    masks: FxHashMap<Key, Coverage>,
    bytes: usize,
}

impl<Key, Coverage> Default for MaskCache<Key, Coverage> {
    fn default() -> Self {
        Self { masks: FxHashMap::default(), bytes: 0 }
    }
}

impl<Key: Hash + Eq, Coverage: Weighed> MaskCache<Key, Coverage> {
    #[inline]
    pub fn get(&mut self, key: Key, make: impl FnOnce() -> Coverage) -> &Coverage {
        if self.bytes > MASK_CACHE_BYTES {
            self.masks.clear();
            self.bytes = 0;
        }
        self.masks.entry(key).or_insert_with(|| {
            let mask = make();
            self.bytes += mask.weight_bytes() + size_of::<(Key, Coverage)>();
            mask
        })
    }
}
