//! The checker: the grammar's actions, which resolve names, check types and build the [`Tree`].
//!
//! Whatever is half parsed lies on one of the stacks here, each owned by one module. After an error the checker goes
//! on with [`Type::ERROR`], about which it says nothing more; and nothing further is lowered.

mod assembly;
mod assign;
mod attributes;
mod builtins;
mod call;
mod compound_literal;
mod contents;
mod convert;
mod declarator;
mod declare;
mod designate;
mod enums;
mod errors;
mod evaluate;
mod fold;
mod function;
mod globals;
mod hints;
mod initializer;
mod labels;
mod literals;
mod operators;
mod place;
mod pragma;
mod precedence;
mod primary;
mod records;
mod recovery;
mod scope;
mod specifiers;
mod statement;
mod steps;
mod switch;
mod tags;
mod unary;
mod vectors;
mod warnings;

use std::cell::Cell;

use cranelift_entity::PrimaryMap;
use mcc_middle::ir::{List, ModuleSink, Symbols};
use mcc_middle::{Position, progress};

pub use attributes::{has_attribute, has_c_attribute};
pub use declarator::{ArrayPrefix, PointerPrefix, TypeName};
pub use recovery::Objection;
pub use specifiers::Specifier;
pub use statement::LoopHead;
pub use tags::DEEPEST_BODY;

use crate::lower::Lowerer;
use crate::parse::terminal::Lexeme;
use crate::token::{Batch, Name, Spellings};
use crate::tree::{Expr, ExprId, ExprKind, FunctionDefinition, Tree, Unit};
use crate::types::{Class, Type, Types};
use crate::{Diagnostic, Options, Severity};

/// After this many errors, the rest of the file is not read.
const MOST_ERRORS: u32 = 10_000;

/// How the input stage is to read the next token.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reading {
    #[default]
    Usual,
    /// For the attribute just named.
    WordFirst,
    SkippedArguments,
    /// After an [`Objection`].
    Halted,
    /// After a syntax error, while the blocks that are still open are handed to the new parse.
    Resuming,
}

/// The height of a stack when a list began.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark(u32);

impl Mark {
    fn of<T>(stack: &[T]) -> Mark {
        Mark(stack.len() as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Moves the top of a scratch stack to one of the tree's pools.
fn settle<T: Copy>(stack: &mut Vec<T>, mark: Mark, pool: &mut Vec<T>) -> List {
    let list = List::append(pool, &stack[mark.index()..]);
    stack.truncate(mark.index());
    list
}

pub fn has_builtin(name: &[u8]) -> bool {
    crate::parse::keyword::is_builtin(name) || builtins::lookup(name).is_some()
}

pub struct Sema<'a> {
    options: &'a Options,
    unit: Unit,
    tree: Tree,
    lowerer: Lowerer<'a>,
    diagnostics: Vec<Diagnostic>,
    error_count: u32,
    /// Warnings about a value, which are withdrawn if it turns out not to be evaluated.
    value_warnings: Vec<(ExprId, Diagnostic)>,

    /// The token after the phrase that is being reduced.
    pub(crate) lookahead: Lexeme,
    /// The token after the latest `__extension__`, which holds until its top-level declaration ends.
    pub(crate) extension: Option<Position>,
    pub(crate) reading: Reading,

    pub(crate) objection: Option<(Objection, Position)>,
    /// The `}` of the block that was closed last.
    pub(crate) last_block_end: Position,
    pub(crate) nesting: crate::parse::nesting::Nesting,
    has_syntax_errors: bool,
    /// How often a misspelt name was looked for.
    searches: Cell<u32>,

    pub(crate) scopes: scope::Scopes,
    globals: globals::Globals,
    members: records::Members,
    pragmas: pragma::Pragmas,
    lints: warnings::Lints,
    known_objects: contents::KnownObjects,
    /// Numbers of type `int` that were read lately, by the low bits of their name.
    recent_ints: Box<[Option<(Name, i32)>; 512]>,
    stacks: Stacks,
    body: function::Body,
    finished_function: Option<FunctionDefinition>,
    last_parenthesized: Option<ExprId>,
    /// Folded values that C does not count as constant expressions, such as `0 && x`.
    loose_constants: rustc_hash::FxHashSet<ExprId>,
}

macro_rules! stacks {
    ($($(#[$doc:meta])* $name:ident: $entry:ty,)*) => {
        #[derive(Default)]
        struct Stacks { $($(#[$doc])* $name: Vec<$entry>,)* }

        /// What recovery from a syntax error cuts the stacks back to.
        #[derive(Clone, Copy, Default)]
        struct Heights { $($name: Mark,)* }

        impl Stacks {
            fn heights(&self) -> Heights {
                Heights { $($name: Mark::of(&self.$name),)* }
            }

            fn truncate(&mut self, heights: &Heights) {
                $(self.$name.truncate(heights.$name.index());)*
            }
        }
    };
}

stacks! {
    operators: precedence::PendingOperator,
    arguments: ExprId,
    builtin_callees: (ExprId, builtins::BuiltinFunction),
    strings: (Name, Position),
    associations: primary::Association,
    attributes: attributes::Attribute,
    specifiers: specifiers::Specifiers,
    declarators: declarator::Declarator,
    derivations: declarator::Derivation,
    parentheses: declarator::Parenthesis,
    parameters: declarator::Parameter,
    /// Assignments to the lengths of variable-length arrays, not yet placed in a statement or expression.
    lengths: ExprId,
    bodies: tags::TagBody,
    members: crate::types::MemberDeclaration,
    initializers: initializer::Initializer,
    levels: initializer::Level,
    steps: steps::Step,
    ranges: designate::Repetition,
    controls: statement::Control,
    cases: crate::tree::Case,
    assembly: assembly::PendingAssembly,
}

impl<'a> Sema<'a> {
    pub fn new(options: &'a Options, sink: &'a mut dyn ModuleSink) -> Self {
        let types = Types::new(options.language.signed_char);
        Sema {
            options,
            unit: Unit {
                names: Spellings::default(),
                types,
                globals: PrimaryMap::new(),
                embeds: Vec::new(),
                written: Default::default(),
                checked_places: Vec::new(),
            },
            tree: Tree::default(),
            lowerer: Lowerer::new(options, sink),
            diagnostics: Vec::new(),
            error_count: 0,
            value_warnings: Vec::new(),
            lookahead: Lexeme::START,
            extension: None,
            reading: Reading::default(),
            objection: None,
            last_block_end: Position::NONE,
            nesting: Default::default(),
            has_syntax_errors: false,
            searches: Cell::new(0),
            scopes: scope::Scopes::new(&options.language),
            globals: Default::default(),
            members: Default::default(),
            pragmas: Default::default(),
            lints: warnings::Lints::new(options.warnings.clone()),
            known_objects: Default::default(),
            recent_ints: Box::new([None; _]),
            stacks: Stacks::default(),
            body: Default::default(),
            finished_function: None,
            last_parenthesized: None,
            loose_constants: Default::default(),
        }
    }

    pub fn learn_names(&mut self, batch: &mut Batch) {
        self.unit.names.append(&batch.new_names);
        self.unit.embeds.append(&mut batch.new_embeds);
        self.scopes.learn_names(self.unit.names.len());
    }

    pub fn finish_external_declaration(&mut self) {
        self.diagnostics.extend(self.value_warnings.drain(..).map(|(_, warning)| warning));
        let function = self.finished_function.take();
        function.iter().for_each(|function| progress::reach(function.position));
        self.examine_declaration(function.as_ref());
        if self.error_count == 0 && (function.is_some() || !self.tree.statics.is_empty()) {
            self.lowerer.declaration(&self.unit, &mut self.tree, function, &mut self.diagnostics);
        }
        progress::reach(self.lookahead.position);
        self.tree.clear();
        self.known_objects.forget_tree();
        self.scopes.forget_saved();
        self.extension = self.extension.filter(|&position| position == self.lookahead.position);
        self.last_parenthesized = None;
        self.nesting = Default::default();
        self.loose_constants.clear();
    }

    pub fn finish(mut self) -> (Vec<Diagnostic>, Symbols, Unit) {
        self.apply_symbol_pragmas();
        self.finish_globals();
        self.check_unused_globals();
        let symbols = if self.error_count == 0 {
            self.lowerer.finish(&mut self.unit, &mut self.diagnostics)
        } else {
            Symbols::default()
        };
        (self.diagnostics, symbols, self.unit)
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.error_count += u32::from(diagnostic.severity == Severity::Error);
        if !self.has_too_many_errors() && !self.is_echo(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_too_many_errors(&self) -> bool {
        self.error_count > MOST_ERRORS
    }

    /// Reports the use of an extension, where the user asks for that.
    fn pedantic(&mut self, position: Position, what: &str) {
        if self.extension.is_none() && self.wants("pedantic") {
            self.report(errors::not_iso(position, what));
        }
    }

    /// Reports what C23 added, where the user asks for that in an earlier dialect.
    fn pedantic_before_c23(&mut self, position: Position, what: &str) {
        if self.options.language.standard < crate::options::Standard::C23 && self.options.warnings.enabled("pedantic") {
            self.pedantic(position, &format!("{what} before C23"));
        }
    }

    /// Reports an error, and gives the expression that stands for it.
    #[cold]
    fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        let position = diagnostic.labels.first().map_or(Position::NONE, |label| label.position);
        self.report(diagnostic);
        self.error_expr(position)
    }

    fn error_expr(&mut self, position: Position) -> ExprId {
        self.expr(ExprKind::Error, Type::ERROR, position)
    }

    #[inline]
    fn expr(&mut self, kind: ExprKind, ty: Type, position: Position) -> ExprId {
        self.tree.exprs.push(Expr { kind, ty, position })
    }

    /// The type of the expression's value: without qualifiers, and before any decay.
    #[inline]
    fn type_of(&self, expr: ExprId) -> Type {
        self.tree[expr].ty.unqualified()
    }

    #[inline]
    fn class_of(&self, expr: ExprId) -> Class {
        self.unit.types.class(self.tree[expr].ty)
    }

    #[inline]
    fn position_of(&self, expr: ExprId) -> Position {
        self.tree[expr].position
    }

    #[inline]
    fn is_error(&self, expr: ExprId) -> bool {
        self.type_of(expr) == Type::ERROR
    }

    pub fn spelling(&self, name: Name) -> &[u8] {
        self.unit.names.get(name)
    }

    fn text(&self, name: Name) -> String {
        String::from_utf8_lossy(self.spelling(name)).into_owned()
    }

    fn spell(&self, ty: Type) -> String {
        self.unit.types.spell(ty, &self.unit.names)
    }

    fn spell_type_of(&self, expr: ExprId) -> String {
        self.spell(self.type_of(expr))
    }
}
