//! The way that one line takes.

use super::plane::{At, between, distance, moved, rounded, text};

/// The straight pieces of an arc.
const PIECES: u32 = 24;

/// A line between two places: straight, an arc of a circle, or with one corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    from: At,
    to: At,
    /// How far its middle lies aside: to the left of its direction, where y points down.
    bulge: f64,
    has_corner: bool,
}

impl Course {
    /// The shortest way.
    pub fn straight(from: At, to: At) -> Self {
        Self { from, to, bulge: 0.0, has_corner: false }
    }

    /// The arc between the same ends whose middle lies `bulge` to the left, where y points down.
    #[must_use]
    pub fn bowed(self, bulge: f64) -> Self {
        Self { bulge, has_corner: false, ..self }
    }

    /// The same with a corner in the middle in place of the arc.
    #[must_use]
    pub fn cornered(self) -> Self {
        Self { has_corner: true, ..self }
    }

    /// The same line from its other end.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, bulge: -self.bulge, ..self }
    }

    /// Whether it neither bows nor turns.
    pub fn is_straight(&self) -> bool {
        self.bulge == 0.0
    }

    /// The distance between its ends.
    pub fn length(&self) -> f64 {
        distance(self.from, self.to)
    }

    /// The place after `share` of the way, from 0 to 1.
    pub fn at(&self, share: f64) -> At {
        let (along, length) = (between(self.from, self.to), self.length().max(f64::MIN_POSITIVE));
        let (ahead, aside) = if self.has_corner || self.is_straight() {
            (share, self.bulge * (1.0 - (2.0 * share - 1.0).abs()))
        } else {
            let angle = 4.0 * (2.0 * self.bulge / length).atan() * (share - 0.5);
            let radius = self.radius();
            (0.5 + radius * angle.sin() / length, self.bulge - radius * (1.0 - angle.cos()))
        };
        moved(moved(self.from, along, ahead), [along[1], -along[0]], aside / length)
    }

    /// Places to join with straight lines, for a canvas that has no arcs.
    pub fn polyline(&self) -> Vec<At> {
        let pieces = if self.is_straight() { 1 } else { PIECES };
        (0..=pieces).map(|piece| self.at(f64::from(piece) / f64::from(pieces))).collect()
    }

    /// SVG path data.
    pub fn path(&self) -> String {
        self.partial_path(0.0, 1.0)
    }

    /// SVG path data for the part between two shares of the way.
    pub fn partial_path(&self, first: f64, last: f64) -> String {
        let (from, to) = (text(self.at(first)), text(self.at(last)));
        if self.is_straight() {
            format!("M{from}L{to}")
        } else if self.has_corner {
            format!("M{from}L{}L{to}", text(self.at(0.5_f64.max(first).min(last))))
        } else {
            let (radius, sweep) = (rounded(self.radius().abs()), u8::from(self.bulge > 0.0));
            format!("M{from}A{radius} {radius} 0 0 {sweep} {to}")
        }
    }

    /// A triangle of this length that points along the way, with its tip at the share `tip`.
    pub fn arrowhead(&self, tip: f64, length: f64) -> [At; 3] {
        let (behind, tip) = (self.at(tip - length / self.length()), self.at(tip));
        let [x, y] = between(tip, behind).map(|part| part * length / distance(tip, behind));
        let base = moved(tip, [x, y], 1.0);
        [tip, moved(base, [y, -x], 0.48), moved(base, [y, -x], -0.48)]
    }

    /// Of the arc's circle, with the sign of the bulge.
    fn radius(&self) -> f64 {
        self.length().powi(2) / (8.0 * self.bulge) + self.bulge / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_keeps_to_its_circle_from_either_end() {
        let arc = Course::straight([-4.0, 0.0], [4.0, 0.0]).bowed(2.0);
        assert_eq!(arc.path(), "M-4 0A5 5 0 0 1 4 0");
        assert_eq!(arc.reversed().path(), "M4 0A5 5 0 0 0 -4 0");
        assert_eq!(arc.cornered().path(), "M-4 0L0 -2L4 0");
        for at in [arc, arc.reversed()].iter().flat_map(Course::polyline) {
            assert!((distance(at, [0.0, 3.0]) - 5.0).abs() < 1e-9 && at[1] < 1e-9, "{at:?}");
        }
    }
}
