//! The allocator under a game's Lua.
//!
//! It enforces the heap limit, serves small blocks from size-class pools, and writes a serial number
//! in front of each block. Serials give objects an order that is the same in every process, which
//! addresses do not.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use super::hook::Watch;
use crate::machine::limits::LUA_HEAP_BYTES;

/// The serial number. Its size is also the alignment that Lua needs.
const HEADER_BYTES: usize = 8;
const POOLED_BYTES: usize = 256;
const CLASSES: usize = POOLED_BYTES / HEADER_BYTES + 1;
const CHUNK: Layout = match Layout::from_size_align(64 << 10, HEADER_BYTES) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};

pub struct Heap {
    used_bytes: Cell<usize>,
    /// Whether the limit applies. It does not while host code runs.
    pub limited: Cell<bool>,
    serial: Cell<u64>,
    /// The latest block handed out, from which the VM learns where objects sit inside theirs.
    pub latest: Cell<*mut u8>,
    /// For each size class, a list of free blocks linked through their headers.
    free: [Cell<*mut u8>; CLASSES],
    chunks: RefCell<Vec<*mut u8>>,
    spare: Cell<*mut u8>,
    spare_bytes: Cell<usize>,
    watch: Arc<Watch>,
}

fn class_of(bytes: usize) -> usize {
    bytes.div_ceil(HEADER_BYTES)
}

fn large_layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.checked_add(HEADER_BYTES)?, HEADER_BYTES).ok()
}

impl Heap {
    pub fn new(watch: Arc<Watch>) -> Heap {
        Heap {
            used_bytes: Cell::new(0),
            limited: Cell::new(false),
            serial: Cell::new(0),
            latest: Cell::new(ptr::null_mut()),
            free: [const { Cell::new(ptr::null_mut()) }; CLASSES],
            chunks: RefCell::default(),
            spare: Cell::new(ptr::null_mut()),
            spare_bytes: Cell::new(0),
            watch,
        }
    }

    pub fn used_bytes(&self) -> usize {
        self.used_bytes.get()
    }

    /// A block of `bytes` with a fresh serial, or null.
    #[inline]
    fn take(&self, bytes: usize) -> *mut u8 {
        // SAFETY: layouts are never empty; a free block starts with the link that `give_back` wrote;
        // and every block is a header longer than `bytes`.
        unsafe {
            let header = if bytes > POOLED_BYTES {
                large_layout(bytes).map_or(ptr::null_mut(), |layout| alloc::alloc(layout))
            } else {
                let list = &self.free[class_of(bytes)];
                match list.get() {
                    first if first.is_null() => self.carve((class_of(bytes) + 1) * HEADER_BYTES),
                    first => list.replace(first.cast::<*mut u8>().read()),
                }
            };
            if header.is_null() {
                return header;
            }
            self.serial.set(self.serial.get() + 1);
            header.cast::<u64>().write(self.serial.get());
            self.latest.set(header.add(HEADER_BYTES));
            self.latest.get()
        }
    }

    fn carve(&self, bytes: usize) -> *mut u8 {
        if self.spare_bytes.get() < bytes {
            // SAFETY: the layout is not empty.
            let chunk = unsafe { alloc::alloc(CHUNK) };
            if chunk.is_null() {
                return chunk;
            }
            self.chunks.borrow_mut().push(chunk);
            self.spare.set(chunk);
            self.spare_bytes.set(CHUNK.size());
        }
        self.spare_bytes.set(self.spare_bytes.get() - bytes);
        self.spare.replace(self.spare.get().wrapping_add(bytes))
    }

    /// # Safety
    /// `block` came from `take(bytes)` and is not used again.
    #[inline]
    unsafe fn give_back(&self, block: *mut u8, bytes: usize) {
        self.watch.wait_while_arming();
        // SAFETY: by the caller's promise, the header is ours and the layout is the one allocated.
        unsafe {
            let header = block.sub(HEADER_BYTES);
            if bytes <= POOLED_BYTES {
                header.cast::<*mut u8>().write(self.free[class_of(bytes)].replace(header));
            } else if let Some(layout) = large_layout(bytes) {
                alloc::dealloc(header, layout);
            }
        }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for &chunk in self.chunks.get_mut().iter() {
            // SAFETY: each was allocated with this layout, and Lua has been closed.
            unsafe { alloc::dealloc(chunk, CHUNK) };
        }
    }
}

/// Where the serial of a block is kept.
pub fn serial_of(block: *const c_void) -> *mut u64 {
    block.cast::<u64>().cast_mut().wrapping_sub(1)
}

/// Lua's `lua_Alloc`.
///
/// # Safety
/// `heap` points to a live [`Heap`], and `block` is null or one of its blocks, of `old_bytes`.
pub unsafe extern "C" fn allocate(
    heap: *mut c_void,
    block: *mut c_void,
    old_bytes: usize,
    bytes: usize,
) -> *mut c_void {
    // SAFETY: the caller's promise. A copy covers no more than the smaller of the two blocks.
    unsafe {
        let (heap, block) = (&*heap.cast::<Heap>(), block.cast::<u8>());
        // For a new block, Lua passes the object's type as the old size.
        let old_bytes = if block.is_null() { 0 } else { old_bytes };
        let used_bytes = (heap.used_bytes.get() - old_bytes).saturating_add(bytes);
        if used_bytes > LUA_HEAP_BYTES && bytes > old_bytes && heap.limited.get() {
            return ptr::null_mut();
        }
        let mut moved = ptr::null_mut();
        if bytes > 0 {
            moved = heap.take(bytes);
            if moved.is_null() {
                return moved.cast();
            }
        }
        if !block.is_null() {
            if bytes > 0 {
                ptr::copy_nonoverlapping(block, moved, bytes.min(old_bytes));
            }
            heap.give_back(block, old_bytes);
        }
        heap.used_bytes.set(used_bytes);
        moved.cast()
    }
}
