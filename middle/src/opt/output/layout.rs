//! Orders the blocks so that the frequent edges fall through (after Pettis and Hansen), and rare blocks come last.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::coalesce::Homes;
use crate::ir::*;
use crate::opt::graph::{Edge, EdgeId, Flow, Frequencies, Graph, LoopData, Loops, is_pure};

/// A chain of blocks that each run less often than this goes to the end of the function.
const RARE: f32 = 0.01;
/// A branch can take either edge in one instruction, so it needs the next place less than a jump does.
const BRANCH_WEIGHT: f32 = 0.6;
/// The most instructions in a block that is repeated in place of a jump to it, and how often that jump must run.
const LARGEST_REPEATED: usize = 3;
const LEAST_REPEATED_FREQUENCY: f32 = 0.4;

pub struct Placed {
    pub block: Label,
    /// The block's jump gives way to another copy of its target.
    pub repeats_target: bool,
}

/// The copies that an edge needs: each variable, and what it is set to.
pub fn copies<'a>(graph: &'a Graph, homes: &'a Homes, edge: &'a Edge) -> impl Iterator<Item = (Variable, Operand)> {
    graph.blocks[edge.target].parameters.iter().zip(&edge.arguments).filter_map(|(&parameter, &argument)| {
        let is_there =
            argument == Graph::UNDEFINED || argument.as_value().is_some_and(|it| homes[it] == homes[parameter]);
        Some((homes[parameter].filter(|_| !is_there)?, argument))
    })
}

/// Afterwards only jumps have copies.
pub fn lay_out(
    graph: &mut Graph,
    flow: &Flow,
    frequencies: &mut Frequencies,
    homes: &Homes,
    is_for_speed: bool,
) -> Vec<Placed> {
    let mut order = Vec::with_capacity(flow.order.len());
    let mut links: Vec<(f32, Label, Label)> = Vec::new();
    // Edges with the same copies and target share a block.
    let mut copying_blocks: FxHashMap<(Label, SmallVec<[_; 2]>), Label> = FxHashMap::default();
    let first_new = graph.blocks.len();
    for &from in &flow.order {
        order.push(from);
        let exit = graph.exit(from);
        for index in 0..graph.blocks[from].edges.len() as u32 {
            let id = EdgeId { from, index };
            let (mut target, frequency) = (graph[id].target, frequencies.of_edge(graph, id));
            let mut closes_loop = flow.dominates(target, from);
            if graph.jump_of(from).is_none() && copies(graph, homes, &graph[id]).next().is_some() {
                let wanted = (target, copies(graph, homes, &graph[id]).collect());
                let middle = *copying_blocks.entry(wanted).or_insert_with(|| {
                    let middle = graph.split_edge(id);
                    frequencies.add_block();
                    order.push(middle);
                    middle
                });
                graph[id] = Edge::to(middle);
                frequencies.add_runs(middle, frequency);
                (target, closes_loop) = (middle, false);
            }
            match exit {
                Inst::Jump(_) if graph.dispatch != Some(target) => links.push((frequency, from, target)),
                // Of two equal edges, the one that fell through in the source still does.
                Inst::Branch { .. } if !closes_loop => {
                    links.push((frequency * (BRANCH_WEIGHT + 0.01 * index as f32), from, target));
                }
                _ => {}
            }
        }
    }
    for middle in graph.blocks.keys().skip(first_new) {
        links.push((frequencies.of(middle), middle, graph.blocks[middle].edges[0].target));
    }
    let next = chain(graph.blocks.len(), links);
    let mut is_follower = vec![false; graph.blocks.len()];
    next.iter().flatten().for_each(|block| is_follower[block.index()] = true);
    let members = |head: Label| std::iter::successors(Some(head), |block| next[block.index()]);
    order.retain(|&block| !is_follower[block.index()]);
    order.sort_by_cached_key(|&head| members(head).all(|block| frequencies.of(block) < RARE));
    let blocks: Vec<Label> = order.into_iter().flat_map(members).collect();

    let followers = blocks.iter().skip(1).copied().map(Some).chain([None]);
    let place = |(&block, follower): (&Label, Option<Label>)| {
        let target = graph.jump_of(block).map(|edge| edge.target).filter(|&target| Some(target) != follower);
        let repeats_target = target.is_some_and(|target| {
            let pays = is_for_speed && frequencies.of(block) >= LEAST_REPEATED_FREQUENCY;
            graph.dispatch == Some(target) && graph.blocks[target].insts.is_empty()
                || pays && is_repeatable(graph, target)
        });
        Placed { block, repeats_target }
    };
    blocks.iter().zip(followers).map(place).collect()
}

/// The blocks of each loop, outer loops first, with those that [`lay_out`] has put on its edges.
pub fn list_loops(graph: &Graph, flow: &Flow, loops: &Loops) -> Vec<Vec<Label>> {
    let first_new = flow.block_count();
    let list = |(id, data): (_, &LoopData)| {
        let targets = data.blocks.iter().flat_map(|&block| &graph.blocks[block].edges).map(|edge| edge.target);
        let stays = |it: &Label| it.index() >= first_new && loops.contains(id, graph.blocks[*it].edges[0].target);
        data.blocks.iter().copied().chain(targets.filter(stays)).collect()
    };
    loops.all.iter().rev().map(list).collect()
}

/// For each block, the one that it falls into.
fn chain(blocks: usize, mut links: Vec<(f32, Label, Label)>) -> Vec<Option<Label>> {
    links.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut next, mut has_previous) = (vec![None; blocks], vec![false; blocks]);
    // For the first and the last block of each chain, the other of the two.
    let mut other_end: Vec<usize> = (0..blocks).collect();
    for (_, from, to) in links {
        if next[from.index()].is_none() && !has_previous[to.index()] && other_end[from.index()] != to.index() {
            (next[from.index()], has_previous[to.index()]) = (Some(to), true);
            let (first, last) = (other_end[from.index()], other_end[to.index()]);
            (other_end[first], other_end[last]) = (last, first);
        }
    }
    next
}

fn is_repeatable(graph: &Graph, label: Label) -> bool {
    let insts = &graph.blocks[label].insts;
    let is_plain =
        |&value: &Value| is_pure(&graph[value]) || matches!(graph[value], Inst::Load { .. } | Inst::Store { .. });
    matches!(graph.exit(label), Inst::Branch { .. }) && insts.len() <= LARGEST_REPEATED && insts.iter().all(is_plain)
}
