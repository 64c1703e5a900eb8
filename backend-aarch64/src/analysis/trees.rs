//! Gathers instructions into trees, in one pass from the last to the first, which also drops unused values.
//!
//! Going backwards, all uses of a value are known when its instruction is reached. It is folded if it has one use, in
//! its own block, and would yield the same at its root: no call, no write to a variable and, for a load, no store lies
//! between.

use std::num::NonZero;
use std::ops::Range;

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;
use mcc_middle::ir::{
    Access, BinaryOp, Call, Function, FunctionFlags, Inst, Intrinsic, Locations, Operand, OperandKind, Passing,
    TlsModel, Type, Value, Variable,
};

use super::flow::Block;
use super::{BlockIndex, ENTRY_FREQUENCY, Flow, Invariants, Name, Names};
use crate::registers::{Register, RegisterSet, fixed};

/// Bounds the selector's recursion and its temporaries.
const DEEPEST_TREE: u8 = 12;
const MOST_RARE_CALLS: u32 = 3;

#[derive(Clone, Copy, Default)]
struct ValueData {
    name: PackedOption<Name>,
    /// The position of the last use in its own block.
    last_use: u32,
    /// A root that sets a variable to the value, which the variable then keeps for as long as the value is used.
    assignment: Option<NonZero<u32>>,
    uses: u8,
    depth: u8,
    hint: Option<Register>,
    is_folded: bool,
}

#[derive(Clone, Copy)]
pub struct Root {
    pub kind: RootKind,
    pub inst: u32,
    pub position: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RootKind {
    Instruction,
    /// Fills the registers of the invariants of the loop that follows.
    Invariants,
    Removed,
}

/// What the function asks of its frame.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub calls: u32,
    /// For another reason than calls.
    pub frame_record: bool,
    pub moves_stack_pointer: bool,
    pub starts_variadic_list: bool,
    pub has_stack_parameters: bool,
    /// The calls are few and rare, and nothing else is known to need a frame.
    pub only_rare_calls: bool,
    pub outgoing_bytes: u32,
}

#[derive(Default)]
pub struct Trees {
    values: Vec<ValueData>,
    /// From the last to the first.
    pub roots: Vec<Root>,
    /// Positions count down from the end, so the first is not zero. Parameters are written at it.
    pub first_position: u32,
    pub end_position: u32,
    /// For each position, the sum of the frequencies of the calls that clobber at or after it.
    pub calls_from: Vec<u64>,
    /// The registers that assembly and other fixed sequences destroy, and where.
    pub clobbers: Vec<(u32, RegisterSet)>,
    pub slot_is_used: Vec<bool>,
    pub needs: Needs,
    pub invariants: Invariants,
    /// The roots that set one variable to another.
    copies: Vec<u32>,
}

impl Trees {
    #[inline]
    pub fn is_folded(&self, value: Value) -> bool {
        self.values[value.index()].is_folded
    }

    /// `None` where nothing reads the value.
    #[inline]
    pub fn name(&self, value: Value) -> Option<Name> {
        self.values[value.index()].name.expand()
    }

    pub(super) fn remove_root(&mut self, root: NonZero<u32>) {
        self.roots[root.get() as usize].kind = RootKind::Removed;
    }

    /// A variable that is only ever set to a parameter, which is itself never set, is that parameter by another name.
    pub(super) fn merge_parameter_copies(&mut self, function: &Function, names: &mut Names) {
        for &root in &self.copies {
            let root = &mut self.roots[root as usize];
            if let Inst::Set { variable, value } = function.insts[Value::from_u32(root.inst)]
                && let OperandKind::Variable(source) = value.kind()
                && let (name, source) = (Name::from(variable), Name::from(source))
                && (names[name].writes, names[source].writes) == (1, 0)
                && names[name].ty == names[source].ty
                && !names[name].is_parameter
            {
                names.merge(name, source);
                root.kind = RootKind::Removed;
            }
        }
    }

    #[inline(never)]
    pub(super) fn build(&mut self, function: &Function, flow: &mut Flow, names: &mut Names) {
        let insts = function.insts.as_values_slice();
        self.values.clear();
        self.values.resize(insts.len(), ValueData::default());
        self.slot_is_used.clear();
        self.slot_is_used.resize(function.slots.len(), false);
        self.roots.clear();
        self.clobbers.clear();
        self.copies.clear();
        self.invariants.clear();
        self.needs = Needs::default();
        let is_optimized = function.flags.contains(FunctionFlags::OPTIMIZED);
        let end = 2 * insts.len() + flow.loops.len() + 1 + if is_optimized { flow.blocks.len() } else { 0 };
        self.end_position = end as u32;
        if self.calls_from.len() < end + 2 {
            self.calls_from.resize(end + 2, 0);
        }
        self.calls_from[end..end + 2].fill(0);

        let mut walk = Walk {
            function,
            insts,
            trees: self,
            names,
            block: 0,
            block_start: 0,
            frequency: 0,
            position: end as u32,
            calls: 0,
            next_barrier: u32::MAX,
            next_store: u32::MAX,
        };
        let mut loops = flow.loops.len();
        for index in (0..flow.blocks.len() as u32).rev() {
            let (end_position, first_root) = (walk.position, walk.trees.roots.len() as u32);
            while loops > 0 && flow.loops[loops - 1].start > index + 1 {
                loops -= 1;
            }
            let current_loop = flow.loops[..loops].last().cloned().unwrap_or_default();
            if index + 1 == current_loop.end && flow.has_one_entrance(current_loop.clone()) {
                walk.trees.invariants.open_loop(current_loop.clone(), end_position);
            }
            let block = &mut flow.blocks[index as usize];
            if block.reachable {
                if is_optimized {
                    walk.add_position();
                }
                walk.block(index, block, index + 1 == current_loop.start);
            }
            block.positions = walk.position..end_position;
            block.roots = first_root..walk.trees.roots.len() as u32;
        }
        walk.receive_parameters();
        let (call_frequency, needs) = (walk.calls, self.needs);
        self.needs.only_rare_calls = !function.debug.is_exact
            && (1..=MOST_RARE_CALLS).contains(&needs.calls)
            && call_frequency < u64::from(ENTRY_FREQUENCY / needs.calls.min(2))
            && !(needs.frame_record
                || needs.moves_stack_pointer
                || needs.starts_variadic_list
                || needs.has_stack_parameters)
            && needs.outgoing_bytes == 0
            && !function.flags.intersects(FunctionFlags::STACK_PROTECTED | FunctionFlags::CALLS_RETURNS_TWICE)
            && !self.slot_is_used.contains(&true);
    }
}

struct Walk<'a> {
    function: &'a Function,
    insts: &'a [Inst],
    trees: &'a mut Trees,
    names: &'a mut Names,
    block: BlockIndex,
    block_start: u32,
    frequency: u64,
    /// That of the root visited last, which is the next to run.
    position: u32,
    calls: u64,
    /// The position of the next call, jump or other root that no tree may be moved past.
    next_barrier: u32,
    next_store: u32,
}

impl Walk<'_> {
    fn block(&mut self, index: BlockIndex, block: &Block, enters_loop: bool) {
        (self.block, self.block_start, self.frequency) = (index, block.insts.start, block.frequency.into());
        self.next_barrier = u32::MAX;
        // The loop's invariants are computed just before the jump into it, if there is one.
        let mut rest = block.insts.clone();
        if enters_loop {
            let entry = block.exit.unwrap_or(rest.end);
            self.visit_all(entry..std::mem::replace(&mut rest.end, entry));
            if self.trees.invariants.close_loop(self.names, self.position, self.frequency) {
                let position = self.add_position();
                self.trees.roots.push(Root { kind: RootKind::Invariants, inst: 0, position });
            }
        }
        self.visit_all(rest);
        self.names.finish_block(index);
    }

    fn visit_all(&mut self, insts: Range<u32>) {
        for inst in insts.rev() {
            self.visit(inst);
        }
    }

    #[inline(always)]
    fn visit(&mut self, index: u32) {
        let inst = &self.insts[index as usize];
        match *inst {
            Inst::Load { flags, address, .. } => {
                let is_volatile = flags.contains(Access::VOLATILE);
                if is_volatile || self.is_used(index) {
                    let stays = flags.intersects(Access::VOLATILE | Access::PAIRED);
                    let (root, depth) = self.place(index, if stays { 0 } else { self.next_store });
                    self.read(Type::POINTER, address, root, depth);
                }
            }
            Inst::Binary { op, ty, left, right } => {
                if self.is_used(index) {
                    let (root, depth) = self.place(index, u32::MAX);
                    self.read(ty, left, root, depth);
                    match (op, right.kind()) {
                        // A constant divisor becomes some other constant.
                        (
                            BinaryOp::SignedDiv | BinaryOp::UnsignedDiv,
                            OperandKind::Constant(_) | OperandKind::Immediate(_),
                        ) => {}
                        (BinaryOp::Mul, OperandKind::Immediate(factor)) => {
                            self.trees.invariants.note_factor(self.function, factor, right, self.frequency);
                        }
                        _ => self.read(ty, right, root, depth),
                    }
                }
            }
            Inst::Convert { from: ty, value, .. } | Inst::Copy { ty, value } => {
                if self.is_used(index) {
                    let (root, depth) = self.place(index, u32::MAX);
                    self.read(ty.widened(), value, root, depth);
                    if let (Inst::Copy { .. }, Some(name)) = (inst, self.trees.name(Value::from_u32(index))) {
                        self.pair(name, value);
                    }
                }
            }
            Inst::Store { memory, flags, address, value, .. } => {
                self.next_store = self.add_root(index);
                self.read(Type::POINTER, address, self.position, 0);
                let depth = if flags.contains(Access::PAIRED) { DEEPEST_TREE } else { 0 };
                self.read(memory.widened(), value, self.position, depth);
            }
            Inst::Set { variable, value } => self.set(index, variable, value),
            Inst::Branch { ty, left, right, .. } => {
                self.next_barrier = self.add_root(index);
                self.read(ty, left, self.position, 0);
                self.read(ty, right, self.position, 0);
            }
            Inst::Call(site) => self.call(index, &self.function.calls[site]),
            Inst::Return(operands) => {
                self.next_barrier = self.add_root(index);
                for (element, &operand) in (0..).zip(&self.function.operands[operands.range()]) {
                    self.pass(operand);
                    self.hint(operand, Register::of_result(self.function.result.element, element));
                }
            }
            Inst::Jump(_) => self.next_barrier = self.add_root(index),
            Inst::Switch { .. } | Inst::JumpIndirect(_) | Inst::Trap => self.barrier(index),
            Inst::Result { ty, index: element } => {
                self.trees.values[index as usize].hint = Some(Register::of_result(ty, element));
                self.write_value(index, self.position - 1);
            }
            Inst::Location(_) => {
                self.trees.roots.push(Root { inst: index, position: self.position, kind: RootKind::Instruction });
            }
            Inst::Label(_) | Inst::Unreachable | Inst::Nop => {}
            Inst::Intrinsic { op, .. } if !is_pure(op) => self.effect(index),
            Inst::Assembly(_) | Inst::ThreadLocal { model: TlsModel::Dynamic, .. } => self.effect(index),
            _ if !self.is_used(index) => {}
            _ => {
                let (root, depth) = self.place(index, u32::MAX);
                self.read_all(inst, root, depth);
            }
        }
    }

    #[inline]
    fn is_used(&self, index: u32) -> bool {
        let value = &self.trees.values[index as usize];
        value.uses > 0 || value.name.is_some()
    }

    /// Folds a value, unless its use lies beyond `limit`, or else makes it a root. Returns the position and the depth at
    /// which its operands are read.
    #[inline(always)]
    fn place(&mut self, index: u32, limit: u32) -> (u32, u8) {
        let value = &mut self.trees.values[index as usize];
        if value.uses == 1
            && value.name.is_none()
            && value.last_use <= self.next_barrier.min(limit)
            && value.depth < DEEPEST_TREE
        {
            value.is_folded = true;
            return (value.last_use, value.depth + 1);
        }
        let position = self.add_root(index);
        self.write_value(index, position);
        (position, 0)
    }

    #[inline]
    fn add_position(&mut self) -> u32 {
        self.position -= 1;
        self.trees.calls_from[self.position as usize] = self.calls;
        self.position
    }

    #[inline(always)]
    fn add_root(&mut self, inst: u32) -> u32 {
        let position = self.add_position();
        self.trees.roots.push(Root { inst, position, kind: RootKind::Instruction });
        position
    }

    fn type_of(&self, index: u32) -> Type {
        self.function.type_of(&self.insts[index as usize]).expect("only values are used")
    }

    fn name_of_value(&mut self, index: u32) -> Name {
        self.trees.values[index as usize].name.expand().unwrap_or_else(|| {
            let name = self.names.add(self.type_of(index));
            self.trees.values[index as usize].name = name.into();
            name
        })
    }

    fn write_value(&mut self, index: u32, position: u32) {
        if !self.is_used(index) {
            return;
        }
        let ValueData { last_use, uses, hint, .. } = self.trees.values[index as usize];
        let mut weight = self.frequency * (u64::from(uses) + 1);
        if self.compute_in_variable(index) {
            self.next_barrier = position;
            weight -= 2 * self.frequency;
        } else if self.trees.values[index as usize].name.is_none() {
            let name = self.names.add_live(self.type_of(index), position + 1..last_use + 1, weight);
            self.names[name].hint = hint;
            self.trees.values[index as usize].name = name.into();
            return;
        }
        let name = self.name_of_value(index);
        if uses > 0 {
            self.names.read(name, last_use, 0);
        }
        self.names[name].hint = hint.or(self.names[name].hint);
        self.names.write(name, self.block, position, weight, None);
    }

    #[inline(always)]
    fn read(&mut self, ty: Type, operand: Operand, root: u32, depth: u8) {
        match operand.kind() {
            OperandKind::Value(value) if value.as_u32() >= self.block_start => {
                let value = &mut self.trees.values[value.index()];
                value.uses = value.uses.saturating_add(1);
                value.last_use = value.last_use.max(root);
                value.depth = depth;
            }
            OperandKind::Value(value) => {
                let name = self.name_of_value(value.as_u32());
                self.names.read(name, root, self.frequency);
            }
            OperandKind::Variable(variable) => self.names.read(variable.into(), root, self.frequency),
            OperandKind::Slot(slot) => self.trees.slot_is_used[slot.index()] = true,
            OperandKind::Immediate(-0x1_0000..0x1_0000) => {}
            _ => self.trees.invariants.note(self.function, ty, operand, self.frequency),
        }
    }

    /// Reads an argument or result. Keeping such a constant in a register would save little.
    fn pass(&mut self, operand: Operand) {
        if !Invariants::could_be(operand) {
            self.read(Type::POINTER, operand, self.position, 0);
        }
    }

    fn read_all(&mut self, inst: &Inst, root: u32, depth: u8) {
        self.function.for_each_operand(inst, |ty, operand| self.read(ty, operand, root, depth));
    }

    fn hint(&mut self, operand: Operand, register: Register) {
        match operand.kind() {
            OperandKind::Value(value) => self.trees.values[value.index()].hint = Some(register),
            OperandKind::Variable(variable) => self.names[variable.into()].hint = Some(register),
            _ => {}
        }
    }

    /// Notes that `name` is a copy of `source`.
    fn pair(&mut self, name: Name, source: Operand) {
        let source = match source.kind() {
            OperandKind::Variable(variable) => variable.into(),
            OperandKind::Value(value) if let Some(source) = self.trees.name(value) => source,
            _ => return,
        };
        self.names[name].partner = Some(source);
        self.names[source].partner = Some(name);
    }

    fn barrier(&mut self, index: u32) {
        self.next_barrier = self.add_root(index);
        self.read_all(&self.insts[index as usize], self.position, 0);
    }

    fn set(&mut self, index: u32, variable: Variable, operand: Operand) {
        let name = Name::from(variable);
        let position = self.add_root(index);
        let root = self.trees.roots.len() as u32 - 1;
        self.next_barrier = position;
        let removable = NonZero::new(root).filter(|_| !self.function.debug.is_exact);
        match operand.kind() {
            OperandKind::Value(value) => {
                let value = &mut self.trees.values[value.index()];
                value.assignment = NonZero::new(root).filter(|_| value.last_use <= self.names[name].next_write);
            }
            OperandKind::Variable(_) => self.trees.copies.push(root),
            _ => {}
        }
        self.names.write(name, self.block, position, self.frequency, removable);
        self.read(self.names[name].ty, operand, position, 0);
        self.pair(name, operand);
    }

    /// Gives a value the name of the variable that is later set to it, if nothing uses the variable in between.
    fn compute_in_variable(&mut self, index: u32) -> bool {
        let ValueData { name, assignment: Some(root), .. } = self.trees.values[index as usize] else { return false };
        let Root { inst, position, .. } = self.trees.roots[root.get() as usize];
        let Inst::Set { variable, .. } = self.insts[inst as usize] else { return false };
        let data = &self.names[variable.into()];
        let fits = name.is_none() && data.next_reference == position && data.ty == self.type_of(index);
        if fits {
            self.trees.values[index as usize].name = Name::from(variable).into();
            self.trees.remove_root(root);
        }
        fits
    }

    fn call(&mut self, index: u32, call: &Call) {
        if !call.is_tail {
            self.calls += self.frequency;
            self.trees.needs.calls += 1;
        }
        self.trees.values[index as usize].hint = Some(Register::of_result(call.result.element, 0));
        let clobbers_at = self.add_position();
        self.write_value(index, clobbers_at);
        self.next_barrier = self.add_root(index);
        if !matches!(call.callee.kind(), OperandKind::Symbol(_) | OperandKind::Import(_)) {
            self.read(Type::POINTER, call.callee, self.position, 0);
        }
        let function = self.function;
        let arguments = &function.operands[call.arguments.range()];
        arguments.iter().for_each(|&argument| self.pass(argument));
        let stack_bytes = for_each_register(&function.passings[call.parameters.range()], |element, register| {
            self.hint(arguments[element], register);
        });
        self.trees.needs.outgoing_bytes = self.trees.needs.outgoing_bytes.max(stack_bytes);
    }

    /// An intrinsic, assembly or thread-local access that must stay where it is.
    fn effect(&mut self, index: u32) {
        let inst = &self.insts[index as usize];
        let clobbered = fixed::clobbered_by(self.function, inst);
        let clobbers_at = self.add_position();
        self.trees.clobbers.push((clobbers_at, clobbered));
        self.write_value(index, clobbers_at);
        self.barrier(index);
        let needs = &mut self.trees.needs;
        needs.frame_record |= clobbered.contains(Register::LINK);
        if let Inst::Intrinsic { op, .. } = inst {
            needs.frame_record |= matches!(op, Intrinsic::FrameAddress | Intrinsic::ReturnAddress);
            needs.moves_stack_pointer |= matches!(op, Intrinsic::Alloca | Intrinsic::StackRestore);
            needs.starts_variadic_list |= matches!(op, Intrinsic::VaStart);
        }
    }

    /// Parameters are written before the first block, which may itself be a loop's head.
    fn receive_parameters(&mut self) {
        let position = self.add_position();
        self.trees.first_position = position;
        let variables = &self.function.parameter_variables;
        for &variable in variables {
            self.names.add_range(variable.into(), position..position + 1);
            self.names[variable.into()].is_parameter = true;
            self.names[variable.into()].weight += u64::from(ENTRY_FREQUENCY);
        }
        let stack_bytes = for_each_register(&self.function.parameters, |element, register| {
            self.names[variables[element].into()].hint = Some(register);
        });
        self.trees.needs.has_stack_parameters = stack_bytes > 0;
    }
}

fn is_pure(op: Intrinsic) -> bool {
    matches!(op, Intrinsic::FusedMultiplyAdd | Intrinsic::Splat | Intrinsic::ExtractLane(_) | Intrinsic::InsertLane(_))
}

/// Visits the elements that travel in registers, by their number among all. Returns the bytes that the rest take.
#[inline]
fn for_each_register(passings: &[Passing], mut visit: impl FnMut(usize, Register)) -> u32 {
    let mut locations = Locations::default();
    let mut first = 0;
    for &passing in passings {
        let start = locations.assign(passing);
        for element in 0..passing.count {
            if let Some(register) = Register::of_element(start, element) {
                visit(first + usize::from(element), register);
            }
        }
        first += usize::from(passing.count);
    }
    locations.stack_used
}
