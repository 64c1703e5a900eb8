//! Sends each intrinsic to its selector, and selects those that concern the stack.

use mcc_middle::ir::{Intrinsic, Operand, Type};

use super::Selector;
use super::float::is_scalar;
use crate::encode::*;
use crate::registers::{Effect, Register, VReg};

impl Selector<'_> {
    #[inline(never)]
    pub(super) fn intrinsic(&mut self, to: VReg, op: Intrinsic, ty: Type, operands: &[Operand]) {
        match (op, operands) {
            (Intrinsic::FusedMultiplyAdd, &[a, b, c]) if is_scalar(ty) => self.fused(to, FMADD, ty, [a, b, c]),
            (Intrinsic::FusedMultiplyAdd, &[a, b, c]) => self.vector_multiply_add(to, ty, [a, b, c]),
            (Intrinsic::Splat, &[scalar]) => self.splat(to, ty, scalar),
            (Intrinsic::ExtractLane(lane), &[vector]) => self.extract_lane(to, ty, lane.into(), vector),
            (Intrinsic::InsertLane(lane), &[vector, scalar]) => self.insert_lane(to, ty, lane.into(), vector, scalar),
            (Intrinsic::IsConstant, _) => self.sink.constant(to, Width::W, 0),
            (Intrinsic::Alloca, &[bytes]) => self.allocate(to, bytes),
            (Intrinsic::StackSave, _) => self.sink.add_offset(to, Register::STACK.into(), 0),
            (Intrinsic::StackRestore, &[saved]) => {
                let saved = self.register(Type::POINTER, saved);
                self.sink.add_offset(Register::STACK.into(), saved, 0);
            }
            (Intrinsic::FrameAddress, _) => self.sink.copy(Type::POINTER, to, Register::FRAME.into()),
            (Intrinsic::ReturnAddress, _) => {
                self.load_at(Type::POINTER, Register::LINK.into(), Register::FRAME.into(), 8);
                if self.options.sign_return_address {
                    self.sink.buffer.push(XPACLRI);
                }
                self.sink.copy(Type::POINTER, to, Register::LINK.into());
            }
            (Intrinsic::VaStart, &[list]) => self.start_variadic_list(list),
            (Intrinsic::Prefetch { write, locality }, &[address]) => {
                let address = self.register(Type::POINTER, address);
                self.sink.consume(PRFM.encode(Address::BASE).rt(prefetch_hint(write, locality)), [VReg::NONE, address]);
            }
            _ => self.atomic(to, op, ty, operands),
        }
    }

    /// The area for outgoing arguments moves down with the stack pointer, and the new memory lies above it.
    fn allocate(&mut self, to: VReg, bytes: Operand) {
        let bytes = self.register(Type::I64, bytes);
        let bottom = self.intermediate(SUB_EXT.encode(Width::X, Extend::NONE), Register::STACK.into(), bytes);
        let aligned = LogicalImm::new(Width::X, !15).expect("a run of ones is a mask");
        self.sink.define(AND_IMM.encode(Width::X, aligned), [bottom, bottom]);
        self.sink.with(Effect::Reads, [bottom], |buffer, [bottom]| self.frame.lower_stack_to(buffer, bottom));
        self.sink.add_offset(to, bottom, self.frame.outgoing);
    }
}
