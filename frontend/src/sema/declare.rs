//! Declarations of typedef names and of objects in blocks (C17 6.7). Names with linkage are in `globals`.

use mcc_middle::Position;

use super::declarator::{Context, Declared};
use super::initializer::Target;
use super::scope::Meaning;
use super::specifiers::{Specifiers, Storage, Words};
use super::{Sema, errors};
use crate::token::Name;
use crate::tree::{ExprId, GlobalFlags, Local, LocalFlags, LocalId, StmtKind};
use crate::types::{Class, Length, Qualifiers, Type, TypeKind};

impl Sema<'_> {
    pub(super) fn add_local(&mut self, name: Option<Name>, ty: Type, flags: LocalFlags, position: Position) -> LocalId {
        let outer_guard = self.body.guard;
        self.tree.locals.push(Local { name, ty, position, flags, align: 0, register: None, cleanup: None, outer_guard })
    }

    pub(super) fn temporary(&mut self, ty: Type, position: Position) -> LocalId {
        self.add_local(None, ty, LocalFlags::USED | LocalFlags::ASSIGNED, position)
    }

    /// Binds a name that must be new to the innermost scope (6.7p3).
    pub(super) fn bind_once(&mut self, name: Name, meaning: Meaning, position: Position) {
        if let Some(earlier) =
            self.scopes.lookup_innermost(name).filter(|earlier| !matches!(earlier.meaning, Meaning::Error))
        {
            self.report(errors::redefinition(position, self.text(name)).at(earlier.position, "first declared here"));
        }
        self.scopes.bind(name, meaning, position);
    }

    /// For a declarator at file scope that has no specifiers at all.
    pub fn missing_specifiers(&mut self) {
        let position = self.stacks.declarators.last().map_or(self.lookahead.position, |declarator| declarator.position);
        self.begin_specifiers(position, super::Mark::default());
    }

    pub fn stray_semicolon(&mut self, position: Position) {
        self.pedantic(position, "a `;` that ends nothing outside a function");
    }

    pub fn finish_declaration(&mut self) {
        let specifiers = self.pop_specifiers();
        self.stacks.lengths.truncate(specifiers.lengths.index());
        self.check_type_name_storage();
    }

    pub fn empty_declaration(&mut self) {
        let specifiers = *self.specifiers();
        let only_attributes =
            specifiers.ty.is_none() && specifiers.qualifiers.is_empty() && !specifiers.has_storage_or_function_words();
        let is_unnamed_record =
            specifiers.ty.and_then(|ty| self.unit.types.record(ty)).is_some_and(|record| record.tag.is_none());
        if !only_attributes && (!specifiers.words.contains(Words::TAG) || is_unnamed_record) {
            self.report(errors::declares_nothing(specifiers.position));
        }
        self.finish_declaration();
    }

    /// Declares the innermost declarator. With `initialized`, an initialiser follows.
    pub fn declare(&mut self, label: Option<ExprId>, initialized: bool) {
        let specifiers = *self.specifiers();
        if self.infers_type(&specifiers) {
            let is_plain = self
                .stacks
                .declarators
                .last()
                .is_some_and(|one| one.derivations.index() == self.stacks.derivations.len());
            if initialized && is_plain {
                return self.begin_initializer(Target::Inferred(label), Type::ERROR, specifiers.position);
            }
            self.report(errors::inference_needs_value(specifiers.position));
            self.specifiers().ty = Some(Type::ERROR);
        } else if specifiers.words.contains(Words::AUTO)
            && (specifiers.storage != Storage::None || self.scopes.at_file_scope())
        {
            self.report(errors::misplaced_auto(specifiers.position));
        }
        self.declare_with_known_type(label, initialized);
    }

    pub(super) fn declare_with_known_type(&mut self, label: Option<ExprId>, initialized: bool) {
        let specifiers = *self.specifiers();
        let mut declared = self.finish_declarator(Context::Ordinary);
        let (Some(name), position) = (declared.name, declared.position) else { return };
        if let Some(lengths) = self.take_lengths(specifiers.lengths).filter(|_| !self.scopes.at_file_scope()) {
            self.add_statement(StmtKind::Expr(lengths), position);
        }
        if specifiers.words.contains(Words::CONSTEXPR) {
            declared.ty = declared.ty.with(Qualifiers::CONST);
        }
        if specifiers.storage == Storage::Register && label.is_some() && self.scopes.at_file_scope() {
            self.report(errors::global_register(position));
        } else {
            self.check_specifiers(&specifiers, &declared, initialized);
        }
        let is_function = self.unit.types.class(declared.ty) == Class::Function;
        let target = match specifiers.storage {
            Storage::Typedef => {
                self.declare_typedef(name, &declared);
                Target::Nothing
            }
            Storage::None | Storage::Register if !is_function && !self.scopes.at_file_scope() => {
                Target::Local(self.declare_local(name, &specifiers, &declared, label, initialized))
            }
            _ => {
                let global = self.declare_global(name, &specifiers, declared, label, initialized);
                if is_function { Target::Nothing } else { Target::Global(global) }
            }
        };
        let ty = match target {
            Target::Local(local) => self.tree.locals[local].ty,
            Target::Global(global) => self.unit.globals[global].ty,
            _ => Type::ERROR,
        };
        match target {
            Target::Nothing if initialized => self.report(errors::cannot_be_initialized(position, self.text(name))),
            Target::Local(local) if !initialized => self.start_local(local, None),
            _ => {}
        }
        if initialized {
            self.begin_initializer(target, ty, position);
        }
    }

    /// The rules that do not depend on earlier declarations.
    pub(super) fn check_specifiers(&mut self, specifiers: &Specifiers, declared: &Declared, initialized: bool) {
        let Specifiers { storage, words, position, .. } = *specifiers;
        let (types, at_file_scope) = (&self.unit.types, self.scopes.at_file_scope());
        let is_function = types.class(declared.ty) == Class::Function;
        let is_static = matches!(storage, Storage::Static | Storage::Extern) || at_file_scope || is_function;
        let object_words = Words::THREAD_LOCAL | Words::CONSTEXPR | Words::ALIGNAS;
        let place = match storage {
            Storage::Typedef if words.intersects(object_words | Words::FUNCTION) => "a typedef",
            Storage::Typedef if self.is_in_for_declaration() => "the declaration in a `for`",
            Storage::Typedef => return,
            _ if is_function && (words.intersects(object_words | Words::AUTO) || storage == Storage::Register) => {
                "a function"
            }
            Storage::Static if is_function && !at_file_scope => "a function that is declared in a block",
            _ if !is_function && words.intersects(Words::FUNCTION) && declared.ty != Type::ERROR => "an object",
            Storage::Register if at_file_scope => "an object at file scope",
            Storage::Register if words.contains(Words::ALIGNAS) => "a `register` object",
            _ if words.contains(Words::THREAD_LOCAL) && (!is_static || words.contains(Words::CONSTEXPR)) => {
                "an automatic object"
            }
            _ if words.contains(Words::CONSTEXPR) && (!initialized || storage == Storage::Extern) => {
                "an object without a value"
            }
            _ if is_static && self.is_in_for_declaration() => "the declaration in a `for`",
            _ if is_static && types.is_variable_length(declared.ty) => {
                return self.report(errors::static_variable_length(declared.position));
            }
            _ if is_static && storage != Storage::Static && types.is_variably_modified(declared.ty) => {
                return self.report(errors::static_variable_length(declared.position));
            }
            _ => return,
        };
        self.report(errors::misplaced_specifier(position, place));
    }

    /// The alignment that `_Alignas` asks for, which may not be below the type's (6.7.5p4).
    pub(super) fn checked_alignas(&mut self, specifiers: &Specifiers, ty: Type) -> u32 {
        if specifiers.align != 0 && specifiers.align < self.unit.types.align_of(ty) {
            self.report(errors::reduced_alignment(specifiers.position, self.spell(ty)));
        }
        specifiers.align
    }

    fn declare_typedef(&mut self, name: Name, declared: &Declared) {
        let (mut ty, position) = (declared.ty, declared.position);
        self.note_deprecation(name, position, &declared.attributes);
        if declared.attributes.transparent {
            self.make_transparent(ty, position);
        }
        let types = &mut self.unit.types;
        match types.kind(ty) {
            TypeKind::Record(id) if types.records[id].tag.is_none() => {
                _ = types.records[id].typedef_name.get_or_insert(name)
            }
            TypeKind::Enum(id) if types.enums[id].tag.is_none() => _ = types.enums[id].typedef_name.get_or_insert(name),
            _ => {}
        }
        if declared.attributes.align != 0 {
            ty = types.realigned(ty, declared.attributes.align);
        }
        match self.scopes.lookup_innermost(name).map(|earlier| (earlier.meaning, earlier.position)) {
            Some((Meaning::Typedef(earlier), first)) => {
                let same = types.compatible(earlier, ty) && types.is_complete(earlier) == types.is_complete(ty);
                if !same || types.is_variably_modified(ty) {
                    let diagnostic = errors::conflicting_types(position, self.text(name), self.spell(ty));
                    self.report(diagnostic.at(first, format!("declared here as `{}`", self.spell(earlier))));
                }
            }
            _ => self.bind_once(name, Meaning::Typedef(ty), position),
        }
        if self.options.codegen.debug_info {
            self.unit.written.add_typedef(name, ty, position);
        }
        if self.unit.types.is_variably_modified(ty) && !self.scopes.at_file_scope() {
            self.guard_scope(name, ty, position);
        }
    }

    /// Keeps jumps out of the scope of a variably modified name that is no local (6.8.6.1p1).
    pub(super) fn guard_scope(&mut self, name: Name, ty: Type, position: Position) {
        let pointer = self.unit.types.pointer_to(ty);
        let guard = self.add_local(Some(name), pointer, LocalFlags::USED | LocalFlags::GUARD_ONLY, position);
        self.start_local(guard, None);
    }

    fn declare_local(
        &mut self,
        name: Name,
        specifiers: &Specifiers,
        declared: &Declared,
        label: Option<ExprId>,
        initialized: bool,
    ) -> LocalId {
        let (mut ty, position, attributes) = (declared.ty, declared.position, &declared.attributes);
        if !self.may_be_defined(ty, initialized) {
            self.report(errors::incomplete_object(position, self.text(name), self.spell(ty)));
            ty = Type::ERROR;
        }
        let mut flags = LocalFlags::empty();
        flags.set(LocalFlags::REGISTER, specifiers.storage == Storage::Register);
        flags.set(LocalFlags::MAYBE_UNUSED, attributes.flags.contains(GlobalFlags::USED));
        flags.set(LocalFlags::INITIALIZED, initialized);
        let local = self.add_local(Some(name), ty, flags, position);
        self.tree.locals[local].align = attributes.align.max(self.checked_alignas(specifiers, ty));
        self.tree.locals[local].register = label.filter(|_| specifiers.storage == Storage::Register);
        self.bind_once(name, Meaning::Local(local), position);
        if let Some(function) = attributes.cleanup {
            // A landing pad is entered as `setjmp` returns its second time.
            self.body.calls_returns_twice |= self.options.language.exceptions;
            if self.options.language.exceptions && self.unit.types.is_variable_length(ty) {
                self.report(errors::cleanup_with_exceptions(position));
            }
            let object = self.local_reference(local, position);
            let address = self.address_of(object, position);
            self.tree.locals[local].cleanup = Some(self.call_with(function, &[address], position));
        }
        local
    }

    /// Whether an object of this type has a size, or gets one from its initialiser.
    pub(super) fn may_be_defined(&self, ty: Type, initialized: bool) -> bool {
        let types = &self.unit.types;
        types.is_complete(ty)
            || initialized && matches!(types.kind(ty), TypeKind::Array { length: Length::Unknown, .. })
    }

    /// Adds the statement that starts a local's life.
    pub(super) fn start_local(&mut self, id: LocalId, elements: Option<crate::tree::List>) {
        let local = self.tree.locals[id];
        self.add_statement(StmtKind::Declare { local: id, elements }, local.position);
        if local.cleanup.is_some() || self.unit.types.is_variably_modified(local.ty) {
            self.body.guard = Some(id);
        }
    }

    pub fn static_assertion(&mut self, condition: ExprId, message: Option<ExprId>, position: Position) {
        if message.is_none() {
            self.pedantic_before_c23(position, "a static assertion without a message");
        }
        if self.integer_constant(condition) == Some(0) {
            let text = message.and_then(|message| self.string_text(message)).map(String::from_utf8_lossy);
            let reason = text.map_or(String::new(), |text| format!(": {text}"));
            self.report(errors::static_assertion(position, reason));
        }
    }
}
