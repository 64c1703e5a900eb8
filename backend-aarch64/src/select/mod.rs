//! Selects machine instructions for one function, root by root, and hands them to the [`Sink`].
//!
//! Selection is driven by the destination: a tree is computed straight into the variable, argument or result register
//! that wants it, and each pattern may swallow the folded values under it.
//!
//! # Invariants
//! - Each folded value is selected exactly once. Looking at one costs nothing.
//! - A destination is written only after every operand has been read, since it may share a register with one.
//! - The flags hold nothing while an operand is being selected.

mod arithmetic;
mod assembly;
mod atomic;
mod bits;
mod call;
mod condition;
mod crossing;
mod entry;
mod float;
mod intrinsic;
mod memory;
mod multiply;
mod operand;
mod straight;
mod switch;
mod vector;

use mcc_middle::ir::{BinaryOp, Function, Inst, Intrinsic, Label, Type, Value};
use mcc_middle::{CodegenOptions, Optimization};

pub use assembly::InlineAssembler;
use condition::Test;
use straight::Saves;

use crate::Error;
use crate::analysis::{Analysis, BlockIndex, Flow, Invariant, Name, Names, Root, RootKind, Trees};
use crate::buffer::CodeLabel;
use crate::emit::{Mark, Object};
use crate::encode::*;
use crate::frame::Frame;
use crate::registers::{Homes, OUTERMOST, RegionIndex, Sink, Splits, VReg, bank_of};

/// In IR instructions, labels included.
const LONGEST_COPIED_BLOCK: usize = 6;

/// How far the selector trusts short branches. Code whose branches do not reach is selected again with less trust.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distances {
    /// Guessed from the IR.
    Estimated,
    /// `tbz` and halfword jump tables reach nothing.
    Long,
    /// Nor does anything but `b`.
    Longest,
}

/// All that is known before selection.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub function: &'a Function,
    pub options: &'a CodegenOptions,
    pub analysis: &'a Analysis,
    pub homes: &'a Homes,
    pub splits: &'a Splits,
    pub frame: &'a Frame,
    pub distances: Distances,
}

struct Selector<'a> {
    function: &'a Function,
    insts: &'a [Inst],
    options: &'a CodegenOptions,
    flow: &'a Flow,
    trees: &'a Trees,
    names: &'a Names,
    homes: &'a Homes,
    splits: &'a Splits,
    frame: &'a Frame,
    distances: Distances,
    sink: &'a mut Sink,
    object: &'a mut Object,
    assembler: &'a mut InlineAssembler,
    block: BlockIndex,
    /// The block whose code follows this one's.
    next_block: BlockIndex,
    /// That of the current root.
    position: u32,
    /// Those of the loop around this block.
    invariants: &'a [Invariant],
    /// The epilogue of the last `Return` with a frame, which others may share, and its block.
    last_epilogue: (CodeLabel, BlockIndex),
    /// That of the current block.
    region: RegionIndex,
    /// False on the paths that go without.
    has_frame: bool,
    /// By crossing, whether its code has been written.
    is_placed: Vec<bool>,
    /// Whether optimisation was asked for, even if the optimiser had to leave this function alone.
    is_optimized: bool,
    saves: Saves,
}

pub fn select(plan: Plan, sink: &mut Sink, object: &mut Object, assembler: &mut InlineAssembler) -> Result<(), Error> {
    let Plan { function, options, analysis: Analysis { flow, trees, names, .. }, homes, splits, frame, distances } =
        plan;
    let insts = function.insts.as_values_slice();
    let last_return = flow.blocks.iter().enumerate().rposition(|(index, block)| {
        block.reachable
            && block.exit.is_some_and(|exit| matches!(insts[exit as usize], Inst::Return(_)))
            && !splits.is_frameless(splits.region_of(index as BlockIndex))
    });
    splits.crossings.iter().for_each(|_| _ = sink.buffer.new_label());
    let last_epilogue = (sink.buffer.new_label(), last_return.unwrap_or(0) as BlockIndex);
    #[rustfmt::skip]
    let mut selector = Selector {
        function, insts, options, flow, trees, names, homes, splits, frame, distances, sink, object, assembler,
        block: 0, next_block: 0, position: 0, invariants: &[], last_epilogue,
        region: OUTERMOST, has_frame: !splits.has_frameless_paths(), is_placed: vec![false; splits.crossings.len()],
        is_optimized: options.optimization != Optimization::Fast, saves: Saves::default(),
    };
    selector.change_region(splits.region_of(0));
    selector.enter();
    selector.blocks()
}

fn width_of(ty: Type) -> Width {
    if ty == Type::I64 { Width::X } else { Width::W }
}

impl Selector<'_> {
    fn blocks(&mut self) -> Result<(), Error> {
        let last = self.flow.blocks.len() as BlockIndex - 1;
        while self.block < last {
            let block = &self.flow.blocks[self.block as usize];
            self.next_block = self.block_after(self.block);
            if block.is_target {
                if self.function.debug.is_exact {
                    self.sink.buffer.pad_empty_statement();
                }
                self.sink.buffer.bind(CodeLabel(self.block));
                self.forget_straight_code();
            }
            if block.is_indirect_target && self.options.branch_targets {
                self.sink.buffer.push(BTI_J);
            }
            self.invariants = if block.repeats { self.trees.invariants.of_block(self.block) } else { &[] };
            self.roots(&self.trees.roots[block.roots.start as usize..block.roots.end as usize])?;
            let previous = std::mem::replace(&mut self.block, self.next_block);
            if self.splits.is_split() && self.block < last {
                self.arrive(previous);
            }
        }
        // Even an unreachable function or label must have an address of its own.
        if self.sink.buffer.ends_at_label() {
            self.trap();
        }
        self.place_remaining_crossings();
        for &(label, symbol) in &self.function.label_symbols {
            self.sink.buffer.mark_label(CodeLabel(self.flow.target(label)), Mark::Symbol(symbol));
        }
        for &(name, label) in &self.assembler.named_blocks {
            self.sink.buffer.mark_label(label, Mark::Name(name));
        }
        Ok(())
    }

    #[inline]
    fn block_after(&self, mut block: BlockIndex) -> BlockIndex {
        block += 1;
        while !self.flow.blocks[block as usize].reachable {
            block += 1;
        }
        block
    }

    /// Roughly, how many IR instructions come before a block. In optimised code, debug information does not count.
    #[inline]
    fn progress(&self, block: BlockIndex) -> u32 {
        let block = &self.flow.blocks[block as usize];
        if self.is_optimized { 3 * (block.positions.start - self.trees.first_position) / 2 } else { block.insts.start }
    }

    #[inline]
    fn length(&self) -> u32 {
        self.progress(self.flow.blocks.len() as BlockIndex - 1)
    }

    #[inline]
    fn label(&self, label: Label) -> CodeLabel {
        self.entrance(self.flow.target(label))
    }

    /// The last thing that a block does.
    fn jump(&mut self, target: CodeLabel) {
        if target != self.entrance(self.next_block) {
            self.sink.buffer.jump(target);
        }
    }

    /// Within a loop, a jump to a short block that jumps on is replaced by that block's code.
    fn jump_or_copy(&mut self, target: BlockIndex) -> Result<(), Error> {
        let (here, block) = (&self.flow.blocks[self.block as usize], &self.flow.blocks[target as usize]);
        let roots = &self.trees.roots[block.roots.start as usize..block.roots.end as usize];
        let is_plain = |root: &Root| {
            root.kind != RootKind::Invariants
                && !matches!(self.insts[root.inst as usize], Inst::Call(_) | Inst::Assembly(_) | Inst::Intrinsic { .. })
        };
        if let [exit, others @ ..] = roots
            && target != self.next_block
            && here.repeats
            && block.repeats
            && block.insts.len() <= LONGEST_COPIED_BLOCK
            && roots.iter().all(is_plain)
            && let Inst::Jump(label) = self.insts[exit.inst as usize]
        {
            self.invariants = self.trees.invariants.of_block(target);
            self.roots(others)?;
            self.jump(self.label(label));
        } else if !self.jump_across(target) {
            self.jump(self.entrance(target));
        }
        Ok(())
    }

    /// `roots` run from the last to the first.
    fn roots(&mut self, roots: &[Root]) -> Result<(), Error> {
        for &root in roots.iter().rev() {
            self.begin(root.position);
            match root.kind {
                RootKind::Instruction if self.is_optimized => self.optimized_root(root)?,
                RootKind::Instruction => self.root(root)?,
                RootKind::Invariants => self.compute_invariants(),
                RootKind::Removed => {}
            }
        }
        Ok(())
    }

    fn trap(&mut self) {
        self.sink.buffer.push(BRK.encode(1000));
    }

    /// Starts afresh with temporaries, which avoid the names that are read at `position` or written there.
    #[inline]
    fn begin(&mut self, position: u32) {
        self.position = position;
        self.sink.begin_root(self.homes.occupied_at(position) | self.homes.occupied_at(position + 1));
    }

    #[inline(always)]
    fn root(&mut self, root: Root) -> Result<(), Error> {
        let inst = &self.insts[root.inst as usize];
        match *inst {
            Inst::Set { variable, value } => {
                self.compute(self.function.variables[variable].ty, Name::from(variable).into(), value);
            }
            Inst::Store { memory, flags, address, offset, value } => self.store(memory, flags, address, offset, value),
            Inst::Call(site) => self.call(root, &self.function.calls[site]),
            Inst::Jump(label) => self.jump_or_copy(self.flow.target(label))?,
            Inst::Branch { condition, ty, left, right, target, .. } => {
                self.branch(Test { condition, ty, left, right }, self.label(target));
            }
            Inst::Switch { ty, value, table } => self.switch(ty, value, self.function.switches[table]),
            Inst::JumpIndirect(address) => {
                let address = self.register(Type::POINTER, address);
                self.sink.consume(BR, [VReg::NONE, address]);
            }
            Inst::Return(operands) => self.leave(&self.function.operands[operands.range()]),
            Inst::Trap => self.trap(),
            Inst::Assembly(block) => {
                let assembly = &self.function.assembly[block];
                self.assembly(root, assembly).map_err(|error| error.or_at(assembly.position))?;
            }
            Inst::Intrinsic { op: Intrinsic::CompareExchangePair(ordering), operands, .. } => {
                self.compare_exchange_pair(root, ordering, &self.function.operands[operands.range()]);
            }
            Inst::Intrinsic { op: Intrinsic::AddPair { subtracts }, operands, .. } => {
                self.add_pair(root, subtracts, &self.function.operands[operands.range()]);
            }
            Inst::Location(point) => self.sink.buffer.locate(point, self.function.debug.is_exact),
            _ => {
                let to = match self.trees.name(Value::from_u32(root.inst)) {
                    Some(name) => name.into(),
                    None => self.sink.temporary(self.function.type_of(inst).map_or(Bank::General, bank_of)),
                };
                self.select(to, inst);
            }
        }
        Ok(())
    }

    /// Computes an instruction's value.
    fn select(&mut self, to: VReg, inst: &Inst) {
        let mark = self.sink.mark();
        match *inst {
            Inst::Load { ty, memory, flags, address, offset } => self.load(to, ty, memory, flags, address, offset),
            Inst::Binary { op: BinaryOp::And | BinaryOp::Or, .. } if self.as_junction(inst).is_some() => {
                self.truth(to, inst)
            }
            Inst::Binary { op, ty, left, right } if ty.is_integer() => self.integer_binary(to, op, ty, left, right),
            Inst::Binary { op, ty, left, right } => self.simd_binary(to, op, ty, left, right),
            Inst::Copy { ty, value } => self.compute(ty, to, value),
            Inst::Unary { op, ty, value } if ty.is_integer() => self.integer_unary(to, op, ty, value),
            Inst::Unary { op, ty, value } => self.simd_unary(to, op, ty, value),
            Inst::Compare { condition, ty, left, right } if ty.is_vector() => {
                self.vector_compare(to, condition, ty, left, right);
            }
            Inst::Compare { .. } | Inst::Overflows { .. } => self.truth(to, inst),
            Inst::Select { ty, condition, then, otherwise } => self.choose(to, ty, condition, then, otherwise),
            Inst::Convert { conversion, from, to: ty, value } => self.convert(to, conversion, from, ty, value),
            Inst::ExtractBits { ty, signed, low, width, value } => {
                self.extract(to, ty, signed, low.into(), width.into(), value);
            }
            Inst::InsertBits { ty, low, width, into, value } => {
                self.insert(to, ty, low.into(), width.into(), into, value)
            }
            Inst::Intrinsic { op, ty, operands } => {
                self.intrinsic(to, op, ty, &self.function.operands[operands.range()])
            }
            Inst::ThreadLocal { symbol, model } => self.thread_local(to, symbol, model),
            _ => unreachable!("{inst:?} yields no value"),
        }
        self.sink.release(mark);
    }
}
