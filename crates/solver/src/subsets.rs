//! Numbering the subsets of one size. Ranks follow the numeric order of the bitboards.

use ponghauki_rules::PointSet;

static BINOMIALS: [[u64; 66]; 65] = {
    let mut rows = [[0; 66]; 65];
    let mut n = 0;
    while n <= 64 {
        rows[n][0] = 1;
        let mut k = 1;
        while k <= n {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
};

/// The number of ways to choose `k` of `n` things, for `n` up to 64.
#[inline]
pub(crate) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[n][k]
}

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn bits_of(set: u64) -> impl Iterator<Item = usize> {
    PointSet::from_bits(set).iter().map(|point| point.index())
}

/// The lowest `count` bits.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    PointSet::first(count).bits()
}

/// For each value of a byte, the `images` of its bits combined.
#[inline]
pub(crate) fn images_of_byte(images: &[u64], combine: impl Fn(u64, u64) -> u64) -> [u64; 256] {
    let mut table = [0; 256];
    for (bit, &image) in images.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = combine(*without, image));
    }
    table
}

/// The rank of `set` among the sets of its size, if `below` more members lie beneath its lowest.
#[inline]
pub(crate) fn rank_above(set: u64, below: usize) -> u64 {
    bits_of(set).enumerate().map(|(nth, bit)| choose(bit, below + nth + 1)).sum()
}

/// The rank of `set` among the `size`-subsets of the lowest `width` bits.
#[inline]
pub(crate) fn rank(set: u64, size: usize, width: usize) -> u64 {
    // Complements come in the opposite order, and crowded boards have few gaps to loop over.
    if 2 * size > width {
        choose(width, size) - 1 - rank_above(!set & low_bits(width), 0)
    } else {
        rank_above(set, 0)
    }
}

/// The rank of `set` among the subsets of `universe` that have its size.
#[inline]
pub(crate) fn rank_within(set: u64, universe: u64) -> u64 {
    let (mut rank, mut members) = (0, 0);
    for (slot, bit) in bits_of(universe).enumerate() {
        let held = set >> bit & 1;
        members += held as usize;
        rank += held * choose(slot, members);
    }
    rank
}

/// The inverse of [`rank_within`].
pub(crate) fn unrank_within(mut rank: u64, mut size: usize, mut universe: u64) -> u64 {
    let mut set = 0;
    for slot in (0..universe.count_ones() as usize).rev() {
        let highest = 1 << universe.ilog2();
        universe ^= highest;
        if size > 0 && rank >= choose(slot, size) {
            rank -= choose(slot, size);
            size -= 1;
            set |= highest;
        }
    }
    set
}

/// The next larger set of the same size. After the largest, the result has no meaning.
#[inline]
pub(crate) fn successor(set: u64) -> u64 {
    let carried = set.wrapping_add(set & set.wrapping_neg());
    carried | ((set ^ carried) >> 2).wrapping_shr(set.trailing_zeros())
}

/// `first` and the sets that follow it, without end.
pub(crate) fn ascending(first: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first), |&set| Some(successor(set)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_up_through_every_subset() {
        for (width, size) in [(1, 0), (1, 1), (9, 4), (9, 7), (64, 2), (64, 62), (64, 64)] {
            let universe = low_bits(width);
            for (expected, set) in (0..choose(width, size)).zip(ascending(low_bits(size))) {
                assert_eq!(rank(set, size, width), expected);
                assert_eq!(rank_within(set, universe), expected);
                assert_eq!(unrank_within(expected, size, universe), set);
            }
        }
    }
}
