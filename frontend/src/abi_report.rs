//! The text of `--emit=abi`: each record's layout, and where each function's arguments and result travel.
//!
//! It asks the classifier and the location assigner that compile calls. `docs/abi.md` describes the format.

use std::fmt::{self, Formatter};

use cranelift_entity::EntitySet;
use mcc_middle::Position;
use mcc_middle::abi::Class;
use mcc_middle::ir::{self, Location, Locations, Passing};

use crate::SourceMap;
use crate::token::Name;
use crate::tree::{Global, Unit};
use crate::types::{FunctionType, Record, RecordId, Type, TypeKind};

/// Describes what the user's files declare, and those records of system headers that they hold or pass by value.
pub fn describe(unit: &Unit, sources: &SourceMap) -> String {
    fmt::from_fn(|out| Describer { unit, sources }.write(out)).to_string()
}

struct Describer<'a> {
    unit: &'a Unit,
    sources: &'a SourceMap,
}

impl Describer<'_> {
    fn write(&self, out: &mut Formatter) -> fmt::Result {
        let types = &self.unit.types;
        let declared = self.unit.globals.values().filter(|global| self.is_users(global.position));
        let functions: Vec<_> = declared.filter_map(|global| Some((global, types.function(global.ty)?))).collect();
        let wanted = self.wanted_records(functions.iter().map(|&(_, function)| function));
        for (_, record) in types.records.iter().filter(|&(id, _)| wanted.contains(id)) {
            let (size, align) = (types.size_of(record.ty), types.align_of(record.ty));
            writeln!(out, "{}: size {size}, align {align}", self.spell(record.ty, None))?;
            self.write_fields(out, record, 0)?;
            writeln!(out)?;
        }
        functions.into_iter().try_for_each(|(global, function)| self.write_function(out, global, function))
    }

    fn is_users(&self, position: Position) -> bool {
        self.sources.locate(position).is_some_and(|location| !location.system)
    }

    fn spell(&self, ty: Type, name: Option<Name>) -> String {
        let name = name.map(|name| String::from_utf8_lossy(self.unit.names.get(name)).into_owned());
        self.unit.types.spell_declaration(ty, name.unwrap_or_default(), &self.unit.names)
    }

    fn wanted_records(&self, functions: impl Iterator<Item = FunctionType>) -> EntitySet<RecordId> {
        let types = &self.unit.types;
        let is_named = |record: &Record| record.tag.or(record.typedef_name).is_some();
        let own = types.records.values().filter(|record| is_named(record) && self.is_users(record.position));
        let mut pending: Vec<Type> = own.map(|record| record.ty).collect();
        for function in functions {
            pending.extend(types.parameters(function).iter().chain([&function.result]));
        }
        let (mut seen, mut wanted) = (EntitySet::new(), EntitySet::new());
        while let Some(ty) = pending.pop() {
            match types.kind(ty) {
                TypeKind::Array { element, .. } => pending.push(element),
                TypeKind::Record(id) if types.is_complete(ty) && seen.insert(id) => {
                    let record = &types.records[id];
                    pending.extend(record.fields().map(|field| types.fields[field].ty));
                    if is_named(record) {
                        wanted.insert(id);
                    }
                }
                _ => {}
            }
        }
        wanted
    }

    /// An anonymous member's fields are listed as the record's own.
    fn write_fields(&self, out: &mut Formatter, record: &Record, base: u64) -> fmt::Result {
        let types = &self.unit.types;
        for field in record.fields().map(|id| &types.fields[id]) {
            let (offset, declaration) = (base + field.offset, self.spell(field.ty, field.name));
            match (field.name, field.bits, types.record(field.ty)) {
                (None, _, Some(inner)) => self.write_fields(out, inner, offset)?,
                (None, ..) => {}
                (_, Some(bits), _) => {
                    writeln!(out, "  {:6}  {declaration} : {}", format!("{offset}.{}", bits.low), bits.width)?;
                }
                (_, None, _) => writeln!(out, "  {offset:<6}  {declaration}")?,
            }
        }
        Ok(())
    }

    fn write_function(&self, out: &mut Formatter, global: &Global, function: FunctionType) -> fmt::Result {
        let types = &self.unit.types;
        writeln!(out, "{}", self.spell(global.ty, global.name))?;
        if let Some(label) = global.rare.as_ref().and_then(|rare| rare.label.as_ref()) {
            writeln!(out, "  symbol  {}", label.escape_ascii())?;
        }
        let mut row = |role: &str, place: Option<String>, ty| {
            writeln!(out, "  {role:6}  {:20}  {}", place.as_deref().unwrap_or("unknown"), self.spell(ty, None))
        };
        // After a parameter of incomplete type, no location is known.
        let mut locations = Some(Locations::default());
        for (index, &ty) in types.parameters(function).iter().enumerate() {
            locations = locations.filter(|_| types.is_complete(ty));
            let place =
                locations.as_mut().map(|free| place(Class::of_argument(types.layout(types.passed_as(ty))), free));
            row(&(index + 1).to_string(), place, ty)?;
        }
        if types.kind(function.result) != TypeKind::Void {
            let class = types.is_complete(function.result).then(|| Class::of_result(types.layout(function.result)));
            row("result", class.map(|class| place(class, &mut Locations::default())), function.result)?;
        }
        if let Some(used) = locations.filter(|_| function.variadic || !function.prototyped) {
            let register = |bank, number| (number < Locations::ARGUMENT_REGISTERS).then(|| format!("{bank}{number}, "));
            let free: String =
                [register('x', used.general_used), register('v', used.simd_used)].into_iter().flatten().collect();
            writeln!(out, "  ...     from {free}stack+{}", used.stack_used)?;
        }
        writeln!(out)
    }
}

fn place(class: Class, locations: &mut Locations) -> String {
    match class {
        Class::Ignore => "nowhere".into(),
        Class::Direct(passing) => spell_location(passing, locations.assign(passing)),
        Class::Indirect(passing) => format!("address in {}", spell_location(passing, locations.assign(passing))),
    }
}

fn spell_location(passing: Passing, location: Location) -> String {
    let (bank, first) = match location {
        Location::Stack(offset) => return format!("stack+{offset}"),
        Location::General(first) => (if passing.element == ir::Type::I32 { 'w' } else { 'x' }, first),
        Location::Simd(first) => (['b', 'h', 's', 'd', 'q'][passing.element.bytes().ilog2() as usize], first),
    };
    (first..first + passing.count).map(|number| format!("{bank}{number}")).collect::<Vec<_>>().join(", ")
}
