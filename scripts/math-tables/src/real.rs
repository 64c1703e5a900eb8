//! High-precision reals, their rounding to doubles, and polynomial fitting.

use dashu_float::{FBig, round::mode::HalfEven};

pub type Real = FBig<HalfEven, 2>;

/// Leaves well over 110 bits after the cancellation in any fit.
const PRECISION: usize = 320;

pub fn real(value: impl Into<f64>) -> Real {
    Real::try_from(value.into()).expect("a finite value").with_precision(PRECISION).value()
}

pub fn pi() -> Real {
    Real::pi(PRECISION)
}

pub fn double(value: &Real) -> f64 {
    value.to_f64().value()
}

/// The nearest double, and the nearest double to what it leaves.
pub fn pair(value: &Real) -> [f64; 2] {
    split(value, double(value))
}

/// A pair whose high part is a multiple of 2^-`bits`, so that sums and small multiples of such parts are exact.
pub fn coarse_pair(value: &Real, bits: i32) -> [f64; 2] {
    let scale = 2f64.powi(bits);
    split(value, (double(value) * scale).round() / scale)
}

fn split(value: &Real, high: f64) -> [f64; 2] {
    [high, double(&(value - real(high)))]
}

/// The `count` coefficients, constant first, of the polynomial that equals `function` at the Chebyshev nodes of
/// `low..high`. Its error is within a small factor of the best possible.
pub fn fit(count: u32, low: f64, high: f64, function: impl Fn(&Real) -> Real) -> Vec<Real> {
    // A slight shift keeps the middle node off zero, where most of our quotients are 0/0.
    let nodes: Vec<Real> = (0..count)
        .map(|index| (pi() * real(2 * index + 1) / real(2 * count)).cos() + (real(1) >> 20))
        .map(|cosine| (real(low + high) + real(high - low) * cosine) >> 1)
        .collect();
    let mut terms: Vec<Real> = nodes.iter().map(function).collect();
    // Newton's divided differences, then their expansion in powers of the variable.
    for order in 1..terms.len() {
        for index in (order..terms.len()).rev() {
            terms[index] = (&terms[index] - &terms[index - 1]) / (&nodes[index] - &nodes[index - order]);
        }
    }
    for order in (0..terms.len() - 1).rev() {
        for index in order..terms.len() - 1 {
            terms[index] = &terms[index] - &nodes[order] * &terms[index + 1];
        }
    }
    terms
}

/// Rounds coefficients to doubles, and appends the low parts of the first `precise` ones.
pub fn rounded(coefficients: &[Real], precise: usize) -> Vec<f64> {
    coefficients.iter().map(double).chain(coefficients[..precise].iter().map(|value| pair(value)[1])).collect()
}
