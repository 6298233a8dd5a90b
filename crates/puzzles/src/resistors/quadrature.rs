//! Gauss-Legendre integration.

use std::f64::consts::PI;
use std::sync::LazyLock;

const POINTS: u32 = 32;

/// The roots of the Legendre polynomial, found by Newton's method, with their weights.
static RULE: LazyLock<Vec<(f64, f64)>> = LazyLock::new(|| {
    let root_and_weight = |index: u32| {
        let mut x = (PI * (f64::from(index) + 0.75) / (f64::from(POINTS) + 0.5)).cos();
        for _ in 0..5 {
            let (value, slope) = legendre(x);
            x -= value / slope;
        }
        (x, 2.0 / ((1.0 - x * x) * legendre(x).1.powi(2)))
    };
    (0..POINTS).map(root_and_weight).collect()
});

/// The value and slope at `x` of the polynomial of degree `POINTS`.
fn legendre(x: f64) -> (f64, f64) {
    let (mut previous, mut value) = (1.0, x);
    for degree in (2..=POINTS).map(f64::from) {
        (previous, value) = (value, ((2.0 * degree - 1.0) * x * value - (degree - 1.0) * previous) / degree);
    }
    (value, f64::from(POINTS) * (x * value - previous) / (x * x - 1.0))
}

/// Integrates from 0 to `end`, in panels that start `first_width` wide and double. It never samples 0.
pub fn integrate(first_width: f64, end: f64, integrand: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high, mut total) = (0.0, first_width.min(end), 0.0);
    while low < end {
        let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
        total += half * RULE.iter().map(|&(x, weight)| weight * integrand(middle + half * x)).sum::<f64>();
        (low, high) = (high, end.min(2.0 * high));
    }
    total
}
