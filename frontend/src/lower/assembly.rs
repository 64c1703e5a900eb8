//! Extended `asm`: picks the first alternative that suits all operands, and moves them to and from their registers.

use bstr::ByteSlice;
use mcc_middle::Position;
use mcc_middle::ir::{Constraint, InlineAssembly, OperandKind};

use super::constraint::{self, Allowed, Constraints};
use super::prelude::*;
use super::template::Template;

/// GCC's limit, labels included.
const MAX_OPERANDS: usize = 30;

/// An operand, evaluated but not yet read.
struct Pending<'a> {
    source: &'a AssemblyOperand,
    constraints: Constraints<'a>,
    place: Place,
    ty: Type,
}

fn is_simd(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Simd { .. } => true,
        Constraint::Register(name) => name != "sp" && name.starts_with(['v', 'q', 'd', 's', 'h', 'b']),
        _ => false,
    }
}

impl<'a> Body<'a> {
    pub(super) fn assembly(&mut self, source: &'a Assembly, position: Position) {
        if let Err((message, position)) = self.try_assembly(source, position) {
            self.error("asm-operand", message, position, "in this `asm`");
        }
    }

    fn try_assembly(&mut self, source: &'a Assembly, position: Position) -> Result<(), (String, Position)> {
        let output_count = source.operands.iter().filter(|operand| operand.is_output).count();
        if source.operands.len() + source.labels.len() > MAX_OPERANDS {
            return Err((format!("an `asm` takes at most {MAX_OPERANDS} operands"), position));
        }
        let mut pending = Vec::new();
        for operand in &source.operands {
            let output_named =
                |name: &str| self.operand_named(source, name.as_bytes()).filter(|&index| index < output_count);
            let constraints = constraint::parse(&operand.constraint, operand.is_output, output_count, output_named)
                .map_err(|problem| {
                    (format!("the constraint \"{}\" {problem}", operand.constraint), operand.position)
                })?;
            let (place, ty) = (self.place(operand.value), self.tree[operand.value].ty);
            pending.push(Pending { source: operand, constraints, place, ty });
        }
        let targets: Vec<_> = source.labels.iter().map(|&label| self.label_target(label)).collect();
        // Where there are outputs to store or guards to run, the text only reports which label it chose.
        let direct: Option<Vec<_>> =
            targets.iter().map(|&target| self.direct_label(target).filter(|_| output_count == 0)).collect();
        let flags = pending.iter().map(|operand| (operand.constraints.flag, operand.constraints.is_read));
        let template = Template { source, operands: flags.collect(), reports_label: direct.is_none() };
        let template = template.text(|name| self.operand_named(source, name)).map_err(|message| (message, position))?;
        // Dead code may have operands that are constant only where it is live.
        if !self.build.is_live() {
            return Ok(());
        }
        let chosen = self.choose_alternative(&pending)?;
        let carriers =
            (0..pending.len()).map(|index| self.carrier(&pending, &chosen, index)).collect::<Result<Vec<_>, _>>()?;
        let operands = pending.iter().zip(&chosen).zip(&carriers);
        let mut operands: Vec<_> =
            operands.map(|((operand, chosen), &carrier)| self.assembly_operand(operand, chosen, carrier)).collect();
        if direct.is_none() {
            let constraint = Constraint::General { zero: false };
            operands.push(ir::AssemblyOperand { constraint, ty: I32, input: None, output: true, early_clobber: false });
        }
        let reported = direct.is_none().then_some(pending.len() as u8);
        self.build.assembly(InlineAssembly {
            template,
            basic: source.basic,
            volatile: source.volatile || output_count == 0 || !targets.is_empty(),
            operands,
            labels: direct.unwrap_or_default(),
            clobbers: source.clobbers.clone(),
            lines: source.lines.clone(),
            position,
        });
        let reported = reported.map(|number| self.build.result(I32, number));
        self.store_outputs(&pending[..output_count], &chosen, &carriers);
        for (number, (target, reported)) in (1..).zip(targets.into_iter().zip(reported.into_iter().cycle())) {
            let next = self.build.label();
            self.build.branch(Condition::NotEqual, I32, reported, Operand::small(number), next);
            self.jump(target);
            self.build.place(next);
        }
        Ok(())
    }

    /// The number of an operand or label.
    fn operand_named(&self, source: &Assembly, name: &[u8]) -> Option<usize> {
        let labels = source.labels.iter().map(|&label| self.tree.labels[label].name);
        let mut names = source.operands.iter().map(|operand| operand.name).chain(labels);
        names.position(|candidate| candidate.is_some_and(|candidate| self.unit.names.get(candidate) == name))
    }

    /// Each operand's constraint, and whether it is clobbered early.
    fn choose_alternative(&self, operands: &[Pending<'_>]) -> Result<Vec<(Constraint, bool)>, (String, Position)> {
        let count = operands.first().map_or(1, |first| first.constraints.alternatives.len());
        if let Some(odd) = operands.iter().find(|operand| operand.constraints.alternatives.len() != count) {
            return Err(("the operands differ in their numbers of alternatives".into(), odd.source.position));
        }
        let attempt = |alternative: usize| -> Result<Vec<_>, _> {
            let choices = operands.iter().map(|operand| {
                let allowed = &operand.constraints.alternatives[alternative];
                self.satisfy(operand, allowed).map(|chosen| (chosen, allowed.early_clobber)).ok_or_else(|| {
                    let message =
                        format!("this operand cannot satisfy the constraint \"{}\"", operand.source.constraint);
                    (message, operand.source.position)
                })
            });
            choices.collect()
        };
        attempt(0).or_else(|failure| (1..count).find_map(|alternative| attempt(alternative).ok()).ok_or(failure))
    }

    fn satisfy(&self, operand: &Pending<'_>, allowed: &Allowed) -> Option<Constraint> {
        let (size, repr) = (self.types.size_of(operand.ty), self.repr(operand.ty));
        let any_simd = allowed.simd || allowed.low_simd;
        if let Some(name) = self.register_of(operand.source.value).filter(|_| allowed.general || any_simd) {
            return Some(Constraint::Register(name));
        }
        let fits = size.is_power_of_two() && self.types.class(operand.ty) != Class::Array;
        let (general, simd) = (allowed.general && fits && size <= 8, any_simd && fits && size <= 16);
        let register = if simd && (!general || matches!(repr, Repr::Float(_) | Repr::Vector(_))) {
            Some(Constraint::Simd { low: !allowed.simd })
        } else {
            general.then(|| Constraint::General { zero: allowed.constants.contains(&b'Z') })
        };
        let is_bit_field = matches!(operand.place, Place::Bits(..));
        self.satisfy_constant(operand, allowed)
            .or_else(|| allowed.tied.map(|output| Constraint::Tied(output as u8)))
            .or(register)
            .or_else(|| (allowed.memory && !is_bit_field).then_some(Constraint::Memory))
    }

    fn satisfy_constant(&self, operand: &Pending<'_>, allowed: &Allowed) -> Option<Constraint> {
        let (Place::One(value), repr) = (operand.place, self.repr(operand.ty)) else { return None };
        let (base, addend) = self.build.split_addend(I64, value);
        let admits = |letter: u8| match repr {
            // With `r`, a zero is spelled as a register.
            _ if allowed.general && matches!(letter, b'Z' | b'Y') => false,
            Repr::Integer(integer) => match self.build.as_integer(integer.ty(), value) {
                Some(known) => constraint::admits_integer(letter, known),
                None => {
                    matches!(base.kind(), OperandKind::Symbol(_) | OperandKind::Import(_))
                        && matches!(letter, b'i' | b's' | b'S')
                        && !allowed.general
                }
            },
            Repr::Float(_) if matches!(letter, b'Y' | b'Z') => value == Operand::ZERO,
            Repr::Float(_) => {
                matches!(letter, b'E' | b'F' | b'i') && !allowed.general && self.build.as_bits(value).is_some()
            }
            _ => false,
        };
        let letter = allowed.constants.iter().copied().find(|&letter| admits(letter))?;
        Some(Constraint::Constant { letter, addend, or_register: allowed.general })
    }

    /// The register that a local register variable names.
    fn register_of(&self, id: ExprId) -> Option<String> {
        let id = match self.tree[id].kind {
            ExprKind::Convert(inner)
                if self.types.size_of(self.tree[inner].ty) == self.types.size_of(self.tree[id].ty) =>
            {
                inner
            }
            _ => id,
        };
        let ExprKind::Local(local) = self.tree[id].kind else { return None };
        self.register_name(local)
    }

    pub(super) fn register_name(&self, local: LocalId) -> Option<String> {
        let ExprKind::String(name) = self.tree[self.tree.locals[local].register?].kind else { return None };
        Some(self.tree.strings[name.range()].to_str_lossy().trim_matches(['\0', '%', '#']).to_ascii_lowercase())
    }

    /// The type, of those that its register can hold, as which an operand goes in and comes out.
    fn carrier(
        &self,
        operands: &[Pending<'_>],
        chosen: &[(Constraint, bool)],
        index: usize,
    ) -> Result<Type, (String, Position)> {
        let Pending { ty, source, .. } = operands[index];
        let constraint = match chosen[index].0 {
            Constraint::Tied(output) if chosen[usize::from(output)].0 == Constraint::Memory => {
                return Err(("this operand is tied to one that is in memory".into(), source.position));
            }
            Constraint::Tied(output) => &chosen[usize::from(output)].0,
            Constraint::Memory | Constraint::Constant { .. } => return Ok(ty),
            ref own => own,
        };
        let carrier = match (is_simd(constraint), self.repr(ty), self.types.size_of(ty)) {
            (false, Repr::Integer(_), _) | (true, Repr::Float(_) | Repr::Vector(_), _) => Some(ty.unqualified()),
            (false, _, size) => Type::integer_of_size(size, false).filter(|_| size <= 8),
            (true, Repr::Integer(_), ..4) | (true, _, 4) => Some(Type::FLOAT),
            (true, _, 8) => Some(Type::DOUBLE),
            (true, _, size) => (size == 16).then_some(Type::LONG_DOUBLE),
        };
        carrier.ok_or_else(|| ("this operand does not fit its register".into(), source.position))
    }

    fn assembly_operand(
        &mut self,
        operand: &Pending<'_>,
        chosen: &(Constraint, bool),
        carrier: Type,
    ) -> ir::AssemblyOperand {
        let (constraint, early_clobber) = chosen.clone();
        let is_output = operand.source.is_output;
        if constraint == Constraint::Memory {
            let memory = self.place_address(operand.place, operand.ty);
            return ir::AssemblyOperand {
                constraint,
                ty: I64,
                input: Some(self.build.address(memory)),
                output: false,
                early_clobber,
            };
        }
        let input = (!is_output || operand.constraints.is_read).then(|| {
            let value = self.load(operand.place, operand.ty);
            match constraint {
                Constraint::Constant { addend: 0, .. } => value.operand(),
                Constraint::Constant { .. } => self.build.split_addend(I64, value.operand()).0,
                _ => self.reinterpret(value, operand.ty, carrier).operand(),
            }
        });
        ir::AssemblyOperand {
            constraint,
            ty: self.repr(carrier).operand_type(),
            input,
            output: is_output,
            early_clobber,
        }
    }

    fn store_outputs(&mut self, outputs: &[Pending<'_>], chosen: &[(Constraint, bool)], carriers: &[Type]) {
        let in_registers = (0..outputs.len()).filter(|&index| chosen[index].0 != Constraint::Memory);
        let results: Vec<_> = in_registers
            .map(|index| (index, self.build.result(self.repr(carriers[index]).operand_type(), index as u8)))
            .collect();
        // Memory first: setting a variable could change another output's address.
        for into_memory in [true, false] {
            for &(index, mut result) in &results {
                let Pending { place, ty, .. } = outputs[index];
                if matches!(place, Place::Memory(_) | Place::Bits(..)) != into_memory {
                    continue;
                }
                if let Repr::Integer(integer) = self.repr(carriers[index]) {
                    result = self.wrap(integer, result);
                }
                let value = self.reinterpret(result.into(), carriers[index], ty);
                self.store(place, ty, value);
            }
        }
    }
}
