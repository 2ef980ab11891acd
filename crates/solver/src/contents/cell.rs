//! How a value is stored in one or two bytes.

use ponghauki_rules::{PointSet, Side, Variant};

use crate::layers::{Layer, Layers};
use crate::{Counts, Value};

/// The cell of a set-up position in which only the side to move has won. No move leads there.
pub(crate) const MOVER_HAS_WON: u16 = 0;
/// An open cell with one move.
pub(crate) const ONE_MOVE: u16 = 1;

/// The meaning of a cell.
///
/// From 1 to `most_moves` it is open: it counts the moves not yet known to lose, and is a draw if
/// it stays so. From the top of its range downwards it holds the plies to the end. Their parity
/// tells a win from a loss, because every win or loss that a move ends the game with is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coding {
    pub bytes: usize,
    pub most_moves: u16,
    pub misere: bool,
}

impl Coding {
    /// One byte, unless the counters would leave too little of it for distances.
    pub fn narrowest(variant: &Variant, layers: &Layers) -> Self {
        let most_moves = most_moves(variant, layers) as u16;
        Self {
            bytes: if most_moves < 200 { 1 } else { 2 },
            most_moves,
            misere: variant.is_misere(),
        }
    }

    #[inline]
    fn top(self) -> u16 {
        if self.bytes == 1 { u8::MAX.into() } else { u16::MAX }
    }

    /// The cell of a position that ends in `plies`, if that fits.
    pub fn decided(self, plies: u32) -> Option<u16> {
        self.top().checked_sub(plies.try_into().ok()?).filter(|&cell| cell > self.most_moves)
    }

    /// The cells of a game that is over, and of one that ends with the next move.
    pub fn first_distances(self) -> [u16; 2] {
        [self.top(), self.top() - 1]
    }

    /// A cell of one byte, as one of two.
    #[inline]
    pub fn widened(self, cell: u8) -> u16 {
        u16::from_be_bytes([if u16::from(cell) > self.most_moves { u8::MAX } else { 0 }, cell])
    }

    /// The values of `cells`, by loops without branches.
    #[inline(always)]
    pub fn count(self, cells: &[u16]) -> Counts {
        let (mut counts, set_up) =
            (Counts::default(), cells.iter().filter(|&&cell| cell == MOVER_HAS_WON).count());
        counts.add(self.value(MOVER_HAS_WON), set_up as u64);
        for parity in 0..2 {
            let is_alike = |cell: u16| (cell > self.most_moves) & (cell % 2 == parity);
            let longest =
                cells.iter().fold(
                    self.top(),
                    |least, &cell| if is_alike(cell) { least.min(cell) } else { least },
                );
            counts.add(
                self.value(longest),
                cells.iter().filter(|&&cell| is_alike(cell)).count() as u64,
            );
        }
        Counts { draw: cells.len() as u64 - counts.total(), ..counts }
    }

    #[inline]
    pub fn value(self, cell: u16) -> Value {
        if cell == MOVER_HAS_WON {
            return if self.misere { Value::Loss(0) } else { Value::Win(0) };
        }
        let plies = u32::from(self.top() - cell);
        if cell <= self.most_moves {
            Value::Draw
        } else if (plies % 2 == 1) == self.misere {
            Value::Loss(plies)
        } else {
            Value::Win(plies)
        }
    }
}

/// A bound on the moves of any position, a pass included.
fn most_moves(variant: &Variant, layers: &Layers) -> usize {
    // For each side, the most steps from or to one point, and the pairs of points that steps join.
    let reach = Side::BOTH.map(|side| {
        let degree = |point| {
            let jumps = variant.jumps_of(side).iter();
            let jumps = jumps.filter(|jump| jump.from == point || jump.to == point);
            let slides = variant.slide_targets(side, point) | variant.slide_sources(side, point);
            let ends: PointSet = jumps.flat_map(|jump| [jump.from, jump.to]).collect();
            ((slides | ends) - point.into()).len()
        };
        let degrees = variant.points().iter().map(degree);
        degrees.fold((0, 0), |(most, sum), degree| (degree.max(most), sum + degree))
    });
    let in_layer = |layer: &Layer| {
        let (stones, gaps) = (layer.mover.placed, layers.points() - layer.stones());
        let (degree, ends) = reach[layer.turn];
        let steps = (stones * gaps).min(stones.min(gaps) * degree).min(ends / 2);
        if layer.mover.hand > 0 { gaps } else { steps }
    };
    layers.list().iter().map(in_layer).max().unwrap_or(0) + 1
}

#[inline(always)]
pub(crate) fn load<const BYTES: usize>(cell: [u8; BYTES]) -> u16 {
    cell.iter().rev().fold(0, |value, &byte| value << 8 | u16::from(byte))
}

#[inline(always)]
pub(crate) fn store<const BYTES: usize>(value: u16) -> [u8; BYTES] {
    std::array::from_fn(|byte| value.to_le_bytes()[byte])
}
