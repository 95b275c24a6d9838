//! hotcart itself as a player, for when no runtime is installed: a copy without the built-in games.

use std::ops::Range;
use std::{env, fs, io};

use crate::cart::built_in;

/// macOS signs each program as it is linked, and does not run one whose pages have changed since.
pub const CAN_DROP_GAMES: bool = cfg!(not(target_os = "macos"));

pub fn make() -> io::Result<Vec<u8>> {
    let mut program = fs::read(env::current_exe()?)?;
    if CAN_DROP_GAMES {
        let games = built_in::archive();
        let start = memchr::memmem::find(&program, games).ok_or(io::Error::other("it has changed since it started"))?;
        program[start..start + games.len()].fill(0);
        // The first length stays, since the copy reads it to learn that it has no files.
        cut_from_elf(&mut program, start + size_of::<u64>()..start + games.len());
    }
    Ok(program)
}

/// An entry of a 64-bit ELF file's program header table.
#[derive(Clone, Copy)]
struct Segment {
    kind_and_flags: u64,
    offset: u64,
    address: u64,
    file_bytes: u64,
    memory_bytes: u64,
    alignment: u64,
}

impl Segment {
    const BYTES: usize = 56;
    const LOADED: u32 = 1;
    const NOTE: u32 = 4;

    fn read(entry: &[u8; Segment::BYTES]) -> Segment {
        let [kind_and_flags, offset, address, _, file_bytes, memory_bytes, alignment] = bytemuck::cast(*entry);
        Segment { kind_and_flags, offset, address, file_bytes, memory_bytes, alignment }
    }

    fn to_bytes(self) -> [u8; Segment::BYTES] {
        let Segment { kind_and_flags, offset, address, file_bytes, memory_bytes, alignment } = self;
        bytemuck::cast([kind_and_flags, offset, address, address, file_bytes, memory_bytes, alignment])
    }

    fn kind(&self) -> u32 {
        self.kind_and_flags as u32
    }

    fn end(&self) -> u64 {
        self.offset + self.file_bytes
    }
}

/// Takes the whole pages within `unused` out of a Linux program, which makes an export a quarter smaller.
///
/// The segment that held them becomes two, with a hole between, so every address stays as it was. The second takes the
/// entry of a note, which only debuggers read. Any other kind of file is left as it is.
fn cut_from_elf(program: &mut Vec<u8>, unused: Range<usize>) -> Option<()> {
    const LITTLE_ENDIAN_ELF_64: &[u8] = b"\x7fELF\x02\x01";
    const LARGEST_PAGE_BYTES: usize = 1 << 16;
    const SEGMENTS_OFFSET: usize = 0x20;
    const SEGMENT_COUNT: usize = 0x38;
    const SECTION_FIELDS: [Range<usize>; 2] = [0x28..0x30, 0x3c..0x40];

    let start = unused.start.next_multiple_of(LARGEST_PAGE_BYTES) as u64;
    let end = (unused.end - unused.end % LARGEST_PAGE_BYTES) as u64;
    if !program.starts_with(LITTLE_ENDIAN_ELF_64) || start >= end {
        return None;
    }
    let table_start = u64::from_le_bytes(*program[SEGMENTS_OFFSET..].first_chunk()?) as usize;
    let count = usize::from(u16::from_le_bytes(*program[SEGMENT_COUNT..].first_chunk()?));
    let table = table_start..table_start + count * Segment::BYTES;
    let mut segments: Vec<_> = program[table.clone()].as_chunks().0.iter().map(Segment::read).collect();

    segments.remove(segments.iter().rposition(|segment| segment.kind() == Segment::NOTE)?);
    let holds_them =
        |segment: &Segment| segment.kind() == Segment::LOADED && segment.offset < start && end < segment.end();
    let index = segments.iter().position(holds_them)?;
    let whole = segments[index];
    let (kept, skipped) = (start - whole.offset, end - whole.offset);
    let before = Segment { file_bytes: kept, memory_bytes: kept, ..whole };
    let (file_bytes, memory_bytes) = (whole.file_bytes - skipped, whole.memory_bytes - skipped);
    let after = Segment { offset: end, address: whole.address + skipped, file_bytes, memory_bytes, ..whole };
    segments.splice(index..=index, [before, after]);
    segments.iter_mut().filter(|segment| segment.offset >= end).for_each(|segment| segment.offset -= end - start);

    program.drain(start as usize..end as usize);
    program.splice(table, segments.iter().flat_map(|segment| segment.to_bytes()));
    // The table of sections is now wrong, and running needs none. It lies past the last segment, with the symbols.
    SECTION_FIELDS.into_iter().for_each(|field| program[field].fill(0));
    program.truncate(segments.iter().map(Segment::end).max()? as usize);
    Some(())
}
