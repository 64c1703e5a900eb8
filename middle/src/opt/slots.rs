//! Splits small slots into variables, where every access is a load or a store at a constant offset.
//!
//! A slot is cut wherever an access begins or ends. An access that spans several pieces, as when a `struct` is copied
//! or passed in registers, becomes bit-field moves.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::alias::Place;
use super::graph::{Flow, Graph};
use crate::ir::*;

const LARGEST_SLOT: u64 = 256;
/// Bounds how far a copy's splitting spreads from slot to slot.
const MOST_ROUNDS: usize = 4;

#[derive(Clone, Copy)]
struct Piece {
    start: u32,
    end: u32,
    ty: Type,
    variable: Variable,
}

/// The offset and type of each access; `None` for a slot that must stay in memory.
type Accesses = Option<Vec<(u32, Type)>>;

/// Returns whether it made variables.
pub fn split_slots(graph: &mut Graph, flow: &Flow) -> bool {
    let mut accesses = find_accesses(graph, flow);
    for _ in 0..MOST_ROUNDS {
        if !halve_copies(graph, flow, &accesses) {
            break;
        }
        accesses = find_accesses(graph, flow);
    }
    let pieces: Vec<Vec<Piece>> =
        accesses.iter().map(|accesses| accesses.as_ref().and_then(|all| cut(graph, all)).unwrap_or_default()).collect();
    if pieces.iter().all(Vec::is_empty) {
        return false;
    }
    for &block in &flow.order {
        for value in std::mem::take(&mut graph.blocks[block].insts) {
            let covered = slot_access(&graph[value]).map_or(&[][..], |(slot, place)| {
                let (pieces, bytes) = (&pieces[slot.index()], place.bytes());
                let index_of = |offset: i64| pieces.partition_point(|piece| i64::from(piece.start) < offset);
                &pieces[index_of(bytes.start)..index_of(bytes.end)]
            });
            graph.point = graph.nodes[value].point;
            match graph[value] {
                Inst::Load { ty, memory, flags, .. } if !covered.is_empty() => {
                    graph[value] = load(graph, block, covered, ty, memory, flags);
                }
                Inst::Store { memory, value, .. } if !covered.is_empty() => {
                    store(graph, block, covered, memory, value);
                    continue;
                }
                _ => {}
            }
            graph.blocks[block].insts.push(value);
        }
    }
    true
}

fn slot_access(inst: &Inst) -> Option<(Slot, Place)> {
    let place = Place::of(inst)?;
    let OperandKind::Slot(slot) = place.address.kind() else { return None };
    Some((slot, place))
}

fn find_accesses(graph: &Graph, flow: &Flow) -> Vec<Accesses> {
    let slots = &graph.function.slots;
    let mut accesses: Vec<Accesses> = slots.values().map(|slot| (slot.size <= LARGEST_SLOT).then(Vec::new)).collect();
    for &block in &flow.order {
        graph.for_each_use(block, |user, operand| {
            let OperandKind::Slot(slot) = operand.kind() else { return };
            let is_plain = match graph[user] {
                Inst::Load { flags, .. } => !flags.contains(Access::VOLATILE),
                Inst::Store { flags, value, .. } => !flags.contains(Access::VOLATILE) && value != operand,
                _ => false,
            };
            match (&mut accesses[slot.index()], Place::of(&graph[user])) {
                (Some(all), Some(at)) if is_plain && at.offset >= 0 && at.bytes().end <= slots[slot].size as i64 => {
                    all.push((at.offset as u32, at.memory));
                }
                (entry, _) => *entry = None,
            }
        });
    }
    accesses
}

/// Turns 16-byte copies and fills into two of 8 bytes, where they touch a slot that is also used in smaller parts.
fn halve_copies(graph: &mut Graph, flow: &Flow, accesses: &[Accesses]) -> bool {
    let is_mixed = |all: &Vec<(u32, Type)>| {
        let is_whole = |&(offset, ty): &(u32, Type)| ty.bytes() == 16 && offset % 16 == 0;
        all.iter().any(|access| access.1 == Type::I8x16) && !all.iter().all(is_whole)
    };
    let mixed: Vec<bool> = accesses.iter().map(|accesses| accesses.as_ref().is_some_and(is_mixed)).collect();
    if !mixed.contains(&true) {
        return false;
    }
    let wants_halves = |inst: &Inst| slot_access(inst).is_some_and(|(slot, _)| mixed[slot.index()]);
    let is_wide = |inst: &Inst| match *inst {
        Inst::Load { memory, flags, offset, .. } | Inst::Store { memory, flags, offset, .. } => {
            memory == Type::I8x16 && !flags.contains(Access::VOLATILE) && offset < i32::MAX - 8
        }
        _ => false,
    };
    // The halves of each load that is to be split, once it has been reached.
    let mut halves: FxHashMap<Operand, [Operand; 2]> = FxHashMap::default();
    for value in flow.order.iter().flat_map(|&block| &graph.blocks[block].insts) {
        if let store @ Inst::Store { value, .. } = graph[*value]
            && let Some(source @ Inst::Load { .. }) = graph.definition(value)
            && is_wide(&store)
            && is_wide(&source)
            && (wants_halves(&store) || wants_halves(&source))
        {
            halves.insert(value, [Operand::ZERO; 2]);
        }
    }
    let mut changed = false;
    for &block in &flow.order {
        for value in std::mem::take(&mut graph.blocks[block].insts) {
            let (inst, memory, flags) = (graph[value], Type::I64, Access::empty());
            graph.point = graph.nodes[value].point;
            match inst {
                Inst::Load { address, offset, .. } if let Some(halves) = halves.get_mut(&value.into()) => {
                    let half = |offset| Inst::Load { ty: memory, memory, flags, address, offset };
                    *halves = [offset, offset + 8].map(|offset| graph.append(block, half(offset)).into());
                }
                Inst::Store { address, offset, value, .. } if is_wide(&inst) => {
                    let known = graph.as_bits(value).filter(|_| wants_halves(&inst));
                    let known = known.map(|bits| [bits, bits >> 64].map(|half| graph.constant(memory, half)));
                    if let Some(halves) = known.or_else(|| halves.get(&value).copied()) {
                        for (offset, value) in [offset, offset + 8].into_iter().zip(halves) {
                            graph.append(block, Inst::Store { memory, flags, address, offset, value });
                        }
                        changed = true;
                        continue;
                    }
                }
                _ => {}
            }
            graph.blocks[block].insts.push(value);
        }
    }
    if changed {
        super::sweep::sweep_instructions(graph);
    }
    changed
}

fn cut(graph: &mut Graph, accesses: &[(u32, Type)]) -> Option<Vec<Piece>> {
    let mut cuts: SmallVec<[u32; 16]> = accesses.iter().flat_map(|&(start, ty)| [start, start + ty.bytes()]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    // Each piece's type is an integer, unless some access reads just that piece as another type.
    let mut types: SmallVec<[Option<Type>; 16]> = smallvec::smallvec![None; cuts.len()];
    for &(start, ty) in accesses {
        let [first, end] = [start, start + ty.bytes()].map(|offset| cuts.partition_point(|&cut| cut < offset));
        if end > first + 1 && ty.bytes() > 8 {
            return None;
        } else if end == first + 1 && !ty.is_integer() {
            types[first] = Some(ty);
        }
        for index in first..end {
            types[index].get_or_insert(if cuts[index + 1] - cuts[index] > 4 { Type::I64 } else { Type::I32 });
        }
    }
    let used = cuts.windows(2).zip(types).filter_map(|(ends, ty)| Some((ends[0], ends[1], ty?)));
    Some(used.map(|(start, end, ty)| Piece { start, end, ty, variable: graph.add_variable(ty) }).collect())
}

/// The integer type that holds the same bits.
fn as_word(ty: Type) -> Type {
    if ty.bytes() == 8 { Type::I64 } else { Type::I32 }
}

fn bitcast(graph: &mut Graph, block: Label, from: Type, to: Type, value: Operand) -> Operand {
    if from == to {
        value
    } else if from != as_word(from) && to != as_word(to) && from.bytes() == 2 {
        let word = bitcast(graph, block, from, Type::I32, value);
        bitcast(graph, block, Type::I32, to, word)
    } else {
        graph.append(block, Inst::Convert { conversion: Conversion::Bitcast, from, to, value }).into()
    }
}

/// The instruction to stand in the load's place. The bits of a variable beyond its piece mean nothing.
fn load(graph: &mut Graph, block: Label, pieces: &[Piece], ty: Type, memory: Type, flags: Access) -> Inst {
    let (word, first) = (as_word(memory), pieces[0]);
    let (mut from, mut value) = (first.ty, Operand::from(first.variable));
    if pieces.len() > 1 {
        value = bitcast(graph, block, first.ty, as_word(first.ty), value);
        if as_word(first.ty) != word {
            let widen = Inst::Convert { conversion: Conversion::ZeroExtend, from: Type::I32, to: word, value };
            value = graph.append(block, widen).into();
        }
        for piece in &pieces[1..] {
            let field = bitcast(graph, block, piece.ty, as_word(piece.ty), piece.variable.into());
            let (low, width) = (8 * (piece.start - first.start) as u8, 8 * (piece.end - piece.start) as u8);
            value = graph.append(block, Inst::InsertBits { ty: word, low, width, into: value, value: field }).into();
        }
        from = word;
    }
    value = bitcast(graph, block, from, memory.widened(), value);
    let conversion = if flags.contains(Access::SIGNED) { Conversion::SignExtend } else { Conversion::ZeroExtend };
    if ty == memory { Inst::Copy { ty, value } } else { Inst::Convert { conversion, from: memory, to: ty, value } }
}

fn store(graph: &mut Graph, block: Label, pieces: &[Piece], memory: Type, value: Operand) {
    if let [piece] = *pieces {
        let value = bitcast(graph, block, memory.widened(), piece.ty, value);
        graph.append(block, Inst::Set { variable: piece.variable, value });
        return;
    }
    let ty = as_word(memory);
    let left = bitcast(graph, block, memory.widened(), ty, value);
    for piece in pieces {
        let right = Operand::small(8 * (piece.start - pieces[0].start) as i16);
        let field = graph.append(block, Inst::Binary { op: BinaryOp::UnsignedShiftRight, ty, left, right });
        let value = bitcast(graph, block, as_word(piece.ty), piece.ty, field.into());
        graph.append(block, Inst::Set { variable: piece.variable, value });
    }
}
