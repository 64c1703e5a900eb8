//! Leaves SSA form: gives each parameter a variable, and lets an argument share it wherever the two are never live
//! together, the most frequent edges first. An argument that does not share is copied on its edge.

use std::collections::BTreeMap;

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::ir::*;
use crate::opt::graph::{EdgeId, Flow, Frequencies, Graph};

/// Keeps the time linear: once liveness has visited each block this often, the remaining values share nothing.
const VISITS_PER_BLOCK: usize = 512;
/// A constant is set ahead of a branch if its edge is at least this likely, which spares the edge a block.
const LEAST_PROBABILITY: f32 = 0.55;
/// The same where the branch only skips a block.
const LEAST_PROBABILITY_OF_SKIP: f32 = 0.3;

/// The variable of each parameter, and of each value that shares one.
pub type Homes = SecondaryMap<Value, Option<Variable>>;

/// A wish that an argument and its parameter be one variable.
struct Wish {
    weight: f32,
    argument: Value,
    parameter: Value,
    /// Where the argument is a constant that was put ahead of a branch on trial: its edge and number.
    trial: Option<(EdgeId, usize)>,
}

/// Values that will be one variable.
#[derive(Clone, Default)]
struct Class {
    merged_into: Option<u32>,
    /// Disjoint ranges of positions, as start to end. `None` where they are unknown.
    ranges: Option<BTreeMap<u32, u32>>,
}

pub fn coalesce(graph: &mut Graph, flow: &Flow, frequencies: &Frequencies) -> Homes {
    let mut wishes = find_wishes(graph, flow, frequencies);
    let mut members = Vec::new();
    let mut class_of: Vec<Option<u32>> = vec![None; graph.nodes.len()];
    let parameters = flow.order.iter().flat_map(|&block| &graph.blocks[block].parameters).copied();
    for value in parameters.chain(wishes.iter().map(|wish| wish.argument)) {
        class_of[value.index()].get_or_insert_with(|| {
            members.push(value);
            members.len() as u32 - 1
        });
    }
    let mut classes = vec![Class::default(); members.len()];
    if !wishes.is_empty() {
        find_ranges(graph, flow, &members, &class_of, &mut classes);
    }
    wishes.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    for wish in &wishes {
        let [one, other] =
            [wish.argument, wish.parameter].map(|it| root(&mut classes, class_of[it.index()].unwrap_or(0)));
        if !merge(&mut classes, one, other)
            && let (Some((edge, number)), Inst::Copy { value, .. }) = (wish.trial, graph[wish.argument])
        {
            graph[edge].arguments[number] = value;
            graph[wish.argument] = Inst::Nop;
        }
    }
    let (mut homes, mut variables) = (Homes::with_capacity(graph.nodes.len()), vec![None; classes.len()]);
    for (class, &value) in (0..).zip(&members).filter(|&(_, &value)| graph[value] != Inst::Nop).collect::<Vec<_>>() {
        let variable = &mut variables[root(&mut classes, class)];
        homes[value] = Some(*variable.get_or_insert_with(|| graph.add_variable(graph.nodes[value].ty)));
    }
    for (wish, (edge, _)) in wishes.iter().filter_map(|wish| Some((wish, wish.trial?))) {
        share_constant(graph, &homes, edge, wish.argument);
    }
    homes
}

fn find_wishes(graph: &mut Graph, flow: &Flow, frequencies: &Frequencies) -> Vec<Wish> {
    let mut wishes = Vec::new();
    for &block in &flow.order {
        for number in 0..graph.blocks[block].parameters.len() {
            let parameter = graph.blocks[block].parameters[number];
            let ty = graph.nodes[parameter].ty;
            for &edge in flow.incoming(block) {
                let (value, weight) = (graph[edge].arguments[number], frequencies.of_edge(graph, edge));
                let is_branch = matches!(graph.exit(edge.from), Inst::Branch { .. });
                if let Some(argument) = value.as_value() {
                    // A copy on a branch's edge needs a block, and with it often a jump.
                    let weight = if is_branch { 1.5 * weight } else { weight };
                    wishes.extend((graph.nodes[argument].ty == ty).then_some(Wish {
                        weight,
                        argument,
                        parameter,
                        trial: None,
                    }));
                } else if is_branch
                    && matches!(value.kind(), OperandKind::Immediate(-0xffff..=0xffff))
                    && frequencies.probability(graph, edge) >= least_probability(graph, edge)
                {
                    graph.point = graph.nodes[graph.blocks[edge.from].exit].point;
                    let argument = add_before_test(graph, edge.from, Inst::Copy { ty, value });
                    graph[edge].arguments[number] = argument.into();
                    wishes.push(Wish { weight: 0.0, argument, parameter, trial: Some((edge, number)) });
                }
            }
        }
    }
    wishes
}

/// Goes before the logic that the block's branch can swallow, since nothing is folded past the setting of a variable.
fn add_before_test(graph: &mut Graph, block: Label, inst: Inst) -> Value {
    const LONGEST_TEST: usize = 6;
    let is_logic = |&&value: &&Value| {
        matches!(graph[value], Inst::Binary { op: BinaryOp::And | BinaryOp::Or, .. } | Inst::Compare { .. })
            && graph.is_single_use(value.into())
            && !graph.nodes[value].is_argument
    };
    let insts = &graph.blocks[block].insts;
    let at = insts.len() - insts.iter().rev().take(LONGEST_TEST).take_while(is_logic).count();
    let value = graph.add(block, inst);
    graph.blocks[block].insts.insert(at, value);
    value
}

fn least_probability(graph: &Graph, edge: EdgeId) -> f32 {
    let other = &graph[EdgeId { index: 1 - edge.index, ..edge }];
    let is_skip = graph.jump_of(other.target).is_some_and(|onward| onward.target == graph[edge].target);
    if is_skip { LEAST_PROBABILITY_OF_SKIP } else { LEAST_PROBABILITY }
}

/// A constant that is set ahead of a branch serves the other edge too, if that wants it in the same variable.
fn share_constant(graph: &mut Graph, homes: &Homes, edge: EdgeId, constant: Value) {
    const MOST_COMPARED: usize = 32;
    let other = EdgeId { index: 1 - edge.index, ..edge };
    let wanted = graph.blocks[graph[other].target]
        .parameters
        .iter()
        .take(MOST_COMPARED)
        .position(|&it| homes[it] == homes[constant]);
    if let (Some(number), Inst::Copy { value, .. }) = (wanted, graph[constant])
        && graph[other].arguments[number] == value
    {
        graph[other].arguments[number] = constant.into();
    }
}

/// Positions follow the flow's order. An instruction reads at its own position and writes at the next; a block's
/// parameters are written at its first, and its edges read at its last.
fn find_ranges(graph: &Graph, flow: &Flow, members: &[Value], class_of: &[Option<u32>], classes: &mut [Class]) {
    let mut extents = vec![0..0; graph.blocks.len()];
    let mut written_at = vec![0; members.len()];
    // The class, the block, and the end of the range that the read needs.
    let mut reads: Vec<(u32, Label, u32)> = Vec::new();
    let mut position = 0;
    for &label in &flow.order {
        let (block, start) = (&graph.blocks[label], position);
        let mut read = |operand: Operand, position: u32| {
            reads.extend(
                operand.as_value().and_then(|value| class_of[value.index()]).map(|it| (it, label, position + 1)),
            );
        };
        block.parameters.iter().filter_map(|it| class_of[it.index()]).for_each(|it| written_at[it as usize] = start);
        for value in block.values() {
            graph.for_each_operand(value, |operand| read(operand, position));
            position += 1;
            class_of[value.index()].into_iter().for_each(|class| written_at[class as usize] = position);
        }
        block.edges.iter().flat_map(|edge| &edge.arguments).for_each(|&argument| read(argument, position));
        position += 1;
        extents[label.index()] = start..position;
    }
    reads.sort_unstable_by_key(|read| read.0);

    let mut budget = VISITS_PER_BLOCK * flow.order.len() + reads.len();
    let mut live_in = vec![None; graph.blocks.len()];
    let (mut rest, mut pending, mut ranges) = (&reads[..], Vec::new(), Vec::new());
    for (class, &value) in (0..).zip(members) {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|read| read.0 == class));
        if budget == 0 {
            break;
        }
        let (home, written) = (graph.nodes[value].block, written_at[class as usize]);
        ranges.push(written..written + 1);
        pending.extend(own.iter().map(|&(_, block, end)| (block, end)));
        while let Some((block, end)) = pending.pop() {
            budget = budget.saturating_sub(1);
            if block == home {
                ranges[0].end = ranges[0].end.max(end);
                continue;
            }
            ranges.push(extents[block.index()].start..end);
            if live_in[block.index()].replace(class) != Some(class) {
                pending.extend(flow.incoming(block).iter().map(|edge| (edge.from, extents[edge.from.index()].end)));
            }
        }
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            kept.end = if touches { kept.end.max(next.end) } else { kept.end };
            touches
        });
        classes[class as usize].ranges.insert(BTreeMap::new()).extend(ranges.drain(..).map(|it| (it.start, it.end)));
    }
}

fn root(classes: &mut [Class], start: u32) -> usize {
    let mut class = start;
    while let Some(next) = classes[class as usize].merged_into {
        class = next;
    }
    if class != start {
        classes[start as usize].merged_into = Some(class);
    }
    class as usize
}

/// Returns whether the two are now one.
fn merge(classes: &mut [Class], one: usize, other: usize) -> bool {
    let Ok([first, second]) = classes.get_disjoint_mut([one, other]) else { return true };
    let (Some(own), Some(others)) = (&mut first.ranges, &mut second.ranges) else { return false };
    let (small, large) = if own.len() < others.len() { (&*own, &*others) } else { (&*others, &*own) };
    if small.iter().any(|(start, end)| large.range(..end).next_back().is_some_and(|(_, last)| last > start)) {
        return false;
    }
    let (small, large, small_class, survivor) = match own.len() < others.len() {
        true => (own, others, &mut first.merged_into, other),
        false => (others, own, &mut second.merged_into, one),
    };
    large.extend(std::mem::take(small));
    *small_class = Some(survivor as u32);
    true
}
