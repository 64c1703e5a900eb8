//! Immediate dominators, by Lengauer and Tarjan's method with path compression. Blocks go by their depth-first number.

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// At first the parent in the search tree; compression moves it up.
    ancestor: u32,
    semidominator: u32,
    /// Of the nodes from this one up to `ancestor`, excluded, the one with the least semidominator.
    least: u32,
    /// The list of nodes that this one semidominates, and the link within such a list.
    first_waiting: u32,
    next_waiting: u32,
}

struct Forest {
    nodes: Vec<Node>,
    path: Vec<u32>,
}

impl Forest {
    /// Of `node` and its ancestors above `current`, the one with the least semidominator. `node` is above it too.
    #[inline]
    fn least(&mut self, node: u32, current: u32) -> u32 {
        let mut top = node;
        while self.nodes[top as usize].ancestor > current {
            self.path.push(top);
            top = self.nodes[top as usize].ancestor;
        }
        while let Some(below) = self.path.pop() {
            let Node { ancestor, least, .. } = self.nodes[top as usize];
            if self.semidominator(least) < self.semidominator(self.nodes[below as usize].least) {
                self.nodes[below as usize].least = least;
            }
            self.nodes[below as usize].ancestor = ancestor;
            top = below;
        }
        self.nodes[node as usize].least
    }

    #[inline]
    fn semidominator(&self, node: u32) -> u32 {
        self.nodes[node as usize].semidominator
    }
}

/// `parents` gives the search tree. The root, numbered 0, is its own parent and its own dominator.
pub fn immediate_dominators<I: Iterator<Item = u32>>(parents: Vec<u32>, predecessors: impl Fn(u32) -> I) -> Vec<u32> {
    let node = |(number, &ancestor)| Node {
        ancestor,
        semidominator: number,
        least: number,
        first_waiting: NONE,
        next_waiting: NONE,
    };
    let mut forest = Forest { nodes: (0..).zip(&parents).map(node).collect(), path: Vec::new() };
    let mut dominators = parents;
    for current in (0..dominators.len() as u32).rev() {
        let mut waiting = forest.nodes[current as usize].first_waiting;
        while waiting != NONE {
            let least = forest.least(waiting, current);
            dominators[waiting as usize] = if forest.semidominator(least) < current { least } else { current };
            waiting = forest.nodes[waiting as usize].next_waiting;
        }
        let parent = dominators[current as usize];
        let mut semidominator = parent;
        for from in predecessors(current) {
            let least = if from > current { forest.least(from, current) } else { from };
            semidominator = semidominator.min(forest.semidominator(least));
        }
        forest.nodes[current as usize].semidominator = semidominator;
        // Otherwise the parent dominates, as it is noted to already.
        if semidominator != parent {
            let next = std::mem::replace(&mut forest.nodes[semidominator as usize].first_waiting, current);
            forest.nodes[current as usize].next_waiting = next;
        }
    }
    for (number, node) in forest.nodes.iter().enumerate() {
        if dominators[number] != node.semidominator {
            dominators[number] = dominators[dominators[number] as usize];
        }
    }
    dominators
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which nodes the root reaches without passing `removed`.
    fn reached_without(edges: &[(u32, u32)], count: u32, removed: u32) -> Vec<bool> {
        let mut reached = vec![false; count as usize];
        reached[0] = removed != 0;
        for &(from, to) in edges.iter().cycle().take(edges.len() * count as usize) {
            reached[to as usize] |= reached[from as usize] && to != removed;
        }
        reached
    }

    #[test]
    fn random_graphs_agree_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            // A depth-first search, which at each step finds a new node, meets an old one, or goes back.
            let (mut parents, mut stack, mut edges) = (vec![0], vec![0], Vec::new());
            for _ in 0..random.u32(1..50) {
                let (top, count) = (stack[stack.len() - 1], parents.len() as u32);
                match random.u32(0..4) {
                    0 | 1 => {
                        edges.push((top, count));
                        parents.push(top);
                        stack.push(count);
                    }
                    2 if count > 1 => edges.push((top, random.u32(1..count))),
                    _ => stack.truncate(stack.len().max(2) - 1),
                }
            }
            let count = parents.len() as u32;
            let into = |node| edges.iter().filter(move |edge| edge.1 == node).map(|edge| edge.0);
            let reached: Vec<_> = (0..count).map(|removed| reached_without(&edges, count, removed)).collect();
            let nearest = |node: u32| (0..node).rfind(|&above| !reached[above as usize][node as usize]).unwrap_or(0);
            assert_eq!(immediate_dominators(parents, into), (0..count).map(nearest).collect::<Vec<_>>(), "{edges:?}");
        }
    }
}
