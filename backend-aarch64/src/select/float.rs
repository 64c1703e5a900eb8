//! Scalar floating-point operations, conversions, and the constants of the SIMD registers.

use mcc_middle::ir::{Access, BinaryOp, Conversion, Inst, Operand, Type, UnaryOp};

use super::memory::Mode;
use super::vector::shape_of;
use super::{Distances, Selector, width_of};
use crate::emit::Target;
use crate::encode::*;
use crate::registers::{Effect, VReg, bank_of, size_of_type};

pub(super) fn precision_of(ty: Type) -> Precision {
    match ty.bytes() {
        2 => Precision::Half,
        4 => Precision::Single,
        _ => Precision::Double,
    }
}

/// The registers that a bit-for-bit move between banks uses.
fn move_shape(ty: Type) -> (Width, Precision) {
    if ty.bytes() == 8 { (Width::X, Precision::Double) } else { (Width::W, Precision::Single) }
}

pub(super) fn move_from_general(ty: Type) -> Opcode {
    let (width, precision) = move_shape(ty);
    FMOV_FROM_GENERAL.encode(width, precision)
}

pub(super) fn move_to_general(ty: Type) -> Opcode {
    let (width, precision) = move_shape(ty);
    FMOV_TO_GENERAL.encode(width, precision)
}

/// A vector of one `double` has only scalar instructions.
pub(super) fn is_scalar(ty: Type) -> bool {
    ty.is_float() || ty == Type::F64x1
}

impl Selector<'_> {
    pub(super) fn simd_constant(&mut self, to: VReg, ty: Type, bits: u128) {
        let size = size_of_type(ty).max(Size::S);
        let (low, high) = (bits as u64, (bits >> 64) as u64);
        let immediate = match ty {
            Type::F32 | Type::F64 if bits != 0 => {
                FloatImm::new(precision_of(ty), low).map(|value| FMOV_IMM.encode(precision_of(ty), value))
            }
            _ if size < Size::Q || low == high => move_vector_imm(size == Size::Q, low),
            _ => None,
        };
        if let Some(op) = immediate {
            self.sink.define(op, [to]);
        } else if self.distances < Distances::Longest {
            self.sink.with(Effect::Writes, [to], |buffer, [to]| buffer.load_literal(to, size, bits));
        } else {
            let (mark, offset) = (self.sink.mark(), self.sink.buffer.add_to_pool(size, bits));
            let mode = Mode::InPage(self.page_of(Target::Pool, offset), Target::Pool, offset);
            self.access(Effect::Writes, TransferOp::load(Bank::Simd, size), to, mode, Access::empty());
            self.sink.release(mark);
        }
    }

    pub(super) fn simd_binary(&mut self, to: VReg, op: BinaryOp, ty: Type, left: Operand, right: Operand) {
        let scalar = match op {
            _ if !is_scalar(ty) => return self.vector_binary(to, op, ty, left, right),
            BinaryOp::Add | BinaryOp::Sub if self.contract(to, op, ty, left, right) => return,
            BinaryOp::Add => FADD,
            BinaryOp::Sub => FSUB,
            BinaryOp::Mul => FMUL,
            BinaryOp::FloatDiv => FDIV,
            BinaryOp::FloatMin => FMINNM,
            BinaryOp::FloatMax => FMAXNM,
            BinaryOp::CopySign => return self.copy_sign(to, ty, left, right),
            _ => return self.vector_binary(to, op, ty, left, right),
        };
        let operands = [to, self.register(ty, left), self.register(ty, right)];
        self.sink.define(scalar.encode(precision_of(ty)), operands);
    }

    /// Under `-ffp-contract`, fuses an addition with a product. Returns whether it did.
    fn contract(&mut self, to: VReg, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> bool {
        let factors = |operand| match self.folded(operand) {
            Some(&Inst::Binary { op: BinaryOp::Mul, left, right, .. }) if self.options.contract_floats => {
                Some((left, right))
            }
            _ => None,
        };
        let (fused, (first, second), addend) = match (factors(left), factors(right)) {
            (Some(factors), _) => (if op == BinaryOp::Sub { FNMSUB } else { FMADD }, factors, right),
            (_, Some(factors)) => (if op == BinaryOp::Sub { FMSUB } else { FMADD }, factors, left),
            _ => return false,
        };
        self.fused(to, fused, ty, [first, second, addend]);
        true
    }

    pub(super) fn fused(&mut self, to: VReg, op: FloatOp, ty: Type, operands: [Operand; 3]) {
        let [first, second, addend] = operands.map(|operand| self.register(ty, operand));
        self.sink.define(op.encode(precision_of(ty)), [to, first, second, addend]);
    }

    fn copy_sign(&mut self, to: VReg, ty: Type, magnitude: Operand, sign: Operand) {
        let (magnitude, sign) = (self.register(ty, magnitude), self.register(ty, sign));
        let mask = self.sink.temporary(Bank::Simd);
        self.sink.define(MOVI_2D, [mask]);
        self.sink.define(FNEG_V.encode(Arrangement { element: size_of_type(ty), full: true }), [mask, mask]);
        self.sink.update(BSL_V.encode(false), [mask, sign, magnitude]);
        self.sink.copy(ty, to, mask);
    }

    pub(super) fn simd_unary(&mut self, to: VReg, op: UnaryOp, ty: Type, value: Operand) {
        let (scalar, vector) = match op {
            _ if ty.lane().is_integer() || op == UnaryOp::Not => return self.vector_unary(to, op, ty, value),
            UnaryOp::Negate => (FNEG, FNEG_V),
            UnaryOp::Abs => (FABS, FABS_V),
            UnaryOp::Sqrt => (FSQRT, FSQRT_V),
            UnaryOp::Floor => (FRINTM, FRINTM_V),
            UnaryOp::Ceil => (FRINTP, FRINTP_V),
            UnaryOp::Truncate => (FRINTZ, FRINTZ_V),
            UnaryOp::Round => (FRINTA, FRINTA_V),
            UnaryOp::RoundEven => (FRINTN, FRINTN_V),
            UnaryOp::Rint => (FRINTX, FRINTX_V),
            UnaryOp::NearbyInt => (FRINTI, FRINTI_V),
            _ => unreachable!("{op:?} on floats"),
        };
        let op = if is_scalar(ty) { scalar.encode(precision_of(ty)) } else { vector.encode(shape_of(ty)) };
        let value = self.register(ty, value);
        self.sink.define(op, [to, value]);
    }

    pub(super) fn convert(&mut self, to: VReg, conversion: Conversion, from: Type, ty: Type, value: Operand) {
        let op = match conversion {
            Conversion::SignExtend | Conversion::ZeroExtend => {
                return self.extract(to, ty, conversion == Conversion::SignExtend, 0, from.bits(), value);
            }
            Conversion::SignedToFloat => SCVTF.encode(width_of(from), precision_of(ty)),
            Conversion::UnsignedToFloat => UCVTF.encode(width_of(from), precision_of(ty)),
            Conversion::FloatToSigned => FCVTZS.encode(width_of(ty), precision_of(from)),
            Conversion::FloatToUnsigned => FCVTZU.encode(width_of(ty), precision_of(from)),
            Conversion::FloatToFloat if from != ty => FCVT.encode(precision_of(ty), precision_of(from)),
            Conversion::FloatToFloat => return self.compute(ty, to, value),
            Conversion::Bitcast => match (bank_of(from), bank_of(ty)) {
                (Bank::General, Bank::Simd) => move_from_general(ty),
                (Bank::Simd, Bank::General) if from.bytes() == 2 => UMOV.encode(Size::H, 0),
                (Bank::Simd, Bank::General) => move_to_general(from),
                _ => return self.compute(ty, to, value),
            },
        };
        let value = self.register(from, value);
        self.sink.define(op, [to, value]);
    }
}
