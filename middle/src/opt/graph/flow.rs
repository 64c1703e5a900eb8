//! Which blocks are reached, from where, and which dominate which.

use cranelift_entity::EntityRef;

use super::Graph;
use super::dominators::immediate_dominators;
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
        let count = graph.blocks.len();
        // Until the blocks are numbered for good, `start` is the number of each in the search.
        let mut places = vec![Place { start: NONE, end: 0, dominator: Graph::ENTRY }; count];
        let (mut found, mut parents) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let reached = search(graph, |from, block| {
            places[block.index()].start = found.len() as u32;
            found.push(block);
            parents.push(places[from.index()].start);
        });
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
        let mut flow = Flow { order: found, places, first_incoming, incoming };
        let sources = |number: u32| flow.incoming(flow.order[number as usize]).iter().map(|edge| flow.rank(edge.from));
        let dominators = immediate_dominators(parents, sources);
        flow.number(&reached, &dominators);
        flow
    }

    /// `dominators` goes by the numbers of the search.
    fn number(&mut self, reached: &[Label], dominators: &[u32]) {
        let mut sizes = vec![1; reached.len()];
        for number in (1..reached.len()).rev() {
            sizes[dominators[number] as usize] += sizes[number];
            self.places[self.order[number].index()].dominator = self.order[dominators[number] as usize];
        }
        // Once a block is numbered, its size gives way to the next free number in its subtree.
        self.places[Graph::ENTRY.index()].end = std::mem::replace(&mut sizes[0], 1);
        for &block in &reached[1..] {
            let place = &mut self.places[block.index()];
            let (number, parent) = (place.start as usize, dominators[place.start as usize] as usize);
            place.start = sizes[parent];
            place.end = place.start + std::mem::replace(&mut sizes[number], place.start + 1);
            sizes[parent] = place.end;
            self.order[place.start as usize] = block;
        }
    }

    /// How many blocks the graph had, reachable or not.
    pub fn block_count(&self) -> usize {
        self.places.len()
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

    /// Whether the block is the first of some cycle, be that a loop or one with several entries.
    pub fn starts_cycle(&self, block: Label) -> bool {
        self.incoming(block).iter().any(|edge| self.rank(edge.from) >= self.rank(block))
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

    /// `None` if it lies more than `farthest` levels above `one`.
    pub fn common_dominator(&self, one: Label, other: Label, farthest: usize) -> Option<Label> {
        let dominators = std::iter::successors(Some(one), |&block| Some(self.dominator(block)));
        dominators.take(farthest).find(|&block| self.dominates(block, other))
    }
}

/// In reverse postorder. A branch's first edge is explored first, so that the block that it falls into comes next.
pub fn reachable(graph: &Graph) -> Vec<Label> {
    search(graph, |_, _| {})
}

/// As [`reachable`]. `find` gets each block as it is found, after the block that led to it.
fn search(graph: &Graph, mut find: impl FnMut(Label, Label)) -> Vec<Label> {
    find(Graph::ENTRY, Graph::ENTRY);
    let mut order = Vec::with_capacity(graph.blocks.len());
    let mut seen = vec![false; graph.blocks.len()];
    let mut stack = vec![(Graph::ENTRY, graph.blocks[Graph::ENTRY].edges.iter())];
    while let Some((block, edges)) = stack.last_mut() {
        match edges.find(|edge| !std::mem::replace(&mut seen[edge.target.index()], true)) {
            Some(edge) => {
                find(*block, edge.target);
                stack.push((edge.target, graph.blocks[edge.target].edges.iter()));
            }
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
