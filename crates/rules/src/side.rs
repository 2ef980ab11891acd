//! The two players.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// One of the two players. It indexes a pair that holds x first: `[1, 2][Side::O]` is 2.
#[doc(alias = "Color")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Moves first and is drawn red.
    #[default]
    X,
    /// Moves second and is drawn blue.
    O,
}

impl Side {
    /// Both sides, x first.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// 0 for x and 1 for o, to index a pair.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Side::BOTH.map(Side::index), [0, 1]);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `"x"` or `"o"`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!((!Side::X).name(), "o");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
        }
    }

    /// The side of this name, in either case.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Side::from_name("O"), Some(Side::O));
    /// ```
    pub fn from_name(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.name().eq_ignore_ascii_case(name))
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side.index()]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.index()]
    }
}
