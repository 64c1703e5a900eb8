//! Keeps recursion over deep trees from overflowing the stack.

use super::prelude::*;

/// What lowering may use of the stack that it is called on. Asking the system would cost more than a small compilation.
const INITIAL_ALLOWANCE: usize = 256 << 10;
const SEGMENT_SIZE: usize = 4 << 20;
/// Enough for everything between two checks, in a debug build too.
const RESERVE: usize = 256 << 10;

/// The address below which recursion moves to a new stack.
#[derive(Clone, Copy)]
pub(super) struct StackLimit(usize);

#[inline(always)]
fn stack_pointer() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

impl StackLimit {
    pub fn new() -> StackLimit {
        StackLimit(stack_pointer().saturating_sub(INITIAL_ALLOWANCE))
    }

    #[inline(always)]
    pub fn is_low(self) -> bool {
        stack_pointer() < self.0
    }
}

impl Body<'_> {
    #[cold]
    #[inline(never)]
    pub(super) fn on_new_stack<T>(&mut self, resume: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.stack;
        let result = stacker::grow(SEGMENT_SIZE, || {
            self.stack = StackLimit(stack_pointer() - (SEGMENT_SIZE - RESERVE));
            resume(self)
        });
        self.stack = outer;
        result
    }
}
