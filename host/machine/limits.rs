//! The bounds that the host puts on a game, and the ledger for decoded pictures and sounds. Those that are part of one
//! notation, such as a song's tracks or a path's length, stand beside its parser.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

/// Bytes in a mebibyte.
pub const MIB: usize = 1 << 20;
/// The memory that a game's Lua heap owns, free space included.
pub const LUA_HEAP_BYTES: usize = 512 * MIB;
/// Decoded pictures and sounds together.
pub const MEDIA_BYTES: usize = 1024 * MIB;
/// The snapshots that a window or a live spec keeps of its past, unless `--history` says otherwise.
pub const HISTORY_BYTES: usize = 256 * MIB;
/// The same in an exported game, which needs them only for F9.
pub const EXPORTED_HISTORY_BYTES: usize = 32 * MIB;
/// One side of the screen, a picture or a canvas.
pub const SIDE_PIXELS: u32 = 8192;
/// The em of the largest text.
pub const TEXT_SIZE_PIXELS: u32 = 2048;
/// The text of one drawing call.
pub const TEXT_BYTES: usize = MIB;
/// The points of one polygon.
pub const POLYGON_POINTS: usize = 10_000;
/// The pairs that one `geom.each_overlap` finds.
pub const OVERLAPS: usize = 2_000_000;
/// Calls of `gfx.push` that are waiting for their `gfx.pop`.
pub const GFX_STACK: usize = 1024;
/// The pieces of text that one frame records for tests. More are drawn, but not recorded.
pub const LABELS: usize = 16_384;
/// The text of those labels together.
pub const LABEL_BYTES: usize = 4 * MIB;
/// Each of the caches of glyphs and of round shapes.
pub const MASK_CACHE_BYTES: usize = 8 * MIB;
/// One file of a game.
pub const FILE_BYTES: usize = 64 * MIB;
/// Different paths that one run of a game asks for, whether they exist or not.
pub const PATHS: usize = 100_000;
/// Values in one data file.
pub const DATA_VALUES: usize = 4_000_000;
/// Elements, texts and comments in one XML file. An element becomes five values.
pub const XML_NODES: usize = DATA_VALUES / 5;
/// One TOML file. Its parser takes far more memory than JSON's.
pub const TOML_BYTES: usize = 8 * MIB;
/// Keys and values in one TOML file.
pub const TOML_ITEMS: usize = 500_000;
/// One `game.toml`, which is read with no budget, and for every game that the launcher shows.
pub const MANIFEST_BYTES: usize = 256 << 10;
/// The frames of one sheet.
pub const SHEET_FRAMES: usize = 65_536;
/// The pixels of those frames together.
pub const SHEET_PIXELS: u64 = 8192 * 8192;
/// The pixels that are unpacked and blended to make the frames of one Aseprite file.
pub const ASEPRITE_PIXELS: u64 = 4 * SHEET_PIXELS;
/// One map in memory, apart from its pictures.
pub const MAP_BYTES: usize = 256 * MIB;
/// A map or a sheet, and all the files that it names.
pub const LINKED_BYTES: usize = 256 * MIB;
/// How many times the tiles of one `map:draw` may cover the screen.
pub const MAP_OVERDRAW: usize = 1000;
/// One save.
pub const SAVE_BYTES: usize = 16 * MIB;
/// Timers and tasks that are waiting at once.
pub const TIMERS: usize = 100_000;
/// Sounds that play at once.
pub const VOICES: usize = 64;
/// Tables inside tables, in data files and saves.
pub const NESTING: usize = 128;
/// What a game may print in one tick.
pub const OUTPUT_BYTES: usize = 16 * MIB;
/// Players, and so pads.
pub const PLAYERS: usize = 4;
/// Actions of one game.
pub const ACTIONS: usize = 128;
/// The name given to `input.profile`.
pub const PROFILE_BYTES: usize = 4096;
/// Rumbles that wait for the driver to take them.
pub const RUMBLES: usize = 64;
/// How long a callback may run, unless `--budget` says otherwise.
pub const BUDGET: Duration = Duration::from_secs(2);
/// How long after its budget a script that cannot be interrupted is given up on.
pub const LAST_RESORT: Duration = Duration::from_secs(5);

/// Counts one game's decoded pictures and sounds against [`MEDIA_BYTES`]. Clones share the count.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    used: Arc<AtomicUsize>,
    /// How much of `used` does not count, for now.
    spare: Arc<AtomicUsize>,
    refused: Arc<AtomicBool>,
    decoding: Arc<AtomicBool>,
}

/// Bytes taken from a [`Ledger`], which dropping gives back.
#[derive(Debug, Default)]
pub struct Lease {
    ledger: Ledger,
    bytes: usize,
}

impl Ledger {
    /// Takes `bytes`. Call it before allocating them.
    pub fn lease(&self, bytes: usize) -> Result<Lease, String> {
        let most = MEDIA_BYTES + self.spare.load(Ordering::Relaxed);
        let fits = |used: usize| used.checked_add(bytes).filter(|&total| total <= most);
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits) {
            Ok(_) => Ok(Lease { ledger: self.clone(), bytes }),
            Err(_) => {
                self.refused.store(true, Ordering::Relaxed);
                Err(format!("pictures and sounds would pass the limit of {} MiB", MEDIA_BYTES / MIB))
            }
        }
    }

    /// Whether a lease has been refused since the last call, so that freeing garbage might help.
    pub fn take_refusal(&self) -> bool {
        self.refused.swap(false, Ordering::Relaxed)
    }

    /// Runs `work` without counting `bytes` of what is on lease, which only snapshots hold.
    pub(crate) fn with_spare_bytes<T>(&self, bytes: usize, work: impl FnOnce() -> T) -> T {
        self.spare.store(bytes, Ordering::Relaxed);
        let result = work();
        self.spare.store(0, Ordering::Relaxed);
        result
    }

    /// Runs `work` that makes a picture's pixels in the midst of a script, which is not to blame for the time.
    pub fn while_decoding<T>(&self, work: impl FnOnce() -> T) -> T {
        self.decoding.store(true, Ordering::Relaxed);
        let result = work();
        self.decoding.store(false, Ordering::Relaxed);
        result
    }

    /// Whether such work is under way.
    pub fn is_decoding(&self) -> bool {
        self.decoding.load(Ordering::Relaxed)
    }

    /// The bytes on lease now.
    pub fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }
}

impl Lease {
    /// The ledger that it is from.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// As many bytes again, from the same ledger.
    pub fn again(&self) -> Result<Lease, String> {
        self.ledger.lease(self.bytes)
    }

    pub(crate) fn again_past_limit(&self) -> Lease {
        self.ledger.used.fetch_add(self.bytes, Ordering::Relaxed);
        Lease { ledger: self.ledger.clone(), bytes: self.bytes }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.ledger.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
