//! Ranking and unranking the subsets of one size by look-ups.

use crate::subsets::{ascending, choose, low_bits, rank, rank_above, unrank_within};

/// The widest half of a set that gets a table.
const TABLE_BITS: usize = 16;
/// The most subsets that are listed for unranking.
const MOST_LISTED: u64 = 1 << 17;

/// The `size`-subsets of the lowest `width` bits.
pub(crate) struct Ranking {
    pub width: usize,
    pub size: usize,
    pub count: usize,
    /// A rank is the sum of one entry for each half of the set. Empty for wide sets, which have so
    /// few members, or lack so few, that a loop over those is as quick.
    halves: [Vec<u32>; 2],
    listed: Vec<u64>,
}

impl Ranking {
    pub fn new(width: usize, size: usize) -> Self {
        let (count, low_width) = (choose(width, size), width.div_ceil(2));
        let mut halves = [Vec::new(), Vec::new()];
        if low_width <= TABLE_BITS && 1 << low_width <= count.max(256) * 16 {
            let low = |low| rank_above(low, 0) as u32;
            let high = |high: u64| match size.checked_sub(high.count_ones() as usize) {
                Some(below) => rank_above(high << low_width, below) as u32,
                None => 0,
            };
            halves[0] = (0..1 << low_width).map(low).collect();
            halves[1] = (0..1 << (width - low_width)).map(high).collect();
        }
        Self { width, size, count: count as usize, halves, listed: Vec::new() }
    }

    /// Makes [`Ranking::unrank`] a look-up for the lowest ranks, which are all of a small set's.
    pub fn listed(self) -> Self {
        let sets = ascending(low_bits(self.size)).take(self.count.min(MOST_LISTED as usize));
        Self { listed: sets.collect(), ..self }
    }

    #[inline(always)]
    pub fn rank(&self, set: u64) -> usize {
        let [lows, highs] = &self.halves;
        if lows.is_empty() {
            return rank(set, self.size, self.width) as usize;
        }
        let (low, high) = (set as usize & (lows.len() - 1), set >> lows.len().trailing_zeros());
        (lows[low] + highs[high as usize]) as usize
    }

    #[inline(always)]
    pub fn unrank(&self, rank: usize) -> u64 {
        match self.listed.get(rank) {
            Some(&set) => set,
            None => unrank_within(rank as u64, self.size, low_bits(self.width)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_ups_follow_the_numeric_order() {
        for (width, size) in [(0, 0), (4, 2), (9, 0), (9, 9), (21, 9), (32, 4), (40, 37), (64, 2)] {
            let ranking = Ranking::new(width, size).listed();
            for (rank, set) in ascending(low_bits(size)).take(ranking.count).enumerate() {
                assert_eq!((ranking.rank(set), ranking.unrank(rank)), (rank, set));
            }
        }
    }
}
