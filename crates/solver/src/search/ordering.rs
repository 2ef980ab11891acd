//! The order in which moves are searched.

use ponghauki_rules::{Move, Point, Side};

/// The moves that wait to be searched, for all nodes on the current path.
///
/// Each entry is a move below its promise, so that plain integers compare as the moves should.
#[derive(Default)]
pub(super) struct MoveStack(Vec<i64>);

impl MoveStack {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn truncate(&mut self, floor: usize) {
        self.0.truncate(floor);
    }

    #[inline]
    pub fn push(&mut self, waiting: Move, promise: i32) {
        // With the bytes swapped, the point reached breaks ties.
        self.0.push(i64::from(promise) << 32 | i64::from(waiting.to_bits().swap_bytes()));
    }

    /// Takes out the most promising move above `floor`. One pass of a bubble sort has no branch to
    /// guess, and most nodes end before the rest would be needed.
    #[inline]
    pub fn pop_best_above(&mut self, floor: usize) -> Option<Move> {
        if self.0.len() <= floor {
            return None;
        }
        let mut best = self.0.pop()?;
        for entry in &mut self.0[floor..] {
            (*entry, best) = (best.min(*entry), best.max(*entry));
        }
        Some(Move::from_bits((best as u32).swap_bytes()))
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
        let from = next.from().unwrap_or(next.to());
        (from.index() * Point::LIMIT + next.to().index()) * 2 + side.index()
    }

    /// Captures come first.
    #[inline]
    pub fn promise(&self, side: Side, next: Move) -> i32 {
        if next.captured().is_some() { i32::MAX } else { self.0[Self::place(side, next)] }
    }

    #[inline]
    pub fn reward(&mut self, side: Side, refuting: Move, depth: u32) {
        let count = &mut self.0[Self::place(side, refuting)];
        *count = count.saturating_add((depth * depth) as i32);
    }
}
