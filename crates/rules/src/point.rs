//! Points of a board, and sets of them as bitboards.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

/// A point, by its place in the variant's list of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

impl Point {
    /// The most points that a board can have.
    pub const LIMIT: usize = 64;

    /// The point with this index, or `None` from [`Point::LIMIT`] on.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Point::new(63).is_some() && Point::new(64).is_none());
    /// ```
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::LIMIT { Some(Self(index as u8)) } else { None }
    }

    /// The point whose index is in the lowest six bits.
    #[inline]
    pub(crate) const fn wrapping(bits: u32) -> Self {
        Self((bits % Self::LIMIT as u32) as u8)
    }

    /// Its place in the variant's list, from 0.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().point("b2").map(Point::index), Some(2));
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but frees table look-ups of their bounds check.
        self.0 as usize % Self::LIMIT
    }
}

/// A set of points: bit `i` stands for the point of index `i`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointSet(u64);

impl PointSet {
    /// No points.
    pub const EMPTY: Self = Self(0);

    /// The set with these bits.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(PointSet::from_bits(0b11), PointSet::first(2));
    /// ```
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The first `count` points, or all 64 if `count` is larger.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(PointSet::first(5), Variant::classic().points());
    /// ```
    #[inline]
    pub const fn first(count: usize) -> Self {
        if count < Point::LIMIT { Self((1 << count) - 1) } else { Self(u64::MAX) }
    }

    /// The set as a bitboard.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().start().occupied().bits(), 0b11011);
    /// ```
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many points it holds.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(PointSet::from_bits(0b101).len(), 2);
    /// ```
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no point.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!((PointSet::first(2) - PointSet::first(3)).is_empty());
    /// ```
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds `point`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(PointSet::first(3).contains(Point::new(2).unwrap()));
    /// ```
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.index() & 1 == 1
    }

    /// Whether it holds every point of `other`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(PointSet::first(3).contains_all(PointSet::first(2)));
    /// ```
    #[inline]
    pub const fn contains_all(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Its points, lowest index first.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(PointSet::from_bits(0b101).iter().map(Point::index).eq([0, 2]));
    /// ```
    #[inline]
    pub const fn iter(self) -> Points {
        Points(self.0)
    }
}

/// The points of a [`PointSet`], lowest index first.
#[derive(Clone, Debug)]
pub struct Points(u64);

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.0 == 0 {
            return None;
        }
        let point = Point(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(point)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Points {}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, |set, point| set | point.into())
    }
}

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> Self {
        Self(1 << point.index())
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for PointSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitXor, bitxor, |a, b| a ^ b);
set_operator!(Sub, sub, |a, b| a & !b);

impl BitOrAssign for PointSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Point::index)).finish()
    }
}
