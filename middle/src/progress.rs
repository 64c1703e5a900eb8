//! How far in the source each thread has got, for the report of an internal error.

use std::cell::Cell;

use crate::Position;

thread_local! {
    static LATEST: Cell<Position> = const { Cell::new(Position::NONE) };
}

/// `position` is that of a token which the preprocessor has handed out.
#[inline]
pub fn reach(position: Position) {
    LATEST.set(position);
}

pub fn latest() -> Position {
    LATEST.get()
}
