//! The passes in their order, for one function.

use super::addresses::share_addresses;
use super::bytes::join_byte_loads;
use super::flatten::flatten;
use super::graph::{Flow, Graph, check, reachable};
use super::module::{FunctionId, Module, is_optimizable};
use super::nest::improve_loops;
use super::output::output;
use super::promote::promote;
use super::recursion::remove_recursion;
use super::simplify::simplify;
use super::slots::split_slots;
use super::stores::improve_stores;
use super::sweep::sweep;
use super::thread::thread_jumps;
use super::unroll::unroll;
use crate::Optimization;
use crate::ir::{Function, Inst, Intrinsic, Operand, Type};
use crate::verify::verify;

/// Splitting one slot may reveal that another, to which it held a pointer, can be split too.
const SPLITTING_ROUNDS: usize = 2;
const THREADING_ROUNDS: usize = 2;
/// The most instructions in a block that is copied to thread a jump, for speed and for size.
const LARGEST_THREADED: [usize; 2] = [6, 1];
/// A function of more instructions outgrows the caches, both when it runs and here, so none of its code is copied.
const LARGEST_GROWING: usize = 1 << 17;

pub fn optimize(module: &Module, id: FunctionId) -> Function {
    if !is_optimizable(module.function(id)) {
        return module.function(id).clone();
    }
    let mut graph = Graph::import(module, id);
    improve(&mut graph, module);
    let function = output(graph, module);
    if cfg!(debug_assertions)
        && let Err(problem) = verify(&function)
    {
        panic!("invalid optimised IR: {problem}");
    }
    function
}

fn improve(graph: &mut Graph, module: &Module) {
    let clean_up = |pass: &str, graph: &mut Graph| {
        sweep(graph);
        check_after(pass, graph);
    };
    let settle = |pass: &str, graph: &mut Graph| {
        if !graph.function.variables.is_empty() {
            promote(graph);
        }
        clean_up(pass, graph);
        simplify(graph, module);
        clean_up("simplify", graph);
    };
    let may_grow = graph.nodes.len() <= LARGEST_GROWING;
    settle("import", graph);
    graph.compact();
    let split = |graph: &mut Graph| {
        for _ in 0..SPLITTING_ROUNDS {
            if graph.function.slots.is_empty() || !split_slots(graph, &Flow::new(graph)) {
                break;
            }
            settle("split_slots", graph);
        }
    };
    split(graph);
    if deny_constancy(graph) {
        settle("deny_constancy", graph);
    }
    if remove_recursion(graph, module) {
        settle("remove_recursion", graph);
    }
    let is_for_size = module.options.optimization == Optimization::Size;
    let largest = LARGEST_THREADED[usize::from(is_for_size)];
    for _ in 0..THREADING_ROUNDS {
        if !may_grow || !thread_jumps(graph, largest) {
            break;
        }
        settle("thread_jumps", graph);
    }
    if flatten(graph) {
        settle("flatten", graph);
    }
    if may_grow && !is_for_size && unroll(graph) {
        settle("unroll", graph);
        split(graph);
    }
    join_byte_loads(graph, &reachable(graph));
    improve_stores(graph, module);
    improve_loops(graph, module, may_grow);
    clean_up("improve_loops", graph);
    graph.compact();
    share_addresses(graph);
    check_after("share_addresses", graph);
}

/// What is not constant by now counts as not constant. Returns whether anything asked.
fn deny_constancy(graph: &mut Graph) -> bool {
    let asks = |inst: &&mut Inst| matches!(inst, Inst::Intrinsic { op: Intrinsic::IsConstant, .. });
    let deny = |inst: &mut Inst| *inst = Inst::Copy { ty: Type::I32, value: Operand::ZERO };
    graph.function.insts.values_mut().filter(asks).map(deny).count() > 0
}

pub fn check_after(pass: &str, graph: &Graph) {
    if cfg!(debug_assertions)
        && let Err(problem) = check(graph)
    {
        panic!("invalid graph after {pass}: {problem}");
    }
}
