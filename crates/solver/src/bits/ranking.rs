//! Ranking and unranking the subsets of one size by look-ups.
//!
//! A set splits into a low and a high half. The sets that share a high half form a *row* of
//! consecutive ranks, so a rank is the start of a row plus the rank of the low half.

use crate::bits::subsets::{ascending, choose, low_bits, rank, running_totals, unrank};

/// The widest half that gets a table.
const TABLE_BITS: usize = 16;
/// Up to this many subsets are simply listed for unranking.
const MOST_LISTED: usize = 1 << 15;
/// For more, the row of every so many is noted.
const SAMPLING: usize = 32;

/// The `size`-subsets of the lowest `width` bits.
#[derive(Default)]
pub(crate) struct Ranking {
    pub width: usize,
    pub size: usize,
    pub count: usize,
    /// Both are empty for wide sets, which have or lack so few members that a loop is as quick.
    low_ranks: Vec<u32>,
    row_starts: Vec<u32>,
    listed: Vec<u64>,
    sampled_rows: Vec<u16>,
    /// The low halves by their number of members, and then ascending.
    lows: Vec<u16>,
    /// For each row where it ends, and what takes one of its ranks to its place in `lows`.
    rows: Vec<(u32, u32)>,
}

/// What a loop needs to rank sets. Being a copy, it can stay in registers.
#[derive(Clone, Copy)]
pub(crate) enum Ranker<'a> {
    Halves { low_ranks: &'a [u32], row_starts: &'a [u32] },
    Wide { size: usize, width: usize },
}

/// Compiles `$body` for each kind of ranker, which takes the test of its kind out of any loop.
macro_rules! with_ranker {
    ($ranker:ident => $body:expr) => {
        match $ranker {
            $crate::bits::ranking::Ranker::Halves { low_ranks: [_, ..], .. } => $body,
            _ => $body,
        }
    };
}
pub(crate) use with_ranker;

impl Ranking {
    /// It ranks quickly, but unranks slowly.
    pub fn new(width: usize, size: usize) -> Self {
        let (count, low_width) = (choose(width, size) as usize, width.div_ceil(2));
        let mut ranking = Self { width, size, count, ..Self::default() };
        if low_width <= TABLE_BITS && 1 << low_width <= count.max(256) * 16 {
            let mut seen = [0; TABLE_BITS + 1];
            let low_rank = |low: u32| {
                let seen = &mut seen[low.count_ones() as usize];
                std::mem::replace(seen, *seen + 1)
            };
            ranking.low_ranks = (0..1 << low_width).map(low_rank).collect();
            let row = |high: u32| {
                size.checked_sub(high.count_ones() as usize)
                    .map_or(0, |low| choose(low_width, low) as u32)
            };
            ranking.row_starts = running_totals((0..1 << (width - low_width)).map(row));
        }
        ranking
    }

    /// Adds the tables that unrank quickly.
    pub fn two_way(mut self) -> Self {
        if self.count <= MOST_LISTED || self.low_ranks.is_empty() {
            let most = self.count.min(4 * MOST_LISTED);
            self.listed = ascending(low_bits(self.size)).take(most).collect();
            return self;
        }
        let low_width = self.low_ranks.len().ilog2() as usize;
        let firsts = running_totals(
            (0..=self.size.max(low_width)).map(|size| choose(low_width, size) as u32),
        );
        self.lows = vec![0; self.low_ranks.len()];
        for (low, rank) in self.low_ranks.iter().enumerate() {
            self.lows[(firsts[low.count_ones() as usize] + rank) as usize] = low as u16;
        }
        for (row, &[start, end]) in self.row_starts.array_windows().enumerate() {
            let first = firsts[self.size.saturating_sub(row.count_ones() as usize)];
            self.rows.push((end, first.wrapping_sub(start)));
            self.sampled_rows.resize((end as usize).div_ceil(SAMPLING), row as u16);
        }
        self
    }

    #[inline(always)]
    pub fn ranker(&self) -> Ranker<'_> {
        match self.low_ranks.is_empty() {
            true => Ranker::Wide { size: self.size, width: self.width },
            false => Ranker::Halves { low_ranks: &self.low_ranks, row_starts: &self.row_starts },
        }
    }

    #[inline(always)]
    pub fn unrank(&self, rank: usize) -> u64 {
        let mut set = [0];
        self.unrank_all([rank].into_iter(), &mut set);
        set[0]
    }

    /// Writes the set of each rank.
    #[inline(always)]
    pub fn unrank_all(&self, ranks: impl Iterator<Item = usize>, sets: &mut [u64]) {
        let (listed, samples) = (&self.listed[..], &self.sampled_rows[..]);
        let (rows, lows) = (&self.rows[..], &self.lows[..]);
        if rows.is_empty() {
            for (set, rank) in sets.iter_mut().zip(ranks) {
                *set = match listed.get(rank) {
                    Some(&listed) => listed,
                    None => unrank(rank as u64, self.size, self.width),
                };
            }
            return;
        }
        for (set, rank) in sets.iter_mut().zip(ranks) {
            let mut row = usize::from(samples[rank / SAMPLING]);
            while rows[row].0 as usize <= rank {
                row += 1;
            }
            let low = lows[(rank as u32).wrapping_add(rows[row].1) as usize];
            *set = (row * lows.len()) as u64 | u64::from(low);
        }
    }
}

impl Ranker<'_> {
    #[inline(always)]
    pub fn rank(self, set: u64) -> usize {
        match self {
            Self::Halves { low_ranks, row_starts } => {
                let row = row_starts[(set >> low_ranks.len().trailing_zeros()) as usize];
                (row + low_ranks[set as usize & (low_ranks.len() - 1)]) as usize
            }
            Self::Wide { size, width } => rank(set, size, width) as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_ups_follow_the_numeric_order() {
        for (width, size) in [(0, 0), (4, 2), (9, 0), (9, 9), (21, 9), (32, 4), (40, 37), (64, 4)] {
            let ranking = Ranking::new(width, size).two_way();
            let mut sets = vec![0; ranking.count];
            ranking.unrank_all(0..ranking.count, &mut sets);
            assert!(sets.iter().copied().eq(ascending(low_bits(size)).take(ranking.count)));
            assert!(sets.iter().map(|&set| ranking.ranker().rank(set)).eq(0..ranking.count));
        }
    }
}
