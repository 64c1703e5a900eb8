//! Declarators, parameters and type names (C17 6.7.6, 6.7.7).
//!
//! The grammar pushes a declarator's derivations from its name outwards. They are applied to the specifiers' type in
//! the opposite order.

use cranelift_entity::packed_option::PackedOption;
use mcc_middle::Position;
use smallvec::SmallVec;

use super::attributes::Gathered;
use super::scope::{Meaning, ScopeKind};
use super::specifiers::{Storage, Words, qualifier};
use super::{Mark, Sema, errors};
use crate::options::Standard;
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::token::Name;
use crate::tree::{ExprId, List, LocalFlags, LocalId};
use crate::types::{Class, Extent, Length, MAX_OBJECT_SIZE, Qualifiers, Type, TypeKind};

/// Types are compared and spelled recursively. C asks for 12.
const MOST_DERIVATIONS: usize = 1000;
/// With typedefs, their number can double on every line.
const MOST_FUNCTIONS: u16 = 10_000;

#[derive(Clone, Copy)]
pub struct TypeName {
    pub(super) ty: Type,
    /// Computes the lengths of its variable-length arrays.
    pub(super) lengths: PackedOption<ExprId>,
}

#[derive(Clone, Copy)]
pub struct PointerPrefix {
    qualifiers: Qualifiers,
    position: Position,
}

impl PointerPrefix {
    pub fn new(position: Position) -> Self {
        Self { qualifiers: Qualifiers::empty(), position }
    }

    pub fn with(self, token: Lexeme) -> Self {
        Self { qualifiers: self.qualifiers | qualifier(token.keyword()), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct ArrayPrefix {
    qualifiers: Qualifiers,
    is_static: bool,
    is_unspecified: bool,
    position: Position,
}

impl ArrayPrefix {
    pub fn new(position: Position) -> Self {
        Self { qualifiers: Qualifiers::empty(), is_static: false, is_unspecified: false, position }
    }
}

#[derive(Clone, Copy)]
pub enum Derivation {
    Pointer(PointerPrefix),
    Array(ArrayPrefix, Option<ExprId>),
    Function(ParameterList),
}

#[derive(Clone, Copy)]
pub struct ParameterList {
    /// On the stack of parameters, until the declarator is finished.
    pub parameters: List,
    variadic: bool,
    pub prototyped: bool,
    pub bindings: List,
    pub lengths: Option<ExprId>,
    pub position: Position,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub local: LocalId,
    /// Its declarator holds `[*]`.
    pub is_unspecified: bool,
}

#[derive(Clone, Copy)]
pub struct Parenthesis {
    parameters: Mark,
    lengths: Mark,
    position: Position,
}

#[derive(Clone, Copy)]
pub struct Declarator {
    pub name: Option<Name>,
    pub position: Position,
    pub derivations: Mark,
    parameters: Mark,
}

/// A declarator with its specifiers applied.
pub struct Declared {
    pub name: Option<Name>,
    pub position: Position,
    pub ty: Type,
    pub attributes: Gathered,
    /// Before a parameter's type was adjusted.
    pub was_array: bool,
    is_unspecified: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Ordinary,
    Parameter,
}

impl Sema<'_> {
    #[inline]
    pub fn begin_declarator(&mut self, token: Option<Lexeme>) {
        self.stacks.declarators.push(Declarator {
            name: token.map(|token| token.name),
            position: token.map_or(self.lookahead.position, |token| token.position),
            derivations: Mark::of(&self.stacks.derivations),
            parameters: Mark::of(&self.stacks.parameters),
        });
    }

    /// For an abstract declarator whose first derivation is already pushed.
    pub fn begin_abstract_declarator(&mut self) {
        let first = self.stacks.derivations.pop().expect("the grammar pushed a suffix");
        self.begin_declarator(None);
        if let (Derivation::Function(list), Some(declarator)) = (first, self.stacks.declarators.last_mut()) {
            declarator.parameters = Mark(list.parameters.start);
        }
        self.stacks.derivations.push(first);
    }

    pub fn pointer(&mut self, prefix: PointerPrefix) {
        self.stacks.derivations.push(Derivation::Pointer(prefix));
    }

    pub fn array_modifier(&mut self, prefix: ArrayPrefix, word: Lexeme) -> ArrayPrefix {
        let (qualifiers, is_static) = (qualifier(word.keyword()), word.keyword() == Keyword::Static);
        if qualifiers.is_empty() && !is_static {
            self.report(errors::misplaced_specifier(word.position, "an array's brackets"));
        }
        ArrayPrefix { qualifiers: prefix.qualifiers | qualifiers, is_static: prefix.is_static || is_static, ..prefix }
    }

    pub fn array(&mut self, prefix: ArrayPrefix, length: Option<ExprId>) {
        self.stacks.derivations.push(Derivation::Array(prefix, length));
    }

    pub fn unspecified_array(&mut self, prefix: ArrayPrefix) {
        self.array(ArrayPrefix { is_unspecified: true, ..prefix }, None);
    }

    pub fn open_parenthesis(&mut self, position: Position) {
        let (parameters, lengths) = (Mark::of(&self.stacks.parameters), Mark::of(&self.stacks.lengths));
        self.stacks.parentheses.push(Parenthesis { parameters, lengths, position });
        self.scopes.open(ScopeKind::Prototype);
    }

    pub fn close_group(&mut self) {
        self.stacks.parentheses.pop();
        self.scopes.close();
    }

    pub fn close_parameters(&mut self, variadic: bool) {
        let mut list = self.close_list(variadic);
        list.prototyped = variadic || list.parameters.len > 0 || self.options.language.standard >= Standard::C23;
        let count = list.parameters.len;
        for index in list.parameters.range() {
            let local = self.tree.locals[self.stacks.parameters[index].local];
            if self.unit.types.class(local.ty) == Class::Void {
                if count == 1 && local.name.is_none() && local.ty == Type::VOID && !variadic {
                    list.parameters.len = 0;
                } else {
                    self.report(errors::void_parameter(local.position));
                }
            }
        }
        self.stacks.derivations.push(Derivation::Function(list));
    }

    pub fn close_name_list(&mut self) {
        let list = self.close_list(false);
        self.stacks.derivations.push(Derivation::Function(list));
    }

    fn close_list(&mut self, variadic: bool) -> ParameterList {
        let Parenthesis { parameters, lengths, position } =
            self.stacks.parentheses.pop().expect("the grammar opened it");
        let parameters = List { start: parameters.0, len: Mark::of(&self.stacks.parameters).0 - parameters.0 };
        let (bindings, lengths) = (self.scopes.close_and_save(), self.take_lengths(lengths));
        ParameterList { parameters, variadic, prototyped: false, bindings, lengths, position }
    }

    /// Joins the pending array lengths from `mark` on into one expression.
    #[inline]
    pub(super) fn take_lengths(&mut self, mark: Mark) -> Option<ExprId> {
        if self.stacks.lengths.len() <= mark.index() {
            return None;
        }
        let lengths = self.stacks.lengths.split_off(mark.index());
        lengths.into_iter().reduce(|left, right| self.sequence(left, right, self.position_of(right)))
    }

    /// `value`, after computing the array lengths of a type name that it involves.
    pub(super) fn after_lengths(&mut self, name: TypeName, value: ExprId) -> ExprId {
        let Some(left) = name.lengths.expand() else { return value };
        self.sequence(left, value, self.position_of(value))
    }

    pub fn parameter(&mut self) {
        let declared = self.finish_parameter();
        let specifiers = self.pop_specifiers();
        self.add_parameter(&declared, specifiers.storage);
    }

    /// Finishes a parameter's declarator, leaving its specifiers.
    pub(super) fn finish_parameter(&mut self) -> Declared {
        let specifiers = *self.specifiers();
        let words = Words::STORAGE | Words::FUNCTION | Words::ALIGNAS;
        if !matches!(specifiers.storage, Storage::None | Storage::Register) || specifiers.words.intersects(words) {
            self.report(errors::misplaced_specifier(specifiers.position, "a parameter"));
        }
        self.finish_declarator(Context::Parameter)
    }

    fn add_parameter(&mut self, declared: &Declared, storage: Storage) {
        let mut flags = LocalFlags::PARAMETER | LocalFlags::INITIALIZED;
        flags.set(LocalFlags::REGISTER, storage == Storage::Register);
        flags.set(LocalFlags::MAYBE_UNUSED, declared.attributes.flags.contains(crate::tree::GlobalFlags::USED));
        flags.set(LocalFlags::ARRAY_PARAMETER, declared.was_array);
        let local = self.add_local(declared.name, declared.ty, flags, declared.position);
        self.stacks.parameters.push(Parameter { local, is_unspecified: declared.is_unspecified });
        if let Some(name) = declared.name {
            self.bind_once(name, Meaning::Local(local), declared.position);
        }
    }

    /// Until it is declared, an old-style parameter has the error type.
    pub fn old_parameter_name(&mut self, token: Lexeme) {
        let (name, position, attributes) = (Some(token.name), token.position, Gathered::default());
        self.add_parameter(
            &Declared { name, position, ty: Type::ERROR, attributes, is_unspecified: false, was_array: false },
            Storage::None,
        );
    }

    pub fn type_name(&mut self) -> TypeName {
        let declared = self.finish_declarator(Context::Ordinary);
        let specifiers = self.pop_specifiers();
        // C23 lets a compound literal have a storage class; only the token after the parenthesis can tell.
        if specifiers.has_storage_or_function_words() {
            self.body.type_name_storage = Some(specifiers);
        }
        let align = declared.attributes.align.max(specifiers.align);
        let ty = if align == 0 { declared.ty } else { self.unit.types.realigned(declared.ty, align) };
        if self.options.codegen.debug_info {
            self.unit.written.named.push((ty, self.unit.written.base_of(declared.position)));
        }
        TypeName { ty, lengths: self.take_lengths(specifiers.lengths).into() }
    }

    /// Pops the innermost declarator and applies the innermost specifiers to it.
    pub(super) fn finish_declarator(&mut self, context: Context) -> Declared {
        let Declarator { name, position, derivations, parameters } =
            self.stacks.declarators.pop().expect("a declarator");
        let specifiers = *self.specifiers();
        let base = specifiers.ty.unwrap_or_else(|| {
            let implicit = if specifiers.is_auto_type() { errors::inference_needs_value } else { errors::implicit_int };
            self.report(implicit(position));
            Type::INT
        });
        if self.options.codegen.debug_info && specifiers.typedef != Position::NONE {
            self.unit.written.add_use(position, specifiers.typedef);
        }
        let attributes = self.gather_attributes(specifiers.attributes.0);
        self.stacks.attributes.truncate(specifiers.attributes.1.index());
        let base =
            if attributes.changes_type() { self.apply_type_attributes(base, &attributes, position) } else { base };
        let mut ty = self.qualify(base, specifiers.qualifiers, specifiers.position);

        if self.stacks.derivations.len() - derivations.index() > MOST_DERIVATIONS {
            self.report(errors::declarator_too_deep(position, MOST_DERIVATIONS));
            self.stacks.derivations.truncate(derivations.index());
            ty = Type::ERROR;
        }
        let (mut is_unspecified, mut pointer_qualifiers) = (false, Qualifiers::empty());
        while self.stacks.derivations.len() > derivations.index()
            && let Some(derivation) = self.stacks.derivations.pop()
        {
            let is_outermost = self.stacks.derivations.len() == derivations.index();
            ty = match derivation {
                _ if ty.unqualified() == Type::ERROR && !matches!(derivation, Derivation::Function(_)) => Type::ERROR,
                Derivation::Pointer(PointerPrefix { qualifiers, position }) => {
                    let pointer = self.unit.types.pointer_to(ty);
                    self.qualify(pointer, qualifiers, position)
                }
                Derivation::Array(prefix, length) => {
                    let modified = prefix.is_static || !prefix.qualifiers.is_empty();
                    if modified && !(is_outermost && context == Context::Parameter)
                        || prefix.is_static && length.is_none()
                    {
                        self.report(errors::misplaced_array_modifier(prefix.position));
                    }
                    (is_unspecified, pointer_qualifiers) = (is_unspecified || prefix.is_unspecified, prefix.qualifiers);
                    self.derive_array(ty, prefix, length)
                }
                Derivation::Function(list) => self.derive_function(ty, list),
            };
        }
        let Extent { depth, functions } = self.unit.types.extent(ty);
        if usize::from(depth) > MOST_DERIVATIONS || functions > MOST_FUNCTIONS {
            self.report(errors::type_too_complex(position, MOST_DERIVATIONS, MOST_FUNCTIONS));
            ty = Type::ERROR;
        }
        self.stacks.parameters.truncate(parameters.index());
        let was_array = self.unit.types.class(ty) == Class::Array;
        if context == Context::Parameter && matches!(self.unit.types.class(ty), Class::Array | Class::Function) {
            let pointee = self.unit.types.element(ty).unwrap_or(ty);
            ty = self.unit.types.pointer_to(pointee).with(pointer_qualifiers);
        }
        Declared { name, position, ty, attributes, is_unspecified, was_array }
    }

    #[inline(never)]
    fn derive_array(&mut self, element: Type, prefix: ArrayPrefix, length: Option<ExprId>) -> Type {
        let (types, position) = (&self.unit.types, prefix.position);
        if !types.is_complete(element) {
            self.report(errors::invalid_element(position, self.spell(element)));
            return Type::ERROR;
        }
        if !types.size_of(element).is_multiple_of(types.align_of(element).into()) {
            self.report(errors::overaligned_element(position, self.spell(element)));
        } else if types.record(element).is_some_and(|record| record.has_flexible_array) {
            self.pedantic(position, "an array of structures that have a flexible array member");
        }
        let length = match length {
            None if !prefix.is_unspecified => Some(Length::Unknown),
            None if self.scopes.in_prototype() => Some(Length::Unspecified),
            None => {
                self.report(errors::misplaced_unspecified_length(position));
                None
            }
            Some(length) => self.array_length(element, length),
        };
        length.map_or(Type::ERROR, |length| self.unit.types.array_of(element, length))
    }

    fn array_length(&mut self, element: Type, length: ExprId) -> Option<Length> {
        let (value, position) = (self.value(length), self.position_of(length));
        let most = i128::from(MAX_OBJECT_SIZE / self.unit.types.size_of(element).max(1));
        let diagnostic = match self.try_integer_constant(value) {
            _ if self.is_error(value) => return None,
            _ if !self.unit.types.is_integer(self.type_of(value)) => {
                errors::length_not_integer(position, self.spell_type_of(value))
            }
            Some(..0) if self.unit.types.is_signed(self.type_of(value)) => errors::negative_length(position),
            Some(count) if (0..=most).contains(&count) => {
                if count == 0 {
                    self.pedantic(position, "an array of length zero");
                }
                return Some(Length::Known(count as u64));
            }
            Some(_) => errors::object_too_large(position),
            None if self.scopes.at_file_scope()
                && self.stacks.operators.is_empty()
                && self.stacks.initializers.is_empty() =>
            {
                errors::variable_length_at_file_scope(position)
            }
            None => {
                let count = self.convert(value, Type::SIZE);
                let (assignment, local) = self.save(count);
                self.stacks.lengths.push(assignment);
                return Some(Length::Variable(local));
            }
        };
        self.report(diagnostic);
        None
    }

    #[inline(never)]
    fn derive_function(&mut self, mut result: Type, list: ParameterList) -> Type {
        if matches!(self.unit.types.kind(result), TypeKind::Array { .. } | TypeKind::Function(_)) {
            self.report(errors::invalid_result(list.position, self.spell(result)));
            result = Type::ERROR;
        }
        let mut parameters = SmallVec::<[Type; 16]>::new();
        if list.prototyped {
            let locals = self.stacks.parameters[list.parameters.range()].iter().map(|one| &self.tree.locals[one.local]);
            parameters.extend(locals.map(|local| local.ty.without(!Qualifiers::ATOMIC)));
        } else if list.parameters.len > 0 && self.body.defining != Some(list.position) {
            self.report(errors::names_without_types(list.position));
        }
        self.unit.types.function_returning(result.unqualified(), &parameters, list.variadic, list.prototyped)
    }
}
