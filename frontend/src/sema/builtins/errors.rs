//! The mistakes that only calls of builtin functions can make.

use mcc_middle::Position;

use crate::Diagnostic;

pub fn argument_type(position: Position, wanted: &str, found: String) -> Diagnostic {
    Diagnostic::error("builtin-argument", format!("this argument must be {wanted}"))
        .at(position, format!("has type `{found}`"))
}

pub fn argument_range(position: Position, least: i128, most: i128) -> Diagnostic {
    Diagnostic::error("builtin-argument", format!("this argument must lie between {least} and {most}"))
        .at(position, "out of range")
}

/// C17 7.16.1.4.
pub fn not_variadic(position: Position) -> Diagnostic {
    Diagnostic::error("not-variadic", "`va_start` needs a function whose parameters end in `...`")
        .at(position, "used here")
}

pub fn no_generic_match(position: Position) -> Diagnostic {
    Diagnostic::error("builtin-argument", "no function of this type-generic call takes these arguments")
        .at(position, "called here")
}
