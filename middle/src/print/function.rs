//! A function as text.

use std::fmt::{self, Display, Formatter};

use smallvec::SmallVec;

use super::{attributes, binding, list, name, signature, word};
use crate::ir::*;

pub struct FunctionText<'a> {
    pub function: &'a Function,
    pub symbols: &'a Symbols,
}

impl Display for FunctionText<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_header(out)?;
        self.write_storage(out)?;
        for (value, inst) in self.function.insts.iter() {
            match inst {
                Inst::Nop | Inst::Location(_) => continue,
                Inst::Label(_) => {}
                _ if self.function.type_of(inst).is_some() => write!(out, "  {value} = ")?,
                _ => write!(out, "  ")?,
            }
            self.write_inst(out, inst)?;
            writeln!(out)?;
        }
        writeln!(out, "}}")
    }
}

impl FunctionText<'_> {
    fn write_header(&self, out: &mut Formatter) -> fmt::Result {
        let Function { symbol, result, flags, parameters, parameter_variables, .. } = self.function;
        let data = &self.symbols[*symbol];
        write!(out, "define {}{} {}", binding(data), signature::result(*result), name(self.symbols, *symbol))?;
        signature::write_parameters(
            out,
            parameters,
            parameter_variables.iter(),
            flags.contains(FunctionFlags::VARIADIC),
        )?;
        for (flag, _) in (*flags - FunctionFlags::VARIADIC - FunctionFlags::INTERNAL).iter_names() {
            write!(out, " {}", flag.to_ascii_lowercase())?;
        }
        writeln!(out, "{} {{", attributes(data))
    }

    fn write_storage(&self, out: &mut Formatter) -> fmt::Result {
        let function = self.function;
        let lifetime = |scope: Scope| match &function.scopes[scope].insts {
            _ if scope == Scope::FIRST => String::new(),
            insts => format!(" during %{}..%{}", insts.start, insts.end),
        };
        for (variable, data) in function.variables.iter() {
            writeln!(out, "  variable {variable}: {}{}", data.ty, lifetime(data.scope))?;
        }
        for (slot, data) in function.slots.iter() {
            writeln!(out, "  {slot}: size {} align {}{}", data.size, data.align, lifetime(data.scope))?;
        }
        for &(label, symbol) in &function.label_symbols {
            writeln!(out, "  {} = address of {label}", name(self.symbols, symbol))?;
        }
        Ok(())
    }

    fn operand(&self, ty: Type, operand: Operand) -> impl Display {
        fmt::from_fn(move |out| match operand.kind() {
            OperandKind::Value(value) => value.fmt(out),
            OperandKind::Variable(variable) => variable.fmt(out),
            OperandKind::Slot(slot) => slot.fmt(out),
            OperandKind::Symbol(symbol) | OperandKind::Import(symbol) => name(self.symbols, symbol).fmt(out),
            OperandKind::Immediate(value) => value.fmt(out),
            OperandKind::Constant(constant) => match (ty, self.function.constants[constant]) {
                (Type::I32, bits) => (bits as i32).fmt(out),
                (Type::I64, bits) => (bits as i64).fmt(out),
                (Type::F32, bits) => write!(out, "{:?}", f32::from_bits(bits as u32)),
                (Type::F64, bits) => write!(out, "{:?}", f64::from_bits(bits as u64)),
                (_, bits) => write!(out, "{bits:#x}"),
            },
        })
    }

    fn write_inst(&self, out: &mut Formatter, inst: &Inst) -> fmt::Result {
        let mut operands = SmallVec::<[_; 8]>::new();
        self.function.for_each_operand(inst, |ty, operand| operands.push(self.operand(ty, operand)));
        let (operands, all) = (&operands[..], list(operands.iter()));
        let space = if operands.is_empty() { "" } else { " " };
        let memory = |offset: i32| {
            fmt::from_fn(move |out| match offset {
                0 => write!(out, "[{}]", operands[0]),
                _ => write!(out, "[{}{offset:+}]", operands[0]),
            })
        };
        let volatile = |flags: Access| if flags.contains(Access::VOLATILE) { " volatile" } else { "" };
        let sign = |signed| if signed { "signed" } else { "unsigned" };
        match *inst {
            Inst::Copy { ty, .. } => write!(out, "copy {ty} {all}"),
            Inst::Set { variable, .. } => write!(out, "set {variable}, {all}"),
            Inst::Unary { op, ty, .. } => write!(out, "{} {ty} {all}", word(op)),
            Inst::Binary { op, ty, .. } => write!(out, "{} {ty} {all}", word(op)),
            Inst::Compare { condition, ty, .. } => write!(out, "compare {} {ty} {all}", word(condition)),
            Inst::Overflows { op, ty, .. } => write!(out, "overflows {} {ty} {all}", word(op)),
            Inst::Select { ty, .. } => write!(out, "select {ty} {all}"),
            Inst::Convert { conversion, from, to, .. } => write!(out, "{} {from} {all} to {to}", word(conversion)),
            Inst::ExtractBits { ty, signed, low, width, .. } => {
                write!(out, "extract_bits {} {ty} {all}, {low}..{}", sign(signed), low + width)
            }
            Inst::InsertBits { ty, low, width, .. } => write!(out, "insert_bits {ty} {all}, {low}..{}", low + width),
            Inst::Load { ty, memory: read, flags, offset, .. } => {
                write!(out, "load{} {read} {}", volatile(flags), memory(offset))?;
                if ty == read { Ok(()) } else { write!(out, " to {} {ty}", sign(flags.contains(Access::SIGNED))) }
            }
            Inst::Store { memory: written, flags, offset, .. } => {
                write!(out, "store{} {written} {}, {}", volatile(flags), memory(offset), operands[1])
            }
            Inst::Call(site) => {
                let call = &self.function.calls[site];
                write!(out, "call {} {}", signature::result(call.result), self.operand(Type::POINTER, call.callee))?;
                let parameters = &self.function.passings[call.parameters.range()];
                signature::write_parameters(out, parameters, operands.iter(), false)?;
                let marks = [(call.returns_twice, " returns_twice"), (call.is_tail, " tail")];
                marks.into_iter().filter(|mark| mark.0).try_for_each(|mark| out.write_str(mark.1))
            }
            Inst::Result { ty, index } => write!(out, "result {ty} {index}"),
            Inst::Intrinsic { op, ty, .. } => write!(out, "{} {ty}{space}{all}", word(op)),
            Inst::ThreadLocal { symbol, model } => {
                write!(out, "thread_local {} {}", word(model), name(self.symbols, symbol))
            }
            Inst::Assembly(block) => self.write_assembly(out, &self.function.assembly[block], operands),
            Inst::Label(label) => write!(out, "{label}:"),
            Inst::Jump(target) => write!(out, "jump {target}"),
            Inst::Branch { condition, ty, likelihood, target, .. } => {
                write!(out, "branch {} {ty} {all}, {target}", word(condition))?;
                if likelihood == Likelihood::Unknown { Ok(()) } else { write!(out, " {}", word(likelihood)) }
            }
            Inst::Switch { ty, table, .. } => {
                let Switch { cases, default } = self.function.switches[table];
                write!(out, "switch {ty} {all}, default {default}")?;
                self.function.cases[cases.range()].iter().try_for_each(|&Case { low, high, target }| {
                    if low == high {
                        write!(out, "\n    {low}: {target}")
                    } else {
                        write!(out, "\n    {low}..={high}: {target}")
                    }
                })
            }
            Inst::JumpIndirect(_) => write!(out, "jump_indirect {all}"),
            Inst::Return(_) => write!(out, "return{space}{all}"),
            Inst::Trap | Inst::Unreachable | Inst::Location(_) | Inst::Nop => word(inst).fmt(out),
        }
    }

    fn write_assembly(&self, out: &mut Formatter, assembly: &InlineAssembly, inputs: &[impl Display]) -> fmt::Result {
        let volatile = if assembly.volatile { " volatile" } else { "" };
        write!(out, "asm{volatile} \"{}\" (", assembly.template.escape_ascii())?;
        let mut inputs = inputs.iter();
        let operands = assembly.operands.iter().map(|operand| {
            let (output, early) = (if operand.output { "=" } else { "" }, if operand.early_clobber { "&" } else { "" });
            let constraint = match &operand.constraint {
                Constraint::General { zero } => if *zero { "rZ" } else { "r" }.into(),
                Constraint::Simd { low } => if *low { "x" } else { "w" }.into(),
                Constraint::Register(register) => format!("{{{register}}}"),
                Constraint::Memory => "m".into(),
                Constraint::Constant { letter, addend: 0, .. } => char::from(*letter).into(),
                Constraint::Constant { letter, addend, .. } => format!("{}{addend:+}", char::from(*letter)),
                Constraint::Tied(output) => output.to_string(),
            };
            let input = operand.input.and_then(|_| inputs.next()).map(|input| format!(" {input}")).unwrap_or_default();
            format!("{output}{early}{constraint} {}{input}", operand.ty)
        });
        let clobbers = assembly.clobbers.iter().map(|clobber| format!("~{clobber}"));
        let all: Vec<_> = operands.chain(assembly.labels.iter().map(Label::to_string)).chain(clobbers).collect();
        write!(out, "{})", all.join(", "))
    }
}
