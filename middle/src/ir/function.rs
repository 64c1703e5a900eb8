//! One function's instructions and the tables that they index.

use std::ops::Range;

use cranelift_entity::PrimaryMap;
use cranelift_entity::packed_option::ReservedValue;

use super::*;
use crate::{Position, debug};

#[derive(Clone, Debug)]
pub struct Function {
    pub symbol: Symbol,
    pub position: Position,
    pub flags: FunctionFlags,
    pub parameters: Vec<Passing>,
    /// The variable that holds each element of each parameter on entry.
    pub parameter_variables: Vec<Variable>,
    pub result: Passing,

    pub insts: PrimaryMap<Value, Inst>,
    /// Labels are numbered below this. One that nothing refers to need not be placed.
    pub label_count: u32,
    /// The labels whose address is taken, each with the internal symbol that this function defines there.
    pub label_symbols: Vec<(Label, Symbol)>,
    /// For the optimiser: the `i32` sums, differences and products that are promised not to overflow as signed, and
    /// the `i64` sums that are pointer arithmetic, and so stay within an object.
    pub exact: Vec<Value>,
    /// By label, if the optimiser has estimated it: how often the code there runs.
    pub frequencies: Vec<Frequency>,
    /// Two of `label_symbols`: the pad where unwinding from a call lands, and the place from which on it does not.
    pub landing: Option<[Symbol; 2]>,
    /// If the optimiser has found them: the labels in each loop, outer loops first.
    pub loops: Vec<Vec<Label>>,
    pub variables: PrimaryMap<Variable, VariableData>,
    pub slots: PrimaryMap<Slot, SlotData>,
    /// In the order in which they open. The first is the whole function.
    pub scopes: PrimaryMap<Scope, ScopeData>,
    pub constants: PrimaryMap<Constant, u128>,
    pub calls: PrimaryMap<CallSite, Call>,
    pub switches: PrimaryMap<SwitchTable, Switch>,
    pub assembly: PrimaryMap<AssemblyBlock, InlineAssembly>,

    pub operands: Vec<Operand>,
    pub passings: Vec<Passing>,
    pub cases: Vec<Case>,

    pub debug: debug::Body,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionFlags: u16 {
        const VARIADIC = 1;
        /// Calls `setjmp` or its kin. Its locals are slots; no two slots may share memory.
        const CALLS_RETURNS_TWICE = 1 << 1;
        /// Has a canary between its slots and its saved registers.
        const STACK_PROTECTED = 1 << 2;
        const ALWAYS_INLINE = 1 << 3;
        const NEVER_INLINE = 1 << 4;
        /// Declared `inline`.
        const INLINE_HINT = 1 << 5;
        /// Has internal linkage.
        const INTERNAL = 1 << 6;
        const COLD = 1 << 7;
        /// Comes from the optimiser. Its scopes span no instructions, and say only which slots may share memory.
        const OPTIMIZED = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Frequency {
    /// In each call.
    pub runs: f32,
    /// The probability that the branch after the label is taken, if there is one.
    pub taken: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct VariableData {
    pub ty: Type,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug)]
pub struct SlotData {
    pub size: u64,
    /// A power of two; it may exceed the stack's 16.
    pub align: u32,
    /// Slots share memory where neither's scope contains the other's.
    pub scope: Scope,
    /// Marked only for the stack protector, which puts such slots next to its canary.
    pub holds_array: bool,
}

/// A lifetime: once control leaves `insts`, the scope's slots and variables hold nothing. Scopes nest.
#[derive(Clone, Debug)]
pub struct ScopeData {
    /// The first scope is its own parent.
    pub parent: Scope,
    pub insts: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub callee: Operand,
    /// In [`Function::passings`]; variadic arguments included, since they travel like named ones.
    pub parameters: List,
    /// In [`Function::operands`]: one for each element of each parameter.
    pub arguments: List,
    pub result: Passing,
    pub returns_twice: bool,
    /// The callee returns in this function's stead, after its frame is gone. No argument is on the stack.
    pub is_tail: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// In [`Function::cases`]; disjoint and in ascending order.
    pub cases: List,
    pub default: Label,
}

/// The values `low..=high`, sign-extended from the switch's type and compared as signed.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub low: i64,
    pub high: i64,
    pub target: Label,
}

impl Default for Function {
    fn default() -> Self {
        Function {
            symbol: Symbol::reserved_value(),
            position: Position::NONE,
            flags: FunctionFlags::empty(),
            parameters: Vec::new(),
            parameter_variables: Vec::new(),
            result: Passing::VOID,
            insts: PrimaryMap::new(),
            label_count: 0,
            label_symbols: Vec::new(),
            landing: None,
            exact: Vec::new(),
            frequencies: Vec::new(),
            loops: Vec::new(),
            variables: PrimaryMap::new(),
            slots: PrimaryMap::new(),
            scopes: PrimaryMap::new(),
            constants: PrimaryMap::new(),
            calls: PrimaryMap::new(),
            switches: PrimaryMap::new(),
            assembly: PrimaryMap::new(),
            operands: Vec::new(),
            passings: Vec::new(),
            cases: Vec::new(),
            debug: debug::Body::default(),
        }
    }
}

impl Function {
    /// Empties the function and keeps its buffers.
    pub fn clear(&mut self) {
        self.flags = FunctionFlags::empty();
        self.parameters.clear();
        self.parameter_variables.clear();
        self.result = Passing::VOID;
        self.insts.clear();
        self.label_count = 0;
        self.label_symbols.clear();
        self.landing = None;
        self.exact.clear();
        self.frequencies.clear();
        self.loops.clear();
        self.variables.clear();
        self.slots.clear();
        self.scopes.clear();
        self.constants.clear();
        self.calls.clear();
        self.switches.clear();
        self.assembly.clear();
        self.operands.clear();
        self.passings.clear();
        self.cases.clear();
        self.debug.clear();
    }

    /// Removes the last instruction.
    pub fn pop_inst(&mut self) {
        let mut insts = Vec::from(std::mem::take(&mut self.insts));
        insts.pop();
        self.insts = insts.into();
    }

    /// Visits the labels that an instruction names as places to jump to.
    #[inline]
    pub fn for_each_target(&self, inst: &Inst, mut visit: impl FnMut(Label)) {
        match *inst {
            Inst::Jump(target) | Inst::Branch { target, .. } => visit(target),
            Inst::Switch { table, .. } => {
                let Switch { cases, default } = self.switches[table];
                self.cases[cases.range()].iter().for_each(|case| visit(case.target));
                visit(default);
            }
            Inst::Assembly(block) => self.assembly[block].labels.iter().copied().for_each(visit),
            _ => {}
        }
    }

    /// The value of a constant integer operand, sign-extended from `ty`.
    #[inline]
    pub fn integer(&self, ty: Type, operand: Operand) -> Option<i64> {
        match operand.kind() {
            OperandKind::Immediate(value) => Some(value.into()),
            OperandKind::Constant(constant) if ty == Type::I64 => Some(self.constants[constant] as i64),
            OperandKind::Constant(constant) => Some((self.constants[constant] as i32).into()),
            _ => None,
        }
    }
}
