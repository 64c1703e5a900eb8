//! From the graph back to a flat function, in the shapes that the selector does best with.

mod carries;
mod coalesce;
mod export;
mod fuse;
mod layout;
mod pairs;
mod returns;
mod sink;
mod steps;

use super::graph::{Flow, Frequencies, Graph, Loops};
use super::module::Module;
use super::pipeline::check_after;
use super::sweep::sweep_instructions;
use crate::Optimization;
use crate::ir::Function;
pub use returns::uses_frame;

pub fn output(mut graph: Graph, module: &Module) -> Function {
    let graph = &mut graph;
    returns::copy_returns(graph);
    let flow = Flow::new(graph);
    let loops = Loops::new(graph, &flow);
    let mut frequencies = Frequencies::new(graph, &flow, &loops);
    if carries::join_carries(graph, &flow) {
        sweep_instructions(graph);
    }
    sink::sink(graph, &flow, &loops, &frequencies);
    fuse::fuse(graph, &flow, &frequencies);
    sweep_instructions(graph);
    pairs::pair_accesses(graph, &flow);
    steps::place_steps(graph, &flow);
    returns::mark_tail_calls(graph, &flow);
    check_after("scheduling", graph);
    let homes = coalesce::coalesce(graph, &flow, &frequencies);
    let is_for_speed = module.options.optimization == Optimization::Speed;
    let layout = layout::lay_out(graph, &flow, &mut frequencies, &homes, is_for_speed);
    graph.function.loops = layout::list_loops(graph, &flow, &loops);
    export::export(graph, homes, &layout, &frequencies)
}
