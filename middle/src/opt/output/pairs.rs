//! Brings two loads or two stores of neighbouring places together, so that one instruction can do both.

use crate::ir::*;
use crate::opt::alias::{Place, writes_memory};
use crate::opt::graph::{Flow, Graph, is_pure};

/// Bounds the work on each access, and how much longer a value must be kept.
const FARTHEST_PARTNER: usize = 12;

pub fn pair_accesses(graph: &mut Graph, flow: &Flow) {
    for &block in &flow.order {
        let mut insts = std::mem::take(&mut graph.blocks[block].insts);
        let mut at = 0;
        while at + 1 < insts.len() {
            let Some(distance) = find_partner(graph, &insts[at..]) else {
                at += 1;
                continue;
            };
            for access in [insts[at], insts[at + distance]] {
                if let Inst::Load { flags, .. } | Inst::Store { flags, .. } = &mut graph[access] {
                    *flags |= Access::PAIRED;
                }
            }
            // A load goes up to its partner, and a store down.
            match graph[insts[at]] {
                Inst::Load { .. } => insts[at + 1..=at + distance].rotate_right(1),
                _ => insts[at..at + distance].rotate_left(1),
            }
        }
        graph.blocks[block].insts = insts;
    }
}

/// The place of an access that could be half of a pair, and for a load how it extends.
fn as_half(inst: &Inst) -> Option<(Place, Option<bool>)> {
    let (flags, extension) = match *inst {
        Inst::Load { ty, memory, flags, .. } => (flags, Some(ty != memory && flags.contains(Access::SIGNED))),
        // A constant would be made between the two.
        Inst::Store { flags, value, memory, .. }
            if value.as_value().is_some() || value == Operand::ZERO && memory.is_integer() =>
        {
            (flags, None)
        }
        _ => return None,
    };
    let place = Place::of(inst).filter(|_| !flags.intersects(Access::VOLATILE | Access::PAIRED))?;
    let bytes = place.memory.bytes() as i32;
    let is_in_reach = place.offset % bytes == 0 && (-64..64).contains(&(place.offset / bytes));
    let has_base = matches!(place.address.kind(), OperandKind::Value(_) | OperandKind::Slot(_));
    (bytes >= 4 && is_in_reach && has_base).then_some((place, extension))
}

/// How far after the first instruction its partner is, if the one that must move can pass all that lies between.
fn find_partner(graph: &Graph, insts: &[Value]) -> Option<usize> {
    let (own, extension) = as_half(&graph[insts[0]])?;
    let is_partner = |&value: &Value| {
        as_half(&graph[value]).is_some_and(|(other, how)| {
            (other.address, other.memory, how) == (own.address, own.memory, extension)
                && other.offset.abs_diff(own.offset) == own.memory.bytes()
        })
    };
    let distance = insts.iter().take(FARTHEST_PARTNER + 1).position(is_partner)?;
    let moved = if extension.is_some() { Place::of(&graph[insts[distance]])? } else { own };
    let lets_pass = |&value: &Value| match (graph[value], Place::of(&graph[value])) {
        (Inst::Load { flags, .. } | Inst::Store { flags, .. }, _) if flags.contains(Access::VOLATILE) => false,
        (inst, Some(place)) => extension.is_some() && !writes_memory(&inst) || place.is_beside(moved),
        (inst, None) => is_pure(&inst),
    };
    insts[1..distance].iter().all(lets_pass).then_some(distance)
}
