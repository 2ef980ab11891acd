//! Where a position's cell lies in the body of a table.
//!
//! One set of a position's points is its *key*. The positions of a layer that share a key form a
//! *block*, and only keys that are the smallest of their symmetric images have one. The body holds
//! a directory that marks these keys, 64 to an entry, and then the blocks.

use crate::layers::{Layer, Layers, running_totals};
use crate::subsets::{choose, low_bits};
use crate::{Kernel, Symmetries};

/// Below this many positions, neither symmetry nor threads repay their set-up.
pub(crate) const SMALL: u128 = 200_000;

/// An entry is a bitmap of 64 keys, then the number of marked keys before them.
pub(crate) const ENTRY_BYTES: usize = 16;

pub(crate) type Entry = [u8; ENTRY_BYTES];

pub(crate) fn entry(marks: u64, before: usize) -> Entry {
    (u128::from(marks) | (before as u128) << 64).to_le_bytes()
}

/// The number of a canonical key's block, from its rank and its entry. A file's directory can hold
/// any number, so the sum wraps; reading refuses what lies outside the body.
#[inline(always)]
pub(crate) fn block_number(entry: Entry, rank: u64) -> u64 {
    let entry = u128::from_le_bytes(entry);
    let earlier = (entry as u64 & low_bits(rank as usize % 64)).count_ones();
    ((entry >> 64) as u64).wrapping_add(earlier.into())
}

/// Which points are the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyedBy {
    /// Those of the side that just moved, so all parents of a position share a block.
    Waiter,
    /// Those of the side to move, so all children of a position share a block.
    Mover,
    /// Those of both sides, so a step leads all positions of a block to one other block.
    Occupied,
}

impl KeyedBy {
    /// The key, and the stones that tell the positions of its block apart.
    #[inline]
    pub fn split(self, mover: u64, waiter: u64) -> (u64, u64) {
        match self {
            Self::Waiter => (waiter, mover),
            Self::Mover => (mover, waiter),
            Self::Occupied => (mover | waiter, waiter),
        }
    }
}

/// The sizes of the sets that index a layer.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub key: usize,
    /// The stones that tell the positions of a block apart.
    pub stones: usize,
    /// The points on which those can stand.
    pub room: usize,
}

impl Sizes {
    #[inline]
    pub fn block(self) -> u64 {
        choose(self.room, self.stones)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub layers: Layers,
    pub symmetries: Symmetries,
    pub keyed_by: KeyedBy,
    /// For each size of key how many have blocks, and 0 for a size that does not occur.
    pub key_counts: [u64; 65],
    /// For each size of key its first directory entry, and last the count of all.
    pub first_entries: Vec<u128>,
    /// For each layer its first cell, and last the count of all.
    pub first_cells: Vec<u128>,
}

impl Layout {
    pub fn new(layers: Layers, symmetries: Symmetries, keyed_by: KeyedBy) -> Self {
        let (points, orbits) = (layers.points(), symmetries.orbit_counts());
        let mut key_counts = [0; 65];
        let first_cells = running_totals(layers.list().iter().map(|&layer| {
            let sizes = sizes(layer, points, keyed_by);
            key_counts[sizes.key] = orbits[sizes.key];
            u128::from(orbits[sizes.key]) * u128::from(sizes.block())
        }));
        let entries =
            |size| if key_counts[size] > 0 { choose(points, size).div_ceil(64).into() } else { 0 };
        let first_entries = running_totals((0..=points).map(entries));
        Self { layers, symmetries, keyed_by, key_counts, first_entries, first_cells }
    }

    /// The layout for `kernel`, or else the faster one. `side` is the key of a sparse layout.
    pub fn planned(
        layers: Layers,
        symmetries: Symmetries,
        side: KeyedBy,
        kernel: Option<Kernel>,
    ) -> Self {
        let sparse = Self::new(layers, symmetries, side);
        if kernel.map_or(sparse.cells() < SMALL, |kernel| kernel != Kernel::Crowded) {
            return sparse;
        }
        let crowded =
            Self::new(sparse.layers.clone(), sparse.symmetries.clone(), KeyedBy::Occupied);
        if kernel.is_some() || crowded.is_faster_than(&sparse) { crowded } else { sparse }
    }

    /// Whether this crowded layout beats a sparse one. It pays for each step in each block on each
    /// ply, and symmetry saves nothing within a block. The figures are where the times cross.
    fn is_faster_than(&self, sparse: &Self) -> bool {
        let layers = self.layers.list().iter().zip(self.first_cells.array_windows());
        let gaps = |(layer, &[first, end]): (&Layer, &[u128; 2])| {
            (self.layers.points() - layer.stones()) as f64 * (end - first) as f64
        };
        let mean_gaps = layers.map(gaps).sum::<f64>() / self.cells() as f64;
        mean_gaps < 3.5
            && self.cells() / self.blocks() >= 4000
            && self.cells() <= 2 * sparse.cells()
    }

    pub fn blocks(&self) -> u128 {
        (0..self.layers.list().len())
            .map(|layer| u128::from(self.key_counts[self.sizes(layer).key]))
            .sum()
    }

    /// The points on which the stones of a position with this key can stand.
    #[inline]
    pub fn room(&self, key: u64) -> u64 {
        if self.keyed_by == KeyedBy::Occupied { key } else { low_bits(self.layers.points()) ^ key }
    }

    #[inline]
    pub fn sizes(&self, layer: usize) -> Sizes {
        sizes(self.layers.list()[layer], self.layers.points(), self.keyed_by)
    }

    #[inline]
    pub fn directory_bytes(&self) -> u128 {
        self.first_entries[self.layers.points() + 1] * ENTRY_BYTES as u128
    }

    pub fn cells(&self) -> u128 {
        self.first_cells[self.layers.list().len()]
    }

    pub fn body_bytes(&self, cell_bytes: usize) -> u128 {
        self.directory_bytes() + self.cells() * cell_bytes as u128
    }
}

#[inline]
fn sizes(layer: Layer, points: usize, keyed_by: KeyedBy) -> Sizes {
    let (mover, waiter) = (layer.mover.placed, layer.waiter.placed);
    match keyed_by {
        KeyedBy::Waiter => Sizes { key: waiter, stones: mover, room: points - waiter },
        KeyedBy::Mover => Sizes { key: mover, stones: waiter, room: points - mover },
        KeyedBy::Occupied => Sizes { key: mover + waiter, stones: waiter, room: mover + waiter },
    }
}
