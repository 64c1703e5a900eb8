//! Signatures, spelled as LLVM spells them so that they can be compared with Clang's.

use std::fmt::{self, Display, Formatter};

use super::list;
use crate::ir::*;

fn element(ty: Type) -> impl Display {
    fmt::from_fn(move |out| match ty {
        Type::F16 => out.write_str("half"),
        Type::BF16 => out.write_str("bfloat"),
        Type::F32 => out.write_str("float"),
        Type::F64 => out.write_str("double"),
        Type::F128 => out.write_str("fp128"),
        _ if ty.is_integer() => ty.fmt(out),
        _ => write!(out, "<{} x {}>", ty.bytes() / ty.lane().bytes(), Passing::scalar(ty.lane())),
    })
}

/// The coercion type, without attributes.
impl Display for Passing {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let element = element(self.element);
        match self.shape {
            _ if self.count == 0 => out.write_str("void"),
            Shape::Scalar => element.fmt(out),
            Shape::Pointer => out.write_str("ptr"),
            Shape::Integer(bits) => write!(out, "i{bits}"),
            Shape::Vector { lane, lanes } => write!(out, "<{lanes} x {}>", self::element(lane)),
            Shape::Array => write!(out, "[{} x {element}]", self.count),
            Shape::Struct => write!(out, "{{ {} }}", list(std::iter::repeat_n(&element, self.count.into()))),
        }
    }
}

/// Calls `write` with each.
fn each_attribute(passing: Passing, mut write: impl FnMut(&dyn Display) -> fmt::Result) -> fmt::Result {
    let has = |attribute| passing.attributes.contains(attribute);
    if has(Attributes::SRET) {
        write(&format_args!("sret align {}", 1u64 << passing.pointee_align_log2))?;
    }
    let words = [(Attributes::NOUNDEF, "noundef"), (Attributes::SIGNEXT, "signext"), (Attributes::ZEROEXT, "zeroext")];
    words.iter().filter(|(attribute, _)| has(*attribute)).try_for_each(|(_, word)| write(word))?;
    if passing.shape == Shape::Array && !passing.element.is_integer() {
        write(&format_args!("alignstack({})", passing.stack_align))?;
    }
    Ok(())
}

pub fn result(passing: Passing) -> impl Display {
    fmt::from_fn(move |out| {
        each_attribute(passing, |attribute| write!(out, "{attribute} "))?;
        passing.fmt(out)
    })
}

/// `(type attributes operands, ..)`, with as many of `operands` for each parameter as it has elements.
pub fn write_parameters(
    out: &mut Formatter,
    parameters: &[Passing],
    mut operands: impl Iterator<Item = impl Display>,
    variadic: bool,
) -> fmt::Result {
    out.write_str("(")?;
    for (index, &passing) in parameters.iter().enumerate() {
        passing.fmt(out)?;
        each_attribute(passing, |attribute| write!(out, " {attribute}"))?;
        operands.by_ref().take(passing.count.into()).try_for_each(|operand| write!(out, " {operand}"))?;
        if variadic || index + 1 < parameters.len() {
            out.write_str(", ")?;
        }
    }
    out.write_str(if variadic { "...)" } else { ")" })
}
