//! Sets of points by their shape, such as `3 in a row`, where that is exactly right.

use ponghauki_rules::{Point, PointSet, Variant};

use super::{points, set};
use crate::geometry::plane::{At, between, distance, moved, spacing};
use crate::geometry::{coordinates, links};
use crate::listed;

/// The longest list that a sentence spells out.
const MOST_LISTED: usize = 12;

/// `a3-b3-c3 a2-b2-c2`.
pub fn all(variant: &Variant, sets: &[PointSet]) -> String {
    sets.iter().map(|&points| set(variant, points)).collect::<Vec<_>>().join(" ")
}

/// `a2`, `a1 and c1`, or `all of a3-c3 or a1-c1`.
pub fn any(variant: &Variant, sets: &[PointSet]) -> String {
    if let [only] = sets {
        return points(variant, *only, "and");
    }
    let whole = if sets.iter().all(|set| set.len() == 1) { "" } else { "all of " };
    format!("{whole}{}", shortened(sets.iter().map(|&points| set(variant, points)).collect(), "or"))
}

/// Lines or mills: those that make up a whole family by its name, and the others one by one.
pub fn shapes(variant: &Variant, sets: &[PointSet]) -> String {
    let mut rest = sets.to_vec();
    let (size, shared) = (rest[0].len(), rest.iter().fold(variant.points(), |all, &it| all & it));
    let rows = if size < 3 { Vec::new() } else { rows(variant, size) };
    let through = rows.iter().copied().filter(|row| row.contains_all(shared)).collect();
    let families = [
        (format!("{size} in a row"), rows),
        (format!("{size} in a row through {}", points(variant, shared, "and")), through),
        ("4 in a small square".to_owned(), squares(variant)),
    ];
    let mut names = Vec::new();
    for (name, family) in families {
        if family.len() > 1 && family.iter().all(|member| rest.contains(member)) {
            rest.retain(|line| !family.contains(line));
            names.push(name);
        }
    }
    names.extend((!rest.is_empty()).then(|| any(variant, &rest)));
    names.join(" or ")
}

/// What to call the variant's line that `stones` hold, which may have any shape.
pub fn kind_held(variant: &Variant, stones: PointSet) -> &'static str {
    let held = variant.lines().iter().copied().find(|&line| stones.contains_all(line));
    let held = held.unwrap_or_default();
    let is_between = |a, b| held.iter().all(|over| looks_straight(variant, [a, over, b]));
    if held.len() > 1 && held.iter().any(|a| held.iter().any(|b| a < b && is_between(a, b))) {
        "line"
    } else if squares(variant).contains(&held) {
        "square"
    } else {
        "winning set"
    }
}

/// A bend of up to about 15 degrees passes for straight on a board drawn by hand.
fn looks_straight(variant: &Variant, points: [Point; 3]) -> bool {
    let [a, over, b] = points.map(|point| variant.coordinates(point));
    distance(a, over) + distance(over, b) < distance(a, b) * 1.01
}

/// The jumps one by one, unless they are just those along two lines that look straight.
pub fn unusual_jumps(variant: &Variant) -> Option<String> {
    let (links, jumps) = (links(variant), variant.jumps());
    let mut expected = variant
        .points()
        .iter()
        .flat_map(|over| {
            let lines =
                links.iter().filter(|link| link.ends.contains(&over) && !link.is_for_jumps_only());
            let ends: PointSet = lines.map(|link| link.other_end(over)).collect();
            ends.iter()
                .flat_map(move |a| ends.iter().filter(move |&b| a < b).map(move |b| [a, over, b]))
        })
        .filter(|&jump| looks_straight(variant, jump));
    let is_listed =
        |[a, over, b]: [Point; 3]| jumps.contains(&[a, over, b]) || jumps.contains(&[b, over, a]);
    let is_usual = expected.clone().count() == jumps.len() && expected.all(is_listed);
    let text = |jump: &[Point; 3]| jump.map(|point| variant.point_name(point)).join("-");
    (!is_usual).then(|| shortened(jumps.iter().map(text).collect(), "and"))
}

fn shortened(mut items: Vec<String>, joint: &str) -> String {
    if items.len() > MOST_LISTED {
        let more = items.drain(MOST_LISTED - 1..).count();
        items.push(format!("{more} more"));
    }
    listed(items.into_iter(), joint)
}

/// The points at all of `places`, if the board has them.
fn points_at(variant: &Variant, places: impl Iterator<Item = At>) -> Option<PointSet> {
    let is_at = |point, at| distance(variant.coordinates(point), at) < 1e-6;
    places.map(|at| variant.points().iter().find(|&point| is_at(point, at))).collect()
}

/// Every straight run of evenly spaced points that follows a line. On a board without lines, any does.
fn rows(variant: &Variant, size: usize) -> Vec<PointSet> {
    let (links, all) = (links(variant), variant.points());
    let pairs = all.iter().flat_map(|a| all.iter().map(move |b| [a, b])).filter(|[a, b]| a < b);
    let steps: Vec<_> = if links.is_empty() {
        pairs.collect()
    } else {
        links.iter().map(|link| link.ends).collect()
    };
    let row = |[a, b]: [Point; 2]| {
        let (from, to) = (variant.coordinates(a), variant.coordinates(b));
        points_at(variant, (0..size).map(|steps| moved(from, between(from, to), steps as f64)))
    };
    steps.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).filter_map(row).collect()
}

/// Every upright square of nearest points.
fn squares(variant: &Variant) -> Vec<PointSet> {
    let places = coordinates(variant);
    let (corners, side) = ([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], spacing(&places));
    let square = |&at: &At| points_at(variant, corners.iter().map(|&step| moved(at, step, side)));
    places.iter().filter_map(square).collect()
}
