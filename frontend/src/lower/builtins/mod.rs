//! Builtin functions. Their arguments are as [`Builtin`] describes them.

mod atomic;
mod bits;
mod classify;
mod frame;
mod is_constant;
mod library;
mod object_size;
mod overflow;
mod registers;
mod shuffle;

pub(super) use object_size::Extent;

use super::prelude::*;

impl Body<'_> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], call: ExprId) -> Value {
        let Expr { ty, position, .. } = self.tree[call];
        match builtin {
            Builtin::Library(function) => return self.library_call(function, arguments, ty),
            Builtin::VaStart => self.intrinsic_on(Intrinsic::VaStart, arguments[0]),
            Builtin::VaArgPack => {
                let message = "`__builtin_va_arg_pack()` can only be the last argument of a call";
                self.error("argument-pack", message, position, "used here");
            }
            Builtin::VaArgPackLength => {
                let length = self.argument_pack(position).len();
                return self.constant(ty, length as u128);
            }
            Builtin::Expect => {
                self.effect(arguments[1]);
                return self.value(arguments[0]);
            }
            Builtin::Unreachable => self.build.unreachable(),
            Builtin::Trap => self.build.trap(),
            Builtin::Prefetch { write, locality } => {
                self.intrinsic_on(Intrinsic::Prefetch { write, locality }, arguments[0])
            }
            Builtin::IsConstant => return self.is_constant(arguments[0]).into(),
            Builtin::ObjectSize { of_member, at_least } => {
                let size = self.extent(arguments[0]).and_then(|extent| extent.bytes(of_member));
                return self.build.integer(I64, size.unwrap_or(if at_least { 0 } else { -1 })).into();
            }
            Builtin::Alloca { align_log2 } => {
                let size = self.scalar(arguments[0]);
                return self.alloca(size, 1 << align_log2).into();
            }
            Builtin::StackSave => return self.build.intrinsic(Intrinsic::StackSave, I64, &[]).into(),
            Builtin::StackRestore => self.intrinsic_on(Intrinsic::StackRestore, arguments[0]),
            Builtin::FrameAddress => return self.frame_address(arguments[0]).into(),
            Builtin::ReturnAddress => return self.return_address(arguments[0]).into(),
            Builtin::SetJump => return self.set_jump(arguments[0], position).into(),
            Builtin::LongJump => self.long_jump(arguments[0], position),
            Builtin::SaveRegisters => self.save_registers(position),
            Builtin::ReadRegister(register) => return self.read_register(register, position).into(),
            Builtin::WriteRegister(register) => self.write_register(register, arguments[0], position),
            Builtin::Overflow(op) => return self.overflow(op, arguments, true).into(),
            Builtin::OverflowTest(op) => return self.overflow(op, arguments, false).into(),
            Builtin::Bits(op) => return self.bit_operation(op, arguments),
            Builtin::Classify(test) => return self.classify(test, arguments[0]).into(),
            Builtin::FloatClass => return self.float_class(arguments).into(),
            Builtin::Unordered | Builtin::LessOrGreater | Builtin::QuietCompare(_) => {
                return self.quiet_comparison(builtin, arguments).into();
            }
            Builtin::Shuffle => return self.shuffle(arguments, ty),
            Builtin::ShuffleConstant => return self.shuffle_constant(arguments, ty),
            Builtin::ConvertVector => return self.convert_lanes(arguments[0], ty),
            Builtin::Atomic(atomic) => return self.atomic_builtin(atomic, arguments),
        }
        self.zero(ty)
    }

    fn intrinsic_on(&mut self, intrinsic: Intrinsic, pointer: ExprId) {
        let pointer = self.scalar(pointer);
        self.build.intrinsic(intrinsic, I64, &[pointer]);
    }
}
