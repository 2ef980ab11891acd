//! The order in which moves are searched.

use ponghauki_rules::{Move, Moves, Point, Side};

/// The moves that wait to be searched, for all nodes on the current path.
#[derive(Default)]
pub(super) struct MoveStack {
    /// A move's index below its promise, so that plain integers compare as the moves should.
    keys: Vec<i64>,
    moves: Vec<Move>,
}

/// Where the keys and the moves of one node begin.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    keys: usize,
    moves: usize,
}

impl MoveStack {
    /// Adds the moves of a node. One that has no promise is left out of the search.
    #[inline(always)]
    pub fn push(&mut self, moves: Moves, promise: impl Fn(usize, Move) -> Option<i32>) -> Frame {
        let frame = Frame { keys: self.keys.len(), moves: self.moves.len() };
        moves.for_each(|next| {
            let index = self.moves.len() - frame.moves;
            self.keys.extend(promise(index, next).map(|it| i64::from(it) << 32 | index as i64));
            self.moves.push(next);
        });
        frame
    }

    /// Takes out the most promising move of the top frame, with its index. One pass of a bubble sort
    /// has no branch to guess, and most nodes end before the rest would be needed.
    #[inline]
    pub fn pop_best(&mut self, frame: Frame) -> Option<(usize, Move)> {
        if self.keys.len() <= frame.keys {
            return None;
        }
        let mut best = self.keys.pop()?;
        for key in &mut self.keys[frame.keys..] {
            (*key, best) = (best.min(*key), best.max(*key));
        }
        let index = best as u32 as usize;
        Some((index, self.moves[frame.moves + index]))
    }

    #[inline]
    pub fn drop_frame(&mut self, frame: Frame) {
        self.keys.truncate(frame.keys);
        self.moves.truncate(frame.moves);
    }
}

/// The history heuristic: a move that has refuted others is likely to do so again.
pub(super) struct History(Vec<i32>);

impl History {
    /// Above any count, for each stone that a move takes.
    const CAPTURE: i32 = 1 << 24;

    pub fn new(points: usize) -> Self {
        Self(vec![0; 2 * Point::LIMIT * points])
    }

    /// The removals of one mill differ only in their victim.
    #[inline]
    fn place(side: Side, next: Move) -> usize {
        let ends = [next.removed().or(next.from()).or(next.target()), next.target()];
        let [from, to] = ends.map(|end| end.map_or(0, Point::index));
        (from * Point::LIMIT + to) * 2 + side.index()
    }

    /// Captures come first, and the largest first among them.
    #[inline]
    pub fn promise(&self, side: Side, next: Move) -> i32 {
        Self::CAPTURE * next.taken().len() as i32 + self.0[Self::place(side, next)]
    }

    #[inline]
    pub fn reward(&mut self, side: Side, refuting: Move, depth: u32) {
        let count = &mut self.0[Self::place(side, refuting)];
        *count = (*count + (depth * depth) as i32).min(Self::CAPTURE - 1);
    }
}
