//! What happens when control leaves a local's scope: its cleanup runs, or its part of the stack is freed.
//!
//! A jump past a few guards runs its own copy of each. Longer jumps share one copy, which stands at the end of the
//! guard's block, so that code grows with guards plus jumps and not with their product. Such a jump first notes its
//! destination in a variable.

use mcc_middle::ir::{Label, Variable};

use super::prelude::*;

/// The most guards that a jump runs by itself.
const MOST_COPIED: usize = 8;

/// Where a jump goes, and how many guards are in scope there.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub label: Label,
    pub depth: usize,
}

/// Something to undo on every way out of a local's scope.
pub(super) struct Guard {
    local: LocalId,
    exit: GuardExit,
    /// The local of the innermost cleanup among this guard and those outside it.
    cleanup: Option<LocalId>,
    /// The shared copy, and the least depth that a jump through it goes to.
    shared: Option<Target>,
    /// Of the jumps whose last guard this is.
    destinations: Vec<Label>,
}

#[derive(Clone, Copy)]
pub(super) enum GuardExit {
    Cleanup(ExprId),
    RestoreStack(Place),
}

impl Body<'_> {
    pub(super) fn add_guard(&mut self, local: LocalId, exit: GuardExit) {
        let mut cleanup = self.innermost_cleanup();
        if let GuardExit::Cleanup(_) = exit {
            let outer = cleanup.replace(local);
            self.frame.landing.iter_mut().for_each(|landing| landing.cleanups.push((local, outer)));
        }
        self.frame.guards.push(Guard { local, exit, cleanup, shared: None, destinations: Vec::new() });
    }

    #[inline]
    pub(super) fn innermost_cleanup(&self) -> Option<LocalId> {
        self.frame.guards.last()?.cleanup
    }

    /// How many of the current guards are in scope at a label. Locals are numbered in the order of their declarations.
    pub(super) fn depth_at(&self, label: LabelId) -> usize {
        let innermost = self.tree.labels[label].guard;
        self.frame.guards.partition_point(|guard| Some(guard.local) <= innermost)
    }

    /// Runs the guards above `depth`, innermost first.
    #[inline]
    pub(super) fn unwind_to(&mut self, depth: usize) {
        (depth..self.frame.guards.len()).rev().for_each(|index| self.run_guard(index));
    }

    fn run_guard(&mut self, index: usize) {
        match self.frame.guards[index].exit {
            _ if !self.build.is_live() => {}
            GuardExit::Cleanup(call) => {
                self.run_cleanup(call, self.frame.guards[..index].last().and_then(|outer| outer.cleanup))
            }
            GuardExit::RestoreStack(saved) => self.restore_stack(saved),
        }
    }

    /// Whether a jump from here to `depth` goes through the shared copies.
    #[inline]
    pub(super) fn is_long_jump(&self, depth: usize) -> bool {
        self.frame.guards.len() > depth + MOST_COPIED
    }

    #[inline]
    pub(super) fn jump(&mut self, target: Target) {
        if self.is_long_jump(target.depth) {
            return self.jump_through_shared(target);
        }
        self.unwind_to(target.depth);
        self.build.jump(target.label);
    }

    #[cold]
    fn jump_through_shared(&mut self, Target { label, depth }: Target) {
        if self.build.is_live() {
            let destination =
                *self.frame.destination.get_or_insert_with(|| self.build.variable_in(self.frame.scope, I32));
            let number = self.build.integer(I32, label.as_u32().into());
            self.build.set(destination, number);
            self.frame.guards[depth].destinations.push(label);
            self.enter_shared(depth);
        }
    }

    /// Jumps to the shared copy of the innermost guard, on the way to `depth` or above.
    fn enter_shared(&mut self, depth: usize) {
        let innermost = self.frame.guards.last_mut().expect("a guard lies above the depth");
        let shared = innermost.shared.get_or_insert_with(|| Target { label: self.build.label(), depth });
        shared.depth = shared.depth.min(depth);
        self.build.jump(shared.label);
    }

    /// Forgets the guards above `depth`, whose block ends here.
    #[inline]
    pub(super) fn end_guards(&mut self, depth: usize) {
        match self.frame.destination {
            Some(destination) => self.place_shared(destination, depth),
            None => self.frame.guards.truncate(depth),
        }
    }

    #[cold]
    fn place_shared(&mut self, destination: Variable, depth: usize) {
        let after = self.build.label();
        self.build.jump(after);
        for index in (depth..self.frame.guards.len()).rev() {
            let Some(shared) = self.frame.guards[index].shared else {
                self.frame.guards.pop();
                continue;
            };
            self.build.place(shared.label);
            self.run_guard(index);
            let mut labels = self.frame.guards.pop().map(|guard| guard.destinations).unwrap_or_default();
            labels.sort_unstable();
            labels.dedup();
            let onward =
                if shared.depth < index { self.build.label() } else { labels.pop().expect("a jump ends here") };
            let case = |target: Label| ir::Case { low: target.as_u32().into(), high: target.as_u32().into(), target };
            self.build.switch(I32, destination.into(), labels.into_iter().map(case), onward);
            if shared.depth < index {
                self.build.place(onward);
                self.enter_shared(shared.depth);
            }
        }
        self.build.place(after);
    }
}
