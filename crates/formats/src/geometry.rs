//! Where a board's points lie and how its lines run: the same for text, PNG and SVG.
//!
//! ```
//! use ponghauki_formats::geometry::{self, Geometry};
//! use ponghauki_rules::Variant;
//!
//! let variant = Variant::classic().join("a3", "c1")?;
//! let board = Geometry::of(&variant);
//! let courses = geometry::links(&variant).into_iter().map(|link| board.course(link.ends));
//! // The new edge bows around the centre, which it would otherwise seem to join.
//! assert_eq!(courses.filter(|course| !course.is_straight()).count(), 1);
//! # Ok::<(), ponghauki_rules::VariantError>(())
//! ```

mod course;
mod link;
pub mod plane;

use ponghauki_rules::{Point, Side, Variant};

pub use course::Course;
pub use link::{Link, links};
pub use plane::At;
use plane::{bounds, distance_to_segment, ring, rounded, spacing};

const MIDDLE: f64 = 50.0;
/// How far from the middle the outermost points lie.
const REACH: f64 = 35.0;
const LARGEST_STONE: f64 = 9.0;
/// Points that lie closer could not be told apart, or tapped.
const CLOSEST: f64 = 3.0;
/// How far a line may bow, in stone radii. The first still fits beside the outermost points.
const BOWS: [f64; 3] = [1.3, 1.8, 2.4];

/// The places of a board's points, and the size of its stones.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    places: Vec<At>,
    radius: f64,
}

impl Geometry {
    /// Points at `places`, by their index, in any unit.
    pub fn new(places: Vec<At>, radius: f64) -> Self {
        Self { places, radius }
    }

    /// The board as the variant draws it, in a square of 100 by 100 with y pointing down.
    pub fn of(variant: &Variant) -> Self {
        Self::fitted(&coordinates(variant))
    }

    /// As [`Geometry::of`], for places with y pointing up. Where some would lie too close together
    /// to be told apart, all go on a ring.
    pub fn fitted(places: &[At]) -> Self {
        let mut places = fit(places);
        if spacing(&places) < CLOSEST {
            places = fit(&ring(places.len()));
        }
        Self { radius: rounded(LARGEST_STONE.min(spacing(&places) * 0.3)), places }
    }

    /// The place of every point, by its index.
    pub fn places(&self) -> &[At] {
        &self.places
    }

    /// The place of `point`, which must be on the board.
    pub fn at(&self, point: Point) -> At {
        self.places[point.index()]
    }

    /// The radius of a stone.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Whether a straight line between two points would run under a stone on a third.
    pub fn is_obstructed(&self, ends: [Point; 2]) -> bool {
        self.clearance(&ends.map(|end| self.at(end)), ends) < self.radius
    }

    /// The way from one point to another: straight, or else bowed around the points between.
    pub fn course(&self, ends: [Point; 2]) -> Course {
        if ends[0] > ends[1] {
            return self.course([ends[1], ends[0]]).reversed();
        }
        let straight = Course::straight(self.at(ends[0]), self.at(ends[1]));
        if !self.is_obstructed(ends) {
            return straight;
        }
        let ([left, top], [right, bottom]) = bounds(&self.places);
        let overhang = |[x, y]: At| (left - x).max(x - right).max(top - y).max(y - bottom);
        let bows = BOWS.iter().flat_map(|bow| [*bow, -bow]);
        let inside = bows
            .map(|bow| straight.bowed(bow * self.radius))
            .filter(|course| overhang(course.at(0.5)) < 1.01 * BOWS[0] * self.radius);
        // Of the bows that clear every stone, the first is the slightest.
        let crowding = |course: &Course| -self.clearance(&course.polyline(), ends).min(self.radius);
        let scored = inside.map(|course| (crowding(&course), course));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(straight, |best| best.1)
    }

    /// The triangles that mark `link` as one-way, each with the side that it binds, or `None` for
    /// both. `course` runs between the link's ends, in their order.
    pub fn arrowheads(&self, link: &Link, course: &Course) -> Vec<(Option<Side>, [At; 3])> {
        let (length, one_ways) = (0.62 * self.radius, link.one_ways());
        // A head stands past the middle, clear of a crossing line and of a head that opposes it.
        let tip = (0.5 + 1.15 * length / course.length()).min(0.8);
        let head = |(side, from): (Option<Side>, Point)| {
            let course = if from == link.ends[0] { *course } else { course.reversed() };
            (side, course.arrowhead(tip, length))
        };
        one_ways.into_iter().map(head).collect()
    }

    /// From a line to the nearest point that is not one of its ends.
    fn clearance(&self, line: &[At], ends: [Point; 2]) -> f64 {
        let ends = ends.map(Point::index);
        let others = self.places.iter().enumerate().filter(|(index, _)| !ends.contains(index));
        let gaps = others.flat_map(|(_, &at)| {
            line.array_windows().map(move |&[from, to]| distance_to_segment(at, from, to))
        });
        gaps.fold(f64::INFINITY, f64::min)
    }
}

/// Where the variant puts each point, with y pointing up.
pub fn coordinates(variant: &Variant) -> Vec<At> {
    variant.points().iter().map(|point| variant.coordinates(point)).collect()
}

/// Centres and scales `places`, and turns y downwards.
fn fit(places: &[At]) -> Vec<At> {
    let ([left, bottom], [right, top]) = bounds(places);
    // More points mean smaller stones, which leave room to spread out.
    let reach = if places.len() > 5 { REACH + 2.0 } else { REACH };
    let scale = 2.0 * reach / (right - left).max(top - bottom).max(1e-9);
    let (across, up) = (left.midpoint(right), bottom.midpoint(top));
    let fit = |&[x, y]: &At| [MIDDLE + (x - across) * scale, MIDDLE - (y - up) * scale];
    places.iter().map(|at| fit(at).map(rounded)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_drawn_apart_and_in_view_wherever_a_file_puts_them() {
        for far in [0.0, 1e-300, 1e6, 1e9] {
            let mut draft = Variant::classic().to_draft();
            (draft.points[0].at, draft.points[1].at) = (Some([-far, 0.0]), Some([far, 0.0]));
            let Geometry { places, radius } = Geometry::of(&draft.build().unwrap());
            assert!(spacing(&places) > 2.0 * radius && radius > 1.0, "{far}");
            assert!(places.as_flattened().iter().all(|at| (10.0..=90.0).contains(at)), "{far}");
        }
    }

    #[test]
    fn every_course_on_a_grid_clears_the_other_stones_and_stays_in_view() {
        let variant = Variant::built_in("achi").unwrap();
        let board = Geometry::of(&variant);
        for a in variant.points() {
            for b in variant.points() - a.into() {
                let line = board.course([a, b]).polyline();
                assert!(board.clearance(&line, [a, b]) >= board.radius, "{a:?} {b:?}");
                assert!(line.as_flattened().iter().all(|at| (0.0..=100.0).contains(at)));
                assert_eq!(board.course([b, a]), board.course([a, b]).reversed());
            }
        }
    }
}
