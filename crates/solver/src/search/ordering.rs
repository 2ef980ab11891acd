//! The order in which moves are searched.

use ponghauki_rules::{Move, Point, Side};

/// The moves that wait to be searched, for all nodes on the current path.
///
/// Each key is a move's index below its promise, so that plain integers compare as the moves should.
#[derive(Default)]
pub(super) struct MoveStack {
    keys: Vec<i64>,
    moves: Vec<Move>,
}

impl MoveStack {
    /// Where the next node's keys and moves begin.
    #[inline]
    pub fn len(&self) -> (usize, usize) {
        (self.keys.len(), self.moves.len())
    }

    #[inline]
    pub fn truncate(&mut self, (keys, moves): (usize, usize)) {
        self.keys.truncate(keys);
        self.moves.truncate(moves);
    }

    #[inline]
    pub fn push(&mut self, waiting: Move, promise: i32) {
        self.keys.push(i64::from(promise) << 32 | self.moves.len() as i64);
        self.moves.push(waiting);
    }

    /// Takes out the most promising move above `floor`. One pass of a bubble sort has no branch to
    /// guess, and most nodes end before the rest would be needed.
    #[inline]
    pub fn pop_best_above(&mut self, (floor, _): (usize, usize)) -> Option<Move> {
        if self.keys.len() <= floor {
            return None;
        }
        let mut best = self.keys.pop()?;
        for key in &mut self.keys[floor..] {
            (*key, best) = (best.min(*key), best.max(*key));
        }
        Some(self.moves[best as u32 as usize])
    }
}

/// The history heuristic: a move that has refuted others is likely to do so again.
pub(super) struct History(Vec<i32>);

impl History {
    pub fn new(points: usize) -> Self {
        Self(vec![0; 2 * Point::LIMIT * points])
    }

    #[inline]
    fn place(side: Side, next: Move) -> usize {
        let [from, to] =
            [next.from().or(next.target()), next.target()].map(|end| end.map_or(0, Point::index));
        (from * Point::LIMIT + to) * 2 + side.index()
    }

    /// Captures come first.
    #[inline]
    pub fn promise(&self, side: Side, next: Move) -> i32 {
        if !next.taken().is_empty() { i32::MAX } else { self.0[Self::place(side, next)] }
    }

    #[inline]
    pub fn reward(&mut self, side: Side, refuting: Move, depth: u32) {
        let count = &mut self.0[Self::place(side, refuting)];
        *count = count.saturating_add((depth * depth) as i32);
    }
}
