//! Labels, jumps and reachability.

use cranelift_entity::EntityRef;

use super::Builder;
use super::integer::Comparison;
use crate::ir::*;

#[derive(Clone, Copy, Default)]
pub(super) struct LabelState {
    pub uses: u32,
    /// Where its `Label` instruction is, if it has one.
    pub placed: Option<u32>,
}

/// How many labels and markers may lie between a jump and its target for the jump to be dropped.
const FALL_THROUGH_WINDOW: usize = 6;

impl Builder {
    #[inline]
    pub fn label(&mut self) -> Label {
        self.labels.push(LabelState::default());
        Label::new(self.labels.len() - 1)
    }

    /// Whether live code jumps to the label so far.
    #[inline]
    pub fn is_used(&self, label: Label) -> bool {
        self.labels[label.index()].uses > 0
    }

    /// Places a label that only **earlier** code jumps to. If none does, the label vanishes and a dead path stays dead.
    #[inline]
    pub fn place(&mut self, label: Label) {
        if self.is_used(label) {
            self.fall_into(label);
            if self.is_used(label) {
                self.emit_label(label);
            }
        }
    }

    /// Places a label that **later** code may jump to: a loop's head, or a label of the source. It revives a dead path;
    /// what then proves unreachable is removed by [`Builder::finish`].
    pub fn place_open(&mut self, label: Label) {
        if self.is_used(label) {
            self.fall_into(label);
        } else if !self.live {
            self.needs_sweep = true;
        }
        self.emit_label(label);
    }

    /// Enters a loop that is tested at the bottom: jumps to `test` and places `body`, which the test jumps back to.
    pub fn enter_loop(&mut self, body: Label, test: Label) {
        self.needs_sweep |= !self.live;
        self.jump(test);
        self.revived.push(body);
        self.emit_label(body);
    }

    fn emit_label(&mut self, label: Label) {
        self.live = true;
        self.labels[label.index()].placed = Some(self.next_index());
        self.emit(Inst::Label(label));
        self.stable_from = self.next_index();
    }

    /// Removes a jump to the label that is about to be placed, or turns a branch over a jump into one branch.
    fn fall_into(&mut self, label: Label) {
        let insts = self.function.insts.values_mut().into_slice();
        let is_marker = |inst: &Inst| matches!(inst, Inst::Label(_) | Inst::Location(_) | Inst::Nop);
        let Some(skipped) = insts.iter().rev().take(FALL_THROUGH_WINDOW).position(|inst| !is_marker(inst)) else {
            return;
        };
        let index = insts.len() - 1 - skipped;
        let Inst::Jump(destination) = insts[index] else { return };
        if destination != label {
            match &mut insts[..index] {
                [.., Inst::Branch { condition, likelihood, target, .. }] if *target == label && skipped == 0 => {
                    (*condition, *likelihood, *target) = (condition.negated(), likelihood.negated(), destination);
                }
                _ => return,
            }
        }
        if skipped == 0 && index as u32 >= self.pinned_below {
            self.function.pop_inst();
        } else {
            insts[index] = Inst::Nop;
        }
        self.labels[label.index()].uses -= 1;
        self.live = true;
    }

    #[inline]
    fn use_label(&mut self, label: Label) {
        self.labels[label.index()].uses += u32::from(self.live);
    }

    #[inline]
    fn end_path(&mut self, inst: Inst) {
        self.emit(inst);
        self.live = false;
    }

    #[inline]
    pub fn jump(&mut self, target: Label) {
        self.use_label(target);
        self.end_path(Inst::Jump(target));
    }

    /// Jumps where the comparison of two scalars holds, and falls through otherwise.
    #[inline]
    pub fn branch(&mut self, condition: Condition, ty: Type, left: Operand, right: Operand, target: Label) {
        self.branch_expecting(Likelihood::Unknown, condition, ty, left, right, target);
    }

    /// Jumps where the truth of a scalar (that it is not zero) equals `truth`.
    #[inline]
    pub fn branch_if(&mut self, ty: Type, value: Operand, truth: bool, target: Label) {
        self.branch(if truth { Condition::NotEqual } else { Condition::Equal }, ty, value, Operand::ZERO, target);
    }

    pub fn branch_expecting(
        &mut self,
        likelihood: Likelihood,
        condition: Condition,
        ty: Type,
        left: Operand,
        right: Operand,
        target: Label,
    ) {
        match self.simplify_comparison(condition, ty, left, right) {
            Comparison::Known(true) => self.jump(target),
            Comparison::Known(false) => {}
            Comparison::Unknown { condition, ty, left, right } => {
                self.use_label(target);
                self.emit(Inst::Branch { condition, ty, likelihood, left, right, target });
            }
        }
    }

    /// Jumps to the case that holds an `i32` or `i64` value. Cases are disjoint and come in any order; their bounds are
    /// bit patterns, so that a range of unsigned values may cross the sign bit. Place their labels with `place`.
    pub fn switch(&mut self, ty: Type, value: Operand, cases: impl IntoIterator<Item = Case>, default: Label) {
        if !self.live {
            return;
        }
        let unused_bits = 64 - ty.bits();
        let (min, max) = (i64::MIN >> unused_bits, i64::MAX >> unused_bits);
        let known = self.as_integer(ty, value);
        let pool = &mut self.function.cases;
        let start = pool.len();
        for Case { low, high, target } in cases {
            let (low, high) = (low << unused_bits >> unused_bits, high << unused_bits >> unused_bits);
            if low <= high {
                pool.push(Case { low, high, target });
            } else {
                pool.extend([Case { low, high: max, target }, Case { low: min, high, target }]);
            }
        }
        if known.is_some() || pool.len() == start {
            let found = pool.drain(start..).find(|case| known.is_some_and(|key| (case.low..=case.high).contains(&key)));
            return self.jump(found.map_or(default, |case| case.target));
        }
        pool[start..].sort_unstable_by_key(|case| case.low);
        for case in &pool[start..] {
            self.labels[case.target.index()].uses += 1;
        }
        let cases = List { start: start as u32, len: (pool.len() - start) as u32 };
        let table = self.function.switches.push(Switch { cases, default });
        self.use_label(default);
        self.end_path(Inst::Switch { ty, value, table });
    }

    /// A new private symbol for the label's address. Ask once a label, and place the label with `place_open`.
    pub fn label_symbol(&mut self, label: Label) -> Symbol {
        let symbol = self.symbols.add(b"", SymbolKind::Function, Linkage::Private);
        self.labels[label.index()].uses += 1;
        self.function.label_symbols.push((label, symbol));
        symbol
    }

    /// Gives an address to the labels that have a symbol, but lie in code that was left out.
    pub(super) fn place_omitted_labels(&mut self) {
        for index in 0..self.function.label_symbols.len() {
            let (label, _) = self.function.label_symbols[index];
            if self.labels[label.index()].placed.is_none() {
                self.emit_label(label);
                self.trap();
            }
        }
    }

    pub fn jump_indirect(&mut self, address: Operand) {
        self.end_path(Inst::JumpIndirect(address));
    }

    /// Appends inline assembly. Fetch its outputs at once, with [`Builder::result`].
    pub fn assembly(&mut self, assembly: InlineAssembly) {
        if self.live {
            assembly.labels.iter().for_each(|&label| self.use_label(label));
            let block = self.function.assembly.push(assembly);
            self.emit(Inst::Assembly(block));
        }
    }

    /// Returns one operand for each element of the function's result.
    pub fn return_elements(&mut self, elements: &[Operand]) {
        if self.live {
            let elements = List::append(&mut self.function.operands, elements);
            self.end_path(Inst::Return(elements));
        }
    }

    /// Returns without a value. A function that has a result in registers returns zeros.
    pub fn return_nothing(&mut self) {
        self.return_elements(&[Operand::ZERO; 4][..self.function.result.count.into()]);
    }

    pub fn trap(&mut self) {
        self.end_path(Inst::Trap);
    }

    /// Ends the path, as after a call that does not return.
    pub fn unreachable(&mut self) {
        self.end_path(Inst::Unreachable);
    }
}
