//! Removes the code that was revived for the sake of a jump that never came.

use cranelift_entity::EntityRef;

use super::Builder;
use crate::ir::*;

impl Builder {
    #[cold]
    pub(super) fn sweep(&mut self) {
        let function = &mut self.function;
        let position = |label: Label| self.labels[label.index()].placed;
        let mut reached = vec![false; function.insts.len()];
        let mut pending = vec![0];
        pending.extend(function.label_symbols.iter().filter_map(|&(label, _)| position(label)));
        while let Some(start) = pending.pop() {
            for (inst, reached) in function.insts.as_values_slice().iter().zip(&mut reached).skip(start as usize) {
                if std::mem::replace(reached, true) {
                    break;
                }
                function.for_each_target(inst, |label| pending.extend(position(label)));
                if inst.ends_path() {
                    break;
                }
            }
        }
        for (inst, reached) in function.insts.values_mut().zip(reached) {
            if !reached {
                *inst = Inst::Nop;
            }
        }
    }
}
