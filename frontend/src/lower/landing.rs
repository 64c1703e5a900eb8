//! `-fexceptions`: cleanups also run when an exception, or the end of a thread, unwinds their frame.
//!
//! Such a function keeps its locals in memory, like one that calls `setjmp`. Before each call it notes there which
//! cleanup is innermost. The unwinder lands at one pad, which runs that one and those outside it, and unwinds on.

use mcc_middle::Position;
use mcc_middle::abi::{self, CallOptions, Datum};
use mcc_middle::ir::{Constraint, InlineAssembly, Label};

use super::prelude::*;

pub(super) struct Landing {
    pad: Label,
    /// Holds the [`number`] of the innermost cleanup.
    innermost: Pointer,
    /// Each local that has a cleanup, with the next one outside it.
    pub cleanups: Vec<(LocalId, Option<LocalId>)>,
    /// While a cleanup's own call is lowered: the next one outside it.
    running: Option<Option<LocalId>>,
}

fn number(cleanup: Option<LocalId>) -> i64 {
    cleanup.map_or(0, |local| i64::from(local.as_u32()) + 1)
}

impl Body<'_> {
    /// At the function's entry. An empty `asm goto` tells the back end that the pad is reached, with nothing in registers.
    #[cold]
    pub(super) fn prepare_landing(&mut self, position: Position) {
        if self.tree.locals.values().any(|local| local.cleanup.is_some()) {
            let (pad, innermost) = (self.build.label(), self.temporary(Type::INT));
            self.frame.landing = Some(Landing { pad, innermost, cleanups: Vec::new(), running: None });
            self.note_innermost_cleanup();
            self.build.assembly(InlineAssembly { volatile: true, labels: vec![pad], position, ..Default::default() });
        }
    }

    #[inline]
    pub(super) fn note_innermost_cleanup(&mut self) {
        if let Some(Landing { innermost, running, .. }) = self.frame.landing {
            let number = self.build.integer(I32, number(running.unwrap_or_else(|| self.innermost_cleanup())));
            self.build.store(I32, Access::VOLATILE, innermost, number);
        }
    }

    /// Should `call` itself be unwound, only the cleanups from `outer` on remain.
    pub(super) fn run_cleanup(&mut self, call: ExprId, outer: Option<LocalId>) {
        self.frame.landing.iter_mut().for_each(|landing| landing.running = Some(outer));
        self.effect(call);
        self.frame.landing.iter_mut().for_each(|landing| landing.running = None);
    }

    /// At the function's end.
    #[cold]
    pub(super) fn place_landing(&mut self, position: Position) {
        let Some(landing) = &mut self.frame.landing else { return };
        let (pad, innermost, cleanups) = (landing.pad, landing.innermost, std::mem::take(&mut landing.cleanups));
        let [next, resume, end] = [(); 3].map(|()| self.build.label());
        self.build.jump(end);
        self.build.function.landing = Some([pad, resume].map(|label| self.build.label_symbol(label)));
        self.build.place_open(pad);
        let exception = self.receive_exception(position);

        self.build.place_open(next);
        let case = |&(local, _): &(LocalId, _)| ir::Case {
            low: number(Some(local)),
            high: number(Some(local)),
            target: self.build.label(),
        };
        let cases: Vec<_> = cleanups.iter().map(case).collect();
        let current = self.build.load(I32, Access::VOLATILE, innermost);
        self.build.switch(I32, current, cases.iter().copied(), resume);
        for (case, (local, outer)) in cases.into_iter().zip(cleanups) {
            self.build.place(case.target);
            self.run_cleanup(self.tree.locals[local].cleanup.expect("the local has a cleanup"), outer);
            self.build.jump(next);
        }

        self.build.place_open(resume);
        let callee = self.build.library_function("_Unwind_Resume");
        let exception = Datum::Scalar(self.build.load(I64, Access::VOLATILE, exception));
        let argument = abi::Argument::new(self.types.layout(Type::VOID_POINTER), exception);
        self.build.call_function(callee, &[argument], self.types.layout(Type::VOID), CallOptions::default());
        self.build.trap();
        self.build.place(end);
        self.frame.landing = None;
    }

    /// The unwinder arrives by an indirect branch, with the exception in `x0`. Returns where that is kept.
    fn receive_exception(&mut self, position: Position) -> Pointer {
        let constraint = Constraint::Register("x0".into());
        let operands =
            vec![ir::AssemblyOperand { constraint, ty: I64, input: None, output: true, early_clobber: false }];
        let template = b"hint #36".into();
        self.build.assembly(InlineAssembly { template, volatile: true, operands, position, ..Default::default() });
        let (exception, kept) = (self.build.result(I64, 0), self.temporary(Type::VOID_POINTER));
        self.build.store(I64, Access::VOLATILE, kept, exception);
        kept
    }
}
