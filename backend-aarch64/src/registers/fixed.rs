//! The registers of sequences that no spill may interrupt: atomic loops, TLS descriptor calls and inline assembly.
//!
//! Such a sequence works like a call that clobbers only these registers: its operands are moved in, and its results out.

use mcc_middle::ir::{
    AssemblyOperand, Constraint, Function, InlineAssembly, Inst, Intrinsic, Operand, OperandKind, Type,
};
use smallvec::SmallVec;

use super::{Register, RegisterSet};
use crate::Error;
use crate::assemble::{Substitute, register_named, satisfies};
use crate::emit::Target;
use crate::encode::Bank;

/// The general registers of atomic operations. A pair takes the named register and the next.
pub mod atomic {
    pub const OPERAND: u8 = 2;
    pub const NEW: u8 = 4;
    pub const OLD: u8 = 6;
    pub const ADDRESS: u8 = 8;
}

pub fn clobbered_by(function: &Function, inst: &Inst) -> RegisterSet {
    match *inst {
        Inst::Intrinsic { op: Intrinsic::CompareExchangePair(_), .. } => {
            RegisterSet::general(atomic::OPERAND, atomic::ADDRESS)
        }
        Inst::Intrinsic { op: Intrinsic::AtomicUpdate(..) | Intrinsic::CompareExchange(_), .. } => {
            let used = [atomic::ADDRESS, atomic::OLD, atomic::NEW, atomic::OPERAND];
            used.into_iter().fold(RegisterSet::EMPTY, |set, number| set | Register::general(number).into())
        }
        Inst::ThreadLocal { .. } => RegisterSet::general(0, 1) | Register::LINK.into(),
        // The selector reports the error.
        Inst::Assembly(block) => AssemblyPlan::new(function, &function.assembly[block])
            .map_or(RegisterSet::EMPTY, |plan| plan.clobbered | plan.operand_registers),
        _ => RegisterSet::EMPTY,
    }
}

/// Where the operands of an `asm` statement go.
pub struct AssemblyPlan {
    /// What the text sees, and the register to fill or read, if any.
    pub operands: SmallVec<[(Substitute, Option<Register>); 8]>,
    pub operand_registers: RegisterSet,
    pub clobbered: RegisterSet,
}

impl AssemblyPlan {
    /// The sink keeps its temporaries, and x28 may address the locals.
    const GENERAL: RegisterSet = RegisterSet::general(0, 12).union(RegisterSet::general(19, 27));
    const SIMD: RegisterSet = RegisterSet::simd(0, 29);

    pub fn new(function: &Function, assembly: &InlineAssembly) -> Result<Self, Error> {
        let mut plan =
            Self { operands: SmallVec::new(), operand_registers: RegisterSet::EMPTY, clobbered: RegisterSet::EMPTY };
        for name in assembly.clobbers.iter().filter(|name| !matches!(name.as_str(), "cc" | "memory")) {
            match named(name)? {
                Register::FRAME => return Err(Error::invalid("`asm` cannot clobber x29, the frame pointer")),
                Register::STACK => {}
                register => plan.clobbered |= register.into(),
            }
        }
        for operand in &assembly.operands {
            if let Constraint::Register(name) = &operand.constraint {
                plan.operand_registers |= named(name)?.into();
            }
        }
        for operand in &assembly.operands {
            let placed = plan.place(function, operand)?;
            plan.operands.push(placed);
        }
        Ok(plan)
    }

    fn place(
        &mut self,
        function: &Function,
        operand: &AssemblyOperand,
    ) -> Result<(Substitute, Option<Register>), Error> {
        let register = match operand.constraint {
            Constraint::General { zero: true }
                if !operand.output && operand.input.is_some_and(|input| input.kind() == OperandKind::Immediate(0)) =>
            {
                return Ok((Substitute::General(31), None));
            }
            Constraint::General { .. } => self.take(Self::GENERAL)?,
            Constraint::Simd { low } => self.take(if low { RegisterSet::simd(0, 15) } else { Self::SIMD })?,
            Constraint::Register(ref name) => match named(name)? {
                Register::STACK => return Ok((Substitute::StackPointer, None)),
                Register::FRAME => return Ok((Substitute::General(Register::FRAME.number()), None)),
                register => register,
            },
            Constraint::Memory => {
                let base = self.take(Self::GENERAL)?;
                return Ok((Substitute::Memory(base.number()), Some(base)));
            }
            Constraint::Constant { letter, addend, or_register } => {
                match constant(function, operand, addend).filter(|&constant| satisfies(letter, constant)) {
                    Some(constant) => return Ok((constant, None)),
                    None if or_register => self.take(Self::GENERAL)?,
                    None => {
                        let letter = char::from(letter);
                        return Err(Error::invalid(format!("the operand does not fit the constraint `{letter}`")));
                    }
                }
            }
            Constraint::Tied(output) => {
                let tied = self.operands.get(usize::from(output)).copied();
                return tied.ok_or_else(|| Error::invalid("an operand is tied to one that is not an output"));
            }
        };
        Ok((substitute_for(register), Some(register)))
    }

    /// Lets operands stay in their homes where that is safe. `output_home` and `input_home` give them by operand.
    pub fn use_homes(
        &mut self,
        assembly: &InlineAssembly,
        output_home: impl Fn(usize) -> RegisterSet,
        input_home: impl Fn(Operand) -> RegisterSet,
    ) {
        let fixed = self.clobbered | self.operand_registers;
        // The outputs that no input may share, since they are filled first or written early.
        let mut exclusive = RegisterSet::EMPTY;
        for (index, operand) in assembly.operands.iter().enumerate() {
            let allowed = match operand.constraint {
                Constraint::General { .. } => RegisterSet::of_bank(Bank::General),
                Constraint::Simd { low } => RegisterSet::simd(0, if low { 15 } else { 31 }),
                Constraint::Tied(output) => {
                    self.operands[index] = self.operands[usize::from(output)];
                    continue;
                }
                _ => continue,
            };
            let home = match operand.input {
                // On the way to a label, an output's home may still hold something else.
                _ if operand.output && !assembly.labels.is_empty() => continue,
                _ if operand.output => output_home(index) - self.operand_registers,
                Some(input) => input_home(input) - exclusive,
                None => continue,
            };
            let Some(register) = ((home & allowed) - fixed).lowest() else { continue };
            let is_tied = assembly.operands.iter().any(|other| other.constraint == Constraint::Tied(index as u8));
            if operand.output && (operand.early_clobber || operand.input.is_some() || is_tied) {
                exclusive |= register.into();
            }
            self.operand_registers |= register.into();
            self.operands[index] = (substitute_for(register), Some(register));
        }
        // An address is in use for longer than a value, so it shares with no output.
        let outputs = assembly.operands.iter().zip(&self.operands).filter(|(operand, _)| operand.output);
        let written = outputs.filter_map(|(_, placed)| placed.1).fold(fixed, |set, register| set | register.into());
        for (operand, placed) in assembly.operands.iter().zip(&mut self.operands) {
            if let (Constraint::Memory, Some(address)) = (&operand.constraint, operand.input)
                && let Some(base) = (input_home(address) - written).lowest()
            {
                *placed = (Substitute::Memory(base.number()), Some(base));
            }
        }
    }

    /// Every operand has a register of its own, so early clobbers need no care.
    fn take(&mut self, allowed: RegisterSet) -> Result<Register, Error> {
        let free = allowed - self.clobbered - self.operand_registers;
        let register = (free - RegisterSet::CALLEE_SAVED).highest().or(free.lowest());
        let register = register.ok_or_else(|| Error::unsupported("this `asm` needs more registers than are left"))?;
        self.operand_registers |= register.into();
        Ok(register)
    }
}

fn substitute_for(register: Register) -> Substitute {
    match register.bank() {
        Bank::General => Substitute::General(register.number()),
        Bank::Simd => Substitute::Simd(register.number()),
    }
}

fn named(name: &str) -> Result<Register, Error> {
    let (bank, number) = register_named(name).ok_or_else(|| Error::invalid(format!("unknown register `{name}`")))?;
    Ok(Register::new(bank, number))
}

fn constant(function: &Function, operand: &AssemblyOperand, addend: i64) -> Option<Substitute> {
    let input = operand.input?;
    Some(match (input.kind(), operand.ty) {
        (OperandKind::Symbol(symbol) | OperandKind::Import(symbol), _) => {
            Substitute::Address(Target::Symbol(symbol), addend)
        }
        (_, ty) if ty.is_integer() => Substitute::Integer(function.integer(ty, input)?.wrapping_add(addend)),
        (OperandKind::Immediate(0), _) => Substitute::Float(0.0),
        (OperandKind::Constant(bits), Type::F32) => {
            Substitute::Float(f32::from_bits(function.constants[bits] as u32).into())
        }
        (OperandKind::Constant(bits), Type::F64) => Substitute::Float(f64::from_bits(function.constants[bits] as u64)),
        _ => return None,
    })
}
