//! Which instructions every path to another must pass (Cooper, Harvey and Kennedy's iteration).

use cranelift_entity::EntityRef;

use crate::ir::*;

pub struct Dominators {
    block_of: Vec<usize>,
    /// Each reachable block's subtree of the dominator tree, as a range of preorder numbers.
    subtrees: Vec<Option<std::ops::Range<usize>>>,
}

impl Dominators {
    /// Every label that is jumped to must be placed.
    pub fn new(function: &Function) -> Dominators {
        let (block_of, successors) = blocks(function);
        let order = reverse_postorder(&successors);
        let parents = immediate_dominators(&order, &successors);
        let mut sizes = vec![1; order.len()];
        for rank in (1..order.len()).rev() {
            sizes[parents[rank]] += sizes[rank];
        }
        let mut next_free = vec![1; order.len()];
        let mut subtrees = vec![None; successors.len()];
        subtrees[0] = Some(0..order.len());
        for rank in 1..order.len() {
            let start = next_free[parents[rank]];
            next_free[parents[rank]] += sizes[rank];
            next_free[rank] = start + 1;
            subtrees[order[rank]] = Some(start..start + sizes[rank]);
        }
        Dominators { block_of, subtrees }
    }

    /// For a `definition` that precedes `user`. Everything dominates what cannot be reached.
    pub fn dominates(&self, definition: Value, user: Value) -> bool {
        let subtree = |value: Value| self.subtrees[self.block_of[value.index()]].as_ref();
        subtree(user).is_none_or(|user| subtree(definition).is_some_and(|above| above.contains(&user.start)))
    }
}

/// Each instruction's block, and each block's successors. Block 0 is empty, so that nothing jumps to it.
fn blocks(function: &Function) -> (Vec<usize>, Vec<Vec<usize>>) {
    let mut label_blocks = vec![0; function.label_count as usize];
    let (mut block_of, mut block, mut after_jump) = (Vec::new(), 0, true);
    for inst in function.insts.values() {
        block += usize::from(after_jump || matches!(inst, Inst::Label(_)));
        block_of.push(block);
        if let Inst::Label(label) = inst {
            label_blocks[label.index()] = block;
        }
        after_jump = inst.ends_path();
        function.for_each_target(inst, |_| after_jump = true);
    }
    // All indirect jumps go through one extra block, which keeps the number of edges linear.
    let dispatch = block + 1;
    let mut successors = vec![Vec::new(); dispatch + 1];
    successors[0].push(1);
    successors[dispatch].extend(function.label_symbols.iter().map(|(label, _)| label_blocks[label.index()]));
    for (index, inst) in function.insts.values().enumerate() {
        let edges = &mut successors[block_of[index]];
        function.for_each_target(inst, |label| edges.push(label_blocks[label.index()]));
        if let Inst::JumpIndirect(_) = inst {
            edges.push(dispatch);
        } else if !inst.ends_path() && block_of[index + 1] != block_of[index] {
            edges.push(block_of[index + 1]);
        }
    }
    (block_of, successors)
}

fn reverse_postorder(successors: &[Vec<usize>]) -> Vec<usize> {
    let mut seen = vec![false; successors.len()];
    let (mut order, mut stack) = (Vec::new(), vec![(0, successors[0].iter())]);
    while let Some((block, remaining)) = stack.last_mut() {
        if let Some(&next) = remaining.find(|&&next| !seen[next]) {
            seen[next] = true;
            stack.push((next, successors[next].iter()));
        } else {
            order.push(*block);
            stack.pop();
        }
    }
    order.reverse();
    order
}

/// Indexed by, and holding, ranks in `order`.
fn immediate_dominators(order: &[usize], successors: &[Vec<usize>]) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut rank_of = vec![UNKNOWN; successors.len()];
    order.iter().enumerate().for_each(|(rank, &block)| rank_of[block] = rank);
    let mut parents = vec![UNKNOWN; order.len()];
    parents[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (from, &block) in order.iter().enumerate() {
            for to in successors[block].iter().map(|&next| rank_of[next]) {
                let (mut common, mut other) = (from, parents[to]);
                while other != UNKNOWN && common != other {
                    if common > other { common = parents[common] } else { other = parents[other] }
                }
                changed |= std::mem::replace(&mut parents[to], common) != common;
            }
        }
    }
    parents
}
