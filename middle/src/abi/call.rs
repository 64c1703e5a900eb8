//! The caller's side.

use smallvec::SmallVec;

use super::transfer::Elements;
use super::{Class, Datum, Layout};
use crate::build::{Builder, Pointer};
use crate::ir::*;

/// Named or variadic: both travel alike. Variables and memory are read when the call is made.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub layout: Layout,
    pub value: Datum,
    /// The value is in suitably aligned memory that the callee may have, so that it needs no copy.
    pub expendable: bool,
}

impl Argument {
    pub fn new(layout: Layout, value: Datum) -> Argument {
        Argument { layout, value, expendable: false }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CallOptions {
    /// Where an aggregate result goes; by default, to a new slot of the innermost scope. If the result's class is
    /// `Indirect`, the callee must have no other way to this memory.
    pub destination: Option<Pointer>,
    /// The callee is sure to be mcc's code (a `static` function, say), so a narrow result is already extended.
    pub callee_is_known: bool,
    pub returns_twice: bool,
}

/// A call's arguments, lowered.
#[derive(Default)]
struct Outgoing {
    parameters: SmallVec<[Passing; 12]>,
    elements: SmallVec<[Operand; 16]>,
}

impl Builder {
    /// Calls a function and yields its result. After one that does not return, call [`Builder::unreachable`].
    pub fn call_function(
        &mut self,
        callee: Operand,
        arguments: &[Argument],
        result: Layout,
        options: CallOptions,
    ) -> Datum {
        let mut outgoing = Outgoing::default();
        let class = Class::of_result(result);
        let passing = if let Class::Direct(passing) = class { passing } else { Passing::VOID };
        let memory = matches!((result, passing.count), (Layout::Aggregate(_), 0))
            .then(|| options.destination.unwrap_or_else(|| self.temporary(result)));
        if let (Class::Indirect(sret), Some(memory)) = (class, memory) {
            outgoing.parameters.push(sret);
            outgoing.elements.push(self.address(memory));
        }
        let outer = self.scope();
        for argument in arguments {
            self.pass(argument, outer, &mut outgoing);
        }
        let first = self.call(callee, &outgoing.parameters, &outgoing.elements, passing);
        if options.returns_twice {
            self.mark_returns_twice(first);
        }
        let mut elements = Elements::from_buf_and_len([first; 4], passing.count.into());
        for index in 1..passing.count {
            elements[usize::from(index)] = self.result(passing.element, index);
        }
        if self.scope() != outer {
            self.close_scope();
        }
        match class {
            Class::Direct(_) => self.receive(result, passing, &elements, options.callee_is_known, options.destination),
            _ => memory.map_or(Datum::Void, Datum::Memory),
        }
    }

    /// Copies go in a scope of their own inside `outer`, so that different calls share the memory.
    #[inline]
    fn pass(&mut self, argument: &Argument, outer: Scope, outgoing: &mut Outgoing) {
        let Argument { layout, value, expendable } = *argument;
        match (Class::of_argument(layout), value) {
            (Class::Ignore, _) => {}
            (Class::Indirect(pointer), Datum::Memory(mut memory)) => {
                if !expendable {
                    if self.scope() == outer {
                        self.open_scope();
                    }
                    let copy = self.temporary(layout);
                    self.copy_memory(copy, memory, layout.size(), Access::empty());
                    memory = copy;
                }
                outgoing.parameters.push(pointer);
                outgoing.elements.push(self.address(memory));
            }
            (Class::Direct(passing) | Class::Indirect(passing), _) => {
                outgoing.parameters.push(passing);
                match value {
                    Datum::Scalar(value) => outgoing.elements.push(value),
                    _ => outgoing.elements.extend(self.send(layout, passing, value)),
                }
            }
        }
    }
}
