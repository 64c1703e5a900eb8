//! The error and gamma functions in high precision, and the tables built on them.

use std::sync::LazyLock;

use crate::real::{Real, double, fit, pair, pi, real, rounded};
use crate::table::Table;

/// erf(x) exp(x^2), from its series of positive terms; for x below 4.
fn scaled_erf(x: &Real) -> Real {
    let ratio = x.sqr() << 1;
    let sum = (1..160).rev().fold(real(1), |sum, n| real(1) + sum * &ratio / real(2 * n + 1));
    (sum * x / pi().sqrt()) << 1
}

/// erfc(x) exp(x^2); from 4 upwards by Laplace's continued fraction.
fn scaled_erfc(x: &Real) -> Real {
    if *x < real(4) {
        return x.sqr().exp() - scaled_erf(x);
    }
    real(1) / ((1..120).rev().fold(x.clone(), |tail, n| x + (real(n) >> 1) / tail) * pi().sqrt())
}

/// The coefficients B(2k) / (2k (2k - 1)) of Stirling's series, for k from 1.
static STIRLING: LazyLock<Vec<Real>> = LazyLock::new(|| {
    let mut bernoulli = vec![real(1)];
    for n in 1..=60 {
        let (mut sum, mut binomial) = (real(0), real(1));
        for (k, earlier) in (0..).zip(&bernoulli) {
            sum += &binomial * earlier;
            binomial = binomial * real(n + 1 - k) / real(k + 1);
        }
        bernoulli.push(-sum / real(n + 1));
    }
    (0..).zip(bernoulli).step_by(2).skip(1).map(|(n, number)| number / real(n * (n - 1))).collect()
});

static LOG_ROOT_TWO_PI: LazyLock<Real> = LazyLock::new(|| (pi() << 1).ln() >> 1);

/// log |gamma(x)| for x above -20: Stirling's series at x + 64, brought back by the recurrence.
fn log_gamma(x: &Real) -> Real {
    let product = (0..64).fold(real(1), |product, step| product * (x + real(step)));
    let far = x + real(64);
    let square = far.sqr();
    let series = STIRLING.iter().rev().fold(real(0), |sum, term| sum / &square + term) / &far;
    (&far - real(0.5)) * far.ln() - &far + &*LOG_ROOT_TWO_PI + series - (product.sqr().ln() >> 1)
}

/// The zero of log |gamma| beside the pole at `-pole`, on the given side (-1 or 1): centre, radius, expansion.
fn zero_expansion(pole: i32, side: f64) -> Vec<f64> {
    // The secant method on the logarithm of the distance to the pole, in which the function is nearly linear.
    let point = |log_distance: f64| real(-pole) + real(side) * real(log_distance).exp();
    let value = |log_distance: f64| double(&log_gamma(&point(log_distance)));
    let mut current = -double(&log_gamma(&real(pole + 1)));
    let (mut previous, mut previous_value) = (current - 0.125, value(current - 0.125));
    let mut slope = -1.0;
    while (current - previous).abs() > 1e-9 {
        let current_value = value(current);
        slope = (current_value - previous_value) / (current - previous);
        (previous, previous_value) = (current, current_value);
        current -= current_value / slope;
    }
    let distance = double(&real(current).exp());
    let derivative = side * slope / distance;
    let centre = double(&(point(current) - real(value(current) / derivative)));
    let radius = 1.0 / (64.0 * derivative.abs());

    let at_centre = log_gamma(&real(centre));
    let mut terms = fit(10, -radius, radius, |t| (log_gamma(&(real(centre) + t)) - &at_centre) / t);
    terms.insert(0, at_centre);
    [vec![centre, radius], rounded(&terms, 2)].concat()
}

pub fn erf() -> Table {
    let near_zero = fit(13, 0.0, 1.0, |square| scaled_erf(&square.sqrt()) / square.exp() / square.sqrt());
    let pieces = (0..23).map(|index| {
        let radius = f64::from(1 << (index / 4)) / 16.0;
        let centre = radius * f64::from(9 + 2 * (index % 4));
        [vec![centre], rounded(&fit(15, -radius, radius, |t| scaled_erfc(&(real(centre) + t))), 2)].concat()
    });
    Table::new("erf")
        .list("near_zero", "erf(x) / x in x^2, for x below 1: 13 terms, 3 low parts", rounded(&near_zero, 3))
        .rows("pieces", "erfc(x) exp(x^2) on each quarter binade from 1/2: centre, 15 terms, 2 low parts", pieces)
}

/// log gamma on an eighth of a binade, expanded about its zero if it has one, so that nothing cancels there.
fn gamma_piece(index: i32) -> Vec<f64> {
    let width = f64::from(1 << (index / 8)) / 16.0;
    let low = width * f64::from(8 + index % 8);
    let zero = [low, low + width].into_iter().find(|&end| end == 1.0 || end == 2.0);
    let centre = zero.unwrap_or(low + width / 2.0);
    let at_centre = if zero.is_some() { real(0) } else { log_gamma(&real(centre)) };
    let mut terms = fit(12, low - centre, low + width - centre, |t| (log_gamma(&(real(centre) + t)) - &at_centre) / t);
    terms.insert(0, at_centre);
    [vec![centre], rounded(&terms, 3)].concat()
}

pub fn gamma() -> Table {
    let near_two = fit(23, -0.5, 0.5, |t| log_gamma(&(real(2) + t)) / t);
    let zeros = (2..=16).flat_map(|pole| [(pole, 1.0), (pole, -1.0)]).skip(1);
    Table::new("gamma")
        .list("log_root_two_pi", "log(2 pi) / 2", pair(&LOG_ROOT_TWO_PI))
        .list("log_pi", "log(pi)", pair(&pi().ln()))
        .list("stirling", "Stirling's series in 1 / x^2", rounded(&STIRLING[..8], 0))
        .list("near_two", "lgamma(2 + t) / t for |t| to 1/2: 23 terms, 6 low parts", rounded(&near_two, 6))
        .rows(
            "pieces",
            "lgamma on each eighth of a binade from 1/2: centre, 13 terms, 3 low parts",
            (0..36).map(gamma_piece),
        )
        .rows(
            "zeros",
            "lgamma about its zero in each half unit below -2: centre, radius, 11 terms, 2 low parts",
            zeros.map(|(pole, side)| zero_expansion(pole, side)),
        )
}
