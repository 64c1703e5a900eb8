//! The `.eh_frame` section: one or two CIEs, and an FDE for each function (DWARF 5, 6.4; LSB Core, "Exception Frames").

use std::ops::Range;

use object::elf::R_AARCH64_PREL32;

use super::{Mark, PieceId, Relocation, Target};

/// A change in how to find the caller's registers. On entry the canonical frame address (CFA) is `sp`.
///
/// Registers have their DWARF numbers: 0 to 30 for `x0` to `x30`, 31 for `sp`, and 64 to 95 for `v0` to `v31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwind {
    /// The CFA is `register + offset`.
    Cfa {
        register: u8,
        offset: u64,
    },
    CfaOffset(u64),
    CfaRegister(u8),
    /// The caller's `register` is at `CFA + offset`, a multiple of 8.
    Saved {
        register: u8,
        offset: i64,
    },
    /// The caller's `register` is in another.
    Moved {
        register: u8,
        to: u8,
    },
    Restored(u8),
    SameValue(u8),
    Undefined(u8),
    /// Pushes all rules, as before an epilogue in the middle of a function.
    Remember,
    /// Pops them.
    Recall,
    /// The return address has been signed, or authenticated.
    ToggleSigned,
    /// One byte of a rule that assembly spells out.
    Escape(u8),
}

const CODE_ALIGN: u32 = 4;
const DATA_ALIGN: i64 = -8;

// The call frame instructions of DWARF 5, table 7.29, and AADWARF64's one.
const ADVANCE_LOC: u8 = 0x40;
const OFFSET: u8 = 0x80;
const RESTORE: u8 = 0xc0;
const ADVANCE_LOC2: u8 = 0x03;
const ADVANCE_LOC4: u8 = 0x04;
const RESTORE_EXTENDED: u8 = 0x06;
const UNDEFINED: u8 = 0x07;
const SAME_VALUE: u8 = 0x08;
const REGISTER: u8 = 0x09;
const REMEMBER_STATE: u8 = 0x0a;
const RESTORE_STATE: u8 = 0x0b;
const DEF_CFA: u8 = 0x0c;
const DEF_CFA_REGISTER: u8 = 0x0d;
const DEF_CFA_OFFSET: u8 = 0x0e;
const OFFSET_EXTENDED_SF: u8 = 0x11;
const NEGATE_RA_STATE: u8 = 0x2d;

#[rustfmt::skip]
const CIE: [u8; 20] = [
    16, 0, 0, 0,    // length
    0, 0, 0, 0,     // a CIE, not an FDE
    1,              // version
    b'z', b'R', 0,  // augmentation
    CODE_ALIGN as u8,
    DATA_ALIGN as u8 & 0x7f,
    30,             // the return address's register
    1, 0x1b,        // FDEs hold addresses as four signed bytes, relative to themselves
    DEF_CFA, 31, 0,
];

/// For functions with a landing pad.
#[rustfmt::skip]
const LANDING_CIE: [u8; 28] = [
    24, 0, 0, 0,
    0, 0, 0, 0,
    1,
    b'z', b'P', b'L', b'R', 0,
    CODE_ALIGN as u8,
    DATA_ALIGN as u8 & 0x7f,
    30,
    7,
    0x9b, 0, 0, 0, 0,  // where a pointer to the personality routine is
    0x1b,              // FDEs hold the address of their table as they do others
    0x1b,
    DEF_CFA, 31, 0,
];
const PERSONALITY_OFFSET: u32 = 19;

#[derive(Debug, Default)]
pub(super) struct Frames {
    /// A pointer to the personality routine, if any frame has a table.
    pub personality: Option<PieceId>,
    frames: Vec<Frame>,
    programs: Vec<u8>,
}

#[derive(Debug)]
struct Frame {
    piece: PieceId,
    extent: Range<u32>,
    program: Range<usize>,
    table: Option<PieceId>,
}

impl Frames {
    /// `marks` ascend.
    pub fn add(&mut self, piece: PieceId, extent: Range<u32>, marks: &[(u32, Mark)]) {
        let start = self.programs.len();
        let mut location = extent.start;
        for &(offset, mark) in marks {
            if let Mark::Unwind(rule) = mark {
                let steps = (offset - location) / CODE_ALIGN;
                advance(&mut self.programs, steps);
                location += steps * CODE_ALIGN;
                encode(&mut self.programs, rule);
            }
        }
        self.frames.push(Frame { piece, extent, program: start..self.programs.len(), table: None });
    }

    /// Gives the newest frame a table for the personality routine.
    pub fn add_table(&mut self, table: PieceId, personality: PieceId) {
        self.frames.last_mut().expect("a frame was added").table = Some(table);
        self.personality = Some(personality);
    }

    /// The section for the pieces that are `live`, if any of them has a frame.
    pub fn section(&self, live: &[bool]) -> Option<(Vec<u8>, Vec<Relocation>)> {
        let mut bytes = Vec::with_capacity(CIE.len() + self.programs.len() + 24 * self.frames.len());
        let mut relocations = Vec::with_capacity(self.frames.len());
        let relative =
            |offset, piece, addend| Relocation { offset, kind: R_AARCH64_PREL32, target: Target::Piece(piece), addend };
        bytes.extend_from_slice(&CIE);
        if let Some(personality) = self.personality {
            relocations.push(relative(bytes.len() as u32 + PERSONALITY_OFFSET, personality, 0));
            bytes.extend_from_slice(&LANDING_CIE);
        }
        let mut frames = self.frames.iter().filter(|frame| live[frame.piece.as_u32() as usize]).peekable();
        while let Some(frame) = frames.next() {
            let start = bytes.len() as u32;
            // The last entry pads the section, because a gap of zeros before the next object's would end the table.
            let align = if frames.peek().is_some() { 4 } else { 8 };
            let (cie, table) =
                if frame.table.is_some() { (CIE.len() as u32, &[4, 0, 0, 0, 0][..]) } else { (0, &[0][..]) };
            let end = (start + 16 + (table.len() + frame.program.len()) as u32).next_multiple_of(align);
            let header = [end - start - 4, start + 4 - cie, 0, frame.extent.end - frame.extent.start];
            bytes.extend_from_slice(header.map(u32::to_le_bytes).as_flattened());
            bytes.extend_from_slice(table);
            bytes.extend_from_slice(&self.programs[frame.program.clone()]);
            bytes.resize(end as usize, 0);
            relocations.push(relative(start + 8, frame.piece, frame.extent.start.into()));
            relocations.extend(frame.table.map(|table| relative(start + 17, table, 0)));
        }
        (relocations.len() > usize::from(self.personality.is_some())).then_some((bytes, relocations))
    }
}

fn advance(program: &mut Vec<u8>, steps: u32) {
    let [a, b, c, d] = steps.to_le_bytes();
    match steps {
        0 => {}
        1..64 => program.push(ADVANCE_LOC | a),
        64..0x1_0000 => program.extend([ADVANCE_LOC2, a, b]),
        _ => program.extend([ADVANCE_LOC4, a, b, c, d]),
    }
}

/// Register numbers are below 128, so each is its own LEB128 encoding.
fn encode(program: &mut Vec<u8>, rule: Unwind) {
    match rule {
        Unwind::Cfa { register, offset } => {
            program.extend([DEF_CFA, register]);
            push_leb128(program, offset as i64, false);
        }
        Unwind::CfaOffset(offset) => {
            program.push(DEF_CFA_OFFSET);
            push_leb128(program, offset as i64, false);
        }
        Unwind::CfaRegister(register) => program.extend([DEF_CFA_REGISTER, register]),
        Unwind::Saved { register: register @ ..64, offset: offset @ ..=0 } => {
            program.push(OFFSET | register);
            push_leb128(program, offset / DATA_ALIGN, false);
        }
        Unwind::Saved { register, offset } => {
            program.extend([OFFSET_EXTENDED_SF, register]);
            push_leb128(program, offset / DATA_ALIGN, true);
        }
        Unwind::Moved { register, to } => program.extend([REGISTER, register, to]),
        Unwind::Restored(register @ ..64) => program.push(RESTORE | register),
        Unwind::Restored(register) => program.extend([RESTORE_EXTENDED, register]),
        Unwind::SameValue(register) => program.extend([SAME_VALUE, register]),
        Unwind::Undefined(register) => program.extend([UNDEFINED, register]),
        Unwind::Remember => program.push(REMEMBER_STATE),
        Unwind::Recall => program.push(RESTORE_STATE),
        Unwind::ToggleSigned => program.push(NEGATE_RA_STATE),
        Unwind::Escape(byte) => program.push(byte),
    }
}

pub(crate) fn push_leb128(bytes: &mut Vec<u8>, value: i64, signed: bool) {
    let mut rest = if signed { i128::from(value) } else { i128::from(value as u64) };
    while !(if signed { -64..64 } else { 0..128 }).contains(&rest) {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8 & 0x7f);
}
