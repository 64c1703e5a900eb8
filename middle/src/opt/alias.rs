//! Decides whether two accesses may touch the same memory, from their addresses alone and never from C's types.
//!
//! An address that is a sum of a slot or symbol and other terms lies in that *object*. An object is *private* if its
//! address is used only so, in loads and stores: then no other pointer leads to it. That holds only of pointer
//! arithmetic: a difference is no address, and a sum of integers may reach any object.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;

use super::graph::{Flow, Graph, is_pure};
use super::module::Module;
use crate::ir::*;

/// The object of an address that may point anywhere but into a private object.
const ANYWHERE: Operand = Operand::ZERO;
/// The same, for a term that may cancel or outweigh the object that it is added to.
const MIXED: Operand = Operand::ONE;

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub address: Operand,
    pub offset: i32,
    pub memory: Type,
}

impl Place {
    /// That of a load or a store.
    #[inline]
    pub fn of(inst: &Inst) -> Option<Place> {
        match *inst {
            Inst::Load { address, offset, memory, .. } | Inst::Store { address, offset, memory, .. } => {
                Some(Place { address, offset, memory })
            }
            _ => None,
        }
    }

    /// Whether the two have one base and no byte in common.
    #[inline]
    pub fn is_beside(self, other: Place) -> bool {
        self.address == other.address
            && (self.bytes().end <= other.bytes().start || other.bytes().end <= self.bytes().start)
    }

    pub fn bytes(self) -> std::ops::Range<i64> {
        self.offset.into()..i64::from(self.offset) + i64::from(self.memory.bytes())
    }
}

/// Tracks the object of each value of a function, flat or in a graph.
#[derive(Default)]
pub struct Objects(Vec<Operand>);

impl Objects {
    /// A slot or a symbol, if the address lies in one.
    #[inline]
    pub fn of(&self, address: Operand) -> Option<Operand> {
        Some(self.raw(address)).filter(|&object| object != ANYWHERE && object != MIXED)
    }

    #[inline]
    fn raw(&self, address: Operand) -> Operand {
        match address.kind() {
            OperandKind::Value(value) => self.0.get(value.index()).copied().unwrap_or(ANYWHERE),
            OperandKind::Slot(_) | OperandKind::Symbol(_) | OperandKind::Import(_) => address,
            _ => ANYWHERE,
        }
    }

    /// Notes a value after its operands. Returns the object that it lies in.
    #[inline]
    fn note(&mut self, value: Value, inst: &Inst, is_exact: bool) -> Option<Operand> {
        let Inst::Binary { op: op @ (BinaryOp::Add | BinaryOp::Sub), ty: Type::POINTER, left, right } = *inst else {
            return None;
        };
        if self.0.len() <= value.index() {
            self.0.resize(2 * value.index() + 1, ANYWHERE);
        }
        let is_indexing = op == BinaryOp::Add && is_exact;
        self.0[value.index()] = match (self.raw(left), self.raw(right)) {
            (ANYWHERE, ANYWHERE) => ANYWHERE,
            (object, ANYWHERE) | (ANYWHERE, object) if is_indexing => object,
            (object, _) if matches!(right.kind(), OperandKind::Immediate(_)) => object,
            _ => MIXED,
        };
        self.of(value.into())
    }

    /// Notes a value, and returns whether its operands may let an address out, so that the caller must visit them.
    /// A store's value gets out in any case.
    #[inline]
    pub fn scan(&mut self, value: Value, inst: &Inst, is_exact: bool) -> bool {
        match *inst {
            Inst::Load { flags, .. } | Inst::Store { flags, .. } => flags.contains(Access::VOLATILE),
            _ => self.note(value, inst, is_exact).is_none(),
        }
    }
}

pub struct Aliases<'a> {
    module: &'a Module<'a>,
    pub objects: Objects,
    exposed: FxHashSet<Operand>,
    exposes_scoped_slot: bool,
}

fn is_scoped_slot(graph: &Graph, object: Operand) -> bool {
    matches!(object.kind(), OperandKind::Slot(slot) if graph.function.slots[slot].scope != Scope::FIRST)
}

impl<'a> Aliases<'a> {
    pub fn new(graph: &Graph, flow: &Flow, module: &'a Module) -> Self {
        let objects = Objects::default();
        let mut aliases = Aliases { module, objects, exposed: FxHashSet::default(), exposes_scoped_slot: false };
        for &label in &flow.order {
            let block = &graph.blocks[label];
            block.values().for_each(|value| aliases.scan(graph, value));
            block.edges.iter().flat_map(|edge| &edge.arguments).for_each(|&argument| aliases.expose(graph, argument));
        }
        aliases
    }

    /// Takes in a new or changed instruction, after its operands.
    #[inline]
    pub fn scan(&mut self, graph: &Graph, value: Value) {
        if self.objects.scan(value, &graph[value], graph.nodes[value].is_exact) {
            graph.for_each_operand(value, |operand| self.expose(graph, operand));
        } else if let Inst::Store { value, .. } = graph[value] {
            self.expose(graph, value);
        }
    }

    #[inline]
    fn expose(&mut self, graph: &Graph, address: Operand) {
        if let Some(object) = self.objects.of(address) {
            self.exposed.insert(object);
            self.exposes_scoped_slot |= is_scoped_slot(graph, object);
        }
    }

    /// Whether the place may lie in a slot whose memory serves another once its scope is left. No instruction shows
    /// that, so a store there can be neither put off nor dropped as a repeat.
    pub fn may_be_reused(&self, graph: &Graph, place: Place) -> bool {
        self.objects.of(place.address).map_or(self.exposes_scoped_slot, |object| is_scoped_slot(graph, object))
    }

    #[inline]
    pub fn is_private(&self, object: Operand) -> bool {
        let may_be = match object.kind() {
            OperandKind::Symbol(symbol) => self.module.is_private(symbol),
            kind => matches!(kind, OperandKind::Slot(_)),
        };
        may_be && !self.exposed.contains(&object)
    }

    /// Whether no other object is another name for the same memory.
    fn is_unique(&self, object: Operand) -> bool {
        matches!(object.kind(), OperandKind::Symbol(symbol) if self.module.data(symbol).is_some())
    }

    #[inline]
    pub fn may_overlap(&self, one: Place, other: Place) -> bool {
        if one.address == other.address {
            return !one.is_beside(other);
        }
        let is_slot = |object: Operand| matches!(object.kind(), OperandKind::Slot(_));
        match (self.objects.of(one.address), self.objects.of(other.address)) {
            (None, None) => true,
            (Some(object), None) | (None, Some(object)) => !self.is_private(object),
            (Some(one), Some(other)) => {
                one == other || !(is_slot(one) || is_slot(other) || self.is_unique(one) && self.is_unique(other))
            }
        }
    }

    /// Whether nothing outside the function can reach the place.
    pub fn is_local(&self, place: Place) -> bool {
        let object = self.objects.of(place.address);
        object.is_some_and(|object| matches!(object.kind(), OperandKind::Slot(_)) && self.is_private(object))
    }

    fn is_constant(&self, place: Place) -> bool {
        let object = self.objects.of(place.address).map(Operand::kind);
        matches!(object, Some(OperandKind::Symbol(symbol)) if self.module.constant_data(symbol).is_some())
    }

    /// Whether an instruction that [`writes_memory`] may change the place.
    #[inline]
    pub fn may_change(&self, inst: &Inst, place: Place) -> bool {
        let may = match Place::of(inst) {
            Some(written) => self.may_overlap(written, place),
            None => !self.is_local(place),
        };
        may && !self.is_constant(place)
    }
}

/// Calls, assembly and atomics count as writing whatever they can reach.
#[inline]
pub fn writes_memory(inst: &Inst) -> bool {
    match inst {
        Inst::Store { .. } | Inst::Call(_) | Inst::Assembly(_) => true,
        Inst::Intrinsic { op, .. } => {
            !is_pure(inst) && !matches!(op, Intrinsic::Prefetch { .. } | Intrinsic::AddPair { .. })
        }
        _ => false,
    }
}
