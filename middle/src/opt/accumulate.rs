//! Keeps in a register what a loop stores to one place in every iteration, and stores it once, on the way out.

use super::alias::{Aliases, Place, writes_memory};
use super::graph::{EdgeId, Flow, Graph, Loop, Loops};
use crate::ir::*;

/// Bounds the work on each loop.
const MOST_ACCESSES: usize = 32;

/// Answers if it added a block. The loop must have a preheader, and its invariants must have left it.
pub fn sink_stores(graph: &mut Graph, flow: &Flow, loops: &Loops, aliases: &Aliases, id: Loop) -> Option<()> {
    let (header, blocks) = (loops.all[id].header, &loops.all[id].blocks);
    let [entry, back] = *flow.incoming(header) else { return None };
    graph.jump_of(entry.from).filter(|_| !blocks[1..].iter().any(|&block| flow.starts_cycle(block)))?;
    let edges = |&from: &Label| (0..graph.blocks[from].edges.len() as u32).map(move |index| EdgeId { from, index });
    let mut exits = blocks.iter().flat_map(edges).filter(|&edge| !loops.contains(id, graph[edge].target));
    let exit = exits.next().filter(|_| exits.next().is_none())?;

    let mut accesses = Vec::new();
    for &value in blocks.iter().flat_map(|&block| &graph.blocks[block].insts) {
        match graph[value] {
            Inst::Load { flags, .. } | Inst::Store { flags, .. } if !flags.contains(Access::VOLATILE) => {
                accesses.push((value, Place::of(&graph[value])?));
            }
            inst if writes_memory(&inst) || Place::of(&inst).is_some() => return None,
            _ => {}
        }
    }
    if accesses.len() > MOST_ACCESSES {
        return None;
    }
    let mut way_out = None;
    for (index, &(store, place)) in accesses.iter().enumerate() {
        let (Inst::Store { memory, flags, address, offset, value }, block) = (graph[store], graph.nodes[store].block)
        else {
            continue;
        };
        let is_invariant = address.as_value().is_none_or(|it| !loops.contains(id, graph.nodes[it].block));
        let rivals = || accesses.iter().enumerate().filter(|it| it.0 != index && aliases.may_overlap(it.1.1, place));
        let is_earlier_load = |(at, &(other, own)): (usize, &(Value, Place))| {
            let is_whole = matches!(graph[other], Inst::Load { ty, .. } if ty == memory && own == place);
            is_whole && at < index && flow.dominates(graph.nodes[other].block, block)
        };
        let is_sure = flow.dominates(block, back.from) && flow.dominates(block, exit.from);
        if !(is_invariant && is_sure && rivals().all(is_earlier_load)) || aliases.may_be_reused(graph, place) {
            continue;
        }
        let loads: Vec<Value> = rivals().map(|it| it.1.0).collect();
        graph.point = graph.nodes[store].point;
        if !loads.is_empty() {
            let first = graph.append(entry.from, Inst::Load { ty: memory, memory, flags, address, offset });
            let held = graph.add_parameter(header, memory);
            graph[entry].arguments.push(first.into());
            graph[back].arguments.push(value);
            loads.into_iter().for_each(|load| graph.replace(load, held.into()));
        }
        let way_out = *way_out.get_or_insert_with(|| graph.split_edge(exit));
        graph.blocks[block].insts.retain(|&other| other != store);
        graph.blocks[way_out].insts.push(store);
        graph.nodes[store].block = way_out;
    }
    way_out.map(|_| ())
}
