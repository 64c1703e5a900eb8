//! Computes a symbol's address once for a run of instructions that use it often, such as reads from a table.

use smallvec::SmallVec;

use super::graph::Graph;
use super::hoist::read_from_register;
use crate::ir::*;

/// A register takes two instructions to fill, and saves each user one or two.
const FEWEST_USERS: usize = 3;
/// A run ends at a call, or after this many instructions, which bounds the registers that it holds.
const LONGEST_RUN: usize = 64;

pub fn share_addresses(graph: &mut Graph) {
    for block in graph.blocks.keys() {
        if graph.blocks[block].insts.len() < FEWEST_USERS {
            continue;
        }
        let insts = std::mem::take(&mut graph.blocks[block].insts);
        let mut rest = &insts[..];
        while !rest.is_empty() {
            let is_call = |value: &Value| matches!(graph[*value], Inst::Call(_) | Inst::Assembly(_));
            let length = rest.iter().take(LONGEST_RUN).position(is_call).map_or(LONGEST_RUN, |call| call + 1);
            let (run, later) = rest.split_at(length.min(rest.len()));
            for (index, &value) in run.iter().enumerate() {
                if let Some(symbol) = symbol_used_by(&graph[value]) {
                    let uses_it = |user: &Value| symbol_used_by(&graph[*user]) == Some(symbol);
                    let users: SmallVec<[Value; 8]> = run[index..].iter().copied().filter(uses_it).collect();
                    if users.len() >= FEWEST_USERS {
                        graph.point = graph.nodes[value].point;
                        let shared = graph.append(block, Inst::Copy { ty: Type::POINTER, value: symbol });
                        for user in users {
                            read_from_register(graph, user, Type::POINTER, symbol, shared);
                        }
                    }
                }
                graph.blocks[block].insts.push(value);
            }
            rest = later;
        }
    }
}

fn symbol_used_by(inst: &Inst) -> Option<Operand> {
    let (Inst::Load { address, .. } | Inst::Store { address, .. }) = *inst else { return None };
    matches!(address.kind(), OperandKind::Symbol(_) | OperandKind::Import(_)).then_some(address)
}
