//! Objects and functions.

use mcc_middle::Position;
use mcc_middle::ir::{TlsModel, Visibility};

use super::{ExprId, GlobalId, List, LocalId, StmtId};
use crate::token::Name;
use crate::types::Type;

/// An object with automatic storage.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    /// `None` for the checker's own: array lengths and temporaries. Those have no `Declare`, and may be used anywhere in
    /// the function; a compound literal's lives in its block.
    pub name: Option<Name>,
    pub ty: Type,
    pub position: Position,
    pub flags: LocalFlags,
    /// From `aligned` or `_Alignas`; zero without.
    pub align: u32,
    /// The string literal of `register int x asm("x0")`.
    pub register: Option<ExprId>,
    /// The call to make when it goes out of scope.
    pub cleanup: Option<ExprId>,
    /// A guard is a local with a cleanup or a variably modified type: nothing may jump into its scope. This is the
    /// innermost one in scope just before this local.
    pub outer_guard: Option<LocalId>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct LocalFlags: u16 {
        /// Its own address, or that of a part of it.
        const ADDRESS_TAKEN = 1;
        const PARAMETER = 1 << 1;
        /// Declared `register`.
        const REGISTER = 1 << 2;
        /// Named in an expression.
        const USED = 1 << 3;
        const INITIALIZED = 1 << 4;
        /// The target of an assignment, an increment or an `asm` output.
        const ASSIGNED = 1 << 5;
        /// Marked `unused`.
        const MAYBE_UNUSED = 1 << 6;
        /// A parameter that was written as an array.
        const ARRAY_PARAMETER = 1 << 7;
        /// No object: it is the guard of a variably modified typedef name or static object.
        const GUARD_ONLY = 1 << 8;
    }
}

/// A function, or an object with static or thread storage. Later declarations may add to it.
#[derive(Clone, Debug)]
pub struct Global {
    /// `None` for a compound literal at file scope.
    pub name: Option<Name>,
    pub ty: Type,
    pub position: Position,
    pub flags: GlobalFlags,
    /// From `aligned` or `_Alignas`; zero without.
    pub align: u32,
    /// From an attribute or pragma.
    pub visibility: Option<Visibility>,
    pub rare: Option<Box<RareAttributes>>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct GlobalFlags: u32 {
        /// Internal linkage, or none.
        const INTERNAL = 1;
        /// Declared `static` in a block.
        const BLOCK_SCOPE = 1 << 1;
        const THREAD_LOCAL = 1 << 2;
        /// Has a body or an initialiser, or is an alias.
        const DEFINED = 1 << 3;
        /// Has a tentative definition, which the unit's end makes into zeros unless it is `DEFINED` by then.
        const TENTATIVE = 1 << 4;
        /// A tentative definition is a common symbol.
        const COMMON = 1 << 5;
        const WEAK = 1 << 6;
        /// The `used` attribute.
        const KEPT = 1 << 7;
        /// Named in an expression, or marked `unused`.
        const USED = 1 << 8;
        /// Declared `inline` somewhere.
        const INLINE = 1 << 9;
        /// Its body is an inline definition, which defines no symbol (C17 6.7.4p7). A later declaration may clear this,
        /// and under GNU's rules a second, external definition may follow.
        const INLINE_ONLY = 1 << 10;
        /// A declaration at file scope asks for an external definition.
        const DECLARED_EXTERNAL = 1 << 11;
        const GNU_INLINE = 1 << 12;
        const ALWAYS_INLINE = 1 << 13;
        const NEVER_INLINE = 1 << 14;
        const NO_RETURN = 1 << 15;
        /// By attribute, or by having the name of `setjmp` or its kin.
        const RETURNS_TWICE = 1 << 16;
        const COLD = 1 << 17;
        const NO_STACK_PROTECTOR = 1 << 18;
        const WARN_UNUSED_RESULT = 1 << 19;
        /// Declared by being called.
        const IMPLICIT = 1 << 20;
    }
}

#[derive(Clone, Debug, Default)]
pub struct RareAttributes {
    /// The symbol's name, from an `asm` label, `weakref` or `#pragma redefine_extname`.
    pub label: Option<Vec<u8>>,
    pub section: Option<Vec<u8>>,
    /// Set when the unit ends; that global is defined.
    pub alias_of: Option<GlobalId>,
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    pub tls_model: Option<TlsModel>,
    /// The `error` attribute: a call that is not dead code is an error with this text.
    pub call_error: Option<String>,
    pub deprecated: Option<String>,
    pub format: Option<FormatCheck>,
}

/// The `format` attribute. Arguments count from 1; `first` is zero where they come as a `va_list`.
#[derive(Clone, Copy, Debug)]
pub struct FormatCheck {
    pub scans: bool,
    pub string: u32,
    pub first: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct StaticDefinition {
    pub global: GlobalId,
    /// In [`Tree::elements`](super::Tree::elements).
    pub elements: List,
    /// More than the type's size where a flexible array member is initialised.
    pub size: u64,
}

#[derive(Clone, Debug)]
pub struct FunctionDefinition {
    pub global: GlobalId,
    /// Each has the type in which its argument arrives, perhaps qualified.
    pub parameters: Vec<LocalId>,
    /// A `Block`. It starts by computing the parameters' array lengths and converting old-style parameters. Reaching
    /// its end returns zero from `main`, and nothing from other functions.
    pub body: StmtId,
    /// Calls a function that returns twice.
    /// Or has a landing pad, which asks the same of its locals.
    pub calls_returns_twice: bool,
    pub position: Position,
}
