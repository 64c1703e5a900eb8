//! The main pass: one walk down the dominator tree that folds constants and branches, applies algebra, numbers values
//! and forwards loads.
//!
//! Each instruction is visited after its operands, so a rule sees them in their simplest form. A rule answers with an
//! existing operand, or builds what it wants with [`Simplifier::make`], which simplifies that in turn.

mod arithmetic;
mod carry;
mod compare;
mod convert;
mod logic;
mod memory;

use cranelift_entity::EntityRef;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::alias::{Aliases, Place, writes_memory};
use super::bits::Bits;
use super::graph::{EdgeId, Flow, Graph, Loops, Test, is_pure, may_raise};
use super::module::Module;
use crate::ir::*;
use compare::Facts;
use memory::Contents;

/// Bounds the recursion of rules that build instructions.
const DEEPEST_REWRITE: u32 = 12;

struct Simplifier<'a> {
    graph: &'a mut Graph,
    module: &'a Module<'a>,
    flow: &'a Flow,
    loops: Loops,
    aliases: Aliases<'a>,
    block: Label,
    /// The newest instruction of each form. It serves where it dominates.
    numbered: FxHashMap<Inst, (Value, u32)>,
    /// Changes wherever the floating-point environment may have. What depends on that serves only in its own era.
    era: u32,
    facts: Facts,
    contents: Contents,
    is_reached: Vec<bool>,
    depth: u32,
    /// Whether the sums that are being made regroup pointer arithmetic.
    is_indexing: bool,
    /// Whether the block is a join in which nothing has written memory yet, and the loads that were found so.
    is_at_join: bool,
    loads_at_joins: Vec<Value>,
}

/// Leaves dead code behind.
pub fn simplify(graph: &mut Graph, module: &Module) {
    let flow = Flow::new(graph);
    let size: usize = flow.order.iter().map(|&block| graph.blocks[block].insts.len()).sum();
    let mut simplifier = Simplifier {
        loops: Loops::new(graph, &flow),
        aliases: Aliases::new(graph, &flow, module),
        block: Graph::ENTRY,
        numbered: FxHashMap::with_capacity_and_hasher(size / 2, FxBuildHasher),
        facts: Facts::default(),
        contents: Contents::new(graph.blocks.len()),
        is_reached: vec![false; graph.blocks.len()],
        era: 0,
        depth: 0,
        is_indexing: false,
        is_at_join: false,
        loads_at_joins: Vec::new(),
        flow: &flow,
        graph,
        module,
    };
    flow.order.iter().for_each(|&block| simplifier.visit_block(block));
    for load in std::mem::take(&mut simplifier.loads_at_joins) {
        simplifier.carry(load);
    }
}

impl Simplifier<'_> {
    fn visit_block(&mut self, block: Label) {
        let incoming = self.live_edges(block);
        if block != Graph::ENTRY && incoming.iter().all(|edge| self.flow.dominates(block, edge.from)) {
            return;
        }
        (self.block, self.is_at_join) = (block, incoming.len() > 1);
        // A join may be reached through a call that the walk has yet to see.
        let function = &self.graph.function;
        self.era += u32::from(incoming.len() > 1 && !(function.calls.is_empty() && function.assembly.is_empty()));
        self.visit_parameters(&incoming);
        self.is_reached[block.index()] = true;
        self.learn_from(&incoming);
        self.merge_contents(&incoming);
        let insts = &mut self.graph.blocks[block].insts;
        for value in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
            self.visit(value);
        }
        self.is_indexing = false;
        self.visit_exit();
        self.contents.finish(block);
    }

    /// The edges into a block that are not yet known to be dead.
    fn live_edges(&self, block: Label) -> SmallVec<[EdgeId; 4]> {
        let mut live = SmallVec::<[EdgeId; 4]>::new();
        for &edge in self.flow.incoming(block) {
            if !self.is_reached[edge.from.index()] {
                live.extend((self.flow.rank(edge.from) >= self.flow.rank(block)).then_some(edge));
            } else if let Some(only) = self.graph.jump_of(edge.from) {
                // The jump may be what is left of a branch.
                let edge = EdgeId { index: 0, ..edge };
                live.extend((only.target == block && live.last() != Some(&edge)).then_some(edge));
            } else {
                live.push(edge);
            }
        }
        live
    }

    /// Replaces each parameter that always gets the same argument, or the same as an earlier parameter.
    fn visit_parameters(&mut self, incoming: &[EdgeId]) {
        const MOST_TWINS_COMPARED: usize = 8;
        let (graph, block) = (&mut *self.graph, self.block);
        for number in (0..graph.blocks[block].parameters.len()).filter(|_| block != Graph::ENTRY) {
            let parameter = graph.blocks[block].parameters[number];
            let ty = graph.nodes[parameter].ty;
            let argument = |edge: EdgeId, number: usize| graph.resolve(graph[edge].arguments[number]);
            let (mut only, mut differs, mut is_partly_undefined, mut bits) = (None, false, false, Bits::NOTHING);
            for argument in incoming.iter().map(|&edge| argument(edge, number)).filter(|&it| it != parameter.into()) {
                if argument == Graph::UNDEFINED {
                    (is_partly_undefined, bits) = (true, Bits::UNKNOWN);
                } else {
                    differs |= *only.get_or_insert(argument) != argument;
                    bits = bits.or(if ty.is_integer() { graph.bits(ty, argument) } else { Bits::UNKNOWN });
                }
            }
            // Where some path gives no argument, the others' need not be available.
            let is_available = |value: Value| {
                let home = graph.nodes[value].block;
                !is_partly_undefined || home != block && self.flow.dominates(home, block)
            };
            let only = only.unwrap_or(Operand::ZERO);
            let twin = || {
                let earlier = graph.blocks[block].parameters[..number].iter().enumerate().rev();
                earlier.take(MOST_TWINS_COMPARED).find_map(|(other, &twin)| {
                    let is_same = |&edge: &EdgeId| argument(edge, number) == argument(edge, other);
                    (graph.nodes[twin].ty == ty && incoming.iter().all(is_same)).then(|| graph.resolve(twin.into()))
                })
            };
            match (!differs && only.as_value().is_none_or(is_available)).then_some(only).or_else(twin) {
                Some(same) => graph.replace(parameter, same),
                None => graph.nodes[parameter].bits = bits,
            }
        }
    }

    fn visit(&mut self, value: Value) {
        self.graph.resolve_operands(value);
        self.graph.point = self.graph.nodes[value].point;
        let mut inst = self.graph[value];
        self.is_indexing = self.is_pointer_sum(Place::of(&inst).map_or(value.into(), |place| place.address));
        if let Some(simpler) = self.reduce(&mut inst) {
            // What was just built for this instruction has no other user.
            if let Some(new) = simpler.as_value().filter(|new| new.index() + 1 == self.graph.nodes.len()) {
                self.graph.nodes[new].uses = self.graph.nodes[new].uses.saturating_sub(1);
            }
            return self.graph.replace(value, simpler);
        }
        self.graph[value] = inst;
        self.keep(value);
    }

    /// Looks through an added constant, which may have moved outwards.
    fn is_pointer_sum(&self, operand: Operand) -> bool {
        let sum = self.as_binary_with(BinaryOp::Add, Type::POINTER, operand).map_or(operand, |(base, _)| base);
        sum.as_value().is_some_and(|sum| self.graph.nodes[sum].is_exact && self.graph.nodes[sum].ty == Type::POINTER)
    }

    /// The value of a new instruction, in its simplest form.
    fn make(&mut self, mut inst: Inst) -> Operand {
        self.depth += 1;
        let simpler = if self.depth < DEEPEST_REWRITE { self.reduce(&mut inst) } else { None };
        self.depth -= 1;
        simpler.unwrap_or_else(|| {
            let value = self.graph.add(self.block, inst);
            self.graph.nodes[value].is_exact =
                self.is_indexing && matches!(inst, Inst::Binary { ty: Type::POINTER, .. });
            self.keep(value);
            value.into()
        })
    }

    fn keep(&mut self, value: Value) {
        let inst = self.graph[value];
        self.graph.blocks[self.block].insts.push(value);
        self.graph.nodes[value].bits = self.graph.infer_bits(&inst);
        if is_pure(&inst) {
            if let Inst::Binary { ty: Type::POINTER, .. } = inst {
                self.aliases.scan(self.graph, value);
            }
            self.numbered.insert(inst, (value, self.era));
        } else if writes_memory(&inst) || matches!(inst, Inst::Load { .. }) {
            self.era += u32::from(matches!(inst, Inst::Call(_) | Inst::Assembly(_)));
            self.note_access(value, &inst);
        }
    }

    /// Brings an instruction into its canonical form, and returns what can stand for it, if anything can.
    fn reduce(&mut self, inst: &mut Inst) -> Option<Operand> {
        let simpler = match inst {
            Inst::Copy { value, .. } => Some(*value),
            Inst::Binary { op, ty, left, right } if ty.is_integer() => {
                self.order_operands(*op, *ty, left, right);
                self.integer_binary(*op, *ty, *left, *right)
            }
            Inst::Binary { op, ty, left, right } => self.float_binary(*op, *ty, *left, *right),
            Inst::Unary { op, ty, value } => self.unary(*op, *ty, *value),
            Inst::Compare { .. } => self.comparison(inst),
            Inst::Overflows { op, ty, left, right } => self.overflows(*op, *ty, *left, *right),
            Inst::Select { ty, condition, then, otherwise } => self.select(*ty, *condition, *then, *otherwise),
            Inst::Convert { conversion, from, to, value } => self.convert(*conversion, *from, *to, value),
            Inst::ExtractBits { ty, signed, low, width, value } => self.extract(*ty, *signed, *low, *width, *value),
            Inst::InsertBits { ty, low, width, into, value } => self.insert(*ty, *low, *width, into, value),
            Inst::Load { .. } => return self.load(inst),
            Inst::Store { .. } => return self.store(inst),
            Inst::Intrinsic { op: Intrinsic::Splat, ty, operands } => return self.splat(*ty, *operands),
            Inst::Intrinsic { op: Intrinsic::IsConstant, ty, operands } => {
                return self
                    .graph
                    .as_integer(*ty, self.graph.function.operands[operands.range()][0])
                    .map(|_| Operand::ONE);
            }
            Inst::ThreadLocal { .. } => None,
            _ => return None,
        };
        simpler.or_else(|| self.lookup(inst))
    }

    fn lookup(&self, inst: &Inst) -> Option<Operand> {
        let find = |inst: &Inst| {
            let &(found, _) = self.numbered.get(inst).filter(|entry| entry.1 == self.era || !may_raise(inst))?;
            self.flow.dominates(self.graph.nodes[found].block, self.block).then(|| found.into())
        };
        find(inst).or_else(|| match *inst {
            Inst::Binary { op, ty, left, right } if arithmetic::commutes(op) && right.as_value().is_some() => {
                find(&Inst::Binary { op, ty, left: right, right: left })
            }
            _ => None,
        })
    }

    fn visit_exit(&mut self) {
        let (block, exit) = (self.block, self.graph.blocks[self.block].exit);
        self.graph.resolve_operands(exit);
        self.graph.resolve_arguments(block);
        self.graph.point = self.graph.nodes[exit].point;
        match self.graph[exit] {
            Inst::Branch { condition, ty, likelihood, left, right, target } => {
                match self.test(Test { condition, ty, left, right }) {
                    Ok(holds) => self.graph.keep_edge(block, usize::from(!holds)),
                    Err(test) => self.graph[exit] = test.branch(likelihood, target),
                }
            }
            Inst::Switch { ty, value, table } if let Some(known) = self.graph.as_integer(ty, value) => {
                self.graph.keep_edge(block, self.graph.switch_edge(table, known));
            }
            _ => {}
        }
    }

    fn binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        self.make(Inst::Binary { op, ty, left, right })
    }

    fn binary_with(&mut self, op: BinaryOp, ty: Type, left: Operand, right: i64) -> Operand {
        let right = self.graph.integer(ty, right);
        self.binary(op, ty, left, right)
    }

    /// The operands of an instruction of just this operation and type.
    #[inline]
    fn as_binary(&self, wanted: BinaryOp, ty: Type, operand: Operand) -> Option<(Operand, Operand)> {
        match self.graph.definition(operand)? {
            Inst::Binary { op, ty: own, left, right } if op == wanted && own == ty => Some((left, right)),
            _ => None,
        }
    }

    /// The same, with a constant on the right.
    #[inline]
    fn as_binary_with(&self, op: BinaryOp, ty: Type, operand: Operand) -> Option<(Operand, i64)> {
        let (left, right) = self.as_binary(op, ty, operand)?;
        Some((left, self.graph.as_integer(ty, right)?))
    }
}
