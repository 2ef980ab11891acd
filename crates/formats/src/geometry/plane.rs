//! Arithmetic on places in the plane.

use std::f64::consts::TAU;

/// A place: x and y.
pub type At = [f64; 2];

/// The step from `a` to `b`.
pub fn between(a: At, b: At) -> At {
    [b[0] - a[0], b[1] - a[1]]
}

/// The place that `times` such steps lead to.
pub fn moved(from: At, step: At, times: f64) -> At {
    [from[0] + step[0] * times, from[1] + step[1] * times]
}

/// How far apart two places lie.
pub fn distance(a: At, b: At) -> f64 {
    let [x, y] = between(a, b);
    (x * x + y * y).sqrt()
}

/// The place between `from` and `to` that is nearest to `at`.
pub fn nearest_on_segment(at: At, from: At, to: At) -> At {
    let ([x, y], [dx, dy]) = (between(from, at), between(from, to));
    let share = (x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    moved(from, [dx, dy], share.clamp(0.0, 1.0))
}

/// From `at` to the nearest place between `from` and `to`.
pub fn distance_to_segment(at: At, from: At, to: At) -> f64 {
    distance(at, nearest_on_segment(at, from, to))
}

/// The least and the greatest coordinates.
pub fn bounds(places: &[At]) -> (At, At) {
    let along = |axis: usize| places.iter().map(move |at| at[axis]);
    let least = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min));
    (least, [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max)))
}

/// Every two of `count` things, the earlier first, in the order in which graph6 lists them.
pub fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// The distance between the two nearest places.
pub fn spacing(places: &[At]) -> f64 {
    pairs(places.len()).map(|[a, b]| distance(places[a], places[b])).fold(f64::INFINITY, f64::min)
}

/// Places on a circle of radius 1, clockwise from the top.
pub fn ring(count: usize) -> Vec<At> {
    (0..count).map(|index| (TAU * index as f64 / count as f64).sin_cos().into()).collect()
}

/// To two decimals, which is as fine as any drawing needs.
pub fn rounded(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

/// A place as SVG path data writes it.
pub fn text([x, y]: At) -> String {
    format!("{} {}", rounded(x), rounded(y))
}
