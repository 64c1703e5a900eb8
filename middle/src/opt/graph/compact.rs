//! Renumbers a large graph without its dead blocks and instructions, so that each pass reads little memory, and in order.

use cranelift_entity::{EntityRef, PrimaryMap};

use super::{Block, Graph, Node, reachable};
use crate::ir::*;

/// A smaller graph stays in a cache as it is.
const LEAST_COMPACTED: usize = 1 << 12;

impl Graph {
    /// Only after a [`sweep`](crate::opt::sweep), and without variables.
    pub fn compact(&mut self) {
        if self.nodes.len() < LEAST_COMPACTED {
            return;
        }
        let order = reachable(self);
        let (mut labels, mut numbers) = (vec![None; self.blocks.len()], vec![0; self.nodes.len()]);
        let mut nodes: PrimaryMap<Value, Node> = PrimaryMap::with_capacity(self.nodes.len());
        let mut insts = PrimaryMap::with_capacity(self.nodes.len());
        let mut blocks: PrimaryMap<Label, Block> = PrimaryMap::with_capacity(self.blocks.len());
        for old in order {
            let (mut block, label) = (self.blocks[old].clone(), blocks.next_key());
            for value in block.parameters.iter_mut().chain(&mut block.insts).chain([&mut block.exit]) {
                let new: Value = insts.push(self[*value]);
                nodes.push(Node { replacement: new.into(), block: label, ..self.nodes[*value] });
                numbers[std::mem::replace(value, new).index()] = new.as_u32();
            }
            labels[old.index()] = Some(blocks.push(block));
        }
        (self.nodes, self.function.insts, self.blocks) = (nodes, insts, blocks);
        self.dispatch = self.dispatch.and_then(|old| labels[old.index()]);
        let renumber = |operand: &mut Operand| {
            *operand = operand.as_value().map_or(*operand, |old| Value::from_u32(numbers[old.index()]).into());
        };
        self.nodes.keys().for_each(|value| self.function.update_operands(value, renumber));
        for edge in self.blocks.values_mut().flat_map(|block| &mut block.edges) {
            edge.target = labels[edge.target.index()].expect("a reachable block leads to reachable ones");
            edge.arguments.iter_mut().for_each(renumber);
        }
    }
}
