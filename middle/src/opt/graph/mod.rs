//! A function as a graph of blocks in SSA form, which is what the passes work on.
//!
//! The instructions are the IR's own, in an arena whose order means nothing; each block lists its share. What differs
//! between the paths into a block is a *parameter* of the block, and each edge carries an argument for it.
//!
//! # Invariants
//! - A parameter's instruction is a `Label`. The entry's parameters are the function's, and no edge leads there.
//! - A branch's first edge is taken and its second falls through. A switch's labels number its edges.
//! - All indirect jumps go through one block, whose edges match the function's `label_symbols`.
//! - `Result`s directly follow their call.
//! - Variables exist only from a pass that makes them until [`promote`](super::promote).

mod check;
mod compact;
mod dominators;
mod flow;
mod frequency;
mod import;
mod loops;
mod operands;

use std::ops::{Index, IndexMut, Range};

use cranelift_entity::PrimaryMap;
use cranelift_entity::packed_option::ReservedValue;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use check::check;
pub use flow::{EdgeId, Flow, reachable};
pub use frequency::Frequencies;
pub use loops::{Loop, LoopData, Loops};
pub use operands::{Test, is_pure, may_raise};

use super::bits::Bits;
use crate::debug::Point;
use crate::ir::*;

pub type Arguments = SmallVec<[Operand; 4]>;

#[derive(Clone)]
pub struct Edge {
    pub target: Label,
    pub arguments: Arguments,
}

impl Edge {
    pub fn to(target: Label) -> Edge {
        Edge { target, arguments: Arguments::new() }
    }
}

#[derive(Clone)]
pub struct Block {
    pub parameters: SmallVec<[Value; 4]>,
    pub insts: Vec<Value>,
    /// The instruction that ends the block.
    pub exit: Value,
    pub edges: SmallVec<[Edge; 2]>,
    /// Calls a function that is declared `cold`.
    pub is_cold: bool,
}

impl Block {
    /// The instructions and then the exit.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.insts.iter().copied().chain([self.exit])
    }
}

/// What is known about one instruction.
#[derive(Clone, Copy)]
pub struct Node {
    /// What its users should read instead; at first, itself.
    pub replacement: Operand,
    pub block: Label,
    pub point: Point,
    /// As last counted by [`sweep`](super::sweep), and roughly kept since. It guides choices and proves nothing.
    pub uses: u32,
    /// Whether some edge carries it, by the same count.
    pub is_argument: bool,
    /// The program promises that this operation, where it stands, is [exact](Function::exact).
    pub is_exact: bool,
    pub ty: Type,
    pub bits: Bits,
}

pub struct Graph {
    pub function: Function,
    pub nodes: PrimaryMap<Value, Node>,
    pub blocks: PrimaryMap<Label, Block>,
    /// For each variable, the stretch of the arena outside which it holds nothing.
    pub lifetimes: PrimaryMap<Variable, Range<u32>>,
    /// The block that all indirect jumps go through.
    pub dispatch: Option<Label>,
    /// The source of new instructions.
    pub point: Point,
    /// How many more arguments the edges may get for the sake of variables.
    pub spare_arguments: usize,
    constants: FxHashMap<u128, Constant>,
}

impl Graph {
    pub const ENTRY: Label = Label::FIRST;
    /// The argument for a variable that nothing has set. Only edges carry it.
    pub const UNDEFINED: Operand = Operand::NONE;

    /// A block without an exit yet.
    pub fn add_block(&mut self) -> Label {
        let (parameters, edges) = (SmallVec::new(), SmallVec::new());
        self.blocks.push(Block { parameters, insts: Vec::new(), exit: Value::reserved_value(), edges, is_cold: false })
    }

    /// An instruction for `block`, which the caller puts in its list.
    #[inline]
    pub fn add(&mut self, block: Label, inst: Inst) -> Value {
        let ty = self.function.type_of(&inst).unwrap_or(Type::I64);
        let value = self.function.insts.push(inst);
        let (replacement, point) = (value.into(), self.point);
        self.nodes.push(Node {
            replacement,
            block,
            point,
            uses: 1,
            is_argument: false,
            is_exact: false,
            ty,
            bits: Bits::UNKNOWN,
        })
    }

    /// Adds an instruction just before the block's exit.
    #[inline]
    pub fn append(&mut self, block: Label, inst: Inst) -> Value {
        let value = self.add(block, inst);
        self.blocks[block].insts.push(value);
        value
    }

    pub fn add_parameter(&mut self, block: Label, ty: Type) -> Value {
        let value = self.add(block, Inst::Label(block));
        self.nodes[value].ty = ty;
        self.blocks[block].parameters.push(value);
        value
    }

    pub fn add_variable(&mut self, ty: Type) -> Variable {
        self.lifetimes.push(0..u32::MAX);
        self.function.variables.push(VariableData { ty, scope: Scope::FIRST })
    }

    pub fn set_exit(&mut self, block: Label, inst: Inst, edges: impl IntoIterator<Item = Edge>) {
        self.blocks[block].exit = self.add(block, inst);
        self.blocks[block].edges = edges.into_iter().collect();
    }

    pub fn set_jump(&mut self, block: Label, edge: Edge) {
        self.set_exit(block, Inst::Jump(edge.target), [edge]);
    }

    /// Replaces a block's exit by a jump along one of its edges.
    pub fn keep_edge(&mut self, block: Label, index: usize) {
        let edge = self.blocks[block].edges.swap_remove(index);
        self.point = self.nodes[self.blocks[block].exit].point;
        self.set_jump(block, edge);
    }

    /// Puts an empty block on an edge.
    pub fn split_edge(&mut self, id: EdgeId) -> Label {
        let middle = self.add_block();
        let edge = std::mem::replace(&mut self[id], Edge::to(middle));
        self.point = self.nodes[self.blocks[id.from].exit].point;
        self.set_jump(middle, edge);
        middle
    }

    #[inline]
    pub fn exit(&self, block: Label) -> Inst {
        self[self.blocks[block].exit]
    }

    /// The one edge of a block that ends in a plain jump.
    #[inline]
    pub fn jump_of(&self, block: Label) -> Option<&Edge> {
        matches!(self.exit(block), Inst::Jump(_)).then(|| &self.blocks[block].edges[0])
    }

    #[inline]
    pub fn definition(&self, operand: Operand) -> Option<Inst> {
        operand.as_value().map(|value| self[value])
    }

    #[inline]
    pub fn is_single_use(&self, operand: Operand) -> bool {
        operand.as_value().is_some_and(|value| self.nodes[value].uses <= 1)
    }

    /// Follows replacements.
    #[inline]
    pub fn resolve(&self, operand: Operand) -> Operand {
        resolve(&self.nodes, operand)
    }

    /// Tells the users of `value` to read `operand`, which they do when they are next resolved.
    pub fn replace(&mut self, value: Value, operand: Operand) {
        let Node { uses, is_argument, .. } = self.nodes[value];
        self.nodes[value].replacement = if operand == Self::UNDEFINED { Operand::ZERO } else { operand };
        if let Some(heir) = operand.as_value() {
            let mut was_read = matches!(self[value], Inst::Label(_));
            self.for_each_operand(value, |own| was_read |= own == operand);
            let heir = &mut self.nodes[heir];
            heir.uses = heir.uses.saturating_add(uses).saturating_sub(was_read.into());
            heir.is_argument |= is_argument;
        }
    }

    #[inline]
    pub fn as_integer(&self, ty: Type, operand: Operand) -> Option<i64> {
        self.function.integer(ty, operand)
    }

    /// An `i32` or `i64` constant; `value` is truncated to the type.
    #[inline]
    pub fn integer(&mut self, ty: Type, value: i64) -> Operand {
        let value = if ty == Type::I64 { value } else { i64::from(value as i32) };
        Operand::immediate(value).unwrap_or_else(|| self.intern(u128::from(value as u64)))
    }

    /// A constant of any type, from its bit pattern.
    pub fn constant(&mut self, ty: Type, bits: u128) -> Operand {
        match bits {
            _ if ty.is_integer() => self.integer(ty, bits as i64),
            0 => Operand::ZERO,
            _ => self.intern(bits),
        }
    }

    /// The bit pattern of a constant floating-point or vector operand.
    pub fn as_bits(&self, operand: Operand) -> Option<u128> {
        match operand.kind() {
            OperandKind::Immediate(0) => Some(0),
            OperandKind::Constant(constant) => Some(self.function.constants[constant]),
            _ => None,
        }
    }

    /// Equal constants are equal operands.
    fn intern(&mut self, bits: u128) -> Operand {
        (*self.constants.entry(bits).or_insert_with(|| self.function.constants.push(bits))).into()
    }
}

#[inline]
fn resolve(nodes: &PrimaryMap<Value, Node>, mut operand: Operand) -> Operand {
    while let Some(value) = operand.as_value()
        && nodes[value].replacement != operand
    {
        operand = nodes[value].replacement;
    }
    operand
}

impl Index<Value> for Graph {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        &self.function.insts[value]
    }
}

impl IndexMut<Value> for Graph {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.function.insts[value]
    }
}

impl Index<EdgeId> for Graph {
    type Output = Edge;

    #[inline]
    fn index(&self, id: EdgeId) -> &Edge {
        &self.blocks[id.from].edges[id.index as usize]
    }
}

impl IndexMut<EdgeId> for Graph {
    #[inline]
    fn index_mut(&mut self, id: EdgeId) -> &mut Edge {
        &mut self.blocks[id.from].edges[id.index as usize]
    }
}
