//! Initialisers (C17 6.7.9).
//!
//! Values arrive one at a time. A stack of levels tracks the current object: one for each pair of braces, written or
//! elided. Each value becomes one of the [`steps`](super::steps).

use cranelift_entity::packed_option::PackedOption;
use mcc_middle::Position;

use super::assign::Purpose;
use super::contents::Object;
use super::specifiers::Words;
use super::{Mark, Sema, errors};
use crate::parse::terminal::Lexeme;
use crate::tree::{ExprId, ExprKind, GlobalId, List, LocalId, StaticDefinition, StmtKind};
use crate::types::{BitField, Class, Length, Qualifiers, Type, TypeKind};

/// A `const` object is remembered for other initialisers to read only where it has at most this many elements
/// and bytes.
const MOST_REMEMBERED: u32 = 256;
pub(super) const LARGEST_REMEMBERED: u64 = 4096;

#[derive(Clone, Copy)]
pub enum Target {
    Local(LocalId),
    Global(GlobalId),
    /// A declarator, with its `asm` label, that is declared once the value gives it a type.
    Inferred(Option<ExprId>),
    /// After an error.
    Nothing,
}

#[derive(Clone, Copy)]
pub struct Initializer {
    pub(super) target: Target,
    ty: Type,
    pub(super) is_static: bool,
    /// It is static, or a compound literal that a static one may copy.
    pub(super) is_for_static: bool,
    pub(super) is_constexpr: bool,
    pub(super) levels: Mark,
    pub(super) steps: Mark,
    /// The end of the furthest step so far, in bits.
    pub(super) reached: u64,
    /// The number of elements of an array of unknown length, be it the object itself or its flexible member.
    pub(super) count: u64,
    pub(super) is_ordered: bool,
    /// No step refers to the tree's expressions and wide constants from here on.
    pub(super) unused: (Mark, Mark),
    /// The ranges among the designators just read; `None` while there are no designators.
    pub(super) designation: Option<Mark>,
    /// Computes the values that range designators use more than once.
    pub(super) prelude: PackedOption<ExprId>,
    pub(super) position: Position,
}

#[derive(Clone, Copy)]
pub struct Level {
    pub ty: Type,
    pub offset: u64,
    /// The element, lane or field to be initialised next.
    pub index: u64,
    pub count: u64,
    /// Takes one value for the whole of `ty`: the outermost level, and a scalar in braces.
    pub is_single: bool,
    /// With its own braces: the ranges to repeat it over.
    pub braces: Option<Mark>,
    bits: Option<BitField>,
}

#[derive(Clone, Copy)]
pub struct Subobject {
    pub ty: Type,
    pub offset: u64,
    pub bits: Option<BitField>,
}

impl Sema<'_> {
    #[inline]
    pub(super) fn initializer(&mut self) -> &mut Initializer {
        self.stacks.initializers.last_mut().expect("the grammar begins an initializer first")
    }

    #[inline]
    pub(super) fn level(&mut self) -> &mut Level {
        self.stacks.levels.last_mut().expect("an initializer has its outermost level")
    }

    pub(super) fn begin_initializer(&mut self, target: Target, ty: Type, position: Position) {
        let is_constexpr = self.specifiers().words.contains(Words::CONSTEXPR);
        self.push_initializer(target, ty, is_constexpr, position);
    }

    pub(super) fn push_initializer(&mut self, target: Target, ty: Type, is_constexpr: bool, position: Position) {
        let is_static = is_constexpr || matches!(target, Target::Global(_));
        self.stacks.initializers.push(Initializer {
            target,
            ty,
            is_static,
            is_for_static: is_static || self.stacks.initializers.last().is_some_and(|outer| outer.is_for_static),
            is_constexpr,
            levels: Mark::of(&self.stacks.levels),
            steps: Mark::of(&self.stacks.steps),
            reached: 0,
            count: 0,
            is_ordered: true,
            unused: self.next_nodes(),
            designation: None,
            prelude: None.into(),
            position,
        });
        self.stacks.levels.push(Level { ty, offset: 0, index: 0, count: 1, is_single: true, braces: None, bits: None });
    }

    /// Makes a subobject the current object.
    pub(super) fn descend(&mut self, into: Subobject, braces: Option<Mark>) {
        let Subobject { ty, offset, bits } = into;
        let count = match self.unit.types.kind(ty) {
            TypeKind::Array { length: Length::Unknown, .. } if !self.may_grow() => Some(0),
            TypeKind::Array { length: Length::Known(count), .. } => Some(count),
            TypeKind::Array { length: Length::Unknown, .. } => Some(u64::MAX),
            TypeKind::Array { .. } => Some(0),
            TypeKind::Vector { lanes, .. } => Some(lanes.into()),
            TypeKind::Record(id) => Some(self.unit.types.records[id].fields().len() as u64),
            _ => None,
        };
        self.stacks.levels.push(Level {
            ty,
            offset,
            index: 0,
            count: count.unwrap_or(1),
            is_single: count.is_none(),
            braces,
            bits,
        });
    }

    /// Whether the array of unknown length that is the current subobject takes its length from this initialiser: the
    /// object itself does, and in GNU C the flexible member of a static one.
    fn may_grow(&mut self) -> bool {
        let Initializer { target, levels, .. } = *self.initializer();
        let depth = self.stacks.levels.len() - levels.index();
        depth == 1 || depth == 2 && matches!(target, Target::Global(_))
    }

    /// The subobject that the innermost level is at, unless that level is used up.
    pub(super) fn subobject(&mut self) -> Option<Subobject> {
        loop {
            let Level { ty, offset, index, count, is_single, bits, .. } = *self.level();
            if index >= count {
                return None;
            }
            if is_single {
                return Some(Subobject { ty, offset, bits });
            }
            if let Some(element) = self.unit.types.element(ty) {
                if count == u64::MAX {
                    self.initializer().count = self.initializer().count.max(index + 1);
                }
                return Some(Subobject {
                    ty: element,
                    offset: offset + index * self.unit.types.size_of(element),
                    bits: None,
                });
            }
            let record = self.unit.types.record(ty)?;
            let id = record.field(index as usize)?;
            let field = self.unit.types.fields[id];
            if field.name.is_some() || field.bits.is_none() {
                if record.is_union {
                    self.choose_member(Subobject { ty, offset, bits: None }, id);
                }
                return Some(Subobject { ty: field.ty, offset: offset + field.offset, bits: field.bits });
            }
            self.level().index += 1;
        }
    }

    /// As [`Sema::subobject`], leaving used-up levels whose braces are elided.
    fn next_subobject(&mut self) -> Option<Subobject> {
        loop {
            let found = self.subobject();
            let outermost = self.initializer().levels.index() + 1;
            if found.is_some() || self.level().braces.is_some() || self.stacks.levels.len() == outermost {
                return found;
            }
            self.stacks.levels.pop();
            self.advance();
        }
    }

    fn advance(&mut self) {
        let ty = self.level().ty;
        let is_union = self.unit.types.record(ty).is_some_and(|record| record.is_union);
        let level = self.level();
        level.index = if is_union { level.count } else { level.index.saturating_add(1) };
    }

    pub fn open_initializer_list(&mut self, position: Position) {
        if let Target::Inferred(_) = self.initializer().target {
            self.report(errors::inference_needs_value(position));
            self.infer_type(Type::ERROR);
        }
        let ranges = self.initializer().designation.take().unwrap_or(Mark::of(&self.stacks.ranges));
        let subobject = self.next_subobject().unwrap_or_else(|| {
            self.excess_initializer(position);
            Subobject { ty: Type::ERROR, offset: 0, bits: None }
        });
        if subobject.ty.unqualified() != Type::ERROR {
            self.clear_subobject(subobject);
        }
        self.descend(subobject, Some(ranges));
    }

    pub fn close_empty_initializer_list(&mut self, position: Position) {
        self.pedantic_before_c23(position, "empty braces as an initializer");
        if self.level().bits.is_some() {
            let zero = self.int(0, Type::INT, position);
            self.place_value(zero, false);
        }
        self.close_initializer_list();
    }

    pub fn close_initializer_list(&mut self) {
        while let Some(level) = self.stacks.levels.pop() {
            if let Some(ranges) = level.braces {
                self.repeat_over_ranges(ranges);
                return self.advance();
            }
        }
    }

    fn excess_initializer(&mut self, position: Position) {
        let ty = self.level().ty;
        if self.unit.types.is_variable_length(ty) {
            self.report(errors::variable_length_initialized(position));
        } else if !self.unit.types.is_complete(ty) && self.level().count == 0 {
            self.report(errors::flexible_array_initialized(position));
        } else if ty.unqualified() != Type::ERROR {
            self.report(errors::excess_initializer(position, self.spell(ty)));
        }
    }

    fn infer_type(&mut self, ty: Type) {
        let Some(Initializer { target: Target::Inferred(label), levels, .. }) = self.stacks.initializers.pop() else {
            return;
        };
        self.stacks.levels.truncate(levels.index());
        self.specifiers().ty = Some(ty);
        self.declare_with_known_type(label, true);
        self.specifiers().ty = None;
    }

    pub fn initializer_value(&mut self, mut value: ExprId) {
        if let Target::Inferred(_) = self.initializer().target {
            value = self.value(value);
            self.infer_type(self.type_of(value));
        }
        let designation = self.initializer().designation.take();
        self.place_value(value, designation.is_some());
        if let Some(ranges) = designation {
            self.repeat_over_ranges(ranges);
        }
    }

    fn place_value(&mut self, value: ExprId, is_designated: bool) {
        let position = self.position_of(value);
        let is_aggregate_value = matches!(self.class_of(value), Class::Array | Class::Record | Class::Vector);
        let Level { ty, offset, index, count, braces, .. } = *self.level();
        if is_aggregate_value && braces.is_some() && index == 0 && !is_designated && self.is_string_for(ty, value) {
            self.level().index = count;
            return self.initialize_whole(Subobject { ty, offset, bits: None }, value, count == u64::MAX);
        }
        loop {
            let Some(subobject) = self.next_subobject() else { return self.excess_initializer(position) };
            let is_outermost = self.stacks.levels.len() == self.initializer().levels.index() + 1;
            let ty = subobject.ty.unqualified();
            let takes_whole = match self.unit.types.class(ty) {
                // Within braces too many, which get only a warning, the value goes nowhere.
                Class::Error => return self.advance(),
                _ if self.is_error(value) => true,
                Class::Array if is_aggregate_value && self.is_whole_array_for(ty, value) => {
                    let may_grow = self.may_grow();
                    self.initialize_whole(subobject, value, may_grow);
                    return self.advance();
                }
                Class::Array if is_outermost => {
                    return self.report(errors::array_needs_braces(position, self.spell(ty)));
                }
                Class::Array => false,
                Class::Record => {
                    is_outermost || is_aggregate_value && self.unit.types.compatible(ty, self.type_of(value))
                }
                Class::Vector => is_outermost || self.class_of(value) == Class::Vector,
                _ => true,
            };
            if takes_whole {
                let original = self
                    .initializer()
                    .is_constexpr
                    .then(|| self.value(value))
                    .and_then(|value| self.exact_value(value));
                let converted = self.convert_as_if_assigned(value, ty, Purpose::Initializer);
                self.check_exact(original, converted);
                self.add_step(subobject, converted);
                return self.advance();
            }
            self.descend(subobject, None);
            if self.subobject().is_none() {
                // An empty aggregate uses up a value, as in GCC.
                self.excess_initializer(position);
                self.stacks.levels.pop();
                return self.advance();
            }
        }
    }

    fn exact_value(&self, value: ExprId) -> Option<(u128, Type)> {
        self.folded_value(value).map(|constant| (constant, self.type_of(value)))
    }

    /// A `constexpr` object takes its value unchanged (C23 6.7.2p6).
    fn check_exact(&mut self, original: Option<(u128, Type)>, converted: ExprId) {
        let (Some((before, from)), Some((after, to))) = (original, self.exact_value(converted)) else { return };
        let types = &self.unit.types;
        let both_integers = types.is_integer(from) && types.is_integer(to);
        let restored = if both_integers { after } else { super::fold::convert(types, after, to, from) };
        if restored != before || types.is_integer(to) && !types.is_integer(from) {
            self.report(errors::inexact_constexpr(self.position_of(converted), self.spell(to)));
        }
    }

    /// 6.7.9p14 and p15.
    fn is_string_for(&self, array: Type, value: ExprId) -> bool {
        let types = &self.unit.types;
        let is_string = matches!(self.tree[value].kind, ExprKind::String(_)) && types.class(array) == Class::Array;
        let units = types.element(array).zip(types.element(self.type_of(value))).filter(|_| is_string);
        units.is_some_and(|(ours, theirs)| match types.class(ours) {
            Class::Integer { bits: 8, .. } => types.size_of(theirs) == 1,
            _ => types.compatible(ours.unqualified(), theirs.unqualified()),
        })
    }

    /// A string, or in GNU C a compound literal for a static array.
    fn is_whole_array_for(&mut self, array: Type, value: ExprId) -> bool {
        let is_literal = match self.tree[value].kind {
            ExprKind::CompoundLiteral { .. } => true,
            ExprKind::Global(id) => self.unit.globals[id].name.is_none(),
            _ => false,
        };
        self.is_string_for(array, value)
            || is_literal && self.initializer().is_static && self.unit.types.compatible(array, self.type_of(value))
    }

    fn initialize_whole(&mut self, array: Subobject, mut value: ExprId, may_grow: bool) {
        let (types, position) = (&self.unit.types, self.position_of(value));
        let (given, unit) =
            (types.size_of(self.type_of(value)), types.element(array.ty).map_or(1, |unit| types.size_of(unit)));
        if types.is_variable_length(array.ty) {
            return self.report(errors::variable_length_initialized(position));
        } else if !types.is_complete(array.ty) {
            if !may_grow {
                return self.report(errors::flexible_array_initialized(position));
            }
            self.initializer().count = self.initializer().count.max(given / unit.max(1));
        } else if let ExprKind::String(bytes) = self.tree[value].kind {
            let room = types.size_of(array.ty);
            if given > room + unit {
                self.report(errors::string_too_long(position, self.spell(array.ty)));
            }
            if given > room {
                value = self.bytes_value(List { len: room as u32, ..bytes }, position);
            }
        }
        self.clear_subobject(array);
        self.add_step(Subobject { ty: self.type_of(value), ..array }, value);
    }

    /// An array of just these bytes of the tree's strings.
    pub(super) fn bytes_value(&mut self, bytes: List, position: Position) -> ExprId {
        let ty = self.unit.types.array_of(Type::CHAR, Length::Known(bytes.len.into()));
        self.expr(ExprKind::String(bytes), ty, position)
    }

    pub fn embedded_initializers(&mut self, embed: Lexeme) {
        let (total, mut done) = (self.unit.embeds[embed.name.index()].len() as u64, 0);
        while done < total {
            let Some(next) = self.next_subobject() else { return self.excess_initializer(embed.position) };
            let level = *self.level();
            let types = &mut self.unit.types;
            if types.class(level.ty) == Class::Array && matches!(types.class(next.ty), Class::Integer { bits: 8, .. }) {
                let run = (total - done).min(level.count - level.index);
                let ty = types.array_of(Type::UNSIGNED_CHAR, Length::Known(run));
                let bytes = self.expr(ExprKind::Embed { index: embed.name.0, skip: done as u32 }, ty, embed.position);
                self.add_step(Subobject { ty, ..next }, bytes);
                self.level().index += run - 1;
                self.subobject();
                self.advance();
                done += run;
            } else {
                let byte =
                    self.int(self.unit.embeds[embed.name.index()][done as usize].into(), Type::INT, embed.position);
                self.place_value(byte, false);
                done += 1;
            }
        }
    }

    /// Completes the innermost initialiser and gives its object.
    pub(super) fn finish_initializer(&mut self) -> (Initializer, List) {
        if !self.initializer().is_ordered {
            self.order_steps();
        }
        let initializer = *self.initializer();
        self.stacks.initializers.pop();
        self.stacks.levels.truncate(initializer.levels.index());
        let elements = self.settle_steps(&initializer);

        let (types, mut ty) = (&mut self.unit.types, initializer.ty);
        let flexible = types.record(ty).and_then(|record| record.fields().next_back()).map(|last| types.fields[last]);
        let mut size = types.size_of(ty);
        match (types.kind(ty), types.element(ty), flexible.filter(|last| !types.is_complete(last.ty))) {
            (TypeKind::Array { length: Length::Unknown, .. }, Some(element), _) => {
                ty = types.array_of(element, Length::Known(initializer.count));
                size = types.size_of(ty);
            }
            (_, _, Some(last)) if matches!(initializer.target, Target::Global(_)) => {
                size += initializer.count * types.element(last.ty).map_or(0, |element| types.size_of(element));
            }
            _ => {}
        }
        let is_small_const = ty.is(Qualifiers::CONST) && elements.len <= MOST_REMEMBERED && size <= LARGEST_REMEMBERED;
        match initializer.target {
            Target::Local(local) => {
                self.tree.locals[local].ty = ty;
                let is_folded = |sema: &Self| {
                    sema.tree.elements[elements.range()].iter().all(|one| sema.folded_value(one.value).is_some())
                };
                if initializer.is_constexpr || is_small_const && is_folded(self) {
                    self.remember(Object::Local(local), elements, initializer.is_constexpr);
                }
            }
            Target::Global(global) => {
                self.unit.globals[global].ty = ty;
                if self.unit.globals[global].name.is_none() {
                    self.known_objects.literals.insert(global, elements);
                }
                self.tree.statics.push(StaticDefinition { global, elements, size });
                if initializer.is_constexpr || is_small_const {
                    self.remember(Object::Global(global), elements, initializer.is_constexpr);
                }
            }
            Target::Inferred(_) | Target::Nothing => {}
        }
        (initializer, elements)
    }

    pub fn finish_initialized(&mut self) {
        let (initializer, elements) = self.finish_initializer();
        if let Target::Local(local) = initializer.target {
            if let Some(prelude) = initializer.prelude.expand() {
                self.add_statement(StmtKind::Expr(prelude), initializer.position);
            }
            self.start_local(local, Some(elements));
        }
    }
}
