//! The pragmas that affect layout and symbols.

use mcc_middle::Position;
use mcc_middle::ir::Visibility;

use super::attributes::visibility_named;
use super::{Sema, errors};
use crate::token::Name;
use crate::tree::GlobalFlags;
use crate::types::Type;

#[derive(Default)]
pub struct Pragmas {
    pub pack: Option<u32>,
    saved_packs: Vec<(Option<String>, Option<u32>)>,
    pub visibility: Vec<Visibility>,
    /// Each symbol, perhaps with the one that it is an alias of.
    weak: Vec<(String, Option<String>, Position)>,
    renames: Vec<(String, String)>,
}

impl Sema<'_> {
    pub fn pragma(&mut self, text: Name, position: Position) {
        let text = self.text(text);
        let words: Vec<&str> = text.split([' ', '\t', '(', ')', ',', '=']).filter(|word| !word.is_empty()).collect();
        let pragmas = &mut self.pragmas;
        let understood = match words[..] {
            ["pack", ref arguments @ ..] => pragmas.set_pack(arguments).is_some(),
            ["GCC", "visibility", "push", name] => {
                visibility_named(name.as_bytes()).map(|one| pragmas.visibility.push(one)).is_some()
            }
            ["GCC", "visibility", "pop"] => pragmas.visibility.pop().is_some(),
            ["weak", name] | ["weak", name, _] => {
                pragmas.weak.push((name.into(), words.get(2).map(|&target| target.into()), position));
                true
            }
            ["redefine_extname", from, to] => {
                pragmas.renames.push((from.into(), to.into()));
                true
            }
            ["GCC", "visibility", ..] | ["weak" | "redefine_extname", ..] => false,
            ["scalar_storage_order", "big-endian"] | ["ms_struct", "on"] => {
                return self.report(errors::unsupported_pragma(position, words[0]));
            }
            ["GCC", "diagnostic", "warning" | "error", ..] => {
                self.lints.turn_on(text.split('"').nth(1).unwrap_or_default());
                true
            }
            #[cfg(all(debug_assertions, not(fuzzing)))]
            ["mcc", "fail"] => panic!("`#pragma mcc fail` asks for this"),
            [] | ["STDC" | "GCC", ..] => true,
            _ => return self.report(errors::unknown_pragma(position, words[0])),
        };
        if !understood {
            self.report(errors::malformed_pragma(position));
        }
    }

    pub(super) fn apply_symbol_pragmas(&mut self) {
        if self.pragmas.weak.is_empty() && self.pragmas.renames.is_empty() {
            return;
        }
        let symbols = self.globals_by_symbol();
        for (name, target, position) in std::mem::take(&mut self.pragmas.weak) {
            let find = |name: &String| symbols.get(name.as_bytes()).copied();
            let id = match (find(&name), &target) {
                (Some(id), _) => id,
                (None, None) => continue,
                (None, Some(target)) => {
                    let ty = find(target).map_or(Type::INT, |target| self.unit.globals[target].ty);
                    let name = self.unit.names.push(name.as_bytes());
                    self.add_global(Some(name), ty, GlobalFlags::empty(), position)
                }
            };
            self.unit.globals[id].flags |= GlobalFlags::WEAK;
            if let Some(target) = target {
                self.unit.globals[id].flags |= GlobalFlags::DEFINED;
                self.globals.aliases.push((id, target.into_bytes()));
            }
        }
        for (from, to) in std::mem::take(&mut self.pragmas.renames) {
            if let Some(&id) = symbols.get(from.as_bytes()) {
                self.unit.globals[id].rare.get_or_insert_default().label = Some(to.into_bytes());
            }
        }
    }
}

impl Pragmas {
    /// `None` where the arguments are not those of any form of `#pragma pack`.
    fn set_pack(&mut self, arguments: &[&str]) -> Option<()> {
        let (number, words) = match arguments.split_last().map(|(last, rest)| (last.parse::<u32>(), rest)) {
            Some((Ok(number @ (0 | 1 | 2 | 4 | 8 | 16)), rest)) => (Some(number), rest),
            Some((Ok(_), _)) => return None,
            _ => (None, arguments),
        };
        let label = words.get(1).map(|&label| label.to_owned());
        match words {
            [] => self.pack = None,
            ["push"] | ["push", _] => self.saved_packs.push((label, self.pack)),
            ["pop"] | ["pop", _] => {
                let index = self.saved_packs.iter().rposition(|(saved, _)| label.is_none() || *saved == label)?;
                self.pack = self.saved_packs[index].1;
                self.saved_packs.truncate(index);
            }
            _ => return None,
        }
        if let Some(number) = number {
            self.pack = Some(number).filter(|&number| number != 0);
        }
        Some(())
    }
}
