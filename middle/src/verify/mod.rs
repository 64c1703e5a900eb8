//! Checks a function against the IR's invariants: labels, scopes, types and dominance.
//!
//! Debug builds check every function that the builder finishes.

mod dominators;
mod operations;
#[cfg(test)]
mod tests;

use cranelift_entity::EntityRef;

use crate::ir::*;
use dominators::Dominators;

/// Fails the enclosing check with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}
pub(crate) use ensure;

type Verdict = Result<(), String>;

/// Describes the first broken invariant.
pub fn verify(function: &Function) -> Verdict {
    ensure!(function.insts.last().is_some_and(|(_, inst)| inst.ends_path()), "control falls off the end");
    let parameter_types = function.parameter_variables.iter().map(|&variable| function.variables[variable].ty);
    ensure!(parameter_types.eq(element_types(&function.parameters)), "the parameters' variables do not match them");
    check_labels(function)?;
    check_scopes(function)?;
    let dominators = Dominators::new(function);
    function.insts.iter().try_for_each(|(at, inst)| {
        let mut verdict = operations::check(function, at);
        function.for_each_operand(inst, |ty, operand| {
            if verdict.is_ok() {
                verdict = check_operand(function, &dominators, at, ty, operand);
            }
        });
        verdict.map_err(|problem| format!("{at}, {inst:?}: {problem}"))
    })
}

fn check_labels(function: &Function) -> Verdict {
    let mut placed = vec![false; function.label_count as usize];
    let mut wanted: Vec<Label> = function.label_symbols.iter().map(|&(label, _)| label).collect();
    for inst in function.insts.values() {
        if let Inst::Label(label) = *inst {
            ensure!(placed.get(label.index()) == Some(&false), "{label} is unknown or placed twice");
            placed[label.index()] = true;
        }
        function.for_each_target(inst, |label| wanted.push(label));
    }
    for label in wanted {
        ensure!(placed.get(label.index()) == Some(&true), "{label} is used but not placed");
    }
    Ok(())
}

fn check_scopes(function: &Function) -> Verdict {
    let whole = 0..function.insts.len() as u32;
    ensure!(function.scopes.get(Scope::FIRST).is_some_and(|first| first.insts == whole), "no scope spans the function");
    if function.flags.contains(FunctionFlags::OPTIMIZED) {
        return Ok(());
    }
    // Where each scope's next child may start.
    let mut free: Vec<u32> = function.scopes.values().map(|scope| scope.insts.start).collect();
    for (scope, ScopeData { parent, insts }) in function.scopes.iter().skip(1) {
        ensure!(*parent < scope, "{scope} opens before its parent");
        let bounds = [free[parent.index()], insts.start, insts.end, function.scopes[*parent].insts.end];
        ensure!(bounds.is_sorted(), "{scope} overlaps a sibling or leaves its parent");
        free[parent.index()] = insts.end;
    }
    Ok(())
}

fn check_in_scope(function: &Function, scope: Scope, at: Value, what: impl std::fmt::Display) -> Verdict {
    let is_unbounded = function.flags.contains(FunctionFlags::OPTIMIZED);
    ensure!(is_unbounded || function.scopes[scope].insts.contains(&at.as_u32()), "{what} is used outside its scope");
    Ok(())
}

fn check_operand(function: &Function, dominators: &Dominators, at: Value, wanted: Type, operand: Operand) -> Verdict {
    let found = match operand.kind() {
        OperandKind::Value(value) => {
            ensure!(value < at && dominators.dominates(value, at), "{value} does not dominate its use");
            function.type_of(&function.insts[value]).ok_or_else(|| format!("{value} yields nothing"))?
        }
        OperandKind::Variable(variable) => {
            check_in_scope(function, function.variables[variable].scope, at, variable)?;
            function.variables[variable].ty
        }
        OperandKind::Slot(slot) => {
            check_in_scope(function, function.slots[slot].scope, at, slot)?;
            Type::POINTER
        }
        OperandKind::Symbol(_) | OperandKind::Import(_) => Type::POINTER,
        OperandKind::Constant(_) | OperandKind::Immediate(0) => wanted,
        OperandKind::Immediate(_) => match function.insts[at] {
            Inst::Binary { op, right, .. } if op.is_shift() && right == operand => wanted,
            _ => Type::I64,
        },
    };
    ensure!(is_readable_as(found, wanted), "{operand:?} is {found}, not {wanted}");
    Ok(())
}

pub(crate) fn is_readable_as(found: Type, wanted: Type) -> bool {
    // Vectors of one size are the same bits in the same register.
    let same_vector = found.is_vector() && wanted.is_vector() && found.bytes() == wanted.bytes();
    found == wanted || (found, wanted) == (Type::I64, Type::I32) || same_vector
}
