//! What the search has learnt about positions that it may meet again.

use std::fmt;

/// Where the fields of an entry begin, after the move's index in the lowest bits.
const BOUND_SHIFT: u32 = 25;
const DEPTH_SHIFT: u32 = 27;
const SCORE_SHIFT: u32 = 35;
const GENERATION_SHIFT: u32 = 51;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct TtEntry {
    /// The index of the best move among the legal ones.
    pub best: usize,
    pub score: i32,
    pub depth: u32,
    pub bound: Bound,
}

/// A key and a packed entry. Plain integers let the system hand out zeroed pages on first use.
type Slot = [u64; 2];

pub(super) struct Transpositions {
    most_slots: usize,
    slots: Vec<Slot>,
    /// The current search. Entries of other searches count as empty slots.
    generation: u16,
}

impl Transpositions {
    pub fn new(mib: usize) -> Self {
        let most_slots = (mib.saturating_mul(1 << 20) / size_of::<Slot>()).max(1);
        Self { most_slots, slots: Vec::new(), generation: 0 }
    }

    /// Forgets everything, and makes room for a game of this many positions.
    pub fn begin_search(&mut self, positions: u128) {
        let wanted = positions.saturating_mul(4).min(self.most_slots as u128) as usize;
        self.generation = (self.generation + 1) % (1 << (u64::BITS - GENERATION_SHIFT));
        if self.slots.len() != wanted || self.generation == 0 {
            (self.slots, self.generation) = (vec![[0; 2]; wanted], 1);
        }
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn unpack(&self, packed: u64) -> Option<TtEntry> {
        if (packed >> GENERATION_SHIFT) as u16 != self.generation {
            return None;
        }
        Some(TtEntry {
            best: packed as usize % (1 << BOUND_SHIFT),
            score: ((packed >> SCORE_SHIFT) as i16).into(),
            depth: ((packed >> DEPTH_SHIFT) as u8).into(),
            bound: [Bound::Lower, Bound::Upper, Bound::Exact]
                [((packed >> BOUND_SHIFT) as usize % 4).min(2)],
        })
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<TtEntry> {
        let [stored_key, packed] = self.slots[self.place(key)];
        if stored_key == key { self.unpack(packed) } else { None }
    }

    /// Stores `entry`, unless its slot holds a much deeper one of another position.
    #[inline]
    pub fn put(&mut self, key: u64, entry: TtEntry) {
        let TtEntry { best, score, depth, bound } = entry;
        let place = self.place(key);
        let [old_key, old] = self.slots[place];
        if old_key != key && self.unpack(old).is_some_and(|old| old.depth > depth + 2) {
            return;
        }
        let packed = (best % (1 << BOUND_SHIFT)) as u64
            | u64::from(depth) << DEPTH_SHIFT
            | (bound as u64) << BOUND_SHIFT
            | u64::from(score as u16) << SCORE_SHIFT
            | u64::from(self.generation) << GENERATION_SHIFT;
        self.slots[place] = [key, packed];
    }
}

impl fmt::Debug for Transpositions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transpositions").field("slots", &self.slots.len()).finish_non_exhaustive()
    }
}
