//! Places each step of a counter or pointer right after the last use of its old value, so that old and new can share
//! a register and a load or store can take the step along.

use smallvec::SmallVec;

use crate::ir::*;
use crate::opt::alias::Place;
use crate::opt::graph::{Flow, Graph, Test};

/// Bounds the work on each block.
const MOST_STEPS: usize = 12;

/// The old value and the amount, if this is a sum with a constant that goes on along an edge.
pub fn as_step(graph: &Graph, value: Value) -> Option<(Value, i64)> {
    match graph[value] {
        Inst::Binary { op: BinaryOp::Add, ty, left, right } if ty.is_integer() && graph.nodes[value].is_argument => {
            Some((left.as_value().filter(|&old| graph.nodes[old].ty == ty)?, graph.as_integer(ty, right)?))
        }
        _ => None,
    }
}

pub fn place_steps(graph: &mut Graph, flow: &Flow) {
    for &block in &flow.order {
        let insts = graph.blocks[block].insts.iter();
        let steps: SmallVec<[_; MOST_STEPS]> =
            insts.filter_map(|&step| Some((step, as_step(graph, step)?))).take(MOST_STEPS).collect();
        for (step, (old, amount)) in steps {
            if as_step(graph, step) == Some((old, amount)) {
                place(graph, block, step, old, amount);
            }
        }
    }
}

fn place(graph: &mut Graph, block: Label, step: Value, old: Value, amount: i64) {
    let mut insts = std::mem::take(&mut graph.blocks[block].insts);
    let now = insts.iter().position(|&value| value == step).unwrap_or(0);
    insts.remove(now);
    let latest = now + insts[now..].iter().position(|&user| reads(graph, user, step)).unwrap_or(insts.len() - now);
    let mut at = match insts[..latest].iter().rposition(|&user| reads(graph, user, old) || user == old) {
        Some(last) if last >= now || matches!(graph[insts[last]], Inst::Load { .. } | Inst::Store { .. }) => last + 1,
        _ => now,
    };
    if let Some(carrier) = find_carrier(graph, &insts[..latest], old, amount) {
        at = carrier + 1;
    }
    while insts.get(at).is_some_and(|&next| matches!(graph[next], Inst::Result { .. })) {
        at += 1;
    }
    for &user in insts[at..].iter().chain([&graph.blocks[block].exit.clone()]) {
        rebase(graph, user, step, old.into(), amount);
    }
    insts.insert(at, step);
    graph.blocks[block].insts = insts;
}

/// The last access that can take the step along, if every later use of the old value is an access that can do with the new.
fn find_carrier(graph: &Graph, insts: &[Value], old: Value, amount: i64) -> Option<usize> {
    let reads_old = |&(_, &user): &(usize, &Value)| reads(graph, user, old);
    let users = || insts.iter().enumerate().filter(reads_old);
    // The step is the one use that is not listed.
    if users().count() + 1 != graph.nodes[old].uses as usize || !(-256..256).contains(&amount) {
        return None;
    }
    for (at, &user) in users().rev() {
        let place = Place::of(&graph[user]).filter(|place| place.address == old.into())?;
        let (Inst::Load { flags, .. } | Inst::Store { flags, .. }) = graph[user] else { return None };
        let (offset, is_paired) = (i64::from(place.offset), flags.contains(Access::PAIRED));
        if !is_paired && (offset == 0 || offset == amount) {
            return Some(at);
        } else if !(-256..256).contains(&(offset - amount))
            || is_paired && amount % i64::from(place.memory.bytes()) != 0
        {
            break;
        }
    }
    None
}

fn reads(graph: &Graph, user: Value, value: Value) -> bool {
    let mut found = false;
    graph.for_each_operand(user, |operand| found |= operand == value.into());
    found
}

/// Lets a later instruction read the new value in place of the old, where that costs nothing.
fn rebase(graph: &mut Graph, user: Value, step: Value, old: Operand, amount: i64) {
    let ty = graph.nodes[step].ty;
    match graph[user] {
        Inst::Load { address, offset, .. } | Inst::Store { address, offset, .. } if address == old => {
            if let near @ -256..256 = i64::from(offset).wrapping_sub(amount)
                && let Inst::Load { address, offset, .. } | Inst::Store { address, offset, .. } = &mut graph[user]
            {
                (*address, *offset) = (step.into(), near as i32);
            }
        }
        inst @ Inst::Branch { condition: Condition::Equal | Condition::NotEqual, likelihood, target, .. } => {
            if let Some(test) = Test::of(inst).filter(|test| test.left == old && test.ty == ty)
                && let Some(known) = graph.as_integer(ty, test.right)
            {
                let right = graph.integer(ty, known.wrapping_add(amount));
                graph[user] = Test { left: step.into(), right, ..test }.branch(likelihood, target);
            }
        }
        _ => {}
    }
}
