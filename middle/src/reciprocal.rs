//! Division by a constant as a multiplication and a shift.

/// `n / divisor` is `n * multiplier >> (bits + shift)` for every `n` of that many bits, plus one if `n` is negative.
pub struct Reciprocal {
    pub multiplier: u64,
    pub shift: u32,
}

impl Reciprocal {
    /// Rounds `2^(bits + shift) / divisor` up, for the least shift at which the error stays below one step of the
    /// quotient. `None` if the multiplier then needs another bit. `divisor` is not a power of two.
    pub fn new(divisor: u64, bits: u32, signed: bool) -> Option<Self> {
        (0..=divisor.ilog2()).find_map(|shift| {
            let power = 1_u128 << (bits + shift);
            let multiplier = power.div_ceil(divisor.into());
            let error = multiplier * u128::from(divisor) - power;
            (error <= 1 << (shift + u32::from(signed))).then_some(Self { multiplier: multiplier as u64, shift })
        })
    }
}
