//! Reads Lua 5.4's bytecode, which tells of functions that have not been created.

use std::collections::BTreeMap;
use std::ops::Range;

const HEADER_BYTES: usize = 31;

/// One function of a chunk.
#[derive(Default)]
pub struct Prototype<'a> {
    /// Its bytes in the chunk, and among them those that say where each upvalue comes from.
    bytes: Range<usize>,
    captures: Range<usize>,
    /// Each upvalue's name, and whether it is a variable of the chunk's own, outside any function.
    pub upvalues: Vec<(&'a [u8], bool)>,
    /// The first of its constants that names a part.
    pub part: Option<&'a [u8]>,
    /// The lines that have code.
    pub lines: Vec<u32>,
}

/// The functions of a chunk from `string.dump`, in the order that they start. The first is the chunk itself.
pub fn prototypes(chunk: &[u8]) -> Option<Vec<Prototype<'_>>> {
    let mut reader = Reader { chunk, at: HEADER_BYTES + 1, found: Vec::new() };
    reader.function(None)?;
    Some(reader.found)
}

impl Prototype<'_> {
    /// A chunk called `name` that returns a new closure of this function each time that it is called. The closure's
    /// upvalues are all the chunk's one, until they are joined to others.
    pub fn maker(&self, chunk: &[u8], name: &[u8]) -> Vec<u8> {
        const CLOSURE_AND_RETURN: [u32; 2] = [79, 72];
        let mut out = chunk[..HEADER_BYTES].to_vec();
        out.push(1);
        push_number(&mut out, name.len() + 1);
        out.extend(name);
        // Its lines, no parameters, two registers, and two instructions.
        out.extend([0x80, 0x80, 0, 0, 2, 0x82]);
        out.extend(CLOSURE_AND_RETURN.into_iter().flat_map(u32::to_ne_bytes));
        // No constants, one upvalue, and one function.
        out.extend([0x80, 0x81, 1, 0, 0, 0x81]);
        let start = out.len();
        out.extend(&chunk[self.bytes.clone()]);
        out[start + self.captures.start - self.bytes.start..][..self.captures.len()].fill(0);
        // No debug information.
        out.extend([0x80; 4]);
        out
    }
}

fn push_number(out: &mut Vec<u8>, number: usize) {
    let digits = (0..=number.max(1).ilog2() / 7).rev();
    out.extend(digits.map(|place| (number >> (7 * place)) as u8 & 0x7f | if place == 0 { 0x80 } else { 0 }));
}

struct Reader<'a> {
    chunk: &'a [u8],
    at: usize,
    found: Vec<Prototype<'a>>,
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.at += count;
        self.chunk.get(self.at - count..self.at)
    }

    fn number(&mut self) -> Option<usize> {
        let digits = self.bytes(self.chunk.get(self.at..)?.iter().position(|byte| byte & 0x80 != 0)? + 1)?;
        Some(digits.iter().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
    }

    fn array(&mut self, item_bytes: usize) -> Option<&'a [u8]> {
        self.number().and_then(|count| self.bytes(count * item_bytes))
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        self.number().and_then(|size| self.bytes(size.saturating_sub(1)))
    }

    /// `outer` says which upvalues of the function around this are the chunk's, unless that is the chunk itself.
    fn function(&mut self, outer: Option<&[bool]>) -> Option<()> {
        const INTEGER: u8 = 3;
        const FLOAT: u8 = 19;
        const STRINGS: [u8; 2] = [4, 20];
        let (start, place, mut prototype) = (self.at, self.found.len(), Prototype::default());
        self.found.push(Prototype::default());
        self.string()?;
        let (mut line, _last_line) = (self.number()? as u32, self.number()?);
        let is_vararg = self.bytes(3)?[1] != 0;
        self.array(4)?;
        for _ in 0..self.number()? {
            match self.bytes(1)?[0] {
                INTEGER | FLOAT => _ = self.bytes(8)?,
                tag if STRINGS.contains(&tag) => {
                    prototype.part = prototype.part.or(self.string()?.strip_prefix(b"__part"))
                }
                _ => {}
            }
        }
        let captures = self.array(3)?;
        prototype.captures = self.at - captures.len()..self.at;
        let is_chunks = |capture: &[u8]| outer.is_none_or(|outer| capture[0] == 0 && outer[usize::from(capture[1])]);
        let are_chunks: Vec<bool> = captures.chunks(3).map(is_chunks).collect();
        (0..self.number()?).try_for_each(|_| self.function((place > 0).then_some(&are_chunks)))?;
        let steps = self.array(1)?;
        let jumps =
            (0..self.number()?).map(|_| self.number().zip(self.number())).collect::<Option<BTreeMap<_, _>>>()?;
        for (index, &step) in steps.iter().enumerate() {
            line = jumps.get(&index).map_or(line.wrapping_add_signed((step as i8).into()), |&line| line as u32);
            // The hook never sees a vararg preamble, nor the closing return after an explicit one.
            if !(is_vararg && index == 0) && index + 1 < steps.len() {
                prototype.lines.push(line);
            }
        }
        (0..self.number()?).try_for_each(|_| self.string().and(self.number()).and(self.number()).map(drop))?;
        prototype.upvalues =
            (0..self.number()?).map(|index| Some((self.string()?, are_chunks[index]))).collect::<Option<_>>()?;
        self.found[place] = Prototype { bytes: start..self.at, ..prototype };
        Some(())
    }
}
