//! How the cells of a layer are laid out.
//!
//! One set of a position's points is its *key*. The positions of a layer that share a key form a
//! *block*, and only keys that are the smallest of their symmetric images have one.

use super::layers::Layer;
use crate::bits::subsets::{choose, low_bits};

/// Below this many positions, neither symmetry nor threads repay their set-up.
pub(crate) const SMALL: u128 = 200_000;

/// Which points are the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyedBy {
    /// Those of the side that just moved, so all parents of a position share a block.
    Waiter,
    /// Those of both sides, so a step leads all positions of a block to one other block.
    Occupied,
    /// Those of the side to move, so all children of a position that take nothing share a block.
    Mover,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The layer's number among those of its table.
    pub number: usize,
    pub layer: Layer,
    pub keyed_by: KeyedBy,
    pub points: usize,
    /// The points in a key, and how many keys have a block.
    pub key_size: usize,
    pub keys: u64,
    /// The stones that tell the positions of a block apart, and the points on which they can stand.
    pub stones: usize,
    pub slots: usize,
}

impl Shape {
    /// `orbits` holds for each size how many sets of points differ up to symmetry.
    pub fn new(number: usize, layer: Layer, keyed_by: KeyedBy, orbits: &[u64]) -> Self {
        let (mover, waiter, points) = (layer.mover.placed, layer.waiter.placed, orbits.len() - 1);
        let (key_size, stones, slots) = match keyed_by {
            KeyedBy::Waiter => (waiter, mover, points - waiter),
            KeyedBy::Mover => (mover, waiter, points - mover),
            KeyedBy::Occupied => (mover + waiter, waiter, mover + waiter),
        };
        Self { number, layer, keyed_by, points, key_size, keys: orbits[key_size], stones, slots }
    }

    /// The cells of a block.
    #[inline]
    pub fn block(&self) -> u64 {
        choose(self.slots, self.stones)
    }

    pub fn cells(&self) -> u128 {
        u128::from(self.keys) * u128::from(self.block())
    }

    pub fn is_large(&self) -> bool {
        self.cells() >= SMALL / 4
    }

    /// The key, and the stones that tell the positions of its block apart.
    #[inline(always)]
    pub fn split(&self, mover: u64, waiter: u64) -> (u64, u64) {
        match self.keyed_by {
            KeyedBy::Waiter => (waiter, mover),
            KeyedBy::Mover => (mover, waiter),
            KeyedBy::Occupied => (mover | waiter, waiter),
        }
    }

    /// The points on which the stones of a position with this key can stand.
    #[inline(always)]
    pub fn room(&self, key: u64) -> u64 {
        if self.keyed_by == KeyedBy::Occupied { key } else { low_bits(self.points) ^ key }
    }
}
