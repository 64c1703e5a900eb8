//! Applies AArch64 relocations ("ELF for the Arm 64-bit Architecture", section 5.7).
//!
//! A relocation is a [`Value`] to compute and a [`Field`] to put it in. Every address is final in a static executable,
//! so loads from the global offset table become additions, and every access to thread-local storage becomes the
//! local-exec sequence.

use std::fmt;

use mcc_middle::image::Image;
use object::LittleEndian as LE;
use object::elf::{self, RelocationType};

use super::LinkError;
use super::input::{Relocation, Role, Section};
use super::layout::Layout;
use super::resolve::{Definition, Program, SectionId};

const NOP: u32 = 0b1101010100_0_00_011_0010_0000_000_11111;
// | sf | opc | 100101 | hw | imm16 | Rd |
const MOVZ: u32 = 0b1_10_100101_00_0000000000000000_00000;
const MOVK: u32 = 0b1_11_100101_00_0000000000000000_00000;
const MOVE_SHIFT_16: u32 = 1 << 21;
/// Set in `MOVZ`, clear in `MOVN`.
const MOVE_NOT_INVERTED: u32 = 1 << 30;
// | opcode | imm12 | Rn | Rd |
const ADD_IMMEDIATE: u32 = 0b1001000100_000000000000_00000_00000;
const LOAD_64: u32 = 0b1111100101_000000000000_00000_00000;
const RD: u32 = 0b11111;
const RN_AND_RD: u32 = 0b11111_11111;

/// With S the symbol, A the addend, P the place, and G the slot that holds S + A.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    /// S + A
    Absolute,
    /// S + A - P
    Relative,
    /// S + A - P, but the next instruction if S is an undefined weak symbol
    Branch,
    /// Page(S + A) - Page(P)
    Page,
    /// G
    Slot,
    /// G - P
    SlotRelative,
    /// Page(G) - Page(P)
    SlotPage,
    /// G - Page(GOT)
    SlotFromTablePage,
    /// The offset of S + A from the thread pointer
    FromThreadPointer,
    /// The offset of S + A within the thread's variables
    WithinThreadBlock,
}

#[derive(Clone, Copy)]
enum Range {
    Any,
    Signed(u32),
    Unsigned(u32),
    /// Signed or unsigned.
    Either(u32),
}

#[derive(Clone, Copy)]
enum Field {
    Data {
        bytes: usize,
    },
    /// The split immediate of `ADR` and `ADRP`.
    Address {
        shift: u32,
    },
    /// The value's bits `from..to`, from bit `at` of the instruction. The bits below `from` must be zero.
    Scaled {
        from: u32,
        to: u32,
        at: u32,
    },
    /// Bits 12 to 23, in an `ADD`.
    High12,
    /// A group of 16 bits in a `MOVZ` or `MOVK`.
    Move {
        group: u32,
    },
    /// The same, choosing between `MOVZ` and `MOVN`.
    SignedMove {
        group: u32,
    },
    /// Replaces the `LDR` from a slot with an `ADD` of the low 12 bits.
    LoadToAdd,
    /// Replaces the instruction with a move of bits 16 to 31 to its destination.
    ToMoveHigh,
    /// Replaces an `LDR` whose base is its destination with an insertion of bits 0 to 15.
    LoadToMoveLow,
    /// The first two instructions of a descriptor call become moves to `x0`, where the call leaves its result.
    DescriptorHigh,
    DescriptorLow,
    Nop,
}

enum Problem {
    Unsupported(RelocationType),
    OutOfRange,
    Misaligned,
    UnexpectedInstruction,
    OutsideSection,
    Discarded,
    ThreadMismatch,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Unsupported(kind) => {
                return write!(out, "has relocation type {kind}, which needs the system's linker (`--sysroot`)");
            }
            Self::OutOfRange => "cannot reach that far",
            Self::Misaligned => "needs a better aligned address",
            Self::UnexpectedInstruction => "is not on the instruction that its relocation type requires",
            Self::OutsideSection => "lies outside that section",
            Self::Discarded => "leads to a discarded section",
            Self::ThreadMismatch => "and its definition disagree on whether it is thread-local",
        })
    }
}

pub fn needs_got_slot(kind: RelocationType, target: Definition) -> bool {
    matches!(
        describe(kind, target),
        Some((Value::Slot | Value::SlotRelative | Value::SlotPage | Value::SlotFromTablePage, ..))
    )
}

fn describe(kind: RelocationType, target: Definition) -> Option<(Value, Range, Field)> {
    use Range::{Any, Either, Signed, Unsigned};
    use Value::{Absolute, Branch, FromThreadPointer as Thread, Page, Relative};
    let low12 = |from| Field::Scaled { from, to: 12, at: 10 };
    let words = |to, at| Field::Scaled { from: 2, to, at };
    let (data, mov, signed_mov) =
        (|bytes| Field::Data { bytes }, |group| Field::Move { group }, |group| Field::SignedMove { group });
    let page = Field::Address { shift: 12 };
    // Only an absolute symbol can lie beyond the reach of `ADRP`.
    let far = matches!(target, Definition::Absolute(_));
    Some(match kind {
        elf::R_AARCH64_ABS64 => (Absolute, Any, data(8)),
        elf::R_AARCH64_ABS32 => (Absolute, Either(32), data(4)),
        elf::R_AARCH64_ABS16 => (Absolute, Either(16), data(2)),
        elf::R_AARCH64_PREL64 => (Relative, Any, data(8)),
        elf::R_AARCH64_PREL32 | elf::R_AARCH64_PLT32 => (Relative, Either(32), data(4)),
        elf::R_AARCH64_PREL16 => (Relative, Either(16), data(2)),

        elf::R_AARCH64_CALL26 | elf::R_AARCH64_JUMP26 => (Branch, Signed(28), words(28, 0)),
        elf::R_AARCH64_CONDBR19 => (Branch, Signed(21), words(21, 5)),
        elf::R_AARCH64_TSTBR14 => (Branch, Signed(16), words(16, 5)),

        elf::R_AARCH64_LD_PREL_LO19 => (Relative, Signed(21), words(21, 5)),
        elf::R_AARCH64_ADR_PREL_LO21 => (Relative, Signed(21), Field::Address { shift: 0 }),
        elf::R_AARCH64_ADR_PREL_PG_HI21 => (Page, Signed(33), page),
        elf::R_AARCH64_ADR_PREL_PG_HI21_NC => (Page, Any, page),
        elf::R_AARCH64_ADD_ABS_LO12_NC | elf::R_AARCH64_LDST8_ABS_LO12_NC => (Absolute, Any, low12(0)),
        elf::R_AARCH64_LDST16_ABS_LO12_NC => (Absolute, Any, low12(1)),
        elf::R_AARCH64_LDST32_ABS_LO12_NC => (Absolute, Any, low12(2)),
        elf::R_AARCH64_LDST64_ABS_LO12_NC => (Absolute, Any, low12(3)),
        elf::R_AARCH64_LDST128_ABS_LO12_NC => (Absolute, Any, low12(4)),
        elf::R_AARCH64_MOVW_UABS_G0 => (Absolute, Unsigned(16), mov(0)),
        elf::R_AARCH64_MOVW_UABS_G1 => (Absolute, Unsigned(32), mov(1)),
        elf::R_AARCH64_MOVW_UABS_G2 => (Absolute, Unsigned(48), mov(2)),
        elf::R_AARCH64_MOVW_UABS_G0_NC => (Absolute, Any, mov(0)),
        elf::R_AARCH64_MOVW_UABS_G1_NC => (Absolute, Any, mov(1)),
        elf::R_AARCH64_MOVW_UABS_G2_NC => (Absolute, Any, mov(2)),
        elf::R_AARCH64_MOVW_UABS_G3 => (Absolute, Any, mov(3)),
        elf::R_AARCH64_MOVW_SABS_G0 => (Absolute, Signed(17), signed_mov(0)),
        elf::R_AARCH64_MOVW_SABS_G1 => (Absolute, Signed(33), signed_mov(1)),
        elf::R_AARCH64_MOVW_SABS_G2 => (Absolute, Signed(49), signed_mov(2)),

        elf::R_AARCH64_ADR_GOT_PAGE if far => (Value::SlotPage, Signed(33), page),
        elf::R_AARCH64_LD64_GOT_LO12_NC if far => (Value::Slot, Any, low12(3)),
        elf::R_AARCH64_ADR_GOT_PAGE => (Page, Signed(33), page),
        elf::R_AARCH64_LD64_GOT_LO12_NC => (Absolute, Any, Field::LoadToAdd),
        elf::R_AARCH64_GOT_LD_PREL19 => (Value::SlotRelative, Signed(21), words(21, 5)),
        elf::R_AARCH64_LD64_GOTPAGE_LO15 => {
            (Value::SlotFromTablePage, Unsigned(15), Field::Scaled { from: 3, to: 15, at: 10 })
        }

        elf::R_AARCH64_TLSLE_ADD_TPREL_HI12 => (Thread, Unsigned(24), Field::High12),
        elf::R_AARCH64_TLSLE_ADD_TPREL_LO12 => (Thread, Unsigned(12), low12(0)),
        elf::R_AARCH64_TLSLE_ADD_TPREL_LO12_NC | elf::R_AARCH64_TLSLE_LDST8_TPREL_LO12_NC => (Thread, Any, low12(0)),
        elf::R_AARCH64_TLSLE_LDST16_TPREL_LO12_NC => (Thread, Any, low12(1)),
        elf::R_AARCH64_TLSLE_LDST32_TPREL_LO12_NC => (Thread, Any, low12(2)),
        elf::R_AARCH64_TLSLE_LDST64_TPREL_LO12_NC => (Thread, Any, low12(3)),
        elf::R_AARCH64_TLSLE_LDST128_TPREL_LO12_NC => (Thread, Any, low12(4)),
        elf::R_AARCH64_TLSLE_MOVW_TPREL_G0 => (Thread, Signed(17), signed_mov(0)),
        elf::R_AARCH64_TLSLE_MOVW_TPREL_G1 => (Thread, Signed(33), signed_mov(1)),
        elf::R_AARCH64_TLSLE_MOVW_TPREL_G2 => (Thread, Signed(49), signed_mov(2)),
        elf::R_AARCH64_TLSLE_MOVW_TPREL_G0_NC => (Thread, Any, mov(0)),
        elf::R_AARCH64_TLSLE_MOVW_TPREL_G1_NC => (Thread, Any, mov(1)),
        elf::R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21 => (Thread, Unsigned(32), Field::ToMoveHigh),
        elf::R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC => (Thread, Any, Field::LoadToMoveLow),
        elf::R_AARCH64_TLSDESC_ADR_PAGE21 => (Thread, Unsigned(32), Field::DescriptorHigh),
        elf::R_AARCH64_TLSDESC_LD64_LO12 => (Thread, Any, Field::DescriptorLow),
        elf::R_AARCH64_TLSDESC_ADD_LO12 | elf::R_AARCH64_TLSDESC_CALL => (Thread, Any, Field::Nop),
        elf::R_AARCH64_TLS_DTPREL => (Value::WithinThreadBlock, Any, data(8)),
        _ => return None,
    })
}

/// Patches the copy of `section` in `file`.
pub fn apply(program: &Program, layout: &Layout, section: SectionId, file: &mut Image) -> Result<(), LinkError> {
    for relocation in program[section].relocations {
        apply_one(program, layout, section, relocation, file).map_err(|problem| {
            let object = &program.objects[section.object as usize];
            let name = object.symbol_name(relocation.r_sym(LE, false));
            LinkError::bad_reference(object.origin, program[section].name, name, problem)
        })?;
    }
    Ok(())
}

fn apply_one(
    program: &Program,
    layout: &Layout,
    section: SectionId,
    relocation: &Relocation,
    file: &mut Image,
) -> Result<(), Problem> {
    let kind = relocation.r_type(LE, false);
    if kind == elf::R_AARCH64_NONE {
        return Ok(());
    }
    let target = program.definition_of(section.object, relocation.r_sym(LE, false));
    let (value, range, field) = describe(kind, target).ok_or(Problem::Unsupported(kind))?;
    let (offset, addend) = (relocation.r_offset.get(LE), relocation.r_addend.get(LE));
    let section = &program[section];
    let place = section.address.wrapping_add(offset);
    let address = match layout.address(program, target) {
        Some(address) => address.wrapping_add_signed(addend),
        // Debuggers ignore code at address zero, but in these two lists a pair of zeros is the end.
        None if section.role == Role::Debug => u64::from(matches!(section.name, b".debug_loc" | b".debug_ranges")),
        None => return Err(Problem::Discarded),
    };
    if let Definition::Section(home, _) = target
        && section.role != Role::Debug
        && program[home].flags.contains(elf::SHF_TLS) != (value == Value::FromThreadPointer)
    {
        return Err(Problem::ThreadMismatch);
    }
    let page = |address: u64| address & !0xfff;
    let slot = || match layout.got.get(&(target, addend)) {
        Some(index) => Ok(layout.got_address + 8 * index),
        None => Err(Problem::Unsupported(kind)),
    };
    let (to, from) = match value {
        Value::Absolute => (address, 0),
        Value::Branch if target == Definition::Undefined => (4, 0),
        Value::Relative | Value::Branch => (address, place),
        Value::Page => (page(address), page(place)),
        Value::Slot => (slot()?, 0),
        Value::SlotRelative => (slot()?, place),
        Value::SlotPage => (page(slot()?), page(place)),
        Value::SlotFromTablePage => (slot()?, page(layout.got_address)),
        Value::FromThreadPointer if target == Definition::Undefined => (0, 0),
        Value::FromThreadPointer => (address, layout.thread_pointer),
        Value::WithinThreadBlock => (address, layout.thread_start),
    };
    let result = to.wrapping_sub(from);
    if !range.holds(result) {
        return Err(Problem::OutOfRange);
    }
    let extent = extent(layout, section, relocation);
    let bytes = file.tail_mut(extent.start).get_mut(..(extent.end - extent.start) as usize);
    field.store(result, bytes.ok_or(Problem::OutsideSection)?)
}

/// The bytes of the file that a relocation may change.
pub fn extent(layout: &Layout, section: &Section, relocation: &Relocation) -> std::ops::Range<u64> {
    const WIDEST_FIELD: u64 = 8;
    let (start, size) = (layout.offset_of(section), section.bytes.size());
    let offset = relocation.r_offset.get(LE).min(size);
    start + offset..start + size.min(offset + WIDEST_FIELD)
}

impl Range {
    fn holds(self, value: u64) -> bool {
        match self {
            Self::Any => true,
            Self::Signed(bits) => matches!(value.cast_signed() >> (bits - 1), 0 | -1),
            Self::Unsigned(bits) => value >> bits == 0,
            Self::Either(bits) => Self::Signed(bits).holds(value) || Self::Unsigned(bits).holds(value),
        }
    }
}

/// Replaces `width` bits of `instruction`, from bit `at`, with the low bits of `value`.
fn insert(instruction: u32, at: u32, width: u32, value: u64) -> u32 {
    let mask = (1 << width) - 1;
    instruction & !(mask << at) | (value as u32 & mask) << at
}

impl Field {
    fn store(self, value: u64, place: &mut [u8]) -> Result<(), Problem> {
        let size = if let Self::Data { bytes } = self { bytes } else { 4 };
        let old = place.first_chunk().map_or(0, |word| u32::from_le_bytes(*word));
        let place = place.get_mut(..size).ok_or(Problem::OutsideSection)?;
        let is_load = old >> 22 == LOAD_64 >> 22;
        let new = match self {
            Self::Data { bytes } => {
                place.copy_from_slice(&value.to_le_bytes()[..bytes]);
                return Ok(());
            }
            Self::Address { shift } => insert(insert(old, 29, 2, value >> shift), 5, 19, value >> (shift + 2)),
            Self::Scaled { from, .. } if value.trailing_zeros() < from => return Err(Problem::Misaligned),
            Self::Scaled { from, to, at } => insert(old, at, to - from, value >> from),
            Self::High12 => insert(old, 10, 12, value >> 12),
            Self::Move { group } => insert(old, 5, 16, value >> (16 * group)),
            Self::SignedMove { group } if value.cast_signed() < 0 => {
                insert(old & !MOVE_NOT_INVERTED, 5, 16, !value >> (16 * group))
            }
            Self::SignedMove { group } => insert(old | MOVE_NOT_INVERTED, 5, 16, value >> (16 * group)),
            Self::LoadToAdd if is_load => insert(ADD_IMMEDIATE | old & RN_AND_RD, 10, 12, value),
            Self::LoadToMoveLow if is_load && old & RD == old >> 5 & RD => insert(MOVK | old & RD, 5, 16, value),
            Self::LoadToAdd | Self::LoadToMoveLow => return Err(Problem::UnexpectedInstruction),
            Self::ToMoveHigh => insert(MOVZ | MOVE_SHIFT_16 | old & RD, 5, 16, value >> 16),
            Self::DescriptorHigh => insert(MOVZ | MOVE_SHIFT_16, 5, 16, value >> 16),
            Self::DescriptorLow => insert(MOVK, 5, 16, value),
            Self::Nop => NOP,
        };
        place.copy_from_slice(&new.to_le_bytes());
        Ok(())
    }
}
