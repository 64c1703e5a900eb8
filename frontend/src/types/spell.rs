//! Types as C spells them, for messages.

use super::basic::{FLOATS, INTEGERS};
use super::{Length, Qualifiers, Type, TypeKind, Types};
use crate::token::{Name, Spellings};

/// Nested function types can double in length at each level, so a spelling stops after this many derivations.
const MOST_DERIVATIONS: u32 = 200;

impl Types {
    pub fn spell(&self, ty: Type, names: &Spellings) -> String {
        self.spell_declaration(ty, String::new(), names)
    }

    /// The declaration of `declarator` with this type.
    pub fn spell_declaration(&self, ty: Type, declarator: String, names: &Spellings) -> String {
        self.spell_within(ty, declarator, names, &mut { MOST_DERIVATIONS })
    }

    fn spell_within(&self, mut ty: Type, mut inner: String, names: &Spellings, budget: &mut u32) -> String {
        let text = |name: Name| String::from_utf8_lossy(names.get(name)).into_owned();
        let tagged = |keyword, tag: Option<Name>| format!("{keyword} {}", tag.map_or("(unnamed)".into(), text));
        let base = loop {
            let Some(left) = budget.checked_sub(1) else { break "...".into() };
            *budget = left;
            if inner.starts_with('*') && matches!(self.kind(ty), TypeKind::Array { .. } | TypeKind::Function(_)) {
                inner = format!("({inner})");
            }
            match self.kind(ty) {
                TypeKind::Pointer(pointee) => {
                    inner = format!("*{}{inner}", spell_qualifiers(ty.qualifiers())).trim_end().into();
                    ty = pointee;
                }
                TypeKind::Array { element, length } => {
                    inner += &match length {
                        Length::Known(count) => format!("[{count}]"),
                        Length::Unknown => "[]".into(),
                        Length::Variable(_) | Length::Unspecified => "[*]".into(),
                    };
                    ty = element.with(ty.qualifiers());
                }
                TypeKind::Function(id) => {
                    let function = self.functions[id];
                    let mut list = Vec::new();
                    if function.prototyped {
                        let parameters = self.parameters(function).iter();
                        list.extend(parameters.map(|&ty| self.spell_within(ty, String::new(), names, budget)));
                        list.extend(function.variadic.then(|| "...".into()));
                        list.extend(list.is_empty().then(|| "void".into()));
                    }
                    inner += &format!("({})", list.join(", "));
                    ty = function.result;
                }
                TypeKind::Error => break "int".into(),
                TypeKind::Void => break "void".into(),
                TypeKind::NullPointer => break "nullptr_t".into(),
                TypeKind::Integer(kind) => break INTEGERS[kind as usize].1.into(),
                TypeKind::Float(kind) => break FLOATS[kind as usize].1.into(),
                TypeKind::BitInt { bits, signed } => {
                    break format!("{}_BitInt({bits})", if signed { "" } else { "unsigned " });
                }
                TypeKind::Complex(part) => break format!("_Complex {}", self.spell(part, names)),
                TypeKind::Vector { element, .. } => {
                    break format!("{} __attribute__((vector_size({})))", self.spell(element, names), self.size_of(ty));
                }
                TypeKind::Enum(id) => {
                    break self.enums[id].typedef_name.map_or_else(|| tagged("enum", self.enums[id].tag), text);
                }
                TypeKind::Record(_) if self.plain(ty) == Type::VA_LIST => break "va_list".into(),
                TypeKind::Record(id) => {
                    let record = &self.records[id];
                    let keyword = if record.is_union { "union" } else { "struct" };
                    break record.typedef_name.map_or_else(|| tagged(keyword, record.tag), text);
                }
            }
        };
        let gap = if inner.is_empty() || inner.starts_with('[') { "" } else { " " };
        format!("{}{base}{gap}{inner}", spell_qualifiers(ty.qualifiers()))
    }
}

/// Each followed by a space.
fn spell_qualifiers(qualifiers: Qualifiers) -> String {
    let words = ["const ", "volatile ", "restrict ", "_Atomic "];
    Qualifiers::all().iter().zip(words).filter(|&(one, _)| qualifiers.contains(one)).map(|(_, word)| word).collect()
}
