//! Removes the stores that nothing reads, and joins neighbouring stores of constants or of the parts of one integer.

use rustc_hash::FxHashSet;

use super::alias::{Aliases, Place, writes_memory};
use super::bits::low_mask;
use super::cost::constant_cost;
use super::graph::{Flow, Graph, Node, is_pure};
use super::module::Module;
use crate::ir::*;

/// Bounds the work on each access.
const MOST_PLACES: usize = 16;
const LONGEST_RUN: usize = 32;

pub fn improve_stores(graph: &mut Graph, module: &Module) {
    let flow = Flow::new(graph);
    let aliases = Aliases::new(graph, &flow, module);
    let insts = flow.order.iter().flat_map(|&block| &graph.blocks[block].insts).map(|&value| graph[value]);
    let loaded: FxHashSet<Operand> = insts
        .filter_map(|inst| if let Inst::Load { address, .. } = inst { aliases.objects.of(address) } else { None })
        .collect();
    for &block in &flow.order {
        remove_dead(graph, &aliases, &loaded, block);
        join_neighbours(graph, block);
    }
}

fn plain_store(inst: &Inst) -> Option<(Place, Operand)> {
    match *inst {
        Inst::Store { flags, value, .. } if !flags.contains(Access::VOLATILE) => Some((Place::of(inst)?, value)),
        _ => None,
    }
}

fn remove_dead(graph: &mut Graph, aliases: &Aliases, loaded: &FxHashSet<Operand>, block: Label) {
    let mut overwritten = smallvec::SmallVec::<[Place; MOST_PLACES]>::new();
    for index in (0..graph.blocks[block].insts.len()).rev() {
        let value = graph.blocks[block].insts[index];
        let inst = graph[value];
        if let Some((place, _)) = plain_store(&inst) {
            let covers = |later: &Place| {
                let (own, later_bytes) = (place.bytes(), later.bytes());
                later.address == place.address && later_bytes.start <= own.start && own.end <= later_bytes.end
            };
            let is_unread = || aliases.objects.of(place.address).is_some_and(|object| !loaded.contains(&object));
            if overwritten.iter().any(covers) || aliases.is_local(place) && is_unread() {
                graph[value] = Inst::Nop;
            } else if overwritten.len() < MOST_PLACES {
                overwritten.push(place);
            }
        } else if let Some(read) = Place::of(&inst) {
            overwritten.retain(|place| !aliases.may_overlap(read, *place));
        } else if writes_memory(&inst) {
            overwritten.clear();
        }
    }
}

/// Works on each run of stores at one base that has only pure instructions between them.
fn join_neighbours(graph: &mut Graph, block: Label) {
    let mut run = smallvec::SmallVec::<[Value; LONGEST_RUN]>::new();
    let insts = &mut graph.blocks[block].insts;
    for mut value in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
        graph.blocks[block].insts.push(value);
        if is_pure(&graph[value]) {
            continue;
        }
        let Some((place, _)) = plain_store(&graph[value]) else {
            run.clear();
            continue;
        };
        run.retain(|&mut earlier| Place::of(&graph[earlier]).is_some_and(|it| it.is_beside(place)));
        while let Some((at, joined)) = run.iter().enumerate().find_map(|(at, &it)| Some((at, join(graph, it, value)?)))
        {
            graph[run.remove(at)] = Inst::Nop;
            graph[value] = joined;
        }
        if run.len() == LONGEST_RUN {
            std::mem::swap(&mut run[0], &mut value);
        } else {
            run.push(value);
        }
    }
}

/// One store in place of two of the same size, if they adjoin and it is cheaper.
fn join(graph: &mut Graph, one: Value, other: Value) -> Option<Inst> {
    let mut pair = [plain_store(&graph[one])?, plain_store(&graph[other])?];
    pair.sort_by_key(|store| store.0.offset);
    let [(low, first), (high, second)] = pair;
    let memory =
        Type::integer(2 * low.memory.bytes()).filter(|_| low.memory.is_integer() && low.memory == high.memory)?;
    if low.bytes().end != high.bytes().start || !(low.offset as u32).is_multiple_of(memory.bytes()) {
        return None;
    }
    let store = |value| Inst::Store { memory, flags: Access::empty(), address: low.address, offset: low.offset, value };
    if first.as_value().is_some() {
        return join_parts(graph, other, [first, second], low.memory.bits()).map(store);
    }
    let bits = |operand| Some(graph.as_integer(Type::I32, operand)? & low_mask(low.memory.bits()) as i64);
    let value = bits(first)? | bits(second)? << low.memory.bits();
    let value = graph.integer(memory.widened(), value);
    let cost = |ty, operand| if operand == Operand::ZERO { 0 } else { constant_cost(graph, ty, operand) };
    let is_cheaper = cost(memory.widened(), value) <= cost(Type::I32, first) + cost(Type::I32, second);
    is_cheaper.then(|| store(value))
}

/// The integer of which an operand's low `bits` bits are a part, its type, and the lowest bit of that part.
fn as_part(graph: &Graph, operand: Operand, bits: u32) -> Option<(Value, Type, u32)> {
    let value = operand.as_value()?;
    match graph[value] {
        Inst::Binary { op: BinaryOp::UnsignedShiftRight | BinaryOp::SignedShiftRight, ty, left, right }
            if let Some(count) = graph.as_integer(Type::I32, right)
                && (0..=i64::from(ty.bits()) - i64::from(bits)).contains(&count) =>
        {
            Some((left.as_value()?, graph.nodes[left.as_value()?].ty, count as u32))
        }
        _ => Some((value, graph.nodes[value].ty, 0)),
    }
}

/// A value whose low bits are two adjoining parts of one integer, computed before `store`, the last of its block so far.
fn join_parts(graph: &mut Graph, store: Value, parts: [Operand; 2], bits: u32) -> Option<Operand> {
    let [(whole, ty, first), (other, _, second)] = [as_part(graph, parts[0], bits)?, as_part(graph, parts[1], bits)?];
    let is_swap = matches!(graph[whole], Inst::Unary { op: UnaryOp::SwapBytes, .. });
    let is_reversed = bits == 8 && first == second + 8 && first.is_multiple_of(8);
    if whole != other && !(is_swap && graph[whole] == graph[other]) || second != first + bits && !is_reversed {
        return None;
    }
    let Node { block, point, .. } = graph.nodes[store];
    graph.point = point;
    graph.blocks[block].insts.pop();
    let (mut left, mut low) = (whole.into(), first);
    if is_reversed {
        (left, low) = (
            graph.append(block, Inst::Unary { op: UnaryOp::SwapBytes, ty, value: left }).into(),
            ty.bits() - 8 - first,
        );
    }
    if low > 0 {
        let right = Operand::small(low as i16);
        left = graph.append(block, Inst::Binary { op: BinaryOp::UnsignedShiftRight, ty, left, right }).into();
    }
    graph.blocks[block].insts.push(store);
    Some(left)
}
