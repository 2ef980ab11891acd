//! A move: a plain value that knows no rules.

use std::fmt;

use crate::{Point, PointSet};

const TO_SHIFT: u32 = 8;
const FROM_SHIFT: u32 = 16;
/// Set where the lowest six bits hold a captured point.
const CAPTURE_BIT: u32 = 1 << 6;
const PASS_BIT: u32 = 1 << 24;

/// A slide, a jump, a placement or a pass.
///
/// Moves sort by the point left, then by the point reached; the pass comes last.
// A placement has both ends on one point, so one bit operation plays it like a slide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u32);

impl Move {
    /// Leaves the stones as they are, and gives the turn away.
    #[doc(alias = "null")]
    pub const PASS: Self = Self(PASS_BIT);

    /// Takes the stone on `from` to `to`, by a slide or by a jump that captures nothing.
    /// Equal points make a placement.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let [a3, b2] = ["a3", "b2"].map(|name| classic.point(name).unwrap());
    /// assert_eq!(classic.parse_move("a3b2")?, Move::slide(a3, b2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn slide(from: Point, to: Point) -> Self {
        Self((from.index() as u32) << FROM_SHIFT | (to.index() as u32) << TO_SHIFT)
    }

    /// Places a stone from the hand on `to`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.parse_move("b2")?, Move::place(classic.point("b2").unwrap()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "drop")]
    #[inline]
    pub const fn place(to: Point) -> Self {
        Self::slide(to, to)
    }

    /// Jumps from `from` to `to`, and captures the enemy stone on `over`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let kaooa = Variant::built_in("kaooa").unwrap();
    /// let [a1, b1, b2] = ["a1", "b1", "b2"].map(|name| kaooa.point(name).unwrap());
    /// assert_eq!(kaooa.parse_move("a1b2")?, Move::capture(a1, b1, b2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn capture(from: Point, over: Point, to: Point) -> Self {
        Self(Self::slide(from, to).0 | CAPTURE_BIT | over.index() as u32)
    }

    /// The point that the stone leaves, or `None` for a placement or a pass.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.parse_move("a3b2")?.from(), classic.point("a3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from(self) -> Option<Point> {
        (self.source() != self.to()).then_some(self.source())
    }

    /// The point that the stone reaches. It means nothing for a pass: see [`Move::target`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.point_name(classic.parse_move("a3b2")?.to()), "b2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn to(self) -> Point {
        Point::wrapping(self.0 >> TO_SHIFT)
    }

    /// The point that the stone reaches, or `None` for a pass.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Move::PASS.target(), None);
    /// ```
    #[inline]
    pub fn target(self) -> Option<Point> {
        (!self.is_pass()).then_some(self.to())
    }

    /// The point whose stone is captured.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let kaooa = Variant::built_in("kaooa").unwrap();
    /// assert_eq!(kaooa.parse_move("a1b2")?.captured(), kaooa.point("b1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn captured(self) -> Option<Point> {
        (self.0 & CAPTURE_BIT != 0).then_some(Point::wrapping(self.0))
    }

    /// Whether it is [`Move::PASS`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Variant::classic().parse_move("pass")?.is_pass());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.0 & PASS_BIT != 0
    }

    /// The move as a number below 2²⁵, for a hash table. It may change between releases.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Move::PASS.to_bits() < 1 << 25);
    /// ```
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Move::to_bits`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Move::from_bits(Move::PASS.to_bits()), Move::PASS);
    /// ```
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The point left; for a placement, the point reached.
    #[inline]
    pub(crate) const fn source(self) -> Point {
        Point::wrapping(self.0 >> FROM_SHIFT)
    }

    #[inline]
    pub(crate) fn ends(self) -> PointSet {
        PointSet::from(self.source()) | PointSet::from(self.to())
    }

    /// Whether it changes its ends and nothing else.
    #[inline]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 & (CAPTURE_BIT | PASS_BIT) == 0
    }
}

/// Points are given by index, since only a variant knows their names.
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.source().index(), self.to().index());
        match self.captured() {
            _ if self.is_pass() => f.write_str("pass"),
            Some(over) => write!(f, "{from}x{}-{to}", over.index()),
            None if from == to => write!(f, "@{to}"),
            None => write!(f, "{from}-{to}"),
        }
    }
}
