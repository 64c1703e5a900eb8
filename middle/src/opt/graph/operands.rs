//! Reads, rewrites and copies the operands of instructions, and says which instructions may be moved.

use super::{Graph, resolve};
use crate::ir::*;

/// Whether the result depends on the operands alone, and computing it does nothing else.
#[inline]
pub fn is_pure(inst: &Inst) -> bool {
    use crate::ir::Intrinsic::{ExtractLane, FusedMultiplyAdd, InsertLane, IsConstant, Splat};
    use Inst::*;
    match inst {
        Copy { .. } | Unary { .. } | Binary { .. } | Compare { .. } | Overflows { .. } | Select { .. } => true,
        Convert { .. } | ExtractBits { .. } | InsertBits { .. } | ThreadLocal { .. } => true,
        Intrinsic { op, .. } => matches!(op, FusedMultiplyAdd | Splat | ExtractLane(_) | InsertLane(_) | IsConstant),
        _ => false,
    }
}

/// Whether a pure instruction may raise a floating-point exception, and so must run only where the program asks.
pub fn may_raise(inst: &Inst) -> bool {
    match *inst {
        Inst::Unary { op: UnaryOp::Negate | UnaryOp::Abs, .. } => false,
        Inst::Unary { ty, .. } | Inst::Binary { ty, .. } | Inst::Compare { ty, .. } => ty.lane().is_float(),
        Inst::Convert { conversion, .. } => {
            !matches!(conversion, Conversion::SignExtend | Conversion::ZeroExtend | Conversion::Bitcast)
        }
        Inst::Intrinsic { op, .. } => op == Intrinsic::FusedMultiplyAdd,
        _ => false,
    }
}

/// A comparison of scalars.
#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub condition: Condition,
    pub ty: Type,
    pub left: Operand,
    pub right: Operand,
}

impl Test {
    /// That of a branch or a scalar `Compare`.
    #[inline]
    pub fn of(inst: Inst) -> Option<Test> {
        match inst {
            Inst::Branch { condition, ty, left, right, .. } | Inst::Compare { condition, ty, left, right } => {
                (!ty.is_vector()).then_some(Test { condition, ty, left, right })
            }
            _ => None,
        }
    }

    pub fn negated_if(self, negate: bool) -> Test {
        Test { condition: if negate { self.condition.negated() } else { self.condition }, ..self }
    }

    pub fn swapped(self) -> Test {
        Test { condition: self.condition.swapped(), ty: self.ty, left: self.right, right: self.left }
    }

    pub fn compare(self) -> Inst {
        Inst::Compare { condition: self.condition, ty: self.ty, left: self.left, right: self.right }
    }

    pub fn branch(self, likelihood: Likelihood, target: Label) -> Inst {
        let Test { condition, ty, left, right } = self;
        Inst::Branch { condition, ty, likelihood, left, right, target }
    }
}

impl Graph {
    #[inline]
    pub fn for_each_operand(&self, value: Value, visit: impl FnMut(Operand)) {
        self.function.for_each_untyped_operand(&self[value], visit);
    }

    /// Visits each operand in a block's instructions and on its edges, with the instruction; for edges, the exit.
    #[inline]
    pub fn for_each_use(&self, block: Label, mut visit: impl FnMut(Value, Operand)) {
        let block = &self.blocks[block];
        for value in block.values() {
            self.for_each_operand(value, |operand| visit(value, operand));
        }
        for edge in &block.edges {
            edge.arguments.iter().for_each(|&argument| visit(block.exit, argument));
        }
    }

    #[inline]
    pub fn resolve_operands(&mut self, value: Value) {
        self.function.update_operands(value, |operand| *operand = resolve(&self.nodes, *operand));
    }

    pub fn resolve_arguments(&mut self, block: Label) {
        for edge in &mut self.blocks[block].edges {
            edge.arguments.iter_mut().for_each(|argument| *argument = resolve(&self.nodes, *argument));
        }
    }

    /// Rewrites operands by a function that may itself add to the graph.
    pub fn rewrite_operands(&mut self, value: Value, mut rewrite: impl FnMut(&mut Graph, Operand) -> Operand) {
        let mut operands = smallvec::SmallVec::<[Operand; 8]>::new();
        self.for_each_operand(value, |operand| operands.push(operand));
        operands.iter_mut().for_each(|operand| *operand = rewrite(self, *operand));
        let mut operands = operands.into_iter();
        self.function.update_operands(value, |operand| *operand = operands.next().unwrap_or(*operand));
    }

    /// A copy for `block`, with operands of its own, which the caller puts in its list. Not for calls or assembly.
    pub fn duplicate(&mut self, value: Value, block: Label) -> Value {
        let mut inst = self[value];
        if let Inst::Intrinsic { operands, .. } | Inst::Return(operands) = &mut inst {
            let start = self.function.operands.len() as u32;
            self.function.operands.extend_from_within(operands.range());
            operands.start = start;
        }
        self.point = self.nodes[value].point;
        let copy = self.add(block, inst);
        (self.nodes[copy].bits, self.nodes[copy].is_exact) = (self.nodes[value].bits, self.nodes[value].is_exact);
        copy
    }

    /// Whether [`Graph::duplicate`] may copy an instruction.
    pub fn is_duplicable(&self, value: Value) -> bool {
        is_pure(&self[value]) || matches!(self[value], Inst::Load { .. } | Inst::Store { .. })
    }

    /// Which edge a switch takes for a value.
    pub fn switch_edge(&self, table: SwitchTable, value: i64) -> usize {
        let Switch { cases, default } = self.function.switches[table];
        let cases = &self.function.cases[cases.range()];
        let found = cases.get(cases.partition_point(|case| case.high < value)).filter(|case| case.low <= value);
        found.map_or(default, |case| case.target).as_u32() as usize
    }
}
