//! A position: a plain value that knows no rules.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use crate::{Move, Point, PointSet, Side};

/// The stones on the board, the stones lost, the side to move and the plies played.
///
/// It comes from a [`Variant`](crate::Variant), and has meaning under those rules only.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    mover: PointSet,
    waiter: PointSet,
    /// A byte each, so that one operation copies or compares them all: the side to move, the stones
    /// that x and o have lost, and the points of the board, which a failed assertion needs to show it.
    state: u32,
    plies: u32,
}

const O_TO_MOVE: u32 = 1;
const POINTS_SHIFT: u32 = 24;

const fn lost_shift(side: Side) -> u32 {
    8 + 8 * side as u32
}

impl Position {
    #[inline]
    pub(crate) fn new(board: PointSet, stones: [PointSet; 2], turn: Side) -> Self {
        let points = u64::BITS - board.bits().leading_zeros();
        let state = points << POINTS_SHIFT | turn as u32;
        Self { mover: stones[turn], waiter: stones[!turn], state, plies: 0 }
    }

    #[inline]
    pub(crate) fn with_lost(self, lost: [usize; 2]) -> Self {
        let [x, o] = Side::BOTH.map(|side| (lost[side] as u32) << lost_shift(side));
        Self { state: self.state | x | o, ..self }
    }

    /// The points that `side` holds.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().start().stones(Side::O).bits(), 0b11000);
    /// ```
    #[inline]
    pub fn stones(self, side: Side) -> PointSet {
        if side == self.turn() { self.mover } else { self.waiter }
    }

    /// The points that the side to move holds.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let start = Variant::classic().start();
    /// assert_eq!(start.mover(), start.stones(Side::X));
    /// ```
    #[inline]
    pub const fn mover(self) -> PointSet {
        self.mover
    }

    /// The points that the other side holds.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let start = Variant::classic().start();
    /// assert_eq!(start.waiter(), start.stones(Side::O));
    /// ```
    #[doc(alias = "opponent")]
    #[inline]
    pub const fn waiter(self) -> PointSet {
        self.waiter
    }

    /// The points that either side holds.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().start().occupied().len(), 4);
    /// ```
    #[inline]
    pub fn occupied(self) -> PointSet {
        self.mover | self.waiter
    }

    /// Whose stone stands on `point`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.start().stone_at(classic.point("a1").unwrap()), Some(Side::O));
    /// ```
    #[inline]
    pub fn stone_at(self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones(side).contains(point))
    }

    /// How many stones of `side` have been captured.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let rules = Edit::Capture.apply(&Variant::classic())?;
    /// assert_eq!(rules.parse_position(".x.ox o")?.lost(Side::O), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn lost(self, side: Side) -> usize {
        (self.state >> lost_shift(side) & 0xff) as usize
    }

    /// The side to move.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().parse_position("xx.oo o")?.turn(), Side::O);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn turn(self) -> Side {
        if self.state & O_TO_MOVE == 0 { Side::X } else { Side::O }
    }

    /// The plies played so far.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().parse_position("xx.oo x 12")?.plies(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn plies(self) -> u32 {
        self.plies
    }

    /// The same stones and side to move after another number of plies.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().start().with_plies(12).plies(), 12);
    /// ```
    #[inline]
    #[must_use]
    pub const fn with_plies(self, plies: u32) -> Self {
        Self { plies, ..self }
    }

    /// The same turn with each side's stones, as many as before, on other points: nothing is checked.
    #[inline]
    #[must_use]
    pub const fn rearranged(self, mover: PointSet, waiter: PointSet) -> Self {
        Self { mover, waiter, ..self }
    }

    /// Whether it is `other` but for the plies, as the repetition rule asks.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let start = Variant::classic().start();
    /// assert!(start.with_plies(12).repeats(start));
    /// ```
    #[inline]
    pub fn repeats(self, other: Self) -> bool {
        self.with_plies(0) == other.with_plies(0)
    }

    /// A well-mixed hash of all but the plies. It may change between releases.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let start = Variant::classic().start();
    /// assert_eq!(start.with_plies(12).hash_key(), start.hash_key());
    /// ```
    #[inline]
    pub fn hash_key(self) -> u64 {
        let mix = |value: u64| {
            let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let mover = mix(mix(self.mover.bits() ^ 0x243f_6a88_85a3_08d3) ^ u64::from(self.state));
        mix(mix(mover ^ self.waiter.bits()))
    }

    /// The position after `chosen`, which must be legal here: nothing is checked.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let next = classic.start().after(Game::new(&classic).read_move("a3b2")?);
    /// assert_eq!(next, classic.parse_position(".xxoo o 1")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn after(self, chosen: Move) -> Self {
        let (mover, mut waiter, mut state) =
            (self.mover ^ chosen.changed(), self.waiter, self.state);
        if !chosen.taken().is_empty() {
            std::hint::cold_path();
            waiter = waiter ^ chosen.taken();
            state = state.wrapping_add((chosen.taken().len() as u32) << lost_shift(!self.turn()));
        }
        let plies = self.plies.saturating_add(1);
        Self { mover: waiter, waiter: mover, state: state ^ O_TO_MOVE, plies }
    }

    /// The position from which `last` led here: the inverse of [`Position::after`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let first = Game::new(&classic).read_move("a3b2")?;
    /// assert_eq!(classic.start().after(first).before(first), classic.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn before(self, last: Move) -> Self {
        let lost = (last.taken().len() as u32) << lost_shift(self.turn());
        Self {
            mover: self.waiter ^ last.changed(),
            waiter: self.mover ^ last.taken(),
            plies: self.plies.saturating_sub(1),
            state: self.state.wrapping_sub(lost) ^ O_TO_MOVE,
        }
    }

    /// Writes the points, the side to move and the plies, like `xx.oo x 0`.
    pub(crate) fn write(self, points: PointSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for point in points {
            f.write_str(self.stone_at(point).map_or(".", Side::name))?;
        }
        f.write_char(' ')?;
        write!(f, "{} {}", self.turn(), self.plies)
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.mover, self.waiter, u64::from(self.state) << 32 | u64::from(self.plies)).hash(state);
    }
}

/// As in notation, with the stones lost where there are any: `x..oo x 4 (lost 1,0)`.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(PointSet::first((self.state >> POINTS_SHIFT) as usize), f)?;
        match Side::BOTH.map(|side| self.lost(side)) {
            [0, 0] => Ok(()),
            [x, o] => write!(f, " (lost {x},{o})"),
        }
    }
}
