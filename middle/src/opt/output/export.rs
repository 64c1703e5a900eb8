//! Writes the blocks out as one flat function.

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::coalesce::Homes;
use super::layout::{Placed, copies};
use crate::debug::Point;
use crate::ir::*;
use crate::opt::graph::{Edge, EdgeId, Frequencies, Graph};

struct Exporter<'a> {
    graph: &'a Graph,
    homes: &'a Homes,
    frequencies: &'a Frequencies,
    /// Has the graph's pools, which the graph no longer needs.
    function: Function,
    /// The newest copy of each instruction.
    exported: Vec<Operand>,
    /// That of the last `Location`.
    point: Option<Point>,
    /// The probability that the last `Branch` is taken.
    taken: f32,
}

pub fn export(graph: &mut Graph, mut homes: Homes, layout: &[Placed], frequencies: &Frequencies) -> Function {
    name_distant_values(graph, &mut homes, layout);
    let mut function = std::mem::take(&mut graph.function);
    graph.function.insts = std::mem::replace(&mut function.insts, PrimaryMap::with_capacity(graph.nodes.len() / 2));
    function.parameter_variables = graph.blocks[Graph::ENTRY].parameters.iter().filter_map(|&it| homes[it]).collect();
    function.frequencies = vec![Frequency::default(); graph.blocks.len() + 1];
    let exported = vec![Operand::ZERO; graph.nodes.len()];
    let mut exporter = Exporter { graph, homes: &homes, frequencies, point: None, taken: 0.0, function, exported };
    for (index, placed) in layout.iter().enumerate() {
        exporter.function.insts.push(Inst::Label(placed.block));
        // The back end may put code of its own before a block, and gives it the block's first location.
        exporter.point = None;
        exporter.block(placed.block, placed.repeats_target, layout.get(index + 1).map(|next| next.block));
        exporter.function.frequencies[placed.block.index()] =
            Frequency { runs: frequencies.of(placed.block), taken: exporter.taken };
    }
    exporter.finish()
}

/// Gives a variable to each value that some use cannot name directly: the use comes first in the layout, or the
/// value's block is repeated.
fn name_distant_values(graph: &mut Graph, homes: &mut Homes, layout: &[Placed]) {
    let mut ranks = vec![0; graph.blocks.len()];
    layout.iter().enumerate().for_each(|(rank, placed)| ranks[placed.block.index()] = rank);
    let repeated =
        |placed: &Placed| graph.jump_of(placed.block).filter(|_| placed.repeats_target).map(|edge| edge.target);
    layout.iter().filter_map(repeated).for_each(|block| ranks[block.index()] = usize::MAX);
    // What is distant from any copy of a block is distant from the first.
    let (mut distant, mut is_copied) = (Vec::new(), vec![false; graph.blocks.len()]);
    for (rank, placed) in layout.iter().enumerate() {
        let first_copy = repeated(placed).filter(|block| !std::mem::replace(&mut is_copied[block.index()], true));
        for block in [placed.block].into_iter().chain(first_copy) {
            graph.for_each_use(block, |_, operand| {
                let is_distant = |&value: &Value| {
                    graph.nodes[value].block != block && ranks[graph.nodes[value].block.index()] > rank
                };
                distant.extend(operand.as_value().filter(is_distant));
            });
        }
    }
    for value in distant {
        homes[value].get_or_insert_with(|| graph.add_variable(graph.nodes[value].ty));
    }
}

impl Exporter<'_> {
    fn finish(self) -> Function {
        let (graph, mut function) = (self.graph, self.function);
        let dispatch = graph.dispatch.filter(|_| function.insts.values().any(|it| matches!(it, Inst::JumpIndirect(_))));
        let nowhere = Label::new(graph.blocks.len());
        for (index, (label, _)) in function.label_symbols.iter_mut().enumerate() {
            *label = dispatch.map_or(nowhere, |dispatch| graph.blocks[dispatch].edges[index].target);
        }
        if dispatch.is_none() && !function.label_symbols.is_empty() {
            function.insts.extend([Inst::Label(nowhere), Inst::Trap]);
        }
        function.label_count = nowhere.as_u32() + 1;
        function.scopes[Scope::FIRST].insts = 0..function.insts.len() as u32;
        function
    }

    fn operand(&self, operand: Operand) -> Operand {
        read(self.homes, &self.exported, operand)
    }

    fn locate(&mut self, value: Value) {
        let point = self.graph.nodes[value].point;
        if !self.function.debug.blocks.is_empty() && self.point.replace(point) != Some(point) {
            self.function.insts.push(Inst::Location(point));
        }
    }

    /// Appends an instruction of the graph with its operands translated.
    fn push(&mut self, mut inst: Inst) -> Value {
        if let Inst::Intrinsic { operands, .. } | Inst::Return(operands) = &mut inst {
            let start = self.function.operands.len() as u32;
            self.function.operands.extend_from_within(operands.range());
            operands.start = start;
        }
        let new = self.function.insts.push(inst);
        self.function.update_operands(new, |operand| *operand = read(self.homes, &self.exported, *operand));
        new
    }

    fn set_home(&mut self, value: Value) {
        if let Some(variable) = self.homes[value] {
            self.function.insts.push(Inst::Set { variable, value: self.exported[value.index()] });
        }
    }

    fn block(&mut self, label: Label, repeats_target: bool, next: Option<Label>) {
        let graph = self.graph;
        let mut rest = &graph.blocks[label].insts[..];
        while let Some(&first) = rest.first() {
            let results = rest[1..].iter().take_while(|&&value| matches!(graph[value], Inst::Result { .. })).count();
            let group = &rest[..1 + results];
            self.locate(first);
            group.iter().for_each(|&value| self.exported[value.index()] = self.push(graph[value]).into());
            group.iter().for_each(|&value| self.set_home(value));
            rest = &rest[group.len()..];
        }
        self.locate(graph.blocks[label].exit);
        let edges = &graph.blocks[label].edges;
        match graph.exit(label) {
            Inst::Jump(_) => {
                self.copy_all(&edges[0]);
                if repeats_target { self.block(edges[0].target, false, next) } else { self.jump(edges[0].target, next) }
            }
            Inst::Branch { condition, ty, likelihood, left, right, .. } => {
                let is_rarely_taken = || self.frequencies.probability(graph, EdgeId { from: label, index: 0 }) < 0.5;
                let flips = Some(edges[0].target) == next || Some(edges[1].target) != next && is_rarely_taken();
                self.taken = self.frequencies.probability(graph, EdgeId { from: label, index: flips.into() });
                let (condition, likelihood) =
                    if flips { (condition.negated(), likelihood.negated()) } else { (condition, likelihood) };
                self.push(Inst::Branch {
                    condition,
                    ty,
                    likelihood,
                    left,
                    right,
                    target: edges[usize::from(flips)].target,
                });
                self.jump(edges[usize::from(!flips)].target, next);
            }
            exit => {
                if let Inst::Switch { table, .. } = exit {
                    let Switch { cases, default } = &mut self.function.switches[table];
                    let targets = self.function.cases[cases.range()].iter_mut().map(|case| &mut case.target);
                    targets.chain([default]).for_each(|target| *target = edges[target.index()].target);
                }
                self.push(exit);
            }
        }
    }

    fn jump(&mut self, target: Label, next: Option<Label>) {
        self.function.insts.extend((Some(target) != next).then_some(Inst::Jump(target)));
    }

    /// Does an edge's copies as if at once: each waits until no other needs what its variable holds.
    fn copy_all(&mut self, edge: &Edge) {
        let copies: SmallVec<[(Variable, Operand); 8]> =
            copies(self.graph, self.homes, edge).map(|(variable, source)| (variable, self.operand(source))).collect();
        // For each variable that is set: its copy, how many others read it, and where its old value is.
        let mut targets: FxHashMap<Operand, (usize, u32, Operand)> = FxHashMap::default();
        if copies.len() > 1 {
            targets.extend(copies.iter().enumerate().map(|(index, copy)| (copy.0.into(), (index, 0, copy.0.into()))));
            copies.iter().for_each(|copy| targets.get_mut(&copy.1).into_iter().for_each(|target| target.1 += 1));
        }
        let mut is_done: SmallVec<[bool; 8]> = smallvec::smallvec![false; copies.len()];
        for breaks_cycles in [false, true] {
            for (mut index, &(variable, _)) in copies.iter().enumerate() {
                match targets.get_mut(&variable.into()) {
                    Some(target) if target.1 > 0 && !breaks_cycles => continue,
                    Some(target) if !is_done[index] && target.1 > 0 => {
                        let ty = self.function.variables[variable].ty;
                        target.2 = self.function.insts.push(Inst::Copy { ty, value: variable.into() }).into();
                    }
                    _ => {}
                }
                while !std::mem::replace(&mut is_done[index], true) {
                    let (variable, mut value) = copies[index];
                    if let Some(source) = targets.get_mut(&value) {
                        (source.1, value) = (source.1 - 1, source.2);
                        index = if source.1 == 0 { source.0 } else { index };
                    }
                    self.function.insts.push(Inst::Set { variable, value });
                }
            }
        }
    }
}

fn read(homes: &Homes, exported: &[Operand], operand: Operand) -> Operand {
    operand.as_value().map_or(operand, |value| homes[value].map_or(exported[value.index()], Operand::from))
}
