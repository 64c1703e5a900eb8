//! The natural loops: those whose header dominates the rest. A cycle with several entries is no loop.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use super::{Flow, Graph};
use crate::ir::Label;

/// A loop with more levels than this inside it is ignored, which keeps the lists of blocks linear.
const TALLEST_NEST: u32 = 12;

/// Inner loops have lower numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loop(u32);
entity_impl!(Loop, "loop");

pub struct LoopData {
    pub header: Label,
    pub parent: Option<Loop>,
    /// In the flow's order, those of inner loops included. Empty if the loop is ignored.
    pub blocks: Vec<Label>,
    height: u32,
}

pub struct Loops {
    pub all: PrimaryMap<Loop, LoopData>,
    innermost: Vec<Option<Loop>>,
}

impl Loops {
    pub fn new(graph: &Graph, flow: &Flow) -> Loops {
        let mut loops = Loops { all: PrimaryMap::new(), innermost: vec![None; graph.blocks.len()] };
        // For each loop, one that is known to contain it, as in union-find.
        let mut outer: PrimaryMap<Loop, Loop> = PrimaryMap::new();
        let mut pending = Vec::new();
        for &header in flow.order.iter().rev() {
            let sources = |block| flow.incoming(block).iter().map(|edge| edge.from);
            pending.extend(sources(header).filter(|&from| flow.dominates(header, from)));
            if pending.is_empty() {
                continue;
            }
            let this = loops.all.push(LoopData { header, parent: None, blocks: Vec::new(), height: 0 });
            outer.push(this);
            loops.innermost[header.index()] = Some(this);
            while let Some(block) = pending.pop() {
                let Some(mut inner) = loops.innermost[block.index()] else {
                    loops.innermost[block.index()] = Some(this);
                    pending.extend(sources(block));
                    continue;
                };
                while outer[inner] != inner {
                    inner = std::mem::replace(&mut outer[inner], this);
                }
                if inner != this {
                    outer[inner] = this;
                    loops.all[inner].parent = Some(this);
                    loops.all[this].height = loops.all[this].height.max(loops.all[inner].height + 1);
                    pending.extend(sources(loops.all[inner].header));
                }
            }
        }
        loops.list_blocks(flow);
        loops
    }

    fn list_blocks(&mut self, flow: &Flow) {
        for id in self.all.keys() {
            self.all[id].parent = self.all[id].parent.filter(|&parent| self.all[parent].height <= TALLEST_NEST);
        }
        for &block in &flow.order {
            let innermost = &mut self.innermost[block.index()];
            *innermost = innermost.filter(|&id| self.all[id].height <= TALLEST_NEST);
            let mut next = *innermost;
            while let Some(id) = next {
                self.all[id].blocks.push(block);
                next = self.all[id].parent;
            }
        }
    }

    /// A newer block than the loops counts as outside them all.
    #[inline]
    pub fn innermost(&self, block: Label) -> Option<Loop> {
        *self.innermost.get(block.index())?
    }

    #[inline]
    pub fn headed_by(&self, block: Label) -> Option<Loop> {
        self.innermost(block).filter(|&id| self.all[id].header == block)
    }

    #[inline]
    pub fn contains(&self, id: Loop, block: Label) -> bool {
        let mut next = self.innermost(block);
        while let Some(inner) = next.filter(|&inner| inner < id) {
            next = self.all[inner].parent;
        }
        next == Some(id)
    }

    /// Whether the edge goes out of the innermost loop around its source.
    pub fn leaves(&self, from: Label, to: Label) -> bool {
        self.innermost(from).is_some_and(|id| !self.contains(id, to))
    }
}
