//! Applies precedence to a flat list of operands and operators (C17 6.5.5 to 6.5.16).

use cranelift_entity::packed_option::PackedOption;
use mcc_middle::Position;

use super::{Mark, Sema};
use crate::parse::terminal::Lexeme;
use crate::token::TokenKind;
use crate::tree::{BinaryOp, CompareOp, ExprId};

#[derive(Clone, Copy)]
enum Operator {
    Binary(BinaryOp),
    Compare(CompareOp),
    And,
    Or,
    Conditional,
    Assign,
    Update(BinaryOp),
}

/// An operator that has its left operand and waits for its right one.
#[derive(Clone, Copy)]
pub struct PendingOperator {
    left: ExprId,
    /// What stands between `?` and `:`.
    middle: PackedOption<ExprId>,
    operator: Operator,
    precedence: u8,
    position: Position,
}

/// This and what binds less tightly group from the right.
const CONDITIONAL: u8 = 2;

#[inline]
fn classify(kind: TokenKind) -> (Operator, u8) {
    use {BinaryOp as B, CompareOp as C, Operator::*, TokenKind as T};
    match kind {
        T::Star => (Binary(B::Mul), 12),
        T::Slash => (Binary(B::Div), 12),
        T::Percent => (Binary(B::Rem), 12),
        T::Plus => (Binary(B::Add), 11),
        T::Minus => (Binary(B::Sub), 11),
        T::ShiftLeft => (Binary(B::ShiftLeft), 10),
        T::ShiftRight => (Binary(B::ShiftRight), 10),
        T::Less => (Compare(C::Less), 9),
        T::LessEqual => (Compare(C::LessEqual), 9),
        T::Greater => (Compare(C::Greater), 9),
        T::GreaterEqual => (Compare(C::GreaterEqual), 9),
        T::EqualEqual => (Compare(C::Equal), 8),
        T::BangEqual => (Compare(C::NotEqual), 8),
        T::Ampersand => (Binary(B::And), 7),
        T::Caret => (Binary(B::Xor), 6),
        T::Pipe => (Binary(B::Or), 5),
        T::AndAnd => (And, 4),
        T::PipePipe => (Or, 3),
        T::Question => (Conditional, CONDITIONAL),
        T::StarEqual => (Update(B::Mul), 1),
        T::SlashEqual => (Update(B::Div), 1),
        T::PercentEqual => (Update(B::Rem), 1),
        T::PlusEqual => (Update(B::Add), 1),
        T::MinusEqual => (Update(B::Sub), 1),
        T::ShiftLeftEqual => (Update(B::ShiftLeft), 1),
        T::ShiftRightEqual => (Update(B::ShiftRight), 1),
        T::AmpersandEqual => (Update(B::And), 1),
        T::CaretEqual => (Update(B::Xor), 1),
        T::PipeEqual => (Update(B::Or), 1),
        _ => (Assign, 1),
    }
}

impl Sema<'_> {
    /// Adds an operand and the operator after it to a list, or starts one.
    #[inline]
    pub fn infix(&mut self, list: Option<Mark>, mut left: ExprId, token: Lexeme, middle: Option<ExprId>) -> Mark {
        let (operator, precedence) = classify(token.kind());
        if let Some(list) = list {
            left = self.apply_operators(list, left, precedence + u8::from(precedence <= CONDITIONAL));
        }
        let mark = list.unwrap_or(Mark::of(&self.stacks.operators));
        let pending = PendingOperator { left, middle: middle.into(), operator, precedence, position: token.position };
        self.stacks.operators.push(pending);
        mark
    }

    pub fn finish_operators(&mut self, list: Mark, last: ExprId) -> ExprId {
        self.apply_operators(list, last, 0)
    }

    /// Applies the waiting operators of at least this precedence.
    fn apply_operators(&mut self, list: Mark, mut right: ExprId, least: u8) -> ExprId {
        while self.stacks.operators.len() > list.index()
            && let Some(pending) = self.stacks.operators.pop_if(|pending| pending.precedence >= least)
        {
            let PendingOperator { left, middle, position, .. } = pending;
            right = match pending.operator {
                Operator::Binary(op) => self.binary(op, left, right, position),
                Operator::Compare(op) => self.compare(op, left, right, position),
                Operator::And => self.logical(false, left, right, position),
                Operator::Or => self.logical(true, left, right, position),
                Operator::Conditional => self.conditional(left, middle.expand(), right, position),
                Operator::Assign => self.assign(left, right, position),
                Operator::Update(op) => self.update(op, left, right, false, position),
            };
        }
        right
    }
}
