//! Turns a function's last call to itself into a jump to its start, even where the result is still to be added to or
//! multiplied by something: those operands gather in a parameter of the loop.

use smallvec::SmallVec;

use super::graph::{Arguments, Edge, EdgeId, Graph, is_pure, may_raise, reachable};
use super::module::Module;
use super::output::uses_frame;
use super::thread::copy_target;
use crate::debug::Storage;
use crate::ir::*;

/// In instructions.
const LARGEST_COPY: usize = 4;
const MOST_PENDING: usize = 4;

struct Site {
    block: Label,
    call: Value,
    /// The operations between the call and the return, which are all alike, each with its other operand.
    op: Option<BinaryOp>,
    pending: SmallVec<[(Value, Operand); MOST_PENDING]>,
}

impl Site {
    fn depends(&self, operand: Operand) -> bool {
        operand == self.call.into() || self.pending.iter().any(|pending| operand == pending.0.into())
    }
}

/// Returns whether anything changed, which may leave variables behind. The function must still have one `Return` at most.
pub fn remove_recursion(graph: &mut Graph, module: &Module) -> bool {
    let function = &graph.function;
    if !function.calls.values().any(|call| module.calls_itself(function, call)) || function.result.count > 1 {
        return false;
    }
    let blocks = reachable(graph);
    let mut sites: Vec<Site> = blocks.iter().filter_map(|&block| find_site(graph, module, block)).collect();
    let op = sites.iter().find_map(|site| site.op);
    sites.retain(|site| site.op.is_none() || site.op == op);
    if sites.is_empty() || uses_frame(graph, &blocks) {
        return false;
    }
    let ty = graph.function.result.element.widened();
    for local in &mut graph.function.debug.locals {
        if let Storage::Argument { is_assigned, .. } = &mut local.storage {
            *is_assigned = true;
        }
    }
    let header = split_entry(graph);
    let gathered = op.map(|op| {
        graph.blocks[Graph::ENTRY].edges[0].arguments.push(if op == BinaryOp::Mul {
            Operand::ONE
        } else {
            Operand::ZERO
        });
        (op, Operand::from(graph.add_parameter(header, ty)))
    });
    let moved = |block: Label| if block == Graph::ENTRY { header } else { block };
    for site in sites {
        let (block, Inst::Call(call)) = (moved(site.block), graph[site.call]) else { continue };
        let mut arguments =
            Arguments::from_slice(&graph.function.operands[graph.function.calls[call].arguments.range()]);
        graph.point = graph.nodes[site.call].point;
        graph.blocks[block].insts.retain(|&value| !site.depends(value.into()));
        arguments.extend(gathered.map(|(op, so_far)| {
            site.pending
                .iter()
                .fold(so_far, |left, &(_, right)| graph.append(block, Inst::Binary { op, ty, left, right }).into())
        }));
        graph.set_jump(block, Edge { target: header, arguments });
    }
    for block in blocks.into_iter().map(moved) {
        if let (Inst::Return(results), Some((op, left))) = (graph.exit(block), gathered) {
            let right = graph.function.operands[results.start as usize];
            graph.point = graph.nodes[graph.blocks[block].exit].point;
            graph.function.operands[results.start as usize] =
                graph.append(block, Inst::Binary { op, ty, left, right }).into();
        }
    }
    // The base case gets a test and a return of its own, and with them a path that needs no frame.
    if let Some(test) = copy_target(graph, EdgeId { from: Graph::ENTRY, index: 0 }, LARGEST_COPY) {
        for edge in (0..graph.blocks[test].edges.len() as u32).map(|index| EdgeId { from: test, index }) {
            if graph.blocks[graph[edge].target].edges.is_empty() {
                copy_target(graph, edge, LARGEST_COPY);
            }
        }
    }
    true
}

/// Moves all of the entry, with its parameters, to a block that edges may lead to.
fn split_entry(graph: &mut Graph) -> Label {
    let header = graph.add_block();
    let empty = graph.blocks[header].clone();
    let body = std::mem::replace(&mut graph.blocks[Graph::ENTRY], empty);
    body.parameters.iter().copied().chain(body.values()).for_each(|value| graph.nodes[value].block = header);
    let arguments =
        body.parameters.iter().map(|&it| graph.add_parameter(Graph::ENTRY, graph.nodes[it].ty).into()).collect();
    graph.point = graph.nodes[body.values().next().unwrap_or(body.exit)].point;
    graph.blocks[header] = body;
    graph.set_jump(Graph::ENTRY, Edge { target: header, arguments });
    header
}

/// What the function returns once it has reached the end of a block, if it then does nothing else.
fn returned_after(graph: &Graph, block: Label) -> Option<Option<Operand>> {
    let edge = graph.jump_of(block).filter(|edge| graph.blocks[edge.target].insts.is_empty());
    let Inst::Return(results) = graph.exit(edge.map_or(block, |edge| edge.target)) else { return None };
    let passed = |result: Operand| {
        let number = graph.blocks[edge?.target].parameters.iter().position(|&parameter| result == parameter.into())?;
        Some(edge?.arguments[number])
    };
    Some(graph.function.operands[results.range()].first().map(|&result| passed(result).unwrap_or(result)))
}

fn find_site(graph: &Graph, module: &Module, block: Label) -> Option<Site> {
    let (returned, insts) = (returned_after(graph, block)?, &graph.blocks[block].insts);
    let at = insts.iter().rposition(|&value| !is_pure(&graph[value]) || may_raise(&graph[value]))?;
    let (call, Inst::Call(site)) = (insts[at], graph[insts[at]]) else { return None };
    let ty = graph.function.result.element.widened();
    let mut found = Site { block, call, op: None, pending: SmallVec::new() };
    let mut result = Operand::from(call);
    for &value in &insts[at + 1..] {
        let mut reads = 0;
        graph.for_each_operand(value, |operand| reads += u32::from(found.depends(operand)));
        match graph[value] {
            _ if reads == 0 => {}
            Inst::Binary { op: op @ (BinaryOp::Add | BinaryOp::Mul), ty: own, left, right }
                if reads == 1
                    && own == ty
                    && ty.is_integer()
                    && *found.op.get_or_insert(op) == op
                    && found.pending.len() < MOST_PENDING =>
            {
                let (earlier, other) = if found.depends(left) { (left, right) } else { (right, left) };
                found.pending.push((value, other));
                (std::mem::replace(&mut result, value.into()) == earlier).then_some(())?;
            }
            _ => return None,
        }
    }
    let is_own = module.calls_itself(&graph.function, &graph.function.calls[site]);
    (is_own && returned.is_none_or(|returned| returned == result)).then_some(found)
}
