//! The limit on open brackets, which no program reaches and so none should pay for.
//!
//! Brackets are counted a batch at a time, and only once a declaration has proved long. What it opened before then is
//! missed, so the count errs only in the program's favour.

use mcc_middle::Position;

use crate::token::{Token, TokenKind};

pub const DEEPEST_BRACKET: u32 = 1 << 16;
const UNCOUNTED_TOKENS: usize = 1 << 14;

/// Of the current top-level declaration.
#[derive(Default)]
pub struct Nesting {
    tokens: usize,
    open: u32,
}

impl Nesting {
    /// Returns the first bracket of `batch` that lies too deep.
    pub fn count(&mut self, batch: &[Token]) -> Option<Position> {
        self.tokens += batch.len();
        if self.tokens <= UNCOUNTED_TOKENS {
            return None;
        }
        let is_too_deep = |token: &&Token| {
            match token.kind {
                TokenKind::LeftParen | TokenKind::LeftBracket | TokenKind::LeftBrace => self.open += 1,
                TokenKind::RightParen | TokenKind::RightBracket | TokenKind::RightBrace => {
                    self.open = self.open.saturating_sub(1)
                }
                _ => {}
            }
            self.open > DEEPEST_BRACKET
        };
        batch.iter().find(is_too_deep).map(|token| token.position)
    }
}
