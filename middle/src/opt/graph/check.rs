//! Checks the graph's invariants between passes, in debug builds.

use cranelift_entity::SecondaryMap;

use super::{Flow, Graph};
use crate::ir::*;
use crate::verify::{ensure, is_readable_as};

/// Describes the first broken invariant. The graph must have no variables, and no replacement may be pending.
pub fn check(graph: &Graph) -> Result<(), String> {
    let flow = Flow::new(graph);
    let mut is_defined: SecondaryMap<Value, bool> = SecondaryMap::new();
    for &label in &flow.order {
        let block = &graph.blocks[label];
        let mut uses = Vec::new();
        for value in block.parameters.iter().copied().chain(block.values()) {
            ensure!(graph.nodes[value].block == label, "{value} is in {label} and does not know it");
            graph.function.for_each_operand(&graph[value], |ty, operand| uses.push((ty, operand)));
            for edge in block.edges.iter().filter(|_| value == block.exit) {
                let parameters = &graph.blocks[edge.target].parameters;
                ensure!(edge.arguments.len() == parameters.len(), "{label} passes too few or many arguments");
                let types = parameters.iter().map(|&parameter| graph.nodes[parameter].ty);
                uses.extend(types.zip(edge.arguments.iter().copied()).filter(|pair| pair.1 != Graph::UNDEFINED));
            }
            for (ty, operand) in uses.drain(..) {
                ensure!(operand != Graph::UNDEFINED, "{value} reads what is undefined");
                ensure!(!matches!(operand.kind(), OperandKind::Variable(_)), "{value} reads a variable");
                let Some(used) = operand.as_value() else { continue };
                let node = &graph.nodes[used];
                let is_available = is_defined[used] && flow.dominates(node.block, label);
                ensure!(is_available, "{used}, {:?}, does not dominate {value}, {:?}", graph[used], graph[value]);
                ensure!(
                    is_readable_as(node.ty, ty),
                    "{value}, {:?}, reads the {} {used} as {ty}",
                    graph[value],
                    node.ty
                );
            }
            ensure!(!std::mem::replace(&mut is_defined[value], true), "{value} is listed twice");
        }
    }
    Ok(())
}
