//! What each instruction reads and yields.

use super::*;

impl Intrinsic {
    /// The types of the operands and of what is yielded, given the instruction's `ty`.
    pub fn signature(self, ty: Type) -> (smallvec::SmallVec<[Type; 5]>, Option<Type>) {
        use Intrinsic::*;
        use Type::{I32, I64};
        let (value, lane) = (ty.widened(), ty.lane().widened());
        let (operands, result): (&[Type], _) = match self {
            FusedMultiplyAdd => (&[ty; 3], Some(ty)),
            Splat => (&[lane], Some(ty)),
            ExtractLane(_) => (&[ty], Some(lane)),
            InsertLane(_) => (&[ty, lane], Some(ty)),
            AddPair { .. } => (&[I64; 4], Some(I64)),
            IsConstant => (&[I32], Some(I32)),
            Alloca => (&[I64], Some(I64)),
            StackSave | FrameAddress | ReturnAddress => (&[], Some(I64)),
            StackRestore | VaStart | Prefetch { .. } => (&[I64], None),
            LoadAcquire | LoadExclusive(_) => (&[I64], Some(value)),
            StoreRelease => (&[I64, value], None),
            AtomicUpdate(..) => (&[I64, value], Some(value)),
            CompareExchange(_) => (&[I64, value, value], Some(value)),
            CompareExchangePair(_) => (&[I64; 5], Some(I64)),
            StoreExclusive(_) => (&[I64, value], Some(I32)),
            Fence(_) | ClearExclusive => (&[], None),
        };
        (operands.into(), result)
    }
}

impl BinaryOp {
    pub fn is_shift(self) -> bool {
        use BinaryOp::*;
        matches!(self, ShiftLeft | SignedShiftRight | UnsignedShiftRight | RotateRight)
    }
}

/// The type of each operand that carries these arguments or results.
pub fn element_types(passings: &[Passing]) -> impl Iterator<Item = Type> {
    passings.iter().flat_map(|passing| std::iter::repeat_n(passing.element.widened(), passing.count.into()))
}

impl Inst {
    /// Visits the operands that the instruction holds itself, and not those in its function's pools.
    #[inline]
    pub fn update_own_operands(&mut self, mut visit: impl FnMut(&mut Operand)) {
        use Inst::*;
        match self {
            Copy { value, .. } | Set { value, .. } | Unary { value, .. } | Convert { value, .. } => visit(value),
            ExtractBits { value, .. } | Switch { value, .. } | Load { address: value, .. } | JumpIndirect(value) => {
                visit(value);
            }
            Binary { left, right, .. }
            | Compare { left, right, .. }
            | Overflows { left, right, .. }
            | Branch { left, right, .. }
            | InsertBits { into: left, value: right, .. }
            | Store { address: left, value: right, .. } => {
                visit(left);
                visit(right);
            }
            Select { condition, then, otherwise, .. } => [condition, then, otherwise].into_iter().for_each(visit),
            Call(_) | Intrinsic { .. } | Return(_) | Assembly(_) => {}
            Result { .. } | ThreadLocal { .. } | Label(_) | Jump(_) | Trap | Unreachable | Location(_) | Nop => {}
        }
    }
}

impl Function {
    /// Visits what an instruction reads, more quickly than [`Function::for_each_operand`].
    #[inline]
    pub fn for_each_untyped_operand(&self, inst: &Inst, mut visit: impl FnMut(Operand)) {
        let list = match *inst {
            Inst::Call(site) => {
                visit(self.calls[site].callee);
                self.calls[site].arguments
            }
            Inst::Intrinsic { operands, .. } | Inst::Return(operands) => operands,
            Inst::Assembly(block) => {
                return self.assembly[block].operands.iter().filter_map(|operand| operand.input).for_each(visit);
            }
            mut own => return own.update_own_operands(|operand| visit(*operand)),
        };
        self.operands[list.range()].iter().copied().for_each(visit);
    }

    /// Visits the same operands in the same order, to change them.
    #[inline]
    pub fn update_operands(&mut self, at: Value, mut visit: impl FnMut(&mut Operand)) {
        let list = match self.insts[at] {
            Inst::Call(site) => {
                visit(&mut self.calls[site].callee);
                self.calls[site].arguments
            }
            Inst::Intrinsic { operands, .. } | Inst::Return(operands) => operands,
            Inst::Assembly(block) => {
                let inputs = self.assembly[block].operands.iter_mut().filter_map(|operand| operand.input.as_mut());
                return inputs.for_each(visit);
            }
            ref mut own => return own.update_own_operands(visit),
        };
        self.operands[list.range()].iter_mut().for_each(visit);
    }

    /// The type of the value that an instruction yields, if it yields one.
    #[inline]
    pub fn type_of(&self, inst: &Inst) -> Option<Type> {
        use Inst::*;
        match *inst {
            Copy { ty, .. } | Unary { ty, .. } | Binary { ty, .. } | Select { ty, .. } | Load { ty, .. } => Some(ty),
            ExtractBits { ty, .. } | InsertBits { ty, .. } | Convert { to: ty, .. } => Some(ty),
            Result { ty, .. } => Some(ty.widened()),
            Compare { ty, .. } if ty.is_vector() => Type::vector(Type::integer(ty.lane().bytes())?, ty.bytes()),
            Compare { .. } | Overflows { .. } => Some(Type::I32),
            Call(site) => element_types(&[self.calls[site].result]).next(),
            Intrinsic { op, ty, .. } => op.signature(ty).1,
            ThreadLocal { .. } => Some(Type::POINTER),
            Set { .. } | Store { .. } | Assembly(_) | Label(_) | Jump(_) | Branch { .. } | Switch { .. } => None,
            JumpIndirect(_) | Return(_) | Trap | Unreachable | Location(_) | Nop => None,
        }
    }

    /// Visits what an instruction reads, each operand with the type as which it is read.
    #[inline]
    pub fn for_each_operand(&self, inst: &Inst, mut visit: impl FnMut(Type, Operand)) {
        use Inst::*;
        let mut visit_all =
            |operands: &[(Type, Operand)]| operands.iter().for_each(|&(ty, operand)| visit(ty, operand));
        let mut visit_list = |types: &mut dyn Iterator<Item = Type>, list: List| {
            types.zip(&self.operands[list.range()]).for_each(|(ty, &operand)| visit_all(&[(ty, operand)]));
        };
        match *inst {
            Copy { ty, value } | Unary { ty, value, .. } | ExtractBits { ty, value, .. } | Switch { ty, value, .. } => {
                visit(ty, value);
            }
            Set { variable, value } => visit(self.variables[variable].ty, value),
            Binary { op, ty, left, right } if op.is_shift() && ty.is_integer() => {
                visit_all(&[(ty, left), (Type::I32, right)]);
            }
            Binary { ty, left, right, .. }
            | Compare { ty, left, right, .. }
            | Overflows { ty, left, right, .. }
            | Branch { ty, left, right, .. } => visit_all(&[(ty, left), (ty, right)]),
            Select { ty, condition, then, otherwise } => {
                visit_all(&[(Type::I32, condition), (ty, then), (ty, otherwise)]);
            }
            Convert { from, value, .. } => visit(from.widened(), value),
            InsertBits { ty, into, value, width, .. } => {
                visit_all(&[(ty, into), (if width <= 32 { Type::I32 } else { ty }, value)]);
            }
            Load { address, .. } | JumpIndirect(address) => visit(Type::POINTER, address),
            Store { memory, address, value, .. } => visit_all(&[(Type::POINTER, address), (memory.widened(), value)]),
            Call(site) => {
                let call = &self.calls[site];
                visit_list(&mut element_types(&self.passings[call.parameters.range()]), call.arguments);
                visit(Type::POINTER, call.callee);
            }
            Intrinsic { op, ty, operands } => visit_list(&mut op.signature(ty).0.into_iter(), operands),
            Return(elements) => visit_list(&mut element_types(&[self.result]), elements),
            Assembly(block) => {
                for operand in &self.assembly[block].operands {
                    let ty =
                        if operand.constraint == Constraint::Memory { Type::POINTER } else { operand.ty.widened() };
                    operand.input.into_iter().for_each(|input| visit(ty, input));
                }
            }
            Result { .. } | ThreadLocal { .. } | Label(_) | Jump(_) | Trap | Unreachable | Location(_) | Nop => {}
        }
    }
}
