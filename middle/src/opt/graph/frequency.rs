//! Guesses how often each block and edge runs: odds for each branch from its look (after Ball and Larus), spread
//! through the loops from the inside out (after Wu and Larus).

use cranelift_entity::EntityRef;

use super::{EdgeId, Flow, Graph, Loops};
use crate::ir::*;

const MOST_ITERATIONS: f32 = 16.0;
const MOST_RUNS: f32 = 1e6;

pub struct Frequencies {
    /// Runs for each call of the function.
    blocks: Vec<f32>,
    /// For a block that ends in a branch, the probability that it is taken.
    taken: Vec<f32>,
}

impl Frequencies {
    pub fn new(graph: &Graph, flow: &Flow, loops: &Loops) -> Frequencies {
        let count = graph.blocks.len();
        let mut is_cold = vec![false; count];
        let mut frequencies = Frequencies { blocks: vec![0.0; count], taken: vec![0.0; count] };
        for &label in flow.order.iter().rev() {
            let block = &graph.blocks[label];
            is_cold[label.index()] = block.is_cold
                || !matches!(graph.exit(label), Inst::Return(_))
                    && block.edges.iter().all(|edge| is_cold[edge.target.index()]);
        }
        for &label in &flow.order {
            if let Inst::Branch { .. } = graph.exit(label) {
                let odds = odds_of_branch(graph, flow, loops, &is_cold, label);
                frequencies.taken[label.index()] = odds / (1.0 + odds);
            }
        }
        let mut iterations = vec![1.0; count];
        for data in loops.all.values().filter(|data| !data.blocks.is_empty()) {
            frequencies.spread(graph, flow, &data.blocks, &iterations);
            let back = flow.incoming(data.header).iter().filter(|edge| flow.dominates(data.header, edge.from));
            let repeats: f32 = back.map(|&edge| frequencies.of_edge(graph, edge)).sum();
            iterations[data.header.index()] = 1.0 / (1.0 - repeats).max(1.0 / MOST_ITERATIONS);
        }
        frequencies.spread(graph, flow, &flow.order, &iterations);
        frequencies
    }

    /// Sends one run from the first block along the forward edges.
    fn spread(&mut self, graph: &Graph, flow: &Flow, blocks: &[Label], iterations: &[f32]) {
        self.blocks[blocks[0].index()] = 1.0;
        for &block in &blocks[1..] {
            let forward = flow.incoming(block).iter().filter(|edge| flow.rank(edge.from) < flow.rank(block));
            let entries: f32 = forward.map(|&edge| self.of_edge(graph, edge)).sum();
            self.blocks[block.index()] = (entries * iterations[block.index()]).min(MOST_RUNS);
        }
    }

    #[inline]
    pub fn of(&self, block: Label) -> f32 {
        self.blocks[block.index()]
    }

    #[inline]
    pub fn probability(&self, graph: &Graph, edge: EdgeId) -> f32 {
        match graph.exit(edge.from) {
            Inst::Branch { .. } if edge.index == 0 => self.taken[edge.from.index()],
            Inst::Branch { .. } => 1.0 - self.taken[edge.from.index()],
            _ => 1.0 / graph.blocks[edge.from].edges.len() as f32,
        }
    }

    #[inline]
    pub fn of_edge(&self, graph: &Graph, edge: EdgeId) -> f32 {
        self.of(edge.from) * self.probability(graph, edge)
    }

    /// Notes the newest block of the graph, which ends in no branch.
    pub fn add_block(&mut self) {
        self.blocks.push(0.0);
        self.taken.push(0.0);
    }

    pub fn add_runs(&mut self, block: Label, runs: f32) {
        self.blocks[block.index()] += runs;
    }
}

/// The odds that the branch is taken.
fn odds_of_branch(graph: &Graph, flow: &Flow, loops: &Loops, is_cold: &[bool], block: Label) -> f32 {
    let Inst::Branch { condition, ty, likelihood, right, .. } = graph.exit(block) else { return 1.0 };
    let edges = &graph.blocks[block].edges;
    // The odds for the first edge, if `holds` marks an edge that is `odds` times as likely as an unmarked one.
    let favour = |odds: f32, holds: &dyn Fn(&super::Edge) -> bool| match (holds(&edges[0]), holds(&edges[1])) {
        (true, false) => Some(odds),
        (false, true) => Some(1.0 / odds),
        _ => None,
    };
    let declared = match likelihood {
        Likelihood::Likely => Some(20.0),
        Likelihood::Unlikely => Some(0.05),
        Likelihood::Unknown => None,
    };
    let strong = favour(0.001, &|edge| is_cold[edge.target.index()])
        .or(declared)
        .or_else(|| favour(0.08, &|edge| loops.leaves(block, edge.target)));
    if let Some(odds) = strong {
        return odds;
    }
    let by_condition = match (condition, right == Operand::ZERO) {
        (Condition::Equal, true) if ty == Type::I32 => 1.0,
        (Condition::NotEqual, true) if ty == Type::I32 => 1.0,
        (Condition::Equal | Condition::Unordered, _) | (Condition::SignedLess | Condition::SignedLessEqual, true) => {
            0.5
        }
        (Condition::NotEqual | Condition::Ordered, _) => 2.0,
        (Condition::SignedGreater | Condition::SignedGreaterEqual, true) => 2.0,
        _ => 1.0,
    };
    let is_own = |edge: &super::Edge| flow.incoming(edge.target).len() == 1;
    let calls = |edge: &super::Edge| {
        is_own(edge) && graph.blocks[edge.target].insts.iter().any(|&value| matches!(graph[value], Inst::Call(_)))
    };
    let enters_loop = |edge: &super::Edge| {
        let next = graph.jump_of(edge.target).filter(|_| is_own(edge)).map_or(edge.target, |next| next.target);
        loops.headed_by(next).is_some_and(|id| !loops.contains(id, block))
    };
    // A negative constant on its way out is usually an error code.
    let fails = |edge: &super::Edge| {
        let onward = graph.jump_of(edge.target).filter(|_| is_own(edge)).unwrap_or(edge);
        onward.arguments.iter().any(|argument| matches!(argument.kind(), OperandKind::Immediate(..0)))
    };
    by_condition
        * favour(0.25, &fails).unwrap_or(1.0)
        * favour(0.5, &calls).unwrap_or(1.0)
        * favour(2.0, &enters_loop).unwrap_or(1.0)
}
