//! Keywords that stand for the values of a field: conditions, barriers, prefetch hints and system registers.

use super::{Argument, Word};
use crate::encode::SystemRegister;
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

type SystemTable = &'static [(&'static str, u32)];

const fn system(op0: u32, op1: u32, crn: u32, crm: u32, op2: u32) -> u32 {
    SystemRegister::new(op0, op1, crn, crm, op2).0
}

/// Those that a Linux program can use. Any other has a name like `s3_0_c1_c0_0`.
pub(super) const SYSTEM_REGISTERS: SystemTable = &[
    ("nzcv", SystemRegister::NZCV.0),
    ("fpcr", SystemRegister::FPCR.0),
    ("fpsr", SystemRegister::FPSR.0),
    ("tpidr_el0", SystemRegister::TPIDR_EL0.0),
    ("tpidrro_el0", system(3, 3, 13, 0, 3)),
    ("daif", system(3, 3, 4, 2, 1)),
    ("dit", system(3, 3, 4, 2, 5)),
    ("currentel", system(3, 0, 4, 2, 2)),
    ("ctr_el0", system(3, 3, 0, 0, 1)),
    ("dczid_el0", system(3, 3, 0, 0, 7)),
    ("cntfrq_el0", system(3, 3, 14, 0, 0)),
    ("cntpct_el0", system(3, 3, 14, 0, 1)),
    ("cntvct_el0", system(3, 3, 14, 0, 2)),
    ("pmcr_el0", system(3, 3, 9, 12, 0)),
    ("pmcntenset_el0", system(3, 3, 9, 12, 1)),
    ("pmccntr_el0", system(3, 3, 9, 13, 0)),
    ("pmuserenr_el0", system(3, 3, 9, 14, 0)),
    ("midr_el1", system(3, 0, 0, 0, 0)),
    ("mpidr_el1", system(3, 0, 0, 0, 5)),
    ("revidr_el1", system(3, 0, 0, 0, 6)),
    ("id_aa64pfr0_el1", system(3, 0, 0, 4, 0)),
    ("id_aa64pfr1_el1", system(3, 0, 0, 4, 1)),
    ("id_aa64dfr0_el1", system(3, 0, 0, 5, 0)),
    ("id_aa64isar0_el1", system(3, 0, 0, 6, 0)),
    ("id_aa64isar1_el1", system(3, 0, 0, 6, 1)),
    ("id_aa64mmfr0_el1", system(3, 0, 0, 7, 0)),
    ("id_aa64mmfr1_el1", system(3, 0, 0, 7, 1)),
];
pub(super) const PROCESSOR_STATES: SystemTable =
    &[("daifset", system(0, 3, 0, 0, 6)), ("daifclr", system(0, 3, 0, 0, 7))];
pub(super) const DATA_CACHE: SystemTable = &[
    ("zva", system(0, 3, 7, 4, 1)),
    ("ivac", system(0, 0, 7, 6, 1)),
    ("cvac", system(0, 3, 7, 10, 1)),
    ("cvau", system(0, 3, 7, 11, 1)),
    ("civac", system(0, 3, 7, 14, 1)),
];
pub(super) const INSTRUCTION_CACHE: SystemTable = &[("ivau", system(0, 3, 7, 5, 1))];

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
