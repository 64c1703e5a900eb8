//! Keywords that stand for the values of a field: conditions, barriers, prefetch hints and system registers.

use super::system_names::*;
use super::{Argument, Word};
use crate::encode::form::Names;

/// Names separated by spaces, of which the first is for 0; `-` is a value without one.
const CONDITIONS: &str = "eq ne hs lo mi pl vs vc hi ls ge lt gt le al nv";
const CARRY_CONDITIONS: &str = "- - cs cc";
const BARRIERS: &str = "- oshld oshst osh - nshld nshst nsh - ishld ishst ish - ld st sy";
const INSTRUCTION_BARRIERS: &str = "- - - - - - - - - - - - - - - sy";
const BRANCH_TARGETS: &str = "- c j jc";
const PREFETCHES: &str = "pldl1keep pldl1strm pldl2keep pldl2strm pldl3keep pldl3strm - - \
                          plil1keep plil1strm plil2keep plil2strm plil3keep plil3strm - - \
                          pstl1keep pstl1strm pstl2keep pstl2strm pstl3keep pstl3strm";

enum Table {
    /// The list, and whether a number may stand for a name.
    Listed(&'static str, bool),
    System(SystemTable),
}

/// A field's mask, and the names of its values.
fn field_of(names: Names) -> (u32, Table) {
    match names {
        Names::Barrier => (0xf << 8, Table::Listed(BARRIERS, true)),
        Names::InstructionBarrier => (0xf << 8, Table::Listed(INSTRUCTION_BARRIERS, true)),
        Names::Prefetch => (0x1f, Table::Listed(PREFETCHES, true)),
        Names::BranchTarget => (0b11 << 6, Table::Listed(BRANCH_TARGETS, false)),
        Names::SystemRegister => (0xffff << 5, Table::System(SYSTEM_REGISTERS)),
        Names::ProcessorState => (system(0, 7, 0, 0, 7) << 5, Table::System(PROCESSOR_STATES)),
        Names::DataCache => (0x3fff << 5, Table::System(DATA_CACHE)),
        Names::Translation => (0x3fff << 5, Table::System(TRANSLATION)),
        Names::Tlb => (0x3fff << 5, Table::System(TLB)),
        Names::WholeTlb => (0x3fff << 5, Table::System(WHOLE_TLB)),
        Names::WholeInstructionCache => (0x3fff << 5, Table::System(WHOLE_INSTRUCTION_CACHE)),
        Names::InstructionCache => (0x3fff << 5, Table::System(INSTRUCTION_CACHE)),
    }
}

fn position(list: &str, name: &[u8]) -> Option<u32> {
    list.split(' ').position(|known| known.as_bytes() == name).map(|index| index as u32)
}

pub fn condition_named(name: &[u8]) -> Option<u32> {
    position(CONDITIONS, name).or_else(|| position(CARRY_CONDITIONS, name))
}

pub fn condition_name(field: u32) -> &'static [u8] {
    &CONDITIONS.as_bytes()[3 * (field & 15) as usize..][..2]
}

pub fn mask(names: Names) -> u32 {
    field_of(names).0
}

/// The field, in place, that `argument` stands for.
pub fn encode(names: Names, argument: Argument) -> Option<u32> {
    let (mask, table) = field_of(names);
    let lowest = mask.trailing_zeros();
    let value = match (table, argument) {
        (Table::Listed(list, _), Argument::Word(word)) => position(list, word.as_bytes())?,
        (Table::Listed(_, true), Argument::Integer(value)) => {
            u32::try_from(value).ok().filter(|&value| value <= mask >> lowest)?
        }
        (Table::System(table), Argument::Word(word)) => match table.iter().find(|(name, _)| *name == word.as_str()) {
            Some(&(_, value)) => value,
            None => generic_system_register(word.as_str()).filter(|_| names == Names::SystemRegister)?,
        },
        _ => return None,
    };
    Some(value << lowest)
}

/// Reads `s<op0>_<op1>_c<n>_c<m>_<op2>`.
fn generic_system_register(name: &str) -> Option<u32> {
    let mut parts = name.split('_');
    let mut part =
        |prefix, limit| parts.next()?.strip_prefix(prefix)?.parse().ok().filter(|&value: &u32| value < limit);
    let op0 = part("s", 4).filter(|&op0| op0 >= 2)?;
    let value = system(op0, part("", 8)?, part("c", 16)?, part("c", 16)?, part("", 8)?);
    parts.next().is_none().then_some(value)
}

pub fn decode(names: Names, word: u32) -> Option<Argument> {
    let (mask, table) = field_of(names);
    let value = (word & mask) >> mask.trailing_zeros();
    let name = match table {
        Table::Listed(list, _) => match list.split(' ').nth(value as usize) {
            None | Some("-") => return Some(Argument::Integer(value.into())),
            Some(name) => name,
        },
        Table::System(table) => match table.iter().find(|&&(_, known)| known == value) {
            Some(&(name, _)) => name,
            None => {
                &format!("s{}_{}_c{}_c{}_{}", value >> 14, value >> 11 & 7, value >> 7 & 15, value >> 3 & 15, value & 7)
            }
        },
    };
    Word::new(name.as_bytes()).map(Argument::Word)
}
