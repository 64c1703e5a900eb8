//! The passes on loops, in their order.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::accumulate::sink_stores;
use super::alias::Aliases;
use super::divide::expand_divisions;
use super::graph::{Edge, EdgeId, Flow, Frequencies, Graph, Loop, Loops};
use super::hoist::Hoister;
use super::induction::{reduce_strength, vectorize};
use super::module::Module;
use super::pipeline::check_after;
use super::regroup::regroup;
use super::sweep::sweep_instructions;
use crate::Optimization;
use crate::ir::*;

/// A loop is put on vectors only if it is entered at least this often.
const LEAST_VECTORIZED_FREQUENCY: f32 = 0.05;

/// The loops, once each has a preheader.
pub struct Nest {
    pub flow: Flow,
    pub loops: Loops,
    pub frequencies: Frequencies,
}

impl Nest {
    fn new(graph: &mut Graph) -> Option<Nest> {
        let mut flow = Flow::new(graph);
        let mut loops = Some(Loops::new(graph, &flow)).filter(|loops| !loops.all.is_empty())?;
        if add_preheaders(graph, &flow, &loops) {
            flow = Flow::new(graph);
            loops = Loops::new(graph, &flow);
        }
        Some(Nest { frequencies: Frequencies::new(graph, &flow, &loops), flow, loops })
    }

    /// Inner loops first.
    fn ids(&self) -> impl Iterator<Item = Loop> {
        self.loops.all.keys().filter(|&id| !self.loops.all[id].blocks.is_empty())
    }
}

/// Leaves empty blocks behind.
pub fn improve_loops(graph: &mut Graph, module: &Module, may_grow: bool) -> Option<()> {
    let mut nest = Nest::new(graph)?;
    tidy("improve_stores", graph);
    let aliases = Aliases::new(graph, &nest.flow, module);
    nest.ids().for_each(|id| Hoister::new(graph, module, &nest, id).move_invariants(&aliases));
    let Nest { flow, loops, .. } = &nest;
    if nest.ids().filter_map(|id| sink_stores(graph, flow, loops, &aliases, id)).count() > 0 {
        tidy("sink_stores", graph);
        nest = Nest::new(graph)?;
    }
    // From here on, addresses no longer show their objects.
    if module.options.optimization == Optimization::Speed {
        let Nest { flow, loops, frequencies } = &nest;
        let is_hot = |&id: &Loop| frequencies.of(flow.dominator(loops.all[id].header)) >= LEAST_VECTORIZED_FREQUENCY;
        let fuses = module.options.contract_floats;
        let vectorized = nest
            .ids()
            .filter(|id| may_grow && is_hot(id))
            .filter(|&id| vectorize(graph, flow, loops, &aliases, id, fuses));
        // What a loop on vectors leaves over is too little to pay for setting up pointers.
        let remainders: FxHashSet<Label> = vectorized.map(|id| loops.all[id].header).collect();
        if !remainders.is_empty() {
            tidy("vectorize", graph);
            nest = Nest::new(graph)?;
        }
        let Nest { flow, loops, frequencies } = &nest;
        let ids = || nest.ids().filter(|&id| !remainders.contains(&loops.all[id].header));
        ids().for_each(|id| reduce_strength(graph, flow, loops, frequencies, id));
        ids().for_each(|id| regroup(graph, loops, frequencies, id, flow.dominator(loops.all[id].header)));
        flow.order.iter().filter(|&&it| loops.innermost(it).is_some()).for_each(|&it| expand_divisions(graph, it));
    }
    nest.ids().for_each(|id| Hoister::new(graph, module, &nest, id).share_constants());
    Some(())
}

fn tidy(pass: &str, graph: &mut Graph) {
    sweep_instructions(graph);
    check_after(pass, graph);
}

/// Gives each loop one way in, from a block that goes nowhere else. Returns whether it added a block.
fn add_preheaders(graph: &mut Graph, flow: &Flow, loops: &Loops) -> bool {
    let before = graph.blocks.len();
    for header in
        loops.all.values().map(|data| data.header).filter(|&header| graph.dispatch != Some(header)).collect::<Vec<_>>()
    {
        let entries: SmallVec<[EdgeId; 4]> =
            flow.incoming(header).iter().copied().filter(|edge| !flow.dominates(header, edge.from)).collect();
        match entries[..] {
            [only] if graph.jump_of(only.from).is_some() => {}
            [only] => _ = graph.split_edge(only),
            _ => {
                let (preheader, parameters) = (graph.add_block(), graph.blocks[header].parameters.clone());
                let mut pass_on = |&parameter: &Value| graph.add_parameter(preheader, graph.nodes[parameter].ty).into();
                let arguments = parameters.iter().map(&mut pass_on).collect();
                graph.point = graph.nodes[graph.blocks[entries[0].from].exit].point;
                graph.set_jump(preheader, Edge { target: header, arguments });
                entries.iter().for_each(|&edge| graph[edge].target = preheader);
            }
        }
    }
    graph.blocks.len() > before
}
