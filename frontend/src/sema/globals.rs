//! Functions and objects with static storage: linkage, redeclaration and `inline` (C17 6.2.2, 6.7.4, 6.9.2).

use mcc_middle::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::Gathered;
use super::declarator::Declared;
use super::scope::Meaning;
use super::specifiers::{Specifiers, Storage, Words};
use super::{Sema, errors};
use crate::options::Standard;
use crate::token::Name;
use crate::tree::{ExprId, Global, GlobalFlags as Flags, GlobalId, LibraryFunction, RareAttributes};
use crate::types::{Class, Length, Qualifiers, Type, TypeKind};

#[derive(Default)]
pub struct Globals {
    /// Names with linkage that were first declared in a block, and so outlive their binding.
    from_blocks: FxHashMap<Name, GlobalId>,
    /// Each alias with its target's symbol name, which may be defined later.
    pub aliases: Vec<(GlobalId, Vec<u8>)>,
    /// Functions defined with `()` and no prototype.
    pub defined_without_parameters: FxHashSet<GlobalId>,
    /// Each use of a `static` name in a function that may remain an inline definition (6.7.4p3).
    statics_in_inline: Vec<(GlobalId, Name, Position)>,
}

/// Functions that return twice without saying so.
fn returns_twice(name: &[u8]) -> bool {
    matches!(
        name,
        b"setjmp"
            | b"_setjmp"
            | b"__setjmp"
            | b"sigsetjmp"
            | b"_sigsetjmp"
            | b"__sigsetjmp"
            | b"savectx"
            | b"vfork"
            | b"getcontext"
    )
}

impl Sema<'_> {
    pub(super) fn add_global(&mut self, name: Option<Name>, ty: Type, flags: Flags, position: Position) -> GlobalId {
        self.unit.globals.push(Global { name, ty, position, flags, align: 0, visibility: None, rare: None })
    }

    /// The earlier declaration with linkage of this name, visible or not.
    fn linked_global(&self, name: Name) -> Option<GlobalId> {
        let linked = |meaning| match meaning {
            Meaning::Global(id) if !self.unit.globals[id].flags.contains(Flags::BLOCK_SCOPE) => Some(id),
            _ => None,
        };
        let bound = self.scopes.lookup_all(name).find_map(|binding| linked(binding.meaning));
        bound.or_else(|| self.globals.from_blocks.get(&name).copied())
    }

    fn add_linked_global(&mut self, name: Name, ty: Type, mut flags: Flags, position: Position) -> GlobalId {
        flags.set(Flags::RETURNS_TWICE, returns_twice(self.spelling(name)));
        let id = self.add_global(Some(name), ty, flags, position);
        if !self.scopes.at_file_scope() {
            self.globals.from_blocks.insert(name, id);
        }
        id
    }

    pub(super) fn declare_implicitly(&mut self, name: Name, position: Position) -> GlobalId {
        let warning = errors::implicit_function(position, self.text(name));
        let known = LibraryFunction::named(self.spelling(name)).map(|function| self.library_type(function));
        self.report(self.suggest_visible(warning, name, false));
        let id = self.linked_global(name).unwrap_or_else(|| {
            let ty = known.unwrap_or_else(|| self.unit.types.function_returning(Type::INT, &[], false, false));
            self.add_linked_global(name, ty, Flags::IMPLICIT, position)
        });
        self.scopes.bind(name, Meaning::Global(id), position);
        id
    }

    /// With `defines`, an initialiser or a body follows.
    pub(super) fn declare_global(
        &mut self,
        name: Name,
        specifiers: &Specifiers,
        declared: Declared,
        label: Option<ExprId>,
        defines: bool,
    ) -> GlobalId {
        let Declared { mut ty, position, attributes, .. } = declared;
        let (storage, at_file_scope) = (specifiers.storage, self.scopes.at_file_scope());
        let is_function = self.unit.types.class(ty) == Class::Function;
        let is_internal = storage == Storage::Static || specifiers.words.contains(Words::CONSTEXPR);
        let is_block_static = is_internal && !at_file_scope && !is_function;
        let needs_size = !is_function
            && (defines || is_block_static || storage != Storage::Extern && ty.unqualified() == Type::VOID);
        if needs_size && !self.may_be_defined(ty, defines) {
            self.report(errors::incomplete_object(position, self.text(name), self.spell(ty)));
            ty = Type::ERROR;
        }
        let mut flags = Flags::empty();
        flags.set(Flags::INTERNAL, is_internal);
        flags.set(Flags::BLOCK_SCOPE, is_block_static);
        flags.set(Flags::THREAD_LOCAL, specifiers.words.contains(Words::THREAD_LOCAL));

        let id = match self.linked_global(name).filter(|_| !is_block_static) {
            Some(earlier) => {
                let inherits_linkage = storage == Storage::Extern || is_function && !is_internal;
                self.redeclare(earlier, ty, flags, inherits_linkage, position);
                earlier
            }
            None if is_block_static => self.add_global(Some(name), ty, flags, position),
            None => self.add_linked_global(name, ty, flags, position),
        };
        if !matches!(self.scopes.lookup_innermost(name).map(|one| one.meaning), Some(Meaning::Global(same)) if same == id)
        {
            self.bind_once(name, Meaning::Global(id), position);
        }
        if is_block_static && !ty.is(Qualifiers::CONST) {
            self.note_static_use(name, position);
        } else if specifiers.words.contains(Words::INLINE) && !is_internal && self.spelling(name) == b"main" {
            self.report(errors::inline_main(position));
        }
        if is_block_static && self.options.codegen.debug_info {
            self.add_statement(crate::tree::StmtKind::DeclareStatic(id), position);
        }
        if is_block_static && self.unit.types.is_variably_modified(ty) {
            self.guard_scope(name, ty, position);
        }

        let align = attributes.align.max(self.checked_alignas(specifiers, ty));
        let label = label.map(|label| self.required_string(label));
        let is_common = attributes.common.unwrap_or(self.options.language.common)
            && !flags.intersects(Flags::INTERNAL | Flags::THREAD_LOCAL);
        let is_alias = attributes.alias.is_some();
        self.apply_attributes(id, attributes, label, position);
        let global = &mut self.unit.globals[id];
        global.align = global.align.max(align);
        if specifiers.words.contains(Words::NORETURN) {
            global.flags |= Flags::NO_RETURN;
        }
        if defines && !at_file_scope && !is_block_static {
            self.report(errors::cannot_be_initialized(position, self.text(name)));
        } else if defines {
            self.define(id, position);
        } else if !is_function && storage != Storage::Extern && !is_alias {
            global.flags |= Flags::TENTATIVE;
            global.flags.set(Flags::COMMON, is_common);
            if is_internal && !self.unit.types.is_complete(ty) {
                self.pedantic(position, "a `static` object of incomplete type");
            }
        }
        if is_function && at_file_scope {
            self.settle_inline(id, specifiers, defines);
        }
        id
    }

    fn redeclare(&mut self, id: GlobalId, ty: Type, flags: Flags, inherits_linkage: bool, position: Position) {
        let Global { ty: earlier, flags: known, position: first, name, .. } = self.unit.globals[id];
        let (types, text) = (&mut self.unit.types, |sema: &Self| name.map(|name| sema.text(name)).unwrap_or_default());
        // A call made up the earlier type, and old programs rely on its being replaced.
        let replaces = known.contains(Flags::IMPLICIT)
            && types.function(ty).is_some_and(|function| {
                types.function(earlier).is_some_and(|made_up| made_up.prototyped)
                    || matches!(function.result, Type::VOID | Type::INT)
            });
        let follows_old_definition = types.function(earlier).zip(types.function(ty)).is_some_and(|(earlier, new)| {
            self.body.defining.is_some()
                && earlier.prototyped
                && !new.prototyped
                && types.compatible(earlier.result, new.result)
        });
        // 6.7.6.3p15: a definition with `()` has no parameters.
        let adds_parameters = self.globals.defined_without_parameters.contains(&id)
            && types.function(ty).is_some_and(|function| function.parameters.len > 0);
        if replaces {
            self.unit.globals[id].ty = ty;
            self.unit.globals[id].flags -= Flags::IMPLICIT;
        } else if types.compatible(earlier, ty) && !adds_parameters {
            self.unit.globals[id].ty = types.composite(earlier, ty);
        } else if !follows_old_definition {
            let diagnostic = errors::conflicting_types(position, text(self), self.spell(ty));
            self.unit.globals[id].ty = ty;
            return self.report(diagnostic.at(first, format!("declared here as `{}`", self.spell(earlier))));
        }
        let differing = known ^ flags;
        if differing.contains(Flags::INTERNAL) && !inherits_linkage {
            if known.contains(Flags::INLINE_ONLY) {
                self.unit.globals[id].flags |= Flags::INTERNAL;
            } else {
                self.report(errors::conflicting_linkage(position, text(self)).at(first, "first declared here"));
            }
        } else if differing.contains(Flags::THREAD_LOCAL) {
            self.report(errors::conflicting_thread_storage(position, text(self)).at(first, "first declared here"));
        }
    }

    fn define(&mut self, id: GlobalId, position: Position) {
        let Global { name, flags, position: first, .. } = self.unit.globals[id];
        let replaces_inline = flags.contains(Flags::INLINE_ONLY) && self.has_gnu_inline_rules(id);
        if let Some(name) = name.filter(|_| flags.contains(Flags::DEFINED) && !replaces_inline) {
            self.report(errors::redefinition(position, self.text(name)).at(first, "first defined here"));
        }
        let global = &mut self.unit.globals[id];
        (global.flags, global.position) = (flags | Flags::DEFINED, position);
    }

    fn has_gnu_inline_rules(&self, id: GlobalId) -> bool {
        let language = &self.options.language;
        language.gnu89_inline
            || language.standard == Standard::C89
            || self.unit.globals[id].flags.contains(Flags::GNU_INLINE)
    }

    /// Decides, after each declaration at file scope, whether the function's body defines its symbol.
    fn settle_inline(&mut self, id: GlobalId, specifiers: &Specifiers, defines: bool) {
        let (inline, is_extern) = (specifiers.words.contains(Words::INLINE), specifiers.storage == Storage::Extern);
        let gnu = self.has_gnu_inline_rules(id);
        let flags = &mut self.unit.globals[id].flags;
        if inline {
            *flags |= Flags::INLINE;
        }
        if !inline || is_extern {
            *flags |= Flags::DECLARED_EXTERNAL;
        }
        let inline_only = match gnu {
            true if defines => inline && is_extern,
            true => flags.contains(Flags::INLINE_ONLY) && (!inline || is_extern),
            false => flags.contains(Flags::DEFINED) && !flags.contains(Flags::DECLARED_EXTERNAL),
        };
        flags.set(Flags::INLINE_ONLY, inline_only && !flags.contains(Flags::INTERNAL));
    }

    /// For a name with internal linkage, or a modifiable static in a block.
    pub(super) fn note_static_use(&mut self, name: Name, position: Position) {
        let is_inline_only = |&id: &GlobalId| self.unit.globals[id].flags.contains(Flags::INLINE_ONLY);
        if let Some(function) = self.current_function().filter(is_inline_only) {
            self.globals.statics_in_inline.push((function, name, position));
        }
    }

    fn apply_attributes(&mut self, id: GlobalId, attributes: Gathered, mut label: Option<Vec<u8>>, position: Position) {
        let mut flags = attributes.flags;
        match attributes.alias.map(|target| self.required_string(target)) {
            Some(target) if attributes.is_weak_reference => {
                self.unit.globals[id].flags -= Flags::INTERNAL;
                (label, flags) = (Some(target), flags | Flags::WEAK);
            }
            Some(target) => {
                self.define(id, position);
                self.globals.aliases.push((id, target));
            }
            None if flags.contains(Flags::WEAK) && self.unit.globals[id].flags.contains(Flags::INTERNAL) => {
                self.report(errors::weak_without_linkage(position));
            }
            None => {}
        }
        let global = &mut self.unit.globals[id];
        global.flags |= flags;
        global.visibility = attributes.visibility.or(global.visibility).or(self.pragmas.visibility.last().copied());
        if label.is_some() || attributes.rare.is_some() {
            let (new, old) = (*attributes.rare.unwrap_or_default(), *global.rare.take().unwrap_or_default());
            global.rare = Some(Box::new(RareAttributes {
                label: old.label.or(label),
                section: new.section.or(old.section),
                alias_of: old.alias_of,
                constructor: new.constructor.or(old.constructor),
                destructor: new.destructor.or(old.destructor),
                tls_model: new.tls_model.or(old.tls_model),
                call_error: new.call_error.or(old.call_error),
                deprecated: new.deprecated.or(old.deprecated),
                format: new.format.or(old.format),
            }));
        }
    }

    /// Every global with linkage, by the name of its symbol. A definition wins over other declarations of that name.
    pub(super) fn globals_by_symbol(&self) -> FxHashMap<Vec<u8>, GlobalId> {
        let mut symbols = FxHashMap::default();
        for (id, global) in self.unit.globals.iter().filter(|(_, global)| !global.flags.contains(Flags::BLOCK_SCOPE)) {
            let label = global.rare.as_ref().and_then(|rare| rare.label.clone());
            if let Some(name) = label.or_else(|| global.name.map(|name| self.spelling(name).to_vec())) {
                let entry = symbols.entry(name).or_insert(id);
                if global.flags.intersects(Flags::DEFINED | Flags::TENTATIVE) {
                    *entry = id;
                }
            }
        }
        symbols
    }

    /// What only the end of the unit settles.
    pub(super) fn finish_globals(&mut self) {
        self.resolve_aliases();
        self.resolve_labels_of_statics();
        for (function, name, position) in std::mem::take(&mut self.globals.statics_in_inline) {
            if self.unit.globals[function].flags.contains(Flags::INLINE_ONLY) {
                self.report(errors::static_in_inline(position, self.text(name)));
            }
        }
        for id in self.unit.globals.keys() {
            let Global { name: Some(name), ty, flags, position, .. } = self.unit.globals[id] else { continue };
            let types = &mut self.unit.types;
            if flags & (Flags::TENTATIVE | Flags::DEFINED) == Flags::TENTATIVE && !types.is_complete(ty) {
                match (types.kind(ty), types.element(ty)) {
                    (TypeKind::Array { .. }, Some(element)) => {
                        self.unit.globals[id].ty = types.array_of(element, Length::Known(1))
                    }
                    _ => self.report(errors::incomplete_object(position, self.text(name), self.spell(ty))),
                }
            } else if flags & (Flags::INTERNAL | Flags::USED | Flags::DEFINED | Flags::TENTATIVE)
                == Flags::INTERNAL | Flags::USED
            {
                self.unit.globals[id].flags -= Flags::INTERNAL;
                self.report(errors::static_never_defined(position, self.text(name)));
            }
        }
    }

    /// A `weakref` or an `asm` label may name a `static` of this unit, which the linker would not find.
    fn resolve_labels_of_statics(&mut self) {
        let (globals, defined) = (&self.unit.globals, Flags::DEFINED | Flags::TENTATIVE);
        let label = |id: GlobalId| globals[id].rare.as_ref()?.label.as_deref();
        let is_reference = |&id: &GlobalId| globals[id].flags & (defined | Flags::USED) == Flags::USED;
        let references: Vec<_> = globals.keys().filter(is_reference).filter_map(|id| Some((id, label(id)?))).collect();
        if references.is_empty() {
            return;
        }
        let is_static = |&id: &GlobalId| {
            let flags = globals[id].flags;
            flags.contains(Flags::INTERNAL)
                && flags.intersects(defined)
                && (!flags.contains(Flags::BLOCK_SCOPE) || label(id).is_some())
        };
        let named = |id| Some((label(id).or(globals[id].name.map(|name| self.unit.names.get(name)))?, id));
        let statics: FxHashMap<&[u8], GlobalId> = globals.keys().filter(is_static).filter_map(named).collect();
        let found: Vec<_> = references.into_iter().filter_map(|(id, label)| Some((id, *statics.get(label)?))).collect();
        for (id, target) in found {
            let original = self.unit.globals[target].rare.as_ref().and_then(|rare| rare.alias_of).unwrap_or(target);
            self.unit.globals[target].flags |= Flags::USED;
            let alias = &mut self.unit.globals[id];
            alias.flags = (alias.flags | Flags::INTERNAL | Flags::DEFINED) - Flags::WEAK;
            alias.rare.get_or_insert_default().alias_of = Some(original);
        }
    }

    fn resolve_aliases(&mut self) {
        if self.globals.aliases.is_empty() {
            return;
        }
        let (symbols, aliases) = (self.globals_by_symbol(), std::mem::take(&mut self.globals.aliases));
        let targets: FxHashMap<GlobalId, Option<GlobalId>> =
            aliases.iter().map(|(id, name)| (*id, symbols.get(name).copied())).collect();
        for (id, name) in &aliases {
            let chain = std::iter::successors(Some(*id), |alias| targets.get(alias).copied().flatten());
            let end = chain.take(aliases.len() + 1).last().filter(|end| !targets.contains_key(end));
            match end.filter(|&end| self.unit.globals[end].flags.intersects(Flags::DEFINED | Flags::TENTATIVE)) {
                Some(end) => {
                    self.unit.globals[end].flags = (self.unit.globals[end].flags | Flags::USED) - Flags::COMMON;
                    self.unit.globals[*id].rare.get_or_insert_default().alias_of = Some(end);
                }
                None => {
                    self.report(errors::undefined_alias(self.unit.globals[*id].position, String::from_utf8_lossy(name)))
                }
            }
        }
    }
}
