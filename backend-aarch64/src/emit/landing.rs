//! What an unwinder needs to run a C function's cleanups: its table of calls, and libgcc's routine that reads the table.

use mcc_middle::ir::Symbol;
use object::elf::R_AARCH64_ABS64;

use super::{Object, PieceId, Relocation, SectionKind, Target};

const PERSONALITY: &[u8] = b"__gcc_personality_v0";

// How a field is encoded (LSB Core, "DWARF Exception Header Encoding").
const OMITTED: u8 = 0xff;
const FOUR_BYTES: u8 = 0x03;

impl Object {
    /// For the function just added: unwinding from any call before `end` lands at `pad`.
    pub fn add_landing(&mut self, [pad, end]: [Symbol; 2]) {
        let [pad, end] = [pad, end].map(|label| self.places[label].expect("the function has the label").1);
        // One range, from the function's start, with no action but to land.
        let ranges = [[0, end, pad].map(u32::to_le_bytes).as_flattened(), &[0]].concat();
        // There is no other base for pads, and no table of types.
        let table = [&[OMITTED, OMITTED, FOUR_BYTES, ranges.len() as u8], &ranges[..]].concat();
        let table = self.add_bytes(b".gcc_except_table", SectionKind::read_only(), 1, &table, &[]);
        let personality = self.frames.personality.unwrap_or_else(|| self.add_personality());
        self.frames.add_table(table, personality);
    }

    /// A pointer to the routine, which may be in a shared library.
    fn add_personality(&mut self) -> PieceId {
        let target = Target::Name(self.names.intern(PERSONALITY));
        let pointer = Relocation { offset: 0, kind: R_AARCH64_ABS64, target, addend: 0 };
        self.add_bytes(b".data.rel.ro", SectionKind::usual_for(b".data"), 8, &[0; 8], &[pointer])
    }
}
