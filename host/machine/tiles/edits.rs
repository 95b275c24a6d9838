//! The cells that a script has set. They lie over the file's, so that an edited file can be put under them.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Grid, Layer};
use crate::machine::limits::{Lease, Ledger};

const SIDE: i64 = 16;
const UNSET: u32 = u32::MAX;

/// A square of cells. Snapshots share it until it changes.
struct Block {
    values: [u32; (SIDE * SIDE) as usize],
    lease: Lease,
}

impl Clone for Block {
    fn clone(&self) -> Block {
        Block { values: self.values, lease: self.lease.again_past_limit() }
    }
}

type Blocks = FxHashMap<(i64, i64), Rc<Block>>;

/// Which block a cell is in, and where in it.
#[inline]
fn locate(column: i64, row: i64) -> ((i64, i64), usize) {
    ((column.div_euclid(SIDE), row.div_euclid(SIDE)), (row.rem_euclid(SIDE) * SIDE + column.rem_euclid(SIDE)) as usize)
}

#[inline]
fn find(blocks: Option<&Blocks>, column: i64, row: i64) -> Option<u32> {
    let (block, index) = locate(column, row);
    Some(blocks?.get(&block)?.values[index]).filter(|&value| value != UNSET)
}

/// By the name of the layer. A reload runs the loading again, and keeps what play did.
#[derive(Clone, Default)]
pub struct Edits {
    by_loading: BTreeMap<String, Blocks>,
    by_play: BTreeMap<String, Blocks>,
}

impl Edits {
    pub fn cells<'a>(&'a self, layer: &Layer, grid: &'a Grid) -> Cells<'a> {
        Cells { grid, by_loading: self.by_loading.get(&layer.name), by_play: self.by_play.get(&layer.name) }
    }

    pub fn set(
        &mut self,
        layer: &str,
        cell: (i64, i64),
        value: u32,
        is_loading: bool,
        ledger: &Ledger,
    ) -> Result<(), String> {
        // A module that loads during play must not have its cell hidden by an older one.
        let is_hidden = find(self.by_play.get(layer), cell.0, cell.1).is_some();
        let layers = if is_loading && !is_hidden { &mut self.by_loading } else { &mut self.by_play };
        let (blocks, (place, index)) = (layers.entry(layer.into()).or_default(), locate(cell.0, cell.1));
        let block = match blocks.get_mut(&place) {
            Some(block) => block,
            None => {
                let block = Block { values: [UNSET; _], lease: ledger.lease(size_of::<Block>())? };
                blocks.entry(place).or_insert(Rc::new(block))
            }
        };
        Rc::make_mut(block).values[index] = value;
        Ok(())
    }

    /// What loading set in these, under what play set in `old`.
    pub fn with_play_of(&self, old: &Edits) -> Edits {
        Edits { by_loading: self.by_loading.clone(), by_play: old.by_play.clone() }
    }

    /// A hash of what loading set.
    pub fn fingerprint(&self) -> u64 {
        let blocks = self.by_loading.iter().flat_map(|(layer, blocks)| blocks.iter().map(move |block| (layer, block)));
        let hashes = blocks.map(|(layer, (&(x, y), block))| {
            let seed = xxh3_64_with_seed(layer.as_bytes(), (x << 32 ^ y) as u64);
            xxh3_64_with_seed(bytemuck::cast_slice(&block.values), seed)
        });
        hashes.fold(0, u64::wrapping_add)
    }

    pub fn bytes(&self) -> usize {
        self.by_loading.values().chain(self.by_play.values()).map(Blocks::len).sum::<usize>() * size_of::<Block>()
    }
}

/// One layer's cells as they are now.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub grid: &'a Grid,
    by_loading: Option<&'a Blocks>,
    by_play: Option<&'a Blocks>,
}

impl Cells<'_> {
    /// A cell's value with its flips, or 0 outside the grid.
    #[inline]
    pub fn get(&self, column: i64, row: i64) -> u32 {
        let Some(index) = self.grid.index(column, row) else { return 0 };
        let set = find(self.by_play, column, row).or_else(|| find(self.by_loading, column, row));
        set.unwrap_or_else(|| self.grid.values[index])
    }

    /// Whether a cell differs from the file's.
    #[inline]
    pub fn has_changed(&self, column: i64, row: i64) -> bool {
        self.has_edits()
            && self.grid.index(column, row).is_some_and(|index| self.grid.values[index] != self.get(column, row))
    }

    pub fn has_edits(&self) -> bool {
        self.by_loading.is_some() || self.by_play.is_some()
    }
}
