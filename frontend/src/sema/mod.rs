//! What the type checker knows, for the preprocessor's `__has_` operators.

pub fn has_builtin(_name: &[u8]) -> bool {
    false
}

pub fn has_attribute(_name: &[u8]) -> bool {
    false
}

pub fn has_c_attribute(_name: &[u8]) -> u32 {
    0
}
