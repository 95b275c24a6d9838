//! The allocator under Lua.
//!
//! All of Lua's state lies in chunks that the heap owns, so a copy of the chunks is a copy of the VM. Small blocks are
//! cut from shared chunks and reused by size class, and a large block is a chunk of its own. The limit counts chunks.
//!
//! A serial number stands in front of each block. Serials give objects an order that is the same in every process,
//! which addresses do not.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use super::contents::{Bytes, Contents, FreeList, Piece};
use crate::platform::Workers;

/// The serial number. Its size is also the alignment that Lua needs.
pub const HEADER_BYTES: usize = 8;
const CHUNK_BYTES: usize = 64 << 10;
const POOLED_BYTES: usize = 8 << 10;
const CLASSES: usize = class_of(POOLED_BYTES) + 1;
/// The heap looks for empty chunks each time that it has doubled, and grown by this much too.
const RECLAIM_BYTES: usize = 8 << 20;

/// Classes are 8 bytes apart up to 256, and above that there are eight to each doubling.
const fn class_of(bytes: usize) -> usize {
    if bytes <= 256 {
        return bytes.div_ceil(8);
    }
    let shift = (bytes - 1).ilog2() as usize - 3;
    bytes.div_ceil(1 << shift) + 8 * shift - 16
}

const fn bytes_of(class: usize) -> usize {
    if class <= 32 { class * 8 } else { ((class - 1) % 8 + 9) << ((class - 1) / 8 + 1) }
}

/// Why memory was not given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Limit,
    System,
}

/// Memory from the system. A copy of the heap shares it, which keeps its address free to be restored to.
struct Chunk {
    start: NonNull<u8>,
    layout: Layout,
    /// What compressed copies of it are differences from.
    base: OnceCell<Bytes>,
    allocated_bytes: Rc<Cell<usize>>,
}

impl Chunk {
    /// A copy of it, with its base. The first such copy becomes the base.
    fn piece(&self, plain: &Bytes) -> Piece {
        let base = self.base.get_or_init(|| {
            self.allocated_bytes.update(|bytes| bytes + plain.len());
            plain.clone()
        });
        Piece { address: self.start.addr().get(), plain: plain.clone(), base: base.clone() }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        let base_bytes = self.base.get().map_or(0, |base| base.len());
        self.allocated_bytes.update(|bytes| bytes - self.layout.size() - base_bytes);
        // SAFETY: `add_chunk` allocated it with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) };
    }
}

#[derive(Clone)]
pub struct Heap {
    /// For each class, a list of free blocks that are linked through their headers.
    free: [*mut u8; CLASSES],
    /// By address, each with how many of its bytes have been cut into pooled blocks.
    chunks: BTreeMap<usize, (Rc<Chunk>, usize)>,
    /// The chunk that blocks are being cut from, and how much of it has gone.
    cutting: (*mut u8, usize),
    pooled_bytes: usize,
    owned_bytes: usize,
    /// The size of all the chunks that this heap or any copy of it holds, and of their bases.
    allocated_bytes: Rc<Cell<usize>>,
    reclaim_at_bytes: usize,
    pub serial: u64,
    /// The block that has that serial.
    pub latest: *mut u8,
}

/// A heap as it was at one moment.
pub struct HeapCopy {
    heap: Heap,
    contents: Contents,
}

impl Heap {
    /// Without pools each block comes from the system, where a memory checker can follow it.
    pub fn new(has_pools: bool) -> Heap {
        Heap {
            free: [ptr::null_mut(); CLASSES],
            chunks: BTreeMap::new(),
            cutting: (ptr::null_mut(), CHUNK_BYTES),
            pooled_bytes: if has_pools { POOLED_BYTES } else { 0 },
            owned_bytes: 0,
            allocated_bytes: Rc::default(),
            reclaim_at_bytes: RECLAIM_BYTES,
            serial: 0,
            latest: ptr::null_mut(),
        }
    }

    /// A block of `bytes` with the next serial, unless the heap would then own more than `limit_bytes`.
    #[inline]
    pub fn take(&mut self, bytes: usize, limit_bytes: usize) -> Result<*mut u8, Refusal> {
        let bytes = bytes.saturating_add(HEADER_BYTES);
        let header = if bytes > self.pooled_bytes {
            self.add_chunk(bytes, limit_bytes)?
        } else if let Some(header) = self.pop_free(class_of(bytes)) {
            header
        } else {
            self.cut(bytes_of(class_of(bytes)), limit_bytes)?
        };
        self.serial += 1;
        // SAFETY: the block is aligned, at least a header long, and not in use.
        unsafe { header.cast::<u64>().write(self.serial) };
        self.latest = header.wrapping_add(HEADER_BYTES);
        Ok(self.latest)
    }

    /// # Safety
    /// `block` came from `take(bytes)`, and is not used again.
    #[inline]
    pub unsafe fn give_back(&mut self, block: *mut u8, bytes: usize) {
        let (header, bytes) = (block.wrapping_sub(HEADER_BYTES), bytes + HEADER_BYTES);
        if bytes > self.pooled_bytes {
            return self.remove_chunk(header.addr());
        }
        // SAFETY: by the caller's promise, the block is a free one of this class.
        unsafe { self.push_free(class_of(bytes), header) };
    }

    /// # Safety
    /// `header` starts a block of `class` that is not in use, and is in no list.
    #[inline]
    unsafe fn push_free(&mut self, class: usize, header: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { header.cast::<*mut u8>().write(self.free[class]) };
        self.free[class] = header;
    }

    #[inline]
    fn pop_free(&mut self, class: usize) -> Option<*mut u8> {
        let header = NonNull::new(self.free[class])?;
        // SAFETY: each block in a list starts with the link that `push_free` wrote.
        self.free[class] = unsafe { header.cast::<*mut u8>().read() };
        Some(header.as_ptr())
    }

    fn cut(&mut self, bytes: usize, limit_bytes: usize) -> Result<*mut u8, Refusal> {
        if self.cutting.1 + bytes > CHUNK_BYTES {
            let start = self.add_chunk(CHUNK_BYTES, limit_bytes)?;
            let (full, cut_bytes) = std::mem::replace(&mut self.cutting, (start, 0));
            self.chunks.entry(full.addr()).and_modify(|entry| entry.1 = cut_bytes);
        } else if self.owned_bytes > limit_bytes {
            self.make_room(0, limit_bytes)?;
        }
        self.cutting.1 += bytes;
        Ok(self.cutting.0.wrapping_add(self.cutting.1 - bytes))
    }

    fn add_chunk(&mut self, bytes: usize, limit_bytes: usize) -> Result<*mut u8, Refusal> {
        self.make_room(bytes, limit_bytes)?;
        let layout = Layout::from_size_align(bytes, HEADER_BYTES).map_err(|_| Refusal::System)?;
        // SAFETY: the layout is at least a header long.
        let start = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).ok_or(Refusal::System)?;
        let chunk = Chunk { start, layout, base: OnceCell::new(), allocated_bytes: self.allocated_bytes.clone() };
        self.chunks.insert(start.addr().get(), (Rc::new(chunk), 0));
        self.allocated_bytes.update(|total| total + bytes);
        self.owned_bytes += bytes;
        Ok(start.as_ptr())
    }

    fn remove_chunk(&mut self, address: usize) {
        self.owned_bytes -= self.chunks.remove(&address).map_or(0, |(chunk, _)| chunk.layout.size());
    }

    /// Checks that the heap may own `bytes` more.
    pub fn make_room(&mut self, bytes: usize, limit_bytes: usize) -> Result<(), Refusal> {
        if self.owned_bytes.saturating_add(bytes) > limit_bytes.min(self.reclaim_at_bytes) {
            self.reclaim();
        }
        if self.owned_bytes.saturating_add(bytes) > limit_bytes { Err(Refusal::Limit) } else { Ok(()) }
    }

    /// Gives back each chunk whose blocks are all free, so that its memory can serve blocks of any size.
    pub fn reclaim(&mut self) {
        let pools = self.chunks.iter().filter(|(_, (_, cut_bytes))| *cut_bytes > 0);
        let (starts, mut used_bytes): (Vec<usize>, Vec<usize>) = pools.map(|(start, entry)| (*start, entry.1)).unzip();
        let mut last = 0;
        // Neighbours in a list are mostly in one chunk. The chunk that is being cut is not among these.
        let mut chunk_of = |header: *mut u8| {
            let holds =
                |index: usize| starts.get(index).is_some_and(|at| header.addr().wrapping_sub(*at) < CHUNK_BYTES);
            if !holds(last) {
                last = starts.partition_point(|&start| start <= header.addr()).saturating_sub(1);
            }
            holds(last).then_some(last)
        };
        let lists = self.free;
        for class in 0..CLASSES {
            while let Some(header) = self.pop_free(class) {
                if let Some(index) = chunk_of(header) {
                    used_bytes[index] -= bytes_of(class);
                }
            }
        }
        // Popping left the links as they were.
        self.free = lists;
        if used_bytes.contains(&0) {
            let mut remaining = Heap::new(true);
            for class in 0..CLASSES {
                while let Some(header) = self.pop_free(class) {
                    if chunk_of(header).is_none_or(|index| used_bytes[index] > 0) {
                        // SAFETY: it has just left the free list of this class.
                        unsafe { remaining.push_free(class, header) };
                    }
                }
            }
            self.free = remaining.free;
            starts.iter().zip(used_bytes).filter(|(_, used)| *used == 0).for_each(|(at, _)| self.remove_chunk(*at));
        }
        self.reclaim_at_bytes = 2 * self.owned_bytes + RECLAIM_BYTES;
    }

    /// The size of the chunks that it has given up, but whose addresses copies are keeping, and of all the bases.
    pub fn bytes_held_by_copies(&self) -> usize {
        self.allocated_bytes.get() - self.owned_bytes
    }

    pub fn copy(&self) -> HeapCopy {
        let copy = |(chunk, _): &(Rc<Chunk>, usize)| {
            // SAFETY: the chunk is this long and began as zeros, and Lua is not running.
            Bytes::from(unsafe { std::slice::from_raw_parts(chunk.start.as_ptr(), chunk.layout.size()) })
        };
        HeapCopy { heap: self.clone(), contents: Contents::Plain(self.chunks.values().map(copy).collect()) }
    }

    /// # Safety
    /// `copy` is of this heap, and nothing outside the heap is using any block.
    pub unsafe fn restore(&mut self, copy: &HeapCopy) {
        self.clone_from(&copy.heap);
        copy.contents.write_to(self.chunks.values().map(|(chunk, _)| {
            // SAFETY: the chunk is this long, and by the caller's promise nothing else is using it.
            (unsafe { std::slice::from_raw_parts_mut(chunk.start.as_ptr(), chunk.layout.size()) }, chunk.base.get())
        }));
    }
}

impl HeapCopy {
    pub fn bytes(&self) -> usize {
        self.contents.bytes()
    }

    pub fn is_compressed(&self) -> bool {
        self.contents.is_compressed()
    }

    /// See [`Contents::compress`]. A heap without pools is left alone, as a memory checker objects to reading padding.
    pub fn compress(&mut self, workers: &dyn Workers) {
        if self.heap.pooled_bytes > 0 {
            self.contents.compress(workers, |plain| {
                let pieces = self.heap.chunks.values().zip(plain).map(|((chunk, _), plain)| chunk.piece(plain));
                let list = |class: usize| FreeList {
                    first_address: self.heap.free[class].addr(),
                    block_bytes: bytes_of(class),
                };
                (pieces.collect(), (0..CLASSES).map(list).collect())
            });
        }
    }
}
