//! The types of IR values. A pointer is an `i64`.

/// `I8` and `I16` describe only memory accesses, conversions and lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    I8,
    I16,
    I32,
    I64,
    F16,
    BF16,
    F32,
    F64,
    F128,
    I8x8,
    I8x16,
    I16x4,
    I16x8,
    I32x2,
    I32x4,
    I64x1,
    I64x2,
    F32x2,
    F32x4,
    F64x1,
    F64x2,
}

impl Type {
    pub const POINTER: Type = Type::I64;

    pub fn bytes(self) -> u32 {
        use Type::*;
        match self {
            I8 => 1,
            I16 | F16 | BF16 => 2,
            I32 | F32 => 4,
            I64 | F64 | I8x8 | I16x4 | I32x2 | I64x1 | F32x2 | F64x1 => 8,
            F128 | I8x16 | I16x8 | I32x4 | I64x2 | F32x4 | F64x2 => 16,
        }
    }

    pub fn bits(self) -> u32 {
        self.bytes() * 8
    }

    /// Scalar integers live in general registers; every other type lives in SIMD registers.
    pub fn is_integer(self) -> bool {
        matches!(self, Type::I8 | Type::I16 | Type::I32 | Type::I64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F16 | Type::BF16 | Type::F32 | Type::F64 | Type::F128)
    }

    pub fn is_vector(self) -> bool {
        !self.is_integer() && !self.is_float()
    }

    /// A vector's element; a scalar itself.
    pub fn lane(self) -> Type {
        use Type::*;
        match self {
            I8x8 | I8x16 => I8,
            I16x4 | I16x8 => I16,
            I32x2 | I32x4 => I32,
            I64x1 | I64x2 => I64,
            F32x2 | F32x4 => F32,
            F64x1 | F64x2 => F64,
            scalar => scalar,
        }
    }

    pub fn vector(lane: Type, bytes: u32) -> Option<Type> {
        use Type::*;
        [I8x8, I8x16, I16x4, I16x8, I32x2, I32x4, I64x1, I64x2, F32x2, F32x4, F64x1, F64x2]
            .into_iter()
            .find(|vector| vector.lane() == lane && vector.bytes() == bytes)
    }

    pub fn integer(bytes: u32) -> Option<Type> {
        [Type::I8, Type::I16, Type::I32, Type::I64].into_iter().find(|integer| integer.bytes() == bytes)
    }

    /// The type of the value that holds this one.
    pub fn widened(self) -> Type {
        if matches!(self, Type::I8 | Type::I16) { Type::I32 } else { self }
    }
}
