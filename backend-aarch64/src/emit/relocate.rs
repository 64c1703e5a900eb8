//! Fills the fields whose values are known once pieces are placed, and lists the rest for the linker.

use object::elf::*;

use super::sections::Layout;
use super::symbols::{Entry, SymbolTable};
use super::{Definition, Object, Options, PieceId, Relocation, Target};
use crate::Error;
use crate::encode::{ADD_IMM, AddImm, Reach, Width};

/// `target - base + addend` in `size` bytes, for two places in one section.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    pub piece: PieceId,
    pub offset: u32,
    pub size: u8,
    pub target: Target,
    pub base: Target,
    pub addend: i64,
}

/// A relocation that goes into the file.
pub(super) struct Unresolved {
    pub offset: u32,
    pub kind: RelocationType,
    pub subject: Subject,
    pub addend: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Section(u32),
    Entry(u32),
}

/// The field of a relocation that holds a distance from its own instruction.
fn reach_of(kind: RelocationType) -> Option<Reach> {
    match kind {
        R_AARCH64_CALL26 | R_AARCH64_JUMP26 => Some(Reach::Branch26),
        R_AARCH64_CONDBR19 | R_AARCH64_LD_PREL_LO19 => Some(Reach::Branch19),
        R_AARCH64_TSTBR14 => Some(Reach::Branch14),
        R_AARCH64_ADR_PREL_LO21 => Some(Reach::Adr),
        _ => None,
    }
}

/// Stores `value` in the first `size` bytes, if it fits them as a signed or an unsigned number.
pub(crate) fn store_integer(bytes: &mut [u8], size: usize, value: i64) -> Result<(), Error> {
    if size < 8 && !(-(1 << (8 * size - 1))..1 << (8 * size)).contains(&value) {
        return Err(Error::invalid(format!("{value} does not fit in {} bits", 8 * size)));
    }
    bytes[..size].copy_from_slice(&value.to_le_bytes()[..size]);
    Ok(())
}

pub(super) fn apply(
    object: &mut Object,
    live: &[bool],
    table: &mut SymbolTable,
    layout: &mut Layout,
    options: &Options,
) -> Result<(), Error> {
    for (id, piece) in &mut object.pieces {
        let Some((section, start)) = layout.place_of(id) else { continue };
        for &relocation in &object.relocations[piece.relocations.start as usize..piece.relocations.end as usize] {
            let field = piece.contents.tail_mut(&mut object.bytes, relocation.offset);
            let relocation = Relocation { offset: start as u32 + relocation.offset, ..relocation };
            if let Some(unresolved) = resolve(relocation, section, field, table, layout, options)? {
                layout.sections[section as usize].relocations.push(unresolved);
            }
        }
    }
    for difference in object.differences.iter().filter(|difference| live[difference.piece.as_u32() as usize]) {
        let distance = match [difference.target, difference.base].map(|target| address_of(target, table, layout)) {
            [Some((section, target)), Some((other, base))] if section == other => target.wrapping_sub(base),
            _ => return Err(error_about(difference.base, table, "is subtracted from a symbol outside its section")),
        };
        let field = object.pieces[difference.piece].contents.tail_mut(&mut object.bytes, difference.offset);
        store_integer(field, difference.size.into(), distance.wrapping_add(difference.addend))?;
    }
    Ok(())
}

/// The section and offset of `target`, if this object defines it.
#[inline]
fn address_of(target: Target, table: &SymbolTable, layout: &Layout) -> Option<(u32, i64)> {
    let (piece, offset) = table.place_of(target)?;
    let (section, start) = layout.place_of(piece)?;
    Some((section, start.wrapping_add(offset) as i64))
}

fn error_about(target: Target, table: &SymbolTable, complaint: &str) -> Error {
    match table.index_of(target) {
        Some(index) => table.entries[index].error(complaint),
        None => Error::invalid(format!("a function's code or constants {complaint}")),
    }
}

/// Whether no other object can take the symbol's place. Assembly promises that of its local symbols alone.
#[inline]
fn is_bound_here(entry: &Entry, target: Target, options: &Options) -> bool {
    let is_final = matches!(entry.definition, Definition::At(..)) && entry.kind != STT_GNU_IFUNC;
    let stays_in_module = !options.preemptible || entry.visibility == STV_HIDDEN || entry.visibility == STV_INTERNAL;
    let is_compiled = matches!(target, Target::Symbol(_));
    is_final && (entry.binding == STB_LOCAL || entry.binding == STB_GLOBAL && stays_in_module && is_compiled)
}

/// Whether the linker makes a table entry for the relocation's symbol, so that a section and offset will not do.
fn needs_own_symbol(kind: RelocationType) -> bool {
    kind >= R_AARCH64_MOVW_GOTOFF_G0
}

fn update_word(field: &mut [u8], update: impl FnOnce(u32) -> u32) {
    let word = field.first_chunk_mut().expect("an instruction has four bytes");
    *word = update(u32::from_le_bytes(*word)).to_le_bytes();
}

/// Fills `field`, or says what the linker must do with it.
#[inline]
fn resolve(
    Relocation { offset, mut kind, mut target, mut addend }: Relocation,
    section: u32,
    field: &mut [u8],
    table: &mut SymbolTable,
    layout: &mut Layout,
    options: &Options,
) -> Result<Option<Unresolved>, Error> {
    if let Some(Definition::Alias(original, more)) = table.index_of(target).map(|index| table.entries[index].definition)
    {
        (target, addend) = (original, addend.wrapping_add(more));
    }
    let index = table.index_of(target);
    let is_bound = index.is_none_or(|index| is_bound_here(&table.entries[index], target, options));
    if is_bound && let Some((home, address)) = address_of(target, table, layout) {
        if !matches!(target, Target::Name(_)) {
            kind = bypass_got(kind, field);
        }
        let address = address.wrapping_add(addend);
        if home == section
            && let Some(reach) = reach_of(kind)
        {
            if let Some(bits) = reach.field(address.wrapping_sub(offset.into())) {
                update_word(field, |word| word | bits);
                return Ok(None);
            }
            // The linker extends an unconditional branch with a veneer.
            if reach != Reach::Branch26 {
                return Err(error_about(target, table, "is misaligned or out of the instruction's range"));
            }
        }
        let home_section = &mut layout.sections[home as usize];
        let is_anonymous = |index: usize| {
            table.entries[index].is_temporary() && !needs_own_symbol(kind) && !home_section.kind.has(SHF_MERGE)
        };
        if index.is_none_or(is_anonymous) {
            home_section.needs_symbol = true;
            return Ok(Some(Unresolved { offset, kind, subject: Subject::Section(home), addend: address }));
        }
    }
    let index = index.expect("a piece that is referred to is placed");
    let entry = &mut table.entries[index];
    if entry.definition == Definition::None && entry.is_temporary() {
        return Err(entry.error("is never defined"));
    }
    entry.is_needed = true;
    if (R_AARCH64_TLSGD_ADR_PREL21..R_AARCH64_COPY).contains(&kind) {
        entry.kind = STT_TLS;
    }
    Ok(Some(Unresolved { offset, kind, subject: Subject::Entry(index as u32), addend }))
}

/// Turns `adrp` and `ldr` of a GOT entry into `adrp` and `add` of the address itself.
#[inline]
fn bypass_got(kind: RelocationType, field: &mut [u8]) -> RelocationType {
    const BOTH_REGISTERS: u32 = 0b11111_11111;
    match kind {
        R_AARCH64_ADR_GOT_PAGE => R_AARCH64_ADR_PREL_PG_HI21,
        R_AARCH64_LD64_GOT_LO12_NC => {
            update_word(field, |load| ADD_IMM.encode(Width::X, AddImm::ZERO).word() | load & BOTH_REGISTERS);
            R_AARCH64_ADD_ABS_LO12_NC
        }
        _ => kind,
    }
}
