//! Decides whether two accesses may touch the same memory, from their addresses alone and never from C's types.
//!
//! An address that is a sum of a slot or symbol and other terms lies in that *object*. An object is *private* if its
//! address is used only so, in loads and stores: then no other pointer leads to it.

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
    pub fn note(&mut self, value: Value, inst: &Inst) -> Option<Operand> {
        let Inst::Binary { op: op @ (BinaryOp::Add | BinaryOp::Sub), ty: Type::POINTER, left, right } = *inst else {
            return None;
        };
        if self.0.len() <= value.index() {
            self.0.resize(2 * value.index() + 1, ANYWHERE);
        }
        self.0[value.index()] = match (self.raw(left), self.raw(right)) {
            (object, ANYWHERE) => object,
            (ANYWHERE, object) if op == BinaryOp::Add => object,
            _ => MIXED,
        };
        self.of(value.into())
    }

    /// Notes a value, and returns whether its operands may let an address out, so that the caller must visit them.
    /// The object that a store's value lies in goes to `exposed`.
    #[inline]
    pub fn scan(&mut self, value: Value, inst: &Inst, mut exposed: impl FnMut(Operand)) -> bool {
        match *inst {
            Inst::Load { flags, .. } => flags.contains(Access::VOLATILE),
            Inst::Store { flags, value, .. } => {
                self.of(value).into_iter().for_each(&mut exposed);
                flags.contains(Access::VOLATILE)
            }
            _ => self.note(value, inst).is_none(),
        }
    }
}

pub struct Aliases<'a> {
    module: &'a Module<'a>,
    pub objects: Objects,
    exposed: FxHashSet<Operand>,
}

impl<'a> Aliases<'a> {
    pub fn new(graph: &Graph, flow: &Flow, module: &'a Module) -> Self {
        let (mut objects, mut exposed) = (Objects::default(), FxHashSet::default());
        for &label in &flow.order {
            let block = &graph.blocks[label];
            for value in block.values() {
                if objects.scan(value, &graph[value], |object| _ = exposed.insert(object)) {
                    graph.for_each_operand(value, |operand| {
                        if let Some(object) = objects.of(operand) {
                            exposed.insert(object);
                        }
                    });
                }
            }
            exposed.extend(block.edges.iter().flat_map(|edge| &edge.arguments).filter_map(|&it| objects.of(it)));
        }
        Aliases { module, objects, exposed }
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
