//! A move: a plain value that knows no rules.

use std::fmt;

use crate::{Point, PointSet, Side};

/// One whole turn: a placement, a slide, a flight or jumps, with the stones that it takes; or a pass.
///
/// Moves sort by the point left, then by the point reached; the pass comes last.
// A placement has both ends on one point, so one bit operation plays it like a slide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// One word, since separate fields each take a register in the loops over moves.
    head: u32,
    taken: PointSet,
    /// Where a chain lands on its way, so that it can be written without its position.
    via: PointSet,
}

/// The bit of each side, if it takes by jumping and not by a mill.
const JUMPER: [u32; 2] = [1, 2];
const ANY_JUMPER: u32 = JUMPER[0] | JUMPER[1];
const END_SHIFT: u32 = 8;
const SOURCE_SHIFT: u32 = 16;
const IS_PASS: u32 = 1 << 24;

impl Move {
    /// Leaves the stones as they are, and gives the turn away.
    #[doc(alias = "null")]
    pub const PASS: Self = Self { head: IS_PASS, taken: PointSet::EMPTY, via: PointSet::EMPTY };

    /// Takes the stone on `from` to `to`, by a slide, a flight or a jump that captures nothing.
    /// Equal points make a placement.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let [a3, b2] = ["a3", "b2"].map(|name| classic.point(name).unwrap());
    /// assert_eq!(Game::new(&classic).play_text("a3b2")?, Move::slide(a3, b2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn slide(from: Point, to: Point) -> Self {
        let head = (from.index() as u32) << SOURCE_SHIFT | (to.index() as u32) << END_SHIFT;
        Self { head, ..Self::PASS }
    }

    /// Places a stone from the hand on `to`.
    #[doc(alias = "drop")]
    #[inline]
    pub const fn place(to: Point) -> Self {
        Self::slide(to, to)
    }

    /// The same move, which closes a mill and removes the stone on `victim`.
    #[inline]
    pub(crate) fn removing(self, victim: Point) -> Self {
        Self { taken: victim.into(), ..self }
    }

    /// A stone of `side` on `from` that has yet to jump.
    #[inline]
    pub(crate) const fn before_jumps(side: Side, from: Point) -> Self {
        Self { head: Self::place(from).head | JUMPER[side.index()], ..Self::PASS }
    }

    /// The same stone after one more capturing jump.
    #[inline]
    pub(crate) fn jumping_on(self, over: Point, to: Point) -> Self {
        let (source, end) = self.ends();
        let via = if self.taken.is_empty() { self.via } else { self.via | end.into() };
        let head = Self::slide(source, to).head | self.head & ANY_JUMPER;
        Self { head, taken: self.taken | over.into(), via }
    }

    /// The point that the stone leaves, or `None` for a placement or a pass. A chain of jumps may
    /// end there too.
    #[inline]
    pub fn from(self) -> Option<Point> {
        let (source, end) = self.ends();
        (source != end || self.jumper().is_some()).then_some(source)
    }

    /// The point that the stone reaches, or `None` for a pass.
    #[inline]
    pub fn target(self) -> Option<Point> {
        (!self.is_pass()).then_some(self.ends().1)
    }

    /// The enemy stones that leave the game, jumped or removed.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let rules = Edit::Capture.apply(&Variant::classic())?;
    /// let mut game = Game::from_position(&rules, rules.parse_position("xxoo. x")?);
    /// assert_eq!(game.play_text("a3c1")?.taken(), rules.point("b2").unwrap().into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "captured")]
    #[inline]
    pub const fn taken(self) -> PointSet {
        self.taken
    }

    /// The stone that it removes by closing a mill.
    #[inline]
    pub fn removed(self) -> Option<Point> {
        self.taken.iter().next().filter(|_| self.jumper().is_none())
    }

    /// Whether it is [`Move::PASS`].
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.head & IS_PASS != 0
    }

    /// The points at which the mover's stones change.
    #[inline]
    pub fn changed(self) -> PointSet {
        let [source, end] = <[Point; 2]>::from(self.ends()).map(PointSet::from);
        if self.head & (IS_PASS | ANY_JUMPER) == 0 { source | end } else { source ^ end }
    }

    /// The point left and the point reached, which are the same for a placement.
    #[inline]
    pub(crate) const fn ends(self) -> (Point, Point) {
        (Point::wrapping(self.head >> SOURCE_SHIFT), Point::wrapping(self.head >> END_SHIFT))
    }

    #[inline]
    pub(crate) fn jumper(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.head & JUMPER[side] != 0)
    }

    #[inline]
    pub(crate) const fn via(self) -> PointSet {
        self.via
    }

    /// What tells moves apart: chains that differ only in their way are one move.
    #[inline]
    pub(crate) fn effect(self) -> ((Point, Point), PointSet) {
        (self.ends(), self.taken)
    }
}

/// Points are given by index, since only a variant knows their names.
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.from(), self.target()) {
            (_, None) => f.write_str("pass"),
            (None, Some(to)) => write!(f, "@{}", to.index()),
            (Some(from), Some(to)) => write!(f, "{}-{}", from.index(), to.index()),
        }?;
        self.taken.iter().try_for_each(|victim| write!(f, "x{}", victim.index()))
    }
}
