//! Inline assembly: fills the operands' registers, lets the assembler add the text, and collects the outputs.

use mcc_middle::ir::{Constraint, InlineAssembly, Operand, Type, Value};
use smallvec::SmallVec;

use super::Selector;
use super::call::{Move, Moves};
use super::float::{move_from_general, move_to_general};
use crate::Error;
use crate::analysis::{Root, results_after};
use crate::assemble::{Assembler, Substitute};
use crate::buffer::{CodeLabel, Excerpt};
use crate::emit::{Name, Target};
use crate::encode::Bank;
use crate::registers::fixed::AssemblyPlan;
use crate::registers::{Register, RegisterSet, VReg, bank_of};

/// Assembles each statement once, although its function may be selected again: the text may define symbols.
#[derive(Default)]
pub struct InlineAssembler {
    pub assembler: Assembler,
    /// The code of this function's statements, each with its instruction's index.
    assembled: Vec<(u32, Excerpt)>,
    /// The names under which `asm goto` knows blocks.
    pub(super) named_blocks: Vec<(Name, CodeLabel)>,
}

impl InlineAssembler {
    pub fn start_function(&mut self) {
        self.assembled.clear();
        self.named_blocks.clear();
    }
}

impl Selector<'_> {
    #[cold]
    pub(super) fn assembly(&mut self, root: Root, assembly: &InlineAssembly) -> Result<(), Error> {
        let mut plan = AssemblyPlan::new(self.function, assembly)?;
        // Without text, a clobber only asks that the register be saved.
        let changed =
            plan.operand_registers | if assembly.template.is_empty() { RegisterSet::EMPTY } else { plan.clobbered };
        if self.frame.locals() == Register::LOCALS && changed.contains(Register::LOCALS) {
            return Err(Error::unsupported(
                "`asm` cannot use x28 in a function that has `alloca` or a variable-length array",
            ));
        }
        let output_home = |operand: usize| {
            let result = results_after(self.insts, root.inst).find(|&(_, _, index)| usize::from(index) == operand);
            result.map_or(RegisterSet::EMPTY, |(inst, _, _)| self.home_of(Value::from_u32(inst).into()))
        };
        plan.use_homes(assembly, output_home, |input| self.home_of(input));
        self.sink.begin_root(self.homes.occupied_at(root.position) | plan.operand_registers);
        self.assembly_inputs(assembly, &plan)?;
        match self.assembler.assembled.binary_search_by_key(&root.inst, |&(inst, _)| inst) {
            Ok(index) => self.sink.buffer.repeat(&self.assembler.assembled[index].1),
            Err(_) => self.assembly_text(root, assembly, &plan)?,
        }
        self.sink.begin_root(self.homes.occupied_at(root.position + 2) | plan.operand_registers);
        self.assembly_outputs(root, &plan);
        Ok(())
    }

    fn assembly_text(&mut self, root: Root, assembly: &InlineAssembly, plan: &AssemblyPlan) -> Result<(), Error> {
        let mut substitutes: SmallVec<[Substitute; 8]> = plan.operands.iter().map(|operand| operand.0).collect();
        for &label in &assembly.labels {
            let (name, label) = (self.object.names.anonymous(), self.label(label));
            self.assembler.named_blocks.push((name, label));
            substitutes.push(Substitute::Address(Target::Name(name), 0));
        }
        let assembler = &mut self.assembler.assembler;
        let excerpt = self.sink.buffer.record(|code| assembler.statement(self.object, assembly, &substitutes, code))?;
        self.assembler.assembled.push((root.inst, excerpt));
        Ok(())
    }

    fn assembly_inputs(&mut self, assembly: &InlineAssembly, plan: &AssemblyPlan) -> Result<(), Error> {
        let mut moves = Moves::new();
        let mut filled = SmallVec::<[(Register, Operand); 8]>::new();
        // A value bound for the other bank waits in a temporary of its own.
        let mut crossing = SmallVec::<[(Type, Register, VReg); 2]>::new();
        let mut addends = SmallVec::<[(Register, i64); 2]>::new();
        for (operand, &(_, register)) in assembly.operands.iter().zip(&plan.operands) {
            let Some(register) = register else { continue };
            let ty = if operand.constraint == Constraint::Memory { Type::POINTER } else { operand.ty.widened() };
            if register.bank() == Bank::General && ty.bytes() > 8 {
                return Err(Error::unsupported("an operand of 16 bytes does not fit a general register"));
            }
            let Some(input) = operand.input else { continue };
            match filled.iter().find(|&&(other, _)| other == register) {
                Some(&(_, same)) if same == input || self.home_of(same).meets(self.home_of(input)) => continue,
                Some(_) => return Err(Error::invalid("two inputs of this `asm` need the same register")),
                None => filled.push((register, input)),
            }
            if register.bank() == bank_of(ty) {
                moves.push(self.move_into(register, ty, input));
            } else {
                let waiting = self.sink.temporary(bank_of(ty));
                self.compute(ty, waiting, input);
                crossing.push((ty, register, waiting));
            }
            if let Constraint::Constant { addend, .. } = operand.constraint {
                addends.push((register, addend));
            }
        }
        self.move_all(&mut moves);
        for (ty, to, from) in crossing {
            let op = if to.bank() == Bank::Simd { move_from_general(ty) } else { move_to_general(ty) };
            self.sink.define(op, [to.into(), from]);
        }
        for (register, addend) in addends {
            self.sink.buffer.add_offset(register, register, addend);
        }
        Ok(())
    }

    fn assembly_outputs(&mut self, root: Root, plan: &AssemblyPlan) {
        let mut moves = Moves::new();
        let mut late = SmallVec::<[(Type, VReg, VReg); 2]>::new();
        for (index, ty, operand) in results_after(self.insts, root.inst) {
            let Some(name) = self.trees.name(Value::from_u32(index)) else { continue };
            let (ty, (substitute, register)) = (ty.widened(), plan.operands[usize::from(operand)]);
            if let Some(register) = register.filter(|register| register.bank() == bank_of(ty)) {
                moves.push(Move::out_of(register, ty, name.into()));
                continue;
            }
            let waiting = self.sink.temporary(bank_of(ty));
            match (register, substitute) {
                (Some(from), _) if ty.is_integer() => _ = self.sink.define(move_to_general(ty), [waiting, from.into()]),
                (Some(from), _) => _ = self.sink.define(move_from_general(ty), [waiting, from.into()]),
                (None, Substitute::StackPointer) => self.sink.add_offset(waiting, Register::STACK.into(), 0),
                (None, _) => self.sink.add_offset(waiting, Register::FRAME.into(), 0),
            }
            late.push((ty, name.into(), waiting));
        }
        self.move_all(&mut moves);
        late.into_iter().for_each(|(ty, to, from)| self.sink.copy(ty, to, from));
    }
}
