//! What selection must know in advance: blocks, expression trees, and where each variable is live.
//!
//! A value with one use and no hazard before it is *folded*: it is selected as part of its user. The instructions that
//! remain are *roots*, each with a tree of folded values under it. Variables and unfolded values are *names*, which get
//! a home for their whole life.
//!
//! Roots are numbered by *position*, in layout order. A root reads all its names at its position, and the name that it
//! writes is live from the next. A call takes two positions: one to read, and one at which it clobbers registers. In an
//! optimised function each block ends with a position of its own, so that exactly the names live into a block are live
//! at its first.

mod flow;
mod invariants;
mod liveness;
mod names;
mod reloads;
mod trees;
mod watch;

use mcc_middle::ir::{Function, FunctionFlags, Inst, Type};

pub use flow::{BlockIndex, ENTRY_FREQUENCY, Flow};
pub use invariants::{Invariant, Invariants};
pub use names::{Name, NameData, Names};
pub use trees::{Root, RootKind, Trees};

#[derive(Default)]
pub struct Analysis {
    pub flow: Flow,
    pub trees: Trees,
    pub names: Names,
    liveness: liveness::Liveness,
    watch: watch::Watch,
    reloads: reloads::Reloads,
}

impl Analysis {
    pub fn analyze(&mut self, function: &mut Function) {
        if !function.debug.is_exact && !function.flags.contains(FunctionFlags::OPTIMIZED) {
            self.reloads.remove(function);
        }
        let insts = function.insts.as_values_slice();
        self.flow.analyze(function, insts);
        self.names.reset(function);
        self.trees.build(function, &mut self.flow, &mut self.names);
        self.liveness.extend_across_blocks(function, &self.flow, &mut self.names, &mut self.trees);
        if function.debug.is_exact {
            self.watch.keep_locals(function, &mut self.names, &mut self.trees);
        } else if !function.flags.contains(FunctionFlags::OPTIMIZED) {
            self.trees.merge_parameter_copies(function, &mut self.names);
        }
    }
}

/// The `Result`s of the instruction at `index`: for each its own index, its type and the element that it picks.
pub fn results_after(insts: &[Inst], index: u32) -> impl Iterator<Item = (u32, Type, u8)> {
    (index + 1..).zip(&insts[index as usize + 1..]).map_while(|(at, inst)| match *inst {
        Inst::Result { ty, index } => Some((at, ty, index)),
        _ => None,
    })
}
