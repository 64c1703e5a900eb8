//! Tables for the exponential, logarithmic and trigonometric functions and the cube root.

use crate::real::{Real, coarse_pair, double, fit, pair, pi, real, rounded};
use crate::table::Table;

fn polynomial(count: u32, low: f64, high: f64, function: impl Fn(&Real) -> Real) -> Vec<f64> {
    rounded(&fit(count, low, high, function), 0)
}

pub fn exp() -> Table {
    let step = real(2).ln() >> 7;
    let radius = double(&step) / 2.0;
    let tail = |r: &Real| (r.exp() - real(1) - r) / r.sqr();
    Table::new("exp")
        .rows("powers", "2^(j/128)", (0..128).map(|j| pair(&(real(j) * &step).exp())))
        .scalar("inverse_step", "128 / log(2)", double(&(real(1) / &step)))
        .list("step", "log(2) / 128", pair(&step))
        .list("log_two", "log(2)", pair(&real(2).ln()))
        .list("log_ten", "log(10)", pair(&real(10).ln()))
        .list("tail", "(exp(r) - 1 - r) / r^2 for |r| to half a step", polynomial(4, -radius, radius, tail))
        .list("float_tail", "the same, for float", polynomial(2, -radius, radius, tail))
        .list("wide_tail", "the same for |r| to 1/16", polynomial(8, -0.0625, 0.0625, tail))
}

pub fn log() -> Table {
    // Interval 74 is centred on 1. An inverse has so few bits that z * inverse - 1 is exact throughout its interval.
    let edge = |half_steps: u64| f64::from_bits(1f64.to_bits() - (149 << 44) + (half_steps << 44));
    let mut radius: f64 = 0.0;
    let intervals: Vec<_> = (0..128)
        .map(|index| {
            let centre = edge(2 * index + 1);
            let grid = if centre < 1.0 { 128.0 } else { 256.0 };
            let inverse = (grid / centre).round() / grid;
            radius = radius.max(1.0 - edge(2 * index) * inverse).max(edge(2 * index + 2) * inverse - 1.0);
            let [high, low] = coarse_pair(&-real(inverse).ln(), 42);
            [inverse, high, low, double(&-real(inverse).ln())]
        })
        .collect();
    assert!(radius < 1.0 / 128.0, "the reduced argument must fit in 53 bits");
    let tail = |r: &Real| (r.ln_1p() - r) / r.sqr();
    let cubic_tail = |r: &Real| (tail(r) + real(0.5)) / r;
    Table::new("log")
        .rows("intervals", "an inverse, then minus its log as a pair on a 2^-42 grid and as one double", intervals)
        .list("log_two", "log(2), on the same grid", coarse_pair(&real(2).ln(), 42))
        .scalar("whole_log_two", "log(2)", double(&real(2).ln()))
        .list("to_base_two", "1 / log(2)", pair(&(real(1) / real(2).ln())))
        .list("to_base_ten", "1 / log(10)", pair(&(real(1) / real(10).ln())))
        .list("tail", "(log(1 + r) - r) / r^2 over every interval", polynomial(6, -radius, radius, tail))
        .list("float_tail", "the same, for float", polynomial(4, -radius, radius, tail))
        .list("cubic_tail", "(log(1 + r) - r + r^2/2) / r^3", polynomial(7, -radius, radius, cubic_tail))
}

pub fn sine() -> Table {
    let step = pi() >> 6;
    let first = double(&step);
    let [second, third] = coarse_pair(&(&step - real(first)), 84);
    // Multiples of pi get an exact zero, and not the sine of pi's rounding error.
    let sine = |j: i32| if j % 64 == 0 { [0.0; 2] } else { pair(&(real(j) * &step).sin()) };
    let sine_tail = |square: &Real| (square.sqrt().sin() / square.sqrt() - real(1)) / square;
    let cosine_tail = |square: &Real| (square.sqrt().cos() - real(1)) / square;
    let limit = first * first / 4.0;

    let mut fraction = real(1).with_precision(1536).value() / (Real::pi(1536) << 1);
    let words = (0..19).map(|_| {
        fraction <<= 64;
        let word = u64::try_from(fraction.trunc().to_int().value()).expect("a fraction's next 64 bits");
        fraction = fraction.fract();
        word
    });
    Table::new("sine")
        .rows("sines", "sin(j pi/64)", (0..128).map(sine))
        .scalar("inverse_step", "64 / pi", double(&(real(1) / &step)))
        .list("step", "pi / 64 in three parts; the second has at most 27 bits", [first, second, third])
        .list("sine_tail", "(sin(r) - r) / r^3 in r^2, for |r| to half a step", polynomial(3, 0.0, limit, sine_tail))
        .list("cosine_tail", "(cos(r) - 1) / r^2, likewise", polynomial(3, 0.0, limit, cosine_tail))
        .scalar("inverse_pi", "1 / pi", double(&(real(1) / pi())))
        .list("pi", "pi", pair(&pi()))
        .list("float_tail", "(sin(r) - r) / r^3 in r^2, for |r| to pi/2", polynomial(5, 0.0, 2.4675, sine_tail))
        .words("inverse_turn", "the bits of 1 / (2 pi), from 2^63 down", [0].into_iter().chain(words))
}

pub fn arctangent() -> Table {
    let tail = |square: &Real| (square.sqrt().atan() / square.sqrt() - real(1)) / square;
    Table::new("arctangent")
        .rows("angles", "atan(j/64), on a 2^-50 grid", (0..=64).map(|j| coarse_pair(&(real(j) >> 6).atan(), 50)))
        .list("right_angle", "pi / 2, on the same grid", coarse_pair(&(pi() >> 1), 50))
        .list("tail", "(atan(u) - u) / u^3 in u^2, for |u| to 1/128", polynomial(3, 0.0, 1.0 / 16384.0, tail))
}

pub fn cube_root() -> Table {
    let root = |x: &Real| (x.ln() / real(3)).exp();
    Table::new("cube_root").list("of_powers", "cbrt(2^j)", [1, 2, 4].map(|power| double(&root(&real(power))))).list(
        "estimate",
        "cbrt(m) for m from 1/2 to 1",
        polynomial(6, 0.5, 1.0, root),
    )
}
