//! Gathers instructions into trees, in one pass from the last to the first, which also drops unused values.
//!
//! Going backwards, all uses of a value are known when its instruction is reached. It is folded if it has one use, in
//! its own block, and would yield the same at its root: no call, no write to a variable that it reads and, for a load,
//! no store lies between.

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;
use mcc_middle::CodegenOptions;
use mcc_middle::ir::{
    Access, BinaryOp, Call, Function, Inst, Intrinsic, Location, Locations, Operand, OperandKind, Passing, TlsModel,
    Value, Variable,
};

use super::{BlockIndex, Flow, Name, Names, for_each_operand, result_type};
use crate::registers::{Register, RegisterSet, fixed};

/// Bounds the selector's recursion and its temporaries.
const DEEPEST_TREE: u8 = 12;

/// How the selector gets at a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// From its name, which its own root writes.
    #[default]
    Named,
    /// By selecting its instruction at its one use.
    Folded,
    /// The old value in `v++`: it is read from the variable, and the next instruction's constant is added afterwards.
    Stepped,
}

#[derive(Clone, Copy, Default)]
struct ValueData {
    name: PackedOption<Name>,
    /// The position of the last use in its own block.
    last_use: u32,
    uses: u8,
    depth: u8,
    is_address: bool,
    hint: Option<Register>,
    role: Role,
}

#[derive(Clone, Copy)]
pub struct Root {
    pub inst: u32,
    pub position: u32,
    pub is_removed: bool,
}

/// What the function asks of its frame.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub frame_record: bool,
    pub moves_stack_pointer: bool,
    pub starts_variadic_list: bool,
    pub outgoing_bytes: u32,
}

#[derive(Default)]
pub struct Trees {
    values: Vec<ValueData>,
    /// From the last to the first.
    pub roots: Vec<Root>,
    /// Positions count down from the end, so the first is not zero. Parameters are written at it.
    pub first_position: u32,
    /// For each position, the sum of the frequencies of the calls that clobber at or after it.
    pub calls_from: Vec<u64>,
    /// The registers that assembly and other fixed sequences destroy, and where.
    pub clobbers: Vec<(u32, RegisterSet)>,
    pub slot_is_used: Vec<bool>,
    pub needs: Needs,
}

impl Trees {
    #[inline]
    pub fn role(&self, value: Value) -> Role {
        self.values[value.index()].role
    }

    /// `None` where nothing reads the value.
    #[inline]
    pub fn name(&self, value: Value) -> Option<Name> {
        self.values[value.index()].name.expand()
    }

    pub(super) fn remove_root(&mut self, root: u32) {
        self.roots[root as usize].is_removed = true;
    }

    pub(super) fn build(&mut self, function: &Function, options: &CodegenOptions, flow: &mut Flow, names: &mut Names) {
        let insts = function.insts.as_values_slice();
        self.values.clear();
        self.values.resize(insts.len(), ValueData::default());
        self.slot_is_used.clear();
        self.slot_is_used.resize(function.slots.len(), false);
        self.roots.clear();
        self.clobbers.clear();
        self.needs = Needs::default();
        let end = 2 * insts.len() + 1;
        if self.calls_from.len() < end + 2 {
            self.calls_from.resize(end + 2, 0);
        }
        self.calls_from[end..end + 2].fill(0);

        let mut walk = Walk {
            function,
            insts,
            options,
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
        for (index, block) in flow.blocks.iter_mut().enumerate().rev() {
            let (end_position, first_root) = (walk.position, walk.trees.roots.len() as u32);
            if block.reachable {
                (walk.block, walk.block_start, walk.frequency) =
                    (index as u32, block.insts.start, block.frequency.into());
                walk.next_barrier = u32::MAX;
                block.insts.clone().rev().for_each(|inst| walk.visit(inst));
                walk.names.finish_block(index as u32);
            }
            block.positions = walk.position..end_position;
            block.roots = first_root..walk.trees.roots.len() as u32;
        }
        walk.receive_parameters();
    }
}

struct Walk<'a> {
    function: &'a Function,
    insts: &'a [Inst],
    options: &'a CodegenOptions,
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
    #[inline]
    fn visit(&mut self, index: u32) {
        let inst = &self.insts[index as usize];
        match *inst {
            Inst::Load { flags, address, .. } => {
                let is_volatile = flags.contains(Access::VOLATILE);
                if is_volatile || self.is_used(index) {
                    let (root, depth) = self.place(index, |walk, root| {
                        !is_volatile && root <= walk.next_store && walk.is_unchanged_until(address, root)
                    });
                    self.read_address(address, root, depth);
                }
            }
            Inst::Binary { left, right, .. } | Inst::Compare { left, right, .. } => {
                if self.is_used(index) {
                    let (root, depth) = self.place(index, |walk, root| {
                        walk.is_unchanged_until(left, root) && walk.is_unchanged_until(right, root)
                    });
                    self.read(left, root, depth);
                    self.read(right, root, depth);
                }
            }
            Inst::Store { address, value, .. } => {
                self.next_store = self.add_root(index);
                self.read_address(address, self.position, 0);
                self.read(value, self.position, 0);
            }
            Inst::Set { variable, value } => self.set(index, variable, value),
            Inst::Branch { left, right, .. } => {
                self.next_barrier = self.add_root(index);
                self.read(left, self.position, 0);
                self.read(right, self.position, 0);
            }
            Inst::Call(site) => self.call(index, &self.function.calls[site]),
            Inst::Return(operands) => {
                self.barrier(index);
                for (element, &operand) in (0..).zip(&self.function.operands[operands.range()]) {
                    self.hint(operand, Register::of_result(self.function.result.element, element));
                }
            }
            Inst::Jump(_) | Inst::Switch { .. } | Inst::JumpIndirect(_) | Inst::Trap => self.barrier(index),
            Inst::Result { ty, index: element } => {
                self.trees.values[index as usize].hint = Some(Register::of_result(ty, element));
                self.write_value(index, self.position - 1);
            }
            Inst::Location(_) => {
                self.trees.roots.push(Root { inst: index, position: self.position, is_removed: false });
            }
            Inst::Label(_) | Inst::Unreachable | Inst::Nop => {}
            Inst::Intrinsic { op, .. } if !is_pure(op) => self.effect(index),
            Inst::Assembly(_) | Inst::ThreadLocal { model: TlsModel::Dynamic, .. } => self.effect(index),
            _ if self.trees.role(Value::from_u32(index)) == Role::Stepped || !self.is_used(index) => {}
            _ => {
                let (root, depth) = self.place(index, |walk, root| {
                    let mut unchanged = true;
                    for_each_operand(walk.function, inst, |operand| {
                        unchanged &= walk.is_unchanged_until(operand, root)
                    });
                    unchanged
                });
                for_each_operand(self.function, inst, |operand| self.read(operand, root, depth));
                if let (Inst::Copy { value, .. }, Some(name)) = (*inst, self.trees.name(Value::from_u32(index))) {
                    self.pair(name, value);
                }
            }
        }
    }

    #[inline]
    fn is_used(&self, index: u32) -> bool {
        let value = &self.trees.values[index as usize];
        value.uses > 0 || value.name.is_some()
    }

    #[inline]
    fn is_unchanged_until(&self, operand: Operand, root: u32) -> bool {
        !matches!(operand.kind(), OperandKind::Variable(variable) if self.names[variable.into()].next_write < root)
    }

    /// Folds a value or makes it a root. Returns the position and the depth at which its operands are read.
    #[inline(always)]
    fn place(&mut self, index: u32, can_move_to: impl FnOnce(&Self, u32) -> bool) -> (u32, u8) {
        let ValueData { name, last_use, uses, depth, .. } = self.trees.values[index as usize];
        if uses == 1
            && name.is_none()
            && last_use <= self.next_barrier
            && depth < DEEPEST_TREE
            && can_move_to(self, last_use)
        {
            self.trees.values[index as usize].role = Role::Folded;
            return (last_use, depth + 1);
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

    #[inline]
    fn add_root(&mut self, inst: u32) -> u32 {
        let position = self.add_position();
        self.trees.roots.push(Root { inst, position, is_removed: false });
        position
    }

    fn name_of_value(&mut self, index: u32) -> Name {
        self.trees.values[index as usize].name.expand().unwrap_or_else(|| {
            let name = self.names.add(result_type(self.function, &self.insts[index as usize]));
            self.trees.values[index as usize].name = name.into();
            name
        })
    }

    fn write_value(&mut self, index: u32, position: u32) {
        if !self.is_used(index) {
            return;
        }
        let name = self.name_of_value(index);
        let ValueData { last_use, uses, hint, .. } = self.trees.values[index as usize];
        if uses > 0 {
            self.names.read(name, last_use, self.frequency * u64::from(uses));
        }
        self.names[name].hint = hint.or(self.names[name].hint);
        self.names.write(name, self.block, position, self.frequency, None);
    }

    #[inline(always)]
    fn read(&mut self, operand: Operand, root: u32, depth: u8) {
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
            _ => {}
        }
    }

    #[inline(always)]
    fn read_address(&mut self, address: Operand, root: u32, depth: u8) {
        if let OperandKind::Value(value) = address.kind() {
            self.trees.values[value.index()].is_address = true;
        }
        self.read(address, root, depth);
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
        for_each_operand(self.function, &self.insts[index as usize], |operand| self.read(operand, self.position, 0));
    }

    fn set(&mut self, index: u32, variable: Variable, operand: Operand) {
        let name = Name::from(variable);
        if let OperandKind::Value(value) = operand.kind()
            && value.as_u32() + 1 == index
            && index > self.block_start
            && (self.delay_step(value.as_u32(), variable) || self.compute_in_variable(value, name))
        {
            return;
        }
        let position = self.add_root(index);
        let is_plain = !matches!(operand.kind(), OperandKind::Value(_)) && !self.options.debug_info;
        let removable = is_plain.then(|| self.trees.roots.len() as u32 - 1);
        self.names.write(name, self.block, position, self.frequency, removable);
        self.read(operand, position, 0);
        self.pair(name, operand);
    }

    /// Gives a value the name of the variable that is set to it, if the variable keeps it for as long as it is used.
    fn compute_in_variable(&mut self, value: Value, name: Name) -> bool {
        let data = &mut self.trees.values[value.index()];
        let fits = data.name.is_none()
            && data.last_use <= self.names[name].next_write
            && result_type(self.function, &self.insts[value.index()]) == self.names[name].ty;
        if fits {
            data.name = name.into();
        }
        fits
    }

    /// Recognises `old = v; v = old + constant` where `old` has one use, and moves the addition behind that use.
    fn delay_step(&mut self, sum: u32, variable: Variable) -> bool {
        let Inst::Binary { op: BinaryOp::Add | BinaryOp::Sub, ty, left, right } = self.insts[sum as usize] else {
            return false;
        };
        let name = Name::from(variable);
        if sum == self.block_start || self.is_used(sum) || !ty.is_integer() || ty != self.names[name].ty {
            return false;
        }
        let old = Value::from_u32(sum - 1);
        let ValueData { name: old_name, last_use, uses, is_address, .. } = self.trees.values[old.index()];
        // Nothing runs after a jump, so there only a memory access can take the step along.
        let in_time = last_use < self.next_barrier || (last_use == self.next_barrier && is_address);
        if !(uses == 1
            && old_name.is_none()
            && in_time
            && self.names[name].next_reference > last_use
            && self.insts[old.index()] == (Inst::Copy { ty, value: variable.into() })
            && (left == old.into() || left == variable.into())
            && matches!(right.kind(), OperandKind::Immediate(_)))
        {
            return false;
        }
        self.trees.values[old.index()].role = Role::Stepped;
        if last_use < self.next_barrier {
            self.names.write(name, self.block, last_use, self.frequency, None);
        } else {
            self.names[name].changes_in_call = true;
        }
        self.names.read(name, last_use, 2 * self.frequency);
        self.names[name].next_write = last_use - 1;
        true
    }

    fn call(&mut self, index: u32, call: &Call) {
        self.calls += self.frequency;
        self.trees.values[index as usize].hint = Some(Register::of_result(call.result.element, 0));
        let clobbers_at = self.add_position();
        self.write_value(index, clobbers_at);
        self.barrier(index);
        let function = self.function;
        let arguments = &function.operands[call.arguments.range()];
        let stack_bytes = for_each_register(&function.passings[call.parameters.range()], |element, register| {
            self.hint(arguments[element], register);
        });
        self.trees.needs.outgoing_bytes = self.trees.needs.outgoing_bytes.max(stack_bytes);
        self.trees.needs.frame_record = true;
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
            self.names[variable.into()].weight += u64::from(super::ENTRY_FREQUENCY);
        }
        for_each_register(&self.function.parameters, |element, register| {
            self.names[variables[element].into()].hint = Some(register);
        });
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
        let start: Location = locations.assign(passing);
        for element in 0..passing.count {
            if let Some(register) = Register::of_element(start, element) {
                visit(first + usize::from(element), register);
            }
        }
        first += usize::from(passing.count);
    }
    locations.stack_used
}
