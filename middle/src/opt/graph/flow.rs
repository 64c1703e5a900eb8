//! Which blocks are reached, from where, and which dominate which (Cooper, Harvey and Kennedy's iteration).

use cranelift_entity::EntityRef;

use super::Graph;
use crate::ir::Label;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EdgeId {
    pub from: Label,
    pub index: u32,
}

#[derive(Clone, Copy)]
struct Place {
    /// The block's subtree of the dominator tree, as a range in `order`.
    start: u32,
    end: u32,
    dominator: Label,
}

/// Holds until edges are added or redirected. After edges are removed, what it says about dominance is still true.
pub struct Flow {
    /// The reachable blocks, in a preorder of the dominator tree in which only the edges that close cycles go back.
    pub order: Vec<Label>,
    places: Vec<Place>,
    /// Where each block's incoming edges start.
    first_incoming: Vec<u32>,
    incoming: Vec<EdgeId>,
}

impl Flow {
    pub fn new(graph: &Graph) -> Flow {
        let reached = reachable(graph);
        let count = graph.blocks.len();
        let mut first_incoming = vec![0u32; count + 1];
        for &block in &reached {
            graph.blocks[block].edges.iter().for_each(|edge| first_incoming[edge.target.index()] += 1);
        }
        for index in 1..=count {
            first_incoming[index] += first_incoming[index - 1];
        }
        let mut incoming = vec![EdgeId { from: Graph::ENTRY, index: 0 }; first_incoming[count] as usize];
        for &from in reached.iter().rev() {
            for (index, edge) in graph.blocks[from].edges.iter().enumerate().rev() {
                let next = &mut first_incoming[edge.target.index()];
                *next -= 1;
                incoming[*next as usize] = EdgeId { from, index: index as u32 };
            }
        }
        let places = vec![Place { start: NONE, end: 0, dominator: Graph::ENTRY }; count];
        let mut flow = Flow { order: reached.clone(), places, first_incoming, incoming };
        let parents = flow.immediate_dominators(&reached);
        flow.number(&reached, &parents);
        flow
    }

    /// By rank in `reached`.
    fn immediate_dominators(&mut self, reached: &[Label]) -> Vec<u32> {
        for (rank, block) in (0..).zip(reached) {
            self.places[block.index()].start = rank;
        }
        let mut parents = vec![NONE; reached.len()];
        parents[0] = 0;
        // Marking the paths already climbed keeps a block with many predecessors linear.
        let (mut climbed, mut stamp) = (vec![0u32; reached.len()], 0);
        loop {
            let (mut changed, mut has_cycle) = (false, false);
            for (rank, &block) in reached.iter().enumerate().skip(1) {
                stamp += 1;
                let mut common = NONE;
                for edge in self.incoming(block) {
                    let mut other = self.places[edge.from.index()].start;
                    if parents[other as usize] == NONE {
                        has_cycle = true;
                    } else if common == NONE {
                        common = other;
                    } else {
                        while other != common && climbed[other as usize] != stamp {
                            let lower = if other > common { &mut other } else { &mut common };
                            climbed[*lower as usize] = stamp;
                            *lower = parents[*lower as usize];
                        }
                    }
                }
                let before = std::mem::replace(&mut parents[rank], common);
                changed |= before != common && before != NONE;
            }
            if !changed && !has_cycle {
                return parents;
            }
        }
    }

    fn number(&mut self, reached: &[Label], parents: &[u32]) {
        let mut sizes = vec![1; reached.len()];
        for rank in (1..reached.len()).rev() {
            sizes[parents[rank] as usize] += sizes[rank];
        }
        // Once a block is numbered, its size gives way to the next free number in its subtree.
        self.places[Graph::ENTRY.index()].end = std::mem::replace(&mut sizes[0], 1);
        for (rank, &block) in reached.iter().enumerate().skip(1) {
            let parent = parents[rank] as usize;
            let start = sizes[parent];
            let end = start + std::mem::replace(&mut sizes[rank], start + 1);
            sizes[parent] = end;
            self.places[block.index()] = Place { start, end, dominator: reached[parent] };
            self.order[start as usize] = block;
        }
    }

    /// The edges from reachable blocks.
    #[inline]
    pub fn incoming(&self, block: Label) -> &[EdgeId] {
        &self.incoming[self.first_incoming[block.index()] as usize..self.first_incoming[block.index() + 1] as usize]
    }

    /// The index in `order`.
    #[inline]
    pub fn rank(&self, block: Label) -> u32 {
        self.places[block.index()].start
    }

    /// The entry is its own.
    #[inline]
    pub fn dominator(&self, block: Label) -> Label {
        self.places[block.index()].dominator
    }

    /// A block dominates itself.
    #[inline]
    pub fn dominates(&self, above: Label, below: Label) -> bool {
        let above = self.places[above.index()];
        (above.start..above.end).contains(&self.rank(below))
    }

    pub fn common_dominator(&self, mut one: Label, other: Label) -> Label {
        while !self.dominates(one, other) {
            one = self.dominator(one);
        }
        one
    }
}

/// In reverse postorder. A branch's first edge is explored first, so that the block that it falls into comes next.
pub fn reachable(graph: &Graph) -> Vec<Label> {
    let mut order = Vec::with_capacity(graph.blocks.len());
    let mut seen = vec![false; graph.blocks.len()];
    let mut stack = vec![(Graph::ENTRY, graph.blocks[Graph::ENTRY].edges.iter())];
    while let Some((block, edges)) = stack.last_mut() {
        match edges.find(|edge| !std::mem::replace(&mut seen[edge.target.index()], true)) {
            Some(edge) => stack.push((edge.target, graph.blocks[edge.target].edges.iter())),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
