//! Finds which `{` was left open, by indentation. The parser can only tell that the outermost one was never closed.

use mcc_middle::Position;

use super::Diagnostic;
use crate::lex::{Dialect, Lexer, Names, flag};
use crate::source::{SourceMap, Spot};
use crate::token::TokenKind;

/// The text of a label that [`name_likely_brace`] improves on.
pub const OPEN_BRACE: &str = "this `{` is never closed";

const TAB_WIDTH: usize = 4;

pub fn name_likely_brace(diagnostic: &mut Diagnostic, sources: &SourceMap) {
    let end = diagnostic.position();
    let Some(label) = diagnostic.labels.last_mut().filter(|label| label.message == OPEN_BRACE) else { return };
    if let Some((open, close)) = sources.spot(label.position).and_then(|spot| first_mismatch(spot, label.position, end))
    {
        (label.position, label.message) = (open, "this `{` is probably the one that is never closed".into());
        let line = sources.locate(close).map_or(0, |location| location.line);
        diagnostic.notes.push(format!("by its indentation, the `}}` on line {line} belongs to an outer block"));
    }
}

/// The first `{` from `start` on whose `}` begins a line further left than the statement that it opens.
fn first_mismatch(spot: Spot, start: Position, end: Position) -> Option<(Position, Position)> {
    let text = spot.inclusion.text.bytes();
    let indentation = |position: Position| {
        let offset = spot.offset + (position.0 - start.0) as usize;
        let line = &text[memchr::memrchr(b'\n', &text[..offset]).map_or(0, |newline| newline + 1)..];
        let blanks = line.iter().take_while(|&&byte| byte == b' ' || byte == b'\t');
        blanks.map(|&byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum::<usize>()
    };
    let (mut lexer, mut names) = (Lexer::new(&text[spot.offset..], start, Dialect::NEWEST), Names::with_capacity(0));
    let (mut open, mut parentheses, mut statement_indentation) = (Vec::new(), 0u32, 0);
    loop {
        let token = lexer.next(&mut names);
        let starts_line = token.flags & flag::LINE_START != 0;
        if token.kind == TokenKind::End || token.position.0 > end.0 {
            return None;
        } else if starts_line && parentheses == 0 && token.position != start {
            statement_indentation = indentation(token.position);
        }
        match token.kind {
            TokenKind::LeftParen => parentheses += 1,
            TokenKind::RightParen => parentheses = parentheses.saturating_sub(1),
            TokenKind::LeftBrace => open.push((token.position, statement_indentation)),
            TokenKind::RightBrace => {
                let (brace, opened_at) = open.pop()?;
                if starts_line && statement_indentation < opened_at {
                    return Some((brace, token.position));
                }
            }
            _ => {}
        }
    }
}
