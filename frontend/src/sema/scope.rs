//! What each name means here (C17 6.2.1, 6.2.3). A lookup indexes by the name's id.

use std::hint::select_unpredictable;

use mcc_middle::Position;
use mcc_middle::ir::List;

use crate::options::Language;
use crate::parse::keyword::{FIRST_KEYWORD, Reservation, SPELLINGS};
use crate::parse::terminal::{Role, Terminal};
use crate::token::{Name, TokenKind};
use crate::tree::{GlobalId, LocalId};
use crate::types::{EnumId, Type};

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Local(LocalId),
    Global(GlobalId),
    Typedef(Type),
    /// An index into the enumeration's enumerators, and the constant's type.
    Enumerator(EnumId, u32, Type),
    /// In the name space of tags.
    Tag(Type),
    /// Already reported as undeclared.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub name: Name,
    pub meaning: Meaning,
    pub position: Position,
    /// The binding that this one hides, counted from 1.
    hidden: u32,
}

#[derive(Clone, Copy, Default)]
struct NameState {
    /// Bindings, counted from 1.
    ordinary: u32,
    tag: u32,
    reservation: Reservation,
    is_typedef: bool,
    was_ever_typedef: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Block,
    Prototype,
}

#[derive(Default)]
pub struct Scopes {
    names: Vec<NameState>,
    /// What [`Scopes::role`] gives for each kind of token, and then for each name. Every token reads it.
    roles: Vec<Role>,
    bindings: Vec<Binding>,
    /// Each open scope but the file's, with the number of bindings before it.
    open: Vec<(ScopeKind, u32)>,
    /// The bindings of closed prototypes, one of which may turn out to be a definition's.
    saved: Vec<Binding>,
}

const KINDS: usize = TokenKind::ALL.len();

impl Scopes {
    pub fn new(language: &Language) -> Scopes {
        let role = |&kind| match kind {
            TokenKind::LeftBracket | TokenKind::Pragma | TokenKind::End => {
                Role { terminal: Terminal::Undecided, ..Role::of(kind) }
            }
            _ => Role::of(kind),
        };
        let mut scopes = Scopes { roles: TokenKind::ALL.iter().map(role).collect(), ..Scopes::default() };
        scopes.learn_names(FIRST_KEYWORD + SPELLINGS.len());
        for (index, &(spelling, keyword)) in (FIRST_KEYWORD..).zip(SPELLINGS) {
            scopes.names[index].reservation = Reservation::of(spelling, keyword, language);
            scopes.roles[KINDS + index] = scopes.classify(Name(index as u32));
        }
        scopes
    }

    /// Makes room for `count` names in all.
    pub fn learn_names(&mut self, count: usize) {
        self.names.resize(count, NameState::default());
        self.roles.resize(KINDS + count, Role::of(TokenKind::Identifier));
    }

    /// The terminal is [`Terminal::Undecided`] where it depends on the tokens around this one.
    #[inline(always)]
    pub fn role(&self, kind: TokenKind, name: Name) -> &Role {
        &self.roles[select_unpredictable(kind == TokenKind::Identifier, KINDS + name.index(), kind as usize)]
    }

    #[inline]
    fn classify(&self, name: Name) -> Role {
        let NameState { reservation, is_typedef, .. } = self.names[name.index()];
        let terminal = match is_typedef {
            _ if reservation.needs_context() || self.may_change_kind(name) => Terminal::Undecided,
            true => Terminal::TypedefName,
            false => reservation.keyword.terminal(),
        };
        Role::word(terminal, reservation.keyword)
    }

    #[inline]
    fn reclassify(&mut self, name: Name) {
        if self.names[name.index()].was_ever_typedef {
            self.roles[KINDS + name.index()] = self.classify(name);
        }
    }

    #[inline]
    pub fn reservation(&self, name: Name) -> Reservation {
        self.names[name.index()].reservation
    }

    #[inline]
    pub fn is_typedef(&self, name: Name) -> bool {
        self.names[name.index()].is_typedef
    }

    pub fn is_declared(&self, name: Name) -> bool {
        self.names[name.index()].ordinary != 0
    }

    /// Whether closing a scope could change whether the name is a typedef name.
    #[inline]
    pub fn may_change_kind(&self, name: Name) -> bool {
        let state = self.names[name.index()];
        state.was_ever_typedef && self.open.first().is_some_and(|&(_, start)| state.ordinary > start)
    }

    pub fn at_file_scope(&self) -> bool {
        self.open.is_empty()
    }

    pub fn in_prototype(&self) -> bool {
        matches!(self.open.last(), Some((ScopeKind::Prototype, _)))
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    fn binding(&self, number: u32) -> Option<&Binding> {
        self.bindings.get((number as usize).wrapping_sub(1))
    }

    fn in_innermost(&self, number: u32) -> Option<Binding> {
        self.binding(number).filter(|_| self.open.last().is_none_or(|&(_, start)| number > start)).copied()
    }

    #[inline]
    pub fn lookup(&self, name: Name) -> Option<&Binding> {
        self.binding(self.names[name.index()].ordinary)
    }

    pub fn lookup_innermost(&self, name: Name) -> Option<Binding> {
        self.in_innermost(self.names[name.index()].ordinary)
    }

    /// Every binding of the name, from the visible one outwards.
    pub fn lookup_all(&self, name: Name) -> impl Iterator<Item = &Binding> {
        std::iter::successors(self.lookup(name), |binding| self.binding(binding.hidden))
    }

    pub fn lookup_tag(&self, name: Name, innermost_only: bool) -> Option<Binding> {
        let number = self.names[name.index()].tag;
        if innermost_only { self.in_innermost(number) } else { self.binding(number).copied() }
    }

    /// Every binding in scope, hidden ones too.
    pub fn all(&self) -> &[Binding] {
        &self.bindings
    }

    pub fn bind(&mut self, name: Name, meaning: Meaning, position: Position) {
        let state = &mut self.names[name.index()];
        let slot = if let Meaning::Tag(_) = meaning {
            &mut state.tag
        } else {
            state.is_typedef = matches!(meaning, Meaning::Typedef(_));
            state.was_ever_typedef |= state.is_typedef;
            &mut state.ordinary
        };
        self.bindings.push(Binding { name, meaning, position, hidden: *slot });
        *slot = self.bindings.len() as u32;
        self.reclassify(name);
    }

    /// Changes the visible binding of an ordinary name, which stays a typedef name or not.
    pub fn rebind(&mut self, name: Name, meaning: Meaning) {
        self.bindings[self.names[name.index()].ordinary as usize - 1].meaning = meaning;
    }

    pub fn open(&mut self, kind: ScopeKind) {
        self.open.push((kind, self.bindings.len() as u32));
    }

    pub fn close(&mut self) {
        let Some((_, start)) = self.open.pop() else { return };
        for index in (start as usize..self.bindings.len()).rev() {
            let Binding { name, meaning, hidden, .. } = self.bindings[index];
            if let Meaning::Tag(_) = meaning {
                self.names[name.index()].tag = hidden;
            } else {
                let is_typedef = self.binding(hidden).is_some_and(|outer| matches!(outer.meaning, Meaning::Typedef(_)));
                let state = &mut self.names[name.index()];
                (state.ordinary, state.is_typedef) = (hidden, is_typedef);
                self.reclassify(name);
            }
        }
        self.bindings.truncate(start as usize);
    }

    /// Closes the innermost scope so that [`Scopes::reopen`] can bring it back.
    pub fn close_and_save(&mut self) -> List {
        let start = self.open.last().map_or(0, |&(_, start)| start as usize);
        let saved = List::append(&mut self.saved, &self.bindings[start..]);
        self.close();
        saved
    }

    pub fn reopen(&mut self, saved: List) {
        self.open(ScopeKind::Block);
        for index in saved.range() {
            let Binding { name, meaning, position, .. } = self.saved[index];
            self.bind(name, meaning, position);
        }
    }

    pub fn forget_saved(&mut self) {
        self.saved.clear();
    }
}
