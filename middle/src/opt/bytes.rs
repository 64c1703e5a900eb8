//! Reads an integer in one load where the program puts it together from its bytes, in either order.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::alias::{Place, writes_memory};
use super::graph::Graph;
use crate::ir::BinaryOp::*;
use crate::ir::*;

/// Bounds the work on each instruction. Eight bytes joined one by one are about this deep.
const DEEPEST_TREE: u32 = 18;

/// A load of one byte, and how many bytes it is shifted up.
type Part = (Value, u32);

/// Leaves dead code behind.
pub fn join_byte_loads(graph: &mut Graph, blocks: &[Label]) {
    // For each instruction, how many before it in its block write memory.
    let mut eras = Vec::new();
    for &block in blocks {
        let is_byte_load = |&&value: &&Value| matches!(graph[value], Inst::Load { memory: Type::I8, .. });
        if graph.blocks[block].insts.iter().filter(is_byte_load).count() < 2 {
            continue;
        }
        eras.resize(graph.nodes.len(), 0);
        let (mut insts, mut era) = (std::mem::take(&mut graph.blocks[block].insts), 0);
        for &value in &insts {
            eras[value.index()] = era;
            era += u32::from(writes_memory(&graph[value]));
        }
        let mut joined = Vec::with_capacity(insts.len());
        while let Some(value) = insts.pop() {
            joined.push(value);
            joined.extend(join(graph, value, &eras).into_iter().flatten().rev());
        }
        joined.reverse();
        graph.blocks[block].insts = joined;
    }
}

/// Gathers the loads whose bytes make up an operand, read as `ty` and shifted up by `shift` bytes.
fn gather(
    graph: &Graph,
    operand: Operand,
    ty: Type,
    shift: u32,
    depth: u32,
    parts: &mut SmallVec<[Part; 8]>,
) -> Option<()> {
    let value = operand.as_value().filter(|_| depth == 0 || depth < DEEPEST_TREE && graph.is_single_use(operand))?;
    match graph[value] {
        Inst::Load { memory: Type::I8, flags, .. } if !flags.intersects(Access::SIGNED | Access::VOLATILE) => {
            (parts.len() < 8 && shift < ty.bytes()).then(|| parts.push((value, shift)))
        }
        Inst::Binary { op: Or | Add | Xor, ty: own, left, right } if own == ty => {
            gather(graph, left, ty, shift, depth + 1, parts)?;
            gather(graph, right, ty, shift, depth + 1, parts)
        }
        Inst::Binary { op: ShiftLeft, ty: own, left, right } if own == ty => {
            let count = graph.as_integer(Type::I32, right).filter(|count| (8..64).contains(count) && count % 8 == 0)?;
            gather(graph, left, ty, shift + count as u32 / 8, depth + 1, parts)
        }
        _ => None,
    }
}

/// Redefines `root`, and returns the instructions that must go before it.
fn join(graph: &mut Graph, root: Value, eras: &[u32]) -> Option<SmallVec<[Value; 2]>> {
    let Inst::Binary { op: Or | Add | Xor, ty: ty @ (Type::I32 | Type::I64), .. } = graph[root] else { return None };
    let mut parts = SmallVec::new();
    gather(graph, root.into(), ty, 0, 0, &mut parts)?;
    let memory = Type::integer(parts.len() as u32)?;
    let offset_of = |part: &Part| Place::of(&graph[part.0]).map(|place| (place.address, i64::from(place.offset)));
    parts.sort_by_key(|part| offset_of(part).map(|it| it.1));
    let ((address, offset), block) = (offset_of(&parts[0])?, graph.nodes[root].block);
    let is_in_run = |(index, part): (i64, &Part)| {
        offset_of(part) == Some((address, offset + index))
            && graph.nodes[part.0].block == block
            && eras[part.0.index()] == eras[root.index()]
    };
    let shifts = || parts.iter().map(|part| part.1);
    let is_reversed = shifts().eq((0..memory.bytes()).rev());
    if !(0..).zip(&parts).all(is_in_run) || !is_reversed && !shifts().eq(0..memory.bytes()) {
        return None;
    }
    graph.point = graph.nodes[root].point;
    let load = Inst::Load { ty, memory, flags: Access::empty(), address, offset: offset as i32 };
    let mut earlier = SmallVec::new();
    let mut redefine = |graph: &mut Graph, make: &dyn Fn(Operand) -> Inst| {
        let value = graph.add(block, graph[root]);
        earlier.push(value);
        graph[root] = make(value.into());
    };
    graph[root] = load;
    if is_reversed {
        redefine(graph, &|value| Inst::Unary { op: UnaryOp::SwapBytes, ty, value });
        if memory != ty {
            let right = Operand::small((ty.bits() - memory.bits()) as i16);
            redefine(graph, &|left| Inst::Binary { op: UnsignedShiftRight, ty, left, right });
        }
    }
    Some(earlier)
}
