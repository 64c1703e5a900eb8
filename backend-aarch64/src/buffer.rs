//! The machine code of one function while it grows: labels, branches, literals, and the instruction sequences that
//! reach any constant or offset. Everything here speaks of physical registers.

use mcc_middle::debug::Point;
use object::elf::RelocationType;

use crate::debug::Stretch;
use crate::emit::{Code, Mark, Relocation, Target, Unwind};
use crate::encode::*;
use crate::registers::Register;

/// A place in the code. The first labels are the blocks, by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeLabel(pub u32);

/// What is still to be filled in. Offsets count words unless they say otherwise.
enum Fixup {
    Instruction {
        at: u32,
        reach: Reach,
        label: CodeLabel,
    },
    /// The distance in words from `table`, in the halfword or word `at_byte`.
    TableEntry {
        at_byte: u32,
        size: Size,
        table: u32,
        label: CodeLabel,
    },
}

/// A load or store at an offset from a register.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub op: TransferOp,
    pub register: Register,
    pub base: Register,
    pub offset: i64,
}

/// A stretch of code, and the word at which it began.
pub struct Excerpt {
    start: u32,
    code: Code,
}

#[derive(Default)]
pub struct Buffer {
    pub code: Code,
    /// The source of the code from each byte offset on.
    pub points: Vec<(u32, Point)>,
    /// Noted only for the debug information of optimised code.
    pub stretches: Vec<Stretch>,
    labels: Vec<u32>,
    last_bound: u32,
    fixups: Vec<Fixup>,
    /// Each with the instruction that loads it.
    literals: Vec<(Size, u128, u32)>,
    /// The last access that the next may be paired with, and the length of the code after it.
    pairable: Option<(Transfer, u32)>,
    /// Likewise, the last constant that was added to a register, which the next access may take over.
    last_step: Option<(Register, i64, u32)>,
    /// Where the straight code began whose instructions may be looked at.
    run_start: u32,
}

impl Buffer {
    pub fn reset(&mut self, blocks: usize) {
        self.code.clear();
        self.points.clear();
        self.stretches.clear();
        self.labels.clear();
        self.labels.resize(blocks, 0);
        self.last_bound = 0;
        self.fixups.clear();
        self.literals.clear();
        self.separate();
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.code.words.len() as u32
    }

    /// Returns the instruction's index.
    #[inline]
    pub fn push(&mut self, instruction: Opcode) -> u32 {
        self.code.words.push(instruction.word());
        self.len() - 1
    }

    pub fn relocate(&mut self, at: u32, kind: RelocationType, target: Target, addend: i64) {
        self.code.relocations.push(Relocation { offset: 4 * at, kind, target, addend });
    }

    pub fn mark(&mut self, mark: Mark) {
        self.code.marks.push((4 * self.len(), mark));
    }

    /// With `is_exact`, no instruction serves both the code before and the code after.
    pub fn locate(&mut self, point: Point, is_exact: bool) {
        self.points.push((4 * self.len(), point));
        self.pairable = self.pairable.filter(|_| !is_exact);
    }

    /// Call it before a label where paths join, so that a statement without code cannot be mistaken for what follows.
    pub fn pad_empty_statement(&mut self) {
        if self.points.last().is_some_and(|&(offset, _)| offset == 4 * self.len()) {
            self.push(NOP);
        }
    }

    pub fn unwind(&mut self, change: Unwind) {
        self.mark(Mark::Unwind(change));
    }

    pub fn mark_label(&mut self, label: CodeLabel, mark: Mark) {
        self.code.marks.push((4 * self.labels[label.0 as usize], mark));
    }

    pub fn new_label(&mut self) -> CodeLabel {
        self.labels.push(0);
        CodeLabel(self.labels.len() as u32 - 1)
    }

    #[inline]
    pub fn bind(&mut self, label: CodeLabel) {
        self.labels[label.0 as usize] = self.len();
        self.last_bound = self.len();
        self.separate();
    }

    /// Keeps the next instruction from being combined with the last.
    #[inline]
    fn separate(&mut self) {
        (self.pairable, self.last_step, self.run_start) = (None, None, self.len());
    }

    pub fn ends_at_label(&self) -> bool {
        self.last_bound == self.len()
    }

    /// Lets `append` add to the code, and returns a copy of what it added.
    pub fn record<E>(&mut self, append: impl FnOnce(&mut Code) -> Result<(), E>) -> Result<Excerpt, E> {
        let (start, relocations, marks) = (self.len(), self.code.relocations.len(), self.code.marks.len());
        self.separate();
        append(&mut self.code)?;
        self.separate();
        let code = Code {
            words: self.code.words[start as usize..].to_vec(),
            relocations: self.code.relocations[relocations..].to_vec(),
            marks: self.code.marks[marks..].to_vec(),
            align: self.code.align,
            ..Code::default()
        };
        Ok(Excerpt { start, code })
    }

    /// Adds recorded code again, aligned as it was.
    pub fn repeat(&mut self, Excerpt { start, code }: &Excerpt) {
        self.separate();
        self.code.align = self.code.align.max(code.align);
        while !self.len().wrapping_sub(*start).is_multiple_of(code.align.max(4) / 4) {
            self.push(NOP);
        }
        let shift = self.len().wrapping_sub(*start).wrapping_mul(4);
        self.code.words.extend(&code.words);
        let moved = |offset: u32| offset.wrapping_add(shift);
        self.code.relocations.extend(code.relocations.iter().map(|&it| Relocation { offset: moved(it.offset), ..it }));
        self.code.marks.extend(code.marks.iter().map(|&(offset, mark)| (moved(offset), mark)));
        self.separate();
    }

    /// An instruction that refers to a label.
    #[inline]
    pub fn push_to(&mut self, instruction: Opcode, reach: Reach, label: CodeLabel) {
        let at = self.push(instruction);
        self.fixups.push(Fixup::Instruction { at, reach, label });
    }

    #[inline]
    pub fn jump(&mut self, label: CodeLabel) {
        self.push_to(B, Reach::Branch26, label);
    }

    /// A conditional branch of any range: its opposite, which skips a jump.
    #[cold]
    pub fn far_branch(&mut self, branch: Opcode, reach: Reach, label: CodeLabel) {
        let skip = self.new_label();
        self.push_to(branch.inverted_branch(), reach, skip);
        self.jump(label);
        self.bind(skip);
    }

    /// Each entry is the distance in words from the table's start.
    pub fn jump_table(&mut self, size: Size, targets: impl Iterator<Item = CodeLabel>) {
        let table = self.len();
        self.mark(Mark::Data);
        let mut at_byte = 4 * table;
        for label in targets {
            self.fixups.push(Fixup::TableEntry { at_byte, size, table, label });
            at_byte += size.bytes();
        }
        self.code.words.resize(at_byte.div_ceil(4) as usize, 0);
        self.mark(Mark::Instructions);
    }

    /// Loads from a literal behind the function.
    pub fn load_literal(&mut self, register: Register, size: Size, bits: u128) {
        let at = self.push(load_literal(register.bank(), size).rt(register.number()));
        self.literals.push((size, bits, at));
    }

    /// Adds a constant to the function's read-only data, and returns its offset there.
    pub fn add_to_pool(&mut self, size: Size, bits: u128) -> i64 {
        let bytes = size.bytes() as usize;
        let offset = self.code.pool.len().next_multiple_of(bytes);
        self.code.pool.resize(offset, 0);
        self.code.pool.extend_from_slice(&bits.to_le_bytes()[..bytes]);
        self.code.pool_align = self.code.pool_align.max(size.bytes());
        offset as i64
    }

    /// Places the literals and fills in all distances. `None` if one of them is out of reach.
    #[inline(never)]
    pub fn finish(&mut self) -> Option<()> {
        self.place_literals()?;
        let words = &mut self.code.words;
        for fixup in &self.fixups {
            let distance = |from: u32, label: CodeLabel| i64::from(self.labels[label.0 as usize]) - i64::from(from);
            match *fixup {
                Fixup::Instruction { at, reach, label } => {
                    words[at as usize] |= reach.field(4 * distance(at, label))?
                }
                Fixup::TableEntry { at_byte, size, table, label } => {
                    let entry = match size {
                        Size::H => u32::from(i16::try_from(distance(table, label)).ok()? as u16),
                        _ => distance(table, label) as u32,
                    };
                    words[at_byte as usize / 4] |= entry << (at_byte % 4 * 8);
                }
            }
        }
        Some(())
    }

    fn place_literals(&mut self) -> Option<()> {
        if self.literals.is_empty() {
            return Some(());
        }
        self.mark(Mark::Data);
        self.literals.sort_unstable_by_key(|&(size, bits, _)| (std::cmp::Reverse(size), bits));
        let words = &mut self.code.words;
        self.code.align = self.code.align.max(self.literals[0].0.bytes());
        words.resize(words.len().next_multiple_of(self.literals[0].0.bytes() as usize / 4), 0);
        for equals in self.literals.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
            let (size, bits, _) = equals[0];
            for &(_, _, at) in equals {
                words[at as usize] |= Reach::Branch19.field(4 * (words.len() as i64 - i64::from(at)))?;
            }
            words.extend((0..size.bytes() / 4).map(|word| (bits >> (32 * word)) as u32));
        }
        self.mark(Mark::Instructions);
        Some(())
    }

    /// Bits beyond `width` are ignored.
    #[inline]
    pub fn load_constant(&mut self, register: Register, width: Width, value: u64) {
        let (width, value) =
            if width == Width::W || value >> 32 == 0 { (Width::W, value as u32 as u64) } else { (width, value) };
        match move_imm(width, value) {
            Some(instruction) => _ = self.push(instruction.rd(register.number())),
            None => self.build_constant(register, width, value),
        }
    }

    /// Starts from all zeros or all ones, whichever leaves fewer halfwords to patch.
    fn build_constant(&mut self, register: Register, width: Width, value: u64) {
        let differing = |fill: u16| (0..width.bits() / 16).filter(move |index| (value >> (16 * index)) as u16 != fill);
        let (fill, mut op, mut bits) = match differing(u16::MAX).count() < differing(0).count() {
            true => (u16::MAX, MOVN, !value),
            false => (0, MOVZ, value),
        };
        for index in differing(fill) {
            self.push(op.encode(width, WideImm::halfword(bits, index)).rd(register.number()));
            (op, bits) = (MOVK, value);
        }
    }

    /// `to = from + offset` on 64 bits, where either may be the stack pointer.
    pub fn add_offset(&mut self, to: Register, from: Register, offset: i64) {
        let magnitude = offset.unsigned_abs();
        let (low, high) = (magnitude & 0xfff, magnitude & !0xfff);
        let (Some(low_part), Some(high_part)) = (AddImm::new(low), AddImm::new(high)) else {
            self.load_constant(Register::SCRATCH, Width::X, magnitude);
            let op = if offset < 0 { SUB_EXT } else { ADD_EXT };
            self.push(
                op.encode(Width::X, Extend::NONE).rd(to.number()).rn(from.number()).rm(Register::SCRATCH.number()),
            );
            return;
        };
        let op = if offset < 0 { SUB_IMM } else { ADD_IMM };
        let mut from = from;
        if high != 0 {
            self.push(op.encode(Width::X, high_part).rd(to.number()).rn(from.number()));
            from = to;
        }
        if low != 0 || from != to {
            self.push(op.encode(Width::X, low_part).rd(to.number()).rn(from.number()));
        }
    }

    /// Adds a small constant, which may become the write-back of a neighbouring access.
    #[inline]
    pub fn step(&mut self, to: Register, from: Register, amount: i64) {
        if let Some((access, end)) = self.pairable
            && (to, from, end) == (access.base, access.base, self.len())
            && (access.offset == 0 || access.offset == amount)
            && let indexing = if access.offset == 0 { Indexing::Post } else { Indexing::Pre }
            && let Some(combined) = with_write_back(access, indexing, amount)
        {
            return self.replace_last(combined);
        }
        let op = if amount < 0 { SUB_IMM } else { ADD_IMM };
        let magnitude = AddImm::new(amount.unsigned_abs()).expect("a step is small");
        self.push(op.encode(Width::X, magnitude).rd(to.number()).rn(from.number()));
        self.last_step = (to == from).then_some((to, amount, self.len()));
    }

    /// Drops the comparison that was just pushed, if the flags hold its result already or the instruction before it can
    /// set them. Returns the condition to use in place of `wanted`.
    pub fn spare_comparison(&mut self, wanted: Condition) -> Condition {
        const FARTHEST_REPEAT: usize = 6;
        let is_relocated = self.code.relocations.last().is_some_and(|last| last.offset + 8 >= 4 * self.len());
        let [earlier @ .., last] = &mut self.code.words[self.run_start as usize..] else { return wanted };
        let comparison = Opcode(*last);
        let mut before = earlier.iter().rev().take(FARTHEST_REPEAT).map(|&word| Opcode(word));
        let holds = match (before.find(|it| !it.preserves(comparison)), earlier.last_mut()) {
            _ if !comparison.only_compares() => return wanted,
            (Some(source), _) if source == comparison => wanted,
            (_, Some(word))
                if !is_relocated && let Some((setting, holds)) = Opcode(*word).absorbing(comparison, wanted) =>
            {
                *word = setting.word();
                holds
            }
            _ => return wanted,
        };
        self.code.words.pop();
        (self.pairable, self.last_step) = (None, None);
        holds
    }

    fn replace_last(&mut self, instruction: Opcode) {
        self.code.words.pop();
        self.push(instruction);
        self.separate();
    }

    /// An access at any offset, which may become one instruction with the previous one.
    #[inline]
    pub fn transfer(&mut self, transfer: Transfer) {
        if let Some((previous, end)) = self.pairable
            && end == self.len()
            && previous.op == transfer.op
            && previous.base == transfer.base
            && let Some(pair) = paired(previous, transfer)
        {
            self.replace_last(pair);
        } else if let Some((base, amount, end)) = self.last_step
            && end == self.len()
            && (base, 0) == (transfer.base, transfer.offset)
            && let Some(combined) = with_write_back(transfer, Indexing::Pre, amount)
        {
            self.replace_last(combined);
        } else if self.transfer_alone(transfer) {
            self.pairable = Some((transfer, self.len()));
        }
    }

    /// Returns whether one instruction was enough.
    #[inline(always)]
    pub fn transfer_alone(&mut self, transfer: Transfer) -> bool {
        let Transfer { op, register, base, offset } = transfer;
        let Some(address) = Address::offset(op.size(), offset) else {
            self.transfer_far(transfer);
            return false;
        };
        self.push(op.encode(address).rt(register.number()).rn(base.number()));
        true
    }

    #[cold]
    fn transfer_far(&mut self, Transfer { op, register, base, offset }: Transfer) {
        let scratch = Register::SCRATCH;
        let instruction = match Address::offset(op.size(), offset & 0xfff) {
            Some(low) if offset.unsigned_abs() < 0xfff_000 => {
                self.add_offset(scratch, base, offset & !0xfff);
                op.encode(low).rn(scratch.number())
            }
            _ => {
                self.load_constant(scratch, Width::X, offset as u64);
                op.encode(Address::indexed(IndexKind::X, false)).rn(base.number()).rm(scratch.number())
            }
        };
        self.push(instruction.rt(register.number()));
    }
}

fn with_write_back(Transfer { op, register, base, .. }: Transfer, indexing: Indexing, amount: i64) -> Option<Opcode> {
    let address = Address::unscaled(indexing, amount).filter(|_| register != base)?;
    Some(op.encode(address).rt(register.number()).rn(base.number()))
}

/// The `ldp` or `stp` that does the work of two like accesses from one base.
#[inline(never)]
fn paired(first: Transfer, second: Transfer) -> Option<Opcode> {
    let (size, bank) = (first.op.size(), first.register.bank());
    if size < Size::S || first.offset.abs_diff(second.offset) != size.bytes().into() {
        return None;
    }
    let op = if first.op == TransferOp::store(bank, size) {
        PairOp::store(bank, size)
    } else if first.register == first.base || first.register == second.register {
        return None;
    } else if first.op == LDRSW {
        LDPSW
    } else {
        PairOp::load(bank, size)
    };
    let (low, high) = if first.offset < second.offset { (first, second) } else { (second, first) };
    let address = PairAddress::new(size, Indexing::Offset, low.offset)?;
    Some(op.encode(address).rt(low.register.number()).rt2(high.register.number()).rn(low.base.number()))
}
