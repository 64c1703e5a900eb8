//! Signatures, spelled as LLVM spells them so that they can be compared with Clang's.

use std::fmt::{self, Display, Formatter};

use super::write_list;
use crate::ir::*;

fn element(ty: Type) -> String {
    match ty {
        Type::F16 => "half".into(),
        Type::BF16 => "bfloat".into(),
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        Type::F128 => "fp128".into(),
        _ if ty.is_integer() => ty.to_string(),
        _ => format!("<{} x {}>", ty.bytes() / ty.lane().bytes(), element(ty.lane())),
    }
}

/// The coercion type, without attributes.
impl Display for Passing {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let element = element(self.element);
        match self.shape {
            _ if self.count == 0 => write!(out, "void"),
            Shape::Scalar => write!(out, "{element}"),
            Shape::Pointer => write!(out, "ptr"),
            Shape::Integer(bits) => write!(out, "i{bits}"),
            Shape::Vector { lane, lanes } => write!(out, "<{lanes} x {}>", self::element(lane)),
            Shape::Array => write!(out, "[{} x {element}]", self.count),
            Shape::Struct => write!(out, "{{ {} }}", vec![element; self.count.into()].join(", ")),
        }
    }
}

fn attributes(passing: Passing) -> Vec<String> {
    let has = |attribute| passing.attributes.contains(attribute);
    let homogeneous = passing.shape == Shape::Array && !passing.element.is_integer();
    [
        has(Attributes::SRET).then(|| format!("sret align {}", 1u64 << passing.pointee_align_log2)),
        has(Attributes::NOUNDEF).then(|| "noundef".into()),
        has(Attributes::SIGNEXT).then(|| "signext".into()),
        has(Attributes::ZEROEXT).then(|| "zeroext".into()),
        homogeneous.then(|| format!("alignstack({})", passing.stack_align)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn result(passing: Passing) -> String {
    [attributes(passing), vec![passing.to_string()]].concat().join(" ")
}

/// `(type attributes operands, ..)`, with as many of `operands` for each parameter as it has elements.
pub fn write_parameters(
    out: &mut Formatter,
    parameters: &[Passing],
    mut operands: impl Iterator<Item = impl Display>,
    variadic: bool,
) -> fmt::Result {
    let spelled = parameters.iter().map(|&passing| {
        let elements = operands.by_ref().take(passing.count.into()).map(|operand| operand.to_string());
        let mut words = [vec![passing.to_string()], attributes(passing)].concat();
        words.extend(elements);
        words.join(" ")
    });
    write!(out, "(")?;
    write_list(out, spelled.chain(variadic.then(|| "...".into())))?;
    write!(out, ")")
}
