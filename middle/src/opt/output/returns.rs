//! Gives paths a `Return` of their own, and marks the calls whose result is returned at once.

use crate::ir::*;
use crate::opt::graph::{Flow, Graph, reachable};

/// A jump to a block that only returns becomes that return, so that the result goes straight to its register.
pub fn copy_returns(graph: &mut Graph) {
    for label in reachable(graph) {
        let block = &graph.blocks[label];
        let [edge] = &block.edges[..] else { continue };
        let target = &graph.blocks[edge.target];
        if graph.jump_of(label).is_none() || !target.insts.is_empty() || !matches!(graph[target.exit], Inst::Return(_))
        {
            continue;
        }
        let (parameters, arguments) = (target.parameters.clone(), edge.arguments.clone());
        let exit = graph.duplicate(target.exit, label);
        graph.function.update_operands(exit, |operand| {
            if let Some(number) = parameters.iter().position(|&parameter| *operand == parameter.into()) {
                *operand = Some(arguments[number]).filter(|&it| it != Graph::UNDEFINED).unwrap_or(Operand::ZERO);
            }
        });
        graph.nodes[exit].point = graph.nodes[graph.blocks[label].exit].point;
        graph.blocks[label].exit = exit;
        graph.blocks[label].edges.clear();
    }
}

pub fn mark_tail_calls(graph: &mut Graph, flow: &Flow) {
    let sites: Vec<_> = flow.order.iter().filter_map(|&block| Some((block, tail_call(graph, block)?))).collect();
    if sites.is_empty() || uses_frame(graph, &flow.order) {
        return;
    }
    for (block, site) in sites {
        graph.function.calls[site].is_tail = true;
        graph.function.insts[graph.blocks[block].exit] = Inst::Unreachable;
    }
}

/// Whether a callee might have a way to the frame, or the frame must be checked after the last call.
pub fn uses_frame(graph: &Graph, blocks: &[Label]) -> bool {
    use Intrinsic::{Alloca, FrameAddress, ReturnAddress, StackSave, VaStart};
    let mut found = graph.function.flags.contains(FunctionFlags::STACK_PROTECTED);
    for &block in blocks {
        found |= graph.blocks[block].insts.iter().any(|&value| {
            matches!(
                graph[value],
                Inst::Intrinsic { op: Alloca | StackSave | FrameAddress | ReturnAddress | VaStart, .. }
            )
        });
        graph.for_each_use(block, |_, operand| found |= matches!(operand.kind(), OperandKind::Slot(_)));
    }
    found
}

fn tail_call(graph: &Graph, block: Label) -> Option<CallSite> {
    let Inst::Return(returned) = graph.exit(block) else { return None };
    let call = *graph.blocks[block].insts.iter().rfind(|&&value| !matches!(graph[value], Inst::Result { .. }))?;
    let Inst::Call(site) = graph[call] else { return None };
    let mut locations = Locations::default();
    let passings = &graph.function.passings[graph.function.calls[site].parameters.range()];
    if passings.iter().any(|&passing| matches!(locations.assign(passing), Location::Stack(_))) {
        return None;
    }
    let own = &graph.blocks[block].insts;
    let is_element = |(element, &operand): (u8, &Operand)| match graph.definition(operand) {
        Some(Inst::Result { index, .. }) => {
            index == element && own.iter().rev().take_while(|&&it| it != call).any(|&it| operand == it.into())
        }
        _ => element == 0 && operand == call.into(),
    };
    (0..).zip(&graph.function.operands[returned.range()]).all(is_element).then_some(site)
}
