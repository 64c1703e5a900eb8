//! Describes functions, blocks and objects for debuggers. Nothing here runs without `-g`.

mod types;

use cranelift_entity::SecondaryMap;
use mcc_middle::debug::{self, Block, BlockData, LocalKind, Point, Storage, Subprogram, SubprogramData, Text};
use mcc_middle::ir::Inst;
use mcc_middle::{Optimization, Position};

use super::module::Module;
use super::prelude::*;
use crate::token::Name;
use crate::types::Length;

/// The module's description, and what it takes to add to it.
#[derive(Default)]
pub(super) struct Describer {
    module: debug::Module,
    types: types::TypeIds,
    subprograms: SecondaryMap<GlobalId, Option<Subprogram>>,
    /// Where the instructions that are now being added come from.
    point: Point,
    /// How many bodies have been entered. Each copy of a function has its own array lengths.
    bodies: u32,
}

/// What a body remembers for its description.
#[derive(Default)]
pub(super) struct BodyDescription {
    number: u32,
    outermost: Block,
    /// Each named label, with the index from which its statement's `Location` is sought.
    labels: Vec<(LabelId, usize)>,
}

impl Describer {
    fn text(&mut self, unit: &Unit, name: Option<Name>) -> Text {
        name.map_or(Text::default(), |name| List::append(&mut self.module.text, unit.names.get(name)))
    }

    fn subprogram(&mut self, unit: &Unit, definition: &FunctionDefinition) -> Subprogram {
        let (global, position) = (&unit.globals[definition.global], definition.position);
        self.subprograms[definition.global].unwrap_or_else(|| {
            let function = unit.types.function(global.ty).expect("a definition has a function's type");
            let data = SubprogramData {
                name: self.text(unit, global.name),
                position,
                result: self.declared_type(unit, function.result, position, 0),
                external: !global.flags.contains(GlobalFlags::INTERNAL),
                prototyped: function.prototyped,
                variadic: function.variadic,
            };
            *self.subprograms[definition.global].insert(self.module.subprograms.push(data))
        })
    }
}

impl Module {
    /// Completes the description, now that every type and object is as defined as it will ever be.
    pub fn description(&mut self, unit: &Unit) -> Box<debug::Module> {
        let mut describer = std::mem::take(&mut self.describer);
        for (id, global) in &unit.globals {
            if let Some(symbol) = self.globals[id].symbol.expand()
                && global.name.is_some()
                && global.flags.intersects(GlobalFlags::DEFINED | GlobalFlags::TENTATIVE)
                && !global.flags.contains(GlobalFlags::BLOCK_SCOPE)
                && unit.types.class(global.ty) != Class::Function
            {
                let (position, external) = (global.position, !global.flags.contains(GlobalFlags::INTERNAL));
                let (name, ty) =
                    (describer.text(unit, global.name), describer.declared_type(unit, global.ty, position, 0));
                describer.module.globals.push(debug::Global { name, position, ty, symbol, external });
            }
        }
        describer.finish_types(unit);
        Box::new(describer.module)
    }
}

impl Body<'_> {
    #[inline]
    pub(super) fn describes(&self) -> bool {
        self.options.codegen.debug_info
    }

    /// Whether locals and statements must stay as the source has them.
    #[inline]
    pub(super) fn is_exact(&self) -> bool {
        self.build.function.debug.is_exact
    }

    /// Attributes the instructions that follow to a position in the current block.
    #[inline]
    pub(super) fn locate(&mut self, position: Position) {
        if self.describes() && position != Position::NONE {
            self.module.describer.point.position = position;
            self.build.locate(self.module.describer.point);
        }
    }

    /// Opens the outermost block of the function, or of a body that is inlined for the call that was located last.
    pub(super) fn describe_entry(&mut self, definition: &FunctionDefinition) {
        let (describer, body) = (&mut self.module.describer, &mut self.build.function.debug);
        if body.blocks.is_empty() {
            describer.point = Point::default();
            body.is_exact = self.options.codegen.optimization == Optimization::Fast;
            if let StmtKind::Block { end, .. } = self.tree.stmts[definition.body].kind {
                body.end = end;
            }
        }
        let (subprogram, call) = (Some(describer.subprogram(self.unit, definition)), describer.point);
        let outermost = body.blocks.push(BlockData { parent: call.block, subprogram, call: call.position });
        describer.point.block = outermost;
        describer.bodies += 1;
        (self.frame.description.number, self.frame.description.outermost) = (describer.bodies, outermost);
    }

    pub(super) fn describe_exit(&mut self) {
        let mut labels = std::mem::take(&mut self.frame.description.labels);
        for (label, from) in labels.drain(..) {
            let insts = self.build.function.insts.as_values_slice().get(from..).unwrap_or_default();
            let point = insts.iter().find_map(|inst| if let Inst::Location(point) = inst { Some(point) } else { None });
            let kind = LocalKind::Label(point.map_or(Position::NONE, |point| point.position));
            let Label { name, position, .. } = self.tree.labels[label];
            self.add_local(self.frame.description.outermost, name, position, kind, Storage::None);
        }
        self.frame.description.labels = labels;
        self.close_block();
    }

    pub(super) fn open_block(&mut self) {
        let point = &mut self.module.describer.point;
        let data = BlockData { parent: point.block, subprogram: None, call: Position::NONE };
        point.block = self.build.function.debug.blocks.push(data);
    }

    pub(super) fn close_block(&mut self) {
        let point = &mut self.module.describer.point;
        point.block = self.build.function.debug.blocks[point.block].parent;
    }

    /// Call it when the label has been placed.
    pub(super) fn describe_label(&mut self, label: LabelId) {
        // A `Location` that is last in the function will be overwritten by the next.
        self.frame.description.labels.push((label, self.build.function.insts.len().saturating_sub(1)));
    }

    /// Call it when the local has its place.
    pub(super) fn describe_local(&mut self, id: LocalId) {
        let Local { name, ty, position, flags, .. } = self.tree.locals[id];
        let is_parameter = flags.contains(LocalFlags::PARAMETER);
        if name.is_none() && !is_parameter || flags.contains(LocalFlags::GUARD_ONLY) {
            return;
        }
        let described = self.module.describer.declared_type(self.unit, ty, position, self.frame.description.number);
        let kind = if is_parameter { LocalKind::Parameter(described) } else { LocalKind::Object(described) };
        let storage = self.storage(id);
        self.add_local(self.module.describer.point.block, name, position, kind, storage);
        self.describe_lengths(ty);
    }

    pub(super) fn describe_static(&mut self, id: GlobalId) {
        let Global { name, ty, position, .. } = self.unit.globals[id];
        let described = self.module.describer.declared_type(self.unit, ty, position, self.frame.description.number);
        let storage = Storage::Static(self.module.symbol(&mut self.build.symbols, self.unit, id));
        self.add_local(self.module.describer.point.block, name, position, LocalKind::Object(described), storage);
        self.describe_lengths(ty);
    }

    fn describe_lengths(&mut self, mut ty: Type) {
        while self.is_exact() && self.types.is_variably_modified(ty) {
            if let TypeKind::Array { length: Length::Variable(local), .. } = self.types.kind(ty) {
                let kind = LocalKind::Length(types::bound(self.frame.description.number, local));
                let storage = self.storage(local);
                self.add_local(self.module.describer.point.block, None, Position::NONE, kind, storage);
            }
            let Some(inner) = self.types.element(ty).or(self.types.pointee(ty)) else { break };
            ty = inner;
        }
    }

    fn add_local(&mut self, block: Block, name: Option<Name>, position: Position, kind: LocalKind, storage: Storage) {
        let name = self.module.describer.text(self.unit, name);
        self.build.function.debug.locals.push(debug::Local { block, name, position, kind, storage });
    }

    /// Adds no code.
    fn optimized_storage(&self, id: LocalId) -> Storage {
        let flags = self.tree.locals[id].flags;
        match self.frame.locals[id.as_u32() as usize] {
            Some(Place::Variable(own)) if flags.contains(LocalFlags::PARAMETER) && self.frame.inline_call.is_none() => {
                let mut elements = (0..=u8::MAX).zip(&self.build.function.parameter_variables);
                let is_assigned = flags.contains(LocalFlags::ASSIGNED);
                elements
                    .find(|it| *it.1 == own)
                    .map_or(Storage::None, |(element, _)| Storage::Argument { element, is_assigned })
            }
            Some(Place::Memory(Pointer { base, offset })) if let ir::OperandKind::Slot(slot) = base.kind() => {
                offset.try_into().map_or(Storage::None, |offset| Storage::Slot(slot, offset))
            }
            _ => Storage::None,
        }
    }

    fn storage(&mut self, id: LocalId) -> Storage {
        if !self.is_exact() {
            return self.optimized_storage(id);
        }
        let (mut place, ty) = (self.local(id), self.tree.locals[id].ty);
        // An inlined function's parameter may be bound to its argument. The debugger gets a copy.
        if let Place::One(_) | Place::Two(..) = place {
            let value = self.load(place, ty);
            place = self.holder(ty);
            self.store(place, ty, value);
        }
        match place {
            Place::Variable(variable) => Storage::Variable(variable),
            Place::Variables(low, high) => Storage::Pair { low, high, bytes: (self.size(ty) / 2) as u8 },
            Place::Memory(Pointer { base, offset }) => match base.kind() {
                ir::OperandKind::Slot(slot) => Storage::Slot(slot, offset as i32),
                ir::OperandKind::Variable(variable) => Storage::Indirect(variable, offset as i32),
                _ => Storage::None,
            },
            _ => Storage::None,
        }
    }
}
