//! The table of macros, indexed by name.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use mcc_middle::Position;
use rustc_hash::FxHashMap;

use super::builtin::Builtin;
use crate::token::{Name, Token};

/// A definition. It outlives `#undef`, since an expansion or `push_macro` may still refer to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MacroId(NonZeroU32);

#[derive(Clone, Copy)]
pub(super) enum Definition {
    /// Most macros of a header are never used, so their text is not read until they are.
    Unread,
    Body(Body),
    Builtin(Builtin),
    /// By `#pragma GCC poison`.
    Poisoned,
}

/// The parameters and then the replacement list, as a range of [`Macros::tokens`].
#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    pub start: u32,
    pub end: u32,
    /// A `...` counts as one.
    pub parameter_count: u32,
    pub function_like: bool,
    pub variadic: bool,
}

impl Body {
    pub fn parameters(self) -> Range<usize> {
        self.start as usize..(self.start + self.parameter_count) as usize
    }

    pub fn replacement(self) -> Range<usize> {
        self.parameters().end..self.end as usize
    }
}

pub(super) struct Macro<'a> {
    pub definition: Definition,
    /// The rest of the file after the name, since the lexer is slower near the end of its text.
    pub source: &'a [u8],
    /// That of the rest of the line.
    pub length: u32,
    pub text_position: Position,
    pub name_position: Position,
    /// Its expansion is being rescanned.
    pub active: bool,
}

impl Macro<'_> {
    pub fn text(&self) -> &[u8] {
        &self.source[..self.length as usize]
    }
}

#[derive(Default)]
pub(super) struct Macros<'a> {
    pub by_name: Vec<Option<NonZeroU32>>,
    macros: Vec<Macro<'a>>,
    pub tokens: Vec<Token>,
    /// By name, one more than a parameter's index while its macro is being read, and otherwise zero.
    pub parameter_numbers: Vec<u32>,
    pushed: FxHashMap<Name, Vec<Option<MacroId>>>,
    pub any_poisoned: bool,
}

impl<'a> Macros<'a> {
    #[inline(always)]
    pub fn lookup(&self, name: Name) -> Option<MacroId> {
        self.by_name.get(name.index())?.map(MacroId)
    }

    /// The answer of `defined`.
    pub fn is_defined(&self, name: Name) -> bool {
        self.lookup(name).is_some_and(|id| match self[id].definition {
            Definition::Builtin(builtin) => builtin.is_macro(),
            Definition::Poisoned => false,
            Definition::Unread | Definition::Body(_) => true,
        })
    }

    pub fn add(&mut self, definition: Macro<'a>) -> MacroId {
        let id = MacroId(NonZeroU32::MIN.saturating_add(self.macros.len() as u32));
        self.macros.push(definition);
        id
    }

    /// Binds a name to something that no `#define` made.
    pub fn bind_special(&mut self, name: Name, definition: Definition, position: Position) {
        let id = self.add(Macro {
            definition,
            source: b"",
            length: 0,
            text_position: position,
            name_position: position,
            active: false,
        });
        self.bind(name, Some(id));
    }

    pub fn bind(&mut self, name: Name, id: Option<MacroId>) {
        if self.by_name.len() <= name.index() {
            self.by_name.resize(name.index() + 256, None);
        }
        self.by_name[name.index()] = id.map(|id| id.0);
    }

    pub fn bound(&self) -> impl Iterator<Item = (Name, MacroId)> {
        (0..).zip(&self.by_name).filter_map(|(index, id)| Some((Name(index), MacroId((*id)?))))
    }

    pub fn push(&mut self, name: Name) {
        let current = self.lookup(name);
        self.pushed.entry(name).or_default().push(current);
    }

    pub fn pop(&mut self, name: Name) {
        if let Some(id) = self.pushed.get_mut(&name).and_then(Vec::pop) {
            self.bind(name, id);
        }
    }
}

impl<'a> Index<MacroId> for Macros<'a> {
    type Output = Macro<'a>;

    fn index(&self, id: MacroId) -> &Macro<'a> {
        &self.macros[id.0.get() as usize - 1]
    }
}

impl<'a> IndexMut<MacroId> for Macros<'a> {
    fn index_mut(&mut self, id: MacroId) -> &mut Macro<'a> {
        &mut self.macros[id.0.get() as usize - 1]
    }
}
