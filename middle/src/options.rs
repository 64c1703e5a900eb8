//! What the command line can change about generated code.

use crate::ir::Visibility;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimization {
    /// No flag, `-O0` and `-Og`.
    #[default]
    Fast,
    Speed,
    Size,
}

/// What the object must be fit for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relocatable {
    /// Any executable, position-independent or not.
    #[default]
    Executable,
    /// `-fPIC`: symbols of default visibility may be preempted.
    SharedLibrary,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StackProtector {
    #[default]
    Off,
    /// Functions with `alloca` or a character array of eight bytes or more.
    Buffers,
    /// Functions with any array or any local whose address is taken.
    Strong,
    All,
}

#[derive(Clone, Debug, Default)]
pub struct CodegenOptions {
    pub optimization: Optimization,
    pub relocatable: Relocatable,
    /// `-fvisibility`: that of definitions which do not say.
    pub visibility: Visibility,
    pub function_sections: bool,
    pub data_sections: bool,
    pub stack_protector: StackProtector,
    pub stack_clash_protection: bool,
    /// `-mbranch-protection`: landing pads for indirect branches.
    pub branch_targets: bool,
    /// `-mbranch-protection`: signed return addresses.
    pub sign_return_address: bool,
    /// `-ffp-contract=on` or `fast`.
    pub contract_floats: bool,
    /// `-march=..+lse`.
    pub lse: bool,
    /// `-march=..+crc`.
    pub crc: bool,
    pub debug_info: bool,
}
