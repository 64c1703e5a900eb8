//! The arithmetic operators on evaluated operands.

use mcc_middle::Optimization;

use super::prelude::*;

#[inline]
pub(super) fn integer_op(op: BinaryOp, signed: bool) -> Op {
    match (op, signed) {
        (BinaryOp::Add, _) => Op::Add,
        (BinaryOp::Sub, _) => Op::Sub,
        (BinaryOp::Mul, _) => Op::Mul,
        (BinaryOp::Div, true) => Op::SignedDiv,
        (BinaryOp::Div, false) => Op::UnsignedDiv,
        (BinaryOp::Rem, true) => Op::SignedRem,
        (BinaryOp::Rem, false) => Op::UnsignedRem,
        (BinaryOp::ShiftLeft, _) => Op::ShiftLeft,
        (BinaryOp::ShiftRight, true) => Op::SignedShiftRight,
        (BinaryOp::ShiftRight, false) => Op::UnsignedShiftRight,
        (BinaryOp::And, _) => Op::And,
        (BinaryOp::Or, _) => Op::Or,
        (BinaryOp::Xor, _) => Op::Xor,
    }
}

pub(super) fn float_op(op: BinaryOp) -> Op {
    if op == BinaryOp::Div { Op::FloatDiv } else { integer_op(op, true) }
}

/// An operand of `+` or `-`, with a multiplication left undone so that the two can fuse.
#[derive(Clone, Copy)]
pub(super) enum Term {
    Plain(Operand),
    Product(Operand, Operand),
}

impl Body<'_> {
    /// As [`Body::arithmetic`], for an operator of the program's own, whose signed overflow is undefined.
    #[inline]
    pub(super) fn operator(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Value {
        let result = self.arithmetic(op, ty, left, right);
        if self.options.codegen.optimization == Optimization::Speed
            && !self.options.language.wrapping
            && let Repr::Integer(Integer { bits: 32, signed: true }) = self.repr(ty)
        {
            self.build.promise_exact(integer_op(op, true), left.operand(), right.operand(), result.operand());
        }
        result
    }

    /// Integers wrap. Both operands have type `ty`, but for a scalar shift's count.
    #[inline]
    pub(super) fn arithmetic(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Value {
        match self.repr(ty) {
            Repr::Integer(integer) => {
                let op = integer_op(op, integer.signed);
                let result = self.build.binary(op, integer.ty(), left.operand(), right.operand());
                self.wrap(integer, result).into()
            }
            Repr::Float(float) => self.build.binary(float_op(op), float, left.operand(), right.operand()).into(),
            Repr::Wide(integer) => self.wide_arithmetic(op, integer, left.wide(), right).into(),
            _ if self.types.class(ty) == Class::Vector => self.vector_arithmetic(op, ty, left, right),
            _ => self.complex_arithmetic(op, ty, (left, ty), (right, ty)),
        }
    }

    fn wide_arithmetic(&mut self, op: BinaryOp, integer: Integer, left: Wide, right: Value) -> Wide {
        let result = match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                self.build.wide_shift(integer_op(op, integer.signed), left, right.operand())
            }
            _ => self.build.wide_binary(integer_op(op, integer.signed), left, right.wide()),
        };
        self.wrap_wide(integer, result)
    }

    /// `-` or `~`.
    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type, value: Value) -> Value {
        let ir_op = if op == UnaryOp::Negate { ir::UnaryOp::Negate } else { ir::UnaryOp::Not };
        match self.repr(ty) {
            Repr::Integer(integer) => {
                let result = self.build.unary(ir_op, integer.ty(), value.operand());
                self.wrap(integer, result).into()
            }
            Repr::Float(float) => self.build.unary(ir_op, float, value.operand()).into(),
            Repr::Wide(integer) => {
                let result = self.build.wide_unary(ir_op, value.wide());
                self.wrap_wide(integer, result).into()
            }
            _ if self.types.class(ty) == Class::Vector => self.vector_unary(op, ir_op, ty, value),
            _ => self.complex_unary(op, ty, value),
        }
    }

    /// The type in which `op` may fuse with a multiplication (C17 6.5p8).
    #[inline]
    pub(super) fn contraction_type(&self, op: BinaryOp, ty: Type) -> Option<IrType> {
        if !self.options.codegen.contract_floats || !matches!(op, BinaryOp::Add | BinaryOp::Sub) {
            return None;
        }
        if let Repr::Float(float @ (IrType::F32 | IrType::F64)) = self.repr(ty) { Some(float) } else { None }
    }

    pub(super) fn term(&mut self, id: ExprId) -> Term {
        match self.tree[id].kind {
            ExprKind::Binary { op: BinaryOp::Mul, left, right } => Term::Product(self.scalar(left), self.scalar(right)),
            _ => Term::Plain(self.scalar(id)),
        }
    }

    /// `left + right` or `left - right`.
    pub(super) fn contract(&mut self, op: BinaryOp, ty: IrType, left: Term, right: Term) -> Operand {
        let signed = |this: &mut Self, operand| match op {
            BinaryOp::Sub => this.build.unary(ir::UnaryOp::Negate, ty, operand),
            _ => operand,
        };
        let operands = match (left, right) {
            (Term::Plain(left), Term::Plain(right)) => return self.build.binary(float_op(op), ty, left, right),
            (Term::Product(first, second), Term::Plain(addend)) => [first, second, signed(self, addend)],
            (Term::Plain(addend), Term::Product(first, second)) => [signed(self, first), second, addend],
            (Term::Product(..), Term::Product(first, second)) => {
                let product = self.build.binary(Op::Mul, ty, first, second);
                return self.contract(op, ty, left, Term::Plain(product));
            }
        };
        self.build.intrinsic(Intrinsic::FusedMultiplyAdd, ty, &operands)
    }

    pub(super) fn pointer_difference(&mut self, left: Operand, right: Operand, element: Type) -> Operand {
        let bytes = self.build.binary(Op::Sub, I64, left, right);
        let stride = self.stride(element);
        let Some(size @ 1..) = self.build.as_integer(I64, stride) else {
            return self.build.binary(Op::SignedDiv, I64, bytes, stride);
        };
        // The division is exact, so a shift and a multiplication by the inverse modulo 2^64 do it. Each of Newton's
        // steps doubles the three bits that are right at first.
        let odd = size >> size.trailing_zeros();
        let inverse = (0..5).fold(odd, |guess, _| guess.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(guess))));
        let shifted = self.build.binary_with(Op::SignedShiftRight, I64, bytes, size.trailing_zeros().into());
        self.build.binary_with(Op::Mul, I64, shifted, inverse)
    }
}
