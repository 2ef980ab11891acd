//! A guess at a position's worth: well-connected points and mobility.
//!
//! A side's mobility is the edges at its stones, less twice the edges between two of them, less the
//! edges to enemy stones. The last term is the same for both sides. So the difference splits into a
//! sum for each side alone, and a move changes it by what happens at two points.

use ponghauki_rules::{Move, Point, PointSet, Variant};

/// For each edge and each line at a point that is held.
const CONNECTION: i16 = 10;
/// For each slide that a side has.
const MOBILITY: i16 = 30;
/// A point on very many lines must not outweigh a proven win.
const MOST_LINES: usize = 16;

/// For each point, what a stone there adds to the other stones of one side.
pub(super) type PointValues = [i16; Point::LIMIT];

pub(super) struct Evaluation {
    /// The values for a side that has no stones.
    alone: PointValues,
    /// For each point, what a stone on it takes from the values of its neighbours.
    crowding: Vec<PointValues>,
}

impl Evaluation {
    pub fn new(variant: &Variant) -> Self {
        let sign = if variant.is_misere() { -1 } else { 1 };
        let mut alone = [0; Point::LIMIT];
        let mut crowding = vec![[0; Point::LIMIT]; variant.points().len()];
        for point in variant.points() {
            let edges = variant.neighbours(point).len() as i16;
            let lines = variant.lines().iter().filter(|line| line.contains(point)).take(MOST_LINES);
            alone[point.index()] =
                sign * (CONNECTION * (edges + lines.count() as i16) + MOBILITY * edges);
            for neighbour in variant.neighbours(point) {
                crowding[point.index()][neighbour.index()] = sign * 2 * MOBILITY;
            }
        }
        Self { alone, crowding }
    }

    /// The worth of a side that holds `stones`, and the values of the points for it.
    pub fn of_side(&self, stones: PointSet) -> (i32, PointValues) {
        stones.iter().map(Move::place).fold((0, self.alone), |(total, values), placed| {
            (total + self.gain(&values, placed), self.after(&values, placed))
        })
    }

    /// What `chosen` adds for the side that has these values.
    #[inline]
    pub fn gain(&self, values: &PointValues, chosen: Move) -> i32 {
        let to = chosen.to().index();
        let lifted = |from: Point| self.crowding[from.index()][to] - values[from.index()];
        (values[to] + chosen.from().map_or(0, lifted)).into()
    }

    /// The values for a side after it has played `chosen`. These loops are a few vector additions.
    #[inline]
    pub fn after(&self, values: &PointValues, chosen: Move) -> PointValues {
        let left = chosen.from().map_or(&[0; Point::LIMIT], |from| &self.crowding[from.index()]);
        let reached = &self.crowding[chosen.to().index()];
        std::array::from_fn(|point| values[point] + left[point] - reached[point])
    }
}

#[cfg(test)]
mod tests {
    use ponghauki_rules::{BuiltIn, Side};

    use super::*;
    use crate::PositionIndex;

    #[test]
    fn gains_add_up_to_the_whole_evaluation() {
        for variant in BuiltIn::ALL.iter().map(|game| game.variant()) {
            let evaluation = Evaluation::new(&variant);
            for position in PositionIndex::new(&variant).unwrap().positions() {
                let (total, values) = evaluation.of_side(position.mover());
                for next in variant.moves(position) {
                    let stepped =
                        (total + evaluation.gain(&values, next), evaluation.after(&values, next));
                    assert_eq!(stepped, evaluation.of_side(position.after(next).waiter()));
                }
            }
        }
    }

    #[test]
    fn it_is_connection_plus_mobility() {
        let classic = Variant::classic().endless();
        for position in PositionIndex::new(&classic).unwrap().positions() {
            let worth = |side| {
                let stones = Side::BOTH.map(|side| position.stones(side));
                let slides = classic.moves(classic.position(stones, side).unwrap()).count();
                let edges: usize =
                    position.stones(side).iter().map(|point| classic.neighbours(point).len()).sum();
                i32::from(CONNECTION * edges as i16 + MOBILITY * slides as i16)
            };
            let expected = worth(position.turn()) - worth(!position.turn());
            let [mover, waiter] = [position.mover(), position.waiter()]
                .map(|stones| Evaluation::new(&classic).of_side(stones).0);
            assert_eq!(mover - waiter, expected);
        }
    }
}
