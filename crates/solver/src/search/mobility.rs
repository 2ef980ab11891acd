//! The evaluation for plain sliding games: well-connected points and mobility.
//!
//! A side's mobility is the edges at its stones, less twice the edges between two of them, less the
//! edges to enemy stones. The last term is the same for both sides. So the difference splits into a
//! sum for each side alone, and a move changes it by what happens at two points.

use ponghauki_rules::{Move, Point, PointSet, Position, Rules, Side, SideRules, Variant};

use super::evaluation::{CONNECTION, Evaluation, MOBILITY, sign_of_mobility};

/// For each point, what a stone there adds to the other stones of one side.
type PointValues = [i16; Point::LIMIT];

pub(super) struct Mobility {
    /// The values for a side that has no stones.
    alone: PointValues,
    /// For each point, what a stone on it takes from the values of its neighbours.
    crowding: Vec<PointValues>,
    /// For each ply on the current path, the values for the side to move there.
    path: Vec<PointValues>,
    root_estimate: i32,
}

impl Mobility {
    /// Whether stones only slide along edges, and only a block ends the game.
    pub fn suits(variant: &Variant) -> bool {
        let Rules {
            sides,
            lines,
            mills,
            // These matter only together with another rule, or leave the estimate right.
            points: _,
            neighbours: _,
            start: _,
            jumps: _,
            mills_protect: _,
            chains: _,
            must_capture: _,
            guarded: _,
            banned_first_moves: _,
            blocked: _,
            may_pass: _,
            misere: _,
            max_plies: _,
            repetitions: _,
            derived: _,
        } = variant.rules();
        let is_plain = |side: Side| {
            let SideRules { arrows, flying, goals, stones: _, jumping: _, fewest: _ } =
                &sides[side];
            goals.is_empty()
                && arrows.is_empty()
                && *flying == 0
                && variant.jumps_of(side).is_empty()
        };
        lines.is_empty()
            && mills.is_empty()
            && !variant.can_pass()
            && Side::BOTH.into_iter().all(is_plain)
    }

    pub fn new(variant: &Variant, root: Position) -> Self {
        let sign = sign_of_mobility(variant) * if variant.is_misere() { -1 } else { 1 };
        let mut alone = [0; Point::LIMIT];
        let mut crowding = vec![[0; Point::LIMIT]; variant.points().len()];
        for point in variant.points() {
            let edges = variant.neighbours(point).len() as i16;
            alone[point.index()] = sign * (CONNECTION + MOBILITY) * edges;
            for neighbour in variant.neighbours(point) {
                crowding[point.index()][neighbour.index()] = sign * 2 * MOBILITY;
            }
        }
        let empty = Self { alone, crowding, path: Vec::new(), root_estimate: 0 };
        let [mover, waiter] = [root.mover(), root.waiter()].map(|stones| empty.of_side(stones));
        Self { path: vec![mover.1, waiter.1], root_estimate: mover.0 - waiter.0, ..empty }
    }

    /// The worth of a side that holds `stones`, and the values of the points for it.
    fn of_side(&self, stones: PointSet) -> (i32, PointValues) {
        stones.iter().map(Move::place).fold((0, self.alone), |(total, values), placed| {
            (total + self.change(&values, placed), self.after(&values, placed))
        })
    }

    /// What `chosen` adds for the side that has these values.
    #[inline]
    fn change(&self, values: &PointValues, chosen: Move) -> i32 {
        let to = chosen.target().map_or(0, Point::index);
        let lifted = |from: Point| self.crowding[from.index()][to] - values[from.index()];
        (values[to] + chosen.from().map_or(0, lifted)).into()
    }

    /// The values for a side after it has played `chosen`. These loops are a few vector additions.
    #[inline]
    fn after(&self, values: &PointValues, chosen: Move) -> PointValues {
        let left = chosen.from().map_or(&[0; Point::LIMIT], |from| &self.crowding[from.index()]);
        let reached = &self.crowding[chosen.target().map_or(0, Point::index)];
        std::array::from_fn(|point| values[point] + left[point] - reached[point])
    }
}

impl Evaluation for Mobility {
    const IS_INCREMENTAL: bool = true;

    fn root_estimate(&self) -> i32 {
        self.root_estimate
    }

    #[inline]
    fn gain(&self, ply: i32, next: Move) -> i32 {
        self.change(&self.path[ply as usize], next)
    }

    #[inline]
    fn descend(&mut self, ply: i32, next: Move) {
        let ply = ply as usize;
        if self.path.len() == ply + 2 {
            self.path.push(self.alone);
        }
        self.path[ply + 2] = self.after(&self.path[ply], next);
    }
}

#[cfg(test)]
mod tests {
    use ponghauki_rules::BuiltIn;

    use super::*;
    use crate::PositionIndex;

    #[test]
    fn gains_add_up_to_the_whole_evaluation() {
        for variant in BuiltIn::small().map(|game| game.variant()).filter(Mobility::suits) {
            let evaluation = Mobility::new(&variant, variant.start());
            for position in PositionIndex::new(&variant).unwrap().positions() {
                let (total, values) = evaluation.of_side(position.mover());
                for next in variant.moves(position) {
                    let stepped =
                        (total + evaluation.change(&values, next), evaluation.after(&values, next));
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
            assert_eq!(Mobility::new(&classic, position).root_estimate, expected);
        }
    }
}
