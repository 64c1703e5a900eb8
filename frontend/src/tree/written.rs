//! How types are written in the source, which only debuggers care about. It stays empty without `-g`.
//!
//! Types know nothing of typedef names, so that `-g` cannot change what a program means. Instead each declarator notes
//! the typedef name in its specifiers: wherever that name's type occurs in the declared type, it is spelled so.

use cranelift_entity::{PrimaryMap, entity_impl};
use mcc_middle::Position;
use rustc_hash::FxHashMap;

use crate::token::Name;
use crate::types::Type;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypedefId(u32);
entity_impl!(TypedefId, "typedef");

#[derive(Clone, Copy)]
pub struct Typedef {
    pub name: Name,
    pub position: Position,
    pub ty: Type,
    /// The earlier one that it is written with.
    pub base: Option<TypedefId>,
}

/// Declarators are known by their positions.
#[derive(Default)]
pub struct Written {
    pub typedefs: PrimaryMap<TypedefId, Typedef>,
    declared: FxHashMap<Position, TypedefId>,
    bases: FxHashMap<Position, TypedefId>,
    /// The types that casts and `sizeof` name, and the enumerations whose constants are used.
    pub named: Vec<(Type, Option<TypedefId>)>,
}

impl Written {
    pub fn add_typedef(&mut self, name: Name, ty: Type, position: Position) {
        let id = self.typedefs.push(Typedef { name, position, ty, base: self.base_of(position) });
        self.declared.insert(position, id);
    }

    /// Notes that a declarator's specifiers name the typedef that was declared at `typedef`.
    pub fn add_use(&mut self, declarator: Position, typedef: Position) {
        if let Some(&id) = self.declared.get(&typedef) {
            self.bases.insert(declarator, id);
        }
    }

    pub fn base_of(&self, declarator: Position) -> Option<TypedefId> {
        self.bases.get(&declarator).copied()
    }
}
