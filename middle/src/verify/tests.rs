//! Each kind of broken function is refused.

use cranelift_entity::EntityRef;

use super::verify;
use crate::ir::*;

const RETURN: Inst = Inst::Return(List { start: 0, len: 0 });

fn function(insts: &[Inst]) -> Function {
    let mut function = Function { insts: insts.iter().copied().collect(), label_count: 2, ..Function::default() };
    function.scopes.push(ScopeData { parent: Scope::FIRST, insts: 0..insts.len() as u32 });
    function
}

fn copy(ty: Type, value: impl Into<Operand>) -> Inst {
    Inst::Copy { ty, value: value.into() }
}

fn branch(target: Label) -> Inst {
    let (condition, likelihood) = (Condition::Equal, Likelihood::Unknown);
    Inst::Branch { condition, ty: Type::I32, likelihood, left: Operand::ONE, right: Operand::ZERO, target }
}

#[track_caller]
fn assert_refused(function: &Function, reason: &str) {
    let problem = verify(function).unwrap_err();
    assert!(problem.contains(reason), "{problem}");
}

#[test]
fn control_flow() {
    let label = Label::new(0);
    assert_refused(&function(&[Inst::Nop]), "falls off");
    assert_refused(&function(&[Inst::Jump(label)]), "not placed");
    assert_refused(&function(&[Inst::Label(label), Inst::Label(label), RETURN]), "placed twice");
}

#[test]
fn dominance() {
    let (label, define) = (Label::new(0), copy(Type::I32, Operand::ONE));
    let read = |index| copy(Type::I32, Value::new(index));
    assert_eq!(verify(&function(&[define, branch(label), Inst::Nop, Inst::Label(label), read(0), RETURN])), Ok(()));
    assert_refused(&function(&[branch(label), define, Inst::Label(label), read(1), RETURN]), "does not dominate");
    assert_refused(&function(&[read(1), define, RETURN]), "does not dominate");
}

#[test]
fn types() {
    let pair = |from, to| function(&[copy(from, Operand::ZERO), copy(to, Value::new(0)), RETURN]);
    assert_eq!(verify(&pair(Type::I64, Type::I32)), Ok(()));
    assert_refused(&pair(Type::I32, Type::I64), "is i32, not i64");
    let add = Inst::Binary { op: BinaryOp::Add, ty: Type::F128, left: Operand::ZERO, right: Operand::ZERO };
    assert_refused(&function(&[add, RETURN]), "no such operation");
    assert_refused(&function(&[Inst::Result { ty: Type::I64, index: 1 }, RETURN]), "no such result");
}

#[test]
fn scopes() {
    let mut function = function(&[Inst::Nop, copy(Type::I64, Slot::new(0)), RETURN]);
    let scope = function.scopes.push(ScopeData { parent: Scope::FIRST, insts: 0..2 });
    function.slots.push(SlotData { size: 8, align: 8, scope, holds_array: false });
    assert_eq!(verify(&function), Ok(()));
    function.scopes[scope].insts.end = 1;
    assert_refused(&function, "outside its scope");
    function.scopes.push(ScopeData { parent: Scope::FIRST, insts: 0..2 });
    assert_refused(&function, "overlaps a sibling");
}
