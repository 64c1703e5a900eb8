//! `-fsanitize=undefined`: checks that stop the program at undefined behaviour.
//!
//! A failed check calls the unit's own reporter, which needs only the C library. Each check names its place by a string
//! that is defined when the unit ends, because lines are not known before.

mod access;
mod arithmetic;

use mcc_middle::Position;
use mcc_middle::abi::Parameter;
use mcc_middle::ir::{Data, FunctionFlags, Likelihood, Linkage, ModuleSink, Passing, Symbol, SymbolKind};
use smallvec::SmallVec;

use super::Lowerer;
use super::prelude::*;
use crate::options::{Options, remap};
use crate::source::SourceMap;

/// The reporter takes a format, a place, and four words for the format's other conversions.
const REPORTER_PARAMETERS: usize = 6;
const STANDARD_ERROR: i16 = 2;

#[derive(Default)]
pub(super) struct Sanitizer {
    reporter: Option<Symbol>,
    pub places: Vec<(Symbol, Position)>,
}

/// A value that a message shows, and its type.
type Shown = (Value, Type);

/// Defines the strings that the checks of a unit refer to.
pub(crate) fn define_places(unit: &Unit, sources: &SourceMap, options: &Options, sink: &mut dyn ModuleSink) {
    for &(symbol, position) in &unit.checked_places {
        let mut bytes = sources.locate(position).map_or_else(Vec::new, |place| {
            let file = remap(&options.preprocessor.prefix_maps, place.file);
            [&file, format!(":{}:{}: ", place.line, place.column).as_bytes()].concat()
        });
        bytes.push(0);
        sink.data(Data::constant(symbol, 1, &bytes));
    }
}

impl Lowerer<'_> {
    /// It calls `dprintf` by a reserved name, since many programs have a function of their own by the usual one.
    pub(super) fn define_reporter(&mut self, unit: &Unit) {
        let (Some(symbol), build) = (self.module.sanitizer.reporter, &mut self.build) else { return };
        build.begin(
            symbol,
            Position::NONE,
            FunctionFlags::INTERNAL | FunctionFlags::COLD | FunctionFlags::NEVER_INLINE,
        );
        let mut arguments = vec![(I32, Operand::small(STANDARD_ERROR)), (I32, Operand::ZERO)];
        for _ in 0..REPORTER_PARAMETERS {
            if let Parameter::Scalar(word) = build.declare_parameter(unit.types.layout(Type::LONG), false) {
                arguments.push((I64, word.into()));
            }
        }
        build.call_library("fflush", &[(I64, Operand::ZERO)], None);
        build.call_library("__dprintf_chk", &arguments, None);
        build.call_library("abort", &[], None);
        build.unreachable();
        self.sink.function(build.finish());
    }
}

impl Body<'_> {
    #[inline]
    pub(super) fn is_sanitized(&self) -> bool {
        !self.options.checks.is_empty()
    }

    fn spell(&self, ty: Type) -> String {
        self.types.spell(ty.unqualified(), &self.unit.names)
    }

    /// Stops the program where the `i32` `fails` is not zero. Each `{}` of the message shows one of `values`.
    fn stop_if(&mut self, fails: Operand, position: Position, values: &[Shown], message: impl FnOnce(&Self) -> String) {
        if !self.build.is_live() || self.build.as_integer(I32, fails) == Some(0) {
            return;
        }
        let passed = self.build.label();
        self.build.branch_expecting(Likelihood::Likely, Condition::Equal, I32, fails, Operand::ZERO, passed);
        self.locate(position);
        let mut format = format!("%sruntime error: {}\n\0", message(self));
        let mut arguments = SmallVec::<[Operand; REPORTER_PARAMETERS]>::from_elem(Operand::ZERO, 2);
        for &(value, ty) in values {
            let conversion = if let Value::Two(low, high) = value {
                arguments.extend([high, low]);
                "0x%016lx%016lx"
            } else if self.types.class(ty) == Class::Pointer {
                arguments.push(value.operand());
                "%#lx"
            } else {
                arguments.push(self.convert(value, ty, Type::LONG).operand());
                if self.types.is_signed(ty) { "%ld" } else { "%lu" }
            };
            format = format.replacen("{}", conversion, 1);
        }
        arguments.resize(REPORTER_PARAMETERS, Operand::ZERO);
        arguments[0] = self.literal_address(format.as_bytes(), 1);

        let (sanitizer, symbols) = (&mut self.module.sanitizer, &mut self.build.symbols);
        let place = symbols.add(b"", SymbolKind::Object, Linkage::Private);
        sanitizer.places.push((place, position));
        arguments[1] = Operand::symbol(place);
        let add_reporter = || symbols.add(b"__report_undefined_behavior", SymbolKind::Function, Linkage::Internal);
        let reporter = Operand::symbol(*sanitizer.reporter.get_or_insert_with(add_reporter));
        self.build.call(reporter, &[Passing::scalar(I64); REPORTER_PARAMETERS], &arguments, Passing::VOID);
        self.build.unreachable();
        self.build.place(passed);
    }
}
