//! Rules for loads and stores: offsets, loads from constant data, and what memory is known to hold.
//!
//! Each block ends with a short list of places and their contents. A join keeps what all its edges agree on, and a
//! loop's header what nothing in the loop may change.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::Simplifier;
use crate::ir::*;
use crate::opt::alias::{Place, writes_memory};
use crate::opt::graph::EdgeId;
use crate::opt::module::Content;

/// Bounds the work on each access, and how many values are kept alive for the sake of a later load.
const MOST_ENTRIES: usize = 24;

/// An integer's low bits are what the place holds.
type Entry = (Place, Operand);

pub struct Contents {
    current: Vec<Entry>,
    /// For each block, the entries at its end.
    at_exit: Vec<Range<u32>>,
    pool: Vec<Entry>,
}

impl Contents {
    pub fn new(blocks: usize) -> Contents {
        Contents { current: Vec::new(), at_exit: vec![0..0; blocks], pool: Vec::new() }
    }

    pub fn at_end_of(&self, block: Label, place: Place) -> Option<Operand> {
        let range = &self.at_exit[block.index()];
        self.pool[range.start as usize..range.end as usize].iter().find(|entry| entry.0 == place).map(|entry| entry.1)
    }

    pub fn finish(&mut self, block: Label) {
        let start = self.pool.len() as u32;
        self.pool.append(&mut self.current);
        self.at_exit[block.index()] = start..self.pool.len() as u32;
    }
}

impl Simplifier<'_> {
    pub(super) fn merge_contents(&mut self, incoming: &[EdgeId]) {
        let Contents { current, at_exit, pool } = &mut self.contents;
        let repeats = self.loops.headed_by(self.block);
        let entering = incoming.iter().filter(|edge| !repeats.is_some_and(|id| self.loops.contains(id, edge.from)));
        // A block that is yet to be visited has no entries.
        for (number, edge) in entering.enumerate() {
            let range = &at_exit[edge.from.index()];
            let entries = &pool[range.start as usize..range.end as usize];
            if number == 0 {
                current.extend_from_slice(entries);
            } else {
                current.retain(|entry| entries.contains(entry));
            }
        }
        let blocks = repeats.iter().flat_map(|&id| &self.loops.all[id].blocks);
        for &value in blocks.flat_map(|&block| &self.graph.blocks[block].insts) {
            if current.is_empty() {
                break;
            } else if writes_memory(&self.graph[value]) {
                current.retain(|&(place, _)| !self.aliases.may_change(&self.graph[value], place));
            }
        }
    }

    /// Notes a load, or an instruction that writes memory.
    pub(super) fn note_access(&mut self, value: Value, inst: &Inst) {
        let current = &mut self.contents.current;
        if writes_memory(inst) {
            self.is_at_join = false;
            // Across a call, loading again is cheaper than keeping a register.
            let is_call = matches!(inst, Inst::Call(_));
            current.retain(|&(place, held)| {
                !(is_call && held.as_value().is_some() || self.aliases.may_change(inst, place))
            });
        }
        let (flags, held) = match *inst {
            Inst::Load { flags, .. } => {
                self.loads_at_joins.extend((self.is_at_join && !flags.contains(Access::VOLATILE)).then_some(value));
                (flags, value.into())
            }
            Inst::Store { flags, value, .. } => (flags, value),
            _ => return,
        };
        if current.len() == MOST_ENTRIES {
            current.remove(0);
        }
        current.extend(Place::of(inst).filter(|_| !flags.contains(Access::VOLATILE)).map(|place| (place, held)));
    }

    /// `base + (index + constant) * size` with the constant outermost, if the `int` sum does not overflow.
    fn with_constant_outside(&mut self, address: Operand) -> Option<Operand> {
        use BinaryOp::{Add, ShiftLeft};
        use Type::{I32, I64};
        let (base, scaled) = self.as_binary(Add, I64, address)?;
        let (extended, shift) = self.as_binary_with(ShiftLeft, I64, scaled).unwrap_or((scaled, 0));
        let Inst::Convert { conversion: Conversion::SignExtend, from: I32, value, .. } =
            self.graph.definition(extended)?
        else {
            return None;
        };
        let (index, constant) =
            self.as_binary_with(Add, I32, value).filter(|it| it.1.abs() <= 256 && (0..8).contains(&shift))?;
        let sum = &self.graph.nodes[value.as_value()?];
        // The step of a counter, or of an index in memory that is stored again, is computed in any case.
        if !sum.is_exact || sum.is_argument || matches!(self.graph.definition(index), Some(Inst::Load { .. })) {
            return None;
        }
        let extended = self.extend(I32, I64, true, index);
        let scaled = self.binary_with(ShiftLeft, I64, extended, shift);
        let element = self.binary(Add, I64, base, scaled);
        Some(self.binary_with(Add, I64, element, constant << shift))
    }

    fn fold_offset(&mut self, address: &mut Operand, offset: &mut i32) {
        self.peel_offset(address, offset);
        if let Some(regrouped) = self.with_constant_outside(*address) {
            *address = regrouped;
            self.peel_offset(address, offset);
        }
    }

    fn peel_offset(&self, address: &mut Operand, offset: &mut i32) {
        if let Some((base, addend)) = self.as_offset(Type::POINTER, *address)
            && let Some(sum) = i32::try_from(addend).ok().and_then(|addend| offset.checked_add(addend))
        {
            (*address, *offset) = (base, sum);
        }
    }

    /// Marks an access to a symbol whose alignment lets the offset go into a relocation.
    fn mark_aligned(&self, flags: &mut Access, Place { address, offset, memory }: Place) {
        if let OperandKind::Symbol(symbol) = address.kind()
            && let Some(data) = self.module.data(symbol)
            && (data.align | offset as u32).is_multiple_of(memory.bytes())
        {
            *flags |= Access::ALIGNED;
        }
    }

    pub(super) fn load(&mut self, inst: &mut Inst) -> Option<Operand> {
        let Inst::Load { ty, memory, ref mut flags, ref mut address, ref mut offset } = *inst else { return None };
        self.fold_offset(address, offset);
        let place = Place { address: *address, offset: *offset, memory };
        self.mark_aligned(flags, place);
        if flags.contains(Access::VOLATILE) {
            return None;
        }
        let held = self.recall(place).or_else(|| self.constant_at(place))?;
        Some(if memory.is_integer() { self.extend(memory, ty, flags.contains(Access::SIGNED), held) } else { held })
    }

    fn recall(&mut self, place: Place) -> Option<Operand> {
        let wanted = place.bytes();
        let &(known, value) = self.contents.current.iter().rfind(|(known, value)| {
            let covers = || known.bytes().start <= wanted.start && wanted.end <= known.bytes().end;
            let is_number = matches!(value.kind(), OperandKind::Immediate(_) | OperandKind::Constant(_));
            let is_alike = || known.memory == place.memory || matches!(place.memory.bytes(), 4 | 8);
            known.address == place.address && (is_number && covers() || known.bytes() == wanted && is_alike())
        })?;
        if (known.offset, known.memory) == (place.offset, place.memory) {
            return Some(value);
        }
        let integer = self.graph.as_integer(Type::I64, value).filter(|_| known.memory.is_integer());
        Some(match integer.map(|bits| bits as u128).or_else(|| self.graph.as_bits(value)) {
            Some(bits) => {
                let bits = bits >> (8 * (place.offset - known.offset)) & u128::MAX >> (128 - place.memory.bits());
                self.graph.constant(place.memory.widened(), bits)
            }
            None => self.make(Inst::Convert {
                conversion: Conversion::Bitcast,
                from: known.memory,
                to: place.memory,
                value,
            }),
        })
    }

    fn constant_at(&mut self, place: Place) -> Option<Operand> {
        let OperandKind::Symbol(symbol) = place.address.kind() else { return None };
        match self.module.read(symbol, place.offset.try_into().ok()?, place.memory)? {
            // A vector is loaded from somewhere in any case.
            Content::Bits(bits) if bits != 0 && place.memory.bytes() > 8 => None,
            Content::Bits(bits) => Some(self.graph.constant(place.memory.widened(), bits)),
            Content::Address(target, addend) => Some(self.binary_with(BinaryOp::Add, Type::POINTER, target, addend)),
        }
    }

    /// Answers with any operand if the store is not needed.
    pub(super) fn store(&mut self, inst: &mut Inst) -> Option<Operand> {
        let Inst::Store { memory, flags, address, offset, value } = inst else { return None };
        self.fold_offset(address, offset);
        // Two halves are stored as a pair more cheaply than they are joined.
        if let Some(Inst::InsertBits { low: 32, width: 32, into, value: high, .. }) = self.graph.definition(*value)
            && (*memory, *flags - Access::ALIGNED) == (Type::I64, Access::empty())
            && self.graph.is_single_use(*value)
            && let Some(upper) = offset.checked_add(4)
        {
            for (offset, value) in [(*offset, self.low_bits(into, 32)), (upper, high)] {
                self.make(Inst::Store { memory: Type::I32, flags: *flags, address: *address, offset, value });
            }
            return Some(Operand::ZERO);
        }
        if let Some(Inst::Convert { conversion: Conversion::Bitcast, from, to, value: source }) =
            self.graph.definition(*value)
            && from.bytes() == memory.bytes()
            && to.bytes() == memory.bytes()
        {
            (*memory, *value) = (from, source);
        }
        // A value that is extended anyway may as well be stored, so that a later load finds it extended.
        if memory.is_integer() && self.graph.is_single_use(*value) {
            *value = self.low_bits(*value, memory.bits());
        }
        let place = Place { address: *address, offset: *offset, memory: *memory };
        self.mark_aligned(flags, place);
        let is_repeat = !flags.contains(Access::VOLATILE) && self.contents.current.contains(&(place, *value));
        (is_repeat && !self.aliases.may_be_reused(self.graph, place)).then_some(Operand::ZERO)
    }
}
